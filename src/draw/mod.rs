//! A canvas, a terminal's colours, and pages. Nothing here knows a game.

mod drawable;
mod markup;
mod page;
mod printable;
pub(crate) mod report;
mod svg;
mod terminal;
pub(crate) mod worksheet;

pub(crate) use drawable::Drawable;
pub(crate) use printable::{Panel, Printable, too_large_to_print};
pub(crate) use svg::{Point, Svg, colour, short};
pub use terminal::{Ink, Screen, Tone};
