//! Cells with a given sum.

use crate::variant::rules::definition::{Definition, Spelling};
use crate::variant::rules::form::{Cells, Form, Values};

pub static CAGE: Definition = Definition {
    form: Form::new(Cells::List(1), Values::Total(0)),
    spelling: Spelling::Token("Cage"),
    holds: |rule, board| {
        board.repeat(&rule.cells).is_none()
            && (rule.value() == 0 || board.adds_to(&rule.cells, rule.value()))
    },
    constrain: |rule, model| {
        model.distinct(&rule.cells);
        if rule.value() > 0 {
            model.sum(&rule.cells, rule.value());
        }
    },
};

pub static SUM: Definition = Definition {
    form: Form::new(Cells::List(1), Values::Total(0)),
    spelling: Spelling::Token("Sum"),
    holds: |rule, board| board.adds_to(&rule.cells, rule.value()),
    constrain: |rule, model| model.sum(&rule.cells, rule.value()),
};
