//! The sum of the first digits of a line, as many as the first says.

use crate::variant::rule::Rule;
use crate::variant::rules::definition::{Definition, Spelling};
use crate::variant::rules::form::{Cells, Form, Values};
use crate::variant::solver::{
    Model, Propagator, Set, Store, Var, combinations, members, share_out,
};

pub static X_SUM: Definition = Definition {
    form: Form::new(Cells::View, Values::Total(0)),
    spelling: Spelling::Token("XSum"),
    holds: |rule, board| {
        let count = board.digit(rule.cells[0]);
        count.is_none_or(|count| board.adds_to(&rule.cells[..count as usize], rule.value()))
    },
    constrain,
};

fn constrain(rule: &Rule, model: &mut Model) {
    let all = Set::from(model.size().digits());
    let followers = (0..model.size().side()).map(|count| {
        combinations(all & !(1 << count), count, rule.value() - count as i32 - 1, usize::MAX)
    });
    let (vars, followers) = (model.vars(&rule.cells), followers.collect());
    model.add(Box::new(XSum { vars, followers }));
}

/// Tries each first digit, and keeps what one of them allows.
struct XSum {
    vars: Vec<Var>,
    /// For each first digit, the sets of other digits that make up the sum.
    followers: Vec<Vec<Set>>,
}

impl Propagator for XSum {
    fn vars(&self) -> &[Var] {
        &self.vars
    }

    fn narrow(&self, store: &mut Store) {
        let (mut sets, mut kept) = ([0; 16], [0; 16]);
        sets.iter_mut().zip(&self.vars).for_each(|(set, &var)| *set = store[var]);
        let all: Set = (1 << self.vars.len()) - 1;
        for count in members(sets[0]) {
            let (first, counted) = (1 << count, (2 << count) - 1);
            let (parts, followers) =
                ([counted - 1, all - counted], &self.followers[count as usize]);
            if share_out(&sets, parts, all - first, followers, &mut kept) {
                kept[0] |= first;
            }
        }
        self.vars.iter().zip(kept).for_each(|(&var, set)| store.keep(var, set));
    }
}
