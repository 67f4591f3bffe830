//! Colour and width in a terminal.

use std::fmt::Display;

use crate::model::wrapped;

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

/// A terminal that a person is looking at.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Screen {
    /// Its colours.
    pub ink: Ink,
    /// Its columns.
    pub width: usize,
}

impl Screen {
    /// A terminal of so many columns.
    pub fn new(ink: Ink, width: usize) -> Self {
        Self { ink, width }
    }

    /// A drawing with its long lists wrapped. A list starts with a word or a number and a full stop, as no row
    /// of a board does.
    pub(crate) fn fitted(self, drawing: &str) -> String {
        let fit = |line: &str| {
            let first = line.split_whitespace().next().unwrap_or_default();
            let is_word = first.len() > 3 && first.starts_with(|c: char| c.is_ascii_lowercase());
            let is_numbered =
                first.strip_suffix('.').is_some_and(|number| number.parse::<u32>().is_ok());
            match (is_word || is_numbered) && line.len() > self.width {
                true => wrapped(line, self.width.saturating_sub(5)).join("\n     ") + "\n",
                false => format!("{line}\n"),
            }
        };
        drawing.lines().map(fit).collect()
    }
}
