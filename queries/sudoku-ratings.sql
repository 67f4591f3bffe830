-- How many puzzles of each set have each rating.
-- :set <sudoku set> = NULL  one set, or all
-- note: SELECT 'run `puzzledb sudoku rate`: ' || count(*) || ' not rated yet' FROM sudoku_grid
-- note: WHERE (:set IS NULL OR set_name = :set) AND id NOT IN (SELECT id FROM sudoku_difficulty) HAVING count(*) > 0
SELECT set_name, rating, level, count(*) AS puzzles
FROM sudoku_rating
WHERE :set IS NULL OR set_name = :set
GROUP BY set_name, rating
ORDER BY set_name, rating;
