-- Sudoku. A grid is text, a symbol for each cell: 1 to 9, then A to P, and `.` or 0 for a blank.

CREATE TABLE sudoku_puzzle (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id         INTEGER NOT NULL REFERENCES puzzle_set (id),
    position       INTEGER NOT NULL,
    name           TEXT,
    extra          TEXT,
    puzzle         TEXT NOT NULL,
    -- The solution that the imported file gave, right or wrong.
    solution       TEXT
);

CREATE TABLE sudoku_outcome (
    id             INTEGER NOT NULL REFERENCES sudoku_puzzle (id) ON DELETE CASCADE,
    method_id      INTEGER NOT NULL REFERENCES method (id),
    status         TEXT NOT NULL,
    detail         TEXT,
    is_best        INTEGER NOT NULL,
    run_id         INTEGER NOT NULL REFERENCES run_log (id),
    seconds        REAL NOT NULL,
    cut_seconds    REAL,
    cut_bytes      INTEGER,
    solution       TEXT,
    solution_count INTEGER,
    count_is_exact INTEGER,
    grade          TEXT,
    given_ok       INTEGER,
    states         INTEGER,
    PRIMARY KEY (id, method_id)
) WITHOUT ROWID;

-- The solutions that an outcome found beside its own.
CREATE TABLE sudoku_other_solution (
    id        INTEGER NOT NULL REFERENCES sudoku_puzzle (id) ON DELETE CASCADE,
    method_id INTEGER NOT NULL REFERENCES method (id),
    solution  TEXT NOT NULL,
    PRIMARY KEY (id, method_id, solution)
) WITHOUT ROWID;

-- The least form of each 9x9 puzzle that `sudoku canonicalize` has seen.
CREATE TABLE sudoku_canonical (
    id   INTEGER PRIMARY KEY REFERENCES sudoku_puzzle (id) ON DELETE CASCADE,
    form TEXT NOT NULL
);

CREATE VIEW sudoku_result AS
SELECT o.id, p.name, s.name AS set_name, m.name AS method, m.options,
       o.status, o.detail, o.is_best, o.run_id, o.seconds,
       p.puzzle, o.solution, o.solution_count, o.count_is_exact, o.grade,
       p.solution AS given_solution, o.given_ok, o.states
FROM sudoku_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
JOIN sudoku_outcome AS o ON o.id = p.id
JOIN method AS m ON m.id = o.method_id;

-- The solutions that each puzzle's best result found.
CREATE VIEW sudoku_solution AS
SELECT id, solution FROM sudoku_outcome WHERE is_best AND solution IS NOT NULL
UNION ALL
SELECT l.id, l.solution
FROM sudoku_other_solution AS l
JOIN sudoku_outcome AS o ON o.id = l.id AND o.method_id = l.method_id AND o.is_best;

-- Every puzzle, solved or not, with its size and its least form if it has one yet.
CREATE VIEW sudoku_grid AS
SELECT p.id, p.name, s.name AS set_name, p.puzzle,
       CASE length(p.puzzle) WHEN 16 THEN 2 WHEN 81 THEN 3 WHEN 256 THEN 4 ELSE 5 END AS box_side,
       length(replace(replace(p.puzzle, '.', ''), '0', '')) AS clues,
       (SELECT form FROM sudoku_canonical AS c WHERE c.id = p.id) AS canonical
FROM sudoku_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id;

-- Editing or deleting a puzzle in any SQLite client drops what was known about it.
CREATE TRIGGER sudoku_puzzle_update AFTER UPDATE OF puzzle, solution ON sudoku_puzzle BEGIN
    DELETE FROM sudoku_other_solution WHERE id = OLD.id;
    DELETE FROM sudoku_canonical WHERE id = OLD.id;
    DELETE FROM sudoku_outcome WHERE id = OLD.id;
    DELETE FROM set_source WHERE set_id = OLD.set_id;
    UPDATE store SET edits = edits + 1;
END;

CREATE TRIGGER sudoku_puzzle_delete AFTER DELETE ON sudoku_puzzle BEGIN
    DELETE FROM sudoku_other_solution WHERE id = OLD.id;
    DELETE FROM sudoku_canonical WHERE id = OLD.id;
    DELETE FROM sudoku_outcome WHERE id = OLD.id;
    DELETE FROM set_source WHERE set_id = OLD.set_id;
    UPDATE store SET edits = edits + 1;
END;
