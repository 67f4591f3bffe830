-- Attempts as a log: when each was saved, from where, and what it takes to mark it again.

ALTER TABLE attempt_log ADD COLUMN saved_at TEXT;
ALTER TABLE attempt_log ADD COLUMN source TEXT;
-- The other columns of its row, as JSON.
ALTER TABLE attempt_log ADD COLUMN extra TEXT;
-- All that the player wrote, if the answer is only a part of it.
ALTER TABLE attempt_log ADD COLUMN reply TEXT;
-- The options that it was marked with, as JSON; NULL for the defaults.
ALTER TABLE attempt_log ADD COLUMN marking TEXT;
-- Digests of a file's name and of one player's rows in it: up to this row, and up to the last. They tell a
-- file that is saved again from a second run.
ALTER TABLE attempt_log ADD COLUMN row_digest INTEGER;
ALTER TABLE attempt_log ADD COLUMN run_digest INTEGER;

UPDATE attempt_log SET marking = '{"extract":true}' WHERE detail = 'no answer was found in the reply';
-- Only a correct answer has full credit.
UPDATE attempt_log SET credit = NULL WHERE verdict <> 'correct' AND credit >= 1;

CREATE INDEX attempt_log_run ON attempt_log (run_digest);
-- With the verdict, each edit of a cell passes over the attempts that the first one unmarked.
DROP INDEX IF EXISTS attempt_log_puzzle;
CREATE INDEX attempt_log_puzzle ON attempt_log (id, kind, verdict);

DROP VIEW IF EXISTS attempt;
CREATE VIEW attempt AS
SELECT kind, id, player, answer, verdict, malformed, credit, detail, saved_at, source, extra,
       coalesce(reply, answer) AS reply, rowid AS number
FROM attempt_log;
