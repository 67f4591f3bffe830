-- Sudokus of 6x6, 8x8, 10x10 and 12x12, whose boxes are not square and so have no box_side.
DROP VIEW sudoku_grid;
CREATE VIEW sudoku_grid AS
SELECT p.id, p.name, s.name AS set_name, p.puzzle,
       CASE length(p.puzzle) WHEN 16 THEN 2 WHEN 81 THEN 3 WHEN 256 THEN 4 WHEN 625 THEN 5 END AS box_side,
       length(replace(replace(p.puzzle, '.', ''), '0', '')) AS clues,
       (SELECT form FROM sudoku_canonical AS c WHERE c.id = p.id) AS canonical,
       CASE length(p.puzzle) WHEN 81 THEN 9 WHEN 16 THEN 4 WHEN 36 THEN 6 WHEN 64 THEN 8 WHEN 100 THEN 10
                             WHEN 144 THEN 12 WHEN 256 THEN 16 WHEN 625 THEN 25 END AS size
FROM sudoku_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id;

-- A grid that was typed in at one of those sizes was ill-formed, and can now be solved.
DELETE FROM sudoku_outcome
WHERE status = 'unsupported' AND id IN (SELECT id FROM sudoku_puzzle WHERE length(puzzle) IN (36, 64, 100, 144));
