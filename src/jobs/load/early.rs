//! Solving puzzles as they are read, so that a new set and its results are written in one pass.
//!
//! That is worth doing only while solving is as quick as writing. Once it falls behind, the import goes on
//! alone, and what is left is solved afterwards on every core.

use std::time::{Duration, Instant};

use puzzledb_engine::Budget;
use puzzledb_games::any::AnySolver;
use puzzledb_games::game::Plan;
use puzzledb_games::model::{Method, Result, Status, Tally};
use puzzledb_games::read::Batch;

use crate::store::{OutcomeRows, Stored, StoredGame};

/// About what it takes to write a puzzle and its result.
const PACE: Duration = Duration::from_micros(2);

/// How far solving may fall behind that pace.
const SLACK: Duration = Duration::from_millis(50);

pub(super) struct EarlySolver {
    game: &'static dyn StoredGame,
    solver: Box<AnySolver>,
    budget: Budget,
    /// How much longer it may take; `None` once it has given up.
    slack: Option<Duration>,
}

/// The results of a batch, under each puzzle's place in it.
pub(super) struct EarlyResults {
    pub(super) rows: OutcomeRows,
    pub(super) tally: Tally,
}

impl EarlySolver {
    /// `None` unless the game has drafts, and a solver that is quick enough to take batches and reads no table.
    pub(super) fn new(
        game: &'static dyn StoredGame,
        plan: &Plan,
    ) -> Result<Option<(Self, Method)>> {
        if !game.schema().allows_drafts() || !game.schema().shared_tables.is_empty() {
            return Ok(None);
        }
        let (solver, method) = game.solver(plan, &game.built_in())?;
        let budget = plan.budget().with_timeout(plan.timeout.map_or(SLACK, |it| it.min(SLACK)));
        let is_quick = solver.least_batch() > 1;
        Ok(is_quick.then_some((Self { game, solver, budget, slack: Some(SLACK) }, method)))
    }

    /// Takes the puzzles out of a batch, and gives the results of them all or of none.
    pub(super) fn solve(&mut self, batch: &mut Batch) -> Option<EarlyResults> {
        let puzzles = Vec::from_iter(batch.puzzles.drain(..).map(|(_, puzzle)| puzzle));
        let (slack, start) = (self.slack.take()?, Instant::now());
        let (outcomes, seconds) = self.solver.solve_batch(&puzzles, &self.budget);
        let (spent, mut tally) = (start.elapsed(), Tally::default());
        let mut rows = OutcomeRows::new(self.game, puzzles.len());
        for (place, (outcome, puzzle)) in outcomes.into_iter().zip(&puzzles).enumerate() {
            if outcome.cut.is_some() || outcome.status == Status::Unsupported {
                return None;
            }
            tally.statuses[outcome.status] += 1;
            let stored = Stored { is_best: true, ..Stored::new(outcome, seconds[place]) };
            rows.push(self.game, place as i64, Some(puzzle), &stored);
        }
        tally.seconds = spent.as_secs_f64();
        (seconds.len() == batch.rows.len()).then(|| {
            self.slack = (slack + PACE * puzzles.len() as u32).checked_sub(spent);
            EarlyResults { rows, tally }
        })
    }
}
