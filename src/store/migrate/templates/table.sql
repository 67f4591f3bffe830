-- For each {table} whose {columns} hold a puzzle or a part of one. REPLACE with an equal row is no edit.
CREATE TRIGGER {table}_before_insert BEFORE INSERT ON {table}
BEGIN UPDATE puzzle_replacing SET is_same = EXISTS (SELECT 1 FROM {table} WHERE ({columns}) IS ({NEW.columns})); END;
CREATE TRIGGER {table}_insert AFTER INSERT ON {table} WHEN NOT (SELECT is_same FROM puzzle_replacing)
BEGIN INSERT INTO puzzle_edit VALUES ('{game}', NEW.{id}, (SELECT set_id FROM {game}_puzzle WHERE id = NEW.{id}), 'edited'); END;
CREATE TRIGGER {table}_before_delete BEFORE DELETE ON {table}
BEGIN UPDATE puzzle_replacing SET is_replaced = 0; UPDATE OR IGNORE puzzle_replacing SET is_replaced = NULL; END;
