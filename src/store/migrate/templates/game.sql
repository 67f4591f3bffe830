-- For each game. An edit drops what can be worked out again: the results, their {list} and each {fact}.
CREATE TRIGGER {game}_edit INSTEAD OF INSERT ON puzzle_edit WHEN NEW.kind = '{game}' AND NEW.change <> 'solution' AND (
    EXISTS (SELECT 1 FROM {game}_outcome WHERE id = NEW.id)
    OR EXISTS (SELECT 1 FROM {list} WHERE id = NEW.id)
    OR EXISTS (SELECT 1 FROM {fact} WHERE id = NEW.id)
) BEGIN
    DELETE FROM {game}_outcome WHERE id = NEW.id AND (NEW.change <> 'reordered' OR status NOT IN ('solved', 'unsolvable'));
    DELETE FROM {list} WHERE id = NEW.id AND method_id NOT IN (SELECT method_id FROM {game}_outcome WHERE id = NEW.id);
    DELETE FROM {fact} WHERE id = NEW.id;
END;

CREATE TRIGGER {game}_puzzle_label AFTER UPDATE OF set_id, name, extra ON {game}_puzzle
WHEN (NEW.set_id, NEW.name, NEW.extra) IS NOT (OLD.set_id, OLD.name, OLD.extra)
BEGIN UPDATE puzzle_set SET edits = edits + 1 WHERE id IN (OLD.set_id, NEW.set_id); END;
