//! Lines whose pieces all have one sum.

use crate::variant::board::Board;
use crate::variant::grid::Cell;
use crate::variant::rule::Rule;
use crate::variant::rules::definition::{Definition, Spelling};
use crate::variant::rules::form::{Cells, Form, Values};

pub static REGION_SUM: Definition = Definition {
    form: Form::new(Cells::List(2), Values::None),
    spelling: Spelling::Token("RegionSumLine"),
    holds: |rule, board| {
        let region = |cell: &Cell| board.layout.region_of(*cell);
        board.have_one_sum(&Vec::from_iter(rule.cells.chunk_by(|a, b| region(a) == region(b))))
    },
    constrain: |rule, model| {
        let layout = model.layout();
        let pieces = rule.cells.chunk_by(|&a, &b| layout.region_of(a) == layout.region_of(b));
        model.equal_sums(&pieces.collect::<Vec<_>>());
    },
};

pub static ZIPPER: Definition = Definition {
    form: Form::new(Cells::List(2), Values::None),
    spelling: Spelling::Token("Zipper"),
    holds: zipper_holds,
    constrain: |rule, model| {
        let (cells, half) = (&rule.cells, rule.cells.len() / 2);
        let pairs: Vec<_> = (0..half).map(|at| [cells[at], cells[cells.len() - 1 - at]]).collect();
        let mut pieces: Vec<&[Cell]> = pairs.iter().map(|pair| &pair[..]).collect();
        if cells.len() % 2 == 1 {
            pieces.push(&cells[half..=half]);
        }
        model.equal_sums(&pieces);
    },
};

fn zipper_holds(rule: &Rule, board: &Board) -> bool {
    let (mut rest, mut sums) = (&rule.cells[..], Vec::new());
    while let [first, inner @ .., last] = rest {
        sums.push(board.sum(&[*first, *last]));
        rest = inner;
    }
    if !rest.is_empty() {
        sums.push(board.sum(rest));
    }
    sums.iter().all(|(least, _)| sums.iter().all(|(_, most)| least <= most))
}
