//! A small SVG canvas, whose parts can belong to the steps of a walk-through.
//!
//! A file shows the last step. The report shows any.

use std::fmt::{Display, Write};
use std::ops::RangeInclusive;

use maud::Render;

use super::markup::Text;

/// The colours of every picture. They stay apart in grey and for colour-blind readers.
pub(crate) mod colour {
    pub(crate) const INK: &str = "#1f2933";
    pub(crate) const FAINT: &str = "#6b7785";
    pub(crate) const RULE: &str = "#c5ccd4";
    pub(crate) const ANSWER: &str = "#0b5cad";
    pub(crate) const MARKED: &str = "#d98200";

    /// The style of a shape or a text that is all of one colour.
    pub(crate) fn fill(colour: &str) -> String {
        format!(r#"fill="{colour}""#)
    }
}

/// Across, then down.
pub(crate) type Point = (f64, f64);

/// A coordinate, to two decimals at most.
pub fn short(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

const ALWAYS: RangeInclusive<usize> = 0..=usize::MAX;

pub struct Svg {
    size: Point,
    /// Markup in drawing order, with the steps during which it shows.
    layers: Vec<(RangeInclusive<usize>, String)>,
    captions: Vec<String>,
    /// The size of its smallest text.
    smallest: f64,
}

impl Svg {
    pub(crate) fn new(width: f64, height: f64) -> Self {
        Self {
            size: (width, height),
            layers: vec![(ALWAYS, String::new())],
            captions: Vec::new(),
            smallest: f64::INFINITY,
        }
    }

    /// Adds a step, and returns its number, from 0. A picture with no steps is a still.
    pub(crate) fn step(&mut self, caption: impl Display) -> usize {
        self.captions.push(caption.to_string());
        self.captions.len() - 1
    }

    /// Draws parts that show only during `steps`. End the range at `usize::MAX` to keep them.
    pub(crate) fn during(&mut self, steps: RangeInclusive<usize>, draw: impl FnOnce(&mut Self)) {
        self.layers.push((steps, String::new()));
        draw(self);
        self.layers.push((ALWAYS, String::new()));
    }

    /// Adds markup as it is. It must have no `id`, since a page holds many pictures.
    pub(crate) fn add(&mut self, markup: impl Display) {
        if let Some((_, layer)) = self.layers.last_mut() {
            write!(layer, "{markup}").expect("a string takes any text");
        }
    }

    /// `style` is attributes, such as `fill="none" stroke="red"`.
    pub(crate) fn rect(&mut self, (x, y): Point, (width, height): Point, style: impl Display) {
        let [x, y, width, height] = [x, y, width, height].map(short);
        self.add(format_args!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {style}/>"#
        ));
    }

    pub(crate) fn circle(&mut self, (x, y): Point, radius: f64, style: impl Display) {
        let [x, y, radius] = [x, y, radius].map(short);
        self.add(format_args!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {style}/>"#));
    }

    /// A line through `points`.
    pub(crate) fn line(&mut self, points: &[Point], width: f64, colour: &str) {
        let (points, width) = (point_list(points), short(width));
        self.add(format_args!(
            r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"/>"#
        ));
    }

    /// An arrow that keeps `margin` clear of each end.
    pub(crate) fn arrow(&mut self, from: Point, to: Point, margin: f64, width: f64, colour: &str) {
        let length = (to.0 - from.0).hypot(to.1 - from.1).max(f64::EPSILON);
        let (dx, dy) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
        let at = |along: f64, across: f64| {
            (from.0 + dx * along - dy * across, from.1 + dy * along + dx * across)
        };
        let (tip, head) = (length - margin, 3.2 * width);
        self.line(&[at(margin, 0.0), at((tip - head).max(margin), 0.0)], width, colour);
        let corners =
            point_list(&[at(tip, 0.0), at(tip - head, 0.6 * head), at(tip - head, -0.6 * head)]);
        self.add(format_args!(r#"<polygon points="{corners}" fill="{colour}"/>"#));
    }

    /// Text centred on a point. `style` must give a `fill`.
    pub(crate) fn text(
        &mut self,
        (x, y): Point,
        size: f64,
        style: impl Display,
        text: impl Display,
    ) {
        self.keep_legible(size);
        let ([x, y, size], text) =
            ([x, y + 0.35 * size, size].map(short), Text(&text.to_string()).render().into_string());
        self.add(format_args!(r#"<text x="{x}" y="{y}" font-size="{size}" {style}>{text}</text>"#));
    }

    /// Holds a detail of this size to the rule that text is held to in print.
    pub(crate) fn keep_legible(&mut self, size: f64) {
        self.smallest = self.smallest.min(size);
    }

    pub(crate) fn extend_down(&mut self, height: f64) {
        self.size.1 += height;
    }

    pub fn smallest(&self) -> f64 {
        self.smallest
    }

    pub fn size(&self) -> Point {
        self.size
    }

    /// What each step shows.
    pub fn captions(&self) -> &[String] {
        &self.captions
    }

    /// The picture at its last step. With `steps`, the other steps are there too, hidden.
    pub fn render(&self, title: &str, steps: bool) -> String {
        let (width, height, title) =
            (short(self.size.0), short(self.size.1), Text(title).render().into_string());
        let parts = self.parts(steps);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle"><title>{title}</title><rect width="100%" height="100%" fill="white"/>{parts}</svg>"#
        ) + "\n"
    }

    /// The elements that [`Self::render`] puts on its white ground.
    pub fn parts(&self, steps: bool) -> String {
        let (mut out, last) = (String::new(), self.captions.len().saturating_sub(1));
        for (range, markup) in &self.layers {
            let shown = range.contains(&last);
            if steps && *range != ALWAYS {
                let (from, to) = (range.start(), range.end().min(&last));
                let hidden = if shown { "" } else { r#" display="none""# };
                out += &format!(r#"<g data-from="{from}" data-to="{to}"{hidden}>{markup}</g>"#);
            } else if shown {
                out += markup;
            }
        }
        out
    }
}

fn point_list(points: &[Point]) -> String {
    let points: Vec<_> =
        points.iter().map(|&(x, y)| format!("{},{}", short(x), short(y))).collect();
    points.join(" ")
}
