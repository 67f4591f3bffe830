//! Small helpers for the words that every front end prints.

use std::borrow::Cow;
use std::fmt::Display;

use super::error::Result;

/// A user's text between backquotes, shortened if it is long.
pub fn quote(text: &str) -> String {
    crate::engine::literal::quote(text)
}

/// "`a`, `b` or `c`", for messages that list what would have been right.
pub(crate) fn one_of(choices: impl IntoIterator<Item: Display>) -> String {
    let choices: Vec<_> = choices.into_iter().map(|choice| format!("`{choice}`")).collect();
    match choices.split_last() {
        None => "none".to_owned(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} or {last}", rest.join(", ")),
    }
}

/// "1 puzzle", "2 puzzles".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Control codes, and the marks that reorder a line.
pub(crate) fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Text with its control codes spelt out, so that it cannot steer a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let mut safe = String::new();
    for c in text.chars() {
        if is_unsafe(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe.into()
}

/// Reads `8x12` as rows and columns, and `8` as a square.
pub fn parse_size(text: &str) -> Result<(usize, usize), String> {
    let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let size = rows.parse().ok().zip(columns.parse().ok());
    size.ok_or_else(|| format!("found {}, expected a size such as 4 or 3x5", quote(text)))
}
