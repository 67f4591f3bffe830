//! Lines whose digits are all consecutive, or none of them.

use crate::variant::rules::definition::{Definition, Pairs, Spelling};
use crate::variant::rules::form::{Cells, Form, Values};

pub static RENBAN: Definition = Definition {
    form: Form::new(Cells::Set, Values::None),
    spelling: Spelling::Token("Renban"),
    holds: |rule, board| {
        board.all_pairs(&rule.cells, &|a, b| a != b && (a - b).abs() < rule.cells.len() as i32)
    },
    constrain: |rule, model| {
        let (length, side) = (rule.cells.len(), model.size().side());
        let runs = (length..=side).map(|top| (1 << top) - (1 << (top - length)));
        if !model.one_of(&rule.cells, runs.collect()) {
            model.all_pairs(&rule.cells, &|a, b| (a - b).abs() < length as i32);
        }
    },
};

pub static NABNER: Definition = Definition {
    form: Form::new(Cells::Set, Values::None),
    spelling: Spelling::Pairs(Pairs {
        token: "PairX",
        allows: |a, b, _| (a - b).abs() > 1,
        lists: None,
    }),
    holds: |rule, board| board.all_pairs(&rule.cells, &|a, b| !(b - 1..=b + 1).contains(&a)),
    constrain: |rule, model| {
        model.distinct(&rule.cells);
        if 2 * rule.cells.len() > model.size().side() + 1 {
            return model.restrict(rule.cells[0], 0);
        }
        model.all_pairs(&rule.cells, &|a, b| (a - b).abs() > 1);
    },
};
