//! Lines that rise from a bulb.

use crate::variant::rules::definition::{Definition, Pairs, Spelling};
use crate::variant::rules::form::{Cells, Form, Values};

pub static THERMOMETER: Definition = Definition {
    form: Form::new(Cells::List(2), Values::None),
    spelling: Spelling::Token("Thermo"),
    holds: |rule, board| {
        // Each digit must leave room for those before it and after it.
        let (mut least, cells) = (1, &rule.cells);
        let rises = cells.iter().all(|&cell| {
            let digit = board.digit(cell).unwrap_or(least);
            digit >= std::mem::replace(&mut least, digit + 1)
        });
        rises && least <= board.greatest() + 1
    },
    constrain: |rule, model| model.chain(&rule.cells, &|a, b| a < b),
};

pub static SLOW_THERMOMETER: Definition = Definition {
    form: Form::new(Cells::List(2), Values::None),
    spelling: Spelling::Pairs(Pairs { token: "Pair", allows: |a, b, _| a <= b, lists: None }),
    holds: |rule, board| rule.cells.iter().filter_map(|&cell| board.digit(cell)).is_sorted(),
    constrain: |rule, model| model.chain(&rule.cells, &|a, b| a <= b),
};
