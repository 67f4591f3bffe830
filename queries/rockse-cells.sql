-- Question 0a: the cells of a grid and their penalties, sorted by i and then j.
-- :id0 <rockse puzzle>  the grid
-- order: required
SELECT i, j, penalite
FROM Cases
WHERE id_grille = :id0
ORDER BY i, j;
