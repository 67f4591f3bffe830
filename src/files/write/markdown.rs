//! Keeping users' text from being taken for markup.

use puzzledb_games::model::printable;

/// Text that Markdown shows as it is, inside a table cell.
pub(crate) fn markdown(text: &str) -> String {
    let text = printable(text);
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let is_word = |c: char| c.is_alphanumeric();
        let inside_word =
            text[..at].ends_with(is_word) && text[at + c.len_utf8()..].starts_with(is_word);
        if "\\`*[]<>|&~$".contains(c) || (c == '_' && !inside_word) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
