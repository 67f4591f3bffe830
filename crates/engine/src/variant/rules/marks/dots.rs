//! Marks on the edge between two cells.

use crate::variant::rules::definition::{Definition, Pairs, Spelling};
use crate::variant::rules::form::{Cells, Form, Values};

const EDGE: Form = Form::new(Cells::Edge, Values::None);

pub static GREATER_THAN: Definition = Definition {
    form: EDGE,
    spelling: Spelling::Token("GreaterThan"),
    holds: |rule, board| board.neighbours(&rule.cells, &|a, b| a > b),
    constrain: |rule, model| model.chain(&rule.cells, &|a, b| a > b),
};

pub static WHITE_DOT: Definition = Definition {
    form: EDGE,
    spelling: Spelling::Token("WhiteDot"),
    holds: |rule, board| board.neighbours(&rule.cells, &|a, b| a.max(b) == a.min(b) + 1),
    constrain: |rule, model| model.chain(&rule.cells, &|a, b| (a - b).abs() == 1),
};

pub static BLACK_DOT: Definition = Definition {
    form: EDGE,
    spelling: Spelling::Token("BlackDot"),
    holds: |rule, board| board.neighbours(&rule.cells, &|a, b| a.max(b) == 2 * a.min(b)),
    constrain: |rule, model| model.chain(&rule.cells, &|a, b| a == 2 * b || b == 2 * a),
};

pub static DIFFERENCE: Definition = Definition {
    form: Form::new(Cells::Edge, Values::Digit(2)),
    spelling: Spelling::Pairs(Pairs {
        token: "Pair",
        allows: |a, b, difference| (a - b).abs() == difference,
        lists: None,
    }),
    holds: |rule, board| board.neighbours(&rule.cells, &|a, b| a.max(b) == a.min(b) + rule.value()),
    constrain: |rule, model| model.chain(&rule.cells, &|a, b| (a - b).abs() == rule.value()),
};

pub static RATIO: Definition = Definition {
    form: Form::new(Cells::Edge, Values::Digit(3)),
    spelling: Spelling::Pairs(Pairs {
        token: "Pair",
        allows: |a, b, ratio| a == ratio * b || b == ratio * a,
        lists: None,
    }),
    holds: |rule, board| board.neighbours(&rule.cells, &|a, b| a.max(b) == a.min(b) * rule.value()),
    constrain: |rule, model| {
        let ratio = rule.value();
        model.chain(&rule.cells, &|a, b| a == ratio * b || b == ratio * a);
    },
};

pub static X: Definition = Definition {
    form: EDGE,
    spelling: Spelling::Token("X"),
    holds: |rule, board| board.adds_to(&rule.cells, 10),
    constrain: |rule, model| model.sum(&rule.cells, 10),
};

pub static V: Definition = Definition {
    form: EDGE,
    spelling: Spelling::Token("V"),
    holds: |rule, board| board.adds_to(&rule.cells, 5),
    constrain: |rule, model| model.sum(&rule.cells, 5),
};
