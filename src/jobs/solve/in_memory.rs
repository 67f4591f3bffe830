//! Reading and solving puzzles that are few enough to keep in memory.

use std::collections::BTreeMap;

use puzzledb_games::any::{AnyGame, AnyOutcome, AnyPuzzle, AnySolver};
use puzzledb_games::game::Plan;
use puzzledb_games::model::{Error, Monitor, Result};
use puzzledb_games::read::{Delivery, Event, ReadOptions};

use super::findings::Findings;
use super::schedule::{Queue, schedule};
use crate::files::Source;
use crate::jobs::load::produce::reading;
use crate::store::Fetched;

/// Solves puzzles on the scheduler, so that even one long job has every core.
pub(super) fn solve_each(
    kind: &str,
    solver: &AnySolver,
    puzzles: &[AnyPuzzle],
    plan: &Plan,
    monitor: &Monitor,
) -> Result<Vec<AnyOutcome>> {
    let mut queue = InMemory { puzzles, fetched: 0, outcomes: BTreeMap::new(), monitor };
    schedule(kind, solver, plan, monitor, &mut queue)?;
    let is_whole = queue.outcomes.len() == puzzles.len();
    is_whole.then(|| queue.outcomes.into_values().collect()).ok_or_else(Error::interrupted)
}

/// Puzzles whose ids are their places in a list.
struct InMemory<'a> {
    puzzles: &'a [AnyPuzzle],
    fetched: usize,
    outcomes: BTreeMap<i64, AnyOutcome>,
    monitor: &'a Monitor,
}

impl Queue for InMemory<'_> {
    fn fetch(&mut self, limit: usize, _idle: bool) -> Result<Option<Fetched>> {
        let places = self.fetched..self.puzzles.len().min(self.fetched + limit);
        self.fetched = places.end;
        let fetched = |at: usize| (at as i64, Ok(self.puzzles[at].clone()));
        Ok((!places.is_empty()).then(|| places.map(fetched).collect()))
    }

    fn deliver(&mut self, solved: Findings) -> Result<()> {
        self.monitor.advance(solved.len());
        self.outcomes.extend(solved.into_outcomes());
        Ok(())
    }
}

/// The puzzles of a short source, with their names. There is at least one.
pub(super) fn read_all(
    game: &dyn AnyGame,
    source: &Source,
    options: &ReadOptions,
    monitor: &Monitor,
) -> Result<Vec<(Option<String>, AnyPuzzle)>> {
    let mut puzzles = Vec::new();
    reading(game, std::slice::from_ref(source), options, Delivery::RowsAndPuzzles)?(
        &mut |event| {
            match event {
                Event::Batch(batch) => {
                    let names =
                        batch.rows.iter().map(|row| row.at(0).text().ok().map(str::to_owned));
                    puzzles.extend(names.zip(batch.puzzles.into_iter().map(|(_, puzzle)| puzzle)));
                }
                Event::Note(note) => monitor.note(note),
                Event::Refused(refusal) => {
                    monitor.note(format!("skipped {}", refusal.message().marked()))
                }
                Event::Start(_) | Event::Open(_) | Event::End { .. } => {}
            }
            Ok(())
        },
    )?;
    if puzzles.is_empty() {
        Err(Error::input("found no puzzle, expected one"))
    } else {
        Ok(puzzles)
    }
}
