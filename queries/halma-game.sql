-- A stored game move by move, with the dissatisfaction after each.
-- :id <halma puzzle>  the puzzle
-- :method <text> = NULL  this method's game rather than the best
-- note: SELECT 'no such game is stored; `solve halma` finds one' WHERE NOT EXISTS (
-- note:     SELECT 1 FROM halma_result WHERE id = :id AND play IS NOT NULL AND method = coalesce(:method, method))
WITH game AS (
    SELECT play
    FROM halma_result
    WHERE id = :id AND iif(:method IS NULL, is_best, method = :method)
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
ORDER BY move;
