//! Solving, with a database and without.

use super::handle::Database;
use super::registry::Kind;
use super::selection::Selection;
use crate::formats::read::{ReadOptions, Source};
use crate::model::{Job, Monitor, Plan, Result, RowSink, Solved};

impl Database {
    /// Solves the selected puzzles that have no result by the plan's method, kind by kind, and commits
    /// as it goes. Kinds that lack the method are passed over. A shard defaults to the method that it
    /// was cut for.
    pub fn solve_selection(&self, selection: &Selection, plan: &Plan) -> Result<Vec<Solved>> {
        let (db, mut plan) = (&self.db, plan.clone());
        if let Some(shard) = db.shard()?.filter(|_| plan.method.is_none() && plan.flags.is_empty())
        {
            (plan.method, plan.flags) = (shard.plan.method, shard.plan.flags);
        }
        selection
            .solvable_by(db, &plan)?
            .iter()
            .map(|(kind, scope)| (kind.solve)(db, scope, &plan))
            .collect()
    }
}

impl Kind {
    /// Solves the puzzles of a source as they arrive, with no database, and gives `sink` a row for each
    /// in their order.
    ///
    /// ```
    /// use puzzledb::{Kind, Monitor, Plan, ReadOptions, Source, Table, Value};
    ///
    /// let (puzzles, mut table) = (Source::text("sizes", "3\n4\n"), Table::default());
    /// let (read, plan) = (ReadOptions::default(), Plan::default());
    /// Kind::named("queens")?.answer(&puzzles, &read, &plan, &Monitor::default(), &mut table)?;
    /// assert_eq!(table.columns[1], "status");
    /// assert_eq!([&table.rows[0][1], &table.rows[1][1]], [&Value::of("unsolvable"), &Value::of("solved")]);
    /// # Ok::<(), puzzledb::Error>(())
    /// ```
    pub fn answer(
        &self,
        source: &Source,
        options: &ReadOptions,
        plan: &Plan,
        monitor: &Monitor,
        sink: &mut dyn RowSink,
    ) -> Result<()> {
        self.check_flags(&[Job::Import], None, &options.flags)?;
        self.check_flags(&[Job::Solve], plan.method.as_deref(), &plan.flags)?;
        (self.answer)(source, options, plan, monitor, sink)
    }
}
