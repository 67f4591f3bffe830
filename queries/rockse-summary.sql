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
WHERE p.kind = 'rockse' AND (:set IS NULL OR p.set_name = :set)
GROUP BY p.set_name
ORDER BY p.set_name;
