-- How each player does on each set, the best first.
-- :set <text> = NULL  only this set
-- note: SELECT 'no such attempts are kept; `check KIND --answers FILE --save PLAYER` keeps some'
-- note: WHERE NOT EXISTS (SELECT 1 FROM attempt AS a WHERE nullif(:set, '') IS NULL
-- note:     OR EXISTS (SELECT 1 FROM puzzle AS p WHERE p.kind = a.kind AND p.id = a.id AND p.set_name = :set))
WITH tried AS (
    SELECT a.*, (SELECT set_name FROM puzzle AS p WHERE p.kind = a.kind AND p.id = a.id) AS set_name
    FROM attempt AS a
)
SELECT set_name, player, count(*) AS attempts,
       sum(a.verdict = 'correct') AS correct, sum(a.malformed) AS malformed,
       round(avg(a.verdict = 'correct'), 3) AS accuracy, round(avg(a.credit), 3) AS credit
FROM tried AS a
WHERE nullif(:set, '') IS NULL OR set_name = :set
GROUP BY set_name, player
ORDER BY set_name, accuracy DESC, credit DESC, player;
