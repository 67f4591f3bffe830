-- Imports that are under way, and how each set was made.

-- An import under way. Its rows carry a set_id that puzzle_set does not have yet, so no view shows them.
CREATE TABLE set_draft (set_id INTEGER PRIMARY KEY, kind TEXT NOT NULL, first_id INTEGER NOT NULL);

-- Goes up whenever SQL changes the set: a puzzle, its name or its extra.
ALTER TABLE puzzle_set ADD COLUMN edits INTEGER NOT NULL DEFAULT 0;
-- Whether positions fail to rise with ids.
ALTER TABLE puzzle_set ADD COLUMN is_reordered INTEGER NOT NULL DEFAULT 0;
-- Those of extra_columns that came with the set's files or sources, rather than from SQL.
ALTER TABLE puzzle_set ADD COLUMN source_columns TEXT NOT NULL DEFAULT '[]';

CREATE TABLE set_step (
    set_id  INTEGER NOT NULL REFERENCES puzzle_set (id) ON DELETE CASCADE,
    step    INTEGER NOT NULL,
    command TEXT NOT NULL,
    -- JSON.
    options TEXT NOT NULL,
    version TEXT NOT NULL,
    made_at TEXT NOT NULL,
    -- puzzle_set.edits when the step ended.
    edits   INTEGER NOT NULL,
    PRIMARY KEY (set_id, step)
);

CREATE VIEW set_recipe AS
SELECT s.name AS set_name, t.step, t.command, t.options, t.version, t.made_at
FROM set_step AS t
JOIN puzzle_set AS s ON s.id = t.set_id;

-- The name of the set that a copy came from.
ALTER TABLE rockse_puzzle ADD COLUMN source_set TEXT;
UPDATE rockse_puzzle AS copy
SET source_set = (SELECT s.name FROM rockse_puzzle AS p JOIN puzzle_set AS s ON s.id = p.set_id WHERE p.id = copy.made_from_id)
WHERE made_from_id IS NOT NULL;
ALTER TABLE sudoku_puzzle ADD COLUMN source_set TEXT;
UPDATE sudoku_puzzle AS copy
SET source_set = (SELECT s.name FROM sudoku_puzzle AS p JOIN puzzle_set AS s ON s.id = p.set_id WHERE p.id = copy.made_from_id)
WHERE made_from_id IS NOT NULL;
ALTER TABLE boggle_puzzle ADD COLUMN source_set TEXT;
UPDATE boggle_puzzle AS copy
SET source_set = (SELECT s.name FROM boggle_puzzle AS p JOIN puzzle_set AS s ON s.id = p.set_id WHERE p.id = copy.made_from_id)
WHERE made_from_id IS NOT NULL;
ALTER TABLE queens_puzzle ADD COLUMN source_set TEXT;
UPDATE queens_puzzle AS copy
SET source_set = (SELECT s.name FROM queens_puzzle AS p JOIN puzzle_set AS s ON s.id = p.set_id WHERE p.id = copy.made_from_id)
WHERE made_from_id IS NOT NULL;
ALTER TABLE halma_puzzle ADD COLUMN source_set TEXT;
UPDATE halma_puzzle AS copy
SET source_set = (SELECT s.name FROM halma_puzzle AS p JOIN puzzle_set AS s ON s.id = p.set_id WHERE p.id = copy.made_from_id)
WHERE made_from_id IS NOT NULL;

-- These views join puzzle_set, as the others do, and so hide a draft's rows.

DROP VIEW IF EXISTS sudoku_solution;
CREATE VIEW sudoku_solution AS
SELECT o.id, o.solution
FROM sudoku_outcome AS o
CROSS JOIN sudoku_puzzle AS p
CROSS JOIN puzzle_set AS s
WHERE p.id = o.id AND s.id = p.set_id AND o.is_best AND o.solution IS NOT NULL
UNION ALL
SELECT l.id, l.solution
FROM sudoku_other_solution AS l
CROSS JOIN sudoku_outcome AS o
CROSS JOIN sudoku_puzzle AS p
CROSS JOIN puzzle_set AS s
WHERE o.id = l.id AND o.method_id = l.method_id AND o.is_best AND p.id = l.id AND s.id = p.set_id;

DROP VIEW IF EXISTS sudoku_step;
CREATE VIEW sudoku_step AS
SELECT d.id, d.step, d.technique, d.rating, d.placements, d.eliminations, d.reason
FROM sudoku_deduction AS d
CROSS JOIN sudoku_puzzle AS p
CROSS JOIN puzzle_set AS s
WHERE p.id = d.id AND s.id = p.set_id;

DROP VIEW IF EXISTS sudoku_technique;
CREATE VIEW sudoku_technique AS
SELECT d.id, scale.technique
FROM sudoku_difficulty AS d
JOIN sudoku_scale AS scale ON ((d.techniques >> scale.bit) & 1) = 1
JOIN sudoku_puzzle AS p ON p.id = d.id
JOIN puzzle_set AS s ON s.id = p.set_id;

DROP VIEW IF EXISTS boggle_word;
CREATE VIEW boggle_word AS
SELECT f.id, f.lexicon, w.key AS word,
       CASE length(w.key) WHEN 3 THEN 1 WHEN 4 THEN 1 WHEN 5 THEN 2 WHEN 6 THEN 3 WHEN 7 THEN 5 ELSE 11 END
           AS points,
       -- The trim and the exact division change nothing here, but DuckDB needs them.
       (SELECT json_group_array(json_array(CAST((cell - cell % f.width) / f.width AS INTEGER), cell % f.width))
        FROM (SELECT unicode(substr(trim(w.value, '"'), step, 1)) - 65 AS cell
              FROM boggle_step WHERE step <= length(trim(w.value, '"')) ORDER BY step)) || '' AS path
FROM boggle_found AS f
CROSS JOIN boggle_puzzle AS p
CROSS JOIN puzzle_set AS s
CROSS JOIN json_each(f.words) AS w
WHERE p.id = f.id AND s.id = p.set_id AND NOT EXISTS (
    SELECT 1 FROM boggle_found AS other
    WHERE other.id = f.id AND other.method_id < f.method_id AND other.lexicon = f.lexicon);

DROP VIEW IF EXISTS queens_solution;
CREATE VIEW queens_solution AS
SELECT l.id, l.solution
FROM queens_outcome AS o
CROSS JOIN queens_puzzle AS p
CROSS JOIN puzzle_set AS s
CROSS JOIN queens_listed AS l
WHERE p.id = o.id AND s.id = p.set_id AND l.id = o.id AND l.method_id = o.method_id AND o.is_best;

DROP VIEW IF EXISTS queens_fundamental;
CREATE VIEW queens_fundamental AS
SELECT l.id, l.solution, l.copies
FROM queens_outcome AS o
CROSS JOIN queens_puzzle AS p
CROSS JOIN puzzle_set AS s
CROSS JOIN queens_listed AS l
WHERE p.id = o.id AND s.id = p.set_id AND l.id = o.id AND l.method_id = o.method_id AND o.is_best
  AND l.copies IS NOT NULL;

-- Pawns that are not a list in JSON are no rows here, rather than an error. With the casts DuckDB can run
-- the view itself; one that it hands to SQLite comes back as text.
DROP VIEW IF EXISTS halma_pawn;
CREATE VIEW halma_pawn AS
SELECT p.id, CAST(pawn.key AS INTEGER) + 1 AS number,
       CAST(pawn.value ->> 0 AS INTEGER) AS x, CAST(pawn.value ->> 1 AS INTEGER) AS y
FROM halma_puzzle AS p
CROSS JOIN puzzle_set AS s
CROSS JOIN json_each(CASE WHEN json_valid(p.pawns) AND substr(p.pawns, 1, 1) = '[' THEN p.pawns ELSE '[]' END) AS pawn
WHERE s.id = p.set_id AND lower(pawn.type) = 'array' AND trim(pawn.value, '[]-,0123456789') = '';

-- A count of 1 says that the solution is unique, so a search that stopped there has no count.
UPDATE sudoku_outcome SET solution_count = NULL WHERE solution_count = 1 AND count_is_exact IS NOT 1;
