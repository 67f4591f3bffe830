//! Runs the engine's methods, and turns what they find into outcomes.

use puzzledb_engine::Budget;
use puzzledb_engine::halma::{self, Game, Position, Solution};

use super::puzzle::Answer;
use crate::game::Solver;
use crate::model::{Outcome, Status, Syntax, choice, counted, options};

choice! {
    pub enum MethodName {
        Best = "best",
        Optimal = "optimal",
        Beam = "beam",
        A = "a",
        B = "b",
        C = "c",
        D = "d",
    }
}

const BEAM_WIDTH: usize = 2000;

/// The most positions in a layer of algorithm D, unless the user says otherwise.
pub const LAYER_WIDTH: usize = 1_000_000;

/// The most that a width may be.
pub const MAX_WIDTH: usize = 1_000_000_000;

options! {
    pub struct SolveOptions {
        /// The most positions at one depth
        width: Option<usize> = Syntax::number("N", 1..=MAX_WIDTH)
            .by_method(&[(MethodName::Beam, &BEAM_WIDTH), (MethodName::D, &LAYER_WIDTH)]),
    }
}

#[derive(Clone, Copy)]
pub struct HalmaSolver {
    pub(super) method: MethodName,
    /// Only the beam and algorithm D use it.
    pub(super) width: usize,
}

impl HalmaSolver {
    pub(super) fn new(method: MethodName, SolveOptions { width }: SolveOptions) -> Self {
        let usual = if method == MethodName::Beam { BEAM_WIDTH } else { LAYER_WIDTH };
        Self { method, width: width.unwrap_or(usual) }
    }
}

impl Solver for HalmaSolver {
    type Puzzle = Position;
    type Answer = Answer;

    fn solve(&self, position: &Position, budget: &Budget) -> Outcome<Answer> {
        let Self { method, width } = *self;
        let outcome = match method {
            MethodName::Best => halma::best(position, budget).map(searched),
            MethodName::Optimal => halma::optimal(position, budget).map(searched),
            MethodName::Beam => halma::beam(position, width, budget).map(searched),
            MethodName::A => halma::a(position, budget).map(played),
            MethodName::B => halma::b(position, budget).map(played),
            MethodName::C => halma::c(position, budget).map(played),
            MethodName::D => halma::d(position, width, budget).map(|game| match game {
                Some(game) => played(game),
                None => {
                    Outcome::new(Status::OutOfBudget, Answer::default()).because(too_wide(width))
                }
            }),
        };
        outcome.unwrap_or_else(Outcome::stopped)
    }
}

/// Why algorithm D gave up. Results store this text, so it is the same for every front end.
pub(super) fn too_wide(width: usize) -> String {
    format!("a layer holds more than {}; raise --width", counted(width, "position"))
}

fn searched(solution: Solution) -> Outcome<Answer> {
    let status = if solution.is_optimal() { Status::Solved } else { Status::BestFound };
    let outcome = Outcome::new(status, Answer::new(solution.game, Some(solution.lower_bound)));
    solution.stop.into_iter().fold(outcome, Outcome::cut_by)
}

/// The paper's algorithms prove nothing, unless there was nothing to do.
fn played(game: Game) -> Outcome<Answer> {
    match (game.is_complete, game.moves.is_empty()) {
        (true, true) => Outcome::new(Status::Solved, Answer::new(game, Some(0))),
        (true, false) => Outcome::new(Status::BestFound, Answer::new(game, None)),
        (false, _) => Outcome::new(Status::Stuck, Answer::new(game, None))
            .because("no move lowers the dissatisfaction"),
    }
}
