-- The moves of each method, side by side for each puzzle, with the best lower bound.
-- `stuck` names the methods whose game ends short of a tidy position.
-- :set <halma set> = NULL  only this set
-- :id <halma puzzle> = NULL  only this puzzle
SELECT id, name,
       min(moves) FILTER (WHERE method = 'a') AS a,
       min(moves) FILTER (WHERE method = 'b') AS b,
       min(moves) FILTER (WHERE method = 'c') AS c,
       min(moves) FILTER (WHERE method = 'd') AS d,
       min(moves) FILTER (WHERE method = 'beam') AS beam,
       min(moves) FILTER (WHERE method = 'best') AS best,
       min(moves) FILTER (WHERE method = 'optimal') AS optimal,
       max(lower_bound) AS lower_bound,
       trim(iif(max(status = 'stuck' AND method = 'a'), 'a ', '')
         || iif(max(status = 'stuck' AND method = 'b'), 'b ', '')
         || iif(max(status = 'stuck' AND method = 'd'), 'd', '')) AS stuck
FROM halma_result
WHERE (nullif(:set, '') IS NULL OR set_name = :set) AND (nullif(:id, '') IS NULL OR id = :id)
GROUP BY id
ORDER BY id
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN :set <> '' AND NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'halma' AND name = :set)
    THEN 'the parameter set must be the name of a halma set'
    WHEN :id <> '' AND NOT EXISTS (SELECT 1 FROM halma_puzzle WHERE id = :id)
    THEN 'the parameter id must be the id of a halma puzzle'
    WHEN EXISTS (
        SELECT 1 FROM halma_position WHERE (nullif(:set, '') IS NULL OR set_name = :set) AND (nullif(:id, '') IS NULL OR id = :id)
        AND id NOT IN (SELECT id FROM halma_outcome)
    ) THEN 'some positions have no result; run `puzzledb solve halma`'
END), -1);
