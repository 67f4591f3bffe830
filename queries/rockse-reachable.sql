-- The cells that some path reaches from a cell, and whether it needs a bonus.
-- It follows every set of jumps that a path can hold, so many distinct bonus jumps make it slow.
-- :id0 <rockse puzzle>  the grid
-- :i0 <integer> = 0  the row to start from
-- :j0 <integer> = 0  the column to start from
WITH RECURSIVE
-- Each bonus jump has a rank. A path's `held` is a text with 1 at the rank of each that it holds.
ranked AS MATERIALIZED (
    SELECT i, j, delta_i, delta_j, dense_rank() OVER (ORDER BY delta_i, delta_j) AS rank
    FROM SautBonus WHERE id_grille = :id0
),
jump AS MATERIALIZED (
    SELECT delta_i, delta_j, 0 AS rank FROM Saut WHERE id_grille = :id0
    UNION
    SELECT delta_i, delta_j, rank FROM ranked
),
state (i, j, held) AS (
    SELECT i, j, printf('%.*c', (SELECT coalesce(max(rank), 1) FROM ranked), '0')
    FROM Cases WHERE id_grille = :id0 AND i = :i0 AND j = :j0
    UNION
    SELECT s.i, s.j, substr(held, 1, rank - 1) || '1' || substr(held, rank + 1)
    FROM state AS s JOIN ranked AS b ON b.i = s.i AND b.j = s.j
    UNION
    SELECT c.i, c.j, held
    FROM state AS s
    CROSS JOIN jump ON rank = 0 OR substr(held, rank, 1) = '1'
    CROSS JOIN Cases AS c ON c.id_grille = :id0 AND c.i = s.i + delta_i AND c.j = s.j + delta_j
)
SELECT i, j, min(instr(held, '1') > 0) AS needs_bonus
FROM state
GROUP BY i, j
ORDER BY i, j;
