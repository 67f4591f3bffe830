-- The words of one board, the longest first, with their points and paths.
-- :id  the board
-- :lexicon = NULL  only this lexicon
SELECT lexicon, word, points, path
FROM boggle_word
WHERE id = :id AND (:lexicon IS NULL OR lexicon = :lexicon)
ORDER BY lexicon, length(word) DESC, word;
