-- Puzzles for practising a technique: they need it, and nothing harder. Those that need the fewest
-- other techniques come first.
-- :technique <sudoku technique>  such as x-wing
-- :set <sudoku set> = NULL  one set, or all
-- :limit <integer> = 20  how many
-- note: SELECT 'run `puzzledb sudoku rate`: ' || count(*) || ' not rated yet' FROM sudoku_grid
-- note: WHERE (:set IS NULL OR set_name = :set) AND id NOT IN (SELECT id FROM sudoku_difficulty) HAVING count(*) > 0
SELECT g.id, g.name, g.set_name, d.rating,
       (SELECT count(*) FROM sudoku_scale AS t WHERE (d.techniques >> t.bit) & 1) AS techniques,
       g.puzzle
FROM sudoku_grid AS g
JOIN sudoku_difficulty AS d ON d.id = g.id
WHERE d.technique = :technique AND (:set IS NULL OR g.set_name = :set)
ORDER BY techniques, d.rating, g.id
LIMIT :limit;
