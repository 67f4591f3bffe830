-- The boards with the highest scores.
-- :set <boggle set> = NULL  only this set
-- :lexicon <boggle lexicon> = NULL  only this lexicon
-- :limit <integer> = 20  how many
SELECT DISTINCT id, name, set_name, board, lexicon, word_count, score
FROM boggle_result
WHERE status = 'solved'
  AND (nullif(:set, '') IS NULL OR set_name = :set)
  AND (nullif(:lexicon, '') IS NULL OR lexicon = :lexicon)
ORDER BY score DESC, id, lexicon
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN :set <> '' AND NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'boggle' AND name = :set)
    THEN 'the parameter set must be the name of a boggle set'
    WHEN EXISTS (
        SELECT 1 FROM boggle_board AS b
        WHERE (nullif(:set, '') IS NULL OR b.set_name = :set) AND (nullif(:lexicon, '') IS NULL OR b.lexicon = :lexicon)
          AND NOT EXISTS (SELECT 1 FROM boggle_result AS r WHERE r.id = b.id AND r.lexicon = b.lexicon AND r.status = 'solved')
          AND NOT EXISTS (SELECT 1 FROM boggle_result AS r WHERE r.id = b.id AND r.is_best AND r.status = 'unsupported')
    ) THEN 'some boards have no score stored; run `puzzledb solve boggle`'
    WHEN :lexicon <> '' AND NOT EXISTS (
        SELECT 1 FROM boggle_result WHERE status = 'solved' AND lexicon = :lexicon
        AND (nullif(:set, '') IS NULL OR set_name = :set)
    ) THEN 'no board is solved with that lexicon; run `puzzledb solve boggle --lexicon NAME`'
END), nullif(:limit, ''), 20);
