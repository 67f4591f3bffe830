//! Clues outside the grid. Each stands in a *spot*: a cell of the margin, from which it looks in.

use std::collections::BTreeMap;

use puzzledb_engine::variant::{Cell, Kind, Rule};

use super::canvas::{Canvas, STEP, outlined, way};
use crate::draw::Point;
use crate::draw::colour::{self, INK};

pub(super) fn is_outside(rule: &Rule) -> bool {
    matches!(rule.kind, Kind::LittleKiller | Kind::Sandwich | Kind::XSum | Kind::Skyscraper)
}

struct Clue {
    kind: Kind,
    /// The cell that it stands by, and the way out of the grid from there.
    first: Cell,
    out: (f64, f64),
    /// It has several only in a puzzle that contradicts itself.
    values: Vec<String>,
}

impl Clue {
    /// The point so many steps out from the middle of its first cell.
    fn at(&self, canvas: &Canvas, reach: f64) -> Point {
        canvas.at(self.first, reach * self.out.0, reach * self.out.1)
    }

    /// Its number, in the frame that tells its kind.
    fn write(&self, canvas: &mut Canvas, (x, y): Point, scale: f64) {
        let (style, half) = (outlined("white", INK, 1.2), 11.0 * scale);
        match self.kind {
            Kind::XSum => canvas.svg.circle((x, y), 13.0 * scale, style),
            Kind::Skyscraper => {
                canvas.svg.rect((x - half, y - half), (2.0 * half, 2.0 * half), style)
            }
            _ => {}
        }
        canvas.svg.text((x, y), 17.0 * scale, colour::fill(INK), self.values.join("/"));
    }
}

pub(super) fn draw_outside(canvas: &mut Canvas, rules: &[Rule]) {
    let mut spots = BTreeMap::<_, Vec<Clue>>::new();
    for rule in rules.iter().filter(|rule| is_outside(rule)) {
        // The one diagonal that has a single cell is the bottom left corner's, and runs down and right.
        let first = rule.cells[0];
        let out = rule.cells.get(1).map_or((-1.0, -1.0), |&second| way(second, first));
        let (kind, value) = (rule.kind, rule.value().to_string());
        let spot = (first.row() as i32 + out.0 as i32, first.column() as i32 + out.1 as i32);
        let clues = spots.entry(spot).or_default();
        match clues.iter_mut().find(|clue| (clue.kind, clue.out) == (kind, out)) {
            Some(clue) => clue.values.extend((!clue.values.contains(&value)).then_some(value)),
            None => clues.push(Clue { kind, first, out, values: vec![value] }),
        }
    }
    for clues in spots.values() {
        match &clues[..] {
            [clue] => alone(canvas, clue),
            _ => crowded(canvas, clues),
        }
    }
}

fn alone(canvas: &mut Canvas, clue: &Clue) {
    let is_slanted = clue.kind == Kind::LittleKiller;
    if is_slanted {
        canvas.svg.arrow(clue.at(canvas, 0.78), clue.at(canvas, 0.52), 0.0, 2.0, INK);
    }
    clue.write(canvas, clue.at(canvas, if is_slanted { 0.96 } else { 0.85 }), 1.0);
}

/// The spot is cut into two tiers. A little killer has the inner one, by the corner that it points
/// through. The other clues share what is left.
fn crowded(canvas: &mut Canvas, clues: &[Clue]) {
    let (slanted, straight): (Vec<_>, Vec<_>) =
        clues.iter().partition(|it| it.kind == Kind::LittleKiller);
    for clue in &slanted {
        canvas.svg.arrow(clue.at(canvas, 0.69), clue.at(canvas, 0.52), 0.0, 1.6, INK);
        clue.write(canvas, clue.at(canvas, 0.82), 0.77);
    }
    let (inner, outer) = straight.split_at(usize::from(slanted.is_empty()));
    for (tier, reach) in [(inner, 0.78), (outer, 1.25)] {
        let count = tier.len() as f64;
        for (clue, at) in tier.iter().zip(0..) {
            let (x, y) = clue.at(canvas, reach);
            let aside = (f64::from(at) - (count - 1.0) / 2.0) * STEP / count;
            let place = (x + aside * clue.out.0.abs(), y + aside * clue.out.1.abs());
            clue.write(canvas, place, (1.9 / count).min(0.88));
        }
    }
}
