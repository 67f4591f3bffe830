//! The changes that leave a Sudoku the same puzzle.

use super::rules::{Grid, Order};
use crate::Rng;

/// New labels for the digits, an order for the rows and one for the columns that keep bands and
/// stacks whole, and perhaps a transposition if its boxes are square.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::Rng;
/// use puzzledb::engine::sudoku::{Disguise, Grid, check};
///
/// let (puzzle, solution): (Grid, Grid) = ("...3..4114..3...".parse()?, "4123234114323214".parse()?);
/// let disguise = Disguise::random(puzzle.order(), &mut Rng::new(1, 0));
/// check(&disguise.of(&puzzle), &disguise.of(&solution))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Disguise {
    is_transposed: bool,
    rows: Vec<usize>,
    columns: Vec<usize>,
    /// What each digit becomes. A blank stays 0.
    labels: Vec<u8>,
}

impl Disguise {
    /// Any disguise of this order, each as likely as another.
    pub fn random(order: Order, rng: &mut Rng) -> Self {
        let (high, wide) = order.boxes();
        let mut lines = |n: usize| {
            let mut bands: Vec<Vec<_>> =
                (0..order.side() / n).map(|band| (n * band..n * (band + 1)).collect()).collect();
            rng.shuffle(&mut bands);
            bands.iter_mut().for_each(|band| rng.shuffle(band));
            bands.concat()
        };
        let (rows, columns) = (lines(high), lines(wide));
        let mut labels: Vec<u8> = (0..=order.side() as u8).collect();
        rng.shuffle(&mut labels[1..]);
        Self { is_transposed: order.is_square() && rng.below(2) == 1, rows, columns, labels }
    }

    /// The grid in this disguise. A grid of another order stays as it is.
    pub fn of(&self, grid: &Grid) -> Grid {
        let (side, mut disguised) = (self.rows.len(), grid.clone());
        if grid.order().side() != side {
            return disguised;
        }
        let (down, across) = if self.is_transposed { (1, side) } else { (side, 1) };
        for (cells, row) in disguised.cells_mut().chunks_mut(side).zip(&self.rows) {
            for (cell, column) in cells.iter_mut().zip(&self.columns) {
                *cell = self.labels[usize::from(grid.cells()[row * down + column * across])];
            }
        }
        disguised
    }
}
