//! Which of two chains the scale takes.

use super::super::deduction::{Chain, Deduction, Pattern};
use super::super::geometry::*;
use super::super::literal::{Links, Literal};
use super::super::scale::Rating;
use super::super::technique::Technique;

/// What decides between chains of one technique. The least wins.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Rank {
    /// The rating, with the rounding errors of Sudoku Explainer's sums: they break some ties.
    pub rating: f64,
    pub size: u32,
    pub kind: Kind,
    /// When a scan of cells, then digits, then the deductions of each, would come to it.
    pub turn: [u16; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Kind {
    Double,
    Alternating(Links),
    Cell,
    House,
    Contradiction,
}

impl Rank {
    pub fn new(base: f64, size: u32, kind: Kind, turn: [u16; 3]) -> Self {
        Self { rating: base + bonus(size), size, kind, turn }
    }
}

/// What a chain of `size` adds to its technique's base rating: a tenth for each of 4, 6, 8, 12,
/// 16, 24, 32 and so on that `size - 2` exceeds.
fn bonus(size: u32) -> f64 {
    let (mut bonus, mut limit) = (0.0, 4u32);
    while size > limit + 2 {
        bonus += 0.1;
        limit += if limit.is_power_of_two() { limit / 2 } else { limit / 3 };
    }
    bonus
}

/// Whether `rank` beats `bar`.
pub fn beats(rank: Rank, bar: Option<Rank>) -> bool {
    bar.is_none_or(|bar| rank < bar)
}

/// A chain with its conclusion.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    pub rank: Rank,
    pub deduction: Deduction,
}

impl Proof {
    pub fn new(technique: Technique, rank: Rank, eliminations: Candidates, chain: Chain) -> Self {
        let deduction = Deduction::eliminate(technique, eliminations, Pattern::Chain(chain));
        Self { rank, deduction: Deduction { rating: Rating::nearest(rank.rating), ..deduction } }
    }

    pub fn of(conclusion: Literal, technique: Technique, rank: Rank, chain: Chain) -> Self {
        let mut proof = Self::new(technique, rank, Candidates::default(), chain);
        if conclusion.is_on() {
            proof.deduction.placement = Some(conclusion.candidate());
        } else {
            proof.deduction.eliminations.insert(conclusion.candidate());
        }
        proof
    }
}
