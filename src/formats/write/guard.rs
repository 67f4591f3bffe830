//! Keeping users' text from being taken for a formula or for markup.

use std::borrow::Cow;

use crate::model::printable;

/// Whether a spreadsheet would run `text`, once any guards are off. Numbers are not formulas.
fn is_formula(text: &str) -> bool {
    let bare = text.trim_start_matches('\'');
    let is_number = || {
        bare.strip_prefix('-').is_some_and(|rest| {
            rest.starts_with(|c: char| c.is_ascii_digit()) && rest.parse::<f64>().is_ok()
        })
    };
    bare.starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_number()
}

/// Puts an apostrophe before a formula. Text that looks guarded gets one too, so that
/// [`unguard`] always gives the original back.
pub(super) fn guard(text: &str) -> Cow<'_, str> {
    if is_formula(text) { format!("'{text}").into() } else { text.into() }
}

pub(crate) fn unguard(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(text)
}

/// Text that Markdown shows as it is, inside a table cell.
pub(super) fn markdown(text: &str) -> String {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guards_come_off_exactly() {
        let cases =
            [("=1+1", "'=1+1"), ("'=1", "''=1"), ("-7.5", "-7.5"), ("-a", "'-a"), ("'x", "'x")];
        for (text, guarded) in cases {
            assert_eq!((&*guard(text), unguard(guarded)), (guarded, text));
        }
    }
}
