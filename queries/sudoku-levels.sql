-- How many puzzles of each set are of each level, and the range of their ratings.
-- :set <sudoku set> = NULL  one set, or all
-- note: SELECT 'run `puzzledb sudoku rate`: ' || count(*) || ' not rated yet' FROM sudoku_grid
-- note: WHERE (nullif(:set, '') IS NULL OR set_name = :set) AND id NOT IN (SELECT id FROM sudoku_difficulty) HAVING count(*) > 0
SELECT g.set_name,
       count(*) AS puzzles,
       count(*) FILTER (WHERE d.rating <= 1.5) AS easy,
       count(*) FILTER (WHERE d.rating > 1.5 AND d.rating <= 2.5) AS medium,
       count(*) FILTER (WHERE d.rating > 2.5 AND d.rating <= 4.4) AS hard,
       count(*) FILTER (WHERE d.rating > 4.4 AND d.rating <= 6.9) AS expert,
       count(*) FILTER (WHERE d.rating > 6.9) AS extreme,
       count(d.unratable) AS unratable,
       count(*) - count(d.id) AS pending,
       min(d.rating) AS lowest,
       round(avg(d.rating), 2) AS mean,
       max(d.rating) AS highest
FROM sudoku_grid AS g
LEFT JOIN sudoku_difficulty AS d ON d.id = g.id
WHERE nullif(:set, '') IS NULL OR g.set_name = :set
GROUP BY g.set_name
ORDER BY g.set_name
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN :set <> '' AND NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'sudoku' AND name = :set)
    THEN 'the parameter set must be the name of a sudoku set'
END), -1);
