-- Stored queries take from this what is not stored. Only the solvers can give it rows, so a connection that has
-- them stands a temporary view of this name before this one, as it does for puzzle_key.
CREATE VIEW sudoku_derived AS
SELECT id, CAST(NULL AS TEXT) AS canonical, CAST(NULL AS TEXT) AS solution, CAST(NULL AS INTEGER) AS likeness
FROM sudoku_puzzle WHERE 0 = 1;
