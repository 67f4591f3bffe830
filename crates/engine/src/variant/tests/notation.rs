//! Reading, writing and refusing.

use super::{puzzle, random};
use crate::variant::notation::{MAX_TEXT, ReadError, read};
use crate::variant::{
    Cell, Kind, Layout, MAX_RULES, Puzzle, PuzzleError, Rule, Size, check, solve,
};
use crate::{Budget, Rng};

/// Ids that Solo made, each with its solution.
const SOLO: &str = include_str!("solo.txt");

fn any_puzzle(rng: &mut Rng) -> Puzzle {
    let size = Size::new(4 + rng.below(13)).unwrap();
    let grid = random::grid(rng, size);
    let mut rule = |_| {
        let kind = random::pick(rng, Kind::ALL);
        random::rule(rng, size, kind)
    };
    let rules = (0..6).filter_map(&mut rule).collect();
    let mut marks = random::marks(rng, &grid, size.area() - 6);
    marks[0] *= u16::from(rng.below(20) > 0);
    Puzzle::new(random::layout(rng, &grid), marks, rules).unwrap()
}

/// A link as ISS writes it, but with every sign escaped.
fn iss_link(puzzle: &Puzzle) -> String {
    let escaped = |byte: u8| match byte.is_ascii_alphanumeric() {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    let query = String::from_iter(puzzle.to_string().bytes().map(escaped));
    format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={query}")
}

#[test]
fn text_and_links_read_back_as_the_same_puzzle() {
    for index in 0..1500 {
        let puzzle = any_puzzle(&mut Rng::new(9, index));
        assert_eq!(read(&puzzle.to_string()).as_ref(), Ok(&puzzle), "{puzzle}");
        assert_eq!(read(&iss_link(&puzzle)).as_ref(), Ok(&puzzle), "{puzzle}");
    }
}

#[test]
fn other_spellings_are_written_the_usual_way() {
    for (text, usual) in [
        ("# a comment\n.Thermo~r1c1\n ~r1c2 ..", ".Thermo~R1C1~R1C2"),
        (".~R1C1_2_4_6~R1C1_4_6_8.Shape~9x9~1-9", ".~R1C1_4_6"),
        (".~RaCG_16.Shape~16x16", ".Shape~16x16.~RaCg_16"),
        (".~R1C1_1_3_5_7_9~R1C1_3", ".~R1C1_3.~R1C1_1_3_5_7_9"),
        (".Whisper~R1C1~R1C2", ".Whisper~5~R1C1~R1C2"),
        (".GreaterThan~R2C2~R1C2~R2C1", ".GreaterThan~R2C2~R1C2.GreaterThan~R2C2~R2C1"),
        (".PillArrow~2~R1C2~R1C1~R2C3~R2C2", ".PillArrow~2~R1C1~R1C2~R2C3~R2C2"),
        (".Skyscraper~R2~3~4", ".Skyscraper~R2~3~.Skyscraper~R2~~4"),
        (".AntiKing.AntiKing", ".AntiKing"),
        (".PairX~8H_xf8H_xf8H_B~_~R1C1~R1C2", ".PairX~8H_xf8H_xf8H_B~_nabner%20line~R1C1~R1C2"),
        ("https://example.org/?a=1&q=.Cage%7E3~R1C1~R1C2#top", ".Cage~3~R1C1~R1C2"),
        ("1... .... .... ...2", ".Shape~4x4.~R1C1_1~R4C4_2"),
    ] {
        assert_eq!(puzzle(text).to_string(), usual);
    }
    assert_eq!(puzzle(".~R1C1_2_4_6_8").rules(), [Rule::new(Kind::Even, vec![Cell::new(0, 0)])]);
}

#[test]
fn a_little_killer_may_be_listed_from_either_end() {
    let size = Size::new(6).unwrap();
    for first in size.cells() {
        let starts_diagonal =
            |&(down, right): &(i8, i8)| size.step(first, (-down, -right)).is_none();
        for step in [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().filter(starts_diagonal) {
            let rules = vec![Rule::little_killer(size.ray(first, step), 5)];
            let made = Puzzle::new(Layout::boxed(size), vec![size.digits(); 36], rules).unwrap();
            assert_eq!(puzzle(&made.to_string()), made);
        }
    }
}

#[test]
fn what_is_not_understood_is_refused_by_name() {
    for (text, name) in [
        (".Cage~3~R1C1~R1C2.Lunchbox~5~R1C1~R1C2~R1C3", "`Lunchbox`"),
        (".Thermo~VA~R1C1.Var~A", "`Var`"),
        (".Or.AntiKing.End", "`Or`"),
        (".Shape~6x9", "`6x9`"),
        (".Shape~9x9~0-8", "`9x9~0-8`"),
        (".Shape~6x6~9", "`6x6~9`"),
        (".Shape~17x17", "`17x17`"),
        (".Sum~0_=_1_-1~R1C1~R1C2", "`Sum with coefficients`"),
        (".SameValues~2~R1C1~R1C2~R5C5~R5C6", "`SameValues with sets of several cells`"),
        (".Pair~UFVQFUAFQAE~_Odd-Even%20Thermo~R1C2~R1C3", "`Pair Odd-Even Thermo`"),
        // The table of a negative difference, on one edge only.
        (".Shape~6x6.Pair~961rXv~_negative%20difference~R3C1~R3C2", "`Pair negative difference`"),
        (".Diagonal~2", "`Diagonal`"),
        (".Thermo~R1C1~RaC1", "R10C1, which is outside a 9x9 grid"),
        (".Thermo~R1C1", "needs 2 or more cells"),
        (".WhiteDot~R1C1~R2C2", "adjacent cells"),
        (".~R1C1_10", "`R1C1_10`"),
        (".Cage~x~R1C1", "a whole number"),
        (".Quad~R9C9~1", "outside"),
        (".LittleKiller~9~R5C5", "a cell on the border"),
        (".Shape~7x7.Windoku", "needs a size that has boxes"),
        (".Shape~8x8.Entropic~R1C1~R1C2", "thirds"),
        (".Shape~4x4.Jigsaw~0001111122223333", "region of R1C1 has 3 cells"),
        (".Shape~4x4.Shape~6x6", "one shape"),
        ("5x5:a", "`5x5`"),
        ("2x2q:p", "`q`"),
        ("2x2:o", "a number or a blank for each cell"),
        ("3x3:w:k:1:", "`w`"),
        ("3x3::k:1:2:", "81 numbers"),
        (&"<".repeat(81), "arrows that lead to a sum"),
        (&"2".repeat(729), "digits in their places"),
        (&".".repeat(80), "no known notation"),
        ("", "no known notation"),
    ] {
        let message = read(text).expect_err(text).to_string();
        assert!(message.contains(name), "{text}: {message}");
    }
}

#[test]
fn the_limits_hold() {
    assert_eq!(read(&" ".repeat(MAX_TEXT + 1)), Err(ReadError::TooLong(MAX_TEXT)));
    assert_eq!(puzzle(&".X~R1C1~R1C2".repeat(MAX_RULES)).rules().len(), MAX_RULES);
    assert_eq!(read(&".X~R1C1~R1C2".repeat(MAX_RULES + 1)), Err(PuzzleError::TooLarge.into()));
    let long = |cells: usize| format!(".Sum~300{}", "~R1C1".repeat(cells));
    assert_eq!(read(&long(256).repeat(65)), Err(PuzzleError::TooLarge.into()));
    assert!(read(&long(257)).unwrap_err().to_string().contains("more than 256 cells"));
}

#[test]
fn solo_ids_give_their_solutions() {
    for (id, solution) in SOLO.lines().map(|line| line.split_once(' ').unwrap()) {
        let answer = solve(&puzzle(id), 2, &Budget::default()).unwrap();
        assert_eq!((answer.count, answer.solution.unwrap().to_string().as_str()), (1, solution));
    }
    // Boxes that are taller than wide are not the usual ones.
    assert_eq!(puzzle("3x2:zj").layout().regions()[0].last(), Some(&Cell::new(2, 1)));
}

fn short_killer() -> String {
    format!("C<{}^.{}0{}j<<<<<<<<", "5".repeat(7), "5".repeat(9), "5".repeat(51))
}

fn numbered_killer() -> String {
    format!("3x3:d:k:769:769:{}770:770:", "3:".repeat(77))
}

fn pencil_marks() -> String {
    format!("12.....8.....5....{}", "123456789".repeat(79))
}

#[test]
fn the_forums_notations_are_read() {
    let text = puzzle(&short_killer()).to_string();
    assert!(text.starts_with(".Cage~12~R1C1~R1C2~R2C1.Cage~5~R1C3"), "{text}");
    assert!(text.contains(".Cage~0~R2C2~R3C3.") && text.contains(".Cage~45~R9C1~R9C2~"), "{text}");
    let killer = ".Diagonal~1.Diagonal~-1.Cage~3~R1C1~R1C2.Cage~3~R9C8~R9C9";
    assert_eq!(puzzle(&numbered_killer()).to_string(), killer);
    assert_eq!(puzzle(&pencil_marks()).to_string(), ".~R1C1_1_2_8~R1C2_5");
}

#[test]
fn damaged_text_is_refused_or_is_a_sound_puzzle() {
    const SPLINTERS: [&str; 14] =
        [".", "~", "_", ":", ",", "0", "9", "g", "z", "é", "%", "<", "65535", "R1C1"];
    let fixed = SOLO.split_whitespace().map(str::to_owned);
    let fixed: Vec<_> = fixed.chain([short_killer(), numbered_killer(), pencil_marks()]).collect();
    let mut accepted = 0;
    for index in 0..6000 {
        let rng = &mut Rng::new(10, index);
        let mut text = match index % 4 {
            0 => iss_link(&any_puzzle(rng)),
            1 => any_puzzle(rng).to_string(),
            _ => fixed[rng.below(fixed.len())].clone(),
        };
        for _ in 0..=rng.below(3) {
            let start = text.floor_char_boundary(rng.below(text.len()));
            let end = text.floor_char_boundary(start + random::pick(rng, &[0, 1, 1, 1, 5]));
            let splinter = if rng.below(3) == 0 { "" } else { random::pick(rng, &SPLINTERS) };
            text.replace_range(start..end, splinter);
        }
        let Ok(puzzle) = read(&text) else { continue };
        accepted += 1;
        assert_eq!(read(&puzzle.to_string()).as_ref(), Ok(&puzzle), "{text}");
        let budget = Budget::default().with_timeout(std::time::Duration::from_millis(5));
        if let Some(solution) = solve(&puzzle, 1, &budget).ok().and_then(|answer| answer.solution) {
            assert_eq!(check(&puzzle, &solution), Ok(()), "{text}");
        }
    }
    assert!((200..3000).contains(&accepted), "{accepted}");
}
