-- For a {table} with a part of the puzzle {id} in each row.
CREATE TRIGGER {table}_update AFTER UPDATE ON {table} WHEN ({NEW.columns}) IS NOT ({OLD.columns})
BEGIN INSERT INTO puzzle_edit VALUES ('{game}', OLD.{id}, (SELECT set_id FROM {game}_puzzle WHERE id = OLD.{id}), 'edited'); END;
CREATE TRIGGER {table}_move AFTER UPDATE ON {table} WHEN NEW.{id} IS NOT OLD.{id}
BEGIN INSERT INTO puzzle_edit VALUES ('{game}', NEW.{id}, (SELECT set_id FROM {game}_puzzle WHERE id = NEW.{id}), 'edited'); END;
CREATE TRIGGER {table}_delete AFTER DELETE ON {table} WHEN NOT (SELECT is_replaced FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('{game}', OLD.{id}, (SELECT set_id FROM {game}_puzzle WHERE id = OLD.{id}), 'edited'); END;
