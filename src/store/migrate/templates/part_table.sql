-- For a {table} with a part of the puzzle {id} in each row.
CREATE TRIGGER {table}_update AFTER UPDATE ON {table} WHEN ({NEW.columns}) IS NOT ({OLD.columns})
BEGIN INSERT INTO puzzle_edit SELECT '{game}', id, set_id, 'edited' FROM {game}_puzzle WHERE id IN (OLD.{id}, NEW.{id}); END;
CREATE TRIGGER {table}_delete AFTER DELETE ON {table} WHEN NOT (SELECT is_replaced FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit SELECT '{game}', id, set_id, 'edited' FROM {game}_puzzle WHERE id = OLD.{id}; END;
