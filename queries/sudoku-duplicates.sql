-- The puzzles that a set holds more than once, disguised or not.
-- :set <sudoku set> = NULL  one set, or each in turn
WITH formed AS MATERIALIZED (
    SELECT id, set_name, puzzle, size, clues,
           iif(size = 9 AND puzzle NOT GLOB '*[^.0-9]*',
               coalesce(canonical, (SELECT canonical FROM sudoku_derived WHERE id = g.id)), puzzle) AS form
    FROM sudoku_grid AS g
    WHERE nullif(:set, '') IS NULL OR set_name = :set
    ORDER BY id
),
chosen AS MATERIALIZED (
    SELECT *, iif(size = 9, form, coalesce((SELECT likeness FROM sudoku_derived WHERE id = f.id), form)) AS likeness
    FROM formed AS f
)
SELECT set_name, count(*) AS copies, group_concat(id, ' ') AS ids, min(form) AS form
FROM chosen
GROUP BY set_name, likeness
HAVING count(*) > 1
ORDER BY min(id)
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN :set <> '' AND NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'sudoku' AND name = :set)
    THEN 'the parameter set must be the name of a sudoku set'
    WHEN EXISTS (SELECT 1 FROM chosen WHERE form IS NULL)
    THEN 'some least forms are missing; run `puzzledb sudoku canonicalize`'
    WHEN EXISTS (
        SELECT 1 FROM chosen WHERE size <> 9 AND likeness = puzzle
        GROUP BY set_name, size, clues HAVING min(puzzle) <> max(puzzle)
    ) THEN 'only puzzledb compares grids other than 9x9; run `puzzledb query sudoku-duplicates`'
END), -1);
