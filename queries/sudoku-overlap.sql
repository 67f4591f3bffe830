-- The puzzles of one set that another also holds, disguised or not. It uses the least forms that
-- `sudoku canonicalize` stores, and a last row says if some are missing. Grids other than 9x9 match
-- only when they are identical.
-- :a  a set, such as the training set
-- :b  another, such as the test set
WITH chosen AS MATERIALIZED (
    SELECT id, set_name, box_side, canonical, puzzle, coalesce(canonical, puzzle) AS form
    FROM sudoku_grid
    WHERE set_name IN (:a, :b)
)
SELECT * FROM (
    SELECT a.id AS a_id, b.id AS b_id, a.puzzle = b.puzzle AS is_identical, a.form
    FROM chosen AS a
    JOIN chosen AS b ON b.form = a.form AND b.id <> a.id
    WHERE a.set_name = :a AND b.set_name = :b
    ORDER BY a.id, b.id
)
UNION ALL
SELECT NULL, NULL, NULL, 'run `puzzledb sudoku canonicalize`: ' || missing || ' forms are missing'
FROM (SELECT count(*) AS missing FROM chosen WHERE box_side = 3 AND canonical IS NULL)
WHERE missing > 0
UNION ALL
SELECT NULL, NULL, NULL, 'there is no Sudoku set called ' || wanted
FROM (SELECT :a AS wanted UNION SELECT :b)
WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'sudoku' AND name = wanted);
