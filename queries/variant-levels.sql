-- How many puzzles of each size and set of rules have each level, no solution or several.
-- :set <variant set> = NULL  one set, or all
SELECT g.rules, g.size,
       count(*) AS puzzles,
       count(*) FILTER (WHERE o.level = 'easy') AS easy,
       count(*) FILTER (WHERE o.level = 'medium') AS medium,
       count(*) FILTER (WHERE o.level = 'hard') AS hard,
       count(*) FILTER (WHERE o.level = 'expert') AS expert,
       count(*) FILTER (WHERE o.level = 'extreme') AS extreme,
       count(*) FILTER (WHERE o.status = 'unsolvable') AS no_solution,
       count(*) FILTER (WHERE o.solution_count > 1) AS several_solutions,
       count(*) FILTER (WHERE o.level IS NULL AND o.status IS NOT 'unsolvable'
                          AND coalesce(o.solution_count, 0) <= 1) AS not_known
FROM variant_grid AS g
LEFT JOIN variant_outcome AS o ON o.id = g.id AND o.is_best
WHERE nullif(:set, '') IS NULL OR g.set_name = :set
GROUP BY g.rules, g.size
ORDER BY g.rules, g.size
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN :set <> '' AND NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'variant' AND name = :set)
    THEN 'the parameter set must be the name of a variant set'
END), -1);
