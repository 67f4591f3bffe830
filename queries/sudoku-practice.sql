-- Puzzles for practising a technique: they need it, and nothing harder. Those that need the fewest
-- other techniques come first.
-- :technique <sudoku technique>  such as x-wing
-- :set <sudoku set> = NULL  one set, or all
-- :limit <integer> = 20  how many
SELECT g.id, g.name, g.set_name, d.rating,
       (SELECT count(*) FROM sudoku_scale AS t WHERE (d.techniques >> t.bit) & 1) AS techniques,
       g.puzzle
FROM sudoku_grid AS g
JOIN sudoku_difficulty AS d ON d.id = g.id
WHERE d.technique = :technique AND (nullif(:set, '') IS NULL OR g.set_name = :set)
ORDER BY techniques, d.rating, g.id
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN :set <> '' AND NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'sudoku' AND name = :set)
    THEN 'the parameter set must be the name of a sudoku set'
    WHEN NOT EXISTS (SELECT 1 FROM sudoku_scale WHERE technique = :technique)
    THEN 'the parameter technique must name one, such as x-wing'
    WHEN EXISTS (
        SELECT 1 FROM sudoku_grid WHERE (nullif(:set, '') IS NULL OR set_name = :set)
        AND box_side = 3 AND id NOT IN (SELECT id FROM sudoku_difficulty)
    ) THEN 'some puzzles are not rated; run `puzzledb sudoku rate`'
END), nullif(:limit, ''), 20);
