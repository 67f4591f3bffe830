//! Rows and columns of sums, which are no part of a table.

/// Whether `text` is what a spreadsheet or a report calls a row of sums.
pub(crate) fn is_total(text: &str) -> bool {
    #[rustfmt::skip]
    const NAMES: [&str; 9] = [
        "total", "totals", "totaux", "grand total", "total général", "subtotal", "sous-total",
        "sum", "somme",
    ];
    // As in `Total (12):`.
    let bare = || text.trim_end_matches(|c: char| c.is_ascii_digit() || "(): ".contains(c));
    let text = if text.ends_with([')', ':']) { bare() } else { text.trim_end() };
    text.starts_with(char::is_alphabetic)
        && NAMES.iter().any(|name| name.eq_ignore_ascii_case(text))
}
