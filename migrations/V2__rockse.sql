-- Rockse. The paper's tables are the truth about a grid, and may be edited with any SQLite client.
-- Such a client may have foreign keys off, so triggers do the upkeep.

CREATE TABLE Grille (
    id_grille INTEGER PRIMARY KEY AUTOINCREMENT,
    nom       TEXT
);

CREATE TABLE Cases (
    id_grille INTEGER NOT NULL REFERENCES Grille (id_grille) ON DELETE CASCADE,
    i         INTEGER NOT NULL,
    j         INTEGER NOT NULL,
    penalite  INTEGER NOT NULL,
    PRIMARY KEY (id_grille, i, j)
) WITHOUT ROWID;

CREATE TABLE Bonus (
    id_grille INTEGER NOT NULL,
    i         INTEGER NOT NULL,
    j         INTEGER NOT NULL,
    PRIMARY KEY (id_grille, i, j),
    FOREIGN KEY (id_grille, i, j) REFERENCES Cases (id_grille, i, j) ON DELETE CASCADE
) WITHOUT ROWID;

-- The default jumps. A code typed by hand may be text.
CREATE TABLE Saut (
    id_grille INTEGER NOT NULL REFERENCES Grille (id_grille) ON DELETE CASCADE,
    code_saut INTEGER NOT NULL,
    delta_i   INTEGER NOT NULL,
    delta_j   INTEGER NOT NULL,
    PRIMARY KEY (id_grille, code_saut)
) WITHOUT ROWID;

-- What each bonus cell unlocks. The paper has no table for this.
CREATE TABLE SautBonus (
    id_grille INTEGER NOT NULL,
    i         INTEGER NOT NULL,
    j         INTEGER NOT NULL,
    delta_i   INTEGER NOT NULL,
    delta_j   INTEGER NOT NULL,
    PRIMARY KEY (id_grille, i, j, delta_i, delta_j),
    FOREIGN KEY (id_grille, i, j) REFERENCES Bonus (id_grille, i, j) ON DELETE CASCADE
) WITHOUT ROWID;

-- A row for each row of Grille, with the same id and name.
CREATE TABLE rockse_puzzle (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id   INTEGER NOT NULL REFERENCES puzzle_set (id),
    position INTEGER NOT NULL,
    name     TEXT,
    extra    TEXT
);

-- The ids of removed grids, which an import must not keep.
CREATE TABLE rockse_retired (id INTEGER PRIMARY KEY);

-- It has rowids, because a search in a table without them reads each long row that it passes.
CREATE TABLE rockse_outcome (
    id          INTEGER NOT NULL REFERENCES rockse_puzzle (id) ON DELETE CASCADE,
    method_id   INTEGER NOT NULL REFERENCES method (id),
    status      TEXT NOT NULL,
    detail      TEXT,
    is_best     INTEGER NOT NULL,
    run_id      INTEGER NOT NULL REFERENCES run_log (id),
    seconds     REAL NOT NULL,
    -- The timeout or the memory that cut the search short. A larger one retries it.
    cut_seconds REAL,
    cut_bytes   INTEGER,
    weight      INTEGER,
    lower_bound INTEGER,
    path        TEXT,
    PRIMARY KEY (id, method_id)
);

CREATE VIEW rockse_result AS
SELECT o.id, p.name, s.name AS set_name, m.name AS method, m.options,
       o.status, o.detail, o.is_best, o.run_id, o.seconds,
       o.weight, o.lower_bound, o.path
FROM rockse_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
JOIN rockse_outcome AS o ON o.id = p.id
JOIN method AS m ON m.id = o.method_id;

-- Inserting an id here drops what was known about that grid.
CREATE VIEW rockse_edit (id) AS SELECT NULL WHERE 0;

CREATE TRIGGER rockse_edit INSTEAD OF INSERT ON rockse_edit BEGIN
    DELETE FROM rockse_outcome WHERE id = NEW.id;
    DELETE FROM set_source WHERE set_id = (SELECT set_id FROM rockse_puzzle WHERE id = NEW.id);
    UPDATE store SET edits = edits + 1;
END;

-- A grid typed by hand joins the set `manual`. INSERT OR REPLACE leaves a grid in its set.
CREATE TRIGGER Grille_insert AFTER INSERT ON Grille BEGIN
    UPDATE rockse_puzzle SET name = NEW.nom WHERE id = NEW.id_grille;
    INSERT INTO rockse_edit VALUES (NEW.id_grille);
END;

CREATE TRIGGER Grille_adopt AFTER INSERT ON Grille
WHEN NOT EXISTS (SELECT 1 FROM rockse_puzzle WHERE id = NEW.id_grille) BEGIN
    INSERT INTO puzzle_set (kind, name)
    SELECT 'rockse', 'manual' WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = 'manual');
    UPDATE puzzle_set
    SET first_id = min(coalesce(first_id, NEW.id_grille), NEW.id_grille),
        last_id = max(coalesce(last_id, NEW.id_grille), NEW.id_grille),
        last_position = last_position + 1
    WHERE name = 'manual';
    INSERT INTO rockse_puzzle (id, set_id, position, name)
    SELECT NEW.id_grille, id, last_position, NEW.nom FROM puzzle_set WHERE name = 'manual';
END;

CREATE TRIGGER Grille_update AFTER UPDATE ON Grille BEGIN
    SELECT RAISE(ABORT, 'id_grille never changes') WHERE NEW.id_grille <> OLD.id_grille;
    UPDATE rockse_puzzle SET name = NEW.nom WHERE id = NEW.id_grille;
END;

CREATE TRIGGER Grille_delete AFTER DELETE ON Grille BEGIN
    INSERT INTO rockse_edit VALUES (OLD.id_grille);
    DELETE FROM SautBonus WHERE id_grille = OLD.id_grille;
    DELETE FROM Bonus WHERE id_grille = OLD.id_grille;
    DELETE FROM Saut WHERE id_grille = OLD.id_grille;
    DELETE FROM Cases WHERE id_grille = OLD.id_grille;
    DELETE FROM rockse_puzzle WHERE id = OLD.id_grille;
    INSERT OR IGNORE INTO rockse_retired VALUES (OLD.id_grille);
END;

CREATE TRIGGER Cases_insert AFTER INSERT ON Cases
BEGIN INSERT INTO rockse_edit VALUES (NEW.id_grille); END;
CREATE TRIGGER Cases_update AFTER UPDATE ON Cases
BEGIN INSERT INTO rockse_edit VALUES (OLD.id_grille), (NEW.id_grille); END;
CREATE TRIGGER Cases_delete AFTER DELETE ON Cases
BEGIN INSERT INTO rockse_edit VALUES (OLD.id_grille); END;

CREATE TRIGGER Bonus_insert AFTER INSERT ON Bonus
BEGIN INSERT INTO rockse_edit VALUES (NEW.id_grille); END;
CREATE TRIGGER Bonus_update AFTER UPDATE ON Bonus
BEGIN INSERT INTO rockse_edit VALUES (OLD.id_grille), (NEW.id_grille); END;
CREATE TRIGGER Bonus_delete AFTER DELETE ON Bonus
BEGIN INSERT INTO rockse_edit VALUES (OLD.id_grille); END;

CREATE TRIGGER Saut_insert AFTER INSERT ON Saut
BEGIN INSERT INTO rockse_edit VALUES (NEW.id_grille); END;
CREATE TRIGGER Saut_update AFTER UPDATE ON Saut
BEGIN INSERT INTO rockse_edit VALUES (OLD.id_grille), (NEW.id_grille); END;
CREATE TRIGGER Saut_delete AFTER DELETE ON Saut
BEGIN INSERT INTO rockse_edit VALUES (OLD.id_grille); END;

CREATE TRIGGER SautBonus_insert AFTER INSERT ON SautBonus
BEGIN INSERT INTO rockse_edit VALUES (NEW.id_grille); END;
CREATE TRIGGER SautBonus_update AFTER UPDATE ON SautBonus
BEGIN INSERT INTO rockse_edit VALUES (OLD.id_grille), (NEW.id_grille); END;
CREATE TRIGGER SautBonus_delete AFTER DELETE ON SautBonus
BEGIN INSERT INTO rockse_edit VALUES (OLD.id_grille); END;
