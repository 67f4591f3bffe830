-- How many rated puzzles need each technique, and for how many it is the hardest.
-- :set <sudoku set> = NULL  one set, or all
WITH alike AS MATERIALIZED (
    SELECT d.techniques, d.technique AS hardest, count(*) AS puzzles
    FROM sudoku_grid AS g
    JOIN sudoku_difficulty AS d ON d.id = g.id
    WHERE d.rating IS NOT NULL AND (nullif(:set, '') IS NULL OR g.set_name = :set)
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
ORDER BY t.bit
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN :set <> '' AND NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'sudoku' AND name = :set)
    THEN 'the parameter set must be the name of a sudoku set'
    WHEN EXISTS (
        SELECT 1 FROM sudoku_grid WHERE (nullif(:set, '') IS NULL OR set_name = :set)
        AND box_side = 3 AND id NOT IN (SELECT id FROM sudoku_difficulty)
    ) THEN 'some puzzles are not rated; run `puzzledb sudoku rate`'
END), -1);
