-- The puzzles that a set holds more than once, disguised or not. It uses the least forms that
-- `sudoku canonicalize` stores, and a last row says if some are missing. Grids other than 9x9 match
-- only when they are identical.
-- :set = NULL  one set, or each in turn
WITH chosen AS (
    SELECT id, set_name, box_side, canonical, coalesce(canonical, puzzle) AS form
    FROM sudoku_grid
    WHERE :set IS NULL OR set_name = :set
    ORDER BY id
)
SELECT * FROM (
    SELECT set_name, count(*) AS copies, group_concat(id, ' ') AS ids, form
    FROM chosen
    GROUP BY set_name, form
    HAVING count(*) > 1
    ORDER BY min(id)
)
UNION ALL
SELECT set_name, NULL, NULL, 'run `puzzledb sudoku canonicalize`: ' || count(*) || ' forms are missing'
FROM chosen
WHERE box_side = 3 AND canonical IS NULL
GROUP BY set_name;
