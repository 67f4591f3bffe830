//! How many digits of a line can be seen from its end, the taller hiding the shorter.

use crate::variant::board::Board;
use crate::variant::rule::Rule;
use crate::variant::rules::definition::{Definition, Spelling};
use crate::variant::rules::form::{Cells, Form, Values};
use crate::variant::solver::{Propagator, Set, Store, Var, above_least, below_greatest};

pub static SKYSCRAPER: Definition = Definition {
    form: Form::new(Cells::View, Values::Digit(1)),
    spelling: Spelling::Token("Skyscraper"),
    holds,
    constrain: |rule, model| {
        let (vars, seen) = (model.vars(&rule.cells), rule.value() as usize);
        model.add(Box::new(Skyscraper { vars, seen }));
    },
};

fn holds(rule: &Rule, board: &Board) -> bool {
    let (mut tallest, mut seen) = (0, 0);
    for digit in rule.cells.iter().map_while(|&cell| board.digit(cell)) {
        seen += i32::from(digit > tallest);
        tallest = tallest.max(digit);
    }
    (seen..=seen + board.greatest() - tallest).contains(&rule.value())
}

/// Walks along the line and back. The state after a cell is how many have been seen and the height
/// of the tallest; for each count, the heights are one set.
struct Skyscraper {
    vars: Vec<Var>,
    seen: usize,
}

impl Propagator for Skyscraper {
    fn vars(&self) -> &[Var] {
        &self.vars
    }

    fn narrow(&self, store: &mut Store) {
        let last = self.vars.len() - 1;
        let mut reached = [[0 as Set; 18]; 16];
        reached[0][1] = store[self.vars[0]];
        for at in 1..=last {
            let (set, before) = (store[self.vars[at]], reached[at - 1]);
            for count in 1..=self.seen {
                let hidden = before[count] & above_least(set);
                let seen = set & above_least(before[count - 1]);
                // The tallest of so many different digits is at least their number.
                reached[at][count] = (hidden | seen) & Set::MAX << at;
            }
        }
        // Going back, keep the states from which the clue can still be met.
        let mut wanted = [0; 18];
        wanted[self.seen] = reached[last][self.seen];
        for at in (1..=last).rev() {
            let (set, before, mut kept) = (store[self.vars[at]], &reached[at - 1], 0);
            for count in 1..=self.seen {
                let hiding = before[count] & wanted[count] & above_least(set);
                let rising = set & wanted[count + 1] & above_least(before[count]);
                kept |= below_greatest(hiding) | rising;
                wanted[count] = hiding | before[count] & below_greatest(rising);
            }
            store.keep(self.vars[at], kept);
        }
        store.keep(self.vars[0], wanted[1]);
    }
}
