-- A lexicon's own rules. `compiled` holds them too, and is what the solver reads.

-- The fewest letters in a word.
ALTER TABLE boggle_lexicon ADD COLUMN shortest INTEGER NOT NULL DEFAULT 3;
-- The letters that do not simply lose their accents: `ä=ae` reads as two others, and `ñ` stays apart.
ALTER TABLE boggle_lexicon ADD COLUMN letters TEXT;
