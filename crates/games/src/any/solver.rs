//! Any game's solver.

use puzzledb_engine::{Budget, Stop};

use super::values::{AnyAnswer, AnyOutcome, AnyPuzzle};
use crate::game::{Solver, Split};
use crate::model::Result;

/// A solver of any game.
pub type AnySolver = dyn Solver<Puzzle = AnyPuzzle, Answer = AnyAnswer>;

pub fn any_solver(solver: impl Solver<Answer: Sync> + 'static) -> Box<AnySolver> {
    Box::new(Untyped(solver))
}

struct Untyped<T>(T);

impl<S: Solver<Answer: Sync> + 'static> Solver for Untyped<S> {
    type Puzzle = AnyPuzzle;
    type Answer = AnyAnswer;

    fn least_batch(&self) -> usize {
        self.0.least_batch()
    }

    fn solve(&self, puzzle: &AnyPuzzle, budget: &Budget) -> AnyOutcome {
        AnyOutcome::of(self.0.solve(puzzle.typed(), budget))
    }

    fn bytes(&self, puzzle: &AnyPuzzle) -> usize {
        self.0.bytes(puzzle.typed())
    }

    fn solve_batch(&self, puzzles: &[AnyPuzzle], budget: &Budget) -> (Vec<AnyOutcome>, Vec<f64>) {
        let (outcomes, seconds) = self.0.solve_batch(&AnyPuzzle::slice(puzzles), budget);
        (AnyOutcome::all(outcomes), seconds)
    }

    fn split(&self, puzzle: &AnyPuzzle) -> Option<Box<dyn Split<AnyAnswer>>> {
        Some(Box::new(Untyped(self.0.split(puzzle.typed())?)))
    }
}

impl<A: Default + Send + Sync + 'static> Split<AnyAnswer> for Untyped<Box<dyn Split<A>>> {
    fn plan(&self) -> String {
        self.0.plan()
    }

    fn pieces(&self) -> usize {
        self.0.pieces()
    }

    fn run(&self, piece: usize, budget: &Budget) -> Result<String, Stop> {
        self.0.run(piece, budget)
    }

    fn join(&self, values: &[String]) -> Result<AnyOutcome> {
        self.0.join(values).map(AnyOutcome::of)
    }
}
