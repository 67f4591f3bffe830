//! Totals only, for boards of up to 32 cells, with no branch that depends on the letters.
//!
//! A recursive search spends its time on mispredicted branches and on waiting for one node of the
//! lexicon after another. Here the paths wait in a queue, each with the set of cells that can
//! extend it. One step takes a path, extends it by the lowest of those cells, and writes both back;
//! each stays in the queue only if it has somewhere to go, which is an addition and not a branch.
//! Steps do not depend on their neighbours in the queue, so the processor overlaps their loads.

use super::graph::{BASE_BITS, Edge};
use super::lexicon::Prefix;
use super::rules::Tile;
use super::{Board, Lexicon, Totals, points};

const CELLS: usize = 32;

/// The best 5x5 boards take a third of this many steps. A board that needs more is given up.
const CAPACITY: usize = 1 << 17;

/// The low bits of a number that carries a length in letters above them.
const LOW: u32 = (1 << BASE_BITS) - 1;

/// A path: its prefix's base and length, its prefix's number, the cells it has not used, and the
/// cells that can extend it.
type Path = [u32; 4];

/// The scorer's memory, kept between boards.
#[derive(Default)]
pub(super) struct Scorer {
    shape: (usize, usize),
    neighbours: [u32; CELLS],
    queue: Vec<Path>,
    /// The number and length of each word met, repeats included.
    met: Vec<[u32; 2]>,
    /// A bit for each word of the lexicon, all clear between boards.
    seen: Vec<u32>,
}

/// A board as sets of cells.
struct Layout {
    tiles: [Tile; CELLS],
    /// The first letter of each tile, from 0.
    first: [u8; CELLS],
    /// The cells whose tiles have more letters.
    long: u32,
    /// For each byte of a set of letters, the cells whose tiles start with one of them.
    holding: [[u32; 256]; 4],
}

impl Layout {
    #[inline]
    fn new(board: &Board, qu: bool) -> Self {
        let mut layout = Self {
            tiles: [Tile::BLOCKED; CELLS],
            first: [0; CELLS],
            long: 0,
            holding: [[0; 256]; 4],
        };
        let mut cells_of = [0u32; 32];
        for (cell, tile) in board.tiles.iter().enumerate() {
            layout.tiles[cell] = tile.read(qu);
            if let Some((letter, rest)) = layout.tiles[cell].letters().split_first() {
                layout.first[cell] = letter - b'a';
                layout.long |= u32::from(!rest.is_empty()) << cell;
                cells_of[usize::from(letter - b'a')] |= 1 << cell;
            }
        }
        for (table, cells_of) in layout.holding.iter_mut().zip(cells_of.as_chunks::<8>().0) {
            for (bit, cells) in cells_of.iter().enumerate() {
                let (without, with) = table.split_at_mut(1 << bit);
                with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | cells);
            }
        }
        layout
    }

    #[inline]
    fn cells_holding(&self, letters: u32) -> u32 {
        let bytes = letters.to_le_bytes();
        (0..4).fold(0, |cells, k| cells | self.holding[k][usize::from(bytes[k])])
    }

    /// Follows the letters of a tile after its first. Gives the prefix and how many there were.
    #[cold]
    fn finish_tile(&self, cell: usize, prefix: Prefix, edges: &[Edge]) -> (Prefix, u32) {
        let rest = &self.tiles[cell].letters()[1..];
        (prefix.then(rest, edges).unwrap_or(Prefix { letters: 0, ..prefix }), rest.len() as u32)
    }
}

impl Scorer {
    /// The totals, or `None` if the board has too many cells or too many paths.
    pub fn score(&mut self, board: &Board, lexicon: &Lexicon) -> Option<Totals> {
        if board.tiles.len() > CELLS {
            return None;
        }
        if self.shape != (board.rows, board.columns) {
            self.prepare(board, lexicon);
        }
        let met = self.search(&Layout::new(board, lexicon.qu()), lexicon)?;
        Some(self.add_up(met))
    }

    fn prepare(&mut self, board: &Board, lexicon: &Lexicon) {
        self.shape = (board.rows, board.columns);
        for (neighbours, a) in self.neighbours.iter_mut().zip(board.cells()) {
            let touches = board.cells().map(|b| a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) == 1);
            *neighbours = touches.enumerate().map(|(cell, yes)| u32::from(yes) << cell).sum();
        }
        if self.queue.is_empty() {
            // Zeroed pages cost nothing until they are written.
            self.queue = vec![[0; 4]; CAPACITY];
            self.met = vec![[0; 2]; CAPACITY];
            self.seen = vec![0; lexicon.word_count().div_ceil(32)];
        }
    }

    /// Follows every path, and gives how many words it left in `met`.
    fn search(&mut self, layout: &Layout, lexicon: &Lexicon) -> Option<usize> {
        let queue: &mut [Path; CAPACITY] = self.queue.first_chunk_mut()?;
        let met: &mut [[u32; 2]; CAPACITY] = self.met.first_chunk_mut()?;
        let (edges, start) = (lexicon.edges(), lexicon.start());

        let (mut head, mut tail, mut words) = (0, 0, 0);
        let mut starts = layout.cells_holding(start.letters);
        while starts != 0 {
            queue[tail] = [start.base, 0, !0, starts & starts.wrapping_neg()];
            tail += 1;
            starts &= starts - 1;
        }
        while head < tail {
            if tail >= CAPACITY - 2 {
                return None;
            }
            let [place, number, unused, ways] = queue[head];
            head += 1;
            let others = ways & ways.wrapping_sub(1);
            queue[tail] = [place, number, unused, others];
            tail += usize::from(others != 0);

            let (bit, cell) = (ways ^ others, ways.trailing_zeros() as usize % CELLS);
            let edge = edges.get((place & LOW) as usize + usize::from(layout.first[cell]))?;
            let mut prefix = Prefix::through(edge, number);
            let mut length = (place >> BASE_BITS) + 1;
            if layout.long & bit != 0 {
                let (longer, letters) = layout.finish_tile(cell, prefix, edges);
                (prefix, length) = (longer, length + letters);
            }
            met[words % CAPACITY] = [prefix.number, length];
            words += usize::from(prefix.is_word());

            let ways = layout.cells_holding(prefix.letters) & self.neighbours[cell] & unused;
            queue[tail] = [prefix.base | length << BASE_BITS, prefix.number, unused ^ bit, ways];
            tail += usize::from(ways != 0);
        }
        Some(words)
    }

    fn add_up(&mut self, met: usize) -> Totals {
        const POINTS: [u32; 9] = {
            let (mut table, mut letters) = ([0; 9], 0);
            while letters < table.len() {
                table[letters] = points(letters);
                letters += 1;
            }
            table
        };
        let mut totals = Totals::default();
        for &[number, length] in &self.met[..met] {
            let seen = &mut self.seen[number as usize / 32];
            let is_new = !*seen >> (number % 32) & 1;
            *seen |= 1 << (number % 32);
            totals.words += is_new;
            totals.score += is_new * POINTS[length.min(8) as usize];
        }
        for &[number, _] in &self.met[..met] {
            self.seen[number as usize / 32] = 0;
        }
        totals
    }
}
