-- For a {table} with a whole puzzle in each row. The game's own trigger says which updates change it.
CREATE TRIGGER {table}_id BEFORE UPDATE OF id ON {table} WHEN NEW.id IS NOT OLD.id
BEGIN SELECT RAISE(ABORT, 'a puzzle keeps its id'); END;
CREATE TRIGGER {table}_delete AFTER DELETE ON {table} WHEN NOT (SELECT is_replaced FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('{game}', OLD.id, OLD.set_id, 'deleted'); END;
