//! Dots and signs on the side that two cells share.

use std::collections::BTreeMap;

use puzzledb_engine::variant::{Kind, Rule};

use super::canvas::{Canvas, STEP, outlined, way};
use crate::draw::colour::{self, INK};

/// The share of a side that its marks may take, and the share that one takes at its full size.
const ROOM: f64 = 0.84;
const WIDTH: f64 = 0.37;

fn is_on_a_side(rule: &Rule) -> bool {
    use Kind::{BlackDot, Difference, GreaterThan, Ratio, V, WhiteDot, X};
    matches!(rule.kind, WhiteDot | BlackDot | Difference | Ratio | X | V | GreaterThan)
        && rule.cells.len() == 2
}

/// The marks of one side stand in a row along it, and shrink if they must.
pub(super) fn draw_sides(canvas: &mut Canvas, rules: &[Rule]) {
    let mut sides = BTreeMap::<_, Vec<&Rule>>::new();
    for rule in rules.iter().filter(|rule| is_on_a_side(rule)) {
        let (a, b) = (rule.cells[0], rule.cells[1]);
        let marks = sides.entry((a.min(b), a.max(b))).or_default();
        marks.extend((!marks.contains(&rule)).then_some(rule));
    }
    for marks in sides.values() {
        let count = marks.len() as f64;
        let width = WIDTH.min(ROOM / count);
        for (rule, at) in marks.iter().zip(0..) {
            mark(canvas, rule, (f64::from(at) - (count - 1.0) / 2.0) * width, width / WIDTH);
        }
    }
}

/// `aside` is how far it is from the middle of the side, in cells.
fn mark(canvas: &mut Canvas, rule: &Rule, aside: f64, scale: f64) {
    let (down, across) = way(rule.cells[0], rule.cells[1]);
    let at = |reach: f64| {
        canvas.at(
            rule.cells[0],
            reach * down + aside * across.abs(),
            reach * across + aside * down.abs(),
        )
    };
    let (middle, tip, step) = (at(0.5), at(0.5 + 0.06 * scale), STEP * scale);
    match rule.kind {
        Kind::WhiteDot => canvas.svg.circle(middle, 0.12 * step, outlined("white", INK, 1.4)),
        Kind::BlackDot => canvas.svg.circle(middle, 0.12 * step, outlined(INK, "white", 1.0)),
        Kind::Difference | Kind::Ratio => {
            let (back, front) =
                if rule.kind == Kind::Ratio { (INK, "white") } else { ("white", INK) };
            canvas.svg.circle(middle, 0.17 * step, outlined(back, INK, 1.4));
            canvas.svg.text(middle, 13.0 * scale, colour::fill(front), rule.value());
        }
        Kind::X | Kind::V => {
            canvas.svg.circle(middle, 0.16 * step, colour::fill("white"));
            let style = format!(r#"fill="{INK}" font-weight="bold""#);
            canvas.svg.text(middle, 16.0 * scale, style, rule.kind.name());
        }
        _ => {
            canvas.svg.circle(middle, 0.15 * step, colour::fill("white"));
            canvas.chevron(tip, (down, across), 0.12 * step, INK);
        }
    }
}
