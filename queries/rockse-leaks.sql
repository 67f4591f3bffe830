-- The grids of one set that another also holds, disguised or not.
-- Other clients cannot see through disguises, so there the leak is `unknown` for every one.
-- :a <rockse set>  a set, such as the training set
-- :b <rockse set>  another, such as the test set
WITH keyed AS MATERIALIZED (
    SELECT id, set_name, puzzle FROM puzzle_key WHERE kind = 'rockse' AND set_name IN (:a, :b)
),
puzzles AS MATERIALIZED (SELECT puzzle, min(id) AS id FROM keyed WHERE set_name = :a GROUP BY puzzle)
SELECT iif(b.puzzle IS NULL, 'unknown', 'puzzle') AS leak, p.id AS a_id, b.id AS b_id
FROM keyed AS b
LEFT JOIN puzzles AS p ON p.puzzle = b.puzzle AND p.id <> b.id
WHERE b.set_name = :b AND (b.puzzle IS NULL OR p.id IS NOT NULL)
ORDER BY b.id;
