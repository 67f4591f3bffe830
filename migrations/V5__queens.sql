-- N-Queens.

CREATE TABLE queens_puzzle (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id   INTEGER NOT NULL REFERENCES puzzle_set (id),
    position INTEGER NOT NULL,
    name     TEXT,
    extra    TEXT,
    n        INTEGER NOT NULL,
    -- The placed queens by rank, separated by spaces; '' on an empty board.
    queens   TEXT NOT NULL
);

-- A solution can be megabytes long. Without a rowid, every search that met one would read it whole.
CREATE TABLE queens_outcome (
    id          INTEGER NOT NULL REFERENCES queens_puzzle (id) ON DELETE CASCADE,
    method_id   INTEGER NOT NULL REFERENCES method (id),
    status      TEXT NOT NULL,
    detail      TEXT,
    is_best     INTEGER NOT NULL,
    run_id      INTEGER NOT NULL REFERENCES run_log (id),
    seconds     REAL NOT NULL,
    cut_seconds REAL,
    cut_bytes   INTEGER,
    -- NULL when the method stops at the first solution.
    solution_count    INTEGER,
    -- The count up to symmetry, on an empty board.
    fundamental_count INTEGER,
    solution          TEXT,
    PRIMARY KEY (id, method_id)
);

-- The solutions that `all` and `backtrack` list, numbered in order from 1.
CREATE TABLE queens_listed (
    id        INTEGER NOT NULL REFERENCES queens_puzzle (id) ON DELETE CASCADE,
    method_id INTEGER NOT NULL REFERENCES method (id),
    number    INTEGER NOT NULL,
    solution  TEXT NOT NULL,
    -- On an empty board, the first of each class of rotations and reflections has its size.
    copies    INTEGER,
    PRIMARY KEY (id, method_id, number)
) WITHOUT ROWID;

CREATE VIEW queens_result AS
SELECT o.id, p.name, s.name AS set_name, m.name AS method, m.options,
       o.status, o.detail, o.is_best, o.run_id, o.seconds,
       p.n, o.solution_count, o.solution, o.fundamental_count
FROM queens_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
JOIN queens_outcome AS o ON o.id = p.id
JOIN method AS m ON m.id = o.method_id;

-- A puzzle that has a list has it in its best result, so each solution comes once.
CREATE VIEW queens_solution AS
SELECT l.id, l.solution
FROM queens_outcome AS o
CROSS JOIN queens_listed AS l
WHERE l.id = o.id AND l.method_id = o.method_id AND o.is_best;

CREATE VIEW queens_fundamental AS
SELECT l.id, l.solution, l.copies
FROM queens_outcome AS o
CROSS JOIN queens_listed AS l
WHERE l.id = o.id AND l.method_id = o.method_id AND o.is_best AND l.copies IS NOT NULL;

-- Editing or deleting a puzzle in any SQLite client drops what was known about it.
CREATE TRIGGER queens_puzzle_update AFTER UPDATE OF n, queens ON queens_puzzle BEGIN
    DELETE FROM queens_listed WHERE id = OLD.id;
    DELETE FROM queens_outcome WHERE id = OLD.id;
    DELETE FROM piece WHERE kind = 'queens' AND id = OLD.id;
    DELETE FROM set_source WHERE set_id = OLD.set_id;
    UPDATE store SET edits = edits + 1;
END;

CREATE TRIGGER queens_puzzle_delete AFTER DELETE ON queens_puzzle BEGIN
    DELETE FROM queens_listed WHERE id = OLD.id;
    DELETE FROM queens_outcome WHERE id = OLD.id;
    DELETE FROM piece WHERE kind = 'queens' AND id = OLD.id;
    DELETE FROM set_source WHERE set_id = OLD.set_id;
    UPDATE store SET edits = edits + 1;
END;
