//! A shell's connection and settings, and running SQL with them.

use std::time::Duration;

use puzzledb::text::counted;
use puzzledb::{
    Argument, Database, Format, Query, Result, RowSink, Session, Style, Table, TextWriter,
};

use super::fit::Fitted;
use crate::cli::common::context::Context;

pub(super) struct Shell<'a> {
    pub(super) context: &'a Context,
    /// It closes before the database does.
    pub(super) session: Session,
    pub(super) db: Database,
    pub(super) style: Style,
    pub(super) timeout: Option<Duration>,
    /// The columns of the terminal that tables go to, if they do.
    pub(super) width: Option<usize>,
    /// The most rows of a table that a terminal is sent.
    pub(super) max_rows: usize,
    pub(super) is_over: bool,
}

impl Shell<'_> {
    pub(super) fn run(&mut self, mut query: Query, arguments: &[Argument]) -> Result<()> {
        query.timeout = self.timeout;
        let changed = self.printing(|session, out| session.run(&query, arguments, out))?;
        if changed > 0 {
            self.context.note(format!("changed {}", counted(changed, "row")));
        }
        Ok(())
    }

    /// Prints the rows that `job` gives, in the shell's format.
    pub(super) fn printing<T>(
        &mut self,
        job: impl FnOnce(&mut Session, &mut dyn RowSink) -> Result<T>,
    ) -> Result<T> {
        let (context, style) = (self.context, self.style);
        match self.width.filter(|_| style.format == Format::Table) {
            Some(width) => {
                job(&mut self.session, &mut Fitted::new(context, style, width, self.max_rows))
            }
            None => job(&mut self.session, &mut TextWriter::new(context.out(), style)),
        }
    }

    /// The rows of the shell's own query, which may have the parameter `:name`.
    pub(super) fn ask(&mut self, sql: &str, arguments: &[Argument]) -> Result<Table> {
        let mut table = Table::default();
        self.session.run(&Query::new(sql), arguments, &mut table).map(|_| table)
    }
}
