use std::collections::BTreeSet;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::check::Fault;
use super::game::{Level, partner};
use super::*;
use crate::{Budget, Rng, Stop};

fn lexicon(words: &str, qu: bool) -> Lexicon {
    Lexicon::compile(words.split(' '), &WordRules::usual(qu)).unwrap().0
}

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

/// The words of a board, on which every method and the checker must agree.
fn agreed(solver: &mut Solver, board: &Board, lexicon: &Lexicon) -> Vec<Found> {
    let budget = Budget::default();
    let words = bisect::words(board, lexicon, &budget).unwrap();
    assert_eq!(solver.words(board, &budget).unwrap(), words, "{board}");
    assert_eq!(solver.score(board, &budget).unwrap(), Totals::of(&words), "{board}");
    assert_eq!(check::totals(board, lexicon), Totals::of(&words), "{board}");
    assert_eq!(check::list(board, lexicon, &words), Ok(()));
    words
}

fn any_board() -> impl Strategy<Value = Board> {
    (2..8usize, 2..8usize).prop_flat_map(|(rows, columns)| {
        let row = prop::collection::vec(r"[aezqu]|[aez]|[aez]|\.|\[[aequ]{2,3}\]", columns);
        let rows = prop::collection::vec(row.prop_map(|tiles| tiles.concat()), rows);
        rows.prop_map(|rows| board(&rows.join("/")))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_method_finds_the_words_that_the_checker_accepts(
        boards in prop::collection::vec(any_board(), 3),
        list in prop::collection::btree_set("[aezqu]{3,5}|[aez]{3,9}", 1..120),
        qu: bool,
    ) {
        let (lexicon, _) = Lexicon::compile(list.iter().rev().map(String::as_str), &WordRules::usual(qu)).unwrap();
        prop_assert!(lexicon.words().iter().eq(&list));
        let mut solver = Solver::new(&lexicon);
        for board in &boards {
            let words = agreed(&mut solver, board, &lexicon);
            let good = list.iter().filter(|word| check::word(board, &lexicon, word).is_ok());
            prop_assert!(words.iter().map(|found| &found.word).eq(good));
            prop_assert_eq!(&board.to_string().parse::<Board>().unwrap(), board);
        }
    }

    #[test]
    fn a_lexicon_with_its_own_letters_plays_as_one_in_which_they_are_respelt(
        rows in prop::collection::vec(r"([aeñäéÅžøÆ]|\[[añä]{2,3}\]|\.){4}", 2..10),
        list in prop::collection::vec("[aeñäéåžøæ]{3,5}", 60..200),
        shortest in 3..5usize,
    ) {
        let respelt = |text: &str| {
            let spelling = |letter| match letter {
                'ä' => "ae".to_owned(),
                _ => "åæñøž".chars().zip('v'..).find(|it| it.0 == letter).map_or(letter, |it| it.1).into(),
            };
            text.to_lowercase().chars().map(spelling).collect::<String>()
        };
        let rules = WordRules { qu: false, shortest, letters: "ñ,ä=ae,å,ž,ø,æ".parse().unwrap() };
        let (own, _) = Lexicon::compile(list.iter().map(String::as_str), &rules).unwrap();
        let own = Lexicon::from_bytes(own.to_bytes()).unwrap();
        prop_assert_eq!(own.rules(), &rules);
        let written = Board::as_written(&rows.join("/")).unwrap();
        prop_assert_eq!(&Board::as_written(&written.to_string()).unwrap(), &written);
        let found = agreed(&mut Solver::new(&own), &written, &own);

        let plain = lexicon(&respelt(&list.join(" ")), false);
        let tiles = written.cells().map(|cell| match written.tile(cell) {
            Some(tile) => format!("[{}]{}", respelt(tile), if cell.1 == 3 { "/" } else { "" }),
            None => format!(".{}", if cell.1 == 3 { "/" } else { "" }),
        });
        let expected = bisect::words(&board(&tiles.collect::<String>()), &plain, &Budget::default()).unwrap();
        let expected = expected.iter().filter(|it| it.word.len() >= shortest);
        prop_assert_eq!(
            found.iter().map(|it| (respelt(&it.word), it.points())).collect::<Vec<_>>(),
            expected.map(|it| (it.word.clone(), it.points())).collect::<Vec<_>>()
        );
    }

    #[test]
    fn text_is_refused_or_prints_back_as_the_same_board(text in r"[a-cQuéŒ\[\]./# \n\u{301}7]{0,12}") {
        if let Ok(parsed) = text.parse::<Board>() {
            prop_assert_eq!(board(&parsed.to_string()), parsed);
        }
        if let Ok(written) = Board::as_written(&text) {
            prop_assert_eq!(Board::as_written(&written.to_string()), Ok(written));
        }
    }
}

#[test]
fn boards_are_read_as_people_write_them() {
    for (text, meant) in [
        ("ABCD", "ab/cd"),
        ("abc def", "abc/def"),
        ("a b c\r\nd e f\r\n", "abc/def"),
        ("a b c d", "ab/cd"),
        (r#"["abc", "def"]"#, "abc/def"),
        ("['a', 'Qu', 'c', 'd']", "a[qu]/cd"),
        ("[['a', 'th'], ['c', '.']]", "a[th]/c."),
        ("Qua/bc", "[qu]a/bc"),
        ("QUA/BC", "[qu]a/bc"),
        ("Qua/bcd", "qua/bcd"),
        ("qua/qub", "qua/qub"),
        ("e\u{301}Œ/#[TH]", "e[oe]/.[th]"),
    ] {
        assert_eq!(board(text).to_string(), meant, "{text:?}");
    }
    for (text, error) in [
        ("", BoardError::Empty),
        ("abcdef", BoardError::NotSquare(6)),
        ("abc/de", BoardError::Ragged { row: 2, found: 2, expected: 3 }),
        ("ab/c3", BoardError::Symbol('3')),
        ("ab/c[th", BoardError::Tile("[th".into())),
        ("ab/c[]", BoardError::Tile("[]".into())),
        (&"a".repeat(33 * 33), BoardError::Size(33, 33)),
    ] {
        assert_eq!(text.parse::<Board>(), Err(error));
    }
}

#[test]
fn a_list_is_folded_and_its_dropped_entries_are_explained() {
    let entries = ["Œuf", "été", "ETE", "", "au", "a-t-il", "l’eau", "a b c", "mp3", "etc."];
    let (lexicon, dropped) = Lexicon::compile(entries, &Default::default()).unwrap();
    assert_eq!(lexicon.words(), ["ete", "oeuf"]);
    let flaws: Vec<_> = dropped.iter().map(|&(_, flaw)| flaw).collect();
    use Flaw::*;
    assert_eq!(flaws, [TooShort, Hyphen, Apostrophe, Space, Digit, Symbol, Repeat]);
    assert_eq!(Lexicon::compile(["a"], &Default::default()).unwrap_err(), LexiconError::Empty);
}

#[test]
fn the_stored_form_loads_again_unless_it_is_damaged() {
    let bytes = lexicon("quit quits suit suits", true).to_bytes();
    let loaded = Lexicon::from_bytes(bytes.clone()).unwrap();
    assert_eq!(loaded.words(), ["quit", "quits", "suit", "suits"]);
    assert!(loaded.qu());
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= 4;
        assert!(Lexicon::from_bytes(damaged).is_err());
        assert!(Lexicon::from_bytes(bytes[..at].to_vec()).is_err());
    }
}

#[test]
fn q_reads_qu_and_counts_two_letters_only_if_the_lexicon_says_so() {
    for (qu, word, score) in [(true, "quits", 2), (false, "qis", 1)] {
        let lexicon = lexicon("quits qis", qu);
        let words = agreed(&mut Solver::new(&lexicon), &board("qi/ts"), &lexicon);
        assert_eq!((words.len(), words[0].word.as_str(), words[0].points()), (1, word, score));
    }
}

#[test]
fn a_board_with_a_flood_of_paths_is_scored_or_stopped_by_the_budget() {
    let flat = board(&"a".repeat(25));
    let short = lexicon("aaa aaaaaaaa", false);
    assert_eq!(Solver::new(&short).score(&flat, &Budget::default()).unwrap().score, 12);
    let long = lexicon(&"a".repeat(26), false);
    let budget = Budget::default().with_timeout(Duration::from_millis(10));
    assert_eq!(Solver::new(&long).score(&flat, &budget), Err(Stop::Time));
    assert_eq!(bisect::words(&flat, &long, &budget), Err(Stop::Time));
}

#[test]
fn the_checker_names_what_is_wrong_with_a_path() {
    let (board, lexicon) = (board("tea/s.t"), lexicon("tea set tet", false));
    let fault = |word, path: &[Cell]| {
        check::list(&board, &lexicon, &[Found::new(word, path.to_vec())]).unwrap_err().1
    };
    assert_eq!(fault("tea", &[(0, 0), (1, 1)]), Fault::NoTile((1, 1)));
    assert_eq!(fault("tea", &[(0, 0), (0, 2)]), Fault::Gap((0, 0), (0, 2)));
    assert_eq!(fault("tet", &[(0, 0), (0, 1), (0, 0)]), Fault::Reused((0, 0)));
    assert_eq!(fault("set", &[(0, 0), (0, 1), (0, 2)]), Fault::Misspelt("tea".into()));
    assert_eq!(fault("eat", &[(0, 1), (0, 2), (1, 2)]), Fault::NotInLexicon);
    let tea = Found::new("tea", vec![(0, 0), (0, 1), (0, 2)]);
    assert_eq!(check::list(&board, &lexicon, &[tea.clone(), tea]), Err(("tea", Fault::Repeated)));
}

#[test]
fn a_shake_uses_each_die_once() {
    /// Gives `tile` a die of its own, moving other tiles to other dice if need be.
    fn seat(tile: u8, dice: &[&str], seats: &mut [u8], tried: &mut BTreeSet<usize>) -> bool {
        (0..dice.len()).any(|die| {
            let free = dice[die].as_bytes().contains(&tile)
                && tried.insert(die)
                && (seats[die] == 0 || seat(seats[die], dice, seats, tried));
            seats[die] = if free { tile } else { seats[die] };
            free
        })
    }
    for dice in [Dice::French, Dice::English, Dice::English5] {
        let faces: Vec<_> = dice.faces().collect();
        let mut corners = BTreeSet::new();
        for index in 0..200 {
            let board = dice.shake(&mut Rng::new(1, index));
            let mut seats = vec![0; faces.len()];
            for tile in &board.tiles {
                assert!(seat(tile.letters()[0], &faces, &mut seats, &mut BTreeSet::new()));
            }
            corners.insert(board.tiles[0].letters()[0]);
        }
        assert!(corners.len() > 12, "one die stays in the corner");
    }
}

#[test]
fn a_stronger_partner_finds_more() {
    let words: Vec<_> = (0..400).map(|k| Found::new("a".repeat(3 + k % 4), vec![])).collect();
    let levels = [Level::Beginner, Level::Casual, Level::Expert, Level::Perfect];
    let counts = levels.map(|level| partner(&words, level, &mut Rng::new(1, 0)).len());
    assert!(counts.is_sorted_by(|a, b| a < b) && counts[0] > 0 && counts[3] == 400, "{counts:?}");
}

#[test]
fn annealing_finds_the_best_small_board() {
    let lexicon = lexicon("tea eat ate seat east teas zoo zoos ooze", false);
    let (board, totals) =
        anneal(&lexicon, (2, 2), &mut Rng::new(1, 0), &Budget::default()).unwrap();
    assert_eq!(totals.score, 6);
    assert_eq!(agreed(&mut Solver::new(&lexicon), &board, &lexicon).len(), 6);
}

#[cfg(all(feature = "lexicon-en", feature = "lexicon-fr"))]
#[test]
fn the_built_in_lexicons_are_full_lists_on_which_the_methods_agree() {
    for (lexicon, dice, form) in [
        (Lexicon::english(), Dice::English5, "plastering"),
        (Lexicon::french(), Dice::French, "chanterions"),
    ] {
        assert!(lexicon.word_count() > 190_000 && lexicon.contains(form));
        assert_eq!(lexicon.words().len(), lexicon.word_count());
        let mut solver = Solver::new(&lexicon);
        assert!(agreed(&mut solver, &board("perslatgsineters"), &lexicon).len() > 900);
        for index in 0..20 {
            agreed(&mut solver, &dice.shake(&mut Rng::new(2, index)), &lexicon);
        }
    }
}

#[test]
fn letters_are_accented_ones_with_one_rule_each() {
    let read = |text: &str| text.parse::<Letters>().map(|letters| letters.to_string());
    assert_eq!(read("n\u{303}; Ä = AE ä=ae, ß=ß"), Ok("ß,ä=ae,ñ".into()));
    assert_eq!(read("ä=ae,ä"), Err(LettersError::Repeated('ä')));
    assert_eq!(read("ą ć ę ł ń ó"), Err(LettersError::TooMany(6)));
    for text in ["n", "ä=", "ä=aee", "ä=ö", "äö", "я", "÷"] {
        assert_eq!(read(text), Err(LettersError::Rule(text.into())));
    }
}
