-- How many puzzles of each set have each grade, no solution or several.
-- :set <sudoku set> = NULL  one set, or all
SELECT g.set_name,
       count(*) AS puzzles,
       count(*) FILTER (WHERE o.grade = 'easy') AS easy,
       count(*) FILTER (WHERE o.grade = 'medium') AS medium,
       count(*) FILTER (WHERE o.grade = 'hard') AS hard,
       count(*) FILTER (WHERE o.status = 'unsolvable') AS no_solution,
       count(*) FILTER (WHERE o.solution_count > 1) AS several_solutions,
       count(*) FILTER (WHERE o.grade IS NULL AND o.status IS NOT 'unsolvable'
                          AND coalesce(o.solution_count, 0) <= 1) AS not_known
FROM sudoku_grid AS g
LEFT JOIN sudoku_outcome AS o ON o.id = g.id AND o.is_best
WHERE nullif(:set, '') IS NULL OR g.set_name = :set
GROUP BY g.set_name
ORDER BY g.set_name
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN :set <> '' AND NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'sudoku' AND name = :set)
    THEN 'the parameter set must be the name of a sudoku set'
END), -1);
