//! Lines whose neighbours are far apart.

use crate::variant::rules::definition::{Definition, Spelling};
use crate::variant::rules::form::{Cells, Form, Values};

pub static WHISPER: Definition = Definition {
    form: Form::new(Cells::List(2), Values::Digit(1)),
    spelling: Spelling::Token("Whisper"),
    holds: |rule, board| board.neighbours(&rule.cells, &|a, b| a.max(b) >= a.min(b) + rule.value()),
    constrain: |rule, model| model.chain(&rule.cells, &|a, b| (a - b).abs() >= rule.value()),
};
