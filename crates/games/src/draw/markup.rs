//! A user's text in HTML and SVG.

use maud::Render;

use crate::model::printable;

/// Text whose control codes are spelt out. Templates escape it, as they do any text.
pub struct Text<'a>(pub &'a str);

impl Render for Text<'_> {
    fn render_to(&self, buffer: &mut String) {
        // XML has no way to write these two.
        printable(self.0).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}").render_to(buffer);
    }
}
