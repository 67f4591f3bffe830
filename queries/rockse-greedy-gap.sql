-- How far greedy falls from the optimum, by horizon.
-- It covers the grids that have a proved optimum and on which `greedy` ran to its end.
-- :set <rockse set> = NULL  only this set
-- :id0 <rockse puzzle> = NULL  only this grid
SELECT greedy.options ->> 'horizon' AS horizon,
       count(*) AS grids,
       sum(greedy.status = 'stuck') AS stuck,
       sum(greedy.status = 'best_found' AND greedy.weight = best.weight) AS optimal,
       round(avg(greedy.weight - best.weight) FILTER (WHERE greedy.status = 'best_found'), 2) AS mean_gap,
       max(greedy.weight - best.weight) FILTER (WHERE greedy.status = 'best_found') AS max_gap
FROM rockse_result AS greedy
JOIN rockse_result AS best ON best.id = greedy.id AND best.is_best AND best.status = 'solved'
WHERE greedy.method = 'greedy' AND greedy.status IN ('best_found', 'stuck')
  AND (:set IS NULL OR greedy.set_name = :set)
  AND (:id0 IS NULL OR greedy.id = :id0)
GROUP BY horizon
ORDER BY horizon;
