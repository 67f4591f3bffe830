-- How many pawns of a starting position are in each parity class (question 6).
-- :id <halma puzzle>  the puzzle
WITH class (x_parity, y_parity) AS (VALUES (0, 0), (0, 1), (1, 0), (1, 1))
SELECT x_parity, y_parity, sum(x % 2 = x_parity AND y % 2 = y_parity) AS pawns
FROM halma_pawn
CROSS JOIN class
WHERE id = :id
GROUP BY x_parity, y_parity
ORDER BY x_parity, y_parity
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN NOT EXISTS (SELECT 1 FROM halma_puzzle WHERE id = :id)
    THEN 'the parameter id must be the id of a halma puzzle'
END), -1);
