-- How each player does on the Sudokus of each level. One that can have no rating has none.
-- :set <sudoku set> = NULL  only this set
-- :k <integer> = NULL  the k of pass_at_k; by default the fewest attempts that the player made at a puzzle
WITH tries AS (
    SELECT a.id, a.player, a.verdict, a.malformed, a.credit, g.set_name,
           (SELECT level FROM sudoku_rating AS r WHERE r.id = g.id) AS level
    FROM attempt AS a
    JOIN sudoku_grid AS g ON g.id = a.id
    WHERE a.kind = 'sudoku' AND (nullif(:set, '') IS NULL OR g.set_name = :set)
),
by_puzzle AS (
    SELECT level, player, count(*) FILTER (WHERE verdict <> 'unmarked') AS n, sum(verdict = 'correct') AS c,
           sum(verdict = 'unmarked') AS unmarked, sum(malformed) AS malformed,
           total(credit) AS credit, count(credit) AS credited
    FROM tries GROUP BY level, player, id
),
with_k AS (
    SELECT *, CAST(coalesce(nullif(:k, ''), min(nullif(n, 0)) OVER (PARTITION BY level, player)) AS INTEGER) AS k
    FROM by_puzzle
),
scores AS (
    SELECT level, player, sum(n) AS attempts, sum(c) AS correct, sum(malformed) AS malformed,
           sum(credit) / sum(credited) AS credit, sum(unmarked) AS unmarked, sum(n > 0) AS tried,
           avg(1.0 * c / n) AS p, max(k) AS k,
           -- The chance that k of a puzzle's n attempts, drawn at random, are not all failures.
           CASE WHEN min(nullif(n, 0) >= k) AND max(k) > 0 THEN avg(CASE WHEN n > 0 THEN 1 - (
               WITH RECURSIVE draw (i, fails) AS (
                   SELECT 0, 1.0 UNION ALL SELECT i + 1, fails * max(n - c - i, 0) / (n - i) FROM draw WHERE i < min(k, n))
               SELECT min(fails) FROM draw) END) END AS pass_at_k
    FROM with_k GROUP BY level, player
),
sizes AS (
    -- A player is held to the sets that they have tried.
    SELECT level, player AS whose, sum(puzzles) AS puzzles
    FROM (SELECT set_name, (SELECT level FROM sudoku_rating AS r WHERE r.id = g.id) AS level, count(*) AS puzzles
          FROM sudoku_grid AS g WHERE set_name IN (SELECT set_name FROM tries) GROUP BY 1, 2)
    JOIN (SELECT DISTINCT set_name, player FROM tries) USING (set_name)
    GROUP BY level, player
)
SELECT scores.level, player, attempts, correct, malformed,
       round(1.0 * correct / attempts, 3) AS accuracy, round(credit, 3) AS credit, unmarked,
       tried, puzzles, round(1.0 * tried / puzzles, 3) AS coverage, round(p * tried / puzzles, 3) AS score,
       round(p, 3) AS pass_at_1,
       -- Wilson's interval, for z = 1.96.
       round(abs(p * tried + 1.9208 - 1.96 * sqrt(tried * p * (1 - p) + 0.9604)) / (tried + 3.8416), 3) AS ci_low,
       round((p * tried + 1.9208 + 1.96 * sqrt(tried * p * (1 - p) + 0.9604)) / (tried + 3.8416), 3) AS ci_high,
       k, round(pass_at_k, 3) AS pass_at_k
FROM scores
JOIN sizes ON sizes.level IS scores.level AND whose = player
ORDER BY instr('easy medium hard expert extreme', scores.level) NULLS LAST, player
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN :set <> '' AND NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'sudoku' AND name = :set)
    THEN 'the parameter set must be the name of a sudoku set'
    WHEN EXISTS (
        SELECT 1 FROM sudoku_grid AS g
        WHERE g.set_name IN (SELECT set_name FROM tries) AND g.id NOT IN (SELECT id FROM sudoku_difficulty)
    ) THEN 'some puzzles are not rated; run `puzzledb sudoku rate`'
END), -1);
