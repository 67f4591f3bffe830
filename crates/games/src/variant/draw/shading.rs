//! The rules that are drawn as tints, under everything else.
//!
//! Tints that overlap are mixed here, since printers take no transparency.

use puzzledb_engine::variant::{Cell, Kind, Puzzle};

use super::canvas::{Canvas, Medium, STEP};
use crate::draw::colour;

const WHITE: u32 = 0xffffff;
const GREY: u32 = 0x9aa5b1;
const TINTS: [u32; 9] =
    [0xe8b04a, 0x5fb0e5, 0x7cc47f, 0xe58aa6, 0xa995e0, 0x58c4b8, 0xc9a27e, 0xb9c94a, GREY];

/// Some cells, their tint, and the sign that stands for it on paper.
type Tinted = (Vec<Cell>, u32, Option<char>);

fn tinted(puzzle: &Puzzle) -> Vec<Tinted> {
    let (layout, mut own) = (puzzle.layout(), TINTS.into_iter().cycle().zip(('A'..='Z').cycle()));
    let mut region = |cells: &[Cell]| own.next().map(|(tint, it)| (cells.to_vec(), tint, Some(it)));
    // Where the boxes have the bold borders, a jigsaw's regions are told by their tints.
    let regions = if layout.has_boxes() { layout.regions() } else { Default::default() };
    let mut all: Vec<_> = regions.iter().filter_map(|cells| region(cells)).collect();
    all.extend(puzzle.rules().iter().filter_map(|rule| match rule.kind {
        Kind::Windoku => Some((puzzle.size().windows().concat(), GREY, None)),
        Kind::ExtraRegion => region(&rule.cells),
        Kind::ColumnIndexer => Some((rule.cells.to_vec(), 0xe05252, Some('↔'))),
        Kind::RowIndexer => Some((rule.cells.to_vec(), 0x3d7fe0, Some('↕'))),
        Kind::Maximum | Kind::Minimum => Some((rule.cells.to_vec(), GREY, None)),
        _ => None,
    }));
    all
}

/// The colour of a thin coat of `tint` over `under`.
fn coated(under: u32, tint: u32) -> u32 {
    let [under, tint] = [under, tint].map(u32::to_be_bytes);
    let mixed =
        |at: usize| (0.65 * f64::from(under[at]) + 0.35 * f64::from(tint[at])).round() as u8;
    u32::from_be_bytes(std::array::from_fn(mixed))
}

pub(super) fn shade(canvas: &mut Canvas, puzzle: &Puzzle) {
    let (size, fill) = (puzzle.size(), |colour: u32| colour::fill(&format!("#{colour:06x}")));
    let mut colours = vec![WHITE; size.area()];
    for (cells, tint, _) in tinted(puzzle) {
        for cell in cells {
            colours[size.index(cell)] = coated(colours[size.index(cell)], tint);
        }
    }
    for (cell, &colour) in size.cells().zip(&colours).filter(|(_, colour)| **colour != WHITE) {
        canvas.square(cell, 1.0, &fill(colour));
    }
    for rule in puzzle.rules().iter().filter(|rule| matches!(rule.kind, Kind::Odd | Kind::Even)) {
        let cell = rule.cells[0];
        let style = fill(coated(colours[size.index(cell)], 0x6b7785));
        match rule.kind {
            Kind::Odd => canvas.svg.circle(canvas.centre(cell), 0.36 * STEP, style),
            _ => canvas.square(cell, 0.7, &style),
        }
    }
}

/// On paper, writes the signs of each cell's tints in its lower left corner.
pub(super) fn name_tints(canvas: &mut Canvas, puzzle: &Puzzle) {
    if canvas.medium != Medium::Paper {
        return;
    }
    let all = tinted(puzzle);
    for cell in puzzle.size().cells() {
        let signs =
            String::from_iter(all.iter().filter(|it| it.0.contains(&cell)).flat_map(|it| it.2));
        if !signs.is_empty() {
            let (x, y) = canvas.at(cell, 0.32, -0.46);
            canvas.label((x + canvas.label_width(&signs) / 2.0, y), &signs);
        }
    }
}
