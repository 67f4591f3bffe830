-- How many solutions of a puzzle use each square.
-- Squares that no solution uses are left out.
-- :id <queens puzzle>  the puzzle
SELECT q.value AS square, rtrim(q.value, '0123456789') AS file, q.key + 1 AS rank, count(*) AS solutions
FROM queens_solution AS s
CROSS JOIN json_each('["' || replace(s.solution, ' ', '","') || '"]') AS q
WHERE s.id = :id
GROUP BY square
ORDER BY rank, length(file), file
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN NOT EXISTS (SELECT 1 FROM queens_puzzle WHERE id = :id)
    THEN 'the parameter id must be the id of a queens puzzle'
    WHEN NOT EXISTS (SELECT 1 FROM queens_solution WHERE id = :id)
     AND NOT EXISTS (SELECT 1 FROM queens_result WHERE id = :id AND status = 'unsolvable')
     AND NOT EXISTS (SELECT 1 FROM queens_result WHERE id = :id AND method = 'first' AND status = 'unsupported')
    THEN 'its solutions are not listed; run `puzzledb solve queens --method all`'
END), -1);
