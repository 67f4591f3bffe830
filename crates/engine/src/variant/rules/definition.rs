//! What a kind of rule provides.

use super::form::Form;
use crate::variant::board::Board;
use crate::variant::grid::{Cell, Size};
use crate::variant::rule::Rule;
use crate::variant::solver::Model;

pub struct Definition {
    /// The cells and values that it takes. The functions below are given no others.
    pub form: Form,
    pub spelling: Spelling,
    /// For the checker: false if the rule is broken. With blanks it may be true whenever in doubt.
    pub holds: fn(&Rule, &Board) -> bool,
    /// For the solver: adds constraints that allow exactly what the rule does.
    pub constrain: fn(&Rule, &mut Model),
}

/// How a kind is written in ISS text.
pub enum Spelling {
    /// With a token of its own, and perhaps a fixed first argument: `Thermo`, `Indexing~C`.
    Token(&'static str),
    /// As the pencil marks of its cell.
    Marks,
    /// With ISS's general token for pairs of cells.
    Pairs(Pairs),
}

/// A rule as a table of the digits that two cells may hold.
pub struct Pairs {
    /// `Pair` for neighbours in a list, or `PairX` for any two of it.
    pub token: &'static str,
    /// Whether two digits are allowed, given the rule's value.
    pub allows: fn(i32, i32, i32) -> bool,
    /// The lists of cells, given the puzzle's rules, if they are not just the rule's own cells.
    pub lists: Option<Lists>,
}

type Lists = fn(&Rule, Size, &[Rule]) -> Vec<Vec<Cell>>;
