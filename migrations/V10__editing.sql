-- Sets made from sets, players' attempts, and views that any SQLite client can edit.

ALTER TABLE rockse_puzzle ADD COLUMN made_from_id INTEGER;
ALTER TABLE sudoku_puzzle ADD COLUMN made_from_id INTEGER;
ALTER TABLE boggle_puzzle ADD COLUMN made_from_id INTEGER;
ALTER TABLE queens_puzzle ADD COLUMN made_from_id INTEGER;
ALTER TABLE halma_puzzle ADD COLUMN made_from_id INTEGER;

-- Ids are never reused, so an origin that has been removed still means that puzzle.
CREATE VIEW puzzle_origin AS
SELECT 'rockse' AS kind, id, made_from_id AS origin_id FROM rockse_puzzle WHERE made_from_id IS NOT NULL
UNION ALL
SELECT 'sudoku' AS kind, id, made_from_id AS origin_id FROM sudoku_puzzle WHERE made_from_id IS NOT NULL
UNION ALL
SELECT 'boggle' AS kind, id, made_from_id AS origin_id FROM boggle_puzzle WHERE made_from_id IS NOT NULL
UNION ALL
SELECT 'queens' AS kind, id, made_from_id AS origin_id FROM queens_puzzle WHERE made_from_id IS NOT NULL
UNION ALL
SELECT 'halma' AS kind, id, made_from_id AS origin_id FROM halma_puzzle WHERE made_from_id IS NOT NULL;

-- Only puzzledb can work out the keys. It stands a temporary view of this name before this one, so that
-- SQL that reads it compiles in any client.
CREATE VIEW puzzle_key AS
SELECT kind, id, set_name, CAST(NULL AS INTEGER) AS puzzle, CAST(NULL AS INTEGER) AS solution FROM puzzle;

-- Attempts

-- An answer can be long, so the table has a rowid.
CREATE TABLE attempt_log (
    kind      TEXT NOT NULL,
    id        INTEGER NOT NULL,
    player    TEXT NOT NULL,
    answer    TEXT NOT NULL,
    verdict   TEXT NOT NULL,
    malformed INTEGER NOT NULL,
    credit    REAL,
    detail    TEXT NOT NULL
);
CREATE INDEX attempt_log_puzzle ON attempt_log (id);

CREATE VIEW attempt AS
SELECT kind, id, player, answer, verdict, malformed, credit, detail FROM attempt_log;

CREATE TRIGGER attempt_delete INSTEAD OF DELETE ON attempt BEGIN
    DELETE FROM attempt_log WHERE rowid = (
        SELECT min(rowid) FROM attempt_log
        WHERE id = OLD.id AND kind = OLD.kind AND player = OLD.player AND answer = OLD.answer);
END;

-- An attempt goes with its puzzle, as a result does.
CREATE TRIGGER rockse_attempts INSTEAD OF INSERT ON rockse_edit
BEGIN DELETE FROM attempt_log WHERE id = NEW.id AND kind = 'rockse'; END;

CREATE TRIGGER sudoku_attempts_insert AFTER INSERT ON sudoku_puzzle
BEGIN DELETE FROM attempt_log WHERE id = NEW.id AND kind = 'sudoku'; END;
CREATE TRIGGER sudoku_attempts_update AFTER UPDATE OF puzzle ON sudoku_puzzle
WHEN NEW.puzzle IS NOT OLD.puzzle
BEGIN DELETE FROM attempt_log WHERE id = OLD.id AND kind = 'sudoku'; END;
CREATE TRIGGER sudoku_attempts_delete AFTER DELETE ON sudoku_puzzle
BEGIN DELETE FROM attempt_log WHERE id = OLD.id AND kind = 'sudoku'; END;

CREATE TRIGGER boggle_attempts_insert AFTER INSERT ON boggle_puzzle
BEGIN DELETE FROM attempt_log WHERE id = NEW.id AND kind = 'boggle'; END;
CREATE TRIGGER boggle_attempts_update AFTER UPDATE OF board, lexicon ON boggle_puzzle
WHEN (NEW.board, NEW.lexicon) IS NOT (OLD.board, OLD.lexicon)
BEGIN DELETE FROM attempt_log WHERE id = OLD.id AND kind = 'boggle'; END;
CREATE TRIGGER boggle_attempts_delete AFTER DELETE ON boggle_puzzle
BEGIN DELETE FROM attempt_log WHERE id = OLD.id AND kind = 'boggle'; END;

CREATE TRIGGER queens_attempts_insert AFTER INSERT ON queens_puzzle
BEGIN DELETE FROM attempt_log WHERE id = NEW.id AND kind = 'queens'; END;
CREATE TRIGGER queens_attempts_update AFTER UPDATE OF n, queens ON queens_puzzle
WHEN (NEW.n, NEW.queens) IS NOT (OLD.n, OLD.queens)
BEGIN DELETE FROM attempt_log WHERE id = OLD.id AND kind = 'queens'; END;
CREATE TRIGGER queens_attempts_delete AFTER DELETE ON queens_puzzle
BEGIN DELETE FROM attempt_log WHERE id = OLD.id AND kind = 'queens'; END;

CREATE TRIGGER halma_attempts_insert AFTER INSERT ON halma_puzzle
BEGIN DELETE FROM attempt_log WHERE id = NEW.id AND kind = 'halma'; END;
CREATE TRIGGER halma_attempts_update AFTER UPDATE OF size, jumps, pawns ON halma_puzzle
WHEN (NEW.size, NEW.jumps, NEW.pawns) IS NOT (OLD.size, OLD.jumps, OLD.pawns)
BEGIN DELETE FROM attempt_log WHERE id = OLD.id AND kind = 'halma'; END;
CREATE TRIGGER halma_attempts_delete AFTER DELETE ON halma_puzzle
BEGIN DELETE FROM attempt_log WHERE id = OLD.id AND kind = 'halma'; END;

-- The view `puzzle`

CREATE TRIGGER puzzle_update INSTEAD OF UPDATE ON puzzle BEGIN
    SELECT RAISE(ABORT, 'only name and extra can be changed in the view puzzle')
    WHERE (NEW.kind, NEW.id, NEW.set_name, NEW.position) IS NOT (OLD.kind, OLD.id, OLD.set_name, OLD.position);
    SELECT RAISE(ABORT, 'extra must be a JSON object, or NULL')
    WHERE NEW.extra IS NOT NULL
      AND CASE WHEN typeof(NEW.extra) = 'text' AND json_valid(NEW.extra) THEN json_type(NEW.extra) END IS NOT 'object';
    UPDATE Grille SET nom = NEW.name WHERE OLD.kind = 'rockse' AND id_grille = OLD.id;
    UPDATE rockse_puzzle SET name = NEW.name, extra = json(NEW.extra) WHERE OLD.kind = 'rockse' AND id = OLD.id;
    UPDATE sudoku_puzzle SET name = NEW.name, extra = json(NEW.extra) WHERE OLD.kind = 'sudoku' AND id = OLD.id;
    UPDATE boggle_puzzle SET name = NEW.name, extra = json(NEW.extra) WHERE OLD.kind = 'boggle' AND id = OLD.id;
    UPDATE queens_puzzle SET name = NEW.name, extra = json(NEW.extra) WHERE OLD.kind = 'queens' AND id = OLD.id;
    UPDATE halma_puzzle SET name = NEW.name, extra = json(NEW.extra) WHERE OLD.kind = 'halma' AND id = OLD.id;
    -- An export has a column for each key that its sets list.
    UPDATE puzzle_set
    SET extra_columns = (
        SELECT json_group_array(key) FROM (
            SELECT value AS key FROM json_each(extra_columns)
            UNION ALL
            SELECT DISTINCT key FROM json_each(NEW.extra) WHERE key NOT IN (SELECT value FROM json_each(extra_columns))))
    WHERE name = OLD.set_name
      AND EXISTS (SELECT 1 FROM json_each(NEW.extra) WHERE key NOT IN (SELECT value FROM json_each(extra_columns)));
END;

CREATE TRIGGER puzzle_delete INSTEAD OF DELETE ON puzzle BEGIN
    DELETE FROM Grille WHERE OLD.kind = 'rockse' AND id_grille = OLD.id;
    DELETE FROM sudoku_puzzle WHERE OLD.kind = 'sudoku' AND id = OLD.id;
    DELETE FROM boggle_puzzle WHERE OLD.kind = 'boggle' AND id = OLD.id;
    DELETE FROM queens_puzzle WHERE OLD.kind = 'queens' AND id = OLD.id;
    DELETE FROM halma_puzzle WHERE OLD.kind = 'halma' AND id = OLD.id;
END;

-- A view for each kind that has no tables of its own to type in

CREATE TRIGGER puzzle_set_name BEFORE INSERT ON puzzle_set BEGIN
    SELECT RAISE(ABORT, 'a set needs a name') WHERE trim(NEW.name) = '';
    SELECT RAISE(ABORT, 'that set is kept for another kind of puzzle; give another set_name')
    WHERE NEW.name IN ('manual', 'manual-sudoku', 'manual-boggle', 'manual-queens', 'manual-halma')
      AND NEW.name <> CASE NEW.kind WHEN 'rockse' THEN 'manual' ELSE 'manual-' || NEW.kind END;
END;

-- A grid of no known size has no box_side.
DROP VIEW sudoku_grid;
CREATE VIEW sudoku_grid AS
SELECT p.id, p.name, s.name AS set_name, p.puzzle,
       CASE length(p.puzzle) WHEN 16 THEN 2 WHEN 81 THEN 3 WHEN 256 THEN 4 WHEN 625 THEN 5 END AS box_side,
       length(replace(replace(p.puzzle, '.', ''), '0', '')) AS clues,
       (SELECT form FROM sudoku_canonical AS c WHERE c.id = p.id) AS canonical
FROM sudoku_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id;

-- A grid typed with spaces, bars or line ends is stored without them.
CREATE TRIGGER sudoku_grid_insert INSTEAD OF INSERT ON sudoku_grid BEGIN
    SELECT RAISE(ABORT, 'a new puzzle is given its id; leave that column out') WHERE NEW.id IS NOT NULL;
    SELECT RAISE(ABORT, 'puzzle cannot be NULL') WHERE NEW.puzzle IS NULL;
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-sudoku') AND kind <> 'sudoku';
    INSERT INTO puzzle_set (kind, name) SELECT 'sudoku', coalesce(NEW.set_name, 'manual-sudoku')
    WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-sudoku'));
    INSERT INTO sudoku_puzzle (set_id, position, name, puzzle)
    SELECT s.id, s.last_position + 1, NEW.name, typed.*
    FROM puzzle_set AS s, (
        SELECT CASE WHEN length(bare) IN (16, 81, 256, 625) THEN upper(bare) ELSE NEW.puzzle END AS puzzle
        FROM (SELECT replace(replace(replace(replace(replace(replace(replace(NEW.puzzle,
            ' ', ''), '|', ''), '/', ''), ',', ''), char(10), ''), char(13), ''), '_', '.') AS bare)) AS typed
    WHERE s.name = coalesce(NEW.set_name, 'manual-sudoku');
    UPDATE puzzle_set
    SET first_id = coalesce(first_id, last_insert_rowid()), last_id = last_insert_rowid(), last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-sudoku');
END;

CREATE TRIGGER sudoku_grid_update INSTEAD OF UPDATE ON sudoku_grid BEGIN
    SELECT RAISE(ABORT, 'id never changes, and box_side, clues and canonical follow from the puzzle')
    WHERE (NEW.id, NEW.box_side, NEW.clues, NEW.canonical) IS NOT (OLD.id, OLD.box_side, OLD.clues, OLD.canonical);
    SELECT RAISE(ABORT, 'puzzle cannot be NULL') WHERE NEW.puzzle IS NULL;
    UPDATE sudoku_puzzle SET name = NEW.name WHERE id = OLD.id;
    UPDATE sudoku_puzzle SET (puzzle) = (
        SELECT CASE WHEN length(bare) IN (16, 81, 256, 625) THEN upper(bare) ELSE NEW.puzzle END AS puzzle
        FROM (SELECT replace(replace(replace(replace(replace(replace(replace(NEW.puzzle,
            ' ', ''), '|', ''), '/', ''), ',', ''), char(10), ''), char(13), ''), '_', '.') AS bare))
    WHERE id = OLD.id AND NEW.puzzle IS NOT OLD.puzzle;
END;

CREATE TRIGGER sudoku_grid_move INSTEAD OF UPDATE ON sudoku_grid WHEN NEW.set_name IS NOT OLD.set_name BEGIN
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-sudoku') AND kind <> 'sudoku';
    INSERT INTO puzzle_set (kind, name) SELECT 'sudoku', coalesce(NEW.set_name, 'manual-sudoku')
    WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-sudoku'));
    DELETE FROM set_source WHERE set_id IN (SELECT id FROM puzzle_set WHERE name IN (OLD.set_name, coalesce(NEW.set_name, 'manual-sudoku')));
    UPDATE puzzle_set
    SET first_id = min(coalesce(first_id, OLD.id), OLD.id), last_id = max(coalesce(last_id, OLD.id), OLD.id),
        last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-sudoku');
    UPDATE sudoku_puzzle
    SET (set_id, position) = (SELECT id, last_position FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-sudoku'))
    WHERE id = OLD.id;
    -- This lists the keys of its extra in the new set.
    UPDATE puzzle SET extra = extra WHERE kind = 'sudoku' AND id = OLD.id AND extra IS NOT NULL;
    UPDATE store SET edits = edits + 1;
END;

CREATE TRIGGER sudoku_grid_delete INSTEAD OF DELETE ON sudoku_grid
BEGIN DELETE FROM sudoku_puzzle WHERE id = OLD.id; END;

CREATE VIEW boggle_board AS
SELECT p.id, p.name, s.name AS set_name, p.board, p.lexicon
FROM boggle_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id;

CREATE TRIGGER boggle_board_insert INSTEAD OF INSERT ON boggle_board BEGIN
    SELECT RAISE(ABORT, 'a new puzzle is given its id; leave that column out') WHERE NEW.id IS NOT NULL;
    SELECT RAISE(ABORT, 'board cannot be NULL') WHERE NEW.board IS NULL;
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-boggle') AND kind <> 'boggle';
    INSERT INTO puzzle_set (kind, name) SELECT 'boggle', coalesce(NEW.set_name, 'manual-boggle')
    WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-boggle'));
    INSERT INTO boggle_puzzle (set_id, position, name, board, lexicon)
    SELECT s.id, s.last_position + 1, NEW.name, typed.*
    FROM puzzle_set AS s, (
        SELECT lower(NEW.board) AS board, lower(coalesce(NEW.lexicon, 'fr')) AS lexicon) AS typed
    WHERE s.name = coalesce(NEW.set_name, 'manual-boggle');
    UPDATE puzzle_set
    SET first_id = coalesce(first_id, last_insert_rowid()), last_id = last_insert_rowid(), last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-boggle');
END;

CREATE TRIGGER boggle_board_update INSTEAD OF UPDATE ON boggle_board BEGIN
    SELECT RAISE(ABORT, 'id never changes') WHERE NEW.id IS NOT OLD.id;
    SELECT RAISE(ABORT, 'board cannot be NULL') WHERE NEW.board IS NULL;
    UPDATE boggle_puzzle SET name = NEW.name WHERE id = OLD.id;
    UPDATE boggle_puzzle SET (board, lexicon) = (
        SELECT lower(NEW.board) AS board, lower(coalesce(NEW.lexicon, 'fr')) AS lexicon)
    WHERE id = OLD.id AND (NEW.board, NEW.lexicon) IS NOT (OLD.board, OLD.lexicon);
END;

CREATE TRIGGER boggle_board_move INSTEAD OF UPDATE ON boggle_board WHEN NEW.set_name IS NOT OLD.set_name BEGIN
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-boggle') AND kind <> 'boggle';
    INSERT INTO puzzle_set (kind, name) SELECT 'boggle', coalesce(NEW.set_name, 'manual-boggle')
    WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-boggle'));
    DELETE FROM set_source WHERE set_id IN (SELECT id FROM puzzle_set WHERE name IN (OLD.set_name, coalesce(NEW.set_name, 'manual-boggle')));
    UPDATE puzzle_set
    SET first_id = min(coalesce(first_id, OLD.id), OLD.id), last_id = max(coalesce(last_id, OLD.id), OLD.id),
        last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-boggle');
    UPDATE boggle_puzzle
    SET (set_id, position) = (SELECT id, last_position FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-boggle'))
    WHERE id = OLD.id;
    -- This lists the keys of its extra in the new set.
    UPDATE puzzle SET extra = extra WHERE kind = 'boggle' AND id = OLD.id AND extra IS NOT NULL;
    UPDATE store SET edits = edits + 1;
END;

CREATE TRIGGER boggle_board_delete INSTEAD OF DELETE ON boggle_board
BEGIN DELETE FROM boggle_puzzle WHERE id = OLD.id; END;

CREATE VIEW queens_position AS
SELECT p.id, p.name, s.name AS set_name, p.n, p.queens
FROM queens_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id;

CREATE TRIGGER queens_position_insert INSTEAD OF INSERT ON queens_position BEGIN
    SELECT RAISE(ABORT, 'a new puzzle is given its id; leave that column out') WHERE NEW.id IS NOT NULL;
    SELECT RAISE(ABORT, 'n cannot be NULL') WHERE NEW.n IS NULL;
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-queens') AND kind <> 'queens';
    INSERT INTO puzzle_set (kind, name) SELECT 'queens', coalesce(NEW.set_name, 'manual-queens')
    WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-queens'));
    INSERT INTO queens_puzzle (set_id, position, name, n, queens)
    SELECT s.id, s.last_position + 1, NEW.name, typed.*
    FROM puzzle_set AS s, (
        SELECT NEW.n AS n, lower(trim(coalesce(NEW.queens, ''))) AS queens) AS typed
    WHERE s.name = coalesce(NEW.set_name, 'manual-queens');
    UPDATE puzzle_set
    SET first_id = coalesce(first_id, last_insert_rowid()), last_id = last_insert_rowid(), last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-queens');
END;

CREATE TRIGGER queens_position_update INSTEAD OF UPDATE ON queens_position BEGIN
    SELECT RAISE(ABORT, 'id never changes') WHERE NEW.id IS NOT OLD.id;
    SELECT RAISE(ABORT, 'n cannot be NULL') WHERE NEW.n IS NULL;
    UPDATE queens_puzzle SET name = NEW.name WHERE id = OLD.id;
    UPDATE queens_puzzle SET (n, queens) = (
        SELECT NEW.n AS n, lower(trim(coalesce(NEW.queens, ''))) AS queens)
    WHERE id = OLD.id AND (NEW.n, NEW.queens) IS NOT (OLD.n, OLD.queens);
END;

CREATE TRIGGER queens_position_move INSTEAD OF UPDATE ON queens_position WHEN NEW.set_name IS NOT OLD.set_name BEGIN
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-queens') AND kind <> 'queens';
    INSERT INTO puzzle_set (kind, name) SELECT 'queens', coalesce(NEW.set_name, 'manual-queens')
    WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-queens'));
    DELETE FROM set_source WHERE set_id IN (SELECT id FROM puzzle_set WHERE name IN (OLD.set_name, coalesce(NEW.set_name, 'manual-queens')));
    UPDATE puzzle_set
    SET first_id = min(coalesce(first_id, OLD.id), OLD.id), last_id = max(coalesce(last_id, OLD.id), OLD.id),
        last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-queens');
    UPDATE queens_puzzle
    SET (set_id, position) = (SELECT id, last_position FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-queens'))
    WHERE id = OLD.id;
    -- This lists the keys of its extra in the new set.
    UPDATE puzzle SET extra = extra WHERE kind = 'queens' AND id = OLD.id AND extra IS NOT NULL;
    UPDATE store SET edits = edits + 1;
END;

CREATE TRIGGER queens_position_delete INSTEAD OF DELETE ON queens_position
BEGIN DELETE FROM queens_puzzle WHERE id = OLD.id; END;

CREATE VIEW halma_position AS
SELECT p.id, p.name, s.name AS set_name, p.size, p.jumps, p.pawns
FROM halma_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id;

-- Pawns that are not a list in JSON are no rows here, rather than an error. DuckDB writes this
-- view out again for SQLite to run, and would spell LIKE its own way.
DROP VIEW halma_pawn;
CREATE VIEW halma_pawn AS
SELECT p.id, pawn.key + 1 AS number, pawn.value ->> 0 AS x, pawn.value ->> 1 AS y
FROM halma_puzzle AS p
CROSS JOIN json_each(CASE WHEN json_valid(p.pawns) AND substr(p.pawns, 1, 1) = '[' THEN p.pawns ELSE '[]' END) AS pawn
WHERE lower(pawn.type) = 'array';

-- Pawns typed as Python writes them are stored as JSON.
CREATE TRIGGER halma_position_insert INSTEAD OF INSERT ON halma_position BEGIN
    SELECT RAISE(ABORT, 'a new puzzle is given its id; leave that column out') WHERE NEW.id IS NOT NULL;
    SELECT RAISE(ABORT, 'size, jumps and pawns cannot be NULL') WHERE NEW.size IS NULL OR NEW.jumps IS NULL OR NEW.pawns IS NULL;
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-halma') AND kind <> 'halma';
    INSERT INTO puzzle_set (kind, name) SELECT 'halma', coalesce(NEW.set_name, 'manual-halma')
    WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-halma'));
    INSERT INTO halma_puzzle (set_id, position, name, size, jumps, pawns)
    SELECT s.id, s.last_position + 1, NEW.name, typed.*
    FROM puzzle_set AS s, (
        SELECT NEW.size AS size, lower(NEW.jumps) AS jumps,
               CASE WHEN json_valid(list) THEN json(list) ELSE NEW.pawns END AS pawns
        FROM (SELECT replace(replace(replace(replace(NEW.pawns, '(', '['), ')', ']'), '{', '['), '}', ']') AS list)) AS typed
    WHERE s.name = coalesce(NEW.set_name, 'manual-halma');
    UPDATE puzzle_set
    SET first_id = coalesce(first_id, last_insert_rowid()), last_id = last_insert_rowid(), last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-halma');
END;

CREATE TRIGGER halma_position_update INSTEAD OF UPDATE ON halma_position BEGIN
    SELECT RAISE(ABORT, 'id never changes') WHERE NEW.id IS NOT OLD.id;
    SELECT RAISE(ABORT, 'size, jumps and pawns cannot be NULL') WHERE NEW.size IS NULL OR NEW.jumps IS NULL OR NEW.pawns IS NULL;
    UPDATE halma_puzzle SET name = NEW.name WHERE id = OLD.id;
    UPDATE halma_puzzle SET (size, jumps, pawns) = (
        SELECT NEW.size AS size, lower(NEW.jumps) AS jumps,
               CASE WHEN json_valid(list) THEN json(list) ELSE NEW.pawns END AS pawns
        FROM (SELECT replace(replace(replace(replace(NEW.pawns, '(', '['), ')', ']'), '{', '['), '}', ']') AS list))
    WHERE id = OLD.id AND (NEW.size, NEW.jumps, NEW.pawns) IS NOT (OLD.size, OLD.jumps, OLD.pawns);
END;

CREATE TRIGGER halma_position_move INSTEAD OF UPDATE ON halma_position WHEN NEW.set_name IS NOT OLD.set_name BEGIN
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-halma') AND kind <> 'halma';
    INSERT INTO puzzle_set (kind, name) SELECT 'halma', coalesce(NEW.set_name, 'manual-halma')
    WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-halma'));
    DELETE FROM set_source WHERE set_id IN (SELECT id FROM puzzle_set WHERE name IN (OLD.set_name, coalesce(NEW.set_name, 'manual-halma')));
    UPDATE puzzle_set
    SET first_id = min(coalesce(first_id, OLD.id), OLD.id), last_id = max(coalesce(last_id, OLD.id), OLD.id),
        last_position = last_position + 1
    WHERE name = coalesce(NEW.set_name, 'manual-halma');
    UPDATE halma_puzzle
    SET (set_id, position) = (SELECT id, last_position FROM puzzle_set WHERE name = coalesce(NEW.set_name, 'manual-halma'))
    WHERE id = OLD.id;
    -- This lists the keys of its extra in the new set.
    UPDATE puzzle SET extra = extra WHERE kind = 'halma' AND id = OLD.id AND extra IS NOT NULL;
    UPDATE store SET edits = edits + 1;
END;

CREATE TRIGGER halma_position_delete INSTEAD OF DELETE ON halma_position
BEGIN DELETE FROM halma_puzzle WHERE id = OLD.id; END;
