-- A stored game move by move, with the dissatisfaction after each.
-- :id <halma puzzle>  the puzzle
-- :method <text> = NULL  this method's game rather than the best
WITH game AS (
    SELECT play
    FROM halma_result
    WHERE id = :id AND iif(nullif(:method, '') IS NULL, is_best, method = :method)
    ORDER BY play IS NULL, dissatisfaction, moves
    LIMIT 1
),
move AS (
    SELECT m.key + 1 AS move, m.value AS path,
           m.value ->> '$[0][0]' AS from_x, m.value ->> '$[0][1]' AS from_y,
           m.value ->> '$[#-1][0]' AS to_x, m.value ->> '$[#-1][1]' AS to_y
    FROM game
    CROSS JOIN json_each(game.play) AS m
)
SELECT move, from_x, from_y, to_x, to_y,
       iif((from_x + from_y + to_x + to_y) % 2, 0, json_array_length(path) - 1) AS jumps,
       from_x + from_y - to_x - to_y AS gain,
       (SELECT sum(x + y) FROM halma_pawn WHERE id = :id)
           - sum(from_x + from_y - to_x - to_y) OVER (ORDER BY move) AS dissatisfaction,
       path
FROM move
ORDER BY move
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN NOT EXISTS (SELECT 1 FROM halma_puzzle WHERE id = :id)
    THEN 'the parameter id must be the id of a halma puzzle'
    WHEN NOT EXISTS (SELECT 1 FROM game WHERE play IS NOT NULL)
     AND NOT EXISTS (SELECT 1 FROM halma_result WHERE id = :id AND method = 'best' AND status = 'unsupported')
    THEN 'no such game is stored; run `puzzledb solve halma`, with `--method NAME` for another method'
END), -1);
