//! Saying what is wrong with a position that has no solution.

use puzzledb_engine::sudoku::{self, Grid, Hint, Order, symbol};
use puzzledb_engine::{Budget, Stop};

use crate::sudoku::puzzle::cell_name;

pub(crate) fn shown(digit: u8) -> String {
    char::from(symbol(digit)).to_string()
}

/// The number of solutions, as far as `limit`.
pub(super) fn count(grid: &Grid, limit: u64, budget: &Budget) -> Result<u64, Stop> {
    let answer = sudoku::solve(grid, limit, budget)?;
    answer.cut_short.map_or(Ok(answer.count), Err)
}

/// `the 5 in r1c2, the 3 in r1c4 or the 1 in r2c2`.
pub(super) fn entries(grid: &Grid, cells: &[usize], conjunction: &str) -> String {
    let side = grid.order().side();
    let entry =
        |&cell: &usize| format!("the {} in {}", shown(grid.cells()[cell]), cell_name(cell, side));
    let mut entries: Vec<_> = cells.iter().map(entry).collect();
    let last = entries.pop().unwrap_or_default();
    if entries.is_empty() { last } else { format!("{} {conjunction} {last}", entries.join(", ")) }
}

/// Why `position` has no solution, and which digit is to blame as far as the position alone tells.
pub(crate) fn diagnose(position: &Grid, budget: &Budget) -> Result<String, Stop> {
    let fault = match sudoku::hint(position, budget)? {
        Hint::Clash { house, digit } => format!("{house} holds {} twice", shown(digit)),
        Hint::NoCandidate { cell } => {
            format!("no digit fits {}", cell_name(cell, position.order().side()))
        }
        Hint::NoPlace { house, digit } => format!("{} has no place in {house}", shown(digit)),
        _ => "there is a mistake, since every way to go on leads to a contradiction".to_owned(),
    };
    // Each suspect takes a search, which is slow on the larger grids.
    if position.order() > Order::CLASSIC {
        return Ok(fault);
    }
    // Without its one wrong digit, a position in a proper puzzle has exactly one solution.
    let (mut suspects, mut one_may_do) = (Vec::new(), false);
    for cell in (0..position.cells().len()).filter(|&cell| position.cells()[cell] != 0) {
        let solutions = count(&position.with(cell, 0), 2, budget)?;
        suspects.extend((solutions == 1).then_some(cell));
        one_may_do |= solutions > 0;
    }
    Ok(match suspects[..] {
        [] if one_may_do => fault,
        [] => format!("{fault}; more than one digit is wrong"),
        _ => format!(
            "{fault}; if just one digit is wrong, it is {}",
            entries(position, &suspects, "or")
        ),
    })
}
