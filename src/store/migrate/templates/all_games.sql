-- What the games share. Lines that have a placeholder are repeated for each game. {table} is the table in which
-- users delete its puzzles, by the column {id}.

-- Inserting a row here does the upkeep after an edit. `change` is one of:
--   'edited' or 'deleted'
--   'reordered'  the same jumps or pawns in another order, which a heuristic may treat differently
--   'solution'   another imported solution
CREATE VIEW puzzle_edit (kind, id, set_id, change) AS SELECT '', 0, 0, '' WHERE 0;

-- These run for each cell of a grid, so they first ask whether anything is left to drop. Like an INSERT from a
-- SELECT, each of those statements would open a temporary table, which costs twenty times as much.
CREATE TRIGGER puzzle_edit INSTEAD OF INSERT ON puzzle_edit BEGIN
    UPDATE puzzle_set SET edits = edits + 1 WHERE id = NEW.set_id;
    UPDATE store SET edits = edits + 1;
END;
CREATE TRIGGER puzzle_edit_drop INSTEAD OF INSERT ON puzzle_edit
WHEN EXISTS (SELECT 1 FROM attempt_log WHERE id = NEW.id AND kind = NEW.kind AND verdict < 'unmarked')
  OR EXISTS (SELECT 1 FROM attempt_log WHERE id = NEW.id AND kind = NEW.kind AND verdict > 'unmarked')
  OR EXISTS (SELECT 1 FROM piece WHERE kind = NEW.kind AND id = NEW.id)
  OR EXISTS (SELECT 1 FROM set_source WHERE set_id = NEW.set_id) BEGIN
    UPDATE attempt_log SET verdict = 'unmarked', malformed = 0, credit = NULL, detail = 'the puzzle was ' || NEW.change
    WHERE NEW.change IN ('edited', 'deleted')
      AND id = NEW.id AND kind = NEW.kind AND verdict IN ('correct', 'legal', 'wrong');
    DELETE FROM piece WHERE kind = NEW.kind AND id = NEW.id;
    DELETE FROM set_source WHERE set_id = NEW.set_id;
END;
CREATE TRIGGER puzzle_edit_deal INSTEAD OF INSERT ON puzzle_edit WHEN NEW.change = 'deleted'
BEGIN DELETE FROM deal_log WHERE id = NEW.id AND kind = NEW.kind; END;

CREATE VIEW puzzle AS
{union}SELECT '{game}' AS kind, p.id, s.name AS set_name, p.position, p.name, p.extra
FROM {game}_puzzle AS p JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
;

-- Ids are never reused, so an origin that has been removed still means that puzzle.
CREATE VIEW puzzle_origin AS
{union}SELECT '{game}' AS kind, p.id, p.made_from_id AS origin_id, p.source_set
FROM {game}_puzzle AS p CROSS JOIN puzzle_set AS s WHERE s.id = p.set_id AND p.made_from_id IS NOT NULL
;

CREATE VIEW puzzle_result AS
{union}SELECT '{game}' AS kind, id, name, set_name, method, options, status, detail, is_best, run_id, seconds FROM {game}_result
;

CREATE TRIGGER puzzle_update INSTEAD OF UPDATE ON puzzle BEGIN
    SELECT RAISE(ABORT, 'only name and extra can be changed in the view puzzle')
    WHERE (NEW.kind, NEW.id, NEW.set_name, NEW.position) IS NOT (OLD.kind, OLD.id, OLD.set_name, OLD.position);
    SELECT RAISE(ABORT, 'extra must be a JSON object, or NULL')
    WHERE NEW.extra IS NOT NULL
      AND CASE WHEN typeof(NEW.extra) = 'text' AND json_valid(NEW.extra) THEN json_type(NEW.extra) END IS NOT 'object';
    UPDATE {game}_puzzle SET name = NEW.name, extra = json(NEW.extra) WHERE OLD.kind = '{game}' AND id = OLD.id;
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

CREATE TRIGGER puzzle_delete INSTEAD OF DELETE ON puzzle BEGIN
    DELETE FROM {table} WHERE OLD.kind = '{game}' AND {id} = OLD.id;
END;

CREATE TRIGGER puzzle_set_name BEFORE INSERT ON puzzle_set BEGIN
    SELECT RAISE(ABORT, 'a set needs a name') WHERE trim(NEW.name) = '';
    SELECT RAISE(ABORT, 'that set is kept for another kind of puzzle; give another set_name') WHERE 0
    OR NEW.name = '{typed_set}' AND NEW.kind <> '{game}'
    ;
END;

CREATE TRIGGER attempt_delete INSTEAD OF DELETE ON attempt
BEGIN DELETE FROM attempt_log WHERE rowid = OLD.number; END;

CREATE TRIGGER deal_delete INSTEAD OF DELETE ON deal
BEGIN DELETE FROM deal_log WHERE number = OLD.number AND sheet = OLD.sheet AND id = OLD.id; END;
