//! Drawing puzzles and their answers, for a terminal and as SVG.

pub(crate) mod boggle;
pub(crate) mod halma;
pub(crate) mod queens;
pub(crate) mod report;
pub(crate) mod rockse;
pub(crate) mod sudoku;
pub(crate) mod svg;

use std::fmt::Display;

/// What a piece of a terminal drawing is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    /// Part of the answer.
    Answer,
    /// A special part of the puzzle: a given, a bonus cell.
    Marked,
    /// Frames and labels.
    Faint,
}

/// Colours text, or leaves it plain. A drawing must be readable both ways.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ink {
    pub(crate) colour: bool,
}

impl Ink {
    pub(crate) fn paint(self, tone: Tone, text: impl Display) -> String {
        let code = match tone {
            _ if !self.colour => return text.to_string(),
            Tone::Answer => "1;36",
            Tone::Marked => "1;33",
            Tone::Faint => "2",
        };
        format!("\x1b[{code}m{text}\x1b[0m")
    }
}
