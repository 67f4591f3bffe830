//! The sum of the digits between the least and the greatest, which are the *crusts*.

use crate::variant::board::Board;
use crate::variant::rule::Rule;
use crate::variant::rules::definition::{Definition, Spelling};
use crate::variant::rules::form::{Cells, Form, Values};
use crate::variant::solver::{
    Model, Propagator, Set, Store, Var, combinations, members, share_out,
};

pub static SANDWICH: Definition = Definition {
    form: Form::new(Cells::Line, Values::Total(0)),
    spelling: Spelling::Token("Sandwich"),
    holds,
    constrain,
};

fn holds(rule: &Rule, board: &Board) -> bool {
    let place = |digit| rule.cells.iter().position(|&cell| board.digit(cell) == Some(digit));
    let crusts = place(1).zip(place(board.greatest()));
    crusts.is_none_or(|(a, b)| board.adds_to(&rule.cells[a.min(b) + 1..a.max(b)], rule.value()))
}

fn constrain(rule: &Rule, model: &mut Model) {
    let side = model.size().side();
    let crusts = 1 | 1 << (side - 1);
    let others = Set::from(model.size().digits()) & !crusts;
    let fillings =
        (0..side - 1).map(|length| combinations(others, length, rule.value(), usize::MAX));
    let (vars, fillings) = (model.vars(&rule.cells), fillings.collect());
    model.add(Box::new(Sandwich { vars, crusts, others, fillings }));
}

/// Tries each two places for the crusts, and keeps what some two allow.
struct Sandwich {
    vars: Vec<Var>,
    crusts: Set,
    others: Set,
    /// For each length, the sets of that many digits which have the sum.
    fillings: Vec<Vec<Set>>,
}

impl Propagator for Sandwich {
    fn vars(&self) -> &[Var] {
        &self.vars
    }

    fn narrow(&self, store: &mut Store) {
        let (mut sets, mut kept, mut places) = ([0; 16], [0; 16], 0);
        for (at, &var) in self.vars.iter().enumerate() {
            sets[at] = store[var];
            places |= Set::from(sets[at] & self.crusts != 0) << at;
        }
        let (all, least) = ((1 << self.vars.len()) - 1, 1);
        let swapped = |set: Set| {
            let greatest = self.crusts ^ least;
            ((set & least) * greatest) | Set::from(set & greatest != 0)
        };
        for a in members(places) {
            for b in members(places & !((2 << a) - 1)) {
                let fillings = &self.fillings[(b - a - 1) as usize];
                let firsts = sets[a as usize] & swapped(sets[b as usize]);
                let inside = (1 << b) - (2 << a);
                let outside = all & !((2 << b) - (1 << a));
                if firsts != 0
                    && share_out(&sets, [inside, outside], self.others, fillings, &mut kept)
                {
                    kept[a as usize] |= firsts;
                    kept[b as usize] |= swapped(firsts);
                }
            }
        }
        self.vars.iter().zip(kept).for_each(|(&var, set)| store.keep(var, set));
    }
}
