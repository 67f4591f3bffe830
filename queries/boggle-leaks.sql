-- The boards of one set that another also holds, disguised or not.
-- :a <boggle set>  a set, such as the training set
-- :b <boggle set>  another, such as the test set
WITH keyed AS MATERIALIZED (
    SELECT id, set_name, puzzle FROM puzzle_key WHERE kind = 'boggle' AND set_name IN (:a, :b)
),
puzzles AS MATERIALIZED (SELECT puzzle, min(id) AS id FROM keyed WHERE set_name = :a GROUP BY puzzle)
SELECT 'puzzle' AS leak, p.id AS a_id, b.id AS b_id
FROM keyed AS b
JOIN puzzles AS p ON p.puzzle = b.puzzle AND p.id <> b.id
WHERE b.set_name = :b
ORDER BY b.id
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'boggle' AND name = :a)
    THEN 'the parameter a must be the name of a boggle set'
    WHEN NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'boggle' AND name = :b)
    THEN 'the parameter b must be the name of a boggle set'
END), -1);
