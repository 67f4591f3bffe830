//! A grid being filled in, which knows each cell's candidates.

use std::sync::LazyLock;

use super::rules::{Grid, House, Order, set_of};

/// Which cells make up which houses, for one order. Houses are numbered as [`Order::houses`] lists
/// them.
pub struct Layout {
    pub houses: Vec<(House, Vec<usize>)>,
    pub houses_of: Vec<[usize; 3]>,
}

impl Layout {
    pub fn of(order: Order) -> &'static Self {
        static LAYOUTS: LazyLock<[Layout; 8]> = LazyLock::new(|| Order::ALL.map(Layout::new));
        &LAYOUTS[Order::ALL.partition_point(|&smaller| smaller < order)]
    }

    fn new(order: Order) -> Self {
        let houses: Vec<(House, Vec<usize>)> =
            order.houses().map(|house| (house, order.cells_of(house).collect())).collect();
        let mut houses_of = vec![[0; 3]; order.cells()];
        for (index, (_, cells)) in houses.iter().enumerate() {
            for &cell in cells {
                houses_of[cell][index / order.side()] = index;
            }
        }
        Self { houses, houses_of }
    }
}

/// A house of `puzzle` and a digit that it holds twice.
pub fn clash(puzzle: &Grid) -> Option<(House, u8)> {
    Board::new(puzzle).err()
}

/// A grid in which no house holds a digit twice.
#[derive(Clone)]
pub struct Board {
    pub grid: Grid,
    pub layout: &'static Layout,
    /// The digits that each house lacks.
    missing: [u32; 75],
}

impl Board {
    /// The board with no digit on it.
    pub fn empty(order: Order) -> Self {
        let missing = [order.all_digits(); 75];
        Self { grid: Grid::empty(order), layout: Layout::of(order), missing }
    }

    /// The board of `puzzle`, or a house and the digit that it holds twice.
    pub fn new(puzzle: &Grid) -> Result<Self, (House, u8)> {
        let mut board = Self::empty(puzzle.order());
        for (cell, &digit) in puzzle.cells().iter().enumerate().filter(|(_, digit)| **digit != 0) {
            for house in board.layout.houses_of[cell] {
                if board.missing[house] & set_of(digit) == 0 {
                    return Err((board.layout.houses[house].0, digit));
                }
            }
            board.place(cell, digit);
        }
        Ok(board)
    }

    /// Fills a blank `cell` with one of its candidates.
    pub fn place(&mut self, cell: usize, digit: u8) {
        self.grid.cells_mut()[cell] = digit;
        for house in self.layout.houses_of[cell] {
            self.missing[house] &= !set_of(digit);
        }
    }

    /// Makes `cell` blank.
    pub fn erase(&mut self, cell: usize) {
        let digit = std::mem::take(&mut self.grid.cells_mut()[cell]);
        for house in self.layout.houses_of[cell] {
            self.missing[house] |= set_of(digit);
        }
    }

    /// The blank cells, in order.
    pub fn blanks(&self) -> impl Iterator<Item = usize> {
        self.grid.cells().iter().enumerate().filter(|(_, digit)| **digit == 0).map(|(cell, _)| cell)
    }

    pub fn is_complete(&self) -> bool {
        !self.grid.cells().contains(&0)
    }

    /// The candidates of `cell`; a filled cell has none.
    pub fn candidates(&self, cell: usize) -> u32 {
        let [row, column, b] = self.layout.houses_of[cell];
        let open = self.missing[row] & self.missing[column] & self.missing[b];
        if self.grid.cells()[cell] == 0 { open } else { 0 }
    }

    /// For each cell, its digit or else its candidates.
    pub fn options(&self) -> Vec<u32> {
        let cells = self.grid.cells().iter().enumerate();
        cells.map(|(cell, &digit)| set_of(digit) | self.candidates(cell)).collect()
    }

    /// The digits that `house` lacks.
    pub fn missing(&self, house: usize) -> u32 {
        self.missing[house]
    }

    /// The cells of `house` that have `digit` as a candidate.
    pub fn places(&self, house: usize, digit: u8) -> impl Iterator<Item = usize> {
        let cells = self.layout.houses[house].1.iter().copied();
        cells.filter(move |&cell| self.candidates(cell) & set_of(digit) != 0)
    }

    /// The digits with at least one place in `house`, and those with at least two.
    pub fn spread(&self, house: usize) -> (u32, u32) {
        self.layout.houses[house].1.iter().fold((0, 0), |(once, twice), &cell| {
            let candidates = self.candidates(cell);
            (once | candidates, twice | once & candidates)
        })
    }

    /// A blank cell with no candidate.
    pub fn starved_cell(&self) -> Option<usize> {
        self.blanks().find(|&cell| self.candidates(cell) == 0)
    }

    /// A house and a digit that it lacks and has no place for.
    pub fn homeless_digit(&self) -> Option<(House, u8)> {
        self.layout.houses.iter().enumerate().find_map(|(index, &(house, _))| {
            let homeless = self.missing[index] & !self.spread(index).0;
            super::rules::digits(homeless).next().map(|digit| (house, digit))
        })
    }
}
