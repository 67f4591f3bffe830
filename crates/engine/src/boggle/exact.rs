//! Every word with a path: a depth-first walk of the board and the lexicon's graph in step.

use super::graph::Edge;
use super::lexicon::Prefix;
use super::rules::Tile;
use super::{Board, Lexicon};
use crate::{Budget, Stop};

#[derive(Clone, Copy)]
struct Place {
    tile: Tile,
    /// The bit of the tile's first letter; 0 if the cell is blocked or on the current path.
    open: u32,
    /// The first letters of the neighbours.
    around: u32,
    neighbours: [u16; 8],
    degree: usize,
}

/// The walk's memory, kept between boards.
#[derive(Default)]
pub(super) struct Walker {
    places: Vec<Place>,
    path: Vec<u16>,
    /// A bit for each word of the lexicon.
    seen: Vec<u64>,
}

struct Walk<'a, F> {
    memory: &'a mut Walker,
    edges: &'a [Edge],
    budget: &'a Budget,
    steps: u32,
    report: F,
}

impl Walker {
    /// Calls `report` once for each word, with its number, its length and its first path.
    pub fn walk(
        &mut self,
        board: &Board,
        lexicon: &Lexicon,
        budget: &Budget,
        report: impl FnMut(u32, usize, &[u16]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.lay_out(board, lexicon.qu());
        self.path.clear();
        self.seen.clear();
        self.seen.resize(lexicon.word_count().div_ceil(64), 0);
        let mut walk = Walk { memory: self, edges: lexicon.edges(), budget, steps: 0, report };
        for cell in 0..board.tiles.len() {
            if walk.memory.places[cell].open != 0 {
                walk.enter(cell, lexicon.start(), 0)?;
            }
        }
        Ok(())
    }

    fn lay_out(&mut self, board: &Board, qu: bool) {
        let first = |tile: Tile| tile.letters().first().map_or(0, |letter| 1 << (letter - b'a'));
        self.places.clear();
        for (cell, tile) in board.cells().zip(&board.tiles) {
            let tile = tile.read(qu);
            let mut place =
                Place { tile, open: first(tile), around: 0, neighbours: [0; 8], degree: 0 };
            for (row, column) in board.neighbours(cell) {
                let index = row * board.columns + column;
                place.around |= first(board.tiles[index]);
                place.neighbours[place.degree] = index as u16;
                place.degree += 1;
            }
            self.places.push(place);
        }
    }
}

impl<F: FnMut(u32, usize, &[u16]) -> Result<(), Stop>> Walk<'_, F> {
    fn enter(&mut self, cell: usize, before: Prefix, length: usize) -> Result<(), Stop> {
        let place = self.memory.places[cell];
        let Some(prefix) = before.then(place.tile.letters(), self.edges) else { return Ok(()) };
        let length = length + place.tile.letters().len();
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(1 << 14) {
            self.budget.check()?;
        }

        self.memory.path.push(cell as u16);
        if prefix.is_word() {
            let seen = &mut self.memory.seen[prefix.number as usize / 64];
            let bit = 1 << (prefix.number % 64);
            if *seen & bit == 0 {
                *seen |= bit;
                (self.report)(prefix.number, length, &self.memory.path)?;
            }
        }
        if prefix.letters & place.around != 0 {
            let mut ways = 0u32;
            for (way, &next) in place.neighbours[..place.degree].iter().enumerate() {
                let open = self.memory.places[usize::from(next)].open;
                ways |= u32::from(open & prefix.letters != 0) << way;
            }
            self.memory.places[cell].open = 0;
            while ways != 0 {
                self.enter(
                    place.neighbours[ways.trailing_zeros() as usize].into(),
                    prefix,
                    length,
                )?;
                ways &= ways - 1;
            }
            self.memory.places[cell].open = place.open;
        }
        self.memory.path.pop();
        Ok(())
    }
}
