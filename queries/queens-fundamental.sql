-- The solutions of an empty board up to rotation and reflection, with how many each stands for.
-- :id <queens puzzle>  the puzzle
SELECT solution, copies
FROM queens_fundamental
WHERE id = :id
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN NOT EXISTS (SELECT 1 FROM queens_puzzle WHERE id = :id)
    THEN 'the parameter id must be the id of a queens puzzle'
    WHEN NOT EXISTS (SELECT 1 FROM queens_solution WHERE id = :id)
     AND NOT EXISTS (SELECT 1 FROM queens_result WHERE id = :id AND status = 'unsolvable')
     AND NOT EXISTS (SELECT 1 FROM queens_result WHERE id = :id AND method = 'first' AND status = 'unsupported')
    THEN 'its solutions are not listed; run `puzzledb solve queens --method all`'
END), -1);
