//! Keeping users' text from being taken for a formula.

use std::borrow::Cow;

/// What starts a formula, in ASCII and at full width.
const SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// What starts a new cell in a spreadsheet that does not split at commas, and so misses our quotes.
const BREAKS: [char; 4] = [';', '\t', '\r', '\n'];

/// Whether `text` starts with a sign. Numbers are not formulas.
fn is_signed(text: &str) -> bool {
    let is_number = || {
        text.strip_prefix('-').is_some_and(|rest| {
            rest.starts_with(|c: char| c.is_ascii_digit()) && rest.parse::<f64>().is_ok()
        })
    };
    text.starts_with(SIGNS) && !is_number()
}

/// Whether a spreadsheet would run `text`, once any guards are off.
fn is_formula(text: &str) -> bool {
    let bare = text.trim_start_matches('\'');
    is_signed(bare) || bare.starts_with(['\t', '\r', '\n'])
}

/// Rewrites each part of `text` that follows a break and would run as a formula.
fn map_inner_formulas(text: &str, write: impl Fn(&str, &mut String)) -> Cow<'_, str> {
    if !text.contains(BREAKS) {
        return text.into();
    }
    let mut out = String::new();
    for (index, part) in text.split_inclusive(BREAKS).enumerate() {
        let bare = part.trim_end_matches(BREAKS).trim_start_matches(['\'', '"']);
        if index > 0 && is_signed(bare) { write(part, &mut out) } else { out.push_str(part) }
    }
    out.into()
}

/// Puts an apostrophe before a formula, at the start or after a break. Text that looks guarded gets
/// one too, so that [`unguard`] and [`unguard_inside`] always give the original back.
pub fn guard(text: &str) -> Cow<'_, str> {
    let text = map_inner_formulas(text, |part, out| out.extend(["'", part]));
    if is_formula(&text) { format!("'{text}").into() } else { text }
}

/// Guards only the text from which a reader of CSV would otherwise take an apostrophe.
pub(super) fn guard_if_it_looks_guarded(text: &str) -> Cow<'_, str> {
    if text.contains('\'') && unguard_inside(unguard(text)) != text {
        guard(text)
    } else {
        text.into()
    }
}

/// Takes off the apostrophe at the start.
pub(crate) fn unguard(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(text)
}

/// Takes off the apostrophes after breaks.
pub(crate) fn unguard_inside(text: &str) -> Cow<'_, str> {
    map_inner_formulas(text, |part, out| out.push_str(part.strip_prefix('\'').unwrap_or(part)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guards_come_off_exactly() {
        let cases = [
            ("=1+1", "'=1+1"),
            ("'=1", "''=1"),
            ("-7.5", "-7.5"),
            ("-a", "'-a"),
            ("'x", "'x"),
            ("\nx", "'\nx"),
            ("＝1", "'＝1"),
            ("a;=1;-2;'@b", "a;'=1;-2;''@b"),
            ("a\n\"+1", "a\n'\"+1"),
        ];
        for (text, guarded) in cases {
            assert_eq!((&*guard(text), &*unguard_inside(unguard(guarded))), (guarded, text));
        }
    }

    /// The rule is OWASP's: no cell starts with a sign, a tab or a line end, under any separator.
    #[test]
    fn no_cell_of_any_text_runs_and_every_guard_comes_off() {
        let symbols: Vec<char> = "=+-@＝＋－＠;\t\r\n'\"a1 ".chars().collect();
        for seed in 0..50_000 {
            let mut rng = puzzledb_engine::Rng::new(seed, 0);
            let text: String =
                (0..rng.below(7)).map(|_| symbols[rng.below(symbols.len())]).collect();
            let guarded = guard(&text);
            assert!(!guarded.starts_with(['\t', '\r', '\n']), "{text:?}");
            for cell in guarded.split([';', '\t', '\r', '\n']) {
                let is_number = cell.trim_start_matches('"').parse::<i32>().is_ok_and(|it| it < 0);
                assert!(is_number || !cell.starts_with(SIGNS), "{text:?}");
            }
            for written in [guarded, guard_if_it_looks_guarded(&text)] {
                assert_eq!(unguard(&unguard_inside(&written)), text, "{written:?}");
            }
        }
    }
}
