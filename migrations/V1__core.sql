-- What every kind shares. All of the schema must stay readable by SQLite 3.40.

-- "PZDB"
PRAGMA application_id = 1348092994;

-- One row about this file.
CREATE TABLE store (
    -- Tells this database's shards from another's. A shard has its home's identity.
    identity    TEXT NOT NULL,
    -- Goes up whenever a puzzle is changed or removed, so that a running solve notices.
    edits       INTEGER NOT NULL DEFAULT 0,
    -- In a shard: its number from 0, how many were written, and the method and flags it was cut for.
    shard       INTEGER,
    shard_count INTEGER,
    shard_plan  TEXT
);
INSERT INTO store (identity) VALUES (lower(hex(randomblob(16))));

CREATE TABLE puzzle_set (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    kind          TEXT NOT NULL,
    name          TEXT NOT NULL UNIQUE,
    -- Every id of the set lies in this range. Views search it, which spares an index on set_id.
    first_id      INTEGER,
    last_id       INTEGER,
    last_position INTEGER NOT NULL DEFAULT 0,
    -- The keys of its puzzles' `extra`, as a JSON array in the files' order.
    extra_columns TEXT NOT NULL DEFAULT '[]'
);

-- A fingerprint of each file in a set, so that importing it again adds nothing.
CREATE TABLE set_source (
    set_id INTEGER NOT NULL REFERENCES puzzle_set (id) ON DELETE CASCADE,
    digest TEXT NOT NULL,
    PRIMARY KEY (set_id, digest)
) WITHOUT ROWID;

CREATE TABLE method (
    id      INTEGER PRIMARY KEY,
    kind    TEXT NOT NULL,
    name    TEXT NOT NULL,
    options TEXT NOT NULL,
    UNIQUE (kind, name, options)
);

CREATE TABLE run_log (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    -- The same in a shard and at home, so that merging twice adds one run.
    identity    TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(16)))),
    method_id   INTEGER NOT NULL REFERENCES method (id),
    version     TEXT NOT NULL,
    started_at  TEXT NOT NULL,
    finished_at TEXT
);

-- The finished pieces of a long job that has no result yet.
CREATE TABLE piece (
    kind      TEXT NOT NULL,
    id        INTEGER NOT NULL,
    method_id INTEGER NOT NULL REFERENCES method (id),
    -- Names the way the job was split. Pieces of different plans never mix.
    plan      TEXT NOT NULL,
    number    INTEGER NOT NULL,
    value     TEXT NOT NULL,
    seconds   REAL NOT NULL,
    PRIMARY KEY (kind, id, method_id, plan, number)
) WITHOUT ROWID;

-- In a shard: the puzzles that every shard holds, each solving its own share of their pieces.
CREATE TABLE shared_puzzle (
    kind TEXT NOT NULL,
    id   INTEGER NOT NULL,
    PRIMARY KEY (kind, id)
) WITHOUT ROWID;

CREATE TABLE saved_query (
    name TEXT PRIMARY KEY,
    sql  TEXT NOT NULL
) WITHOUT ROWID;

CREATE VIEW run AS
SELECT r.id, m.kind, m.name AS method, m.options, r.version, r.started_at, r.finished_at
FROM run_log AS r
JOIN method AS m ON m.id = r.method_id;

CREATE VIEW puzzle AS
SELECT 'rockse' AS kind, p.id, s.name AS set_name, p.position, p.name, p.extra
FROM rockse_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
UNION ALL
SELECT 'sudoku' AS kind, p.id, s.name AS set_name, p.position, p.name, p.extra
FROM sudoku_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
UNION ALL
SELECT 'boggle' AS kind, p.id, s.name AS set_name, p.position, p.name, p.extra
FROM boggle_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
UNION ALL
SELECT 'queens' AS kind, p.id, s.name AS set_name, p.position, p.name, p.extra
FROM queens_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
UNION ALL
SELECT 'halma' AS kind, p.id, s.name AS set_name, p.position, p.name, p.extra
FROM halma_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id;
