-- REPLACE loses nothing, and an edit has the same effect in every client, whether foreign keys and
-- recursive triggers are on or off.

-- With foreign keys on, REPLACE deletes the old row and cascades although the key stays. So triggers
-- cascade instead. Editing the definitions keeps any columns, indexes and triggers that a user added.
PRAGMA writable_schema = ON;
UPDATE sqlite_schema SET sql = replace(sql, ' ON DELETE CASCADE', '')
WHERE type = 'table' AND name IN ('Cases', 'Bonus', 'Saut', 'SautBonus');
PRAGMA writable_schema = RESET;

-- With recursive triggers on, REPLACE also fires the delete triggers. They must then cascade nothing,
-- and this row tells them so. A statement in a trigger takes on the conflict policy of the statement
-- that fired it, so `INSERT OR IGNORE` here raises the flag under REPLACE alone.
CREATE TABLE rockse_replacing (
    slot      INTEGER PRIMARY KEY CHECK (slot = 1),
    is_active INTEGER NOT NULL
);
INSERT INTO rockse_replacing (slot, is_active) VALUES (1, 0);

CREATE TRIGGER Grille_replace BEFORE INSERT ON Grille
WHEN EXISTS (SELECT 1 FROM Grille WHERE id_grille = NEW.id_grille)
BEGIN INSERT OR IGNORE INTO rockse_replacing (slot, is_active) VALUES (1, 1); END;
CREATE TRIGGER Cases_replace BEFORE INSERT ON Cases
WHEN EXISTS (SELECT 1 FROM Cases WHERE id_grille = NEW.id_grille AND i = NEW.i AND j = NEW.j)
BEGIN INSERT OR IGNORE INTO rockse_replacing (slot, is_active) VALUES (1, 1); END;
CREATE TRIGGER Bonus_replace BEFORE INSERT ON Bonus
WHEN EXISTS (SELECT 1 FROM Bonus WHERE id_grille = NEW.id_grille AND i = NEW.i AND j = NEW.j)
BEGIN INSERT OR IGNORE INTO rockse_replacing (slot, is_active) VALUES (1, 1); END;

CREATE TRIGGER Cases_move BEFORE UPDATE OF id_grille, i, j ON Cases
WHEN EXISTS (SELECT 1 FROM Cases WHERE id_grille = NEW.id_grille AND i = NEW.i AND j = NEW.j)
 AND (NEW.id_grille, NEW.i, NEW.j) <> (OLD.id_grille, OLD.i, OLD.j)
BEGIN INSERT OR IGNORE INTO rockse_replacing (slot, is_active) VALUES (1, 1); END;
CREATE TRIGGER Bonus_move BEFORE UPDATE OF id_grille, i, j ON Bonus
WHEN EXISTS (SELECT 1 FROM Bonus WHERE id_grille = NEW.id_grille AND i = NEW.i AND j = NEW.j)
 AND (NEW.id_grille, NEW.i, NEW.j) <> (OLD.id_grille, OLD.i, OLD.j)
BEGIN INSERT OR IGNORE INTO rockse_replacing (slot, is_active) VALUES (1, 1); END;

-- Every insert and update ends here, which lowers the flag.
DROP TRIGGER rockse_edit;
CREATE TRIGGER rockse_edit INSTEAD OF INSERT ON rockse_edit BEGIN
    DELETE FROM rockse_outcome WHERE id = NEW.id;
    DELETE FROM set_source WHERE set_id = (SELECT set_id FROM rockse_puzzle WHERE id = NEW.id);
    UPDATE store SET edits = edits + 1;
    UPDATE rockse_replacing SET is_active = 0 WHERE is_active;
END;

DROP TRIGGER Grille_delete;
CREATE TRIGGER Grille_delete AFTER DELETE ON Grille
WHEN NOT (SELECT is_active FROM rockse_replacing) BEGIN
    INSERT INTO rockse_edit VALUES (OLD.id_grille);
    DELETE FROM SautBonus WHERE id_grille = OLD.id_grille;
    DELETE FROM Bonus WHERE id_grille = OLD.id_grille;
    DELETE FROM Saut WHERE id_grille = OLD.id_grille;
    DELETE FROM Cases WHERE id_grille = OLD.id_grille;
    DELETE FROM rockse_puzzle WHERE id = OLD.id_grille;
    INSERT OR IGNORE INTO rockse_retired (id) VALUES (OLD.id_grille);
END;

DROP TRIGGER Cases_delete;
CREATE TRIGGER Cases_delete AFTER DELETE ON Cases
WHEN NOT (SELECT is_active FROM rockse_replacing) BEGIN
    INSERT INTO rockse_edit VALUES (OLD.id_grille);
    DELETE FROM Bonus WHERE id_grille = OLD.id_grille AND i = OLD.i AND j = OLD.j;
END;

DROP TRIGGER Bonus_delete;
CREATE TRIGGER Bonus_delete AFTER DELETE ON Bonus
WHEN NOT (SELECT is_active FROM rockse_replacing) BEGIN
    INSERT INTO rockse_edit VALUES (OLD.id_grille);
    DELETE FROM SautBonus WHERE id_grille = OLD.id_grille AND i = OLD.i AND j = OLD.j;
END;

-- REPLACE in another kind's table drops what was known about the old puzzle, as UPDATE does.
CREATE TRIGGER sudoku_puzzle_insert AFTER INSERT ON sudoku_puzzle BEGIN
    DELETE FROM sudoku_other_solution WHERE id = NEW.id;
    DELETE FROM sudoku_canonical WHERE id = NEW.id;
    DELETE FROM sudoku_outcome WHERE id = NEW.id;
    DELETE FROM piece WHERE kind = 'sudoku' AND id = NEW.id;
    DELETE FROM set_source WHERE set_id = NEW.set_id;
    UPDATE store SET edits = edits + 1;
END;

CREATE TRIGGER boggle_puzzle_insert AFTER INSERT ON boggle_puzzle BEGIN
    DELETE FROM boggle_found WHERE id = NEW.id;
    DELETE FROM boggle_outcome WHERE id = NEW.id;
    DELETE FROM piece WHERE kind = 'boggle' AND id = NEW.id;
    DELETE FROM set_source WHERE set_id = NEW.set_id;
    UPDATE store SET edits = edits + 1;
END;

CREATE TRIGGER queens_puzzle_insert AFTER INSERT ON queens_puzzle BEGIN
    DELETE FROM queens_listed WHERE id = NEW.id;
    DELETE FROM queens_outcome WHERE id = NEW.id;
    DELETE FROM piece WHERE kind = 'queens' AND id = NEW.id;
    DELETE FROM set_source WHERE set_id = NEW.set_id;
    UPDATE store SET edits = edits + 1;
END;

CREATE TRIGGER halma_puzzle_insert AFTER INSERT ON halma_puzzle BEGIN
    DELETE FROM halma_outcome WHERE id = NEW.id;
    DELETE FROM piece WHERE kind = 'halma' AND id = NEW.id;
    DELETE FROM set_source WHERE set_id = NEW.set_id;
    UPDATE store SET edits = edits + 1;
END;
