-- The words of one board, the longest first, with their points and paths.
-- :id <boggle puzzle>  the board
-- :lexicon <boggle lexicon> = NULL  only this lexicon
SELECT lexicon, word, points, path
FROM boggle_word
WHERE id = :id AND (nullif(:lexicon, '') IS NULL OR lexicon = :lexicon)
ORDER BY lexicon, length(word) DESC, word
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN NOT EXISTS (SELECT 1 FROM boggle_puzzle WHERE id = :id)
    THEN 'the parameter id must be the id of a boggle puzzle'
    WHEN NOT EXISTS (SELECT 1 FROM boggle_found WHERE id = :id AND (nullif(:lexicon, '') IS NULL OR lexicon = :lexicon))
     AND NOT EXISTS (SELECT 1 FROM boggle_result WHERE id = :id AND is_best AND status = 'unsupported')
    THEN 'those words are not stored; run `puzzledb solve boggle`, with `--lexicon NAME` for another lexicon'
END), -1);
