-- The puzzles of one set that another also holds, disguised or not.
-- :a <sudoku set>  a set, such as the training set
-- :b <sudoku set>  another, such as the test set
WITH formed AS MATERIALIZED (
    SELECT id, set_name, puzzle, size, clues,
           iif(size = 9 AND puzzle NOT GLOB '*[^.0-9]*',
               coalesce(canonical, (SELECT canonical FROM sudoku_derived WHERE id = g.id)), puzzle) AS form
    FROM sudoku_grid AS g
    WHERE set_name IN (:a, :b)
    ORDER BY id
),
chosen AS MATERIALIZED (
    SELECT *, iif(size = 9, form, coalesce((SELECT likeness FROM sudoku_derived WHERE id = f.id), form)) AS likeness
    FROM formed AS f
)
SELECT a.id AS a_id, b.id AS b_id, a.puzzle = b.puzzle AS is_identical, a.form
FROM chosen AS a
JOIN chosen AS b ON b.likeness = a.likeness AND b.id <> a.id
WHERE a.set_name = :a AND b.set_name = :b
ORDER BY a.id, b.id
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'sudoku' AND name = :a)
    THEN 'the parameter a must be the name of a sudoku set'
    WHEN NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'sudoku' AND name = :b)
    THEN 'the parameter b must be the name of a sudoku set'
    WHEN EXISTS (SELECT 1 FROM chosen WHERE form IS NULL)
    THEN 'some least forms are missing; run `puzzledb sudoku canonicalize`'
    WHEN EXISTS (
        SELECT 1 FROM chosen WHERE size <> 9 AND likeness = puzzle
        GROUP BY size, clues HAVING min(puzzle) <> max(puzzle) AND max(set_name = :a) AND max(set_name = :b)
    ) THEN 'only puzzledb compares grids other than 9x9; run `puzzledb query sudoku-overlap`'
END), -1);
