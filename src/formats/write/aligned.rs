//! Tables for people: columns that line up, and on a terminal fit its width.

use unicode_width::UnicodeWidthStr;

use crate::model::{Rows, ValueRef, printable, wrapped};

/// The widest that a column is padded to. In a pipe, longer values stick out and are never cut.
const MAX_PADDING: usize = 100;
/// No column of text is made narrower than this to fit.
const NARROWEST: usize = 14;
const GAP: &str = "  ";

/// How a table is laid out, which its first rows decide.
#[derive(Default)]
pub(super) struct Layout {
    columns: Vec<Alignment>,
    /// The terminal's width. Text wraps within its column.
    room: Option<usize>,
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
    pub(super) fn new(names: &[String], rows: &Rows, room: Option<usize>) -> Self {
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
        let Some(room) = room else { return Self { columns, room, is_stacked: false } };
        // The widest give way first.
        let capped = |column: &Alignment, cap: usize| {
            if column.has_text { column.width.min(cap) } else { column.width }
        };
        let fits = |&cap: &usize| {
            columns.iter().map(|it| capped(it, cap) + GAP.len()).sum::<usize>() <= room + GAP.len()
        };
        let cap = (NARROWEST..=room.max(NARROWEST)).rev().find(fits);
        for column in &mut columns {
            column.width = capped(column, cap.unwrap_or(room));
            column.is_numeric &= !column.has_text;
        }
        Self { columns, room: Some(room), is_stacked: cap.is_none() && !rows.is_empty() }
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
                wrapped(&text, column.width)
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
