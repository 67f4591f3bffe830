//! Small helpers for the words that every front end prints.

use std::borrow::Cow;
use std::fmt::Display;

/// A user's text between backquotes, shortened if it is long.
pub use puzzledb_engine::literal::quote;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthChar;

use super::error::Result;

/// "`a`, `b` or `c`", for messages that list what would have been right.
pub fn one_of(choices: impl IntoIterator<Item: Display>) -> String {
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

/// A count with its thousands set apart.
pub fn grouped(count: u64) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// Control codes, and the marks that reorder a line.
pub fn is_unsafe(c: char) -> bool {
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

/// Text as a search compares it: in lower case, and without accents.
pub fn folded(text: &str) -> String {
    let bare = text.nfkd().filter(|&c| !is_combining_mark(c));
    String::from_iter(bare.flat_map(char::to_lowercase)).replace('œ', "oe").replace('æ', "ae")
}

/// Reads `8x12` as rows and columns, and `8` as a square.
pub fn parse_size(text: &str) -> Result<(usize, usize), String> {
    let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let size = rows.parse().ok().zip(columns.parse().ok());
    size.ok_or_else(|| format!("found {}, expected a size such as 4 or 3x5", quote(text)))
}

/// `text` in lines of at most `width` columns. It breaks at spaces and between the items of a list, and
/// inside a word only if that is wider than a line.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    let (mut lines, mut rest) = (Vec::new(), text);
    loop {
        let mut used = 0;
        let overflow = rest.char_indices().find(|&(at, c)| {
            used += c.width().unwrap_or(0);
            used > width && at > 0
        });
        let Some((limit, _)) = overflow else { break };
        let is_break = |&at: &usize| {
            let (before, after) = rest.split_at(at);
            (after.starts_with(' ') || before.ends_with("),") || before.ends_with("],"))
                && !before.trim().is_empty()
        };
        let end = (1..=limit)
            .rev()
            .filter(|&at| rest.is_char_boundary(at))
            .find(is_break)
            .unwrap_or(limit);
        lines.push(rest[..end].trim_end().to_owned());
        rest = rest[end..].trim_start();
    }
    if lines.is_empty() || !rest.is_empty() {
        lines.push(rest.to_owned());
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_and_items_and_lose_nothing() {
        assert_eq!(wrapped("one two three", 7), ["one two", "three"]);
        assert_eq!(wrapped("[(0,1),(10,11),(2,3)]", 12), ["[(0,1),", "(10,11),", "(2,3)]"]);
        assert_eq!(wrapped("数独数独数", 4), ["数独", "数独", "数"]);
        assert_eq!(wrapped("", 4), [""]);
    }
}
