//! Runs the engine's methods, and turns what they find into outcomes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use puzzledb_engine::boggle::{self, Board, Found, Lexicon, Totals, bisect};
use puzzledb_engine::{Budget, Stop};

use super::dice::Dice;
use super::lexicon::lexicons::Lexicons;
use super::lexicon::words::lexicon_name;
use super::packed::Packed;
use super::puzzle::{Answer, Puzzle};
use super::rivals::LongProof;
use crate::game::{Solver, Split};
use crate::model::{Outcome, Result, Status, Syntax, choice, options};

choice! {
    pub enum MethodName {
        Exact = "exact",
        Score = "score",
        Bisect = "bisect",
        Rivals = "rivals",
    }
}

/// The name of the method that proves the best board.
pub const RIVALS: &str = "rivals";

options! {
    pub struct SolveOptions {
        /// In `solve`, use this lexicon instead of each board's own
        lexicon: Option<String> = Syntax::value("NAME", lexicon_name),
        /// For `rivals`: list every board with this score or more, instead of the best
        at_least: Option<u32> = Syntax::number("SCORE", 1..=u32::MAX).only(MethodName::Rivals),
        /// For `rivals`: only boards that these dice can show: fr, en, en5 or a file
        dice: Option<Dice> = Syntax::value("SET", Dice::parse).only(MethodName::Rivals),
    }
}

/// How long one thread solves boards before it hands their outcomes over.
const BATCH_TIME: Duration = Duration::from_millis(20);

pub struct BoggleSolver {
    pub(super) method: MethodName,
    /// The lexicon that overrides each board's own.
    pub(super) lexicon: Option<String>,
    pub(super) at_least: Option<u32>,
    pub(super) dice: Option<Dice>,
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
            MethodName::Score | MethodName::Rivals => (engine.score(board, budget)?, None),
        };
        Ok(Answer { words, ..Answer::of(totals, lexicon) })
    }

    fn proof(&self, puzzle: &Puzzle) -> Result<LongProof> {
        let name = self.lexicon_of(puzzle);
        LongProof::new(
            &puzzle.board,
            (name, self.lexicons.get(name)?),
            self.dice.as_ref(),
            self.at_least,
        )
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
        if self.method == MethodName::Rivals {
            let outcome = self.proof(&puzzles[0]).and_then(|proof| proof.run_all(budget));
            return push(outcome.unwrap_or_else(|why| Outcome::unsupported(why.to_string())));
        }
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

    fn split(&self, puzzle: &Puzzle) -> Option<Box<dyn Split<Answer>>> {
        let proof = (self.method == MethodName::Rivals).then(|| self.proof(puzzle))?;
        Some(Box::new(proof.ok()?))
    }
}
