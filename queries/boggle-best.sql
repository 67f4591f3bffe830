-- The boards with the highest scores.
-- :set = NULL  only this set
-- :lexicon = NULL  only this lexicon
-- :limit = 20  how many
SELECT DISTINCT id, name, set_name, board, lexicon, word_count, score
FROM boggle_result
WHERE status = 'solved'
  AND (:set IS NULL OR set_name = :set)
  AND (:lexicon IS NULL OR lexicon = :lexicon)
ORDER BY score DESC, id, lexicon
LIMIT :limit;
