-- How many rated puzzles need each technique, and for how many it is the hardest.
-- :set <sudoku set> = NULL  one set, or all
-- note: SELECT 'run `puzzledb sudoku rate`: ' || count(*) || ' not rated yet' FROM sudoku_grid
-- note: WHERE (:set IS NULL OR set_name = :set) AND id NOT IN (SELECT id FROM sudoku_difficulty) HAVING count(*) > 0
WITH alike AS MATERIALIZED (
    SELECT d.techniques, d.technique AS hardest, count(*) AS puzzles
    FROM sudoku_grid AS g
    JOIN sudoku_difficulty AS d ON d.id = g.id
    WHERE d.rating IS NOT NULL AND (:set IS NULL OR g.set_name = :set)
    GROUP BY d.techniques, d.technique
)
SELECT t.technique,
       t.rating,
       sum(a.puzzles) AS puzzles,
       round(100.0 * sum(a.puzzles) / (SELECT sum(puzzles) FROM alike), 2) AS percent,
       sum(a.puzzles * (a.hardest = t.technique)) AS hardest_in
FROM sudoku_scale AS t
JOIN alike AS a ON (a.techniques >> t.bit) & 1
GROUP BY t.bit
ORDER BY t.bit;
