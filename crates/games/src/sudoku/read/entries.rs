//! Puzzles in a text, each with what is printed under it: its solution, and qqwing's statistics.

use puzzledb_engine::sudoku::Grid;

use crate::model::{Error, Result, fault_of};
use crate::read::{Field, PuzzleSink, Remarks};
use crate::sudoku::puzzle::{Puzzle, keeps_givens};

pub(super) struct Entry {
    pub(super) line: u64,
    pub(super) name: Option<String>,
    pub(super) extra: Vec<(String, String)>,
    pub(super) puzzle: Puzzle,
}

impl Entry {
    pub(super) fn new(line: u64, puzzle: impl Into<Puzzle>) -> Self {
        Self { line, name: None, extra: Vec::new(), puzzle: puzzle.into() }
    }
}

/// Holds each puzzle back until the next begins. A sink that cannot wait gets it at once, without
/// what follows it.
pub(super) struct Entries<'a, 'b> {
    pub(super) sink: &'a mut PuzzleSink<'b, Puzzle>,
    last: Option<Entry>,
    /// Whether a solution has been found under its puzzle.
    has_solutions: bool,
    /// Whether a full grid has followed a puzzle that it does not solve.
    has_stray_solution: bool,
}

impl<'a, 'b> Entries<'a, 'b> {
    pub(super) fn new(sink: &'a mut PuzzleSink<'b, Puzzle>) -> Self {
        Self { sink, last: None, has_solutions: false, has_stray_solution: false }
    }

    /// Takes a grid: the solution of the last puzzle if it fills that in, and else a new puzzle.
    pub(super) fn push(&mut self, entry: Entry) -> Result<()> {
        if let Some(last) = &mut self.last
            && last.puzzle.given.is_none()
            && entry.puzzle.given.is_none()
            && entry.extra.is_empty()
            && fills_in(&entry.puzzle.grid, &last.puzzle.grid, self.has_solutions)
        {
            last.puzzle.given = Some(entry.puzzle.grid);
            if !std::mem::replace(&mut self.has_solutions, true) {
                let line = entry.line;
                self.sink.note(format!(
                    "line {line}: a full grid under a puzzle is read as its solution"
                ))?;
            }
            return Ok(());
        }
        let is_full = |entry: &Entry| !entry.puzzle.grid.cells().contains(&0);
        if is_full(&entry)
            && self.last.as_ref().is_some_and(|last| !is_full(last))
            && !std::mem::replace(&mut self.has_stray_solution, true)
        {
            self.sink.note(format!(
                "line {}: this full grid is read as a puzzle; a solution goes right under its own puzzle, or beside it",
                entry.line
            ))?;
        }
        self.flush()?;
        if self.sink.is_unbuffered() {
            self.sink.keep(entry.name.as_deref(), pairs(&entry.extra), entry.puzzle.clone())?;
        }
        self.last = Some(entry);
        Ok(())
    }

    /// Takes a line if it is one of those that qqwing prints under a puzzle, and says whether it was.
    pub(super) fn take_report(&mut self, line: &str) -> bool {
        let Some(last) = &mut self.last else { return is_qqwing_log(line) };
        let has_statistics = last.extra.iter().any(|(key, _)| key == "Givens");
        let fact = statistic(line.trim()).filter(|(key, _)| *key != "Difficulty" || has_statistics);
        last.extra.extend(fact.map(|(key, value)| (key.to_owned(), value.to_owned())));
        fact.is_some() || is_qqwing_log(line)
    }

    pub(super) fn refuse(&mut self, line: u64, row: &str, fault: Error) -> Result<()> {
        self.flush()?;
        self.sink.refuse(line, row, fault)
    }

    /// Drops the puzzle that starts on `line`, and says whether it was still held.
    pub(super) fn withdraw(&mut self, line: u64) -> bool {
        self.last.take_if(|last| last.line == line).is_some()
    }

    /// Sends on the puzzle that is held.
    pub(super) fn flush(&mut self) -> Result<()> {
        let Some(Entry { line, name, extra, puzzle }) = self.last.take() else { return Ok(()) };
        if self.sink.is_unbuffered() {
            return Ok(());
        }
        fault_of(self.sink.keep(name.as_deref(), pairs(&extra), puzzle))?
            .or_else(|fault| self.sink.refuse(line, "", fault))
    }
}

fn pairs(extra: &[(String, String)]) -> impl Iterator<Item = (&str, Field<'_>)> {
    extra.iter().map(|(key, value)| (&**key, value.as_str().into()))
}

/// Whether `full` is an answer to `puzzle`. In a file known to hold solutions, a wrong one counts.
fn fills_in(full: &Grid, puzzle: &Grid, may_be_wrong: bool) -> bool {
    let agrees = || keeps_givens(puzzle.cells(), full.cells());
    let (full, puzzle) = (full.cells(), puzzle.cells());
    !full.contains(&0)
        && full.len() == puzzle.len()
        && puzzle.contains(&0)
        && puzzle.iter().any(|&given| given != 0)
        && (may_be_wrong || agrees())
}

/// A figure that qqwing prints, under the name that its CSV gives it.
fn statistic(line: &str) -> Option<(&str, &str)> {
    let between = |start, end| line.strip_prefix(start)?.strip_suffix(end);
    let count = match line {
        "The solution to the puzzle is unique." => Some("1"),
        "There are no solutions to the puzzle." => Some("0"),
        _ => between("There are ", " solutions to the puzzle."),
    };
    count
        .map(|count| ("Solution Count", count))
        .or(between("Time: ", " milliseconds").map(|time| ("Time (milliseconds)", time)))
        .or(between("Difficulty: ", "").map(|level| ("Difficulty", level)))
        .or(between("Number of ", "").and_then(|rest| rest.split_once(": ")))
}

/// Whether `line` is a step of qqwing's solving, or one of its closing remarks.
pub(super) fn is_qqwing_log(line: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ' ');
    let starts = ["Round: ", "Puzzle has no solution", "Puzzle is not possible", "No solve instr"];
    let is_summary =
        rest.starts_with("puzzle") && rest.trim_end_matches(',').ends_with(" seconds.");
    is_summary || starts.iter().any(|start| rest.starts_with(start))
}
