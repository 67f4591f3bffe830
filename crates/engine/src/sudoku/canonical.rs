//! The least form of a 9x9 puzzle.
//!
//! The form is built a row at a time, keeping every arrangement that gives the least rows so far.
//! Columns and stacks that have shown only blanks are interchangeable, so an arrangement leaves their
//! order open until a digit tells them apart. That keeps the arrangements few.

use super::rules::{Grid, ones};

/// The orders of three things. The first 1, 2 and 6 move only the last 1, 2 and 3 of them.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// A choice of the first rows, with what they settle about the columns and the labels.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrangement {
    is_transposed: bool,
    /// A bit for each row of the puzzle that is placed.
    rows: u16,
    stacks: [Stack; 3],
    /// The new digit of each old one, or 0 until it is met.
    labels: [u8; 10],
    labels_used: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stack {
    columns: [u8; 3],
    /// How many columns have shown only blanks. They come first, in an order that is still open.
    open: u8,
}

/// The least of the grids that `puzzle` becomes by relabelling its digits and by the 3,359,232
/// rearrangements: transposition, and the orders of bands, stacks, and the lines within each. Grids
/// compare row by row, a blank being least. Two puzzles are the same in disguise exactly when their
/// least forms are equal, however many solutions they have.
///
/// Returns `None` unless the puzzle is 9x9.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::sudoku::{Grid, canonical};
///
/// let puzzle: Grid = format!("7..4{}", ".".repeat(77)).parse()?;
/// assert_eq!(canonical(&puzzle), Some(format!("{}1..2", ".".repeat(77)).parse()?));
/// # Ok::<(), puzzledb::engine::sudoku::ParseError>(())
/// ```
pub fn canonical(puzzle: &Grid) -> Option<Grid> {
    let cells = puzzle.as_classic()?;
    let views: [[[u8; 9]; 9]; 2] = [(9, 1), (1, 9)].map(|(down, across)| {
        std::array::from_fn(|row| std::array::from_fn(|column| cells[row * down + column * across]))
    });
    let start = |is_transposed| Arrangement {
        is_transposed,
        rows: 0,
        stacks: [0, 3, 6].map(|first| Stack { columns: [first, first + 1, first + 2], open: 3 }),
        labels: [0; 10],
        labels_used: 0,
    };
    let mut kept = Vec::with_capacity(64);
    kept.extend([start(false), start(true)]);
    let mut next = NextRow { least: 0, arrangements: Vec::with_capacity(64) };
    let mut form = [0; 81];
    for form_row in form.chunks_mut(9) {
        next.least = u64::MAX;
        for arrangement in kept.drain(..) {
            for row in ones(arrangement.next_rows()) {
                let digits = &views[usize::from(arrangement.is_transposed)][row];
                let rows = arrangement.rows | 1 << row;
                next.place(Arrangement { rows, ..arrangement }, digits, 0, 0);
            }
        }
        for (column, cell) in form_row.iter_mut().enumerate() {
            *cell = (next.least >> (32 - 4 * column) & 15) as u8;
        }
        std::mem::swap(&mut kept, &mut next.arrangements);
        // Equal rows, as in a grid that is nearly empty, give the same arrangement many times.
        if kept.len() > 256 && kept[0].rows.count_ones() > 1 {
            kept.sort_unstable();
            kept.dedup();
        }
    }
    Some(Grid::classic(form))
}

impl Arrangement {
    /// The rest of the band that is begun, or else the rows of the other bands.
    fn next_rows(&self) -> u32 {
        let left = u32::from(!self.rows) & 0o777;
        let is_begun = |band: &u32| left & band != 0 && left & band != *band;
        [0o7, 0o70, 0o700].into_iter().find(is_begun).map_or(left, |band| left & band)
    }

    fn label(&mut self, digit: u8) -> u64 {
        let label = &mut self.labels[usize::from(digit)];
        let is_new = u8::from((*label == 0) & (digit != 0));
        self.labels_used += is_new;
        *label |= is_new * self.labels_used;
        u64::from(*label)
    }
}

/// The least next row found so far, four bits a cell, and the arrangements that give it.
struct NextRow {
    least: u64,
    arrangements: Vec<Arrangement>,
}

impl NextRow {
    /// Lays out `digits` from stack `slot` on, in every way that may be least. `prefix` is the row
    /// before that stack.
    fn place(&mut self, from: Arrangement, digits: &[u8; 9], slot: usize, prefix: u64) {
        if slot == 3 {
            if prefix < self.least {
                self.least = prefix;
                self.arrangements.clear();
            }
            self.arrangements.push(from);
            return;
        }
        let digit = |column: u8| digits[usize::from(column)];
        let open_stacks =
            slot..slot + from.stacks[slot..].iter().take_while(|s| s.open == 3).count();
        let stays_open = |&at: &usize| from.stacks[at].columns.map(digit) == [0; 3];
        let choices = match open_stacks.clone().find(stays_open) {
            Some(at) => at..at + 1,
            None => slot..open_stacks.end.max(slot + 1),
        };
        for choice in choices {
            let Stack { mut columns, open } = from.stacks[choice];
            let open = usize::from(open);
            let mut blanks = 0;
            for at in 0..open {
                if digit(columns[at]) == 0 {
                    columns.swap(at, blanks);
                    blanks += 1;
                }
            }
            for order in &ORDERS[..[1, 1, 2, 6][open - blanks]] {
                let mut ordered = columns;
                for at in blanks..open {
                    ordered[at] = columns[order[at + 3 - open] + open - 3];
                }
                let mut to = from;
                to.stacks[choice] = to.stacks[slot];
                to.stacks[slot] = Stack { columns: ordered, open: blanks as u8 };
                let row = ordered.iter().fold(prefix, |row, &at| row << 4 | to.label(digit(at)));
                if row <= self.least >> (24 - 12 * slot) {
                    self.place(to, digits, slot + 1, row);
                }
            }
        }
    }
}
