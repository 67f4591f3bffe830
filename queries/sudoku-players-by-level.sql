-- How each player does on the Sudokus of each level. One that `sudoku rate` has not rated has none.
-- :set <sudoku set> = NULL  only this set
SELECT (SELECT level FROM sudoku_rating AS r WHERE r.id = a.id) AS level, a.player,
       count(*) AS attempts,
       sum(a.verdict = 'correct') AS correct, sum(a.malformed) AS malformed,
       round(avg(a.verdict = 'correct'), 3) AS accuracy, round(avg(a.credit), 3) AS credit
FROM attempt AS a
JOIN sudoku_grid AS g ON g.id = a.id
WHERE a.kind = 'sudoku' AND (:set IS NULL OR g.set_name = :set)
GROUP BY level, a.player
ORDER BY instr('easy medium hard expert extreme', level) NULLS LAST, a.player;
