//! The next deduction, for a player.

use super::board::Board;
use super::exact::solutions;
use super::rules::{Grid, House, digits};
use super::singles::{hidden, naked};
use crate::{Budget, Stop};

/// What a player can conclude next, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant names its fields")]
pub enum Hint {
    /// `digit` is the only candidate of `cell`.
    NakedSingle { cell: usize, digit: u8 },
    /// `cell` is the only place for `digit` in `house`.
    HiddenSingle { cell: usize, digit: u8, house: House },
    /// No single is left. `cell` has the fewest `candidates`, and only `digit` leads to a solution.
    Trial { cell: usize, digit: u8, candidates: Vec<u8> },
    /// No single is left, and there is a solution with each of `digits` in `cell`.
    Choice { cell: usize, digits: [u8; 2] },
    /// The grid is full and correct.
    Complete,
    /// There is no solution: `house` holds `digit` twice.
    Clash { house: House, digit: u8 },
    /// There is no solution: `cell` has no candidate.
    NoCandidate { cell: usize },
    /// There is no solution: `digit` has no place in `house`.
    NoPlace { house: House, digit: u8 },
    /// No single is left, and every way to go on ends in a contradiction.
    NoSolution,
}

/// The simplest next step in `grid`. The budget is used only when no single is left.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::Budget;
/// use puzzledb::engine::sudoku::{Hint, hint};
///
/// let next = hint(&"...3..4114..3...".parse()?, &Budget::default())?;
/// assert_eq!(next, Hint::NakedSingle { cell: 2, digit: 2 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn hint(grid: &Grid, budget: &Budget) -> Result<Hint, Stop> {
    let board = match Board::new(grid) {
        Ok(board) => board,
        Err((house, digit)) => return Ok(Hint::Clash { house, digit }),
    };
    if let Some(hint) = direct(&board) {
        return Ok(hint);
    }
    let Some(cell) = board.blanks().min_by_key(|&cell| board.candidates(cell).count_ones()) else {
        return Ok(Hint::Complete);
    };
    let mut found = Vec::new();
    solutions(grid, 2, budget, |solution| found.push(solution))?;
    let Some(first) = found.first().map(Grid::cells) else { return Ok(Hint::NoSolution) };
    let other = found.last().map_or(first, Grid::cells);
    Ok(match board.blanks().find(|&cell| first[cell] != other[cell]) {
        Some(cell) => Hint::Choice { cell, digits: [first[cell], other[cell]] },
        None => {
            let candidates = digits(board.candidates(cell)).collect();
            Hint::Trial { cell, digit: first[cell], candidates }
        }
    })
}

/// What the direct constraints show. Boxes come first, where players spot a hidden single soonest.
fn direct(board: &Board) -> Option<Hint> {
    let houses = board.layout.houses.len();
    let naked_single = |cell| naked(board, cell).map(|digit| Hint::NakedSingle { cell, digit });
    let hidden_single = |index: usize| {
        let house = board.layout.houses[index].0;
        hidden(board, index).map(|(cell, digit)| Hint::HiddenSingle { cell, digit, house })
    };
    (board.starved_cell().map(|cell| Hint::NoCandidate { cell }))
        .or_else(|| board.homeless_digit().map(|(house, digit)| Hint::NoPlace { house, digit }))
        .or_else(|| board.blanks().find_map(naked_single))
        .or_else(|| (houses / 3 * 2..houses).chain(0..houses / 3 * 2).find_map(hidden_single))
}
