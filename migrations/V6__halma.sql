-- Halma.

CREATE TABLE halma_puzzle (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id   INTEGER NOT NULL REFERENCES puzzle_set (id),
    position INTEGER NOT NULL,
    name     TEXT,
    extra    TEXT,
    size     INTEGER NOT NULL,
    -- 'short' or 'long'.
    jumps    TEXT NOT NULL,
    -- JSON, [[x,y],...], in the order they were placed.
    pawns    TEXT NOT NULL
);

CREATE TABLE halma_outcome (
    id          INTEGER NOT NULL REFERENCES halma_puzzle (id) ON DELETE CASCADE,
    method_id   INTEGER NOT NULL REFERENCES method (id),
    status      TEXT NOT NULL,
    detail      TEXT,
    is_best     INTEGER NOT NULL,
    run_id      INTEGER NOT NULL REFERENCES run_log (id),
    seconds     REAL NOT NULL,
    cut_seconds REAL,
    cut_bytes   INTEGER,
    moves           INTEGER,
    -- NULL for the paper's algorithms, which prove nothing.
    lower_bound     INTEGER,
    -- After the last move.
    dissatisfaction INTEGER,
    -- JSON: a list of moves, each the list of squares it visits.
    play            TEXT,
    PRIMARY KEY (id, method_id)
);

CREATE VIEW halma_result AS
SELECT o.id, p.name, s.name AS set_name, m.name AS method, m.options,
       o.status, o.detail, o.is_best, o.run_id, o.seconds,
       o.moves, o.lower_bound, o.dissatisfaction, o.play
FROM halma_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
JOIN halma_outcome AS o ON o.id = p.id
JOIN method AS m ON m.id = o.method_id;

-- The pawns of each starting position, numbered from 1 in the order they were placed.
CREATE VIEW halma_pawn AS
SELECT p.id, pawn.key + 1 AS number, pawn.value ->> 0 AS x, pawn.value ->> 1 AS y
FROM halma_puzzle AS p
CROSS JOIN json_each(p.pawns) AS pawn;

-- Editing or deleting a puzzle in any SQLite client drops what was known about it.
CREATE TRIGGER halma_puzzle_update AFTER UPDATE OF size, jumps, pawns ON halma_puzzle BEGIN
    DELETE FROM halma_outcome WHERE id = OLD.id;
    DELETE FROM piece WHERE kind = 'halma' AND id = OLD.id;
    DELETE FROM set_source WHERE set_id = OLD.set_id;
    UPDATE store SET edits = edits + 1;
END;

CREATE TRIGGER halma_puzzle_delete AFTER DELETE ON halma_puzzle BEGIN
    DELETE FROM halma_outcome WHERE id = OLD.id;
    DELETE FROM piece WHERE kind = 'halma' AND id = OLD.id;
    DELETE FROM set_source WHERE set_id = OLD.set_id;
    UPDATE store SET edits = edits + 1;
END;
