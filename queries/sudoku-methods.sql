-- The paper's methods side by side: what each solved, and the states it visited.
-- :set <sudoku set> = NULL  one set, or all
SELECT set_name, method, options, count(*) AS puzzles,
       count(*) FILTER (WHERE status = 'solved') AS solved,
       count(*) FILTER (WHERE status = 'stuck') AS stuck,
       round(avg(states), 1) AS mean_states, max(states) AS most_states,
       round(sum(seconds), 6) AS seconds
FROM sudoku_result
WHERE :set IS NULL OR set_name = :set
GROUP BY set_name, method, options
ORDER BY set_name, method, options;
