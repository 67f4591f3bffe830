//! Anti-knight and anti-king.

use crate::variant::board::Board;
use crate::variant::rules::definition::{Definition, Spelling};
use crate::variant::rules::form::{Cells, Form, Values};
use crate::variant::solver::Model;

pub static ANTI_KNIGHT: Definition = Definition {
    form: Form::new(Cells::Grid, Values::None),
    spelling: Spelling::Token("AntiKnight"),
    holds: |_, board| differ(board, 1, 2) && differ(board, 2, 1),
    constrain: |_, model| keep_apart(model, &[(1, -2), (1, 2), (2, -1), (2, 1)]),
};

pub static ANTI_KING: Definition = Definition {
    form: Form::new(Cells::Grid, Values::None),
    spelling: Spelling::Token("AntiKing"),
    holds: |_, board| differ(board, 1, 1),
    constrain: |_, model| keep_apart(model, &[(1, -1), (1, 1)]),
};

/// Whether cells differ that are so many rows and columns apart.
fn differ(board: &Board, rows: i8, columns: i8) -> bool {
    [(rows, columns), (rows, -columns)]
        .into_iter()
        .all(|step| board.all_steps(step, &|a, b| board.pair(a, b, &|a, b| a != b)))
}

fn keep_apart(model: &mut Model, steps: &[(i8, i8)]) {
    let size = model.size();
    for cell in size.cells() {
        for other in steps.iter().filter_map(|&step| size.step(cell, step)) {
            model.differ(cell, other);
        }
    }
}
