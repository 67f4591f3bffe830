//! The search for a high-scoring board, by simulated annealing.

use rustc_hash::FxHashMap;

use super::stock::{Stock, Tray};
use super::{Board, BoardError, Lexicon, Solver, Totals};
use crate::{Budget, Rng};

/// Temperatures, as the fraction of the score that a step may typically lose.
const HOT: f64 = 0.028;
const COLD: f64 = 0.008;

const STEPS_PER_CELL: usize = 1000;

/// One run of annealing from a random board of `rows` by `columns` letters: the best board it met.
///
/// A run ends on a local optimum, so take the best of several, each with its own random stream.
/// If the budget runs out, the result is the best board so far.
pub fn anneal(
    lexicon: &Lexicon,
    size: (usize, usize),
    rng: &mut Rng,
    budget: &Budget,
) -> Result<(Board, Totals), BoardError> {
    Stock::letters(lexicon).anneal(size, rng, budget)
}

impl Stock {
    /// As [`anneal`], among the boards that these tiles make.
    pub fn anneal(
        &self,
        size: (usize, usize),
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<(Board, Totals), BoardError> {
        self.check_size(size)?;
        let (cells, bag, mut tray) = (size.0 * size.1, Bag::of(self), Tray::new(self));
        let mut tiles = match &self.dice {
            None => Vec::from_iter((0..cells).map(|_| bag.draw(rng))),
            Some(dice) => {
                let mut faces = Vec::from_iter(dice.iter().map(|die| die[rng.below(die.len())]));
                rng.shuffle(&mut faces);
                faces[..cells].to_vec()
            }
        };
        tiles.iter().enumerate().for_each(|(cell, &tile)| _ = tray.lay(cell, tile));
        let (mut solver, board) = (Solver::new(&self.lexicon), self.board(size, &tiles));
        let mut totals = solver.score(&board, &Budget::default()).unwrap_or_default();
        let mut best = (board, totals);
        // Most steps are refused, so the same few changes to a board come up again and again.
        let mut known: FxHashMap<Vec<usize>, Totals> = FxHashMap::default();

        let steps = STEPS_PER_CELL * cells;
        for step in (0..steps).take_while(|_| budget.check().is_ok()) {
            let (mut next, mut next_tray) = (tiles.clone(), tray.clone());
            change(&mut next, size, &bag, rng);
            let changed = || (0..cells).filter(|&cell| next[cell] != tiles[cell]);
            changed().for_each(|cell| next_tray.lift(cell));
            if !changed().all(|cell| next_tray.lay(cell, next[cell])) {
                continue;
            }
            let next_totals = match known.get(&next) {
                Some(&totals) => totals,
                None => {
                    let Ok(totals) = solver.score(&self.board(size, &next), budget) else { break };
                    if known.len() * cells > 1 << 20 {
                        known.clear();
                    }
                    known.insert(next.clone(), totals);
                    totals
                }
            };
            // One tile matters less on a larger board.
            let scale = 16.0 / cells as f64;
            let temperature = scale * (HOT + (COLD - HOT) * step as f64 / steps as f64);
            let tolerated = f64::from(totals.score) * (1.0 - rng.unit()).powf(temperature);
            if f64::from(next_totals.score) >= tolerated {
                (tiles, tray, totals) = (next, next_tray, next_totals);
                if totals.score > best.1.score {
                    best = (self.board(size, &tiles), totals);
                }
            }
        }
        Ok(best)
    }
}

/// Replaces a tile, swaps two or slides a line, and sometimes goes on to do more.
fn change(tiles: &mut [usize], size: (usize, usize), bag: &Bag, rng: &mut Rng) {
    loop {
        let cell = rng.below(tiles.len());
        match rng.below(5) {
            0 | 1 => tiles[cell] = bag.draw(rng),
            2 | 3 => tiles.swap(cell, rng.below(tiles.len())),
            _ => slide(tiles, size, cell, bag.draw(rng), rng),
        }
        if rng.below(4) != 0 {
            return;
        }
    }
}

/// Pushes `tile` in at one end of the row or column of `cell`. The letters of the line stay in
/// order, so most of its words survive a change that single steps could only make through a slump.
fn slide(
    tiles: &mut [usize],
    (rows, columns): (usize, usize),
    cell: usize,
    mut tile: usize,
    rng: &mut Rng,
) {
    let (first, stride, length) = match rng.below(2) {
        0 => (cell - cell % columns, 1, columns),
        _ => (cell % columns, columns, rows),
    };
    let backwards = rng.below(2) == 0;
    for step in 0..length {
        let place = if backwards { length - 1 - step } else { step };
        std::mem::swap(&mut tile, &mut tiles[first + place * stride]);
    }
}

/// The numbers of a stock's tiles, each about as common as its first letter is in the lexicon's graph.
struct Bag(Vec<usize>);

impl Bag {
    fn of(stock: &Stock) -> Self {
        let counts = Vec::from_iter(stock.commonness().into_iter().map(|count| count + 1));
        let total: usize = counts.iter().sum();
        let copies = |(tile, count): (usize, usize)| {
            std::iter::repeat_n(tile, (count * 1000).div_ceil(total))
        };
        Self(counts.into_iter().enumerate().flat_map(copies).collect())
    }

    fn draw(&self, rng: &mut Rng) -> usize {
        self.0[rng.below(self.0.len())]
    }
}
