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
  AND (nullif(:set, '') IS NULL OR p.set_id = (SELECT id FROM puzzle_set WHERE name = :set))
  AND (nullif(:lexicon, '') IS NULL OR w.lexicon = :lexicon)
ORDER BY p.id, w.lexicon
-- Fails if something is missing. A query can raise an error only as a bad JSON path.
LIMIT coalesce(json_extract('{}', CASE
    WHEN :set <> '' AND NOT EXISTS (SELECT 1 FROM puzzle_set WHERE kind = 'boggle' AND name = :set)
    THEN 'the parameter set must be the name of a boggle set'
    WHEN nullif(:word, '') IS NULL
    THEN 'give the parameter word'
    WHEN /*! FALSE AND */ lower(:word) GLOB '*[^a-z]*' AND NOT EXISTS (
        SELECT 1 FROM boggle_found WHERE instr(words, '"' || lower(:word) || '":')
    ) THEN 'only puzzledb spells accents as a lexicon does; run `puzzledb query boggle-containing`'
    WHEN EXISTS (
        SELECT 1 FROM boggle_board AS b
        WHERE (nullif(:set, '') IS NULL OR b.set_name = :set) AND (nullif(:lexicon, '') IS NULL OR b.lexicon = :lexicon)
          AND NOT EXISTS (SELECT 1 FROM boggle_found AS f WHERE f.id = b.id AND f.lexicon = b.lexicon)
          AND NOT EXISTS (SELECT 1 FROM boggle_result AS r WHERE r.id = b.id AND r.is_best AND r.status = 'unsupported')
    ) THEN 'some boards have no words stored; run `puzzledb solve boggle`'
    WHEN :lexicon <> '' AND NOT EXISTS (
        SELECT 1 FROM boggle_found JOIN boggle_board AS b USING (id) WHERE boggle_found.lexicon = :lexicon
        AND (nullif(:set, '') IS NULL OR set_name = :set)
    ) THEN 'no board is solved with that lexicon; run `puzzledb solve boggle --lexicon NAME`'
END), -1);
