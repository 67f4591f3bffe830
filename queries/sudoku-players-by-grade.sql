-- How each player does on the Sudokus of each of the paper's grades. An improper one has none.
-- :set <sudoku set> = NULL  only this set
SELECT o.grade, a.player, count(*) AS attempts,
       sum(a.verdict = 'correct') AS correct, sum(a.malformed) AS malformed,
       round(avg(a.verdict = 'correct'), 3) AS accuracy, round(avg(a.credit), 3) AS credit
FROM attempt AS a
JOIN sudoku_grid AS g ON g.id = a.id
LEFT JOIN sudoku_outcome AS o ON o.id = a.id AND o.is_best
WHERE a.kind = 'sudoku' AND (nullif(:set, '') IS NULL OR g.set_name = :set)
GROUP BY o.grade, a.player
ORDER BY instr('easy medium hard', o.grade) NULLS LAST, a.player
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN :set <> '' AND NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'sudoku' AND name = :set)
    THEN 'the parameter set must be the name of a sudoku set'
    WHEN EXISTS (
        SELECT 1 FROM attempt AS a JOIN sudoku_grid AS g ON g.id = a.id
        WHERE a.kind = 'sudoku' AND (nullif(:set, '') IS NULL OR g.set_name = :set)
          AND g.id NOT IN (SELECT id FROM sudoku_outcome)
    ) THEN 'some puzzles are not graded; run `puzzledb solve sudoku`'
END), -1);
