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
    UPDATE sudoku_outcome SET solution = OLD.solution WHERE id = NEW.id AND solution = '';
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
CREATE TRIGGER sudoku_grid_derived INSTEAD OF UPDATE ON sudoku_grid
WHEN (NEW.id, NEW.box_side, NEW.clues, NEW.canonical, NEW.size) IS NOT (OLD.id, OLD.box_side, OLD.clues, OLD.canonical, OLD.size)
BEGIN SELECT RAISE(ABORT, 'id never changes, and size, box_side, clues and canonical follow from the puzzle'); END;
