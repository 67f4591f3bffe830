-- The boards with the highest scores.
-- :set <boggle set> = NULL  only this set
-- :lexicon <boggle lexicon> = NULL  only this lexicon
-- :limit <integer> = 20  how many
SELECT DISTINCT id, name, set_name, board, lexicon, word_count, score
FROM boggle_result
WHERE status = 'solved'
  AND (:set IS NULL OR set_name = :set)
  AND (:lexicon IS NULL OR lexicon = :lexicon)
ORDER BY score DESC, id, lexicon
LIMIT :limit;
