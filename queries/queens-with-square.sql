-- The solutions of a puzzle that have a queen on a square.
-- :id <queens puzzle>  the puzzle
-- :square <text>  such as e2
SELECT solution
FROM queens_solution
WHERE id = :id AND instr(' ' || solution || ' ', ' ' || lower(:square) || ' ')
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN NOT EXISTS (SELECT 1 FROM queens_puzzle WHERE id = :id)
    THEN 'the parameter id must be the id of a queens puzzle'
    WHEN nullif(:square, '') IS NULL
    THEN 'give the parameter square'
    WHEN NOT EXISTS (SELECT 1 FROM queens_solution WHERE id = :id)
     AND NOT EXISTS (SELECT 1 FROM queens_result WHERE id = :id AND status = 'unsolvable')
     AND NOT EXISTS (SELECT 1 FROM queens_result WHERE id = :id AND method = 'first' AND status = 'unsupported')
    THEN 'its solutions are not listed; run `puzzledb solve queens --method all`'
END), -1);
