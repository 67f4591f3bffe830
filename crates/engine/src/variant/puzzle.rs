//! A puzzle: a layout, the digits that each cell may hold, and rules.

use super::grid::{Digits, Grid, Size};
use super::layout::Layout;
use super::rule::Rule;
use super::rules::{definition, parity_rule};

/// The most rules that a puzzle may have.
pub const MAX_RULES: usize = 2048;

/// The most cells that a puzzle's rules may list in all. One rule may list 256.
pub const MAX_LISTED_CELLS: usize = 16_384;

/// A variant Sudoku. Its rules are well formed, though it may have any number of solutions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    layout: Layout,
    marks: Vec<Digits>,
    rules: Vec<Rule>,
}

/// Why a [`Puzzle`] cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The marks are not a set of the grid's digits for each cell.
    #[error("the givens do not fit a {0} grid")]
    Marks(Size),
    /// A rule's cells or values do not suit its kind.
    #[error("the {rule} {reason}")]
    Malformed {
        /// The rule.
        rule: Rule,
        /// What is wrong with it.
        reason: String,
    },
    /// It is over [`MAX_RULES`] or [`MAX_LISTED_CELLS`].
    #[error("a puzzle may have {MAX_RULES} rules, which list {MAX_LISTED_CELLS} cells in all")]
    TooLarge,
}

impl Puzzle {
    /// The puzzle whose cells, in reading order, may hold the digits of `marks`: all of them for a
    /// blank, and one for a given.
    ///
    /// Marks that are just the odd or the even digits become a rule, since text does not tell them
    /// from one. A rule of the whole grid is kept once.
    pub fn new(
        layout: Layout,
        mut marks: Vec<Digits>,
        mut rules: Vec<Rule>,
    ) -> Result<Self, PuzzleError> {
        let size = layout.size();
        if marks.len() != size.area() || marks.iter().any(|set| set & !size.digits() != 0) {
            return Err(PuzzleError::Marks(size));
        }
        for (cell, set) in size.cells().zip(&mut marks) {
            if let Some(rule) = parity_rule(size, cell, *set) {
                rules.push(rule);
                *set = size.digits();
            }
        }
        let listed: usize = rules.iter().map(|rule| rule.cells.len()).sum();
        if rules.len() > MAX_RULES || listed > MAX_LISTED_CELLS {
            return Err(PuzzleError::TooLarge);
        }
        let mut whole_grid = Vec::new();
        rules.retain(|rule| {
            let is_new = !rule.cells.is_empty() || !whole_grid.contains(rule);
            if is_new && rule.cells.is_empty() {
                whole_grid.push(rule.clone());
            }
            is_new
        });
        for rule in &rules {
            let malformed = |reason| PuzzleError::Malformed { rule: rule.clone(), reason };
            definition(rule.kind).form.admit(rule, size).map_err(malformed)?;
        }
        Ok(Self { layout, marks, rules })
    }

    /// The puzzle with the digits of `givens`, and no pencil marks.
    pub fn with_givens(
        layout: Layout,
        givens: &Grid,
        rules: Vec<Rule>,
    ) -> Result<Self, PuzzleError> {
        let all = layout.size().digits();
        let marks = givens.digits().iter().map(|&digit| match digit {
            0 => all,
            _ => 1 << (digit - 1),
        });
        Self::new(layout, marks.collect(), rules)
    }

    /// Its size.
    pub fn size(&self) -> Size {
        self.layout.size()
    }

    /// Its boxes and regions.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The digits that each cell may hold, in reading order.
    pub fn marks(&self) -> &[Digits] {
        &self.marks
    }

    /// The cells that may hold just one digit.
    pub fn givens(&self) -> Grid {
        let digit = |set: &Digits| if set.is_power_of_two() { set.ilog2() as u8 + 1 } else { 0 };
        Grid::of(self.size(), self.marks.iter().map(digit).collect())
    }

    /// Its rules, beside those of the layout.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }
}
