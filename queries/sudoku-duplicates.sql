-- The puzzles that a set holds more than once, disguised or not. It uses the least forms that
-- `sudoku canonicalize` stores. Grids other than 9x9 match only when they are identical.
-- :set <sudoku set> = NULL  one set, or each in turn
-- note: SELECT 'run `puzzledb sudoku canonicalize`: ' || count(*) || ' least forms are missing' FROM sudoku_grid
-- note: WHERE (:set IS NULL OR set_name = :set) AND box_side = 3 AND canonical IS NULL HAVING count(*) > 0
WITH chosen AS (
    SELECT id, set_name, coalesce(canonical, puzzle) AS form
    FROM sudoku_grid
    WHERE :set IS NULL OR set_name = :set
    ORDER BY id
)
SELECT set_name, count(*) AS copies, group_concat(id, ' ') AS ids, form
FROM chosen
GROUP BY set_name, form
HAVING count(*) > 1
ORDER BY min(id);
