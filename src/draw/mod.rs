//! A canvas, a terminal's colours, and pages. Nothing here knows a game.

mod drawable;
mod markup;
pub(crate) mod report;
mod svg;
mod terminal;

pub(crate) use drawable::Drawable;
pub(crate) use svg::{Point, Svg, colour, short};
pub use terminal::{Ink, Tone};
