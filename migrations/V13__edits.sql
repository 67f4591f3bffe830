-- What the triggers need. From this format on no migration makes one: src/store/migrate/generated.rs does.

-- With foreign keys on, REPLACE would cascade although the puzzle stays.
PRAGMA writable_schema = ON;
UPDATE sqlite_schema SET sql = replace(sql, '_puzzle (id) ON DELETE CASCADE', '_puzzle (id)')
WHERE type = 'table' AND name IN (
    'sudoku_outcome', 'sudoku_other_solution', 'sudoku_canonical', 'sudoku_difficulty', 'sudoku_deduction',
    'boggle_outcome', 'boggle_found', 'queens_outcome', 'queens_listed', 'halma_outcome');
PRAGMA writable_schema = RESET;

DROP VIEW IF EXISTS rockse_edit;
DROP TABLE IF EXISTS rockse_replacing;

-- One row, in which a BEFORE trigger leaves word for the AFTER trigger about REPLACE.
CREATE TABLE puzzle_replacing (
    -- Whether the row that is being inserted was there already, with the same values.
    is_same     INTEGER NOT NULL,
    -- Whether the row that is being deleted makes way for another, which fires the delete triggers if
    -- recursive triggers are on. A statement in a trigger takes on the conflict policy of the one that fired
    -- it, so `UPDATE OR IGNORE` to NULL gives the default under REPLACE, and otherwise does nothing.
    is_replaced INTEGER NOT NULL DEFAULT 1
);
INSERT INTO puzzle_replacing (is_same, is_replaced) VALUES (0, 0);

-- The triggers and views that the last upgrade generated, so that the next can tell them from the user's.
CREATE TABLE generated_object (name TEXT PRIMARY KEY) WITHOUT ROWID;
