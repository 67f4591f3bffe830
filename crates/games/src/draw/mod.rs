//! A canvas and a terminal's colours. Nothing here knows a game.

mod drawable;
mod markup;
mod printable;
mod svg;
mod terminal;

pub(crate) use drawable::Drawable;
pub use markup::Text;
pub(crate) use printable::Printable;
pub use printable::{Panel, level_in_words, too_large_to_print};
pub(crate) use svg::{Point, colour};
pub use svg::{Svg, short};
pub use terminal::{Ink, Screen, Tone};
