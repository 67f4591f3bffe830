-- For each set: its grids, their sizes, and the weights of their best paths.
-- :set <rockse set> = NULL  only this set
SELECT p.set_name,
       count(*) AS grids,
       sum((SELECT count(*) FROM Cases WHERE id_grille = p.id)) AS cells,
       sum((SELECT count(*) FROM Bonus WHERE id_grille = p.id)) AS bonus_cells,
       count(*) FILTER (WHERE o.status = 'solved') AS solved,
       count(*) FILTER (WHERE o.status = 'unsolvable') AS unsolvable,
       min(o.weight) FILTER (WHERE o.status = 'solved') AS min_weight,
       round(avg(o.weight) FILTER (WHERE o.status = 'solved'), 2) AS mean_weight,
       max(o.weight) FILTER (WHERE o.status = 'solved') AS max_weight
FROM puzzle AS p
LEFT JOIN rockse_outcome AS o ON o.id = p.id AND o.is_best
WHERE p.kind = 'rockse' AND (nullif(:set, '') IS NULL OR p.set_name = :set)
GROUP BY p.set_name
ORDER BY p.set_name
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN :set <> '' AND NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'rockse' AND name = :set)
    THEN 'the parameter set must be the name of a rockse set'
END), -1);
