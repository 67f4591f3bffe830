//! Lines whose two ends say which digits the rest may hold.

use crate::variant::board::Board;
use crate::variant::rule::Rule;
use crate::variant::rules::definition::{Definition, Spelling};
use crate::variant::rules::form::{Cells, Form, Values};
use crate::variant::solver::{Model, Propagator, Set, Store, Var, members};

pub static BETWEEN: Definition = Definition {
    form: Form::new(Cells::List(2), Values::None),
    spelling: Spelling::Token("Between"),
    holds: |rule, board| inner_pass(rule, board, &|low, high, digit| low < digit && digit < high),
    constrain: |rule, model| {
        let vars = model.vars(&rule.cells);
        if vars.len() > 2 {
            model.add(Box::new(Ends { vars, gap: 2, is_inside: true }));
        }
    },
};

pub static LOCKOUT: Definition = Definition {
    form: Form::new(Cells::List(2), Values::Digit(1)),
    spelling: Spelling::Token("Lockout"),
    holds: |rule, board| {
        let (first, last) = (rule.cells[0], rule.cells[rule.cells.len() - 1]);
        board.pair(first, last, &|a, b| (a - b).abs() >= rule.value())
            && inner_pass(rule, board, &|low, high, digit| digit < low || high < digit)
    },
    constrain: constrain_lockout,
};

/// Whether each inner digit passes `test`, which is first given the lower end and the higher.
fn inner_pass(rule: &Rule, board: &Board, test: &dyn Fn(i32, i32, i32) -> bool) -> bool {
    let [first, inner @ .., last] = &rule.cells[..] else { return true };
    let digits = || inner.iter().filter_map(|&cell| board.digit(cell));
    board.pair(*first, *last, &|a, b| digits().all(|digit| test(a.min(b), a.max(b), digit)))
}

fn constrain_lockout(rule: &Rule, model: &mut Model) {
    let vars = model.vars(&rule.cells);
    model.add(Box::new(Ends { vars, gap: rule.value() as u32, is_inside: false }));
}

/// Tries each pair of digits for the ends, and keeps what some pair allows.
struct Ends {
    vars: Vec<Var>,
    /// The least difference between the ends.
    gap: u32,
    /// Whether the rest lie between the ends, or else beyond them.
    is_inside: bool,
}

impl Propagator for Ends {
    fn vars(&self) -> &[Var] {
        &self.vars
    }

    fn narrow(&self, store: &mut Store) {
        let [first, ref inner @ .., last] = self.vars[..] else { return };
        let (mut firsts, mut lasts, mut inners) = (0, 0, 0);
        for a in members(store[first]) {
            for b in members(store[last]).filter(|b| b.abs_diff(a) >= self.gap) {
                let (low, high): (Set, Set) = (1 << a.min(b), 1 << a.max(b));
                let allowed = if self.is_inside { high - 2 * low } else { !(2 * high - low) };
                if inner.iter().all(|&var| store[var] & allowed != 0) {
                    (firsts, lasts, inners) = (firsts | 1 << a, lasts | 1 << b, inners | allowed);
                }
            }
        }
        store.keep(first, firsts);
        store.keep(last, lasts);
        inner.iter().for_each(|&var| store.keep(var, inners));
    }
}
