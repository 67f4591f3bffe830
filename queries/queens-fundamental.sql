-- The solutions of an empty board up to rotation and reflection, with how many each stands for.
-- Solve it with `--method all` first.
-- :id  the puzzle
SELECT solution, copies
FROM queens_fundamental
WHERE id = :id;
