-- The puzzles that the most players get wrong. A player misses a puzzle if none of their answers to it
-- is correct. Unmarked answers do not count.
-- :set <text> = NULL  only this set
-- :limit <integer> = 20  how many
-- note: SELECT 'no such attempts are kept; `check KIND --answers FILE --save PLAYER` keeps some'
-- note: WHERE NOT EXISTS (SELECT 1 FROM attempt AS a WHERE nullif(:set, '') IS NULL
-- note:     OR EXISTS (SELECT 1 FROM puzzle AS p WHERE p.kind = a.kind AND p.id = a.id AND p.set_name = :set))
WITH by_player AS (
    SELECT kind, id, max(verdict = 'correct') AS is_solved, max(credit) AS credit,
           CASE WHEN kind LIKE '% class' THEN 'question ' || (max(extra) ->> 'question') END AS question
    FROM attempt
    WHERE verdict <> 'unmarked'
    GROUP BY id, kind, player
),
missed AS (
    SELECT kind, id, max(question) AS question, count(*) AS players, sum(NOT is_solved) AS missed_by, round(avg(credit), 3) AS credit
    FROM by_player
    GROUP BY id, kind
    HAVING missed_by > 0
)
SELECT kind, id, coalesce(question, (SELECT name FROM puzzle AS p WHERE p.kind = a.kind AND p.id = a.id)) AS name,
       (SELECT set_name FROM puzzle AS p WHERE p.kind = a.kind AND p.id = a.id) AS set_name,
       players, missed_by, credit
FROM missed AS a
WHERE nullif(:set, '') IS NULL OR set_name = :set
ORDER BY missed_by DESC, credit, kind, id
LIMIT coalesce(nullif(:limit, ''), 20);
