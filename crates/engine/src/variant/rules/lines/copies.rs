//! Cells that hold the same digit.

use crate::variant::rules::definition::{Definition, Spelling};
use crate::variant::rules::form::{Cells, Form, Values};

pub static CLONE: Definition = Definition {
    form: Form::new(Cells::List(2), Values::None),
    spelling: Spelling::Token("SameValues"),
    holds: |rule, board| board.all_pairs(&rule.cells, &|a, b| a == b),
    constrain: |rule, model| model.chain(&rule.cells, &|a, b| a == b),
};

pub static PALINDROME: Definition = Definition {
    form: Form::new(Cells::List(2), Values::None),
    spelling: Spelling::Token("Palindrome"),
    holds: |rule, board| {
        let mut mirrored = rule.cells.iter().zip(rule.cells.iter().rev());
        mirrored.all(|(&a, &b)| board.pair(a, b, &|a, b| a == b))
    },
    constrain: |rule, model| {
        let (equal, length) = (model.relation(&|a, b| a == b), rule.cells.len());
        for at in 0..length / 2 {
            model.relate(rule.cells[at], rule.cells[length - 1 - at], equal);
        }
    },
};
