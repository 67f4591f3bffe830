//! The techniques that follow an assumption.
//!
//! A *literal* says that a candidate is *on* (true) or *off*. A candidate that is on turns off the
//! others of its four constraints: a *weak link*. A candidate that is off turns on the last option
//! of a constraint: a *strong link*, called Y in a cell and X in a house. A *branch* is what follows
//! from one assumption, and a *chain* is the parts of one or more branches that prove a conclusion.
//! Its *size* is the number of literals in those parts.
//!
//! Of all the chains of a technique, the scale takes the one of least [`Rank`]. The plain way to
//! find it is to grow a branch from every literal, as `alternating` and `forcing` can. While links
//! are fixed, `reach` finds out for all literals at once where that is worth doing.

pub mod alternating;
mod branch;
pub mod forcing;
mod keep;
mod nested;
mod reach;

use std::sync::Arc;

pub use branch::Branch;
pub use keep::{Best, Each, Keeper};

use super::deduction::{Deduction, Pattern};
use super::geometry::*;
use super::position::Position;
use super::scale::Rating;
use super::technique::Technique;

/// A candidate, on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Literal(u16);

impl Literal {
    const COUNT: usize = 2 * 729;

    #[inline(always)]
    pub fn on(candidate: Candidate) -> Self {
        Self(2 * candidate.0)
    }

    #[inline(always)]
    pub fn off(candidate: Candidate) -> Self {
        Self(2 * candidate.0 + 1)
    }

    #[inline(always)]
    pub fn candidate(self) -> Candidate {
        Candidate(self.0 / 2)
    }

    #[inline(always)]
    pub fn is_on(self) -> bool {
        self.0 & 1 == 0
    }

    #[inline(always)]
    pub fn negated(self) -> Self {
        Self(self.0 ^ 1)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The digits that its cell loses when it is proved.
    fn victims(self, position: &Position) -> Nine {
        let (cell, digit) = (self.candidate().cell(), 1 << self.candidate().digit());
        if self.is_on() { position.digits(cell) & !digit } else { digit }
    }
}

/// The strong links that may be used. With X alone, a chain keeps to one digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Links {
    X,
    Y,
    Both,
}

impl Links {
    /// The constraints of a candidate that give weak links.
    #[inline(always)]
    fn weak(self) -> Lanes {
        if self == Self::X { Lanes::MAX << 16 } else { Lanes::MAX }
    }

    /// Those that give strong links.
    #[inline(always)]
    fn strong(self) -> Lanes {
        if self == Self::Y { 0xffff } else { self.weak() }
    }
}

/// A literal of a branch, and why it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub literal: Literal,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Assumed,
    /// This other option of the constraint is on.
    Weak(Constraint, Candidate),
    /// All the other options of the constraint are off.
    Strong(Constraint),
    /// The lemma of this number eliminates it.
    Lemma(u16),
}

/// A deduction that holds inside a branch.
#[derive(Debug, PartialEq)]
pub struct Lemma {
    pub deduction: Deduction,
    /// What the branch had made of the position.
    pub position: Arc<Position>,
    /// The candidates that the branch had turned off, without which it would not hold.
    pub premises: Vec<Candidate>,
    /// The size that it adds to a chain, and a hash by which to count it only once.
    size: u32,
    identity: u64,
}

/// How branches prove a conclusion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// One branch, whose last node turns its assumption on again through this constraint.
    Cycle(Constraint),
    /// One branch, which ends in the negation of its assumption.
    Refutation,
    /// Two branches, from a candidate on and off, with the same end.
    Double,
    /// A branch from each option of the constraint, with the same end.
    Cases(Constraint),
    /// Two branches from one assumption, which end in a candidate on and off.
    Contradiction,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chain {
    pub form: Form,
    /// Each starts with its assumption, and has every node after those that it depends on.
    pub branches: Vec<Vec<Node>>,
    pub lemmas: Vec<Arc<Lemma>>,
}

impl Chain {
    /// The options of every constraint that it takes to have no others.
    pub fn relies_on(&self) -> Candidates {
        let links = self.branches.iter().flatten().filter_map(|node| match node.cause {
            Cause::Strong(constraint) => Some(constraint),
            _ => None,
        });
        let own = match self.form {
            Form::Cycle(constraint) | Form::Cases(constraint) => Some(constraint),
            _ => None,
        };
        let direct = links.chain(own).flat_map(|link| link.candidates(ALL_NINE)).collect();
        self.lemmas.iter().fold(direct, |all, lemma| all.or(&lemma.deduction.pattern.relies_on()))
    }
}

/// What decides between chains of one technique. The least wins.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Rank {
    /// The rating, with the rounding errors of Sudoku Explainer's sums: they break some ties.
    rating: f64,
    size: u32,
    kind: Kind,
    /// When a scan of cells, then digits, then the deductions of each, would come to it.
    turn: [u16; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Kind {
    Double,
    Alternating(Links),
    Cell,
    House,
    Contradiction,
}

impl Rank {
    fn new(base: f64, size: u32, kind: Kind, turn: [u16; 3]) -> Self {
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
fn beats(rank: Rank, bar: Option<Rank>) -> bool {
    bar.is_none_or(|bar| rank < bar)
}

/// A chain with its conclusion.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    rank: Rank,
    pub deduction: Deduction,
}

impl Proof {
    fn new(technique: Technique, rank: Rank, eliminations: Candidates, chain: Chain) -> Self {
        let deduction = Deduction::eliminate(technique, eliminations, Pattern::Chain(chain));
        Self { rank, deduction: Deduction { rating: Rating::nearest(rank.rating), ..deduction } }
    }

    fn of(conclusion: Literal, technique: Technique, rank: Rank, chain: Chain) -> Self {
        let mut proof = Self::new(technique, rank, Candidates::default(), chain);
        if conclusion.is_on() {
            proof.deduction.placement = Some(conclusion.candidate());
        } else {
            proof.deduction.eliminations.insert(conclusion.candidate());
        }
        proof
    }
}
