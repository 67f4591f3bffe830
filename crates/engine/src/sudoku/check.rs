//! Judges answers from the definitions. It shares no code with the solvers.

use super::rules::{Grid, House};

/// The first thing wrong with an answer. Rows and columns count from 0 and are displayed from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum Fault {
    /// The answer is of another order than the puzzle.
    #[error("the answer has {found} cells and the puzzle has {expected}")]
    Size { found: usize, expected: usize },
    /// A cell is left blank.
    #[error("r{}c{} is blank", row + 1, column + 1)]
    Blank { row: usize, column: usize },
    /// A given was changed.
    #[error("r{}c{} holds {found} but the puzzle gives {given}", row + 1, column + 1)]
    Changed { row: usize, column: usize, found: u8, given: u8 },
    /// A house holds a digit twice.
    #[error("{house} holds {digit} twice")]
    Repeated { house: House, digit: u8 },
}

/// Whether `answer` is a solution of `puzzle`.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::sudoku::check;
///
/// let puzzle = "...3..4114..3...".parse()?;
/// assert!(check(&puzzle, &"4123234114323214".parse()?).is_ok());
/// let fault = check(&puzzle, &"4123234114323241".parse()?).unwrap_err();
/// assert_eq!(fault.to_string(), "column 3 holds 4 twice");
/// # Ok::<(), puzzledb::engine::sudoku::ParseError>(())
/// ```
pub fn check(puzzle: &Grid, answer: &Grid) -> Result<(), Fault> {
    if let Some((givens, cells)) = puzzle.as_classic().zip(answer.as_classic())
        && is_classic_solution(givens, cells)
    {
        return Ok(());
    }
    let (givens, cells) = (puzzle.cells(), answer.cells());
    if givens.len() != cells.len() {
        return Err(Fault::Size { found: cells.len(), expected: givens.len() });
    }
    let ((high, wide), side) = (puzzle.order().boxes(), puzzle.order().side());
    let (mut rows, mut columns, mut boxes) = ([0u32; 25], [0u32; 25], [0u32; 25]);
    for row in 0..side {
        for stack in 0..high {
            let b = row / high * high + stack;
            for column in stack * wide..(stack + 1) * wide {
                let (found, given) = (cells[row * side + column], givens[row * side + column]);
                if found == 0 {
                    return Err(Fault::Blank { row, column });
                }
                if (given != 0) & (given != found) {
                    return Err(Fault::Changed { row, column, found, given });
                }
                let bit = 1 << found;
                if (rows[row] | columns[column] | boxes[b]) & bit != 0 {
                    let house = match (rows[row] & bit, columns[column] & bit) {
                        (1.., _) => House::Row(row),
                        (0, 1..) => House::Column(column),
                        (0, 0) => House::Box(b),
                    };
                    return Err(Fault::Repeated { house, digit: found });
                }
                rows[row] |= bit;
                columns[column] |= bit;
                boxes[b] |= bit;
            }
        }
    }
    Ok(())
}

/// The same for 9x9 grids, with no branch and no word on what is wrong.
fn is_classic_solution(givens: &[u8; 81], cells: &[u8; 81]) -> bool {
    const ALL: u16 = 0b11_1111_1110;
    let is_changed = |(&given, &found): (&u8, &u8)| (given != 0) & (given != found);
    let changes = givens.iter().zip(cells).fold(false, |any, cell| any | is_changed(cell));
    let (mut columns, mut boxes, mut in_every_row) = ([0; 9], [0; 9], ALL);
    for row in 0..9 {
        let mut held = 0;
        for column in 0..9 {
            let digit = 1 << (cells[9 * row + column] & 15);
            held |= digit;
            columns[column] |= digit;
            boxes[row / 3 * 3 + column / 3] |= digit;
        }
        in_every_row &= held;
    }
    !changes && columns.iter().chain(&boxes).fold(in_every_row, |all, held| all & held) == ALL
}

/// Why `table` is not a Latin square: p rows and p columns that each hold 1 to p once.
pub fn latin_fault(table: &[Vec<i64>]) -> Option<String> {
    let p = table.len();
    if let Some(row) = table.iter().position(|row| row.len() != p) {
        return Some(format!("{} has {} entries, not {p}", House::Row(row), table[row].len()));
    }
    let line_fault = |house: House, line: &mut dyn Iterator<Item = i64>| {
        let mut seen = vec![false; p + 1];
        for entry in line {
            if !(1..=p as i64).contains(&entry) {
                return Some(format!("{house} holds {entry}, which is not from 1 to {p}"));
            }
            if std::mem::replace(&mut seen[entry as usize], true) {
                return Some(format!("{house} holds {entry} twice"));
            }
        }
        None
    };
    let row = |i: usize| line_fault(House::Row(i), &mut table[i].iter().copied());
    let column = |j: usize| line_fault(House::Column(j), &mut table.iter().map(|row| row[j]));
    (0..p).find_map(row).or_else(|| (0..p).find_map(column))
}
