//! Which proofs a search keeps: the best for a step, or the best against each candidate for lemmas.

use std::rc::Rc;

use super::super::deduction::Deduction;
use super::super::geometry::*;
use super::super::position::Position;
use super::{Literal, Proof, Rank, beats};

/// Where a search leaves its proofs. It asks first, so as to build only those that are wanted.
pub trait Keeper {
    /// Whether a proof puts all those of higher rank out of the running.
    const KEEPS_ONE: bool;

    /// The rank that any proof must beat.
    fn bar(&self) -> Option<Rank>;

    /// The rank that a proof must beat if it removes `digits` from `cell`.
    fn bar_for(&self, cell: usize, digits: Nine) -> Option<Rank>;

    fn keep(&mut self, position: &Position, proof: Proof);

    fn bar_to_prove(&self, position: &Position, conclusion: Literal) -> Option<Rank> {
        self.bar_for(conclusion.candidate().cell(), conclusion.victims(position))
    }
}

/// Keeps the one best proof.
#[derive(Default)]
pub struct Best(Option<Proof>);

impl Best {
    pub fn deduction(self) -> Option<Deduction> {
        self.0.map(|proof| proof.deduction)
    }
}

impl Keeper for Best {
    const KEEPS_ONE: bool = true;

    fn bar(&self) -> Option<Rank> {
        self.0.as_ref().map(|proof| proof.rank)
    }

    fn bar_for(&self, _: usize, _: Nine) -> Option<Rank> {
        self.bar()
    }

    fn keep(&mut self, _: &Position, proof: Proof) {
        self.0 = Some(proof);
    }
}

/// Keeps the best proof against each candidate.
#[derive(Default)]
pub struct Each(Vec<Option<Rc<Proof>>>);

impl Each {
    /// The proofs that are best for some candidate, best first.
    pub fn in_order(self) -> impl Iterator<Item = Proof> {
        let mut proofs: Vec<Proof> =
            self.0.into_iter().flatten().filter_map(Rc::into_inner).collect();
        proofs.sort_by(|a, b| a.rank.partial_cmp(&b.rank).expect("ratings are numbers"));
        proofs.into_iter()
    }

    fn bar_against(&self, candidate: Candidate) -> Option<Rank> {
        Some(self.0.get(candidate.index())?.as_ref()?.rank)
    }
}

impl Keeper for Each {
    const KEEPS_ONE: bool = false;

    fn bar(&self) -> Option<Rank> {
        None
    }

    fn bar_for(&self, cell: usize, digits: Nine) -> Option<Rank> {
        let mut bars = digits.ones().map(|digit| self.bar_against(Candidate::new(cell, digit)));
        let first = bars.next()??;
        bars.try_fold(first, |worst, bar| bar.map(|bar| if bar > worst { bar } else { worst }))
    }

    fn keep(&mut self, position: &Position, proof: Proof) {
        self.0.resize(729, None);
        let proof = Rc::new(proof);
        for victim in proof.deduction.victims(position).iter() {
            if beats(proof.rank, self.bar_against(victim)) {
                self.0[victim.index()] = Some(Rc::clone(&proof));
            }
        }
    }
}
