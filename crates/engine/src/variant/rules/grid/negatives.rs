//! Rules about the edges that bear no mark.

use crate::variant::board::Board;
use crate::variant::grid::{Cell, Size};
use crate::variant::rule::{Kind, Rule};
use crate::variant::rules::definition::{Definition, Pairs, Spelling};
use crate::variant::rules::form::{Cells, Form, Values};
use crate::variant::solver::Model;

const PLAIN_DOTS: &[Kind] = &[Kind::WhiteDot, Kind::BlackDot];
const DOTS: &[Kind] = &[Kind::WhiteDot, Kind::BlackDot, Kind::Difference, Kind::Ratio];
const LETTERS: &[Kind] = &[Kind::X, Kind::V];

pub static NON_CONSECUTIVE: Definition = Definition {
    form: Form::new(Cells::Grid, Values::None),
    spelling: Spelling::Token("AntiConsecutive"),
    holds: |_, board| is_marked_wherever(board, &[], &|low, high| high == low + 1),
    constrain: |_, model| relate_bare(model, &[], &|a, b| (a - b).abs() != 1),
};

pub static STRICT_KROPKI: Definition = Definition {
    form: Form::new(Cells::Grid, Values::None),
    spelling: Spelling::Token("StrictKropki"),
    holds: |_, board| {
        is_marked_wherever(board, PLAIN_DOTS, &|low, high| high == low + 1 || high == 2 * low)
    },
    constrain: |_, model| {
        relate_bare(model, PLAIN_DOTS, &|a, b| (a - b).abs() != 1 && a != 2 * b && b != 2 * a);
    },
};

pub static STRICT_XV: Definition = Definition {
    form: Form::new(Cells::Grid, Values::None),
    spelling: Spelling::Token("StrictXV"),
    holds: |_, board| is_marked_wherever(board, LETTERS, &|low, high| matches!(low + high, 5 | 10)),
    constrain: |_, model| relate_bare(model, LETTERS, &|a, b| a + b != 5 && a + b != 10),
};

pub static NEGATIVE_DIFFERENCE: Definition = Definition {
    form: Form::new(Cells::Grid, Values::None),
    spelling: on_undotted_edges(|a, b, _| (a - b).abs() != 1),
    holds: |_, board| is_marked_wherever(board, DOTS, &|low, high| high == low + 1),
    constrain: |_, model| relate_bare(model, DOTS, &|a, b| (a - b).abs() != 1),
};

pub static NEGATIVE_RATIO: Definition = Definition {
    form: Form::new(Cells::Grid, Values::Digit(2)),
    spelling: on_undotted_edges(|a, b, ratio| a != ratio * b && b != ratio * a),
    holds: |rule, board| is_marked_wherever(board, DOTS, &|low, high| high == rule.value() * low),
    constrain: |rule, model| {
        let ratio = rule.value();
        relate_bare(model, DOTS, &|a, b| a != ratio * b && b != ratio * a);
    },
};

/// Whether one of the `marks` is between all adjacent digits that pass `test`, the lower first.
fn is_marked_wherever(board: &Board, marks: &[Kind], test: &dyn Fn(i32, i32) -> bool) -> bool {
    let is_met = |a: Cell, b: Cell| {
        let joins = |rule: &Rule| rule.cells.contains(&a) && rule.cells.contains(&b);
        board.pair(a, b, &|a, b| !test(a.min(b), a.max(b)))
            || board.rules.iter().any(|rule| marks.contains(&rule.kind) && joins(rule))
    };
    board.all_steps((0, 1), &is_met) && board.all_steps((1, 0), &is_met)
}

fn relate_bare(model: &mut Model, marks: &[Kind], allows: &dyn Fn(i32, i32) -> bool) {
    let relation = model.relation(allows);
    for [a, b] in bare_edges(model.size(), model.rules(), marks) {
        model.relate(a, b, relation);
    }
}

const fn on_undotted_edges(allows: fn(i32, i32, i32) -> bool) -> Spelling {
    Spelling::Pairs(Pairs {
        token: "Pair",
        allows,
        lists: Some(|_, size, rules| bare_edges(size, rules, DOTS).iter().map(Vec::from).collect()),
    })
}

/// The pairs of adjacent cells with none of the `marks` between them.
fn bare_edges(size: Size, rules: &[Rule], marks: &[Kind]) -> Vec<[Cell; 2]> {
    let marked = rules.iter().filter(|rule| marks.contains(&rule.kind));
    let marked = marked.filter_map(|rule| <[Cell; 2]>::try_from(&rule.cells[..]).ok());
    // An edge is known by its upper or left cell, and by whether it leads down.
    let (mut is_marked, mut edges) = ([[false; 2]; 256], Vec::with_capacity(2 * size.area()));
    marked.for_each(|[a, b]| is_marked[size.index(a.min(b))][a.row().abs_diff(b.row()) % 2] = true);
    for (a, is_marked) in size.cells().zip(is_marked) {
        for (step, is_marked) in [(0, 1), (1, 0)].into_iter().zip(is_marked) {
            edges.extend(size.step(a, step).filter(|_| !is_marked).map(|b| [a, b]));
        }
    }
    edges
}
