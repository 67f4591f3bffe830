-- Question 0c: the successor with the least local cost. The smallest code_saut breaks a tie.
-- :id0 <rockse puzzle>  the grid
-- :i0 <integer>  the cell's row
-- :j0 <integer>  the cell's column
-- ties: cout_local
SELECT dest.i AS i_dest, dest.j AS j_dest, s.code_saut, here.penalite + dest.penalite AS cout_local
FROM Cases AS here
JOIN Saut AS s ON s.id_grille = here.id_grille
JOIN Cases AS dest
  ON dest.id_grille = s.id_grille AND dest.i = here.i + s.delta_i AND dest.j = here.j + s.delta_j
WHERE here.id_grille = :id0 AND here.i = :i0 AND here.j = :j0
ORDER BY cout_local, s.code_saut
LIMIT 1;
