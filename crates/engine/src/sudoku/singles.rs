//! The paper's sections 2.1 and 2.2: fill in what the direct constraints force.

use super::board::Board;
use super::rules::{Grade, Grid, digits};

/// Where singles lead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Singles {
    /// The puzzle with every single filled in, or `None` if they reach a contradiction.
    pub grid: Option<Grid>,
    /// The grade, if they finish the puzzle, which then has no other solution.
    pub grade: Option<Grade>,
    /// The grids visited: the puzzle, and one for each digit placed.
    pub states: u64,
}

/// Fills in the singles of `puzzle`.
pub fn singles(puzzle: &Grid) -> Singles {
    let Ok(mut board) = Board::new(puzzle) else {
        return Singles { grid: None, grade: None, states: 1 };
    };
    let grade = fill(&mut board);
    let states = (1 + board.grid.clues() - puzzle.clues()) as u64;
    let is_possible = board.starved_cell().is_none() && board.homeless_digit().is_none();
    Singles {
        grid: is_possible.then_some(board.grid),
        grade: (grade != Grade::Hard).then_some(grade),
        states,
    }
}

/// Places singles while there are any, and returns the grade that `board` had if it has one solution.
pub fn fill(board: &mut Board) -> Grade {
    while place_naked(board) {}
    if board.is_complete() {
        return Grade::Easy;
    }
    while place_hidden(board) | place_naked(board) {}
    if board.is_complete() { Grade::Medium } else { Grade::Hard }
}

/// The only candidate of `cell`.
pub fn naked(board: &Board, cell: usize) -> Option<u8> {
    let candidates = board.candidates(cell);
    digits(candidates).next().filter(|_| candidates.is_power_of_two())
}

/// A digit with one place in `house`, after that place.
pub fn hidden(board: &Board, house: usize) -> Option<(usize, u8)> {
    let (once, twice) = board.spread(house);
    let digit = digits(once & !twice).next()?;
    Some((board.places(house, digit).next()?, digit))
}

/// Goes once over the cells, and says whether it placed a digit.
fn place_naked(board: &mut Board) -> bool {
    let mut placed = false;
    for cell in 0..board.grid.cells().len() {
        if let Some(digit) = naked(board, cell) {
            board.place(cell, digit);
            placed = true;
        }
    }
    placed
}

/// Goes once over the houses, and says whether it placed a digit.
fn place_hidden(board: &mut Board) -> bool {
    let mut placed = false;
    for house in 0..board.layout.houses.len() {
        while let Some((cell, digit)) = hidden(board, house) {
            board.place(cell, digit);
            placed = true;
        }
    }
    placed
}
