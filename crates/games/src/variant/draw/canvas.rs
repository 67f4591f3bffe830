//! Where cells lie in a picture.

use puzzledb_engine::variant::{Cell, Size};

use crate::draw::{Point, Svg, colour};

/// The side of a cell.
pub(super) const STEP: f64 = 52.0;

/// Rows down and columns across, to each cell that shares a side.
pub(super) const SIDES: [(i8, i8); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// Paper may have black ink only, so there a letter stands beside each colour that has a meaning.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Medium {
    Screen,
    Paper,
}

pub(super) struct Canvas {
    pub(super) svg: Svg,
    pub(super) size: Size,
    pub(super) medium: Medium,
    margin: f64,
}

impl Canvas {
    pub(super) fn new(size: Size, margin: f64, medium: Medium) -> Self {
        let side = STEP * size.side() as f64 + 2.0 * margin;
        Self { svg: Svg::new(side, side), size, medium, margin }
    }

    /// The point so many cells below the middle of `cell`, and to its right.
    pub(super) fn at(&self, cell: Cell, down: f64, across: f64) -> Point {
        let place = |index: usize, shift: f64| self.margin + STEP * (index as f64 + 0.5 + shift);
        (place(cell.column(), across), place(cell.row(), down))
    }

    pub(super) fn centre(&self, cell: Cell) -> Point {
        self.at(cell, 0.0, 0.0)
    }

    pub(super) fn centres(&self, cells: &[Cell]) -> Vec<Point> {
        cells.iter().map(|&cell| self.centre(cell)).collect()
    }

    /// A square in the middle of `cell`, whose side is this share of the cell's.
    pub(super) fn square(&mut self, cell: Cell, share: f64, style: &str) {
        let corner = self.at(cell, -share / 2.0, -share / 2.0);
        self.svg.rect(corner, (share * STEP, share * STEP), style);
    }

    /// The size of a label's text. On paper it is larger, since it decides how small a grid can be.
    pub(super) fn label_size(&self) -> f64 {
        if self.medium == Medium::Paper { 16.0 } else { 13.0 }
    }

    pub(super) fn label_width(&self, text: &str) -> f64 {
        let width = |c: char| if c.is_uppercase() { 0.75 } else { 0.57 };
        self.label_size() * text.chars().map(width).sum::<f64>() + 1.5
    }

    /// Small text on a patch of white.
    pub(super) fn label(&mut self, (x, y): Point, text: &str) {
        let (width, size) = (self.label_width(text), self.label_size());
        let corner = (x - width / 2.0, y - 0.46 * size);
        self.svg.rect(corner, (width, 0.92 * size), colour::fill("white"));
        self.svg.text((x, y), size, colour::fill(colour::INK), text);
    }

    /// A chevron whose point is at `tip`, heading so many rows down and columns across.
    pub(super) fn chevron(
        &mut self,
        (x, y): Point,
        (down, across): (f64, f64),
        length: f64,
        colour: &str,
    ) {
        let wing =
            |turn: f64| (x - length * (across + turn * down), y - length * (down - turn * across));
        self.svg.line(&[wing(0.9), (x, y), wing(-0.9)], 2.0, colour);
    }
}

/// The rows down and columns across from one cell to another.
pub(super) fn way(from: Cell, to: Cell) -> (f64, f64) {
    (to.row() as f64 - from.row() as f64, to.column() as f64 - from.column() as f64)
}

pub(super) fn outlined(fill: &str, stroke: &str, width: f64) -> String {
    format!(r#"fill="{fill}" stroke="{stroke}" stroke-width="{width}""#)
}
