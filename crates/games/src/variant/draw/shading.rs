//! The rules that are drawn as tints, under everything else.

use puzzledb_engine::variant::{Cell, Kind, Puzzle};

use super::canvas::{Canvas, STEP};
use crate::draw::colour;

const GREY: &str = "#dde1e6";

pub(super) const TINTS: [&str; 9] = [
    "#e8b04a", "#5fb0e5", "#7cc47f", "#e58aa6", "#a995e0", "#58c4b8", "#c9a27e", "#b9c94a",
    "#9aa5b1",
];

pub(super) fn shade(canvas: &mut Canvas, puzzle: &Puzzle) {
    let (size, layout, grey) = (puzzle.size(), puzzle.layout(), &colour::fill(GREY));
    let tint = |canvas: &mut Canvas, cells: &[Cell], tint: &str| {
        let style = format!(r#"fill="{tint}" fill-opacity="0.35""#);
        cells.iter().for_each(|&cell| canvas.square(cell, 1.0, &style));
    };
    // Where the boxes have the bold borders, a jigsaw's regions are told by their tints.
    let (regions, mut tints) = (layout.regions(), TINTS.iter().cycle());
    for (cells, own) in regions.iter().filter(|_| layout.has_boxes()).zip(&mut tints) {
        tint(canvas, cells, own);
    }
    for rule in puzzle.rules() {
        match rule.kind {
            Kind::Windoku => {
                size.windows().concat().into_iter().for_each(|cell| canvas.square(cell, 1.0, grey))
            }
            Kind::ExtraRegion => tint(canvas, &rule.cells, tints.next().unwrap_or(&GREY)),
            Kind::ColumnIndexer => tint(canvas, &rule.cells, "#e05252"),
            Kind::RowIndexer => tint(canvas, &rule.cells, "#3d7fe0"),
            Kind::Maximum | Kind::Minimum => tint(canvas, &rule.cells, "#9aa5b1"),
            _ => {}
        }
    }
    for rule in puzzle.rules() {
        let style = r##"fill="#7b8794" fill-opacity="0.35""##;
        match rule.kind {
            Kind::Odd => canvas.svg.circle(canvas.centre(rule.cells[0]), 0.36 * STEP, style),
            Kind::Even => canvas.square(rule.cells[0], 0.7, style),
            _ => {}
        }
    }
}
