-- A grid typed by hand joins the set `manual`. REPLACE only renames it.
CREATE TRIGGER Grille_insert AFTER INSERT ON Grille
BEGIN UPDATE rockse_puzzle SET name = NEW.nom WHERE id = NEW.id_grille; END;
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
    INSERT INTO puzzle_edit SELECT 'rockse', id, set_id, 'edited' FROM rockse_puzzle WHERE id = NEW.id_grille;
END;
CREATE TRIGGER Grille_update AFTER UPDATE ON Grille BEGIN
    SELECT RAISE(ABORT, 'id_grille never changes') WHERE NEW.id_grille <> OLD.id_grille;
    UPDATE rockse_puzzle SET name = NEW.nom WHERE id = NEW.id_grille;
END;
CREATE TRIGGER rockse_rename INSTEAD OF UPDATE ON puzzle WHEN OLD.kind = 'rockse'
BEGIN UPDATE Grille SET nom = NEW.name WHERE id_grille = OLD.id; END;

CREATE TRIGGER Grille_before_delete BEFORE DELETE ON Grille
BEGIN UPDATE puzzle_replacing SET is_replaced = 0; UPDATE OR IGNORE puzzle_replacing SET is_replaced = NULL; END;
CREATE TRIGGER Grille_delete AFTER DELETE ON Grille WHEN NOT (SELECT is_replaced FROM puzzle_replacing) BEGIN
    INSERT INTO puzzle_edit SELECT 'rockse', id, set_id, 'deleted' FROM rockse_puzzle WHERE id = OLD.id_grille;
    DELETE FROM rockse_puzzle WHERE id = OLD.id_grille;
    DELETE FROM SautBonus WHERE id_grille = OLD.id_grille;
    DELETE FROM Bonus WHERE id_grille = OLD.id_grille;
    DELETE FROM Saut WHERE id_grille = OLD.id_grille;
    DELETE FROM Cases WHERE id_grille = OLD.id_grille;
    INSERT OR IGNORE INTO rockse_retired (id) VALUES (OLD.id_grille);
END;
CREATE TRIGGER Cases_cascade AFTER DELETE ON Cases WHEN NOT (SELECT is_replaced FROM puzzle_replacing)
BEGIN DELETE FROM Bonus WHERE id_grille = OLD.id_grille AND i = OLD.i AND j = OLD.j; END;
CREATE TRIGGER Bonus_cascade AFTER DELETE ON Bonus WHEN NOT (SELECT is_replaced FROM puzzle_replacing)
BEGIN DELETE FROM SautBonus WHERE id_grille = OLD.id_grille AND i = OLD.i AND j = OLD.j; END;

-- The template's trigger would take any new code for an edit.
DROP TRIGGER Saut_update;
CREATE TRIGGER Saut_update AFTER UPDATE ON Saut
WHEN (NEW.id_grille, NEW.delta_i, NEW.delta_j) IS NOT (OLD.id_grille, OLD.delta_i, OLD.delta_j)
BEGIN INSERT INTO puzzle_edit SELECT 'rockse', id, set_id, 'edited' FROM rockse_puzzle WHERE id = OLD.id_grille; END;
-- A new code may put a jump past another, or with OR REPLACE in its place.
CREATE TRIGGER Saut_before_code BEFORE UPDATE OF code_saut ON Saut BEGIN
    UPDATE puzzle_replacing SET is_same = NOT EXISTS (
        SELECT 1 FROM Saut WHERE id_grille = NEW.id_grille AND code_saut = NEW.code_saut);
END;
CREATE TRIGGER Saut_code AFTER UPDATE OF code_saut ON Saut WHEN NEW.code_saut IS NOT OLD.code_saut BEGIN
    INSERT INTO puzzle_edit SELECT 'rockse', p.id, p.set_id, CASE WHEN r.is_same THEN 'reordered' ELSE 'edited' END
    FROM rockse_puzzle AS p, puzzle_replacing AS r
    WHERE p.id = NEW.id_grille AND (NOT r.is_same OR EXISTS (
        SELECT 1 FROM Saut WHERE id_grille = NEW.id_grille
        AND code_saut > min(OLD.code_saut, NEW.code_saut) AND code_saut < max(OLD.code_saut, NEW.code_saut)));
END;
