CREATE TRIGGER variant_puzzle_update AFTER UPDATE OF puzzle ON variant_puzzle WHEN NEW.puzzle IS NOT OLD.puzzle
BEGIN INSERT INTO puzzle_edit VALUES ('variant', NEW.id, NEW.set_id, 'edited'); END;
CREATE TRIGGER variant_grid_derived INSTEAD OF UPDATE ON variant_grid
WHEN (NEW.size, NEW.rules) IS NOT (OLD.size, OLD.rules)
BEGIN SELECT RAISE(ABORT, 'size and rules follow from the puzzle'); END;
