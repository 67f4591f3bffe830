//! The search for the best Boggle board, on every core.

use std::fmt::Display;
use std::time::Duration;

use puzzledb_engine::boggle::{Board, Lexicon, Stock, Totals};
use puzzledb_engine::{Budget, Rng};

use crate::boggle::dice::Dice;
use crate::boggle::lexicon::words::DEFAULT_LEXICON;
use crate::boggle::rivals::stock;
use crate::model::{Emit, Error, Monitor, OPTION, Result, in_order, thread_count};

/// A search for the highest-scoring board, by annealing.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search {
    /// Rows and columns.
    pub size: (usize, usize),
    /// The same seed gives the same board on any number of threads.
    pub seed: u64,
    /// How many times to anneal from a random board.
    pub runs: u64,
    /// The number of threads.
    pub threads: Option<usize>,
    /// When to stop with the best board so far.
    pub timeout: Option<Duration>,
    /// Keeps it to boards that these dice can show: `fr`, `en`, `en5`, or dice as in `aaeegn,abbjoo,...`.
    /// A job that has a database also takes the name of a file.
    pub dice: Option<String>,
}

/// The best board that a search found. A better one is not ruled out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Best {
    /// The board.
    pub board: Board,
    /// Its words and points.
    pub totals: Totals,
    /// How many runs were started.
    pub runs: u64,
    /// How many of them reached this score.
    pub reached: u64,
}

impl Search {
    /// A search on every core. It fails unless a board can have this size.
    pub fn new(size: (usize, usize), seed: u64, runs: u64) -> Result<Self> {
        Board::check_size(size.0, size.1).map_err(Error::usage)?;
        Ok(Self { size, seed, runs, threads: None, timeout: None, dice: None })
    }

    /// The lexicon that goes with its dice.
    pub fn usual_lexicon(&self) -> &'static str {
        if matches!(self.dice.as_deref(), Some("en" | "en5")) { "en" } else { DEFAULT_LEXICON }
    }

    /// What its boards are made of. It fails unless the dice are well formed, and enough.
    pub fn stock(&self, lexicon: &Lexicon) -> Result<Stock> {
        let refused = |fault: &dyn Display| Error::usage(format!("{OPTION}dice: {fault}"));
        let dice = self.dice.as_deref().map(Dice::parse).transpose().map_err(|it| refused(&it))?;
        let stock = stock(lexicon, dice.as_ref());
        stock.check_size(self.size).map_err(|it| refused(&it)).map(|()| stock)
    }

    /// Each run has its own random stream and the first of equals wins, so threads change nothing.
    pub fn run(&self, lexicon: &Lexicon, monitor: &Monitor) -> Result<Best> {
        let stock = self.stock(lexicon)?;
        let budget = self.timeout.into_iter().fold(monitor.budget(), Budget::with_timeout);
        let work = |(): &mut (), run, emit: Emit<_>| {
            if run > 0 {
                budget.check()?;
            }
            let rng = &mut Rng::new(self.seed, run);
            emit(stock.anneal(self.size, rng, &budget).map_err(Error::usage)?)
        };
        let mut best: Option<Best> = None;
        let keep = |(board, totals): (Board, Totals)| {
            let first = || Best { board: board.clone(), totals, runs: 0, reached: 0 };
            let best = best.get_or_insert_with(first);
            if totals.score > best.totals.score {
                (best.board, best.totals, best.reached) = (board, totals, 0);
            }
            best.runs += 1;
            best.reached += u64::from(totals.score == best.totals.score);
            monitor.advance(1);
            monitor.observer().detail(&format!("{} has {} points", best.board, best.totals.score));
            Ok(())
        };
        let threads = vec![(); thread_count(self.threads)];
        let ending = monitor
            .stage("annealing", Some(self.runs), || in_order(threads, self.runs, work, keep));
        monitor.check()?;
        // Unless it was called off, a search that has a board was stopped only by its timeout.
        best.ok_or_else(|| {
            ending.err().unwrap_or_else(|| Error::usage("a search needs at least one run"))
        })
    }
}
