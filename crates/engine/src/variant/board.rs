//! A grid as the checker sees it. The solver uses none of this.

use super::grid::{Cell, Size};
use super::layout::Layout;
use super::rule::Rule;

/// A puzzle's grid, perhaps with blanks. Each test gives a blank the benefit of the doubt.
pub struct Board<'a> {
    pub layout: &'a Layout,
    pub rules: &'a [Rule],
    /// In reading order, with 0 for a blank.
    pub digits: &'a [u8],
}

impl Board<'_> {
    pub fn size(&self) -> Size {
        self.layout.size()
    }

    /// The greatest digit.
    pub fn greatest(&self) -> i32 {
        self.size().side() as i32
    }

    pub fn digit(&self, cell: Cell) -> Option<i32> {
        Some(self.digits[self.size().index(cell)].into()).filter(|&digit| digit > 0)
    }

    /// The digits of `cells`, if none is blank.
    pub fn filled(&self, cells: &[Cell]) -> Option<Vec<i32>> {
        cells.iter().map(|&cell| self.digit(cell)).collect()
    }

    /// Whether the digits of two cells pass `test`.
    pub fn pair(&self, a: Cell, b: Cell, test: &dyn Fn(i32, i32) -> bool) -> bool {
        self.digit(a).zip(self.digit(b)).is_none_or(|(a, b)| test(a, b))
    }

    /// Whether each cell and the next pass `test`.
    pub fn neighbours(&self, cells: &[Cell], test: &dyn Fn(i32, i32) -> bool) -> bool {
        cells.windows(2).all(|pair| self.pair(pair[0], pair[1], test))
    }

    /// Whether each cell and every later one pass `test`.
    pub fn all_pairs(&self, cells: &[Cell], test: &dyn Fn(i32, i32) -> bool) -> bool {
        (0..cells.len()).all(|at| cells[at + 1..].iter().all(|&b| self.pair(cells[at], b, test)))
    }

    /// Whether every two cells that are `step` apart pass `test`, which is given the cells.
    pub fn all_steps(&self, step: (i8, i8), test: &dyn Fn(Cell, Cell) -> bool) -> bool {
        self.size().cells().all(|a| self.size().step(a, step).is_none_or(|b| test(a, b)))
    }

    /// A digit that two of the cells hold. A cell that is listed twice is still one cell.
    pub fn repeat(&self, cells: &[Cell]) -> Option<i32> {
        let mut holders = [None; 17];
        cells.iter().find_map(|&cell| {
            self.digit(cell).filter(|&digit| *holders[digit as usize].get_or_insert(cell) != cell)
        })
    }

    /// The least and the most that the cells can add to.
    pub fn sum(&self, cells: &[Cell]) -> (i32, i32) {
        let with = |blank| cells.iter().map(|&cell| self.digit(cell).unwrap_or(blank)).sum();
        (with(1), with(self.greatest()))
    }

    pub fn adds_to(&self, cells: &[Cell], total: i32) -> bool {
        let (least, most) = self.sum(cells);
        (least..=most).contains(&total)
    }

    pub fn have_one_sum(&self, pieces: &[&[Cell]]) -> bool {
        let sums = || pieces.iter().map(|cells| self.sum(cells));
        sums().map(|(least, _)| least).max() <= sums().map(|(_, most)| most).min()
    }
}
