//! Moving grids into lanes and out of them.
//!
//! A lane's 81 cells are in 81 vectors, and copying them one by one costs as much as deducing does.
//! So each 8x8 square of cells and lanes is transposed first, which a few shuffles do for all lanes.
//! A grid is then ten runs of 8 cells, and the last cell on its own.

use super::node::Node;
use crate::simd::Lanes;

/// The grids of all lanes, in the form in which one is quick to copy.
pub struct Dock<V>([V; 81]);

impl<V: Lanes> Dock<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([V::splat(0); 81])
    }

    /// Takes the grids that are in the lanes of `cells`.
    #[inline(always)]
    pub fn take(&mut self, cells: &[V; 81]) {
        transpose(cells, &mut self.0);
    }

    /// Puts the grids in the lanes of `cells`.
    #[inline(always)]
    pub fn launch(&self, cells: &mut [V; 81]) {
        transpose(&self.0, cells);
    }

    #[inline(always)]
    pub fn read(&self, lane: usize, node: &mut Node) {
        let lane = lane % V::LANES;
        for (run, square) in node.as_chunks_mut::<8>().0.iter_mut().zip(self.0.as_chunks::<8>().0) {
            run.copy_from_slice(&square[lane % 8].lanes()[lane / 8 * 8..][..8]);
        }
        node[80] = self.0[80].lanes()[lane];
    }

    #[inline(always)]
    pub fn write(&mut self, lane: usize, node: &Node) {
        let lane = lane % V::LANES;
        for (run, square) in node.as_chunks::<8>().0.iter().zip(self.0.as_chunks_mut::<8>().0) {
            square[lane % 8].lanes_mut()[lane / 8 * 8..][..8].copy_from_slice(run);
        }
        self.0[80].lanes_mut()[lane] = node[80];
    }

    /// The candidates of one cell of one grid.
    #[inline(always)]
    pub fn at(&mut self, lane: usize, cell: usize) -> &mut u16 {
        match cell {
            80 => &mut self.0[80].lanes_mut()[lane],
            _ => &mut self.0[cell / 8 * 8 + lane % 8].lanes_mut()[lane / 8 * 8 + cell % 8],
        }
    }
}

/// Transposes each square. Three perfect shuffles do it, as each turns an entry's six-bit address
/// round by one bit.
#[inline(always)]
fn transpose<V: Lanes>(from: &[V; 81], to: &mut [V; 81]) {
    for (to, from) in to.as_chunks_mut().0.iter_mut().zip(from.as_chunks().0) {
        *to = shuffled(shuffled(shuffled(*from)));
    }
    to[80] = from[80];
}

#[inline(always)]
fn shuffled<V: Lanes>([a, b, c, d, e, f, g, h]: [V; 8]) -> [V; 8] {
    let (ae, bf, cg, dh) = (a.zip(e), b.zip(f), c.zip(g), d.zip(h));
    [ae.0, ae.1, bf.0, bf.1, cg.0, cg.1, dh.0, dh.1]
}
