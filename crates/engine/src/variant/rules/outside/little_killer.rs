//! The sum of a diagonal.

use crate::variant::rules::definition::{Definition, Spelling};
use crate::variant::rules::form::{Cells, Form, Values};

pub static LITTLE_KILLER: Definition = Definition {
    form: Form::new(Cells::Diagonal, Values::Total(0)),
    spelling: Spelling::Token("LittleKiller"),
    holds: |rule, board| board.adds_to(&rule.cells, rule.value()),
    constrain: |rule, model| model.sum(&rule.cells, rule.value()),
};
