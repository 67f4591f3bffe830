//! Regular expressions that are compiled once, and the bounded looks around a place that keep
//! reading linear.

use regex::Regex;

/// Declares patterns, each written in one or more pieces. They ignore case.
macro_rules! patterns {
    ($($(#[$doc:meta])* $name:ident = $($piece:literal)+;)+) => {$(
        $(#[$doc])*
        static $name: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            $crate::reply::pattern::compile(concat!($($piece),+))
        });
    )+};
}
pub(crate) use patterns;

/// `\b`, `\d` and `\W` are ASCII's, which are much faster than Unicode's, and `'` is curly too.
pub(crate) fn compile(pattern: &str) -> Regex {
    let pattern = pattern
        .replace(r"\b", r"(?-u:\b)")
        .replace(r"\d", "[0-9]")
        .replace(r"\W", "[^a-z0-9]")
        .replace('\'', "['’]");
    Regex::new(&format!("(?i){pattern}")).expect("the patterns are tested")
}

/// How many bytes to either side of a place can bear on what it means.
const NEAR: usize = 200;

/// The near end of what comes before a place.
pub(crate) fn tail(before: &str) -> &str {
    &before[before.ceil_char_boundary(before.len().saturating_sub(NEAR))..]
}

/// The near end of what comes after a place.
pub(crate) fn head(after: &str) -> &str {
    &after[..after.floor_char_boundary(NEAR)]
}

/// Each line, with its offset.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split('\n')
        .scan(0, |next, line| Some((std::mem::replace(next, *next + line.len() + 1), line)))
}
