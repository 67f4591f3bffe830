//! Runs the engine's methods, and turns what they find into outcomes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use puzzledb_engine::boggle::{self, Board, Found, Lexicon, Totals, bisect};
use puzzledb_engine::{Budget, Stop};

use super::lexicon::lexicons::Lexicons;
use super::lexicon::words::lexicon_name;
use super::packed::Packed;
use super::puzzle::{Answer, Puzzle};
use crate::game::Solver;
use crate::model::{Outcome, Result, Status, Syntax, choice, options};

choice! {
    pub enum MethodName {
        Exact = "exact",
        Score = "score",
        Bisect = "bisect",
    }
}

options! {
    pub struct SolveOptions {
        /// In `solve`, use this lexicon instead of each board's own
        lexicon: Option<String> = Syntax::value("NAME", lexicon_name),
    }
}

/// How long one thread solves boards before it hands their outcomes over.
const BATCH_TIME: Duration = Duration::from_millis(20);

pub struct BoggleSolver {
    pub(super) method: MethodName,
    /// The lexicon that overrides each board's own.
    pub(super) lexicon: Option<String>,
    pub(super) lexicons: Arc<Lexicons>,
}

impl BoggleSolver {
    fn lexicon_of<'a>(&'a self, puzzle: &'a Puzzle) -> &'a str {
        self.lexicon.as_ref().unwrap_or(&puzzle.lexicon)
    }

    fn run(
        &self,
        engine: &mut boggle::Solver,
        lexicon: &Lexicon,
        board: &Board,
        budget: &Budget,
    ) -> Result<Answer, Stop> {
        let listed = |words: Vec<Found>| (Totals::of(&words), Some(Packed::new(board, &words)));
        let (totals, words) = match self.method {
            MethodName::Exact => listed(engine.words(board, budget)?),
            MethodName::Bisect => listed(bisect::words(board, lexicon, budget)?),
            MethodName::Score => (engine.score(board, budget)?, None),
        };
        Ok(Answer {
            lexicon: None,
            word_count: Some(totals.words),
            score: Some(totals.score),
            words,
            rules: lexicon.rules().clone(),
        })
    }
}

impl Solver for BoggleSolver {
    type Puzzle = Puzzle;
    type Answer = Answer;

    fn solve(&self, puzzle: &Puzzle, budget: &Budget) -> Outcome<Answer> {
        let mut outcomes = Vec::new();
        self.solve_front(std::slice::from_ref(puzzle), budget, &mut outcomes);
        outcomes.swap_remove(0)
    }

    /// Boards of one lexicon share the engine's buffers.
    fn solve_front(
        &self,
        puzzles: &[Puzzle],
        budget: &Budget,
        outcomes: &mut Vec<Outcome<Answer>>,
    ) {
        let name = self.lexicon_of(&puzzles[0]);
        let mut push = |mut outcome: Outcome<Answer>| {
            outcome.answer.lexicon = Some(name.to_owned());
            outcomes.push(outcome);
        };
        let Ok(lexicon) = self.lexicons.get(name) else {
            let advice = format!("`boggle lexicon import {name} FILE` adds it to a database");
            return push(Outcome::unsupported(format!("there is no lexicon `{name}`; {advice}")));
        };
        self.lexicons.announce(name, lexicon);
        let (mut engine, start) = (boggle::Solver::new(lexicon), Instant::now());
        for puzzle in puzzles.iter().take_while(|puzzle| self.lexicon_of(puzzle) == name) {
            let answer = self.run(&mut engine, lexicon, &puzzle.board, &budget.restarted());
            push(
                answer.map_or_else(Outcome::stopped, |answer| Outcome::new(Status::Solved, answer)),
            );
            if start.elapsed() > BATCH_TIME {
                break;
            }
        }
    }
}
