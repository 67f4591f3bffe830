-- The boards that contain a word, with its path on each.
-- :word <boggle word>  the word
-- :set <boggle set> = NULL  only this set
-- :lexicon <boggle lexicon> = NULL  only this lexicon
SELECT p.id, p.name, p.board, w.lexicon, w.path
FROM boggle_puzzle AS p
CROSS JOIN boggle_word AS w ON w.id = p.id
WHERE w.word = lower(:word)
  -- A search of the packed words spares unpacking the boards that lack it.
  AND p.id IN (SELECT id FROM boggle_found WHERE instr(words, '"' || lower(:word) || '":'))
  AND (:set IS NULL OR p.set_id = (SELECT id FROM puzzle_set WHERE name = :set))
  AND (:lexicon IS NULL OR w.lexicon = :lexicon)
ORDER BY p.id, w.lexicon;
