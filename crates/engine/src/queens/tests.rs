use std::ops::ControlFlow;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::backtrack::{self, Verdict};
use super::check::Fault;
use super::counter::Counter;
use super::free::Free;
use super::meet::Plan;
use super::sweep::Sweeper;
use super::symmetry::Middle;
use super::window::Window;
use super::*;
use crate::{Budget, Rng, Stop};

fn made(size: usize, placed: usize, promise: Promise, seed: u64) -> Position {
    generate(size, placed, promise, &mut Rng::new(seed, 0), &Budget::default()).unwrap()
}

fn counted(position: &Position, backend: Backend) -> Tally {
    counted_around(Middle::Cross, position, backend)
}

fn counted_around(middle: Middle, position: &Position, backend: Backend) -> Tally {
    let pieces = Pieces::cut(middle, position, Free::of(position), true).with_backend(backend);
    (0..=pieces.total()).map(|piece| pieces.count(piece, &Budget::default()).unwrap()).sum()
}

/// Whether `first` completes the position, which it must do legally.
fn completes(position: &Position) -> bool {
    let solution = first(position, &Budget::default()).unwrap();
    let queens = solution.map(|solution| solution.squares().collect::<Vec<_>>());
    queens.inspect(|queens| assert_eq!(check::solution(position, queens), Ok(()))).is_some()
}

/// Small boards with queens anywhere, and boards up to wider than a word with a few free ranks.
fn any_position() -> impl Strategy<Value = Position> {
    let anywhere = (1..9u32).prop_flat_map(|size| {
        let square = (0..size, 0..size).prop_map(|(rank, file)| Square { rank, file });
        prop::collection::btree_set(square, 0..=size.min(3) as usize)
            .prop_map(move |queens| Position::new(size as usize, Vec::from_iter(queens)).unwrap())
    });
    let promise = prop_oneof![Just(Promise::Peaceful), Just(Promise::Solvable)];
    let nearly_full = (12..40usize, 2..11usize, promise, any::<u64>())
        .prop_map(|(size, free, promise, seed)| made(size, size - free, promise, seed));
    prop_oneof![anywhere, nearly_full]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_method_and_back_end_agrees_with_the_paper(position in any_position()) {
        let budget = Budget::default();
        let solutions = backtrack::solve(&position, &budget).unwrap();
        prop_assert_eq!(&all(&position, &budget).unwrap(), &solutions);
        prop_assert_eq!(check::recount(&position), Some(solutions.len() as u64));
        prop_assert_eq!(completes(&position), !solutions.is_empty());
        prop_assert_eq!(count(&position, &budget).unwrap().solutions(), solutions.len() as u64);
        for backend in Backend::available() {
            prop_assert_eq!(counted(&position, backend).solutions(), solutions.len() as u64);
        }
    }

    #[test]
    fn meeting_agrees_with_the_paper_on_every_back_end(position in any_position()) {
        let budget = Budget::default();
        let window = Free::of(&position).as_ref().and_then(Window::of);
        prop_assume!(window.as_ref().is_some_and(|window| window.ranks.len() >= 2));
        let (window, mut counter) = (window.unwrap(), Counter::default());
        let solutions = backtrack::solve(&position, &budget).unwrap().len() as u64;
        for backend in Backend::available() {
            prop_assert_eq!(counter.meet(backend, &window, &budget), Ok(solutions));
        }
    }

    #[test]
    fn a_square_prints_as_it_parses(rank in 0..u32::MAX, file in 0..u32::MAX) {
        let square = Square { rank, file };
        prop_assert_eq!(square.to_string().parse(), Ok(square));
    }

    #[test]
    fn text_is_refused_or_prints_back_as_the_same_position(text in r#"[a-cZé0-2 ,"\[\]+]{0,10}"#) {
        if let Ok(position) = Position::parse(30, &text) {
            prop_assert_eq!(Position::parse(30, &position.to_string()), Ok(position));
        }
    }
}

#[test]
fn empty_boards_have_the_published_counts_on_every_back_end() {
    let solutions = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596];
    let fundamental = [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752];
    for (size, expected) in (1..).zip(solutions.into_iter().zip(fundamental)) {
        for backend in Backend::available() {
            let tally = counted(&Position::empty(size).unwrap(), backend);
            assert_eq!((tally.solutions(), tally.fundamental().unwrap_or(0)), expected);
        }
    }
}

#[test]
fn a_partial_board_split_in_pieces_counts_as_many_as_are_listed() {
    for (size, free) in [(20, 15), (32, 17), (60, 18)] {
        let position = made(size, size - free, Promise::Solvable, 3);
        assert!(Pieces::cut(Middle::Cross, &position, Free::of(&position), true).total() > 1);
        let listed = all(&position, &Budget::default()).unwrap().len() as u64;
        for backend in Backend::available() {
            let tally = counted(&position, backend);
            assert_eq!((tally.solutions(), tally.fundamental()), (listed, None));
        }
    }
}

#[test]
fn meeting_agrees_with_sweeping_on_long_lists_and_on_windows_that_must_be_split() {
    let (budget, mut counter) = (Budget::default(), Counter::default());
    for (size, free, is_split) in [(13, 13, false), (32, 16, true), (29, 18, true)] {
        let position = made(size, size - free, Promise::Solvable, 3);
        let window = Window::of(&Free::of(&position).unwrap()).unwrap();
        assert_eq!(Plan::cheaper([&window; 2]).is_err(), is_split, "{size}");
        let swept = Sweeper::default().count(Backend::best(), &window, &budget);
        // Splitting is the same on every back end, and slow to test on the portable one.
        for backend in Backend::available().filter(|&any| !is_split || any == Backend::best()) {
            assert_eq!(counter.meet(backend, &window, &budget), swept, "{backend:?} {size}");
        }
    }
}

#[test]
fn a_count_with_little_memory_is_the_same() {
    let pieces = Pieces::around_cross(&Position::empty(18).unwrap());
    let little = Budget::default().with_memory(1 << 20);
    assert_eq!(pieces.count(2000, &little), pieces.count(2000, &Budget::default()));
}

#[test]
fn the_middle_ranks_give_the_count_that_the_cross_does() {
    for size in 1..=13 {
        let position = Position::empty(size).unwrap();
        let around = |middle| counted_around(middle, &position, Backend::best());
        assert_eq!(around(Middle::Ranks), around(Middle::Cross), "{size}");
    }
    let plan = |size| Pieces::new(&Position::empty(size).unwrap()).plan();
    assert_eq!([plan(17), plan(18)], ["count-1/2638", "count-2/72"]);
}

/// Stored pieces of an unfinished count are known by their numbers alone.
#[test]
fn the_split_into_pieces_never_changes() {
    let piece = |position: Position, number| {
        let pieces = Pieces::around_cross(&position);
        (pieces.total(), pieces.count(number, &Budget::default()).unwrap().to_array())
    };
    assert_eq!(piece(Position::empty(16).unwrap(), 1000), (1814, [5728, 5728]));
    assert_eq!(piece(Position::parse(18, "c5").unwrap(), 100), (1913, [14145, 0]));
    assert_eq!(piece(Position::empty(17).unwrap(), 2000), (2638, [34512, 34512]));
    assert_eq!(piece(Position::empty(18).unwrap(), 0), (3465, [435632, 435632]));
    assert_eq!(piece(Position::empty(18).unwrap(), 3000), (3465, [314368, 314368]));
    assert_eq!(piece(Position::empty(19).unwrap(), 1500), (4096, [926784, 926784]));
    assert_eq!(piece(Position::empty(20).unwrap(), 301), (4096, [6387720, 6387720]));
}

#[test]
fn fundamental_solutions_stand_for_all_the_others() {
    let solutions = all(&Position::empty(8).unwrap(), &Budget::default()).unwrap();
    let orbits: Vec<_> = solutions.iter().filter_map(Solution::fundamental).collect();
    assert_eq!((orbits.len(), orbits.iter().sum()), (12, 92));
}

#[test]
fn large_boards_are_completed() {
    for size in (1..60).chain([100_000]) {
        assert_eq!(completes(&Position::empty(size).unwrap()), size != 2 && size != 3);
    }
    assert!(completes(&Position::parse(100_000, "a1 e2 zz777").unwrap()));
    for (size, placed) in [(1000, 300), (1000, 900), (160, 130)] {
        assert!(completes(&made(size, placed, Promise::Solvable, 5)));
    }
}

#[test]
fn the_tree_for_four_queens_is_the_papers() {
    let mut verdicts = Vec::new();
    let _ = backtrack::trace::<()>(4, &[], &mut |_, verdict| {
        verdicts.push(verdict);
        ControlFlow::Continue(())
    });
    let number = |wanted| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
    assert_eq!([Verdict::Continue, Verdict::Abandon, Verdict::Accept].map(number), [15, 44, 2]);
}

#[test]
fn a_list_past_the_cap_is_refused() {
    for (size, queens) in [(15, ""), (17, "a1"), (300, "a1")] {
        let listed = all(&Position::parse(size, queens).unwrap(), &Budget::default());
        assert_eq!(listed, Err(ListError::TooMany(list_cap(size))));
    }
}

#[test]
fn a_count_stops_when_its_budget_runs_out() {
    let budget = Budget::default().with_timeout(Duration::from_millis(20));
    for size in [24, 100] {
        assert_eq!(count(&Position::empty(size).unwrap(), &budget.restarted()), Err(Stop::Time));
    }
    assert_eq!(count(&Position::empty(100_000).unwrap(), &Budget::default()), Err(Stop::Memory));
}

#[test]
fn a_unique_puzzle_has_one_solution_and_an_impossible_request_is_refused() {
    for (size, placed) in [(1, 0), (8, 2), (8, 8), (12, 4), (30, 20)] {
        let position = made(size, placed, Promise::Unique, 9);
        assert_eq!(position.queens().len(), placed);
        assert_eq!(backtrack::solve(&position, &Budget::default()).unwrap().len(), 1);
    }
    let refusal = |size, placed| {
        generate(size, placed, Promise::Unique, &mut Rng::new(1, 0), &Budget::default())
            .unwrap_err()
    };
    assert_eq!(refusal(3, 1), GenerateError::NoSolution(3));
    assert_eq!(refusal(4, 5), GenerateError::TooMany(5, 4));
    assert_eq!(refusal(4, 0), GenerateError::NotUnique(0));
}

#[test]
fn bad_positions_and_wrong_answers_are_named() {
    let error = |size, text| Position::parse(size, text).unwrap_err().to_string();
    assert_eq!(error(8, "a1 i2"), "found i2, which is off the board, expected a1 to h8");
    assert_eq!(error(8, "a0"), r#"found "a0", expected a square such as e2"#);
    assert_eq!(error(8, "a1 A1"), "found a1 twice, expected each square once");
    assert_eq!(Position::parse(28, "['AB3', 'z1']").unwrap().to_string(), "z1 ab3");

    let position = Position::parse(4, "b1").unwrap();
    let fault = |text| check::solution(&position, &Square::parse_list(text).unwrap()).unwrap_err();
    assert_eq!(fault("c1 a2 d3 b4").to_string(), "the placed queen b1 is missing");
    assert_eq!(fault("b1 b3 a3").to_string(), "b1 and b3 attack each other along a file");
    assert_eq!(fault("b1 d2 a3 c5").to_string(), "c5 is off the board");
    assert_eq!(fault("b1 d2"), Fault::Incomplete { found: 2, expected: 4 });
}
