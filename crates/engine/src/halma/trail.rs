//! How each position of a layered search was reached.

use super::game::Move;

/// A move, and the place in the layer before of the position that it was played from.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) parent: u32,
    pub(super) played: Move,
}

/// The links of every layer. Those that lead to nothing in the last layer are dropped now and then,
/// so that a long search holds little more than a few layers.
#[derive(Default)]
pub(super) struct Trail {
    layers: Vec<Vec<Link>>,
    links: usize,
    /// How many links the last sweep left.
    kept: usize,
}

impl Trail {
    pub(super) fn push(&mut self, layer: Vec<Link>) {
        self.links += layer.len();
        self.layers.push(layer);
        if self.links > 4 * self.kept {
            self.sweep();
        }
    }

    pub(super) fn depth(&self) -> usize {
        self.layers.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.links * size_of::<Link>()
    }

    /// The moves that lead to position number `index` of the last layer.
    pub(super) fn moves(&self, mut index: usize) -> Vec<Move> {
        let mut moves = Vec::new();
        for layer in self.layers.iter().rev() {
            moves.push(layer[index].played);
            index = layer[index].parent as usize;
        }
        moves.reverse();
        moves
    }

    fn sweep(&mut self) {
        for depth in (1..self.layers.len()).rev() {
            let (earlier, later) = self.layers.split_at_mut(depth);
            let (parents, mut used) = (&mut earlier[depth - 1], Vec::new());
            let mut places = vec![None; parents.len()];
            for link in &mut later[0] {
                link.parent = *places[link.parent as usize].get_or_insert_with(|| {
                    used.push(parents[link.parent as usize]);
                    used.len() as u32 - 1
                });
            }
            *parents = used;
        }
        self.links = self.layers.iter().map(Vec::len).sum();
        self.kept = self.links;
    }
}
