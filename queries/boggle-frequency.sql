-- The words that are on the most boards.
-- :set <boggle set> = NULL  only this set
-- :lexicon <boggle lexicon> = NULL  only this lexicon
-- :letters <integer> = 3  only words at least this long
-- :limit <integer> = 20  how many
SELECT w.lexicon, w.word, count(*) AS boards
FROM boggle_puzzle AS p
CROSS JOIN boggle_word AS w ON w.id = p.id
WHERE length(w.word) >= :letters
  AND (:set IS NULL OR p.set_id = (SELECT id FROM puzzle_set WHERE name = :set))
  AND (:lexicon IS NULL OR w.lexicon = :lexicon)
GROUP BY w.lexicon, w.word
ORDER BY boards DESC, w.word, w.lexicon
LIMIT :limit;
