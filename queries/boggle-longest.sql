-- The longest words of all boards.
-- :set <boggle set> = NULL  only this set
-- :lexicon <boggle lexicon> = NULL  only this lexicon
-- :limit <integer> = 20  how many
SELECT w.word, length(w.word) AS letters, w.lexicon, p.id, p.name, p.board
FROM boggle_puzzle AS p
CROSS JOIN boggle_word AS w ON w.id = p.id
WHERE (:set IS NULL OR p.set_id = (SELECT id FROM puzzle_set WHERE name = :set))
  AND (:lexicon IS NULL OR w.lexicon = :lexicon)
ORDER BY letters DESC, w.word, p.id, w.lexicon
LIMIT :limit;
