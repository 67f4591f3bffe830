-- The bonus cells on a grid's best path, and how often the path then plays each jump they unlock.
-- A jump counts for the first cell that unlocks it, and never if it is a default jump.
-- :id0 <rockse puzzle>  the grid
WITH
visit AS MATERIALIZED (
    SELECT step.key AS step, step.value ->> 0 AS i, step.value ->> 1 AS j
    FROM rockse_result AS r, json_each(r.path) AS step
    WHERE r.id = :id0 AND r.is_best
),
played AS MATERIALIZED (
    SELECT delta_i, delta_j, count(*) AS times
    FROM (SELECT i - lag(i) OVER steps AS delta_i, j - lag(j) OVER steps AS delta_j
          FROM visit WINDOW steps AS (ORDER BY step))
    WHERE (delta_i, delta_j) NOT IN (SELECT delta_i, delta_j FROM Saut WHERE id_grille = :id0)
    GROUP BY delta_i, delta_j
)
SELECT v.step, b.i, b.j, b.delta_i, b.delta_j,
       iif(v.step = min(v.step) OVER (PARTITION BY b.delta_i, b.delta_j), coalesce(times, 0), 0) AS times_played
FROM visit AS v
CROSS JOIN SautBonus AS b ON b.id_grille = :id0 AND b.i = v.i AND b.j = v.j
LEFT JOIN played USING (delta_i, delta_j)
ORDER BY v.step, b.delta_i, b.delta_j
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN NOT EXISTS (SELECT 1 FROM rockse_puzzle WHERE id = :id0)
    THEN 'the parameter id0 must be the id of a rockse puzzle'
    WHEN NOT EXISTS (SELECT 1 FROM rockse_result WHERE id = :id0 AND is_best AND (path IS NOT NULL OR status = 'unsolvable'))
     AND NOT EXISTS (SELECT 1 FROM rockse_result WHERE id = :id0 AND method = 'exact' AND status = 'unsupported')
    THEN 'no path is stored for this grid; run `puzzledb solve rockse`'
END), -1);
