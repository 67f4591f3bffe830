-- How each player does on each set, the best first. A student who was dealt puzzles is held to those.
-- :set <text> = NULL  only this set
-- :k <integer> = NULL  the k of pass_at_k; by default the fewest attempts that the player made at a puzzle
-- note: SELECT 'no such attempts are kept; `check KIND --answers FILE --save PLAYER` keeps some'
-- note: WHERE NOT EXISTS (SELECT 1 FROM attempt AS a WHERE nullif(:set, '') IS NULL OR a.kind || ': ' || a.source = :set
-- note:     OR EXISTS (SELECT 1 FROM puzzle AS p WHERE p.kind = a.kind AND p.id = a.id AND p.set_name = :set))
-- note: UNION ALL SELECT 'unmarked attempts do not count; `check ' || kind || ' --again` marks them'
-- note: FROM attempt AS a WHERE verdict = 'unmarked' AND detail NOT LIKE '% was not dealt to %' AND EXISTS (
-- note:     SELECT 1 FROM puzzle AS p WHERE p.kind = a.kind AND p.id = a.id AND p.set_name = coalesce(nullif(:set, ''), p.set_name))
-- note: GROUP BY kind
WITH tries AS (
    SELECT * FROM (
        -- The questions of a class that `KIND class` has marked are a set such as `rockse class: FOLDER`.
        SELECT id, player, verdict, malformed, credit,
               CASE WHEN kind LIKE '% class' THEN kind || ': ' || source
                    ELSE (SELECT set_name FROM puzzle AS p WHERE p.kind = a.kind AND p.id = a.id) END AS set_name
        FROM attempt AS a
        UNION ALL
        SELECT id, player, 'dealt', 0, NULL, set_name FROM hand)
    WHERE set_name = coalesce(nullif(:set, ''), set_name)
),
by_puzzle AS (
    SELECT set_name, player, count(*) FILTER (WHERE verdict NOT IN ('unmarked', 'dealt')) AS n,
           sum(verdict = 'correct') AS c, sum(verdict = 'unmarked') AS unmarked, sum(malformed) AS malformed,
           -- A blank earns nothing.
           total(credit) AS credit, count(credit) + min(verdict = 'dealt') AS credited,
           max(verdict = 'dealt') AS is_dealt,
           sum(max(verdict = 'dealt')) OVER (PARTITION BY set_name, player) AS dealt,
           sum(sum(verdict = 'unmarked')) OVER (PARTITION BY set_name, player) AS all_unmarked
    FROM tries GROUP BY set_name, player, id
),
with_k AS (
    SELECT *, CAST(coalesce(nullif(:k, ''), min(nullif(n, 0)) OVER (PARTITION BY set_name, player)) AS INTEGER) AS k
    FROM by_puzzle WHERE is_dealt = 1 OR dealt = 0
),
scores AS (
    SELECT set_name, player, sum(n) AS attempts, sum(c) AS correct, sum(malformed) AS malformed,
           -- Each puzzle of a sheet weighs the same, however often it was answered.
           iif(max(dealt) > 0, avg(credit / credited), sum(credit) / sum(credited)) AS credit,
           sum(unmarked) AS unmarked, max(all_unmarked) AS all_unmarked, sum(n > 0) AS tried, count(*) AS met, max(dealt) AS dealt,
           avg(1.0 * c / n) AS p, max(k) AS k,
           -- The chance that k of a puzzle's n attempts, drawn at random, are not all failures.
           CASE WHEN min(nullif(n, 0) >= k) AND max(k) > 0 THEN avg(CASE WHEN n > 0 THEN 1 - (
               WITH RECURSIVE draw (i, fails) AS (
                   SELECT 0, 1.0 UNION ALL SELECT i + 1, fails * max(n - c - i, 0) / (n - i) FROM draw WHERE i < min(k, n))
               SELECT min(fails) FROM draw) END) END AS pass_at_k
    FROM with_k GROUP BY set_name, player
),
sizes AS (
    SELECT name AS set_name, (SELECT count(*) FROM puzzle WHERE set_name = s.name) AS puzzles
    FROM puzzle_set AS s WHERE name IN (SELECT set_name FROM scores)
)
SELECT set_name, player, attempts, correct, malformed,
       round(1.0 * correct / attempts, 3) AS accuracy, round(credit, 3) AS credit, all_unmarked AS unmarked,
       tried, puzzles, round(1.0 * tried / puzzles, 3) AS coverage,
       round(CASE WHEN attempts + unmarked = 0 THEN 0 ELSE p * tried / puzzles END, 3) AS score,
       round(p, 3) AS pass_at_1,
       -- Wilson's interval, for z = 1.96.
       round(abs(p * tried + 1.9208 - 1.96 * sqrt(tried * p * (1 - p) + 0.9604)) / (tried + 3.8416), 3) AS ci_low,
       round((p * tried + 1.9208 + 1.96 * sqrt(tried * p * (1 - p) + 0.9604)) / (tried + 3.8416), 3) AS ci_high,
       k, round(pass_at_k, 3) AS pass_at_k
FROM (
    SELECT scores.*, coalesce(nullif(dealt, 0), sizes.puzzles, met) AS puzzles
    FROM scores LEFT JOIN sizes ON sizes.set_name = scores.set_name)
ORDER BY set_name, score DESC, credit DESC, player;
