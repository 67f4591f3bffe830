-- The solutions of an empty board up to rotation and reflection, with how many each stands for.
-- Solve it with `--method all` first.
-- :id <queens puzzle>  the puzzle
-- note: SELECT 'no solutions are listed; `solve queens --method all` lists them'
-- note: WHERE NOT EXISTS (SELECT 1 FROM queens_solution WHERE id = :id)
SELECT solution, copies
FROM queens_fundamental
WHERE id = :id;
