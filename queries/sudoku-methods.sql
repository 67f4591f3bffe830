-- The paper's methods side by side: what each solved, and the states it visited.
-- Ill-formed puzzles are left out, and so are the states of searches that ran out of budget.
-- :set <sudoku set> = NULL  one set, or all
SELECT set_name, method, options, count(*) AS puzzles,
       count(*) FILTER (WHERE status = 'solved') AS solved,
       count(*) FILTER (WHERE status = 'stuck') AS stuck,
       round(avg(states) FILTER (WHERE status <> 'out_of_budget'), 1) AS mean_states,
       max(states) FILTER (WHERE status <> 'out_of_budget') AS most_states,
       round(sum(seconds), 6) AS seconds
FROM sudoku_result
WHERE status <> 'unsupported' AND (nullif(:set, '') IS NULL OR set_name = :set)
GROUP BY set_name, method, options
ORDER BY set_name, method, options
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN :set <> '' AND NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'sudoku' AND name = :set)
    THEN 'the parameter set must be the name of a sudoku set'
    WHEN EXISTS (SELECT 1 FROM sudoku_grid WHERE (nullif(:set, '') IS NULL OR set_name = :set))
     AND NOT EXISTS (SELECT 1 FROM sudoku_result WHERE (nullif(:set, '') IS NULL OR set_name = :set))
    THEN 'no method has been run; run `puzzledb solve sudoku --method dfs`'
END), -1);
