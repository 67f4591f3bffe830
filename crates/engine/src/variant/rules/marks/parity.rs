//! Odd and even cells.

use crate::variant::grid::{Cell, Digits, Size};
use crate::variant::rule::{Kind, Rule};
use crate::variant::rules::definition::{Definition, Spelling};
use crate::variant::rules::form::{Cells, Form, Values};

const ODD_DIGITS: Digits = 0x5555;

pub static ODD: Definition = Definition {
    form: Form::new(Cells::One, Values::None),
    spelling: Spelling::Marks,
    holds: |rule, board| board.digit(rule.cells[0]).is_none_or(|digit| digit % 2 == 1),
    constrain: |rule, model| model.restrict(rule.cells[0], ODD_DIGITS),
};

pub static EVEN: Definition = Definition {
    form: Form::new(Cells::One, Values::None),
    spelling: Spelling::Marks,
    holds: |rule, board| board.digit(rule.cells[0]).is_none_or(|digit| digit % 2 == 0),
    constrain: |rule, model| model.restrict(rule.cells[0], !ODD_DIGITS),
};

/// The pencil marks that stand for an odd or an even cell.
pub fn parity_digits(size: Size, kind: Kind) -> Digits {
    size.digits() & if kind == Kind::Odd { ODD_DIGITS } else { !ODD_DIGITS }
}

/// The rule that says the same as these pencil marks, if there is one.
pub fn parity_rule(size: Size, cell: Cell, marks: Digits) -> Option<Rule> {
    let kind = [Kind::Odd, Kind::Even].into_iter().find(|&it| parity_digits(size, it) == marks)?;
    Some(Rule::new(kind, vec![cell]))
}
