//! The next digit, with no step that it can do without.

use super::pad::Pad;
use super::sheet::Sheet;
use super::{Level, Step, Technique};
use crate::variant::grid::Grid;
use crate::variant::puzzle::Puzzle;
use crate::variant::solver::Set;
use crate::{Budget, Stop};

/// The steps that lead to one more digit of a puzzle whose only solution is `solution`. The last
/// writes it, and needs all the others. There are none if the grid is full.
pub fn next_digit(puzzle: &Puzzle, solution: &Grid, budget: &Budget) -> Result<Vec<Step>, Stop> {
    let (size, sheet) =
        (puzzle.size(), Sheet::new(puzzle.layout(), puzzle.rules(), Level::Extreme));
    // The steps up to a first digit, if they may take any but the `pinned` candidates.
    let reach = |pinned: Vec<Set>, limit: Level| {
        let mut pad = Pad::new(&sheet, puzzle.marks(), solution);
        (pad.steps, pad.goals, pad.pinned) = (Some(Vec::new()), pad.blanks, pinned);
        pad.work(limit, budget)?;
        let mut steps = pad.steps.unwrap_or_default();
        steps.truncate(steps.iter().position(|step| step.written.is_some()).map_or(0, |at| at + 1));
        Ok(steps)
    };
    let is_by_cases =
        |steps: &[Step]| steps.last().is_none_or(|it| it.technique == Technique::Cases);

    let mut steps = reach(vec![0; size.area()], Level::Extreme)?;
    if is_by_cases(&steps) {
        return Ok(Vec::from_iter(steps.pop()));
    }
    let limit = steps.iter().fold(Level::Easy, |limit, step| limit.max(step.technique.level()));
    // Most steps are of no use, so long runs of them are left out first. The rest are then taken
    // afresh, so that each sentence follows from those that are still told.
    let mut length = steps.len() / 2;
    while length > 0 {
        let (mut first, before) = (0, steps.len());
        while first + 1 < steps.len() {
            let mut pinned = vec![Set::MAX; size.area()];
            let rest = steps[..first].iter().chain(steps.iter().skip(first + length));
            for &(cell, removed) in rest.flat_map(|step| &step.removed) {
                pinned[size.index(cell)] &= !Set::from(removed);
            }
            match reach(pinned, limit)? {
                fewer if !is_by_cases(&fewer) && fewer.len() < steps.len() => steps = fewer,
                _ => first += length,
            }
        }
        length = if length == 1 && steps.len() < before { 1 } else { length / 2 };
    }
    Ok(steps)
}
