//! Puzzles that are written out, and read and solved one at a time.

use super::answer::{answer_columns, print_answer};
use super::produce::reading;
use super::schedule::{Findings, Queue, schedule};
use super::solve::solver_of;
use crate::draw::Screen;
use crate::formats::read::{Event, PuzzleSink, ReadOptions, Source};
use crate::kinds::Kind;
use crate::model::{
    Error, Flags, Monitor, Options, Outcome, Plan, Result, RowBuffer, Solver, Table,
};
use crate::store::Fetched;

/// One puzzle's answer, for a person.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Answered {
    /// The puzzle with its answer, as lines for a terminal.
    pub drawing: String,
    /// The same as an SVG document.
    pub picture: String,
    /// The row that [`Kind::answer`](crate::Kind::answer) gives.
    pub table: Table,
}

pub(crate) fn drawn<K: Kind>(
    source: &Source,
    options: &ReadOptions,
    plan: &Plan,
    monitor: &Monitor,
    screen: Screen,
) -> Result<Vec<Answered>> {
    let ((solver, _), show) =
        (solver_of::<K>(plan, K::Shared::default())?, K::ShowOptions::read(&[])?);
    let columns = answer_columns::<K>();
    let answer = |(name, puzzle): (Option<String>, K::Puzzle)| {
        let (outcome, mut table) =
            (solve_alone(K::NAME, &solver, &puzzle, plan, monitor)?, Table::default());
        let mut out = RowBuffer::begin(&mut table, &columns)?;
        print_answer::<K>(&mut out, name.as_deref(), &puzzle, &outcome)?;
        out.end()?;
        let drawing = K::on_screen(&puzzle, Some(&outcome.answer), &show, screen)?;
        Ok(Answered {
            drawing,
            picture: K::picture(&puzzle, Some(&outcome.answer), &show)?.render(K::NAME, false),
            table,
        })
    };
    read_all::<K>(source, options, monitor)?.into_iter().map(answer).collect()
}

/// Solves one puzzle on the scheduler, so that a long job has every core.
pub(super) fn solve_alone<S: Solver>(
    kind: &str,
    solver: &S,
    puzzle: &S::Puzzle,
    plan: &Plan,
    monitor: &Monitor,
) -> Result<Outcome<S::Answer>> {
    struct Alone<S: Solver>(Option<S::Puzzle>, Option<Outcome<S::Answer>>);

    impl<S: Solver> Queue<S> for Alone<S> {
        fn fetch(&mut self, _limit: usize, _idle: bool) -> Result<Option<Fetched<S::Puzzle>>> {
            Ok(self.0.take().map(|puzzle| vec![(0, Ok(puzzle))]))
        }

        fn deliver(&mut self, mut solved: Findings<S>) -> Result<()> {
            self.1 = solved.pop().map(|finding| finding.stored.outcome).or(self.1.take());
            Ok(())
        }
    }

    let mut queue = Alone::<S>(Some(puzzle.clone()), None);
    schedule(kind, solver, plan, monitor, &mut queue)?;
    queue.1.ok_or_else(Error::interrupted)
}

/// The puzzles of a short source, with their names. There is at least one.
fn read_all<K: Kind>(
    source: &Source,
    options: &ReadOptions,
    monitor: &Monitor,
) -> Result<Vec<(Option<String>, K::Puzzle)>> {
    let mut puzzles = Vec::new();
    reading(std::slice::from_ref(source), options)?(&mut PuzzleSink::new(|event| {
        match event {
            Event::Batch(batch) => {
                let names = batch.rows.iter().map(|row| row.at(0).text().ok().map(str::to_owned));
                puzzles.extend(names.zip(batch.puzzles.into_iter().map(|(_, puzzle)| puzzle)));
            }
            Event::One(name, puzzle) => puzzles.push((name, puzzle)),
            Event::Note(note) => monitor.note(note),
            Event::Refused(refusal) => {
                monitor.note(format!("skipped {}", refusal.message().marked()))
            }
            Event::Start(_) | Event::End { .. } => {}
        }
        Ok(())
    }))?;
    if puzzles.is_empty() {
        Err(Error::input("found no puzzle, expected one"))
    } else {
        Ok(puzzles)
    }
}

/// The puzzle that `text` is, under the flags that an import takes.
pub(crate) fn read_one<K: Kind>(text: &str, flags: &Flags) -> Result<K::Puzzle> {
    let options = ReadOptions { flags: flags.to_vec(), ..ReadOptions::default() };
    match <[_; 1]>::try_from(read_all::<K>(
        &Source::text("the puzzle", text),
        &options,
        &Monitor::default(),
    )?) {
        Ok([(_, puzzle)]) => Ok(puzzle),
        Err(all) => Err(Error::input(format!("found {} puzzles, expected one", all.len()))),
    }
}
