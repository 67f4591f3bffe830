-- Boggle.

CREATE TABLE boggle_lexicon (
    name       TEXT PRIMARY KEY,
    word_count INTEGER NOT NULL,
    -- Whether a Q tile reads QU.
    qu         INTEGER NOT NULL,
    source     TEXT NOT NULL,
    -- The words, in the form that the solver searches. `boggle lexicon export` prints them.
    compiled   BLOB NOT NULL
);

CREATE TABLE boggle_puzzle (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id   INTEGER NOT NULL REFERENCES puzzle_set (id),
    position INTEGER NOT NULL,
    name     TEXT,
    extra    TEXT,
    -- Lower case, with `/` between rows.
    board    TEXT NOT NULL,
    lexicon  TEXT NOT NULL
);

CREATE TABLE boggle_outcome (
    id          INTEGER NOT NULL REFERENCES boggle_puzzle (id) ON DELETE CASCADE,
    method_id   INTEGER NOT NULL REFERENCES method (id),
    status      TEXT NOT NULL,
    detail      TEXT,
    is_best     INTEGER NOT NULL,
    run_id      INTEGER NOT NULL REFERENCES run_log (id),
    seconds     REAL NOT NULL,
    cut_seconds REAL,
    cut_bytes   INTEGER,
    lexicon     TEXT,
    word_count  INTEGER,
    score       INTEGER,
    PRIMARY KEY (id, method_id)
) WITHOUT ROWID;

-- The words of an outcome. Its rows are long, which suits a table with a rowid.
CREATE TABLE boggle_found (
    id        INTEGER NOT NULL REFERENCES boggle_puzzle (id) ON DELETE CASCADE,
    method_id INTEGER NOT NULL REFERENCES method (id),
    lexicon   TEXT NOT NULL,
    -- The number of columns of the board.
    width     INTEGER NOT NULL,
    -- A JSON object from each word to its path, which has a character for each cell: `A` is the
    -- first cell of the board, `B` the next, and so on along the rows.
    words     TEXT NOT NULL,
    UNIQUE (id, method_id)
);

-- The places of the cells in a path: 1 to 64.
CREATE TABLE boggle_step (step INTEGER PRIMARY KEY);
WITH RECURSIVE steps (step) AS (SELECT 1 UNION ALL SELECT step + 1 FROM steps WHERE step < 64)
INSERT INTO boggle_step SELECT step FROM steps;

CREATE VIEW boggle_result AS
SELECT o.id, p.name, s.name AS set_name, m.name AS method, m.options,
       o.status, o.detail, o.is_best, o.run_id, o.seconds,
       p.board, coalesce(o.lexicon, p.lexicon) AS lexicon, o.word_count, o.score
FROM boggle_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
JOIN boggle_outcome AS o ON o.id = p.id
JOIN method AS m ON m.id = o.method_id;

-- Each word of each board and lexicon once, however many methods found it. `path` is JSON,
-- as in [[0,0],[0,1],[1,1]].
CREATE VIEW boggle_word AS
SELECT f.id, f.lexicon, w.key AS word,
       CASE length(w.key) WHEN 3 THEN 1 WHEN 4 THEN 1 WHEN 5 THEN 2 WHEN 6 THEN 3 WHEN 7 THEN 5 ELSE 11 END
           AS points,
       -- The trim and the exact division change nothing here, but DuckDB needs them.
       (SELECT json_group_array(json_array(CAST((cell - cell % f.width) / f.width AS INTEGER), cell % f.width))
        FROM (SELECT unicode(substr(trim(w.value, '"'), step, 1)) - 65 AS cell
              FROM boggle_step WHERE step <= length(trim(w.value, '"')) ORDER BY step)) || '' AS path
FROM boggle_found AS f
CROSS JOIN json_each(f.words) AS w
WHERE NOT EXISTS (
    SELECT 1 FROM boggle_found AS other
    WHERE other.id = f.id AND other.method_id < f.method_id AND other.lexicon = f.lexicon);

-- Editing or deleting a puzzle in any SQLite client drops what was known about it.
CREATE TRIGGER boggle_puzzle_update AFTER UPDATE OF board, lexicon ON boggle_puzzle BEGIN
    DELETE FROM boggle_found WHERE id = OLD.id;
    DELETE FROM boggle_outcome WHERE id = OLD.id;
    DELETE FROM piece WHERE kind = 'boggle' AND id = OLD.id;
    DELETE FROM set_source WHERE set_id = OLD.set_id;
    UPDATE store SET edits = edits + 1;
END;

CREATE TRIGGER boggle_puzzle_delete AFTER DELETE ON boggle_puzzle BEGIN
    DELETE FROM boggle_found WHERE id = OLD.id;
    DELETE FROM boggle_outcome WHERE id = OLD.id;
    DELETE FROM piece WHERE kind = 'boggle' AND id = OLD.id;
    DELETE FROM set_source WHERE set_id = OLD.set_id;
    UPDATE store SET edits = edits + 1;
END;
