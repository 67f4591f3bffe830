//! Tables that fit a terminal: long values are cut short, and then the last columns are left out.

use puzzledb::text::{counted, printable};
use puzzledb::{Column, Result, RowBuffer, RowSink, Rows, Table, Value, ValueRef};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::super::context::Context;

/// What stands between two columns.
const GAP: usize = 2;

/// No value is cut to less than this.
const NARROWEST: usize = 12;

pub(super) struct Fitted<'a> {
    context: &'a Context,
    out: &'a mut dyn RowSink,
    width: usize,
    max_rows: usize,
    /// The first rows, and how many there are in all.
    table: Table,
    count: usize,
}

impl<'a> Fitted<'a> {
    pub(super) fn new(
        context: &'a Context,
        out: &'a mut dyn RowSink,
        width: usize,
        max_rows: usize,
    ) -> Self {
        Self { context, out, width, max_rows, table: Table::default(), count: 0 }
    }
}

impl RowSink for Fitted<'_> {
    fn begin(&mut self, columns: &[Column]) -> Result<()> {
        self.count = 0;
        self.table.begin(columns)
    }

    fn write(&mut self, rows: &Rows) -> Result<()> {
        let shown = rows.iter().take(self.max_rows.saturating_sub(self.count));
        self.table.rows.extend(shown.map(|row| row.values().map(Value::of).collect()));
        self.count += rows.len();
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        let Table { columns, rows, .. } = &self.table;
        let text = |value: &Value| printable(&ValueRef::from(value).to_string()).into_owned();
        let needs = |(at, name): (usize, &String)| {
            let values = rows.iter().map(|row| text(&row[at]).width()).max().unwrap_or(0);
            // Part of a number would be another number.
            let is_text =
                rows.iter().all(|row| !matches!(row[at], Value::Integer(_) | Value::Real(_)));
            let most = values.max(printable(name).width());
            (if is_text { most.min(NARROWEST) } else { most }, most)
        };
        let widths = widths(&columns.iter().enumerate().map(needs).collect::<Vec<_>>(), self.width);
        let names: Vec<_> = columns
            .iter()
            .zip(&widths)
            .map(|(name, &width)| cut(&printable(name), width))
            .collect();
        let mut out = RowBuffer::begin(self.out, &names)?;
        for row in rows {
            let fitted = row.iter().zip(&widths).map(|(value, &width)| match value {
                Value::Text(_) | Value::Blob(_) => Value::Text(cut(&text(value), width)),
                _ => value.clone(),
            });
            out.row(fitted.collect::<Vec<_>>().iter().map(ValueRef::from))?;
        }
        out.end()?;
        if self.count > rows.len() {
            self.context.note(format!(
                "{} of {}; `.rows N` shows more",
                rows.len(),
                counted(self.count, "row")
            ));
        }
        if let hidden @ [_, ..] = &columns[widths.len()..] {
            self.context
                .note(format!("no room for {}; `.format json` shows all", hidden.join(", ")));
        }
        Ok(())
    }
}

/// The width of each column that there is room for, from the least and the most that each needs. The
/// widest give way first.
fn widths(needs: &[(usize, usize)], room: usize) -> Vec<usize> {
    let capped = |needs: &[(usize, usize)], cap: usize| -> Vec<_> {
        needs.iter().map(|&(least, most)| cap.clamp(least, most)).collect()
    };
    let fits =
        |widths: &Vec<usize>| widths.iter().map(|width| width + GAP).sum::<usize>() <= room + GAP;
    let count = (2..=needs.len()).rfind(|&count| fits(&capped(&needs[..count], 0))).unwrap_or(1);
    let needs = &needs[..count];
    (0..=room).rev().map(|cap| capped(needs, cap)).find(fits).unwrap_or_else(|| capped(needs, 0))
}

fn cut(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let mut used = 0;
    let fitting = text.chars().take_while(|c| {
        used += c.width().unwrap_or(0);
        used < width
    });
    fitting.chain(['…']).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_widest_columns_give_way_and_then_the_last() {
        let needs = [(2, 2), (12, 81), (12, 20)];
        assert_eq!(widths(&needs, 200), [2, 81, 20]);
        assert_eq!(widths(&needs, 80), [2, 54, 20]);
        assert_eq!(widths(&needs, 30), [2, 12, 12]);
        assert_eq!(widths(&needs, 29), [2, 25]);
        assert_eq!([cut("数独数独", 6), cut("abc", 3)], ["数独…", "abc"]);
    }
}
