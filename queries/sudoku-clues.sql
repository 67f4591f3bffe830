-- How many puzzles of each set have each number of clues.
-- :set <sudoku set> = NULL  one set, or all
SELECT set_name, clues, count(*) AS puzzles
FROM sudoku_grid
WHERE nullif(:set, '') IS NULL OR set_name = :set
GROUP BY set_name, clues
ORDER BY set_name, clues
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN :set <> '' AND NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'sudoku' AND name = :set)
    THEN 'the parameter set must be the name of a sudoku set'
END), -1);
