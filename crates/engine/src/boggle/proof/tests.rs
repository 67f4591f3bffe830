use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Rng;
use crate::boggle::{Lexicon, WordRules, check};

fn lexicon(words: &[String], qu: bool) -> Lexicon {
    let rules = WordRules { letters: "ñ,ä=ae".parse().unwrap(), ..WordRules::usual(qu) };
    Lexicon::compile(words.iter().map(String::as_str), &rules).unwrap().0
}

/// What all the pieces find, in order.
fn found(stock: &Stock, size: (usize, usize), goal: Goal, budget: &Budget) -> Vec<(String, u32)> {
    let proof = Proof::new(stock.clone(), size, goal).unwrap();
    let boards = (0..proof.pieces()).flat_map(|piece| proof.run(piece, budget).unwrap());
    let mut boards = Vec::from_iter(boards.map(|(board, score)| (board.to_string(), score)));
    boards.sort();
    boards
}

/// Every way to give each cell a face of a die, as tiles are written. A die is used once unless `repeats`.
fn every_board(
    dice: &[Vec<String>],
    repeats: bool,
    (rows, columns): (usize, usize),
) -> BTreeSet<String> {
    let mut starts = BTreeSet::from([(String::new(), 0u32)]);
    for cell in 0..rows * columns {
        let gap = if cell > 0 && cell % columns == 0 { "/" } else { "" };
        let mut longer = BTreeSet::new();
        for (text, used) in starts {
            for (die, faces) in dice.iter().enumerate().filter(|(die, _)| used >> die & 1 == 0) {
                let used = used | u32::from(!repeats) << die;
                let tile = |face: &String| {
                    if face.is_empty() { ".".to_owned() } else { format!("[{face}]") }
                };
                longer
                    .extend(faces.iter().map(|face| (format!("{text}{gap}{}", tile(face)), used)));
            }
        }
        starts = longer;
    }
    starts.into_iter().map(|(text, _)| text).collect()
}

/// The score of each of some boards, by the checker, under its first turn.
fn scores(boards: BTreeSet<String>, lexicon: &Lexicon) -> BTreeMap<String, u32> {
    let played = |text: String| {
        let text = if lexicon.qu() { text.replace("[qu]", "q") } else { text };
        lexicon.play(&Board::as_written(&text).unwrap()).first_turn()
    };
    let boards = std::collections::HashSet::<Board>::from_iter(boards.into_iter().map(played));
    boards.iter().map(|board| (board.to_string(), check::totals(board, lexicon).score)).collect()
}

/// Both goals must agree with the scores of all the boards. `rank` picks the least score to list.
fn agree(
    stock: &Stock,
    size: (usize, usize),
    scores: &BTreeMap<String, u32>,
    rank: usize,
    budget: &Budget,
) {
    let mut ranked = Vec::from_iter(scores.values().copied());
    ranked.sort_unstable_by_key(|&score| !score);
    let (best, least) = (ranked[0], ranked[rank.min(ranked.len() - 1)].max(1));
    let due = scores
        .iter()
        .filter(|(_, score)| **score >= least)
        .map(|(board, score)| (board.clone(), *score));
    assert_eq!(found(stock, size, Goal::AtLeast(least), budget), Vec::from_iter(due));
    assert_eq!(found(stock, size, Goal::Beat(best), budget), []);
    let better = found(stock, size, Goal::Beat(least - 1), budget);
    assert!(better.iter().all(|(board, score)| scores[board] == *score));
    assert_eq!(better.iter().map(|it| it.1).max().unwrap_or(0), best);
}

fn small(terms: usize) -> Budget {
    Budget::default().with_memory(terms * TERM_BYTES)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_letters_agree_with_every_board(
        words in prop::collection::vec("([aest]|qu){3,6}", 20..300),
        (qu, rank, is_cut) in (any::<bool>(), 0..200usize, any::<bool>()),
        size in prop::sample::select(vec![(2, 2), (2, 3), (3, 2)]),
    ) {
        let (lexicon, letters) = (lexicon(&words, qu), ["a", "e", "s", "t", "q", "u"]);
        let stock = Stock::dice(&lexicon, vec![letters; 6]);
        let scores = scores(every_board(&[letters.map(String::from).into()], true, size), &lexicon);
        agree(&stock, size, &scores, rank, &if is_cut { small(2000) } else { Budget::default() });
        // The rest of the alphabet is in no word.
        let best = scores.values().copied().max().unwrap();
        let better = found(&Stock::letters(&lexicon), size, Goal::Beat(best.saturating_sub(2)), &Budget::default());
        prop_assert_eq!(better.iter().map(|it| it.1).max().unwrap_or(0), best);
    }

    #[test]
    fn dice_agree_with_every_throw(
        words in prop::collection::vec("([aeñt]|qu|th|ä){3,5}", 50..400),
        dice in prop::collection::vec(prop::collection::vec("[aeéñtqhä]|qu|th|ae|", 2), 6),
        (qu, rank, seed) in (any::<bool>(), 0..100usize, any::<u64>()),
        size in prop::sample::select(vec![(2, 2), (2, 3)]),
    ) {
        let lexicon = lexicon(&words, qu);
        let stock = Stock::dice(&lexicon, dice.iter().map(|die| die.iter().map(String::as_str)));
        let scores = scores(every_board(&dice, false, size), &lexicon);
        agree(&stock, size, &scores, rank, &Budget::default());
        let (board, totals) = stock.anneal(size, &mut Rng::new(seed, 0), &Budget::default()).unwrap();
        prop_assert_eq!(scores.get(&board.first_turn().to_string()), Some(&totals.score));
    }
}

/// So many words of these letters, of 3 to `longest`.
fn random_words(letters: &str, count: usize, longest: usize) -> Vec<String> {
    let (letters, mut rng) = (Vec::from_iter(letters.chars()), Rng::new(3, 0));
    let word =
        |_| (0..3 + rng.below(longest - 2)).map(|_| letters[rng.below(letters.len())]).collect();
    (0..count).map(word).collect()
}

#[test]
fn larger_boards_agree_with_every_board() {
    for (letters, size, words, longest) in [("ast", (3, 3), 150, 9), ("at", (3, 4), 40, 12)] {
        let lexicon = lexicon(&random_words(letters, words, longest), false);
        let faces = Vec::from_iter(letters.chars().map(String::from));
        let stock = Stock::dice(&lexicon, vec![faces.iter().map(String::as_str); 12]);
        let scores = scores(every_board(std::slice::from_ref(&faces), true, size), &lexicon);
        agree(&stock, size, &scores, 60, &Budget::default());
    }
}

/// The class is a board with a few cells left open.
#[test]
fn a_class_of_the_largest_size_agrees_with_its_boards() {
    let lexicon = lexicon(&random_words("aestrn", 3000, 8), false);
    let mut cells = Vec::from_iter("rsetnaesetrasnet".split_inclusive(|_| true));
    (cells[0], cells[5], cells[7], cells[14]) = ("aest", "aer", "nrst", "aestrn");
    let mut boards = vec![String::new()];
    for letters in &cells {
        boards = letters
            .chars()
            .flat_map(|it| boards.iter().map(move |start| format!("{start}{it}")))
            .collect();
    }
    let scores = scores(boards.into_iter().collect(), &lexicon);
    let least = scores.values().max().unwrap() * 9 / 10;
    let proof = Proof::new(Stock::letters(&lexicon), (4, 4), Goal::AtLeast(least)).unwrap();
    let found = proof.run_class(&cells, &Budget::default()).unwrap();
    let found =
        BTreeMap::from_iter(found.into_iter().map(|(board, score)| (board.to_string(), score)));
    assert_eq!(found, scores.into_iter().filter(|it| it.1 >= least).collect());
}

#[test]
fn a_domain_too_wide_for_a_key_is_cut() {
    let faces = Vec::from_iter(
        "bcdfgh".chars().flat_map(|a| "aeioub".chars().map(move |b| format!("{a}{b}"))),
    );
    let words =
        ["babebi", "babeca", "becaba", "hbhubb", "hubbhb", "hbbbhu", "hbbbhuhu"].map(String::from);
    let lexicon = lexicon(&words, false);
    let stock = Stock::dice(&lexicon, vec![faces.iter().map(String::as_str); 4]);
    let found = found(&stock, (2, 2), Goal::AtLeast(16), &Budget::default());
    assert_eq!(found, [("[bb][hb]/[hu][hu]".to_owned(), 20), ("[bb][hu]/[hu][hb]".to_owned(), 20)]);
}

/// Its 5,040 anagrams are more than tags tell apart, and with them the bound of a class overflows.
#[test]
fn a_lexicon_of_anagrams_is_counted_in_full() {
    let mut words = vec![String::new()];
    for letter in "abcdefg".chars() {
        let insertions = |word: &String| {
            Vec::from_iter(
                (0..=word.len()).map(|at| format!("{}{letter}{}", &word[..at], &word[at..])),
            )
        };
        words = words.iter().flat_map(insertions).collect();
    }
    let (lexicon, cells) =
        (lexicon(&words, false), ["ab", "ab", "c", "d", "e", "f", "g", "ab", "abc"]);
    let board = Board::as_written("abc/def/gab").unwrap();
    let score = check::totals(&board, &lexicon).score;
    let proof = Proof::new(Stock::letters(&lexicon), (3, 3), Goal::AtLeast(score)).unwrap();
    assert!(
        proof.run_class(&cells, &Budget::default()).unwrap().contains(&(board.first_turn(), score))
    );
}

#[test]
fn a_piece_stops_at_its_budget_and_at_too_many_boards() {
    let lexicon = lexicon(&["tst".to_owned()], false);
    let proof = Proof::new(Stock::letters(&lexicon), (3, 3), Goal::AtLeast(1)).unwrap();
    let consonants = proof.pieces() - 1;
    assert_eq!(proof.run(consonants, &Budget::default()).unwrap().len(), Proof::MOST_BOARDS + 1);
    assert_eq!(
        proof.run(consonants, &Budget::default().with_timeout(Duration::ZERO)),
        Err(Stop::Time)
    );
    assert_eq!(proof.run(consonants, &small(1)), Err(Stop::Memory));
    let refusal = |stock, size| Proof::new(stock, size, Goal::Beat(0)).unwrap_err();
    assert_eq!(refusal(Stock::letters(&lexicon), (3, 6)), BoardError::Unprovable(18, 16));
    assert_eq!(refusal(Stock::dice(&lexicon, [["a"]; 5]), (2, 3)), BoardError::Dice(5, 6));
}
