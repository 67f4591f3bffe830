-- The positions of one set that another gives away. The leak is `puzzle` if it holds the same position,
-- disguised or not, and else `solution` if it holds one with the same solution, turned or not.
-- :a <queens set>  a set, such as the training set
-- :b <queens set>  another, such as the test set
WITH keyed AS MATERIALIZED (
    SELECT id, set_name, puzzle, solution FROM puzzle_key WHERE kind = 'queens' AND set_name IN (:a, :b)
),
puzzles AS MATERIALIZED (SELECT puzzle, min(id) AS id FROM keyed WHERE set_name = :a GROUP BY puzzle),
solutions AS MATERIALIZED (SELECT solution, min(id) AS id FROM keyed WHERE set_name = :a GROUP BY solution)
SELECT iif(p.id IS NULL, 'solution', 'puzzle') AS leak, coalesce(p.id, s.id) AS a_id, b.id AS b_id
FROM keyed AS b
LEFT JOIN puzzles AS p ON p.puzzle = b.puzzle AND p.id <> b.id
LEFT JOIN solutions AS s ON s.solution = b.solution AND s.id <> b.id
WHERE b.set_name = :b AND coalesce(p.id, s.id) IS NOT NULL
ORDER BY b.id
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'queens' AND name = :a)
    THEN 'the parameter a must be the name of a queens set'
    WHEN NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'queens' AND name = :b)
    THEN 'the parameter b must be the name of a queens set'
END), -1);
