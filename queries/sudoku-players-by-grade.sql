-- How each player does on the Sudokus of each of the paper's grades. One that is not solved has none.
-- :set <sudoku set> = NULL  only this set
SELECT o.grade, a.player, count(*) AS attempts,
       sum(a.verdict = 'correct') AS correct, sum(a.malformed) AS malformed,
       round(avg(a.verdict = 'correct'), 3) AS accuracy, round(avg(a.credit), 3) AS credit
FROM attempt AS a
JOIN sudoku_grid AS g ON g.id = a.id
LEFT JOIN sudoku_outcome AS o ON o.id = a.id AND o.is_best
WHERE a.kind = 'sudoku' AND (:set IS NULL OR g.set_name = :set)
GROUP BY o.grade, a.player
ORDER BY instr('easy medium hard', o.grade) NULLS LAST, a.player;
