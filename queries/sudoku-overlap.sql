-- The puzzles of one set that another also holds, disguised or not. It uses the least forms that
-- `sudoku canonicalize` stores. Grids other than 9x9 match only when they are identical.
-- :a <sudoku set>  a set, such as the training set
-- :b <sudoku set>  another, such as the test set
-- note: SELECT 'run `puzzledb sudoku canonicalize`: ' || count(*) || ' least forms are missing' FROM sudoku_grid
-- note: WHERE set_name IN (:a, :b) AND box_side = 3 AND canonical IS NULL HAVING count(*) > 0
WITH chosen AS MATERIALIZED (
    SELECT id, set_name, puzzle, coalesce(canonical, puzzle) AS form
    FROM sudoku_grid
    WHERE set_name IN (:a, :b)
)
SELECT a.id AS a_id, b.id AS b_id, a.puzzle = b.puzzle AS is_identical, a.form
FROM chosen AS a
JOIN chosen AS b ON b.form = a.form AND b.id <> a.id
WHERE a.set_name = :a AND b.set_name = :b
ORDER BY a.id, b.id;
