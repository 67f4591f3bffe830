//! Arrows, whose shafts add to what is in their circles.

use crate::variant::board::Board;
use crate::variant::grid::Size;
use crate::variant::rule::Rule;
use crate::variant::rules::definition::{Definition, Spelling};
use crate::variant::rules::form::{Cells, Form, Values};
use crate::variant::solver::Model;

pub static ARROW: Definition = Definition {
    form: Form::new(Cells::List(2), Values::None),
    spelling: Spelling::Token("Arrow"),
    holds: |rule, board| board.have_one_sum(&[&rule.cells[..1], &rule.cells[1..]]),
    constrain: |rule, model| model.equal_sums(&[&rule.cells[..1], &rule.cells[1..]]),
};

pub static DOUBLE_ARROW: Definition = Definition {
    form: Form::new(Cells::List(3), Values::None),
    spelling: Spelling::Token("DoubleArrow"),
    holds: |rule, board| match &rule.cells[..] {
        [first, shaft @ .., last] => board.have_one_sum(&[&[*first, *last], shaft]),
        _ => true,
    },
    constrain: |rule, model| {
        let last = rule.cells.len() - 1;
        model.equal_sums(&[&[rule.cells[0], rule.cells[last]], &rule.cells[1..last]]);
    },
};

pub static PILL_ARROW: Definition = Definition {
    form: Form { objection: pill_objection, ..Form::new(Cells::List(3), Values::Total(2)) },
    spelling: Spelling::Token("PillArrow"),
    holds: pill_holds,
    constrain: constrain_pill,
};

fn pill_objection(rule: &Rule, _: Size) -> Option<&'static str> {
    let length = rule.value() as usize;
    if length > 3 || length >= rule.cells.len() {
        return Some("needs a pill of 2 or 3 cells, and a shaft");
    }
    let is_in_order = rule.cells[..length].is_sorted_by(|a, b| a < b);
    (!is_in_order).then_some("needs its pill in reading order")
}

fn pill_holds(rule: &Rule, board: &Board) -> bool {
    let (pill, shaft) = rule.cells.split_at(rule.value() as usize);
    board.filled(pill).is_none_or(|digits| {
        let number = digits.iter().fold(0, |number, digit| 10 * number + digit);
        digits[1..].iter().all(|&digit| digit < 10) && board.adds_to(shaft, number)
    })
}

fn constrain_pill(rule: &Rule, model: &mut Model) {
    let (pill, shaft) = rule.cells.split_at(rule.value() as usize);
    pill[1..].iter().for_each(|&cell| model.restrict(cell, 0x1ff));
    let places = pill.iter().rev().copied().zip([-1, -10, -100]);
    model.weighted_sum(&shaft.iter().map(|&cell| (cell, 1)).chain(places).collect::<Vec<_>>(), 0);
}
