//! The search for the best Boggle board, on every core.

use std::time::Duration;

use puzzledb_engine::boggle::{Board, Lexicon, Totals, anneal};
use puzzledb_engine::{Budget, Rng};

use crate::model::{Emit, Error, Monitor, Result, in_order, thread_count};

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
        Ok(Self { size, seed, runs, threads: None, timeout: None })
    }

    /// Each run has its own random stream and the first of equals wins, so threads change nothing.
    pub fn run(&self, lexicon: &Lexicon, monitor: &Monitor) -> Result<Best> {
        let budget = self.timeout.into_iter().fold(monitor.budget(), Budget::with_timeout);
        let work = |(): &mut (), run, emit: Emit<_>| {
            if run > 0 {
                budget.check()?;
            }
            let rng = &mut Rng::new(self.seed, run);
            emit(anneal(lexicon, self.size, rng, &budget).map_err(Error::usage)?)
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
