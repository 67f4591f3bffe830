-- The solutions of a puzzle that have a queen on a square. Solve it with `--method all` first.
-- :id  the puzzle
-- :square  such as e2
SELECT solution
FROM queens_solution
WHERE id = :id AND instr(' ' || solution || ' ', ' ' || lower(:square) || ' ');
