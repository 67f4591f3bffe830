-- Case matters only in `Qu`, which is one tile. Spaces part the rows of a board that has no other breaks.
CREATE TRIGGER boggle_puzzle_update AFTER UPDATE OF board, lexicon ON boggle_puzzle
WHEN NEW.lexicon IS NOT OLD.lexicon OR (
    SELECT count(DISTINCT replace(tiles, ' ', CASE WHEN instr(tiles, '/') THEN '' ELSE '/' END))
    FROM (SELECT lower(trim(replace(replace(replace(board, 'Qu', '[qu]'), '#', '.'), char(10), '/'))) AS tiles
          FROM (SELECT OLD.board AS board UNION ALL SELECT NEW.board))) > 1
BEGIN INSERT INTO puzzle_edit VALUES ('boggle', NEW.id, NEW.set_id, 'edited'); END;
