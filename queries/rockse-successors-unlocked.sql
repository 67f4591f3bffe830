-- The cells that one jump reaches from a cell once bonuses are unlocked.
-- Each row names its default jump, or the bonus cell that it needs.
-- :id0 <rockse puzzle>  the grid
-- :i0 <integer>  the cell's row
-- :j0 <integer>  the cell's column
WITH jump AS (
    SELECT delta_i, delta_j, code_saut, NULL AS bonus_i, NULL AS bonus_j FROM Saut WHERE id_grille = :id0
    UNION ALL
    SELECT delta_i, delta_j, NULL, i, j FROM SautBonus WHERE id_grille = :id0
)
SELECT c.i AS i_dest, c.j AS j_dest, c.penalite, code_saut, bonus_i, bonus_j
FROM jump
CROSS JOIN Cases AS c ON c.id_grille = :id0 AND c.i = :i0 + delta_i AND c.j = :j0 + delta_j
ORDER BY i_dest, j_dest, bonus_i, bonus_j
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN NOT EXISTS (SELECT 1 FROM rockse_puzzle WHERE id = :id0)
    THEN 'the parameter id0 must be the id of a rockse puzzle'
    WHEN nullif(:i0, '') IS NULL OR nullif(:j0, '') IS NULL
    THEN 'give the parameters i0 and j0'
END), -1);
