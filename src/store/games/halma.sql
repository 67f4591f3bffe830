-- The pawns may be spaced in any way, or come in another order.
CREATE TRIGGER halma_puzzle_update AFTER UPDATE OF size, jumps, pawns ON halma_puzzle
WHEN (NEW.size, NEW.jumps) IS NOT (OLD.size, OLD.jumps) OR CASE
    WHEN json_valid(OLD.pawns) AND json_valid(NEW.pawns) THEN json(NEW.pawns) <> json(OLD.pawns)
    ELSE NEW.pawns IS NOT OLD.pawns END BEGIN
    INSERT INTO puzzle_edit VALUES ('halma', NEW.id, NEW.set_id, CASE
        WHEN (NEW.size, NEW.jumps) IS NOT (OLD.size, OLD.jumps) THEN 'edited'
        WHEN NOT (json_valid(OLD.pawns) AND json_valid(NEW.pawns)) THEN 'edited'
        WHEN json_type(NEW.pawns) <> json_type(OLD.pawns) OR EXISTS (
            SELECT 1
            FROM (SELECT OLD.pawns AS pawns, -1 AS sign UNION ALL SELECT NEW.pawns, 1) AS side, json_each(side.pawns) AS pawn
            GROUP BY pawn.value HAVING sum(side.sign) <> 0) THEN 'edited'
        ELSE 'reordered' END);
END;
