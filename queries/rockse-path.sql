-- The best stored path of a grid, step by step, with its running weight.
-- :id0 <rockse puzzle>  the grid
SELECT step.key AS step, c.i, c.j,
       c.i - lag(c.i) OVER steps AS delta_i,
       c.j - lag(c.j) OVER steps AS delta_j,
       c.penalite,
       sum(c.penalite) OVER steps AS weight
FROM rockse_result AS r
CROSS JOIN json_each(r.path) AS step
CROSS JOIN Cases AS c ON c.id_grille = r.id AND c.i = step.value ->> 0 AND c.j = step.value ->> 1
WHERE r.id = :id0 AND r.is_best
WINDOW steps AS (ORDER BY step.key)
ORDER BY step.key
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN NOT EXISTS (SELECT 1 FROM rockse_puzzle WHERE id = :id0)
    THEN 'the parameter id0 must be the id of a rockse puzzle'
    WHEN NOT EXISTS (SELECT 1 FROM rockse_result WHERE id = :id0 AND is_best AND (path IS NOT NULL OR status = 'unsolvable'))
     AND NOT EXISTS (SELECT 1 FROM rockse_result WHERE id = :id0 AND method = 'exact' AND status = 'unsupported')
    THEN 'no path is stored for this grid; run `puzzledb solve rockse`'
END), -1);
