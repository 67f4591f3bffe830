-- The number of solutions for each size whose empty board has been counted or listed.
-- :set <queens set> = NULL  only this set
SELECT r.n, max(r.solution_count) AS solutions, max(r.fundamental_count) AS fundamental
FROM queens_result AS r
JOIN queens_puzzle AS p ON p.id = r.id
WHERE p.queens = '' AND r.solution_count IS NOT NULL AND (:set IS NULL OR r.set_name = :set)
GROUP BY r.n
ORDER BY r.n;
