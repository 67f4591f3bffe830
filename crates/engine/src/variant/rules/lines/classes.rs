//! Lines that go through classes of digits in turn.

use crate::variant::board::Board;
use crate::variant::rule::Rule;
use crate::variant::rules::definition::{Definition, Spelling};
use crate::variant::rules::form::{Cells, Form, Values};
use crate::variant::solver::Model;

pub static ENTROPIC: Definition = Definition {
    form: Form {
        objection: |_, size| (size.side() % 3 != 0).then_some("needs digits that split in thirds"),
        ..Form::new(Cells::List(2), Values::None)
    },
    spelling: Spelling::Token("Entropic"),
    holds: |rule, board| windows_differ(rule, board, 3, &|it| 3 * (it - 1) / board.greatest()),
    constrain: |rule, model| {
        let third = model.size().side() as i32 / 3;
        take_turns(rule, model, 3, &|digit| (digit - 1) / third);
    },
};

pub static MODULAR: Definition = Definition {
    form: Form::new(Cells::List(2), Values::Digit(2)),
    spelling: Spelling::Token("Modular"),
    holds: |rule, board| {
        windows_differ(rule, board, rule.value() as usize, &|it| it % rule.value())
    },
    constrain: |rule, model| {
        take_turns(rule, model, rule.value() as usize, &|digit| digit % rule.value());
    },
};

/// Whether any `length` cells in a row, or all if there are fewer, are of different classes.
fn windows_differ(rule: &Rule, board: &Board, length: usize, class: &dyn Fn(i32) -> i32) -> bool {
    let mut windows = rule.cells.windows(length.min(rule.cells.len()));
    windows.all(|cells| board.all_pairs(cells, &|a, b| class(a) != class(b)))
}

/// Cells nearer than there are classes are of different ones, so those just that far are of the same.
fn take_turns(rule: &Rule, model: &mut Model, classes: usize, class: &dyn Fn(i32) -> i32) {
    let class: [i32; 17] = std::array::from_fn(|digit| class(digit as i32));
    let alike = model.relation(&|a, b| class[a as usize] == class[b as usize]);
    let unlike = model.relation(&|a, b| class[a as usize] != class[b as usize]);
    for distance in 1..=classes {
        for (&a, &b) in rule.cells.iter().zip(rule.cells.iter().skip(distance)) {
            model.relate(a, b, if distance == classes { alike } else { unlike });
        }
    }
}
