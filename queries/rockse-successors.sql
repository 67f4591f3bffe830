-- Question 0b: the cells that one default jump reaches from a cell.
-- :id0 <rockse puzzle>  the grid
-- :i0 <integer>  the cell's row
-- :j0 <integer>  the cell's column
SELECT c.i AS i_dest, c.j AS j_dest, s.code_saut
FROM Saut AS s
JOIN Cases AS c
  ON c.id_grille = s.id_grille AND c.i = :i0 + s.delta_i AND c.j = :j0 + s.delta_j
WHERE s.id_grille = :id0
ORDER BY s.code_saut;
