-- Variant Sudoku.

CREATE TABLE variant_puzzle (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id   INTEGER NOT NULL REFERENCES puzzle_set (id),
    position INTEGER NOT NULL,
    name     TEXT,
    extra    TEXT,
    -- ISS text, which holds the size, the givens and the rules.
    puzzle   TEXT NOT NULL,
    made_from_id INTEGER,
    source_set   TEXT
);

CREATE TABLE variant_outcome (
    id          INTEGER NOT NULL REFERENCES variant_puzzle (id),
    method_id   INTEGER NOT NULL REFERENCES method (id),
    status      TEXT NOT NULL,
    detail      TEXT,
    is_best     INTEGER NOT NULL,
    run_id      INTEGER NOT NULL REFERENCES run_log (id),
    seconds     REAL NOT NULL,
    cut_seconds REAL,
    cut_bytes   INTEGER,
    solution       TEXT,
    solution_count INTEGER,
    count_is_exact INTEGER,
    level          TEXT,
    PRIMARY KEY (id, method_id)
) WITHOUT ROWID;

CREATE VIEW variant_result AS
SELECT o.id, p.name, s.name AS set_name, m.name AS method, m.options,
       o.status, o.detail, o.is_best, o.run_id, o.seconds,
       p.puzzle, o.solution, o.solution_count, o.count_is_exact, o.level
FROM variant_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
JOIN variant_outcome AS o ON o.id = p.id
JOIN method AS m ON m.id = o.method_id;

-- `rules` has a word for each sort of token in the text: that of `generate --rules`, or else its own name.
CREATE VIEW variant_grid AS
SELECT p.id, p.name, s.name AS set_name, p.puzzle,
       CASE WHEN NOT (p.puzzle GLOB '.*[a-z~]*') THEN NULL
            WHEN instr(p.puzzle, '.Shape~') > 0
            THEN CAST(rtrim(substr(p.puzzle, instr(p.puzzle, '.Shape~') + 7, 2), 'x') AS INTEGER)
            ELSE 9 END AS size,
       (SELECT CASE WHEN p.puzzle GLOB '.*[a-z~]*' THEN coalesce(group_concat(word, ','), '') END FROM (
            SELECT DISTINCT CASE
                WHEN token IN ('Shape', 'NoBoxes') THEN NULL
                WHEN token = '' THEN CASE
                    WHEN NOT (rest GLOB '*_[0-9]_*' OR rest GLOB '*_1[0-6]_*') THEN NULL
                    WHEN instr('_1_3_5_7_9_11_13_15~', substr(rest, 5, length(rest) - 5)) = 1
                      OR instr('_2_4_6_8_10_12_14_16~', substr(rest, 5, length(rest) - 5)) = 1 THEN 'odd-even'
                    ELSE 'pencil-marks' END
                WHEN token IN ('Pair', 'PairX') AND instr(rest, '~_') > 0 THEN replace(lower(substr(
                    rest, instr(rest, '~_') + 2, instr(substr(rest, instr(rest, '~_') + 2), '~') - 1)), '%20', '-')
                WHEN token = 'Cage' THEN 'killer'
                WHEN token IN ('WhiteDot', 'BlackDot', 'StrictKropki') THEN 'kropki'
                WHEN token IN ('X', 'V', 'StrictXV') THEN 'xv'
                WHEN token = 'GreaterThan' THEN 'greater-than'
                WHEN token = 'AllDifferent' THEN 'extra-region'
                WHEN token GLOB 'Anti*' THEN 'anti-' || lower(substr(token, 5))
                ELSE lower(token) END AS word
            FROM (SELECT substr(value, 1, instr(value || '~', '~') - 1) AS token,
                         substr(value || '~', instr(value || '~', '~') + 1) AS rest
                  FROM (SELECT trim(value, '"') AS value FROM json_each('[' || replace(json_quote(p.puzzle), '.', '","') || ']')))
            ORDER BY word)) AS rules
FROM variant_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id;
