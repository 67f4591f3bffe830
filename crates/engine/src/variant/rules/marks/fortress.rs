//! Cells that are greater, or less, than those around them.

use crate::variant::board::Board;
use crate::variant::grid::{Cell, Size};
use crate::variant::rule::Rule;
use crate::variant::rules::definition::{Definition, Pairs, Spelling};
use crate::variant::rules::form::{Cells, Form, Values};
use crate::variant::solver::Model;

pub static MAXIMUM: Definition = Definition {
    form: Form::new(Cells::Marked, Values::None),
    spelling: Spelling::Pairs(Pairs { token: "Pair", allows: |a, b, _| a > b, lists: Some(walls) }),
    holds: |rule, board| holds(rule, board, &|inside, outside| inside > outside),
    constrain: |rule, model| constrain(rule, model, &|a, b| a > b),
};

pub static MINIMUM: Definition = Definition {
    form: Form::new(Cells::Marked, Values::None),
    spelling: Spelling::Pairs(Pairs { token: "Pair", allows: |a, b, _| a < b, lists: Some(walls) }),
    holds: |rule, board| holds(rule, board, &|inside, outside| inside < outside),
    constrain: |rule, model| constrain(rule, model, &|a, b| a < b),
};

fn holds(rule: &Rule, board: &Board, test: &dyn Fn(i32, i32) -> bool) -> bool {
    rule.cells.iter().all(|&inside| {
        let mut around = board.size().cells().filter(|cell| cell.is_adjacent(inside));
        around.all(|cell| board.pair(inside, cell, test) || rule.cells.contains(&cell))
    })
}

fn constrain(rule: &Rule, model: &mut Model, allows: &dyn Fn(i32, i32) -> bool) {
    let relation = model.relation(allows);
    for wall in walls(rule, model.size(), &[]) {
        if let [inside, outside] = wall[..] {
            model.relate(inside, outside, relation);
        }
    }
}

/// Each marked cell with each unmarked one beside it, or alone if there is none.
fn walls(rule: &Rule, size: Size, _: &[Rule]) -> Vec<Vec<Cell>> {
    let mut walls = Vec::new();
    for &inside in &rule.cells {
        let before = walls.len();
        let around = [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|step| size.step(inside, step));
        let unmarked = around.into_iter().flatten().filter(|cell| !rule.cells.contains(cell));
        walls.extend(unmarked.map(|outside| vec![inside, outside]));
        if walls.len() == before {
            walls.push(vec![inside]);
        }
    }
    walls
}
