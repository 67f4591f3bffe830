-- Games that people play. Each has its own copy of its puzzle, so no edit, replacement or removal spoils it.
CREATE TABLE saved_game (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    kind      TEXT NOT NULL,
    id        INTEGER NOT NULL,
    player    TEXT NOT NULL,
    puzzle    TEXT NOT NULL, -- the puzzle's columns, as a JSON array
    flags     TEXT NOT NULL, -- the game's settings, as JSON pairs
    seed      INTEGER NOT NULL,
    series    TEXT NOT NULL,
    moves     TEXT NOT NULL, -- a JSON array
    seconds   INTEGER NOT NULL,
    hints     INTEGER NOT NULL,
    revision  INTEGER NOT NULL,
    is_over   INTEGER NOT NULL,
    played_at TEXT NOT NULL
);
CREATE INDEX saved_game_puzzle ON saved_game (id, kind);

-- Who plays here.
ALTER TABLE store ADD COLUMN player TEXT;
