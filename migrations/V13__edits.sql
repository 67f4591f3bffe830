-- What an edit in SQL does. One that changes no puzzle drops nothing. One that does drops what can be worked
-- out again, and leaves the puzzle's attempts unmarked. So does deleting the puzzle.

-- With foreign keys on, REPLACE would cascade although the puzzle stays.
PRAGMA writable_schema = ON;
UPDATE sqlite_schema SET sql = replace(sql, '_puzzle (id) ON DELETE CASCADE', '_puzzle (id)')
WHERE type = 'table' AND name IN (
    'sudoku_outcome', 'sudoku_other_solution', 'sudoku_canonical', 'sudoku_difficulty', 'sudoku_deduction',
    'boggle_outcome', 'boggle_found', 'queens_outcome', 'queens_listed', 'halma_outcome');
PRAGMA writable_schema = RESET;

DROP TRIGGER IF EXISTS Grille_insert;
DROP TRIGGER IF EXISTS Grille_adopt;
DROP TRIGGER IF EXISTS Grille_replace;
DROP TRIGGER IF EXISTS Grille_delete;
DROP TRIGGER IF EXISTS Cases_replace;
DROP TRIGGER IF EXISTS Cases_move;
DROP TRIGGER IF EXISTS Bonus_replace;
DROP TRIGGER IF EXISTS Bonus_move;
DROP TRIGGER IF EXISTS Cases_insert;
DROP TRIGGER IF EXISTS Cases_update;
DROP TRIGGER IF EXISTS Cases_delete;
DROP TRIGGER IF EXISTS Bonus_insert;
DROP TRIGGER IF EXISTS Bonus_update;
DROP TRIGGER IF EXISTS Bonus_delete;
DROP TRIGGER IF EXISTS Saut_insert;
DROP TRIGGER IF EXISTS Saut_update;
DROP TRIGGER IF EXISTS Saut_delete;
DROP TRIGGER IF EXISTS SautBonus_insert;
DROP TRIGGER IF EXISTS SautBonus_update;
DROP TRIGGER IF EXISTS SautBonus_delete;
DROP TRIGGER IF EXISTS sudoku_puzzle_insert;
DROP TRIGGER IF EXISTS sudoku_puzzle_update;
DROP TRIGGER IF EXISTS sudoku_puzzle_delete;
DROP TRIGGER IF EXISTS sudoku_attempts_insert;
DROP TRIGGER IF EXISTS sudoku_attempts_update;
DROP TRIGGER IF EXISTS sudoku_attempts_delete;
DROP TRIGGER IF EXISTS sudoku_rating_insert;
DROP TRIGGER IF EXISTS sudoku_rating_update;
DROP TRIGGER IF EXISTS sudoku_rating_delete;
DROP TRIGGER IF EXISTS boggle_puzzle_insert;
DROP TRIGGER IF EXISTS boggle_puzzle_update;
DROP TRIGGER IF EXISTS boggle_puzzle_delete;
DROP TRIGGER IF EXISTS boggle_attempts_insert;
DROP TRIGGER IF EXISTS boggle_attempts_update;
DROP TRIGGER IF EXISTS boggle_attempts_delete;
DROP TRIGGER IF EXISTS queens_puzzle_insert;
DROP TRIGGER IF EXISTS queens_puzzle_update;
DROP TRIGGER IF EXISTS queens_puzzle_delete;
DROP TRIGGER IF EXISTS queens_attempts_insert;
DROP TRIGGER IF EXISTS queens_attempts_update;
DROP TRIGGER IF EXISTS queens_attempts_delete;
DROP TRIGGER IF EXISTS halma_puzzle_insert;
DROP TRIGGER IF EXISTS halma_puzzle_update;
DROP TRIGGER IF EXISTS halma_puzzle_delete;
DROP TRIGGER IF EXISTS halma_attempts_insert;
DROP TRIGGER IF EXISTS halma_attempts_update;
DROP TRIGGER IF EXISTS halma_attempts_delete;
DROP TRIGGER IF EXISTS puzzle_update;
DROP VIEW IF EXISTS rockse_edit;
DROP TABLE IF EXISTS rockse_replacing;

-- One row, in which a BEFORE trigger leaves word for the AFTER trigger about REPLACE.
CREATE TABLE puzzle_replacing (
    -- Whether the row that is being inserted was there already, with the same values.
    is_same     INTEGER NOT NULL,
    -- Whether the row that is being deleted makes way for another, which fires the delete triggers if
    -- recursive triggers are on. A statement in a trigger takes on the conflict policy of the one that fired
    -- it, so `UPDATE OR IGNORE` to NULL gives the default under REPLACE, and otherwise does nothing.
    is_replaced INTEGER NOT NULL DEFAULT 1
);
INSERT INTO puzzle_replacing (is_same, is_replaced) VALUES (0, 0);

-- Inserting a row here does the upkeep. `change` is one of:
--   'edited' or 'deleted'
--   'reordered'  the same jumps or pawns in another order, which a heuristic may treat differently
--   'solution'   another imported solution
CREATE VIEW puzzle_edit (kind, id, set_id, change) AS SELECT '', 0, 0, '' WHERE 0;

CREATE TRIGGER puzzle_edit INSTEAD OF INSERT ON puzzle_edit BEGIN
    UPDATE attempt_log SET verdict = 'unmarked', malformed = 0, credit = NULL, detail = 'the puzzle was ' || NEW.change
    WHERE NEW.change IN ('edited', 'deleted')
      AND id = NEW.id AND kind = NEW.kind AND verdict IN ('correct', 'legal', 'wrong');
    DELETE FROM piece WHERE kind = NEW.kind AND id = NEW.id;
    DELETE FROM set_source WHERE set_id = NEW.set_id;
    UPDATE puzzle_set SET edits = edits + 1 WHERE id = NEW.set_id;
    UPDATE store SET edits = edits + 1;
END;

-- Rockse

CREATE TRIGGER rockse_edit INSTEAD OF INSERT ON puzzle_edit WHEN NEW.kind = 'rockse' BEGIN
    DELETE FROM rockse_outcome WHERE id = NEW.id AND (NEW.change <> 'reordered' OR status NOT IN ('solved', 'unsolvable'));
END;

CREATE TRIGGER rockse_puzzle_label AFTER UPDATE OF set_id, name, extra ON rockse_puzzle
WHEN (NEW.set_id, NEW.name, NEW.extra) IS NOT (OLD.set_id, OLD.name, OLD.extra)
BEGIN UPDATE puzzle_set SET edits = edits + 1 WHERE id IN (OLD.set_id, NEW.set_id); END;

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

CREATE TRIGGER Cases_before_insert BEFORE INSERT ON Cases BEGIN
    UPDATE puzzle_replacing SET is_same = EXISTS (
        SELECT 1 FROM Cases WHERE id_grille IS NEW.id_grille AND i IS NEW.i AND j IS NEW.j AND penalite IS NEW.penalite);
END;
CREATE TRIGGER Cases_insert AFTER INSERT ON Cases WHEN NOT (SELECT is_same FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit SELECT 'rockse', id, set_id, 'edited' FROM rockse_puzzle WHERE id = NEW.id_grille; END;
CREATE TRIGGER Cases_update AFTER UPDATE ON Cases
WHEN (NEW.id_grille, NEW.i, NEW.j, NEW.penalite) IS NOT (OLD.id_grille, OLD.i, OLD.j, OLD.penalite)
BEGIN INSERT INTO puzzle_edit SELECT 'rockse', id, set_id, 'edited' FROM rockse_puzzle WHERE id IN (OLD.id_grille, NEW.id_grille); END;
CREATE TRIGGER Cases_before_delete BEFORE DELETE ON Cases
BEGIN UPDATE puzzle_replacing SET is_replaced = 0; UPDATE OR IGNORE puzzle_replacing SET is_replaced = NULL; END;
CREATE TRIGGER Cases_delete AFTER DELETE ON Cases WHEN NOT (SELECT is_replaced FROM puzzle_replacing) BEGIN
    INSERT INTO puzzle_edit SELECT 'rockse', id, set_id, 'edited' FROM rockse_puzzle WHERE id = OLD.id_grille;
    DELETE FROM Bonus WHERE id_grille = OLD.id_grille AND i = OLD.i AND j = OLD.j;
END;

CREATE TRIGGER Bonus_before_insert BEFORE INSERT ON Bonus BEGIN
    UPDATE puzzle_replacing SET is_same = EXISTS (
        SELECT 1 FROM Bonus WHERE id_grille IS NEW.id_grille AND i IS NEW.i AND j IS NEW.j);
END;
CREATE TRIGGER Bonus_insert AFTER INSERT ON Bonus WHEN NOT (SELECT is_same FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit SELECT 'rockse', id, set_id, 'edited' FROM rockse_puzzle WHERE id = NEW.id_grille; END;
CREATE TRIGGER Bonus_update AFTER UPDATE ON Bonus
WHEN (NEW.id_grille, NEW.i, NEW.j) IS NOT (OLD.id_grille, OLD.i, OLD.j)
BEGIN INSERT INTO puzzle_edit SELECT 'rockse', id, set_id, 'edited' FROM rockse_puzzle WHERE id IN (OLD.id_grille, NEW.id_grille); END;
CREATE TRIGGER Bonus_before_delete BEFORE DELETE ON Bonus
BEGIN UPDATE puzzle_replacing SET is_replaced = 0; UPDATE OR IGNORE puzzle_replacing SET is_replaced = NULL; END;
CREATE TRIGGER Bonus_delete AFTER DELETE ON Bonus WHEN NOT (SELECT is_replaced FROM puzzle_replacing) BEGIN
    INSERT INTO puzzle_edit SELECT 'rockse', id, set_id, 'edited' FROM rockse_puzzle WHERE id = OLD.id_grille;
    DELETE FROM SautBonus WHERE id_grille = OLD.id_grille AND i = OLD.i AND j = OLD.j;
END;

CREATE TRIGGER Saut_before_insert BEFORE INSERT ON Saut BEGIN
    UPDATE puzzle_replacing SET is_same = EXISTS (
        SELECT 1 FROM Saut WHERE id_grille IS NEW.id_grille AND code_saut IS NEW.code_saut AND delta_i IS NEW.delta_i AND delta_j IS NEW.delta_j);
END;
CREATE TRIGGER Saut_insert AFTER INSERT ON Saut WHEN NOT (SELECT is_same FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit SELECT 'rockse', id, set_id, 'edited' FROM rockse_puzzle WHERE id = NEW.id_grille; END;
CREATE TRIGGER Saut_update AFTER UPDATE ON Saut
WHEN (NEW.id_grille, NEW.delta_i, NEW.delta_j) IS NOT (OLD.id_grille, OLD.delta_i, OLD.delta_j)
BEGIN INSERT INTO puzzle_edit SELECT 'rockse', id, set_id, 'edited' FROM rockse_puzzle WHERE id IN (OLD.id_grille, NEW.id_grille); END;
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
CREATE TRIGGER Saut_before_delete BEFORE DELETE ON Saut
BEGIN UPDATE puzzle_replacing SET is_replaced = 0; UPDATE OR IGNORE puzzle_replacing SET is_replaced = NULL; END;
CREATE TRIGGER Saut_delete AFTER DELETE ON Saut WHEN NOT (SELECT is_replaced FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit SELECT 'rockse', id, set_id, 'edited' FROM rockse_puzzle WHERE id = OLD.id_grille; END;

CREATE TRIGGER SautBonus_before_insert BEFORE INSERT ON SautBonus BEGIN
    UPDATE puzzle_replacing SET is_same = EXISTS (
        SELECT 1 FROM SautBonus WHERE id_grille IS NEW.id_grille AND i IS NEW.i AND j IS NEW.j AND delta_i IS NEW.delta_i AND delta_j IS NEW.delta_j);
END;
CREATE TRIGGER SautBonus_insert AFTER INSERT ON SautBonus WHEN NOT (SELECT is_same FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit SELECT 'rockse', id, set_id, 'edited' FROM rockse_puzzle WHERE id = NEW.id_grille; END;
CREATE TRIGGER SautBonus_update AFTER UPDATE ON SautBonus
WHEN (NEW.id_grille, NEW.i, NEW.j, NEW.delta_i, NEW.delta_j) IS NOT (OLD.id_grille, OLD.i, OLD.j, OLD.delta_i, OLD.delta_j)
BEGIN INSERT INTO puzzle_edit SELECT 'rockse', id, set_id, 'edited' FROM rockse_puzzle WHERE id IN (OLD.id_grille, NEW.id_grille); END;
CREATE TRIGGER SautBonus_before_delete BEFORE DELETE ON SautBonus
BEGIN UPDATE puzzle_replacing SET is_replaced = 0; UPDATE OR IGNORE puzzle_replacing SET is_replaced = NULL; END;
CREATE TRIGGER SautBonus_delete AFTER DELETE ON SautBonus WHEN NOT (SELECT is_replaced FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit SELECT 'rockse', id, set_id, 'edited' FROM rockse_puzzle WHERE id = OLD.id_grille; END;

-- Sudoku

CREATE TRIGGER sudoku_edit INSTEAD OF INSERT ON puzzle_edit WHEN NEW.kind = 'sudoku' BEGIN
    DELETE FROM sudoku_other_solution WHERE id = NEW.id AND NEW.change <> 'solution';
    DELETE FROM sudoku_outcome WHERE id = NEW.id AND NEW.change <> 'solution';
    DELETE FROM sudoku_canonical WHERE id = NEW.id AND NEW.change <> 'solution';
    DELETE FROM sudoku_deduction WHERE id = NEW.id AND NEW.change <> 'solution';
    DELETE FROM sudoku_difficulty WHERE id = NEW.id AND NEW.change <> 'solution';
END;

-- A blank has several spellings, and a letter two cases. The imported solution was the old puzzle's.
CREATE TRIGGER sudoku_puzzle_update AFTER UPDATE OF puzzle ON sudoku_puzzle
WHEN (SELECT count(DISTINCT upper(replace(replace(replace(replace(grid, '0', '.'), '_', '.'), '*', '.'), '-', '.')))
      FROM (SELECT OLD.puzzle AS grid UNION ALL SELECT NEW.puzzle)) > 1 BEGIN
    INSERT INTO puzzle_edit VALUES ('sudoku', NEW.id, NEW.set_id, 'edited');
    UPDATE sudoku_puzzle SET solution = NULL WHERE id = NEW.id AND solution = OLD.solution;
END;
-- A result stays if its own solution tells whether the imported one is right.
CREATE TRIGGER sudoku_puzzle_solution AFTER UPDATE OF solution ON sudoku_puzzle
WHEN upper(NEW.solution) IS NOT upper(OLD.solution) BEGIN
    INSERT INTO puzzle_edit VALUES ('sudoku', NEW.id, NEW.set_id, 'solution');
    UPDATE sudoku_outcome SET given_ok = CASE
        WHEN upper(NEW.solution) = upper(solution) THEN 1
        WHEN count_is_exact AND solution_count <= 1
         AND length(NEW.puzzle) = 81 AND length(NEW.solution) = 81 AND NEW.solution NOT GLOB '*[^1-9]*' THEN 0 END
    WHERE id = NEW.id;
    DELETE FROM sudoku_outcome WHERE id = NEW.id AND NEW.solution IS NOT NULL AND (given_ok IS NULL OR NEW.id IN (
        SELECT id FROM sudoku_outcome WHERE id = NEW.id AND given_ok IS NULL AND is_best));
    DELETE FROM sudoku_other_solution
    WHERE id = NEW.id AND method_id NOT IN (SELECT method_id FROM sudoku_outcome WHERE id = NEW.id);
END;
CREATE TRIGGER sudoku_puzzle_id BEFORE UPDATE OF id ON sudoku_puzzle WHEN NEW.id IS NOT OLD.id
BEGIN SELECT RAISE(ABORT, 'a puzzle keeps its id'); END;
CREATE TRIGGER sudoku_puzzle_label AFTER UPDATE OF set_id, name, extra ON sudoku_puzzle
WHEN (NEW.set_id, NEW.name, NEW.extra) IS NOT (OLD.set_id, OLD.name, OLD.extra)
BEGIN UPDATE puzzle_set SET edits = edits + 1 WHERE id IN (OLD.set_id, NEW.set_id); END;
CREATE TRIGGER sudoku_puzzle_before_insert BEFORE INSERT ON sudoku_puzzle BEGIN
    UPDATE puzzle_replacing SET is_same = EXISTS (
        SELECT 1 FROM sudoku_puzzle WHERE id IS NEW.id AND puzzle IS NEW.puzzle AND solution IS NEW.solution);
END;
CREATE TRIGGER sudoku_puzzle_insert AFTER INSERT ON sudoku_puzzle WHEN NOT (SELECT is_same FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('sudoku', NEW.id, NEW.set_id, 'edited'); END;
CREATE TRIGGER sudoku_puzzle_before_delete BEFORE DELETE ON sudoku_puzzle
BEGIN UPDATE puzzle_replacing SET is_replaced = 0; UPDATE OR IGNORE puzzle_replacing SET is_replaced = NULL; END;
CREATE TRIGGER sudoku_puzzle_delete AFTER DELETE ON sudoku_puzzle WHEN NOT (SELECT is_replaced FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('sudoku', OLD.id, OLD.set_id, 'deleted'); END;

-- Boggle

CREATE TRIGGER boggle_edit INSTEAD OF INSERT ON puzzle_edit WHEN NEW.kind = 'boggle' BEGIN
    DELETE FROM boggle_found WHERE id = NEW.id;
    DELETE FROM boggle_outcome WHERE id = NEW.id;
END;

-- Case matters only in `Qu`, which is one tile. Spaces part the rows of a board that has no other breaks.
CREATE TRIGGER boggle_puzzle_update AFTER UPDATE OF board, lexicon ON boggle_puzzle
WHEN NEW.lexicon IS NOT OLD.lexicon OR (
    SELECT count(DISTINCT replace(tiles, ' ', CASE WHEN instr(tiles, '/') THEN '' ELSE '/' END))
    FROM (SELECT lower(trim(replace(replace(replace(board, 'Qu', '[qu]'), '#', '.'), char(10), '/'))) AS tiles
          FROM (SELECT OLD.board AS board UNION ALL SELECT NEW.board))) > 1
BEGIN INSERT INTO puzzle_edit VALUES ('boggle', NEW.id, NEW.set_id, 'edited'); END;
CREATE TRIGGER boggle_puzzle_id BEFORE UPDATE OF id ON boggle_puzzle WHEN NEW.id IS NOT OLD.id
BEGIN SELECT RAISE(ABORT, 'a puzzle keeps its id'); END;
CREATE TRIGGER boggle_puzzle_label AFTER UPDATE OF set_id, name, extra ON boggle_puzzle
WHEN (NEW.set_id, NEW.name, NEW.extra) IS NOT (OLD.set_id, OLD.name, OLD.extra)
BEGIN UPDATE puzzle_set SET edits = edits + 1 WHERE id IN (OLD.set_id, NEW.set_id); END;
CREATE TRIGGER boggle_puzzle_before_insert BEFORE INSERT ON boggle_puzzle BEGIN
    UPDATE puzzle_replacing SET is_same = EXISTS (
        SELECT 1 FROM boggle_puzzle WHERE id IS NEW.id AND board IS NEW.board AND lexicon IS NEW.lexicon);
END;
CREATE TRIGGER boggle_puzzle_insert AFTER INSERT ON boggle_puzzle WHEN NOT (SELECT is_same FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('boggle', NEW.id, NEW.set_id, 'edited'); END;
CREATE TRIGGER boggle_puzzle_before_delete BEFORE DELETE ON boggle_puzzle
BEGIN UPDATE puzzle_replacing SET is_replaced = 0; UPDATE OR IGNORE puzzle_replacing SET is_replaced = NULL; END;
CREATE TRIGGER boggle_puzzle_delete AFTER DELETE ON boggle_puzzle WHEN NOT (SELECT is_replaced FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('boggle', OLD.id, OLD.set_id, 'deleted'); END;

-- N-Queens

CREATE TRIGGER queens_edit INSTEAD OF INSERT ON puzzle_edit WHEN NEW.kind = 'queens' BEGIN
    DELETE FROM queens_listed WHERE id = NEW.id;
    DELETE FROM queens_outcome WHERE id = NEW.id;
END;

-- The queens may come in any order and case, with spaces or commas between them.
CREATE TRIGGER queens_puzzle_update AFTER UPDATE OF n, queens ON queens_puzzle
WHEN NEW.n IS NOT OLD.n OR EXISTS (
    SELECT 1
    FROM (SELECT OLD.queens AS queens, -1 AS sign UNION ALL SELECT NEW.queens, 1) AS side,
         json_each('[' || replace(json_quote(lower(replace(side.queens, ',', ' '))), ' ', '","') || ']') AS square
    WHERE square.value <> '' GROUP BY square.value HAVING sum(side.sign) <> 0)
BEGIN INSERT INTO puzzle_edit VALUES ('queens', NEW.id, NEW.set_id, 'edited'); END;
CREATE TRIGGER queens_puzzle_id BEFORE UPDATE OF id ON queens_puzzle WHEN NEW.id IS NOT OLD.id
BEGIN SELECT RAISE(ABORT, 'a puzzle keeps its id'); END;
CREATE TRIGGER queens_puzzle_label AFTER UPDATE OF set_id, name, extra ON queens_puzzle
WHEN (NEW.set_id, NEW.name, NEW.extra) IS NOT (OLD.set_id, OLD.name, OLD.extra)
BEGIN UPDATE puzzle_set SET edits = edits + 1 WHERE id IN (OLD.set_id, NEW.set_id); END;
CREATE TRIGGER queens_puzzle_before_insert BEFORE INSERT ON queens_puzzle BEGIN
    UPDATE puzzle_replacing SET is_same = EXISTS (
        SELECT 1 FROM queens_puzzle WHERE id IS NEW.id AND n IS NEW.n AND queens IS NEW.queens);
END;
CREATE TRIGGER queens_puzzle_insert AFTER INSERT ON queens_puzzle WHEN NOT (SELECT is_same FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('queens', NEW.id, NEW.set_id, 'edited'); END;
CREATE TRIGGER queens_puzzle_before_delete BEFORE DELETE ON queens_puzzle
BEGIN UPDATE puzzle_replacing SET is_replaced = 0; UPDATE OR IGNORE puzzle_replacing SET is_replaced = NULL; END;
CREATE TRIGGER queens_puzzle_delete AFTER DELETE ON queens_puzzle WHEN NOT (SELECT is_replaced FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('queens', OLD.id, OLD.set_id, 'deleted'); END;

-- Halma

CREATE TRIGGER halma_edit INSTEAD OF INSERT ON puzzle_edit WHEN NEW.kind = 'halma' BEGIN
    DELETE FROM halma_outcome WHERE id = NEW.id AND (NEW.change <> 'reordered' OR status NOT IN ('solved', 'unsolvable'));
END;

CREATE TRIGGER halma_puzzle_update AFTER UPDATE OF size, jumps, pawns ON halma_puzzle
WHEN (NEW.size, NEW.jumps) IS NOT (OLD.size, OLD.jumps) OR CASE
    WHEN json_valid(OLD.pawns) AND json_valid(NEW.pawns) THEN json(NEW.pawns) <> json(OLD.pawns)
    ELSE NEW.pawns IS NOT OLD.pawns END BEGIN
    INSERT INTO puzzle_edit VALUES ('halma', NEW.id, NEW.set_id, CASE
        WHEN (NEW.size, NEW.jumps) IS NOT (OLD.size, OLD.jumps) THEN 'edited'
        WHEN NOT (json_valid(OLD.pawns) AND json_valid(NEW.pawns)) THEN 'edited'
        WHEN json_type(NEW.pawns) <> json_type(OLD.pawns) OR EXISTS (
            SELECT 1
            FROM (SELECT OLD.pawns AS pawns, -1 AS sign UNION ALL SELECT NEW.pawns, 1) AS side, json_each(side.pawns) AS pawn
            GROUP BY pawn.value HAVING sum(side.sign) <> 0) THEN 'edited'
        ELSE 'reordered' END);
END;
CREATE TRIGGER halma_puzzle_id BEFORE UPDATE OF id ON halma_puzzle WHEN NEW.id IS NOT OLD.id
BEGIN SELECT RAISE(ABORT, 'a puzzle keeps its id'); END;
CREATE TRIGGER halma_puzzle_label AFTER UPDATE OF set_id, name, extra ON halma_puzzle
WHEN (NEW.set_id, NEW.name, NEW.extra) IS NOT (OLD.set_id, OLD.name, OLD.extra)
BEGIN UPDATE puzzle_set SET edits = edits + 1 WHERE id IN (OLD.set_id, NEW.set_id); END;
CREATE TRIGGER halma_puzzle_before_insert BEFORE INSERT ON halma_puzzle BEGIN
    UPDATE puzzle_replacing SET is_same = EXISTS (
        SELECT 1 FROM halma_puzzle WHERE id IS NEW.id AND size IS NEW.size AND jumps IS NEW.jumps AND pawns IS NEW.pawns);
END;
CREATE TRIGGER halma_puzzle_insert AFTER INSERT ON halma_puzzle WHEN NOT (SELECT is_same FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('halma', NEW.id, NEW.set_id, 'edited'); END;
CREATE TRIGGER halma_puzzle_before_delete BEFORE DELETE ON halma_puzzle
BEGIN UPDATE puzzle_replacing SET is_replaced = 0; UPDATE OR IGNORE puzzle_replacing SET is_replaced = NULL; END;
CREATE TRIGGER halma_puzzle_delete AFTER DELETE ON halma_puzzle WHEN NOT (SELECT is_replaced FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('halma', OLD.id, OLD.set_id, 'deleted'); END;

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
    -- An export has a column for each key that its sets list. The subqueries read the set for themselves: one
    -- that used the row being updated would be run again for each key.
    UPDATE puzzle_set
    SET extra_columns = (
        SELECT json_group_array(key) FROM (
            SELECT value AS key FROM json_each(extra_columns)
            UNION ALL
            SELECT DISTINCT key FROM json_each(NEW.extra) WHERE key NOT IN (
                SELECT known.value FROM puzzle_set AS s, json_each(s.extra_columns) AS known WHERE s.name = OLD.set_name)))
    WHERE name = OLD.set_name AND EXISTS (
        SELECT 1 FROM json_each(NEW.extra) WHERE key NOT IN (
            SELECT known.value FROM puzzle_set AS s, json_each(s.extra_columns) AS known WHERE s.name = OLD.set_name));
END;
