-- For a {view} in which users type puzzles. Each {column} of {columns} is stored as its {value} of {values}.
CREATE TRIGGER {view}_insert INSTEAD OF INSERT ON {view} BEGIN
    SELECT RAISE(ABORT, 'a new puzzle is given its id; leave that column out') WHERE NEW.id IS NOT NULL;
    SELECT RAISE(ABORT, '{column} cannot be NULL') WHERE NEW.{column} IS NULL AND {value} IS NULL;
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = {set} AND kind <> '{game}';
    INSERT INTO puzzle_set (kind, name) SELECT '{game}', {set} WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = {set});
    INSERT INTO {game}_puzzle (set_id, position, name, {columns})
    SELECT id, last_position + 1, NEW.name, {values} FROM puzzle_set WHERE name = {set};
    UPDATE puzzle_set
    SET first_id = coalesce(first_id, last_insert_rowid()), last_id = last_insert_rowid(), last_position = last_position + 1
    WHERE name = {set};
END;

CREATE TRIGGER {view}_update INSTEAD OF UPDATE ON {view} BEGIN
    SELECT RAISE(ABORT, 'id never changes') WHERE NEW.id IS NOT OLD.id;
    SELECT RAISE(ABORT, '{column} cannot be NULL') WHERE NEW.{column} IS NULL AND {value} IS NULL;
    UPDATE {game}_puzzle SET name = NEW.name WHERE id = OLD.id;
    UPDATE {game}_puzzle SET ({columns}) = ({values}) WHERE id = OLD.id AND ({NEW.columns}) IS NOT ({OLD.columns});
END;

CREATE TRIGGER {view}_move INSTEAD OF UPDATE ON {view} WHEN NEW.set_name IS NOT OLD.set_name BEGIN
    SELECT RAISE(ABORT, 'that set holds another kind of puzzle; give another set_name')
    FROM puzzle_set WHERE name = {set} AND kind <> '{game}';
    INSERT INTO puzzle_set (kind, name) SELECT '{game}', {set} WHERE NOT EXISTS (SELECT 1 FROM puzzle_set WHERE name = {set});
    DELETE FROM set_source WHERE set_id IN (SELECT id FROM puzzle_set WHERE name IN (OLD.set_name, {set}));
    UPDATE puzzle_set
    SET first_id = min(coalesce(first_id, OLD.id), OLD.id), last_id = max(coalesce(last_id, OLD.id), OLD.id),
        last_position = last_position + 1
    WHERE name = {set};
    UPDATE {game}_puzzle SET (set_id, position) = (SELECT id, last_position FROM puzzle_set WHERE name = {set}) WHERE id = OLD.id;
    -- This lists the keys of its extra in the new set.
    UPDATE puzzle SET extra = extra WHERE kind = '{game}' AND id = OLD.id AND extra IS NOT NULL;
    UPDATE store SET edits = edits + 1;
END;

CREATE TRIGGER {view}_delete INSTEAD OF DELETE ON {view} BEGIN DELETE FROM {game}_puzzle WHERE id = OLD.id; END;
