//! Orders, grids, houses and grades.

use std::fmt;

/// The size of a grid and of its boxes. Those of a 6x6, 8x8, 10x10 or 12x12 grid are wider than they are high.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Order(u8);

impl Order {
    /// The order of a 9x9 grid.
    pub const CLASSIC: Self = Self(9);

    /// Every order, the smallest first.
    pub const ALL: [Self; 8] =
        [Self(4), Self(6), Self(8), Self(9), Self(10), Self(12), Self(16), Self(25)];

    /// The order whose boxes are squares of side `n`, if that is from 2 to 5.
    pub fn new(n: usize) -> Option<Self> {
        (2..=5).contains(&n).then(|| Self((n * n) as u8))
    }

    /// The order whose grids have this side.
    pub fn with_side(side: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|order| order.side() == side)
    }

    /// The order whose grids have `cells` cells.
    pub fn with_cells(cells: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|order| order.cells() == cells)
    }

    /// The height of a box: 3 for the usual 9x9 grid.
    pub fn get(self) -> usize {
        match self.0 {
            9 | 12 => 3,
            16 => 4,
            25 => 5,
            _ => 2,
        }
    }

    /// The height and the width of a box.
    pub fn boxes(self) -> (usize, usize) {
        (self.get(), self.side() / self.get())
    }

    /// Whether its boxes are square.
    pub fn is_square(self) -> bool {
        self.get() * self.get() == self.side()
    }

    /// The side of the grid, which is also its greatest digit.
    pub fn side(self) -> usize {
        usize::from(self.0)
    }

    /// The number of cells.
    pub fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// The set of all digits. In a set, digit d is bit d - 1.
    pub(super) fn all_digits(self) -> u32 {
        (1 << self.side()) - 1
    }

    /// The rows, then the columns, then the boxes.
    pub(super) fn houses(self) -> impl Iterator<Item = House> {
        let all = 0..self.side();
        let lines = all.clone().map(House::Row).chain(all.clone().map(House::Column));
        lines.chain(all.map(House::Box))
    }

    /// The cells of `house`, in reading order.
    pub fn cells_of(self, house: House) -> impl Iterator<Item = usize> + Clone {
        let ((high, wide), side) = (self.boxes(), self.side());
        (0..side).map(move |k| match house {
            House::Row(row) => row * side + k,
            House::Column(column) => k * side + column,
            House::Box(b) => (b / high * high + k / wide) * side + b % high * wide + k % wide,
        })
    }
}

/// The set that holds only `digit`, or the empty set for a blank.
pub(super) fn set_of(digit: u8) -> u32 {
    (1 << digit) >> 1
}

/// The positions of the ones in `bits`, least first.
pub(super) fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        position
    })
}

/// The digits of `set`, least first.
pub(super) fn digits(set: u32) -> impl Iterator<Item = u8> {
    ones(set).map(|bit| bit as u8 + 1)
}

/// A row, column or box, numbered from 0 in reading order and displayed from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum House {
    /// A row.
    Row(usize),
    /// A column.
    Column(usize),
    /// A box.
    Box(usize),
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(index) => write!(f, "row {}", index + 1),
            Self::Column(index) => write!(f, "column {}", index + 1),
            Self::Box(index) => write!(f, "box {}", index + 1),
        }
    }
}

/// A puzzle or a solution. Its digits may clash: such a puzzle has no solution.
///
/// A 4x4 or 9x9 grid allocates nothing. It is displayed as one symbol a cell: `.` for a blank, `1`
/// to `9`, then `A` to `P`.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::sudoku::Grid;
///
/// let grid: Grid = "0003 0041 1400 3000".parse()?;
/// assert_eq!(grid.order().side(), 4);
/// assert_eq!(grid.cells()[3], 3);
/// assert_eq!(grid.to_string(), "...3..4114..3...");
/// # Ok::<(), puzzledb::engine::sudoku::ParseError>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid(Cells);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Cells {
    Classic([u8; 81]),
    Small([u8; 16]),
    Other(Order, Box<[u8]>),
}

impl Grid {
    /// The grid of `order` with every cell blank.
    pub fn empty(order: Order) -> Self {
        Self(match order.side() {
            4 => Cells::Small([0; 16]),
            9 => Cells::Classic([0; 81]),
            _ => Cells::Other(order, vec![0; order.cells()].into()),
        })
    }

    /// The grid with these cells, 0 standing for a blank, if an [`Order`] has so many
    /// and none exceeds the grid's side.
    #[inline]
    pub fn from_cells(cells: &[u8]) -> Option<Self> {
        let greatest = |cells: &[u8]| cells.iter().fold(0, |greatest, &digit| digit.max(greatest));
        // With the length known, this takes a few vector instructions.
        if let Some(cells) = cells.as_array() {
            return (greatest(cells) <= 9).then(|| Self::classic(*cells));
        }
        let order = Order::with_cells(cells.len())?;
        let mut grid = Self::empty(order);
        grid.cells_mut().copy_from_slice(cells);
        (usize::from(greatest(cells)) <= order.side()).then_some(grid)
    }

    /// The 9x9 grid with these cells, none above 9.
    pub(super) fn classic(cells: [u8; 81]) -> Self {
        Self(Cells::Classic(cells))
    }

    /// The cells, if the grid is 9x9.
    pub(super) fn as_classic(&self) -> Option<&[u8; 81]> {
        match &self.0 {
            Cells::Classic(cells) => Some(cells),
            _ => None,
        }
    }

    /// The grid's order.
    pub fn order(&self) -> Order {
        match self.0 {
            Cells::Small(_) => Order(4),
            Cells::Classic(_) => Order::CLASSIC,
            Cells::Other(order, _) => order,
        }
    }

    /// The digits row by row, with 0 for a blank.
    pub fn cells(&self) -> &[u8] {
        match &self.0 {
            Cells::Small(cells) => cells,
            Cells::Classic(cells) => cells,
            Cells::Other(_, cells) => cells,
        }
    }

    pub(super) fn cells_mut(&mut self) -> &mut [u8] {
        match &mut self.0 {
            Cells::Small(cells) => cells,
            Cells::Classic(cells) => cells,
            Cells::Other(_, cells) => cells,
        }
    }

    /// The same grid with `digit`, which must be one of its own, in `cell`.
    #[doc(hidden)]
    pub fn with(&self, cell: usize, digit: u8) -> Self {
        let mut grid = self.clone();
        grid.cells_mut()[cell] = digit;
        grid
    }

    /// The number of filled cells.
    pub fn clues(&self) -> usize {
        self.cells().iter().filter(|&&digit| digit != 0).count()
    }
}

/// How hard a puzzle with one solution is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// Naked singles finish it.
    Easy,
    /// Naked and hidden singles finish it, and naked singles alone do not.
    Medium,
    /// Singles do not finish it.
    Hard,
}

impl Grade {
    /// `easy`, `medium` or `hard`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
