-- A Sudoku's result has '' for a solution that is the imported one, which is then stored once.

DROP VIEW IF EXISTS sudoku_result;
CREATE VIEW sudoku_result AS
SELECT o.id, p.name, s.name AS set_name, m.name AS method, m.options,
       o.status, o.detail, o.is_best, o.run_id, o.seconds,
       p.puzzle, CAST(CASE o.solution WHEN '' THEN p.solution ELSE o.solution END AS TEXT) AS solution,
       o.solution_count, o.count_is_exact, o.grade,
       p.solution AS given_solution, o.given_ok, o.states
FROM sudoku_puzzle AS p
JOIN puzzle_set AS s ON s.id = p.set_id AND p.id BETWEEN s.first_id AND s.last_id
JOIN sudoku_outcome AS o ON o.id = p.id
JOIN method AS m ON m.id = o.method_id;

DROP VIEW IF EXISTS sudoku_solution;
CREATE VIEW sudoku_solution AS
SELECT o.id, CAST(CASE o.solution WHEN '' THEN p.solution ELSE o.solution END AS TEXT) AS solution
FROM sudoku_outcome AS o
CROSS JOIN sudoku_puzzle AS p
CROSS JOIN puzzle_set AS s
WHERE p.id = o.id AND s.id = p.set_id AND o.is_best AND o.solution IS NOT NULL
UNION ALL
SELECT l.id, l.solution
FROM sudoku_other_solution AS l
CROSS JOIN sudoku_outcome AS o
CROSS JOIN sudoku_puzzle AS p
CROSS JOIN puzzle_set AS s
WHERE o.id = l.id AND o.method_id = l.method_id AND o.is_best AND p.id = l.id AND s.id = p.set_id;
