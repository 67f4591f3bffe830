-- The pawns of a starting position in the order they were placed, with distance and parity class.
-- :id <halma puzzle>  the puzzle
SELECT number, x, y, x + y AS distance, x % 2 AS x_parity, y % 2 AS y_parity
FROM halma_pawn
WHERE id = :id
ORDER BY number;
