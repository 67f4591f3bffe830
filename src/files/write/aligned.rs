//! Tables for people: columns that line up, and on a terminal fit its width.

use puzzledb_games::model::{Rows, ValueRef, printable, wrapped};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The widest that a column is padded to. In a pipe, longer values stick out and are never cut.
const MAX_PADDING: usize = 100;
/// No column of text is made narrower than this to fit.
const NARROWEST: usize = 14;
const GAP: &str = "  ";

/// How a table is laid out, which its first rows decide.
#[derive(Default)]
pub(super) struct Layout {
    /// The first columns, or all.
    columns: Vec<Alignment>,
    /// The terminal's width.
    room: Option<usize>,
    /// Whether text that is too wide for its column is cut short, rather than wrapped.
    cuts: bool,
    /// Whether the columns are too many even so, and each value gets a line of its own.
    is_stacked: bool,
}

#[derive(Clone, Copy)]
struct Alignment {
    width: usize,
    is_numeric: bool,
    has_text: bool,
}

impl Layout {
    pub(super) fn new(names: &[String], rows: &Rows, room: Option<usize>, cuts: bool) -> Self {
        let width = |text: &str| printable(text).width().min(room.unwrap_or(MAX_PADDING));
        let mut columns: Vec<_> = names
            .iter()
            .map(|name| Alignment { width: width(name), is_numeric: false, has_text: false })
            .collect();
        for row in rows.iter() {
            for (column, value) in columns.iter_mut().zip(row.values()) {
                column.width = column.width.max(width(&value.to_string()));
                column.is_numeric |= matches!(value, ValueRef::Integer(_) | ValueRef::Real(_));
                column.has_text |= matches!(value, ValueRef::Text(_) | ValueRef::Blob(_));
            }
        }
        let mut layout = Self { columns, room, cuts, is_stacked: false };
        if let Some(room) = room {
            layout.fit(room);
            layout.is_stacked &= !rows.is_empty();
        }
        layout
    }

    /// Narrows the widest columns first. If that is not enough, it leaves out the last ones or stacks them.
    fn fit(&mut self, room: usize) {
        let Self { columns, cuts, .. } = self;
        let capped = |column: &Alignment, cap: usize| {
            // Part of a number would be another number.
            let gives_way = if *cuts { !column.is_numeric } else { column.has_text };
            if gives_way { column.width.min(cap) } else { column.width }
        };
        let fits = |columns: &[Alignment], cap: usize| {
            columns.iter().map(|it| capped(it, cap) + GAP.len()).sum::<usize>() <= room + GAP.len()
        };
        while *cuts && columns.len() > 1 && !fits(columns, NARROWEST) {
            columns.pop();
        }
        let cap = (NARROWEST..=room.max(NARROWEST)).rev().find(|&cap| fits(columns, cap));
        for column in columns {
            column.width = capped(column, cap.unwrap_or(room));
            column.is_numeric &= !column.has_text;
        }
        self.is_stacked = cap.is_none() && !*cuts;
    }

    /// How many columns there is room for.
    pub(super) fn shown(&self) -> usize {
        self.columns.len()
    }

    pub(super) fn header(&self, names: &[String], out: &mut Vec<u8>) {
        if !self.is_stacked {
            let rules: Vec<_> =
                self.columns.iter().map(|column| "-".repeat(column.width)).collect();
            self.row(names, names.iter().map(ValueRef::from), out);
            self.row(names, rules.iter().map(ValueRef::from), out);
        }
    }

    pub(super) fn row<'v>(
        &self,
        names: &[String],
        row: impl Iterator<Item = ValueRef<'v>>,
        out: &mut Vec<u8>,
    ) {
        if let Some(room) = self.room.filter(|_| self.is_stacked) {
            return stacked(names, row, room, out);
        }
        let lines = |(value, column): (ValueRef, &Alignment)| match (
            printable(&value.to_string()).into_owned(),
            value,
        ) {
            (text, ValueRef::Text(_) | ValueRef::Blob(_)) if self.room.is_some() => {
                if self.cuts {
                    vec![cut(text, column.width)]
                } else {
                    wrapped(&text, column.width)
                }
            }
            (text, _) => vec![text],
        };
        let cells: Vec<_> = row.zip(&self.columns).map(lines).collect();
        for at in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
            let mut line = String::new();
            for (cell, &Alignment { width, is_numeric, .. }) in cells.iter().zip(&self.columns) {
                let text = cell.get(at).map_or("", String::as_str);
                let padding = " ".repeat(width.saturating_sub(text.width()));
                line.extend(if is_numeric {
                    [&*padding, text, GAP]
                } else {
                    [text, &*padding, GAP]
                });
            }
            out.extend(line.trim_end().bytes().chain([b'\n']));
        }
    }
}

fn cut(text: String, width: usize) -> String {
    if text.width() <= width {
        return text;
    }
    let mut used = 0;
    let fitting = text.chars().take_while(|c| {
        used += c.width().unwrap_or(0);
        used < width
    });
    fitting.chain(['…']).collect()
}

/// A line for each value that is not NULL, and then an empty one.
fn stacked<'v>(
    names: &[String],
    row: impl Iterator<Item = ValueRef<'v>>,
    room: usize,
    out: &mut Vec<u8>,
) {
    let margin = names.iter().map(|name| printable(name).width()).max().unwrap_or(0).min(room / 2);
    for (name, value) in names.iter().zip(row).filter(|(_, value)| *value != ValueRef::Null) {
        let names = wrapped(&printable(name), margin);
        let values =
            wrapped(&printable(&value.to_string()), room.saturating_sub(margin + GAP.len()));
        for at in 0..names.len().max(values.len()) {
            let [name, value] =
                [&names, &values].map(|lines| lines.get(at).map_or("", String::as_str));
            let line =
                format!("{name}{}{GAP}{value}", " ".repeat(margin.saturating_sub(name.width())));
            out.extend(line.trim_end().bytes().chain([b'\n']));
        }
    }
    out.push(b'\n');
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_widest_columns_give_way_and_then_the_last() {
        let mut rows = Rows::new(3);
        rows.push(ValueRef::Integer(10)).push(&*"x".repeat(81)).push(&*"y".repeat(20));
        let names = ["a", "b", "c"].map(String::from);
        let layout = |room, cuts| Layout::new(&names, &rows, Some(room), cuts);
        let widths =
            |room| layout(room, true).columns.iter().map(|it| it.width).collect::<Vec<_>>();
        assert_eq!(widths(200), [2, 81, 20]);
        assert_eq!(widths(80), [2, 54, 20]);
        assert_eq!(widths(34), [2, 14, 14]);
        assert_eq!(widths(33), [2, 29]);
        assert!(layout(33, false).is_stacked && !layout(34, false).is_stacked);
        assert_eq!([cut("数独数独".into(), 6), cut("abc".into(), 3)], ["数独…", "abc"]);
    }
}
