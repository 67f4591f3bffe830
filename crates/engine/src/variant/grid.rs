//! Sizes, cells and grids of digits.

use std::fmt;
use std::str::FromStr;

/// The side of a grid, which is also its greatest digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(u8);

impl Size {
    /// 9x9.
    pub const CLASSIC: Self = Self(9);

    /// The size with this side, if that is from 4 to 16.
    pub fn new(side: usize) -> Option<Self> {
        (4..=16).contains(&side).then_some(Self(side as u8))
    }

    /// The size of a grid of so many cells.
    pub fn with_area(area: usize) -> Option<Self> {
        Self::new(area.isqrt()).filter(|size| size.area() == area)
    }

    /// The number of cells in a row.
    pub fn side(self) -> usize {
        self.0.into()
    }

    /// The number of cells in the grid.
    pub fn area(self) -> usize {
        self.side() * self.side()
    }

    /// The height and width of the usual boxes, which are as square as can be and never taller than
    /// wide. A prime side has none.
    pub fn box_shape(self) -> Option<(usize, usize)> {
        let side = self.side();
        let height = (2..=side.isqrt()).rev().find(|&height| side.is_multiple_of(height))?;
        Some((height, side / height))
    }

    /// The number of the windoku window that `cell` is in, if any. Windows have the shape of the boxes,
    /// with a line of cells around each.
    pub fn window_of(self, cell: Cell) -> Option<usize> {
        let (height, width) = self.box_shape()?;
        let across = (self.side() - 1) / (width + 1);
        Some(self.band_of(cell.row(), height)? * across + self.band_of(cell.column(), width)?)
    }

    /// The cells of each windoku window, in reading order.
    pub fn windows(self) -> Vec<Vec<Cell>> {
        let window =
            |number| Vec::from_iter(self.cells().filter(|&it| self.window_of(it) == Some(number)));
        (0..).map(window).take_while(|cells| !cells.is_empty()).collect()
    }

    /// The band of windows that a row or column is in, if each is `length` lines thick. One that would
    /// touch the far edge is left out.
    pub(super) fn band_of(self, line: usize, length: usize) -> Option<usize> {
        let band = line / (length + 1);
        let fits = (band + 1) * (length + 1) < self.side();
        (fits && !line.is_multiple_of(length + 1)).then_some(band)
    }

    /// The place of `cell` in reading order.
    pub fn index(self, cell: Cell) -> usize {
        cell.row() * self.side() + cell.column()
    }

    /// The cell at this place in reading order.
    pub fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.side(), index % self.side())
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.0).flat_map(move |row| (0..self.0).map(move |column| Cell { row, column }))
    }

    /// Whether `cell` is in the grid.
    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.0 && cell.column < self.0
    }

    /// The cell so many rows below `cell` and columns to its right, if there is one.
    pub fn step(self, cell: Cell, (down, right): (i8, i8)) -> Option<Cell> {
        let row = cell.row.checked_add_signed(down)?;
        let column = cell.column.checked_add_signed(right)?;
        Some(Cell { row, column }).filter(|&cell| self.contains(cell))
    }

    /// The cells from `first` to the edge of the grid, by equal steps.
    pub fn ray(self, first: Cell, step: (i8, i8)) -> Vec<Cell> {
        std::iter::successors(Some(first), |&cell| self.step(cell, step))
            .take(self.side())
            .collect()
    }

    /// The cells of a row, from the left.
    pub fn row(self, row: usize) -> Vec<Cell> {
        (0..self.side()).map(|column| Cell::new(row, column)).collect()
    }

    /// The cells of a column, from the top.
    pub fn column(self, column: usize) -> Vec<Cell> {
        (0..self.side()).map(|row| Cell::new(row, column)).collect()
    }

    /// The set of every digit.
    pub fn digits(self) -> Digits {
        Digits::MAX >> (16 - self.0)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.0)
    }
}

/// A set of digits. The lowest bit stands for 1.
pub type Digits = u16;

/// A cell. It is shown as players write it, counting from 1: the top left one is `R1C1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell in this row and column, which count from 0.
    pub fn new(row: usize, column: usize) -> Self {
        let narrow = |index: usize| u8::try_from(index).unwrap_or(u8::MAX);
        Self { row: narrow(row), column: narrow(column) }
    }

    /// Its row, from 0.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// Its column, from 0.
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// Whether the two share an edge.
    pub fn is_adjacent(self, other: Self) -> bool {
        self.row().abs_diff(other.row()) + self.column().abs_diff(other.column()) == 1
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "R{}C{}", self.row() + 1, self.column() + 1)
    }
}

/// Digits in cells, some of which may be blank.
///
/// As text it is a character for each cell, in reading order: `.` or `0` for a blank, `1` to `9`,
/// and then `A` for 10 up to `G` for 16.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    size: Size,
    digits: Vec<u8>,
}

/// Why digits or text make no [`Grid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The number of cells is not that of a grid.
    #[error("{0} cells make no square grid from 4x4 to 16x16")]
    Area(usize),
    /// This cell holds something else than a blank or a digit of the grid.
    #[error("{0} holds no digit of this grid")]
    Digit(Cell),
}

impl Grid {
    /// The grid of these digits, in reading order, with 0 for a blank.
    pub fn new(digits: Vec<u8>) -> Result<Self, GridError> {
        let size = Size::with_area(digits.len()).ok_or(GridError::Area(digits.len()))?;
        match digits.iter().position(|&digit| digit > size.0) {
            Some(index) => Err(GridError::Digit(size.cell(index))),
            None => Ok(Self { size, digits }),
        }
    }

    /// A grid of digits that are known to fit it.
    pub(super) fn of(size: Size, digits: Vec<u8>) -> Self {
        debug_assert_eq!(digits.len(), size.area());
        Self { size, digits }
    }

    /// Its size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Its digits in reading order, with 0 for a blank.
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |&digit: &u8| char::from(b".123456789ABCDEFG"[usize::from(digit)]);
        f.write_str(&self.digits.iter().map(symbol).collect::<String>())
    }
}

impl FromStr for Grid {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let digit = |symbol: char| match symbol {
            '.' => 0,
            _ => symbol.to_digit(17).map_or(u8::MAX, |digit| digit as u8),
        };
        Self::new(text.chars().filter(|symbol| !symbol.is_whitespace()).map(digit).collect())
    }
}
