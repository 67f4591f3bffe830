-- The pawns of a starting position in the order they were placed, with distance and parity class.
-- :id <halma puzzle>  the puzzle
SELECT number, x, y, x + y AS distance, x % 2 AS x_parity, y % 2 AS y_parity
FROM halma_pawn
WHERE id = :id
ORDER BY number
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN NOT EXISTS (SELECT 1 FROM halma_puzzle WHERE id = :id)
    THEN 'the parameter id must be the id of a halma puzzle'
END), -1);
