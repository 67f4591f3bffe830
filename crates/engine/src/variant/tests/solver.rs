//! Each search, and both together, against brute force.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{plain_solutions, puzzle, random};
use crate::simd::Backend;
use crate::variant::solve::solutions_with;
use crate::variant::solver::Turns;
use crate::variant::{
    Cell, Grid, Kind, Layout, Puzzle, Rule, Size, check, plain, solutions, solve,
};
use crate::{Budget, Rng, Stop};

/// Learning alone, the lanes alone, and both in very short turns with many restarts.
fn ways() -> [Turns; 3] {
    let usual = Turns::default();
    [
        Turns { first_conflicts: u64::MAX / 2, few_solutions: usize::MAX / 2, ..usual },
        Turns { first_conflicts: 0, conflicts: 0, ..usual },
        Turns { first_conflicts: 1, conflicts: 1, rounds: 2, first_restart: 2, ..usual },
    ]
}

fn found(puzzle: &Puzzle, turns: Turns) -> Vec<Grid> {
    let mut all = Vec::new();
    solutions_with(turns, puzzle, u64::MAX, &Budget::default(), &mut |grid| all.push(grid))
        .unwrap();
    all
}

#[track_caller]
fn assert_finds(puzzle: &Puzzle, expected: &[Grid]) {
    for (way, turns) in ways().into_iter().enumerate() {
        let mut all = found(puzzle, turns);
        all.sort();
        assert!(all == expected, "way {way} finds {} of {}: {puzzle}", all.len(), expected.len());
    }
}

#[test]
fn each_rule_keeps_just_the_small_grids_that_pass_the_checker() {
    let (size, latin) = (Size::new(4).unwrap(), plain_solutions(&puzzle(".Shape~4x4.NoBoxes")));
    assert_eq!(latin.len(), 576);
    for (index, &kind) in (0..).zip(Kind::ALL) {
        let rng = &mut Rng::new(1, index);
        for _ in 0..8 {
            let Some(rule) = random::rule(rng, size, kind) else { continue };
            let layout = if rng.below(2) == 0 { Layout::latin(size) } else { Layout::boxed(size) };
            let puzzle = Puzzle::new(layout, vec![size.digits(); 16], vec![rule]).unwrap();
            let mut expected = latin.clone();
            expected.retain(|grid| check(&puzzle, grid).is_ok());
            assert_eq!(plain_solutions(&puzzle), expected, "{puzzle}");
            assert_finds(&puzzle, &expected);
        }
    }
}

/// Sides, each with as many blanks as leave the plain search a few solutions to find.
const SIDES: [(usize, usize); 8] =
    [(5, 19), (6, 27), (6, 27), (7, 30), (9, 48), (9, 48), (12, 70), (16, 100)];

#[test]
fn each_rule_agrees_with_the_plain_search_at_every_size() {
    for (index, &kind) in (0..).zip(Kind::ALL) {
        let rng = &mut Rng::new(2, index);
        for (side, blanks) in SIDES {
            let kinds = vec![kind; 1 + rng.below(4)];
            let puzzle = random::puzzle(rng, side, &kinds, blanks);
            assert_finds(&puzzle, &plain_solutions(&puzzle));
        }
    }
}

#[test]
fn combinations_of_rules_agree_with_the_plain_search() {
    let mut counts = [0; 3];
    for index in 0..400 {
        let rng = &mut Rng::new(3, index);
        let (side, blanks) = random::pick(rng, &[(4, 16), (5, 24), (6, 32), (6, 34), (9, 55)]);
        let kinds: Vec<_> =
            (0..side + rng.below(6)).map(|_| random::pick(rng, Kind::ALL)).collect();
        let puzzle = random::puzzle(rng, side, &kinds, blanks);
        let expected = plain_solutions(&puzzle);
        counts[expected.len().min(2)] += 1;
        assert_finds(&puzzle, &expected);
    }
    assert!(counts.iter().all(|&count| count >= 20), "{counts:?}");
}

/// Sums that nearly tile the grid, from which many more are derived.
#[test]
fn many_sums_agree_with_the_plain_search() {
    for index in 0..120 {
        let rng = &mut Rng::new(4, index);
        let (side, blanks) = random::pick(rng, &[(4, 16), (6, 31), (6, 31), (9, 55), (10, 60)]);
        let size = Size::new(side).unwrap();
        let grid = random::grid(rng, size);
        let total =
            |cells: &[Cell]| cells.iter().map(|&it| u16::from(grid.digits()[size.index(it)])).sum();
        let mut rules = Vec::new();
        if index % 3 == 0 {
            for line in 0..side {
                for (first, step) in [(Cell::new(line, 0), (1, 1)), (Cell::new(0, line), (1, -1))] {
                    let cells = size.ray(first, step);
                    rules.push(Rule::little_killer(cells.clone(), total(&cells)));
                }
            }
        } else {
            // Cut up a path that winds down the grid two rows at a time.
            let mut path: Vec<_> = size.cells().collect();
            path.sort_by_key(|cell| (cell.row() / 2, cell.column(), cell.row()));
            while !path.is_empty() {
                let cells = path.split_off(path.len().saturating_sub(1 + rng.below(6)));
                let kind = random::pick(rng, &[Kind::Cage, Kind::Cage, Kind::Sum]);
                let rule = Rule::with_value(kind, cells.clone(), total(&cells));
                let alone = Puzzle::with_givens(Layout::boxed(size), &grid, vec![rule.clone()]);
                rules.extend(check(&alone.unwrap(), &grid).is_ok().then_some(rule));
            }
        }
        let puzzle = random::with_few_solutions(rng, &Layout::boxed(size), &grid, &rules, blanks);
        let expected = plain_solutions(&puzzle);
        assert!(expected.contains(&grid));
        assert_finds(&puzzle, &expected);
    }
}

/// Too hard for the plain search, so the searches check each other, and the checker their solutions.
#[test]
fn the_searches_agree_where_there_are_many_conflicts() {
    for index in 0..12 {
        let rng = &mut Rng::new(5, index);
        let lines =
            [Kind::Cage, Kind::Sum, Kind::Arrow, Kind::Renban, Kind::LittleKiller, Kind::Zipper];
        let kinds: Vec<_> = (0..30).map(|_| random::pick(rng, &lines)).collect();
        let puzzle = random::puzzle(rng, 9, &kinds, 72);
        let mut expected = found(&puzzle, Turns::default());
        expected.sort();
        expected.dedup();
        assert!(expected.iter().all(|grid| check(&puzzle, grid).is_ok()), "{puzzle}");
        assert_finds(&puzzle, &expected);
    }
}

#[test]
fn rules_past_the_room_for_variables_and_wake_bits_still_hold() {
    let rng = &mut Rng::new(6, 0);
    let grid = random::grid(rng, Size::CLASSIC);
    let layout = Layout::boxed(Size::CLASSIC);
    for kind in [Kind::Renban, Kind::Cage, Kind::Zipper, Kind::Between] {
        // The first fill the room and say little, so that the rest decide.
        let renban = |cell: usize| Rule::new(Kind::Renban, vec![Size::CLASSIC.cell(cell % 81)]);
        let mut rules: Vec<_> = (0..500).map(renban).collect();
        rules.extend((0..8).filter_map(|_| random::true_rule(rng, &layout, &grid, kind)));
        let puzzle = random::with_few_solutions(rng, &layout, &grid, &rules, 56);
        assert_finds(&puzzle, &plain_solutions(&puzzle));
    }
}

#[test]
fn every_back_end_gives_the_same_solutions_in_the_same_order() {
    for index in 0..30 {
        let rng = &mut Rng::new(7, index);
        let (side, blanks) = random::pick(rng, &[(6, 33), (9, 60)]);
        let kinds: Vec<_> = (0..12).map(|_| random::pick(rng, Kind::ALL)).collect();
        let puzzle = random::puzzle(rng, side, &kinds, blanks);
        let expected = found(&puzzle, ways()[1]);
        for backend in Backend::available() {
            assert_eq!(found(&puzzle, Turns { backend, ..ways()[1] }), expected, "{puzzle}");
        }
    }
}

#[test]
fn counts_are_the_published_ones() {
    let count = |text| solve(&puzzle(text), u64::MAX, &Budget::default()).unwrap().count;
    assert_eq!(count(".Shape~4x4"), 288);
    assert_eq!(count(".Shape~5x5"), 161_280);
    // There are 28,200,960 grids of 6x6, and 720 orders of a row.
    assert_eq!(count(".Shape~6x6.Thermo~R1C1~R1C2~R1C3~R1C4~R1C5~R1C6"), 28_200_960 / 720);
}

#[test]
fn a_limit_ends_the_count_and_does_not_change_the_solution() {
    let (open, budget) = (puzzle(".Shape~4x4"), Budget::default());
    let first = solve(&open, 1, &budget).unwrap().solution;
    for (limit, count, is_exact) in
        [(0, 1, false), (2, 2, false), (288, 288, false), (289, 288, true)]
    {
        let answer = solve(&open, limit, &budget).unwrap();
        assert_eq!(
            (answer.count, answer.count_is_exact, &answer.solution),
            (count, is_exact, &first)
        );
    }
    for search in [solutions, plain::solutions] {
        assert_eq!(search(&open, 0, &budget, &mut |_| panic!("none was asked for")), Ok(0));
        assert_eq!(search(&open, 5, &budget, &mut drop), Ok(5));
    }
    let none = solve(&puzzle(".Cage~4~R1C1~R1C2.~R1C1_2"), 2, &budget).unwrap();
    assert_eq!((none.solution, none.count, none.count_is_exact), (None, 0, true));
}

#[test]
fn running_out_is_never_no_solution() {
    // A renban diamond in every box has no solution, which takes seconds to prove.
    let diamond = |at: usize| {
        let cell = |(row, column)| Cell::new(at / 3 * 3 + row, at % 3 * 3 + column);
        Rule::new(Kind::Renban, [(0, 1), (1, 2), (2, 1), (1, 0)].map(cell).into())
    };
    let (layout, marks) = (Layout::boxed(Size::CLASSIC), vec![0x1ff; 81]);
    let hard = Puzzle::new(layout, marks, (0..9).map(diamond).collect()).unwrap();
    let brief = || Budget::default().with_timeout(Duration::from_millis(10));
    let cancelled = Budget::default().with_cancel(Arc::new(AtomicBool::new(true)));
    assert_eq!(solve(&hard, 2, &brief()), Err(Stop::Time));
    assert_eq!(solve(&hard, 2, &cancelled), Err(Stop::Cancelled));
    assert_eq!(solve(&hard, 2, &Budget::default().with_memory(100)), Err(Stop::Memory));
    assert_eq!(plain::solutions(&hard, 2, &brief(), &mut drop), Err(Stop::Time));

    let flag = Arc::new(AtomicBool::new(false));
    let budget = Budget::default().with_cancel(flag.clone());
    let stop = &mut |_| flag.store(true, std::sync::atomic::Ordering::Relaxed);
    assert_eq!(solutions(&puzzle(".Shape~9x9"), u64::MAX, &budget, stop), Err(Stop::Cancelled));
    let budget = Budget::default().with_timeout(Duration::from_millis(300));
    let answer = solve(&puzzle(".Shape~9x9"), u64::MAX, &budget).unwrap();
    assert_eq!((answer.count_is_exact, answer.cut_short), (false, Some(Stop::Time)));
}
