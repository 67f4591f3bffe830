//! What a technique finds: a conclusion, and the pattern that justifies it.

use super::chains::Chain;
use super::geometry::*;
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
