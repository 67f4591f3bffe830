-- What is wrong with each ill-formed grid, including jumps that break condition (*).
-- :set <rockse set> = NULL  only this set
WITH
jump AS (
    SELECT id_grille, delta_i, delta_j FROM Saut
    UNION
    SELECT id_grille, delta_i, delta_j FROM SautBonus
),
extent AS (SELECT id_grille, max(i) AS i, max(j) AS j FROM Cases GROUP BY id_grille),
fault (id_grille, fault) AS (
    SELECT id_grille, 'no cells' FROM Grille WHERE id_grille NOT IN (SELECT id_grille FROM extent)
    UNION ALL
    SELECT id_grille, 'cells, but no row in Grille' FROM extent
    WHERE id_grille NOT IN (SELECT id_grille FROM Grille)
    UNION ALL
    SELECT id_grille, 'no default jump' FROM Grille WHERE id_grille NOT IN (SELECT id_grille FROM Saut)
    UNION ALL
    SELECT id_grille, 'the start (0,0) is a hole' FROM extent AS e
    WHERE NOT EXISTS (SELECT 1 FROM Cases AS c WHERE (c.id_grille, c.i, c.j) = (e.id_grille, 0, 0))
    UNION ALL
    SELECT id_grille, printf('the goal (%s,%s) is a hole', i, j) FROM extent AS e
    WHERE NOT EXISTS (SELECT 1 FROM Cases AS c WHERE (c.id_grille, c.i, c.j) = (e.id_grille, e.i, e.j))
    UNION ALL
    SELECT id_grille, printf('the cell (%s,%s) needs whole coordinates from 0', i, j) FROM Cases
    WHERE typeof(i) <> 'integer' OR typeof(j) <> 'integer' OR i < 0 OR j < 0
    UNION ALL
    SELECT id_grille, printf('the penalty at (%s,%s) is not a whole number', i, j) FROM Cases
    WHERE typeof(penalite) <> 'integer'
    UNION ALL
    SELECT id_grille, printf('the jump (%s,%s) ', delta_i, delta_j) || CASE
        WHEN typeof(delta_i) <> 'integer' OR typeof(delta_j) <> 'integer' THEN 'is not whole numbers'
        WHEN (delta_i, delta_j) = (0, 0) THEN 'goes nowhere'
        ELSE 'breaks condition (*)' END
    FROM jump
    WHERE typeof(delta_i) <> 'integer' OR typeof(delta_j) <> 'integer' OR (delta_i, delta_j) <= (0, 0)
    UNION ALL
    SELECT id_grille, printf('the bonus (%s,%s) is not a cell', i, j) FROM Bonus AS b
    WHERE NOT EXISTS (SELECT 1 FROM Cases AS c WHERE (c.id_grille, c.i, c.j) = (b.id_grille, b.i, b.j))
    UNION ALL
    SELECT DISTINCT id_grille, printf('SautBonus has (%s,%s), but Bonus has not', i, j) FROM SautBonus AS s
    WHERE NOT EXISTS (SELECT 1 FROM Bonus AS b WHERE (b.id_grille, b.i, b.j) = (s.id_grille, s.i, s.j))
)
SELECT id_grille, nom, fault
FROM fault LEFT JOIN Grille USING (id_grille)
WHERE nullif(:set, '') IS NULL OR id_grille IN (SELECT id FROM puzzle WHERE kind = 'rockse' AND set_name = :set)
ORDER BY id_grille, fault
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN :set <> '' AND NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'rockse' AND name = :set)
    THEN 'the parameter set must be the name of a rockse set'
END), -1);
