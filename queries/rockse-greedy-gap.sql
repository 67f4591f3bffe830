-- How far greedy falls from the optimum, by horizon.
-- It covers the grids that have a proved optimum and on which `greedy` ran to its end.
-- :set <rockse set> = NULL  only this set
-- :id0 <rockse puzzle> = NULL  only this grid
WITH greedy AS (
    SELECT id, options, status, weight FROM rockse_result
    WHERE method = 'greedy' AND (nullif(:set, '') IS NULL OR set_name = :set) AND (nullif(:id0, '') IS NULL OR id = :id0)
)
SELECT greedy.options ->> 'horizon' AS horizon,
       count(*) AS grids,
       sum(greedy.status = 'stuck') AS stuck,
       sum(greedy.status = 'best_found' AND greedy.weight = best.weight) AS optimal,
       round(avg(greedy.weight - best.weight) FILTER (WHERE greedy.status = 'best_found'), 2) AS mean_gap,
       max(greedy.weight - best.weight) FILTER (WHERE greedy.status = 'best_found') AS max_gap
FROM greedy
JOIN rockse_result AS best ON best.id = greedy.id AND best.is_best AND best.status = 'solved'
WHERE greedy.status IN ('best_found', 'stuck')
GROUP BY horizon
ORDER BY horizon
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN :set <> '' AND NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'rockse' AND name = :set)
    THEN 'the parameter set must be the name of a rockse set'
    WHEN :id0 <> '' AND NOT EXISTS (SELECT 1 FROM rockse_puzzle WHERE id = :id0)
    THEN 'the parameter id0 must be the id of a rockse puzzle'
    WHEN NOT EXISTS (SELECT 1 FROM greedy)
    THEN 'greedy has not been run; run `puzzledb solve rockse --method greedy`'
    WHEN EXISTS (
        SELECT 1 FROM greedy WHERE status IN ('best_found', 'stuck')
        AND NOT EXISTS (SELECT 1 FROM rockse_result AS r WHERE r.id = greedy.id AND (method = 'exact' OR status = 'solved'))
    ) THEN 'some optima are missing; run `puzzledb solve rockse`'
END), -1);
