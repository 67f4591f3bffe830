//! The checker, on right answers and wrong ones.

use super::{puzzle, random};
use crate::Rng;
use crate::variant::{Cell, Fault, Grid, Kind, Layout, Puzzle, Rule, Size, check, check_so_far};

const GRID: &str = "
    534678912
    672195348
    198342567
    859761423
    426853791
    713924856
    961537284
    287419635
    345286179";

fn grid() -> Grid {
    GRID.parse().unwrap()
}

/// A rule on cells that are written as a row and a column each: `"11 12"`.
fn rule(kind: Kind, cells: &str, values: &[u16]) -> Rule {
    let cell =
        |word: &str| word.parse().map(|it: usize| Cell::new(it / 10 - 1, it % 10 - 1)).unwrap();
    Rule { kind, cells: cells.split_whitespace().map(cell).collect(), values: values.into() }
}

/// The cells and values of a rule.
type Example = (&'static str, &'static [u16]);

/// For each kind, a rule that [`GRID`] keeps to and one that it breaks.
const EXAMPLES: &[(Kind, Example, Example)] = &[
    (Kind::ExtraRegion, ("11 22 33", &[]), ("11 55", &[])),
    (Kind::Odd, ("11", &[]), ("13", &[])),
    (Kind::Even, ("13", &[]), ("11", &[])),
    (Kind::Maximum, ("32 33 43", &[]), ("33", &[])),
    (Kind::Minimum, ("23 24", &[]), ("23", &[])),
    (Kind::GreaterThan, ("11 12", &[]), ("12 11", &[])),
    (Kind::WhiteDot, ("12 13", &[]), ("11 12", &[])),
    (Kind::BlackDot, ("13 23", &[]), ("12 13", &[])),
    (Kind::Difference, ("11 12", &[2]), ("11 12", &[3])),
    (Kind::Ratio, ("17 27", &[3]), ("17 27", &[4])),
    (Kind::X, ("13 14", &[]), ("12 13", &[])),
    (Kind::V, ("18 28", &[]), ("13 14", &[])),
    (Kind::Quadruple, ("32 33 42 43", &[9, 9, 5]), ("32 33 42 43", &[9, 5, 5])),
    (Kind::Clone, ("11 55 26", &[]), ("11 55 27", &[])),
    (Kind::ColumnIndexer, ("53 55", &[]), ("28", &[])),
    (Kind::RowIndexer, ("28 99", &[]), ("53", &[])),
    (Kind::Cage, ("11 12 12", &[11]), ("11 55", &[10])),
    (Kind::Cage, ("11 12", &[0]), ("11 12", &[9])),
    (Kind::Sum, ("11 55", &[10]), ("11 55", &[0])),
    (Kind::Thermometer, ("12 13 14 16", &[]), ("12 11 55", &[])),
    (Kind::SlowThermometer, ("12 11 55", &[]), ("11 12", &[])),
    (Kind::Arrow, ("14 12 27", &[]), ("14 12 13", &[])),
    (Kind::PillArrow, ("18 19 11 15", &[2]), ("18 19 11 14", &[2])),
    (Kind::DoubleArrow, ("11 16 12", &[]), ("11 17 12", &[])),
    (Kind::Palindrome, ("11 12 55", &[]), ("11 12 13 55", &[])),
    (Kind::Between, ("15 11 13 12", &[]), ("15 11 27 12", &[])),
    (Kind::Between, ("11 55", &[]), ("11 12 55", &[])),
    (Kind::Lockout, ("15 16 19 12", &[4]), ("15 16 19 12", &[5])),
    (Kind::Lockout, ("12 17 15", &[4]), ("12 22 15", &[4])),
    (Kind::Renban, ("11 12 13", &[]), ("11 12 14", &[])),
    (Kind::Nabner, ("11 12 15", &[]), ("11 17 13", &[])),
    (Kind::Whisper, ("22 23 33", &[5]), ("22 23 33", &[6])),
    (Kind::RegionSum, ("12 13 15 22", &[]), ("12 15 13", &[])),
    (Kind::Zipper, ("11 16 12", &[]), ("11 17 12", &[])),
    (Kind::Zipper, ("11 14 19 12", &[]), ("11 14 18 12", &[])),
    (Kind::Entropic, ("12 13 15 18", &[]), ("13 14", &[])),
    (Kind::Modular, ("11 12 13 16", &[3]), ("11 12 13 14", &[3])),
    (Kind::LittleKiller, ("13 22 31", &[12]), ("13 22 31", &[13])),
    (Kind::Sandwich, ("11 12 13 14 15 16 17 18 19", &[0]), ("11 12 13 14 15 16 17 18 19", &[10])),
    (Kind::Sandwich, ("11 21 31 41 51 61 71 81 91", &[19]), ("11 21 31 41 51 61 71 81 91", &[0])),
    (Kind::XSum, ("19 18 17 16 15 14 13 12 11", &[3]), ("11 12 13 14 15 16 17 18 19", &[3])),
    (Kind::Skyscraper, ("11 12 13 14 15 16 17 18 19", &[5]), ("19 18 17 16 15 14 13 12 11", &[5])),
];

#[test]
fn each_rule_passes_a_right_answer_and_is_named_in_a_wrong_one() {
    let verdict = |rule: &Rule| {
        let layout = Layout::boxed(Size::CLASSIC);
        check(&Puzzle::new(layout, vec![0x1ff; 81], vec![rule.clone()]).unwrap(), &grid())
    };
    for &(kind, kept, broken) in EXAMPLES {
        let (kept, broken) = (rule(kind, kept.0, kept.1), rule(kind, broken.0, broken.1));
        assert_eq!(verdict(&kept), Ok(()), "{kept}");
        assert_eq!(verdict(&broken), Err(Fault::Rule(broken)));
    }
}

/// Two digits, each written after its row and column.
type Placed = [&'static str; 2];

/// For each rule of the whole grid, two digits that break it, and two that do not.
const PAIRS: &[(Kind, &[u16], Placed, Placed)] = &[
    (Kind::RisingDiagonal, &[], ["915", "375"], ["115", "775"]),
    (Kind::FallingDiagonal, &[], ["115", "775"], ["915", "375"]),
    (Kind::Windoku, &[], ["265", "485"], ["335", "555"]),
    (Kind::DisjointGroups, &[], ["125", "485"], ["125", "475"]),
    (Kind::AntiKnight, &[], ["345", "535"], ["335", "445"]),
    (Kind::AntiKing, &[], ["345", "435"], ["345", "535"]),
    (Kind::NonConsecutive, &[], ["114", "215"], ["111", "219"]),
    (Kind::StrictKropki, &[], ["113", "126"], ["113", "226"]),
    (Kind::StrictXv, &[], ["113", "212"], ["113", "214"]),
    (Kind::NegativeDifference, &[], ["114", "125"], ["114", "128"]),
    (Kind::NegativeRatio, &[3], ["116", "122"], ["116", "123"]),
];

/// Whether these digits may stand together under the rules.
fn stand(rules: Vec<Rule>, placed: Placed) -> bool {
    let mut digits = vec![0; 81];
    for number in placed.map(|word| word.parse::<usize>().unwrap()) {
        digits[9 * (number / 100 - 1) + number / 10 % 10 - 1] = (number % 10) as u8;
    }
    let puzzle = Puzzle::new(Layout::boxed(Size::CLASSIC), vec![0x1ff; 81], rules).unwrap();
    check_so_far(&puzzle, &Grid::new(digits).unwrap()).is_ok()
}

#[test]
fn each_rule_of_the_whole_grid_forbids_what_it_should() {
    for &(kind, values, broken, kept) in PAIRS {
        assert!(
            stand(Vec::new(), broken) && !stand(vec![rule(kind, "", values)], broken),
            "{kind:?}"
        );
        assert!(stand(vec![rule(kind, "", values)], kept), "{kind:?}");
    }
    let has_example =
        |kind| EXAMPLES.iter().any(|it| it.0 == kind) || PAIRS.iter().any(|it| it.0 == kind);
    assert!(Kind::ALL.iter().copied().all(has_example));
}

#[test]
fn only_the_right_marks_exempt_an_edge() {
    let with = |negative, mark, placed| {
        stand(vec![rule(negative, "", &[]), rule(mark, "12 11", &[])], placed)
    };
    assert!(with(Kind::StrictKropki, Kind::BlackDot, ["111", "122"]));
    assert!(with(Kind::NegativeDifference, Kind::BlackDot, ["111", "122"]));
    assert!(!with(Kind::NonConsecutive, Kind::BlackDot, ["111", "122"]));
    assert!(with(Kind::StrictXv, Kind::V, ["112", "123"]));
    assert!(!with(Kind::StrictXv, Kind::WhiteDot, ["112", "123"]));
}

#[test]
fn faults_of_the_grid_are_named() {
    let fault = |text: &str, grid: &str| {
        check(&puzzle(text), &grid.parse().unwrap()).unwrap_err().to_string()
    };
    assert_eq!(fault(".Shape~4x4", GRID), "the grid is 9x9, and the puzzle 4x4");
    assert_eq!(fault(".Shape~4x4", "123434122143432."), "R4C4 is blank");
    assert_eq!(fault(".Shape~4x4", "1234341221434322"), "row 4 repeats 2");
    assert_eq!(fault(".Shape~4x4", "1234341221434312"), "column 3 repeats 1");
    assert_eq!(fault(".Shape~4x4", "1234234134124123"), "box 1 repeats 2");
    assert_eq!(
        fault(".Shape~4x4.Jigsaw~0001011122232333", "1234341221434321"),
        "region 1 repeats 3"
    );
    assert_eq!(fault(".~R1C2_1_2", GRID), "R1C2 may not be 3");
    assert_eq!(fault(".Cage~9~R1C1~R1C2~R2C2", GRID), "the killer cage 9 at R1C1 is broken");
}

#[test]
fn blanks_never_break_a_rule_that_the_full_grid_keeps() {
    for (index, &kind) in (0..).zip(Kind::ALL) {
        let rng = &mut Rng::new(8, index);
        for side in [6, 9, 9, 16] {
            let grid = random::grid(rng, Size::new(side).unwrap());
            let layout = random::layout(rng, &grid);
            let rules = Vec::from_iter(random::true_rule(rng, &layout, &grid, kind));
            let puzzle = Puzzle::with_givens(layout, &grid, rules).unwrap();
            for _ in 0..10 {
                let digits = grid.digits().iter().map(|&digit| digit * u8::from(rng.below(3) > 0));
                assert_eq!(check_so_far(&puzzle, &Grid::new(digits.collect()).unwrap()), Ok(()));
            }
        }
    }
}

#[test]
fn windows_stand_a_cell_from_each_other_and_from_the_edge() {
    let corners = |side| {
        let windows = Size::new(side).unwrap().windows();
        assert!(windows.iter().all(|cells| cells.len() == side));
        Vec::from_iter(windows.iter().map(|it| format!("{}-{}", it[0], it[side - 1]))).join(" ")
    };
    assert_eq!(corners(4), "R2C2-R3C3");
    assert_eq!(corners(6), "R2C2-R3C4");
    assert_eq!(corners(7), "");
    assert_eq!(corners(9), "R2C2-R4C4 R2C6-R4C8 R6C2-R8C4 R6C6-R8C8");
    assert_eq!(corners(16).split(' ').nth(8), Some("R12C12-R15C15"));
}
