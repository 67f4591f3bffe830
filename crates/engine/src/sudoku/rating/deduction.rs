//! What a technique finds: a conclusion, and the pattern that justifies it.

use std::sync::Arc;

use super::geometry::*;
use super::literal::{Cause, Node};
use super::position::Position;
use super::scale::Rating;
use super::technique::Technique;

/// A placement or some eliminations, never both.
#[derive(Clone, Debug, PartialEq)]
pub struct Deduction {
    pub technique: Technique,
    pub rating: Rating,
    pub placement: Option<Candidate>,
    pub eliminations: Candidates,
    pub pattern: Pattern,
}

impl Deduction {
    /// A placement, at the technique's lowest rating.
    pub fn place(technique: Technique, candidate: Candidate, pattern: Pattern) -> Self {
        let nothing = Candidates::default();
        Self { placement: Some(candidate), ..Self::eliminate(technique, nothing, pattern) }
    }

    /// Eliminations, at the technique's lowest rating.
    pub fn eliminate(technique: Technique, eliminations: Candidates, pattern: Pattern) -> Self {
        let rating = *technique.ratings().start();
        Self { technique, rating, placement: None, eliminations, pattern }
    }

    /// What it eliminates, with a placement counting for the other candidates of its cell.
    pub fn victims(&self, position: &Position) -> Candidates {
        match self.placement {
            Some(placed) => position.select(1 << placed.cell(), !(1 << placed.digit())),
            None => self.eliminations,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Pattern {
    /// The constraint has one option.
    Single(Constraint),
    /// The places of `digit` in the `base` houses all lie in as many `cover` houses: an
    /// intersection or a fish. If it is direct, it leaves a hidden single in `single`.
    Locked {
        digit: usize,
        base: Houses,
        cover: Houses,
        single: Option<usize>,
    },
    /// The cells have no other digits.
    Naked(Subset),
    /// The digits have no other places in the house.
    Hidden(Subset),
    /// Whatever `pivot` holds, it or one of the `pincers` is `digit`.
    Wing {
        pivot: usize,
        pincers: [usize; 2],
        digit: usize,
    },
    /// If `cells` held nothing but the two `digits`, these could be exchanged.
    Loop {
        cells: Vec<usize>,
        digits: Nine,
        escape: Escape,
    },
    /// Without the `extras`, the grid would have an even number of solutions.
    Bug {
        extras: Box<Candidates>,
        escape: Escape,
    },
    /// Some ways to fill `cells` would leave nothing for one of the `blockers`.
    Aligned {
        cells: Cells,
        blockers: Cells,
    },
    Chain(Chain),
    Trial,
}

/// As many cells of a house as digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subset {
    pub house: usize,
    pub cells: Cells,
    pub digits: Nine,
}

/// A loop or a BUG would allow a second solution, so one of its *extra* candidates is true. This
/// is how that fact is put to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escape {
    /// Type 1: the extras are all in one cell.
    OneCell,
    /// Type 2: they are all the same digit.
    OneDigit,
    /// Type 3: as one cell, they complete a naked subset with these other cells.
    Naked(Subset),
    /// Type 3: as one cell, the cells that have them complete a hidden subset with these.
    Hidden(Subset),
    /// Type 4: the two cells that have them are the only places for `digit` in `house`.
    Conjugate { house: usize, digit: usize },
}

impl Pattern {
    /// The candidates that must be absent for the pattern to hold, if it is of a kind that a chain
    /// can use.
    pub fn relies_on(&self) -> Candidates {
        match *self {
            Self::Locked { digit, base, cover, .. } => {
                Candidates::product(cells_in(base) & !cells_in(cover), 1 << digit)
            }
            Self::Naked(subset) => Candidates::product(subset.cells, !subset.digits),
            Self::Hidden(Subset { house, cells, digits }) => {
                Candidates::product(HOUSE[house] & !cells, digits)
            }
            Self::Chain(ref chain) => chain.relies_on(),
            _ => Candidates::default(),
        }
    }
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
    pub size: u32,
    pub identity: u64,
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
