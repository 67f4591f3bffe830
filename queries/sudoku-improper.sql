-- The puzzles with no solution or with several.
-- :set <sudoku set> = NULL  one set, or all
SELECT id, name, set_name, solution_count, count_is_exact, detail, puzzle
FROM sudoku_result
WHERE is_best AND (status = 'unsolvable' OR solution_count > 1)
  AND (:set IS NULL OR set_name = :set)
ORDER BY id;
