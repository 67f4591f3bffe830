//! One end of the search: its layers, and which of their positions and moves can still matter.

use rustc_hash::FxHashSet;

use super::profile::Table;
use crate::halma::bound::Target;
use crate::halma::game::Move;
use crate::halma::space::Space;
use crate::{Pace, Stop};

pub(super) struct End<S: Space> {
    /// The positions that are kept at each depth.
    pub(super) layers: Vec<Vec<S::Key>>,
    /// What this end makes for, in each orientation that differs.
    pub(super) targets: Vec<Target>,
}

impl<S: Space> End<S> {
    pub(super) fn depth(&self) -> usize {
        self.layers.len() - 1
    }

    pub(super) fn frontier(&self) -> &[S::Key] {
        &self.layers[self.depth()]
    }

    /// Drops the frontier's positions whose bound in the table is over `gap`. Gives the least bound.
    pub(super) fn narrow(
        &mut self,
        table: &mut Table,
        gap: usize,
        pace: &Pace,
    ) -> Result<usize, Stop> {
        let (depth, mut least, mut kept) = (self.depth(), gap + 1, 0);
        let frontier = &mut self.layers[depth];
        for index in 0..frontier.len() {
            pace.spend(64)?;
            let bound = table.load(S::pawns(&frontier[index]));
            least = least.min(bound);
            frontier.swap(kept, index);
            kept += usize::from(bound <= gap);
        }
        // Freeing millions of positions takes time too.
        while frontier.len() > kept {
            pace.spend(64)?;
            frontier.pop();
        }
        frontier.shrink_to_fit();
        Ok(least)
    }

    /// A position at this end's depth, and one of each earlier layer, each a move from the last.
    pub(super) fn chain(&self, space: &mut S, from: &S::Key) -> Vec<S::Key> {
        let mut chain = vec![from.clone()];
        for layer in self.layers.iter().rev().skip(1) {
            let (key, mut near) = (&chain[chain.len() - 1], FxHashSet::default());
            space.each_move(key, |played| _ = near.insert(S::canonical(S::play(key, played))));
            let parent = layer.iter().find(|&key| near.contains(key));
            chain.push(parent.expect("a position is a move from the layer before").clone());
        }
        chain
    }
}

/// What tells how far a position is from the other end's frontier.
pub(super) struct Sieve<'a> {
    /// The other end's first layer, and how many moves its frontier is from there.
    pub(super) targets: &'a [Target],
    pub(super) depth: usize,
    pub(super) table: Option<Table>,
    /// The most moves between the frontiers, in a game that beats the record.
    pub(super) gap: usize,
}

impl Sieve<'_> {
    /// Lists the moves from `key` that such a game could play, each with whether it may reach the
    /// other frontier. Gives the number of moves looked at.
    #[inline]
    pub(super) fn sift<S: Space>(
        &mut self,
        space: &mut S,
        key: &S::Key,
        kept: &mut Vec<(Move, bool)>,
    ) -> usize {
        let [first, last] = [&self.targets[0], &self.targets[self.targets.len() - 1]];
        let tallies = [first, last].map(|target| (target, target.tally(S::pawns(key))));
        if let Some(table) = &mut self.table {
            table.load(S::pawns(key));
        }
        let mut moves = 0;
        space.each_move(key, |(from, to)| {
            moves += 1;
            let by_profile = self.table.as_ref().map_or(0, |table| table.after((from, to)));
            if by_profile < self.gap {
                let bounds = tallies[..self.targets.len()]
                    .iter()
                    .map(|&(target, tally)| target.moves(tally - target.of(from) + target.of(to)));
                let by_tally = bounds.min().unwrap_or(0).saturating_sub(self.depth);
                if by_tally < self.gap {
                    kept.push(((from, to), by_profile == 0 && by_tally == 0));
                }
            }
        });
        moves
    }
}
