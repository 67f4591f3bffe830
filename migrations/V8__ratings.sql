-- Sudoku ratings, on the scale of Sudoku Explainer, and the steps behind them.

-- What `sudoku rate` made of each puzzle. One that ran out of time has no row.
CREATE TABLE sudoku_difficulty (
    id         INTEGER PRIMARY KEY REFERENCES sudoku_puzzle (id) ON DELETE CASCADE,
    rating     REAL,
    pearl      REAL,
    diamond    REAL,
    technique  TEXT,
    -- The techniques of all the steps: a set of the bits that sudoku_scale numbers.
    techniques INTEGER,
    -- Why the other columns are NULL, if they are.
    unratable  TEXT
);

-- A puzzle has all its steps here, or none. A chain's reason can be long, so the table has a rowid.
CREATE TABLE sudoku_deduction (
    id           INTEGER NOT NULL REFERENCES sudoku_puzzle (id) ON DELETE CASCADE,
    step         INTEGER NOT NULL,
    technique    TEXT NOT NULL,
    rating       REAL NOT NULL,
    placements   TEXT,
    eliminations TEXT,
    reason       TEXT NOT NULL,
    PRIMARY KEY (id, step)
);

-- The techniques in the order that they are tried, each with its lowest rating.
CREATE TABLE sudoku_scale (
    bit       INTEGER PRIMARY KEY,
    technique TEXT NOT NULL UNIQUE,
    rating    REAL NOT NULL
);
INSERT INTO sudoku_scale (bit, technique, rating) VALUES
    (0, 'full-house', 1.0),
    (1, 'hidden-single-box', 1.2),
    (2, 'hidden-single-line', 1.5),
    (3, 'direct-pointing', 1.7),
    (4, 'direct-claiming', 1.9),
    (5, 'direct-hidden-pair', 2.0),
    (6, 'naked-single', 2.3),
    (7, 'direct-hidden-triple', 2.5),
    (8, 'pointing', 2.6),
    (9, 'claiming', 2.8),
    (10, 'naked-pair', 3.0),
    (11, 'x-wing', 3.2),
    (12, 'hidden-pair', 3.4),
    (13, 'naked-triple', 3.6),
    (14, 'swordfish', 3.8),
    (15, 'hidden-triple', 4.0),
    (16, 'xy-wing', 4.2),
    (17, 'xyz-wing', 4.4),
    (18, 'unique-rectangle', 4.5),
    (19, 'unique-loop', 4.6),
    (20, 'naked-quad', 5.0),
    (21, 'jellyfish', 5.2),
    (22, 'hidden-quad', 5.4),
    (23, 'bug', 5.6),
    (24, 'aligned-pair', 6.2),
    (25, 'x-cycle', 6.5),
    (26, 'y-cycle', 6.5),
    (27, 'x-chain', 6.6),
    (28, 'xy-cycle', 7.0),
    (29, 'forcing-chain', 7.0),
    (30, 'aligned-triple', 7.5),
    (31, 'nishio', 7.5),
    (32, 'multiple-chains', 8.0),
    (33, 'dynamic-chains', 8.5),
    (34, 'dynamic-chains-plus', 9.0),
    (35, 'nested-chains', 9.5),
    (36, 'trial', 20.0);

CREATE VIEW sudoku_rating AS
SELECT d.id, p.name, s.name AS set_name, d.rating, d.pearl, d.diamond, d.technique,
       CASE WHEN d.rating <= 1.5 THEN 'easy'
            WHEN d.rating <= 2.5 THEN 'medium'
            WHEN d.rating <= 4.4 THEN 'hard'
            WHEN d.rating <= 6.9 THEN 'expert'
            ELSE 'extreme' END AS level
FROM sudoku_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
JOIN sudoku_difficulty AS d ON d.id = p.id
WHERE d.rating IS NOT NULL;

CREATE VIEW sudoku_step AS
SELECT id, step, technique, rating, placements, eliminations, reason FROM sudoku_deduction;

-- Each technique that a rated puzzle's solve uses, whether or not its steps are stored.
CREATE VIEW sudoku_technique AS
SELECT d.id, scale.technique
FROM sudoku_difficulty AS d
JOIN sudoku_scale AS scale ON ((d.techniques >> scale.bit) & 1) = 1;

-- A rating depends on the grid alone. REPLACE may fire only the last of these.
CREATE TRIGGER sudoku_rating_update AFTER UPDATE OF id, puzzle ON sudoku_puzzle
WHEN NEW.puzzle IS NOT OLD.puzzle OR NEW.id <> OLD.id BEGIN
    DELETE FROM sudoku_deduction WHERE id IN (OLD.id, NEW.id);
    DELETE FROM sudoku_difficulty WHERE id IN (OLD.id, NEW.id);
END;

CREATE TRIGGER sudoku_rating_delete AFTER DELETE ON sudoku_puzzle BEGIN
    DELETE FROM sudoku_deduction WHERE id = OLD.id;
    DELETE FROM sudoku_difficulty WHERE id = OLD.id;
END;

CREATE TRIGGER sudoku_rating_insert AFTER INSERT ON sudoku_puzzle BEGIN
    DELETE FROM sudoku_deduction WHERE id = NEW.id;
    DELETE FROM sudoku_difficulty WHERE id = NEW.id;
END;
