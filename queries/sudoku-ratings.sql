-- How many puzzles of each set have each rating.
-- :set <sudoku set> = NULL  one set, or all
SELECT set_name, rating, level, count(*) AS puzzles
FROM sudoku_rating
WHERE nullif(:set, '') IS NULL OR set_name = :set
GROUP BY set_name, rating
ORDER BY set_name, rating
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN :set <> '' AND NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'sudoku' AND name = :set)
    THEN 'the parameter set must be the name of a sudoku set'
    WHEN EXISTS (
        SELECT 1 FROM sudoku_grid WHERE (nullif(:set, '') IS NULL OR set_name = :set)
        AND box_side = 3 AND id NOT IN (SELECT id FROM sudoku_difficulty)
    ) THEN 'some puzzles are not rated; run `puzzledb sudoku rate`'
END), -1);
