//! Digits in a circle where four cells meet.

use crate::variant::board::Board;
use crate::variant::grid::Digits;
use crate::variant::rule::Rule;
use crate::variant::rules::definition::{Definition, Spelling};
use crate::variant::rules::form::{Cells, Form, Values};
use crate::variant::solver::Model;

pub static QUADRUPLE: Definition = Definition {
    form: Form::new(Cells::Square, Values::Digits),
    spelling: Spelling::Token("Quad"),
    holds,
    constrain,
};

fn holds(rule: &Rule, board: &Board) -> bool {
    let (mut missing, mut blanks) = (rule.values.clone(), 0);
    for &cell in &rule.cells {
        let Some(digit) = board.digit(cell) else {
            blanks += 1;
            continue;
        };
        if let Some(at) = missing.iter().position(|&value| i32::from(value) == digit) {
            missing.remove(at);
        }
    }
    missing.len() <= blanks
}

/// If n of the values are in some set of digits, then of any 5 - n cells one is in that set.
fn constrain(rule: &Rule, model: &mut Model) {
    let bits = || rule.values.iter().map(|value| -> Digits { 1 << (value - 1) });
    let listed = bits().fold(0, |all, bit| all | bit);
    let subsets = std::iter::successors(Some(listed), |set| Some(set.checked_sub(1)? & listed));
    for set in subsets.filter(|&set| set != 0) {
        let needed = bits().filter(|bit| bit & set != 0).count() as u32;
        // With all four cells held to the listed digits, the single digits say the rest.
        if rule.values.len() == 4 && set != listed && !set.is_power_of_two() {
            continue;
        }
        for chosen in (1..16u32).filter(|chosen| chosen.count_ones() == 5 - needed) {
            let cells = (0..4).filter(|at| chosen >> at & 1 == 1);
            model.any_of(&cells.map(|at| (rule.cells[at], set)).collect::<Vec<_>>());
        }
    }
}
