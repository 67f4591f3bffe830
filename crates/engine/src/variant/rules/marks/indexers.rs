//! Cells whose digit says where another digit is, as in a 159 Sudoku.

use crate::variant::grid::Cell;
use crate::variant::rules::definition::{Definition, Spelling};
use crate::variant::rules::form::{Cells, Form, Values};
use crate::variant::solver::Model;

pub static COLUMN_INDEXER: Definition = Definition {
    form: Form::new(Cells::Marked, Values::None),
    spelling: Spelling::Token("Indexing~C"),
    holds: |rule, board| {
        rule.cells.iter().all(|&cell| {
            let target = board.digit(cell).map(|digit| Cell::new(cell.row(), digit as usize - 1));
            target.and_then(|it| board.digit(it)).is_none_or(|it| it as usize == cell.column() + 1)
        })
    },
    constrain: |rule, model| {
        for &cell in &rule.cells {
            point(model, cell, &model.size().row(cell.row()), cell.column());
        }
    },
};

pub static ROW_INDEXER: Definition = Definition {
    form: Form::new(Cells::Marked, Values::None),
    spelling: Spelling::Token("Indexing~R"),
    holds: |rule, board| {
        rule.cells.iter().all(|&cell| {
            let target = board.digit(cell).map(|it| Cell::new(it as usize - 1, cell.column()));
            target.and_then(|it| board.digit(it)).is_none_or(|it| it as usize == cell.row() + 1)
        })
    },
    constrain: |rule, model| {
        for &cell in &rule.cells {
            point(model, cell, &model.size().column(cell.column()), cell.row());
        }
    },
};

/// Makes `cell`, which is at place `own` of `line`, name a place just when that place names it.
fn point(model: &mut Model, cell: Cell, line: &[Cell], own: usize) {
    for (place, &target) in line.iter().enumerate().filter(|&(place, _)| place != own) {
        model.any_of(&[(cell, !(1 << place)), (target, 1 << own)]);
        model.any_of(&[(cell, 1 << place), (target, !(1 << own))]);
    }
}
