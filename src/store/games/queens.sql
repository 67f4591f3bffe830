-- The queens may come in any order and case, with spaces or commas between them.
CREATE TRIGGER queens_puzzle_update AFTER UPDATE OF n, queens ON queens_puzzle
WHEN NEW.n IS NOT OLD.n OR EXISTS (
    SELECT 1
    FROM (SELECT OLD.queens AS queens, -1 AS sign UNION ALL SELECT NEW.queens, 1) AS side,
         json_each('[' || replace(json_quote(lower(replace(side.queens, ',', ' '))), ' ', '","') || ']') AS square
    WHERE square.value <> '' GROUP BY square.value HAVING sum(side.sign) <> 0)
BEGIN INSERT INTO puzzle_edit VALUES ('queens', NEW.id, NEW.set_id, 'edited'); END;
