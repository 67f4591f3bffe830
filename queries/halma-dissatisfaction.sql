-- The dissatisfaction of each starting position (question 7), and of a tidy one on its board.
-- :set <halma set> = NULL  only this set
-- :id <halma puzzle> = NULL  only this puzzle
WITH RECURSIVE line (at) AS (SELECT 0 UNION ALL SELECT at + 1 FROM line WHERE at < 63),
start AS (
    SELECT p.id, p.name, p.size, (SELECT count(*) FROM halma_pawn WHERE id = p.id) AS pawns,
           (SELECT sum(x + y) FROM halma_pawn WHERE id = p.id) AS dissatisfaction
    FROM halma_puzzle AS p
    JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
    WHERE (nullif(:set, '') IS NULL OR s.name = :set) AND (nullif(:id, '') IS NULL OR p.id = :id)
),
-- A tidy position fills the squares in order of distance.
tidy AS (
    SELECT size, row_number() OVER nearest AS pawns, sum(x.at + y.at) OVER nearest AS dissatisfaction
    FROM (SELECT DISTINCT size FROM start)
    JOIN line AS x ON x.at < size
    JOIN line AS y ON y.at < size
    WINDOW nearest AS (PARTITION BY size ORDER BY x.at + y.at, x.at)
)
SELECT start.id, start.name, size, pawns, start.dissatisfaction, tidy.dissatisfaction AS tidy
FROM start
JOIN tidy USING (size, pawns)
ORDER BY start.id
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN :set <> '' AND NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'halma' AND name = :set)
    THEN 'the parameter set must be the name of a halma set'
    WHEN :id <> '' AND NOT EXISTS (SELECT 1 FROM halma_puzzle WHERE id = :id)
    THEN 'the parameter id must be the id of a halma puzzle'
END), -1);
