//! The rules that are drawn over the grid: cages, and the signs in cells and on corners.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use puzzledb_engine::variant::{Cell, Kind, Rule, Size};

use super::canvas::{Canvas, SIDES, STEP, outlined};
use crate::draw::colour::{self, INK};
use crate::sudoku::shown;

pub(super) fn is_cage(rule: &Rule) -> bool {
    matches!(rule.kind, Kind::Cage | Kind::Sum)
}

/// The first cell of each part of a cage that hangs together by its sides.
pub(super) fn pieces(size: Size, cells: &[Cell]) -> Vec<Cell> {
    let (mut left, mut firsts) = (BTreeSet::from_iter(cells.iter().copied()), Vec::new());
    while let Some(first) = left.pop_first() {
        firsts.push(first);
        let mut reached = vec![first];
        while let Some(cell) = reached.pop() {
            reached.extend(SIDES.iter().filter_map(|&side| left.take(&size.step(cell, side)?)));
        }
    }
    firsts
}

/// A cage that overlaps earlier ones lies further in. The parts of one that is in pieces share a letter.
pub(super) fn draw_cages(canvas: &mut Canvas, rules: &[Rule]) {
    let (size, mut letters) = (canvas.size, ('a'..='z').cycle());
    let (mut depths, mut taken) = (vec![0u32; size.area()], vec![0.0; size.area()]);
    let mut labels = Vec::new();
    for rule in rules.iter().filter(|rule| is_cage(rule)) {
        let depth = rule.cells.iter().map(|&cell| depths[size.index(cell)]).max().unwrap_or(0);
        rule.cells.iter().for_each(|&cell| depths[size.index(cell)] = depth + 1);
        let (sign, dashes) =
            if rule.kind == Kind::Sum { ("Σ", "1.5 2.5") } else { ("", "4.5 2.5") };
        let path = outline(canvas, &rule.cells, 0.075 + 0.05 * f64::from(depth.min(3)));
        let style = outlined("none", INK, 1.1);
        canvas.svg.add(format_args!(r#"<path d="{path}" {style} stroke-dasharray="{dashes}"/>"#));
        let (firsts, mut text) = (pieces(size, &rule.cells), sign.to_owned());
        text.extend((rule.value() > 0).then(|| rule.value().to_string()));
        text.extend((firsts.len() > 1).then(|| letters.next()).flatten());
        for first in firsts.into_iter().filter(|_| !text.is_empty()) {
            let (width, used) = (canvas.label_width(&text) + 1.5, &mut taken[size.index(first)]);
            let (x, y) = canvas.at(first, -0.5, -0.5);
            labels.push((
                (x + 1.5 + *used + width / 2.0, y + 2.0 + canvas.label_size() / 2.0),
                text.clone(),
            ));
            *used += width;
        }
    }
    labels.iter().for_each(|(place, text)| canvas.label(*place, text));
}

/// A path along the inside of some cells' border, at `inset` of a cell from it.
fn outline(canvas: &Canvas, cells: &[Cell], inset: f64) -> String {
    let has = |cell, step| canvas.size.step(cell, step).is_some_and(|it| cells.contains(&it));
    let mut path = String::new();
    for (&cell, (down, across)) in cells.iter().flat_map(|cell| SIDES.map(|side| (cell, side))) {
        if has(cell, (down, across)) {
            continue;
        }
        for (command, along) in [('M', (across, -down)), ('L', (-across, down))] {
            // The border turns outwards here, turns inwards, or goes straight on.
            let reach = match (has(cell, along), has(cell, (down + along.0, across + along.1))) {
                (false, _) => 0.5 - inset,
                (true, true) => 0.5 + inset,
                (true, false) => 0.5,
            };
            let shift =
                |out: i8, along: i8| f64::from(out) * (0.5 - inset) + f64::from(along) * reach;
            let (x, y) = canvas.at(cell, shift(down, along.0), shift(across, along.1));
            write!(path, "{command}{x:.1} {y:.1}").expect("a string takes any text");
        }
    }
    path
}

pub(super) fn draw_signs(canvas: &mut Canvas, rules: &[Rule]) {
    let (mut letters, mut corners) = (('a'..='z').cycle(), BTreeMap::<Cell, [usize; 17]>::new());
    for rule in rules {
        match (rule.kind, &rule.cells[..]) {
            (Kind::Maximum | Kind::Minimum, _) => fortress(canvas, rule),
            (Kind::Clone, cells) => {
                let letter = letters.next().unwrap_or_default().to_string();
                cells.iter().for_each(|&cell| canvas.label(canvas.at(cell, 0.34, 0.36), &letter));
            }
            // Those of one corner share a circle, which has each digit as often as any of them does.
            (Kind::Quadruple, &[corner, ..]) => {
                for (times, digit) in corners.entry(corner).or_default().iter_mut().zip(0..) {
                    *times = rule.values.iter().filter(|&&it| it == digit).count().max(*times);
                }
            }
            _ => {}
        }
    }
    for (corner, times) in corners {
        let digits =
            (0..).zip(times).flat_map(|(digit, times)| std::iter::repeat_n(shown(digit), times));
        quadruple(canvas, corner, &Vec::from_iter(digits));
    }
}

fn quadruple(canvas: &mut Canvas, corner: Cell, digits: &[String]) {
    let ((x, y), rows) =
        (canvas.at(corner, 0.5, 0.5), digits.chunks(digits.len().div_ceil(2).max(2)));
    canvas.svg.circle((x, y), 0.31 * STEP, outlined("white", INK, 1.2));
    let top = y - 6.0 * (rows.len() - 1) as f64;
    for (row, at) in rows.zip([0.0, 12.0]) {
        canvas.svg.text((x, top + at), 13.0, colour::fill(INK), row.join(" "));
    }
}

fn fortress(canvas: &mut Canvas, rule: &Rule) {
    let (outwards, tip) = if rule.kind == Kind::Maximum { (1.0, 0.46) } else { (-1.0, 0.36) };
    for (&cell, side) in rule.cells.iter().flat_map(|cell| SIDES.map(|side| (cell, side))) {
        if canvas.size.step(cell, side).is_some_and(|next| !rule.cells.contains(&next)) {
            let (down, across) = (f64::from(side.0), f64::from(side.1));
            let heading = (outwards * down, outwards * across);
            canvas.chevron(
                canvas.at(cell, tip * down, tip * across),
                heading,
                0.09 * STEP,
                colour::FAINT,
            );
        }
    }
}
