-- The solutions of a puzzle that have a queen on a square. Solve it with `--method all` first.
-- :id <queens puzzle>  the puzzle
-- :square <text>  such as e2
-- note: SELECT 'no solutions are listed; `solve queens --method all` lists them'
-- note: WHERE NOT EXISTS (SELECT 1 FROM queens_solution WHERE id = :id)
SELECT solution
FROM queens_solution
WHERE id = :id AND instr(' ' || solution || ' ', ' ' || lower(:square) || ' ');
