//! Tables that fit a terminal: the first rows, one line each, and notes on what is left out.

use puzzledb::text::counted;
use puzzledb::{
    Column, Result, RowBuffer, RowSink, Rows, Style, Table, TextWriter, Value, ValueRef,
};

use crate::cli::common::context::Context;

pub(super) struct Fitted<'a> {
    context: &'a Context,
    style: Style,
    max_rows: usize,
    /// The first rows, and how many there are in all.
    table: Table,
    count: usize,
}

impl<'a> Fitted<'a> {
    pub(super) fn new(
        context: &'a Context,
        mut style: Style,
        width: usize,
        max_rows: usize,
    ) -> Self {
        (style.width, style.cut) = (Some(width), true);
        Self { context, style, max_rows, table: Table::default(), count: 0 }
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
        let mut writer = TextWriter::new(self.context.out(), self.style);
        let mut out = RowBuffer::begin(&mut writer, columns)?;
        rows.iter().try_for_each(|row| out.row(row.iter().map(ValueRef::from)))?;
        out.end()?;
        if self.count > rows.len() {
            self.context.note(format!(
                "{} of {}; `.rows N` shows more",
                rows.len(),
                counted(self.count, "row")
            ));
        }
        if let hidden @ [_, ..] = writer.left_out() {
            self.context
                .note(format!("no room for {}; `.format json` shows all", hidden.join(", ")));
        }
        Ok(())
    }
}
