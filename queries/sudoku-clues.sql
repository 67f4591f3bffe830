-- How many puzzles of each set have each number of clues.
-- :set <sudoku set> = NULL  one set, or all
SELECT set_name, clues, count(*) AS puzzles
FROM sudoku_grid
WHERE :set IS NULL OR set_name = :set
GROUP BY set_name, clues
ORDER BY set_name, clues;
