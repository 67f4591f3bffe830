-- Stored queries take from this what is not stored. Only the solvers can give it rows, so a connection that has
-- them stands a temporary view of this name before this one, as it does for puzzle_key.
CREATE VIEW sudoku_derived AS
SELECT id, CAST(NULL AS TEXT) AS canonical, CAST(NULL AS TEXT) AS solution, CAST(NULL AS INTEGER) AS likeness
FROM sudoku_puzzle WHERE 0 = 1;

-- Keys that were NULL made all puzzles equal to a GROUP BY, and none to a join. So where no temporary view stands
-- before this one, as under a user's own view, reading a key is an error. SQL can raise one only as a bad JSON path.
DROP VIEW IF EXISTS puzzle_key;
CREATE VIEW puzzle_key AS
SELECT kind, id, set_name, CAST(json_extract('{}', fault) AS INTEGER) AS puzzle, CAST(json_extract('{}', fault) AS INTEGER) AS solution
FROM (
    SELECT kind, id, set_name,
           'the ' || kind || ' keys need puzzledb or its extension, and no view in between; run `puzzledb query` or `puzzledb sql`' AS fault
    FROM puzzle
);
