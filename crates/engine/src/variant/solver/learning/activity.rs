//! Where the search that learns makes its guesses: where conflicts have lately been.

use crate::variant::solver::nogood::Nogood;
use crate::variant::solver::sets::is_open;
use crate::variant::solver::store::{Store, Var};

/// What each earlier conflict counts for, against the next.
const DECAY: f32 = 0.95;

/// The number of ones in each byte. Not every processor counts them itself.
const ONES: [u8; 256] = {
    let (mut ones, mut byte) = ([0; 256], 0);
    while byte < 256 {
        ones[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    ones
};

/// One over each number of values, and 0 for a settled variable.
const SHARES: [f32; 32] = {
    let (mut shares, mut count) = ([0.; 32], 2);
    while count < 32 {
        shares[count] = 1. / count as f32;
        count += 1;
    }
    shares
};

pub struct Activity {
    /// For each variable, its part in conflicts.
    scores: Vec<f32>,
    /// What a conflict adds. It grows, so that older ones count for less.
    bump: f32,
}

impl Activity {
    /// Until there are conflicts to go by, the variables with the most constraints come first.
    pub fn new(constraints: impl Iterator<Item = u32>) -> Self {
        Self { scores: constraints.map(|count| 0.01 * (1 + count) as f32).collect(), bump: 1. }
    }

    /// The open variable with the most activity for each of its values.
    pub fn choose(&self, store: &Store) -> Option<Var> {
        // The bits of positive floats are in their order, so the best is found with no branch.
        let mut best = 0;
        for (var, (&set, activity)) in store.sets.0.iter().zip(&self.scores).enumerate() {
            let count = ONES[set as usize % 256] + ONES[(set as usize >> 8) % 256];
            let score = activity * SHARES[usize::from(count) % 32];
            best = best.max(u64::from(score.to_bits()) << 16 | var as u64);
        }
        Some(best as Var).filter(|&var| is_open(store[var]))
    }

    /// Takes note of a conflict.
    pub fn reward(&mut self, nogood: &Nogood) {
        let bump = self.bump;
        for (score, &involved) in self.scores.iter_mut().zip(&nogood.involved.0) {
            *score += if involved == 0 { 0. } else { bump };
        }
        self.bump /= DECAY;
        if bump > 1e10 {
            // None may reach 0, which is the score of a settled variable.
            self.scores.iter_mut().for_each(|score| *score = (*score / bump).max(1e-20));
            self.bump = 1.;
        }
    }
}
