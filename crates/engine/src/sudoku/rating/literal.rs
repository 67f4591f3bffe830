//! What a chain is made of.

use super::geometry::*;
use super::position::Position;

/// A candidate, on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Literal(pub u16);

impl Literal {
    pub const COUNT: usize = 2 * 729;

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
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The digits that its cell loses when it is proved.
    pub fn victims(self, position: &Position) -> Nine {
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
    pub fn weak(self) -> Lanes {
        if self == Self::X { Lanes::MAX << 16 } else { Lanes::MAX }
    }

    /// Those that give strong links.
    #[inline(always)]
    pub fn strong(self) -> Lanes {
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
