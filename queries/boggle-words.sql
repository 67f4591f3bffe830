-- The words of one board, the longest first, with their points and paths.
-- :id <boggle puzzle>  the board
-- :lexicon <boggle lexicon> = NULL  only this lexicon
-- note: SELECT 'no words are stored; `solve boggle` finds them, and `--method score` does not'
-- note: WHERE NOT EXISTS (SELECT 1 FROM boggle_found WHERE id = :id)
SELECT lexicon, word, points, path
FROM boggle_word
WHERE id = :id AND (:lexicon IS NULL OR lexicon = :lexicon)
ORDER BY lexicon, length(word) DESC, word;
