-- Each cell of a puzzle, with its given or its candidates, and its digit in the solution. Rows,
-- columns and boxes count from 1.
-- :id <sudoku puzzle>  the puzzle
WITH RECURSIVE
symbols (all_of) AS (SELECT '123456789ABCDEFGHIJKLMNOP'),
grid AS (
    SELECT puzzle, size AS side, coalesce(box_side, iif(size = 12, 3, 2)) AS high FROM sudoku_grid WHERE id = :id
),
found AS MATERIALIZED (
    SELECT is_known, iif(is_known, solution, (SELECT solution FROM sudoku_derived WHERE id = :id)) AS solution
    FROM grid
    LEFT JOIN (
        SELECT solution, status IN ('solved', 'unsolvable', 'unsupported') AS is_known
        FROM sudoku_result WHERE id = :id AND is_best
    )
),
numbers (k) AS (SELECT 0 UNION ALL SELECT k + 1 FROM numbers, grid WHERE k + 1 < side * side),
cells AS MATERIALIZED (
    SELECT k, k / side + 1 AS r, k % side + 1 AS c, k / side / high * high + k % side * high / side + 1 AS box,
           nullif(nullif(substr(puzzle, k + 1, 1), '.'), '0') AS given
    FROM numbers, grid
),
digits AS (SELECT substr(all_of, k + 1, 1) AS digit FROM numbers, grid, symbols WHERE k < side)
SELECT r AS "row", c AS "column", box, given,
       CASE WHEN given IS NULL THEN (
           SELECT coalesce(group_concat(digit, ''), '') FROM digits
           WHERE digit NOT IN (
               SELECT peer.given FROM cells AS peer
               WHERE peer.given IS NOT NULL
                 AND (peer.r = cells.r OR peer.c = cells.c OR peer.box = cells.box))
       ) END AS candidates,
       (SELECT substr(solution, k + 1, 1) FROM found) AS solution
FROM cells
ORDER BY k
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN NOT EXISTS (SELECT 1 FROM sudoku_puzzle WHERE id = :id)
    THEN 'the parameter id must be the id of a sudoku puzzle'
    WHEN NOT EXISTS (SELECT 1 FROM found WHERE is_known) AND NOT EXISTS (SELECT 1 FROM sudoku_derived WHERE id = :id)
    THEN 'its solution is not stored; run `puzzledb solve sudoku`'
END), -1);
