-- The cells that some path reaches from a cell, and whether it needs a bonus.
-- :id0 <rockse puzzle>  the grid
-- :i0 <integer> = 0  the row to start from
-- :j0 <integer> = 0  the column to start from
WITH RECURSIVE
-- Each bonus jump has a rank. A path's `held` is a text with X at the rank of each that it holds,
-- and x at the others.
ranked AS MATERIALIZED (
    SELECT i, j, delta_i, delta_j, dense_rank() OVER (ORDER BY delta_i, delta_j) AS rank
    FROM SautBonus WHERE id_grille = :id0
),
ranks AS MATERIALIZED (SELECT DISTINCT rank FROM ranked ORDER BY rank),
bonus_cell AS (SELECT i, j FROM ranked),
unlocks AS (SELECT i, j, rank FROM ranked),
jump AS MATERIALIZED (
    SELECT delta_i, delta_j, 0 AS rank FROM Saut WHERE id_grille = :id0
    UNION
    SELECT delta_i, delta_j, rank FROM ranked
),
start AS MATERIALIZED (
    SELECT i, j, (SELECT group_concat(iif((i, j, rank) IN unlocks, 'X', 'x'), '') FROM ranks) AS held
    FROM Cases WHERE id_grille = :id0 AND i = coalesce(nullif(:i0, ''), 0) AND j = coalesce(nullif(:j0, ''), 0)
),
-- 1. What the default jumps reach. If that is every cell, the other steps have nothing to do.
plain (i, j) AS MATERIALIZED (
    SELECT i, j FROM start
    UNION
    SELECT c.i, c.j
    FROM plain AS p
    CROSS JOIN Saut AS s ON s.id_grille = :id0
    CROSS JOIN Cases AS c ON c.id_grille = :id0 AND c.i = p.i + delta_i AND c.j = p.j + delta_j
),
other AS MATERIALIZED (
    SELECT i, j FROM Cases WHERE id_grille = :id0 AND EXISTS (SELECT 1 FROM ranked)
    EXCEPT
    SELECT i, j FROM plain
),
-- 2. One path to each cell, with those that hold the most going first. Under NOCASE every `held` is
-- the same, so UNION keeps only the first to arrive. This finds nearly all the other cells.
greedy (i, j, held) AS MATERIALIZED (
    SELECT i, j, held COLLATE NOCASE FROM start WHERE EXISTS (SELECT 1 FROM other)
    UNION
    SELECT c.i, c.j, iif((c.i, c.j) IN bonus_cell, (
        SELECT group_concat(iif(substr(held, rank, 1) = 'X' OR (c.i, c.j, rank) IN unlocks, 'X', 'x'), '')
        FROM ranks), held)
    FROM greedy AS p
    CROSS JOIN jump ON rank = 0 OR substr(held, rank, 1) = 'X'
    CROSS JOIN Cases AS c ON c.id_grille = :id0 AND c.i = p.i + delta_i AND c.j = p.j + delta_j
    ORDER BY 3 COLLATE BINARY
),
missing AS (SELECT i, j FROM other EXCEPT SELECT i, j FROM greedy),
-- 3. The cells still missing, and those that would lead to them if every jump were held.
wanted (i, j) AS MATERIALIZED (
    SELECT i, j FROM missing
    UNION
    SELECT c.i, c.j
    FROM wanted AS p
    CROSS JOIN jump
    CROSS JOIN Cases AS c ON c.id_grille = :id0 AND c.i = p.i - delta_i AND c.j = p.j - delta_j
),
-- `weaker` matches each `held` that has nothing more than the path of step 2 to that cell.
candidate AS MATERIALIZED (
    SELECT i, j, max(held) AS held, coalesce(replace(max(held), 'X', '?'), '') AS weaker
    FROM (SELECT i, j, NULL AS held FROM wanted UNION ALL SELECT i, j, held FROM greedy WHERE (i, j) IN wanted)
    GROUP BY i, j
),
-- 4. On those cells alone, every other set of jumps that a path can hold.
exact (i, j, held) AS (
    SELECT i, j, held COLLATE BINARY FROM candidate WHERE held IS NOT NULL
    UNION
    SELECT c.i, c.j, iif((c.i, c.j) IN bonus_cell, (
        SELECT group_concat(iif(substr(p.held, rank, 1) = 'X' OR (c.i, c.j, rank) IN unlocks, 'X', 'x'), '')
        FROM ranks), p.held)
    FROM exact AS p
    CROSS JOIN jump ON rank = 0 OR substr(p.held, rank, 1) = 'X'
    CROSS JOIN candidate AS c ON c.i = p.i + delta_i AND c.j = p.j + delta_j
    WHERE p.held NOT GLOB c.weaker
)
SELECT i, j, 0 AS needs_bonus FROM plain
UNION ALL
SELECT i, j, 1 FROM other WHERE (i, j) IN (SELECT i, j FROM greedy UNION SELECT i, j FROM exact)
ORDER BY i, j
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN NOT EXISTS (SELECT 1 FROM rockse_puzzle WHERE id = :id0)
    THEN 'the parameter id0 must be the id of a rockse puzzle'
END), -1);
