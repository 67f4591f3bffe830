//! Colour in a terminal.

use std::fmt::Display;

/// What a piece of a terminal drawing is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// Part of the answer.
    Answer,
    /// A special part of the puzzle: a given, a bonus cell.
    Marked,
    /// Frames and labels.
    Faint,
    /// Something that is ruled out.
    Excluded,
}

/// Colours text, or leaves it plain. A drawing must be readable both ways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// No escape codes.
    #[default]
    Plain,
    /// The colours of an ANSI terminal.
    Colour,
}

impl Ink {
    /// The text in a tone.
    pub fn paint(self, tone: Tone, text: impl Display) -> String {
        let code = match tone {
            _ if self == Self::Plain => return text.to_string(),
            Tone::Answer => "1;36",
            Tone::Marked => "1;33",
            Tone::Faint => "2",
            Tone::Excluded => "1;31",
        };
        format!("\x1b[{code}m{text}\x1b[0m")
    }
}
