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
WHERE status <> 'unsupported' AND (:set IS NULL OR set_name = :set)
GROUP BY set_name, method, options
ORDER BY set_name, method, options;
