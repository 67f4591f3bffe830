-- The puzzles with no solution or with several.
-- :set <sudoku set> = NULL  one set, or all
SELECT id, name, set_name, solution_count, count_is_exact, detail, puzzle
FROM sudoku_result
WHERE is_best AND (status = 'unsolvable' OR solution_count > 1)
  AND (nullif(:set, '') IS NULL OR set_name = :set)
ORDER BY id
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN :set <> '' AND NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'sudoku' AND name = :set)
    THEN 'the parameter set must be the name of a sudoku set'
    WHEN EXISTS (
        SELECT 1 FROM sudoku_grid AS g WHERE (nullif(:set, '') IS NULL OR set_name = :set) AND NOT EXISTS (
            SELECT 1 FROM sudoku_outcome AS o WHERE o.id = g.id AND o.is_best
            AND (o.solution_count IS NOT NULL OR o.status = 'unsupported'))
    ) THEN 'some solutions are not counted; run `puzzledb solve sudoku`'
END), -1);
