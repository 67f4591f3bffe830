//! The search for the best Boggle board, on every core.

use std::time::Duration;

use super::import::{self, Existing, Target};
use super::solve::{self, Plan};
use super::walk::in_order;
use crate::engine::Rng;
use crate::engine::boggle::{Board, Lexicon, Totals, anneal};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::read::boggle::Puzzle;
use crate::read::{Origin, Sink};
use crate::store::Db;
use crate::store::boggle::{self, Boggle};
use crate::store::puzzles::Span;

pub(crate) struct Search {
    pub(crate) size: (usize, usize),
    pub(crate) seed: u64,
    pub(crate) runs: u64,
    pub(crate) threads: usize,
    pub(crate) timeout: Option<Duration>,
}

pub(crate) struct Best {
    pub(crate) board: Board,
    pub(crate) totals: Totals,
    /// How many runs were started, and how many reached this score.
    pub(crate) runs: u64,
    pub(crate) reached: u64,
}

impl Search {
    /// Each run has its own random stream and the first of equals wins, so threads change nothing.
    pub(crate) fn run(&self, lexicon: &Lexicon, monitor: &Monitor) -> Result<Best> {
        let budget =
            self.timeout.map_or(monitor.budget(), |timeout| monitor.budget().with_timeout(timeout));
        let mut best: Option<Best> = None;
        monitor.start("annealing", Some(self.runs));
        let ending = in_order(
            vec![(); self.threads],
            self.runs,
            |(), run, emit| {
                let is_late = run > 0 && budget.check().is_err();
                let found = (!is_late)
                    .then(|| anneal(lexicon, self.size, &mut Rng::new(self.seed, run), &budget));
                emit(found.transpose().map_err(Error::usage)?)
            },
            |found: Option<(Board, Totals)>| {
                let (board, totals) = found.ok_or_else(Error::interrupted)?;
                let best = best.get_or_insert_with(|| Best {
                    board: board.clone(),
                    totals,
                    runs: 0,
                    reached: 0,
                });
                if totals.score > best.totals.score {
                    (best.board, best.totals, best.reached) = (board, totals, 0);
                }
                best.runs += 1;
                best.reached += u64::from(totals.score == best.totals.score);
                monitor.advance(1);
                monitor.detail(&format!("{} has {} points", best.board, best.totals.score));
                Ok(())
            },
        );
        monitor.finish();
        monitor.check()?;
        // Short of Ctrl-C, a search that has a board was stopped only by its timeout.
        best.ok_or_else(|| ending.err().unwrap_or_else(Error::interrupted))
    }
}

/// Adds a board to a set unless it is there already, solves it, and gives its id.
pub(crate) fn store(db: &Db, board: &Board, lexicon: &str, set: &str) -> Result<i64> {
    let puzzle = Puzzle::new(board.clone(), lexicon);
    let origin = Origin { file: "the best board".to_owned(), set: set.to_owned() };
    let kept = puzzle.clone();
    let produce =
        move |sink: &mut Sink<Puzzle>| sink.source(&origin, |sink| sink.keep(None, [], kept));
    import::load::<Boggle>(
        db,
        &Target { set: None, existing: Existing::Append },
        None,
        produce,
        |_| Ok(()),
    )?;
    let id = boggle::id_of(db, Span::of(&db.set(set, None)?), &puzzle)?;
    solve::solve::<Boggle>(db, Span::one(id), &Plan::default())?;
    Ok(id)
}
