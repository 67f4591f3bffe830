-- How many solutions of a puzzle use each square. Solve it with `--method all` first.
-- Squares that no solution uses are left out.
-- :id <queens puzzle>  the puzzle
-- note: SELECT 'no solutions are listed; `solve queens --method all` lists them'
-- note: WHERE NOT EXISTS (SELECT 1 FROM queens_solution WHERE id = :id)
SELECT q.value AS square, rtrim(q.value, '0123456789') AS file, q.key + 1 AS rank, count(*) AS solutions
FROM queens_solution AS s
CROSS JOIN json_each('["' || replace(s.solution, ' ', '","') || '"]') AS q
WHERE s.id = :id
GROUP BY square
ORDER BY rank, length(file), file;
