-- How many of a Rockse grid's paths are lightest, and the sheets that students were dealt.

ALTER TABLE rockse_outcome ADD COLUMN optimal_paths INTEGER;
ALTER TABLE rockse_outcome ADD COLUMN count_is_exact INTEGER;

-- `exact` can now settle these grids. No other method applies to them.
DELETE FROM rockse_outcome WHERE id IN (
    SELECT id FROM rockse_outcome WHERE status = 'unsupported' AND detail LIKE 'the jumps allow a cycle%');

DROP VIEW IF EXISTS rockse_result;
CREATE VIEW rockse_result AS
SELECT o.id, p.name, s.name AS set_name, m.name AS method, m.options,
       o.status, o.detail, o.is_best, o.run_id, o.seconds,
       o.weight, o.lower_bound, o.path, o.optimal_paths, o.count_is_exact
FROM rockse_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
JOIN rockse_outcome AS o ON o.id = p.id
JOIN method AS m ON m.id = o.method_id;

CREATE TABLE deal_log (
    -- It rises with each worksheet that is dealt.
    number INTEGER NOT NULL,
    sheet  INTEGER NOT NULL,
    -- NULL if the sheets had no names.
    player TEXT,
    set_id INTEGER NOT NULL,
    kind   TEXT NOT NULL,
    id     INTEGER NOT NULL,
    PRIMARY KEY (number, sheet, id)
) WITHOUT ROWID;
CREATE INDEX deal_log_puzzle ON deal_log (id, kind);

CREATE VIEW deal AS
SELECT number, sheet, player, s.name AS set_name, d.kind, d.id FROM deal_log AS d JOIN puzzle_set AS s ON s.id = d.set_id;

-- The puzzles that a player is held to. A set may have been dealt several times, to try a seed or for a second
-- exam, so the sheets that were handed out are told from the answers.
CREATE VIEW hand AS
WITH sheets AS (
    SELECT set_name, number, sheet, player, count(*) AS size FROM deal GROUP BY set_name, number, sheet, player
),
tried AS (
    SELECT DISTINCT player, kind, id, (SELECT set_name FROM puzzle AS p WHERE p.kind = a.kind AND p.id = a.id) AS set_name
    FROM attempt_log AS a
    WHERE EXISTS (SELECT 1 FROM deal_log) AND coalesce(detail, '') NOT LIKE '% was not dealt to %' AND player IN (
        SELECT player FROM attempt_log WHERE id IN (SELECT id FROM deal_log))
),
hits AS (
    SELECT d.number, d.sheet, t.player, count(*) AS answered, max(t.tries) AS tries
    FROM (SELECT *, count(*) OVER (PARTITION BY set_name, player) AS tries FROM tried) AS t
    JOIN deal_log AS d ON d.id = t.id AND d.kind = t.kind
    GROUP BY d.number, d.sheet, t.player
),
claims AS (
    SELECT s.set_name, s.number, s.sheet, s.player, coalesce(h.answered, 0) AS answered,
           2 * coalesce(h.answered, 0) > s.size AS is_taken
    FROM sheets AS s LEFT JOIN hits AS h ON h.number = s.number AND h.sheet = s.sheet AND h.player = s.player
    WHERE s.player IS NOT NULL
    UNION ALL
    SELECT s.set_name, s.number, s.sheet, h.player, h.answered, 0 = 1
    FROM hits AS h JOIN sheets AS s ON s.number = h.number AND s.sheet = h.sheet
    WHERE 2 * h.answered >= h.tries
      AND NOT EXISTS (SELECT 1 FROM sheets AS own WHERE own.set_name = s.set_name AND own.player = h.player)
),
ranked AS (
    SELECT *, row_number() OVER (PARTITION BY set_name, player ORDER BY answered DESC, number DESC, sheet) AS place
    FROM claims
)
SELECT DISTINCT r.player, r.set_name, d.kind, d.id
FROM ranked AS r JOIN deal AS d ON d.number = r.number AND d.sheet = r.sheet
WHERE r.place = 1 OR r.is_taken;
