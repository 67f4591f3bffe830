-- The number of solutions for each size whose empty board has been counted or listed.
-- :set <queens set> = NULL  only this set
WITH counted AS (
    SELECT r.n, max(r.solution_count) AS solutions, max(r.fundamental_count) AS fundamental
    FROM queens_result AS r
    JOIN queens_puzzle AS p ON p.id = r.id
    WHERE p.queens = '' AND r.solution_count IS NOT NULL AND (nullif(:set, '') IS NULL OR r.set_name = :set)
    GROUP BY r.n
)
SELECT n, solutions, fundamental
FROM counted
ORDER BY n
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN :set <> '' AND NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'queens' AND name = :set)
    THEN 'the parameter set must be the name of a queens set'
    WHEN NOT EXISTS (SELECT 1 FROM counted WHERE solutions > 0)
     AND (SELECT count(*) FROM counted) < (
        SELECT count(DISTINCT n) FROM queens_position
        WHERE queens = '' AND n BETWEEN 1 AND 32 AND (nullif(:set, '') IS NULL OR set_name = :set)
    ) THEN 'the empty boards are not counted; run `puzzledb solve queens --method count`'
END), -1);
