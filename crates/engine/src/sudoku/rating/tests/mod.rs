//! `examples.txt` has puzzles of our own making, each with ER, EP and ED as Sudoku Explainer gives
//! them, and its hardest technique.

mod chains;
mod generate;
mod shapes;
mod steps;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use super::*;
use crate::Rng;
use crate::sudoku::{self, Order, Recipe};

struct Example {
    puzzle: Grid,
    ratings: &'static str,
    technique: Technique,
}

fn examples() -> impl Iterator<Item = Example> {
    include_str!("examples.txt").lines().map(|line| {
        let [puzzle, ratings, technique] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("bad example: {line}");
        };
        Example { puzzle: puzzle.parse().unwrap(), ratings, technique: technique.parse().unwrap() }
    })
}

fn example(technique: Technique) -> Grid {
    examples().find(|example| example.technique == technique).unwrap().puzzle
}

fn steps_of(puzzle: &Grid) -> Vec<Step> {
    explain(puzzle, &Budget::default()).unwrap().map(Result::unwrap).collect()
}

fn solution_of(puzzle: &Grid) -> Grid {
    sudoku::solve(puzzle, 1, &Budget::default()).unwrap().solution.unwrap()
}

/// The examples and some random minimal puzzles, each with its steps.
static SOLVES: LazyLock<Vec<(Grid, Vec<Step>)>> = LazyLock::new(|| {
    let recipe = Recipe { minimal: true, ..Recipe::default() };
    let random = sudoku::generate::in_series(&recipe, 15, 0..400, &Budget::default()).unwrap();
    let puzzles = examples().map(|example| example.puzzle).chain(random);
    puzzles.map(|puzzle| (puzzle.clone(), steps_of(&puzzle))).collect()
});

fn all_steps() -> impl Iterator<Item = &'static Step> {
    SOLVES.iter().flat_map(|(_, steps)| steps)
}

#[test]
fn examples_rate_as_sudoku_explainer_rates_them() {
    for Example { puzzle, ratings, technique } in examples() {
        let found = rate(&puzzle, &Budget::default()).unwrap();
        let found_ratings = format!("{}/{}/{}", found.rating, found.pearl, found.diamond);
        assert_eq!((found_ratings.as_str(), found.technique), (ratings, technique), "{puzzle}");
    }
}

#[test]
fn rate_sums_up_the_steps_of_explain() {
    // Fuller grids start with full houses, and may need no other single.
    let mut rng = Rng::new(1, 0);
    let fuller = SOLVES.iter().map(|(_, steps)| steps[rng.below(steps.len())].grid());
    let fuller: Vec<_> = fuller.map(|puzzle| (puzzle.clone(), steps_of(&puzzle))).collect();
    for (puzzle, steps) in SOLVES.iter().chain(&fuller) {
        let highest = |steps: &[Step]| steps.iter().map(Step::rating).max().unwrap();
        let first_placement = steps.iter().position(|step| step.placements().count() > 0).unwrap();
        let hardest = steps.iter().find(|step| step.rating() == highest(steps)).unwrap();
        let mut techniques = Techniques::default();
        steps.iter().for_each(|step| techniques.insert(step.technique()));
        let expected = Difficulty {
            rating: hardest.rating(),
            pearl: highest(&steps[..=first_placement]),
            diamond: steps[0].rating(),
            technique: hardest.technique(),
            techniques,
        };
        let budget = Budget::default();
        assert_eq!(rate(puzzle, &budget), Ok(expected), "{puzzle}");
        assert_eq!(Difficulty::of(steps), Some(expected), "{puzzle}");
        assert_eq!(hint(puzzle, &budget).unwrap(), steps[..=first_placement], "{puzzle}");
        assert_eq!(rate_up_to(puzzle, expected.rating, &budget), Ok(Some(expected)));
        assert_eq!(rate_up_to(puzzle, Rating(expected.rating.0 - 1), &budget), Ok(None));
    }
}

#[test]
fn what_is_remembered_between_steps_changes_none() {
    for step in all_steps().filter(|step| step.rating() > Rating(15)) {
        let mut afresh = Solver::new(&step.grid()).unwrap();
        afresh.sheet = step.position.sheet.clone();
        let found = afresh.next_up_to(Rating::MAX, &Budget::default()).unwrap();
        assert_eq!(found.as_ref(), Some(&step.deduction), "{}", step.grid());
    }
}

#[test]
fn aligned_exclusion_is_that_of_trying_every_set_of_cells() {
    use geometry::{Bits, Cells};
    let grow = |sets: &[Cells], blanks: Cells| -> Vec<Cells> {
        let with = |&set: &Cells| {
            blanks.ones().map(|cell| 1 << cell).filter(move |&it| it > set).map(move |it| set | it)
        };
        sets.iter().flat_map(with).collect()
    };
    for step in all_steps().filter(|step| step.technique() >= Technique::AlignedPair) {
        let blanks = step.position.sheet.blanks;
        let pairs = grow(&grow(&[0], blanks), blanks);
        let mut cases = vec![(Technique::AlignedPair, pairs.clone())];
        if step.technique() >= Technique::AlignedTriple {
            cases.push((Technique::AlignedTriple, grow(&pairs, blanks)));
        }
        for (technique, sets) in cases {
            let plain = patterns::aligned::first_of(&step.position, sets);
            assert_eq!(plain.as_ref(), (step.technique() == technique).then_some(&step.deduction));
        }
    }
}

#[test]
fn improper_puzzles_are_refused() {
    let budget = Budget::default();
    let mut rng = Rng::new(2, 0);
    let mut seen = Vec::new();
    for (puzzle, _) in SOLVES.iter().cycle().take(2000) {
        let spoilt = puzzle.with(rng.below(81), rng.below(10) as u8);
        let expected = match sudoku::solve(&spoilt, 2, &budget).unwrap().count {
            0 => RateError::NoSolution,
            1 => continue,
            _ => RateError::SeveralSolutions,
        };
        assert_eq!(rate(&spoilt, &budget), Err(expected), "{spoilt}");
        assert_eq!(explain(&spoilt, &budget).err(), Some(expected), "{spoilt}");
        seen.push(expected);
    }
    assert!(seen.contains(&RateError::NoSolution) && seen.contains(&RateError::SeveralSolutions));
    assert_eq!(rate(&Grid::empty(Order::CLASSIC), &budget), Err(RateError::SeveralSolutions));
}

#[test]
fn other_sizes_and_complete_grids_have_no_rating() {
    let budget = Budget::default();
    let small = rate(&"...3..4114..3...".parse().unwrap(), &budget).unwrap_err();
    assert_eq!(small.to_string(), "only 9x9 puzzles are rated, and this one is 4x4");
    let complete = solution_of(&example(Technique::XWing));
    assert_eq!(rate(&complete, &budget), Err(RateError::Complete));
    assert_eq!(hint(&complete, &budget), Ok(Vec::new()));
    let clashing = complete.with(0, complete.cells()[1]);
    assert_eq!(rate(&clashing, &budget), Err(RateError::NoSolution));
}

#[test]
fn a_spent_budget_ends_the_solve() {
    let puzzle = example(Technique::DynamicChains);
    let late = Budget::default().with_timeout(Duration::ZERO);
    assert_eq!(rate(&puzzle, &late), Err(RateError::Stopped(Stop::Time)));

    let flag = Arc::new(AtomicBool::new(false));
    let mut steps = explain(&puzzle, &Budget::default().with_cancel(Arc::clone(&flag))).unwrap();
    flag.store(true, std::sync::atomic::Ordering::Relaxed);
    assert_eq!(steps.find_map(Result::err), Some(Stop::Cancelled));
    assert!(steps.next().is_none());
}

#[test]
fn chains_keep_within_the_memory_allowed() {
    let within =
        |technique, bytes| rate(&example(technique), &Budget::default().with_memory(bytes));
    assert_eq!(within(Technique::DynamicChains, 100_000), Err(RateError::Stopped(Stop::Memory)));
    assert_eq!(within(Technique::DynamicChains, 10_000_000).unwrap().rating, Rating(89));
    assert_eq!(within(Technique::ForcingChain, 100_000).unwrap().rating, Rating(71));
}

#[test]
fn trial_finishes_what_the_techniques_cannot() {
    let puzzle = example(Technique::ForcingChain);
    let (mut solver, solution) = (Solver::new(&puzzle).unwrap(), solution_of(&puzzle));
    solver.rungs = 5;
    let steps = Steps { solver: Some(solver), budget: Budget::default() };
    let steps: Vec<_> = steps.map(Result::unwrap).collect();
    steps.iter().for_each(|step| steps::check_against(&solution, step));
    assert_eq!(steps.iter().flat_map(Step::placements).count(), 81 - puzzle.clues());
    let found = Difficulty::of(&steps).unwrap();
    assert_eq!((found.rating, found.technique), (Rating::MAX, Technique::Trial));

    let trial = steps.iter().find(|step| step.technique() == Technique::Trial).unwrap();
    let Candidate { cell, digit } = trial.placements().next().unwrap();
    let (row, column) = (cell / 9 + 1, cell % 9 + 1);
    assert!(trial.to_string().ends_with(&format!("error shows that r{row}c{column} is {digit}.")));
    assert_eq!(trial.picture().marks.last().map(|mark| mark.role), Some(Role::Placed));
}

#[test]
fn names_and_ratings_read_back() {
    for &technique in Technique::ALL {
        assert_eq!(technique.to_string().parse(), Ok(technique));
    }
    for &level in Level::ALL {
        assert_eq!(level.to_string().parse(), Ok(level));
    }
    for rating in (0..300).filter_map(Rating::from_tenths) {
        assert_eq!(rating.to_string().parse(), Ok(rating));
        assert_eq!(Rating::nearest(rating.into()), rating);
    }
    for bad in ["", ".", "0.9", "20.1", "7.25", "7.", "+7", "-1.0", "1e1", "x", "99999999999"] {
        assert_eq!(bad.parse::<Rating>(), Err(ParseError::Rating(bad.to_owned())));
    }
    let levels = [15, 17, 25, 26, 44, 45, 69, 70].map(|tenths| Rating(tenths).level().name());
    assert_eq!(levels, ["easy", "medium", "medium", "hard", "hard", "expert", "expert", "extreme"]);
}
