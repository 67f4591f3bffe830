//! More groups of cells in which no digit repeats.

use crate::variant::board::Board;
use crate::variant::grid::Cell;
use crate::variant::rule::Rule;
use crate::variant::rules::definition::{Definition, Spelling};
use crate::variant::rules::form::{Cells, Form, Values};
use crate::variant::solver::Model;

pub static RISING_DIAGONAL: Definition = Definition {
    form: Form::new(Cells::Grid, Values::None),
    spelling: Spelling::Token("Diagonal~1"),
    holds: |_, board| {
        let last = board.size().side() - 1;
        groups_differ(board, &|cell| (cell.row() + cell.column() == last).then_some(0))
    },
    constrain: |_, model| {
        let size = model.size();
        model.distinct(&size.ray(Cell::new(size.side() - 1, 0), (-1, 1)));
    },
};

pub static FALLING_DIAGONAL: Definition = Definition {
    form: Form::new(Cells::Grid, Values::None),
    spelling: Spelling::Token("Diagonal~-1"),
    holds: |_, board| groups_differ(board, &|cell| (cell.row() == cell.column()).then_some(0)),
    constrain: |_, model| model.distinct(&model.size().ray(Cell::new(0, 0), (1, 1))),
};

pub static EXTRA_REGION: Definition = Definition {
    form: Form::new(Cells::Set, Values::None),
    spelling: Spelling::Token("AllDifferent"),
    holds: |rule, board| board.repeat(&rule.cells).is_none(),
    constrain: |rule, model| model.distinct(&rule.cells),
};

const NEEDS_BOXES: Form = Form {
    objection: |_, size| size.box_shape().is_none().then_some("needs a size that has boxes"),
    ..Form::new(Cells::Grid, Values::None)
};

pub static DISJOINT_GROUPS: Definition = Definition {
    form: NEEDS_BOXES,
    spelling: Spelling::Token("DisjointSets"),
    holds: |_, board| {
        let Some((height, width)) = board.size().box_shape() else { return true };
        groups_differ(board, &|cell| Some(cell.row() % height * width + cell.column() % width))
    },
    constrain: |_, model| {
        let Some((height, width)) = model.size().box_shape() else { return };
        let classes = |period: usize| -> Vec<Vec<usize>> {
            (0..period).map(|first| (first..height * width).step_by(period).collect()).collect()
        };
        cross(model, &classes(height), &classes(width));
    },
};

pub static WINDOKU: Definition = Definition {
    form: NEEDS_BOXES,
    spelling: Spelling::Token("Windoku"),
    holds: |_, board| groups_differ(board, &|cell| board.size().window_of(cell)),
    constrain: constrain_windoku,
};

/// Whether no digit repeats in a group. `group` gives that of a cell, which is below 16.
fn groups_differ(board: &Board, group: &dyn Fn(Cell) -> Option<usize>) -> bool {
    let mut is_seen = [[false; 17]; 16];
    let mut placed = board.size().cells().filter_map(|cell| board.digit(cell).zip(group(cell)));
    placed.all(|(digit, group)| !std::mem::replace(&mut is_seen[group][digit as usize], true))
}

fn constrain_windoku(_: &Rule, model: &mut Model) {
    let size = model.size();
    let Some((height, width)) = size.box_shape() else { return };
    let bands = |length: usize| {
        let lines =
            |band| Vec::from_iter((0..size.side()).filter(|&it| size.band_of(it, length) == band));
        let mut bands = Vec::from_iter((0..).map(Some).map(lines).take_while(|it| !it.is_empty()));
        // With square windows, the lines between them make one more band: counting each digit along
        // a band shows that what its windows leave is a house too.
        if height == width {
            bands.push(lines(None));
        }
        bands
    };
    cross(model, &bands(height), &bands(width));
}

/// Makes a house of the cells that each set of rows shares with each set of columns.
fn cross(model: &mut Model, row_sets: &[Vec<usize>], column_sets: &[Vec<usize>]) {
    for rows in row_sets {
        for columns in column_sets {
            let cells =
                rows.iter().flat_map(|&row| columns.iter().map(move |&it| Cell::new(row, it)));
            model.distinct(&cells.collect::<Vec<_>>());
        }
    }
}
