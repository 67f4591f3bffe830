-- Imports that are under way, and how each set was made.

-- An import under way. Its rows carry a set_id that puzzle_set does not have yet, so no view shows them.
CREATE TABLE draft (set_id INTEGER PRIMARY KEY, kind TEXT NOT NULL, first_id INTEGER NOT NULL);

-- Goes up whenever SQL changes the set: a puzzle, its name or its extra.
ALTER TABLE puzzle_set ADD COLUMN edits INTEGER NOT NULL DEFAULT 0;
-- Whether positions fail to rise with ids.
ALTER TABLE puzzle_set ADD COLUMN is_reordered INTEGER NOT NULL DEFAULT 0;

CREATE TABLE set_step (
    set_id  INTEGER NOT NULL REFERENCES puzzle_set (id) ON DELETE CASCADE,
    step    INTEGER NOT NULL,
    command TEXT NOT NULL,
    -- JSON.
    options TEXT NOT NULL,
    version TEXT NOT NULL,
    made_at TEXT NOT NULL,
    -- puzzle_set.edits when the step ended.
    edits   INTEGER NOT NULL,
    PRIMARY KEY (set_id, step)
);

CREATE VIEW set_recipe AS
SELECT s.name AS set_name, t.step, t.command, t.options, t.version, t.made_at
FROM set_step AS t
JOIN puzzle_set AS s ON s.id = t.set_id;
