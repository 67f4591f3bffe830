//! The cells and values that a kind of rule takes.

use crate::variant::grid::{Cell, Size};
use crate::variant::rule::Rule;

/// The most cells that one rule may list.
const MAX_CELLS: usize = 256;

pub struct Form {
    pub cells: Cells,
    pub values: Values,
    /// Anything else that it asks: what is wrong with a rule, if anything.
    pub objection: fn(&Rule, Size) -> Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cells {
    /// None: it is a rule of the whole grid.
    Grid,
    One,
    /// Two that are adjacent.
    Edge,
    /// A 2x2 block, in reading order.
    Square,
    /// At least so many. One may be listed again, as when a line is a loop.
    List(usize),
    /// One or more, each listed once.
    Set,
    /// The same, but the rule bears on other cells too.
    Marked,
    /// A row from the left, or a column from the top.
    Line,
    /// A row or a column, from either end.
    View,
    /// A whole diagonal, as [`diagonal_from`] lists it.
    Diagonal,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Values {
    None,
    /// One, which is at least this.
    Total(u16),
    /// One, from this to the greatest digit.
    Digit(u16),
    /// One to four digits.
    Digits,
}

impl Cells {
    /// Whether a rule can be broken by a cell that it does not list.
    pub fn reach_further(self) -> bool {
        matches!(self, Self::Grid | Self::Marked)
    }
}

impl Form {
    pub const fn new(cells: Cells, values: Values) -> Self {
        Self { cells, values, objection: |_, _| None }
    }

    /// Whether `rule` has this form, and if not the rest of a sentence that starts with the rule.
    pub fn admit(&self, rule: &Rule, size: Size) -> Result<(), String> {
        if let Some(cell) = rule.cells.iter().find(|&&cell| !size.contains(cell)) {
            return Err(format!("has {cell}, which is outside a {size} grid"));
        }
        if rule.cells.len() > MAX_CELLS {
            return Err(format!("lists more than {MAX_CELLS} cells"));
        }
        self.admit_cells(&rule.cells, size)?;
        self.admit_values(&rule.values, size.side() as u16)?;
        (self.objection)(rule, size).map_or(Ok(()), |reason| Err(reason.into()))
    }

    fn admit_cells(&self, cells: &[Cell], size: Size) -> Result<(), String> {
        let first = cells.first().copied();
        let is_line =
            |first: Cell, step| cells.len() == size.side() && cells == size.ray(first, step);
        let runs =
            |steps: &[_]| first.is_some_and(|it| steps.iter().any(|&step| is_line(it, step)));
        let (is_met, need) = match self.cells {
            Cells::Grid => (cells.is_empty(), "no cells"),
            Cells::One => (cells.len() == 1, "one cell"),
            Cells::Edge => (matches!(cells, [a, b] if a.is_adjacent(*b)), "two adjacent cells"),
            Cells::Square => (first.is_some_and(|it| cells == square_at(it)), "a 2x2 block"),
            Cells::List(least) if cells.len() < least => {
                return Err(format!("needs {least} or more cells"));
            }
            Cells::List(_) => return Ok(()),
            Cells::Set | Cells::Marked => {
                let is_new = |at: usize| !cells[..at].contains(&cells[at]);
                (first.is_some() && (0..cells.len()).all(is_new), "cells, each listed once")
            }
            Cells::Line => {
                (runs(&[(0, 1), (1, 0)]), "a row from the left or a column from the top")
            }
            Cells::View => (runs(&[(0, 1), (1, 0), (0, -1), (-1, 0)]), "a whole row or column"),
            Cells::Diagonal => {
                let whole = first.and_then(|first| diagonal_from(size, first));
                (whole.is_some_and(|whole| whole == cells), "a whole diagonal")
            }
        };
        if is_met { Ok(()) } else { Err(format!("needs {need}")) }
    }

    fn admit_values(&self, values: &[u16], side: u16) -> Result<(), String> {
        match (self.values, values) {
            (Values::None, []) => Ok(()),
            (Values::None, _) => Err("takes no number".into()),
            (Values::Total(least), &[value]) if value >= least => Ok(()),
            (Values::Total(least), _) => Err(format!("needs a number, {least} or more")),
            (Values::Digit(least), [value]) if (least..=side).contains(value) => Ok(()),
            (Values::Digit(least), _) => Err(format!("needs a number from {least} to {side}")),
            (Values::Digits, _) => {
                let are_digits = values.iter().all(|value| (1..=side).contains(value));
                let is_met = are_digits && (1..=4).contains(&values.len());
                if is_met { Ok(()) } else { Err(format!("needs one to four digits up to {side}")) }
            }
        }
    }
}

/// The 2x2 block with this top left cell.
pub fn square_at(corner: Cell) -> Vec<Cell> {
    (0..4).map(|at| Cell::new(corner.row() + at / 2, corner.column() + at % 2)).collect()
}

/// The diagonal that ISS text names by this cell, which must be on the border.
pub fn diagonal_from(size: Size, first: Cell) -> Option<Vec<Cell>> {
    let last = size.side() - 1;
    let step = match (first.row(), first.column()) {
        (_, 0) => (1, 1),
        (0, _) => (1, -1),
        (_, column) if column == last => (-1, -1),
        (row, _) if row == last => (-1, 1),
        _ => return None,
    };
    Some(size.ray(first, step))
}
