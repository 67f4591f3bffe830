//! The search for a high-scoring board, by simulated annealing.

use rustc_hash::FxHashMap;

use super::rules::Tile;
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
    (rows, columns): (usize, usize),
    rng: &mut Rng,
    budget: &Budget,
) -> Result<(Board, Totals), BoardError> {
    Board::check_size(rows, columns)?;
    let letters = Bag::of(lexicon);
    let tiles = (0..rows * columns).map(|_| letters.draw(rng)).collect();
    let mut board = Board { rows, columns, tiles };
    let mut solver = Solver::new(lexicon);
    let mut totals = solver.score(&board, &Budget::default()).unwrap_or_default();
    let mut best = (board.clone(), totals);
    // Most steps are refused, so the same few changes to a board come up again and again.
    let mut known: FxHashMap<Vec<Tile>, Totals> = FxHashMap::default();

    let steps = STEPS_PER_CELL * rows * columns;
    for step in (0..steps).take_while(|_| budget.check().is_ok()) {
        let mut next = board.clone();
        change(&mut next, &letters, rng);
        let next_totals = match known.get(&next.tiles) {
            Some(&totals) => totals,
            None => {
                let Ok(totals) = solver.score(&next, budget) else { break };
                if known.len() * next.tiles.len() > 1 << 20 {
                    known.clear();
                }
                known.insert(next.tiles.clone(), totals);
                totals
            }
        };
        // One tile matters less on a larger board.
        let scale = 16.0 / (rows * columns) as f64;
        let temperature = scale * (HOT + (COLD - HOT) * step as f64 / steps as f64);
        let tolerated = f64::from(totals.score) * (1.0 - rng.unit()).powf(temperature);
        if f64::from(next_totals.score) >= tolerated {
            (board, totals) = (next, next_totals);
            if totals.score > best.1.score {
                best = (board.clone(), totals);
            }
        }
    }
    Ok(best)
}

/// Replaces a letter, swaps two or slides a line, and sometimes goes on to do more.
fn change(board: &mut Board, letters: &Bag, rng: &mut Rng) {
    loop {
        let cells = board.tiles.len();
        let cell = rng.below(cells);
        match rng.below(5) {
            0 | 1 => board.tiles[cell] = letters.draw(rng),
            2 | 3 => board.tiles.swap(cell, rng.below(cells)),
            _ => slide(board, cell, letters.draw(rng), rng),
        }
        if rng.below(4) != 0 {
            return;
        }
    }
}

/// Pushes `tile` in at one end of the row or column of `cell`. The letters of the line stay in
/// order, so most of its words survive a change that single steps could only make through a slump.
fn slide(board: &mut Board, cell: usize, mut tile: Tile, rng: &mut Rng) {
    let (first, stride, length) = match rng.below(2) {
        0 => (cell - cell % board.columns, 1, board.columns),
        _ => (cell % board.columns, board.columns, board.rows),
    };
    let backwards = rng.below(2) == 0;
    for step in 0..length {
        let place = if backwards { length - 1 - step } else { step };
        std::mem::swap(&mut tile, &mut board.tiles[first + place * stride]);
    }
}

/// A lexicon's letters, each about as common as it is in the graph.
struct Bag(Vec<Tile>);

impl Bag {
    fn of(lexicon: &Lexicon) -> Self {
        let tile = |letter: char| Tile::new(letter.encode_utf8(&mut [0; 4]));
        let tiles: Vec<_> = lexicon.rules().letters.alphabet().filter_map(tile).collect();
        let mut counts = vec![1usize; tiles.len()];
        for edge in lexicon.edges() {
            let letters = super::lexicon::Prefix::through(edge, 0).letters;
            counts
                .iter_mut()
                .enumerate()
                .for_each(|(k, count)| *count += letters as usize >> k & 1);
        }
        let total: usize = counts.iter().sum();
        let copies = |(tile, count): (Tile, usize)| {
            std::iter::repeat_n(tile, (count * 1000).div_ceil(total))
        };
        Self(tiles.into_iter().zip(counts).flat_map(copies).collect())
    }

    fn draw(&self, rng: &mut Rng) -> Tile {
        self.0[rng.below(self.0.len())]
    }
}
