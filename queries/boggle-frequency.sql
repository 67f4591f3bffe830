-- The words that are on the most boards.
-- :set <boggle set> = NULL  only this set
-- :lexicon <boggle lexicon> = NULL  only this lexicon
-- :letters <integer> = 3  only words at least this long
-- :limit <integer> = 20  how many
SELECT w.lexicon, w.word, count(*) AS boards
FROM boggle_puzzle AS p
CROSS JOIN boggle_word AS w ON w.id = p.id
WHERE length(w.word) >= CAST(coalesce(nullif(:letters, ''), 3) AS INTEGER)
  AND (nullif(:set, '') IS NULL OR p.set_id = (SELECT id FROM puzzle_set WHERE name = :set))
  AND (nullif(:lexicon, '') IS NULL OR w.lexicon = :lexicon)
GROUP BY w.lexicon, w.word
ORDER BY boards DESC, w.word, w.lexicon
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN :set <> '' AND NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'boggle' AND name = :set)
    THEN 'the parameter set must be the name of a boggle set'
    WHEN EXISTS (
        SELECT 1 FROM boggle_board AS b
        WHERE (nullif(:set, '') IS NULL OR b.set_name = :set) AND (nullif(:lexicon, '') IS NULL OR b.lexicon = :lexicon)
          AND NOT EXISTS (SELECT 1 FROM boggle_found AS f WHERE f.id = b.id AND f.lexicon = b.lexicon)
          AND NOT EXISTS (SELECT 1 FROM boggle_result AS r WHERE r.id = b.id AND r.is_best AND r.status = 'unsupported')
    ) THEN 'some boards have no words stored; run `puzzledb solve boggle`'
    WHEN :lexicon <> '' AND NOT EXISTS (
        SELECT 1 FROM boggle_found JOIN boggle_board AS b USING (id) WHERE boggle_found.lexicon = :lexicon
        AND (nullif(:set, '') IS NULL OR set_name = :set)
    ) THEN 'no board is solved with that lexicon; run `puzzledb solve boggle --lexicon NAME`'
END), nullif(:limit, ''), 20);
