//! Solving, counting and proving a solution unique.

use super::grid::Grid;
use super::puzzle::Puzzle;
use super::rules::definition;
use super::solver::{Model, Set, Turns, search};
use crate::{Budget, Stop};

/// What a search found out about a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// A solution, or `None` when there is proved to be none. When there are several, the choice
    /// depends on the puzzle alone: not on the limit or the processor.
    pub solution: Option<Grid>,
    /// The number of solutions found.
    pub count: u64,
    /// Whether there are proved to be no others.
    pub count_is_exact: bool,
    /// Set when the budget ran out after a solution was found and before the counting ended.
    pub cut_short: Option<Stop>,
}

/// Solves `puzzle`, and counts its solutions up to `limit`, or to 1 if that is 0. A limit of 2 tells
/// whether the solution is the only one.
///
/// Fails if the budget runs out before a solution is found or ruled out.
pub fn solve(puzzle: &Puzzle, limit: u64, budget: &Budget) -> Result<Answer, Stop> {
    let (limit, mut solution, mut count) = (limit.max(1), None, 0);
    let outcome = search(model(puzzle), Turns::default(), budget, &mut |sets| {
        solution.get_or_insert_with(|| grid(puzzle, sets));
        count += 1;
        count < limit
    });
    match outcome.err() {
        Some(stop) if count == 0 => Err(stop),
        cut_short => {
            let count_is_exact = count < limit && cut_short.is_none();
            Ok(Answer { solution, count, count_is_exact, cut_short })
        }
    }
}

/// Hands each solution of `puzzle` to `visit`, up to `limit` of them, and returns how many it found.
pub fn solutions(
    puzzle: &Puzzle,
    limit: u64,
    budget: &Budget,
    visit: &mut dyn FnMut(Grid),
) -> Result<u64, Stop> {
    solutions_with(Turns::default(), puzzle, limit, budget, visit)
}

/// [`solutions`] with the work shared out as `turns` says.
pub(super) fn solutions_with(
    turns: Turns,
    puzzle: &Puzzle,
    limit: u64,
    budget: &Budget,
    visit: &mut dyn FnMut(Grid),
) -> Result<u64, Stop> {
    let mut count = 0;
    if limit > 0 {
        search(model(puzzle), turns, budget, &mut |sets| {
            visit(grid(puzzle, sets));
            count += 1;
            count < limit
        })?;
    }
    Ok(count)
}

fn model(puzzle: &Puzzle) -> Model<'_> {
    let mut model = Model::new(puzzle.layout(), puzzle.marks(), puzzle.rules());
    for rule in puzzle.rules() {
        (definition(rule.kind).constrain)(rule, &mut model);
    }
    model
}

fn grid(puzzle: &Puzzle, sets: &[Set]) -> Grid {
    Grid::of(puzzle.size(), sets.iter().map(|set| set.trailing_zeros() as u8 + 1).collect())
}
