//! The table `sudoku_canonical`: each 9x9 puzzle's least form.

use super::stored_grid;
use crate::engine::sudoku::{Grid, canonical};
use crate::error::Result;
use crate::read::sudoku::push_grid;
use crate::rows::Rows;
use crate::store::Db;
use crate::store::puzzles::Span;

/// The puzzles that a thread takes between two commits.
const SHARE: usize = 8192;

impl Db {
    /// Stores the forms that the puzzles of `span` lack, and returns how many that was.
    pub(crate) fn canonicalize(&self, mut span: Span, threads: usize) -> Result<u64> {
        let wanted = format!(
            "FROM sudoku_puzzle AS p WHERE {} AND length(p.puzzle) = 81
             AND p.id NOT IN (SELECT id FROM sudoku_canonical)",
            Span::SQL
        );
        let total = self.integer(&format!("SELECT count(*) {wanted}"), &span.parameters())?;
        self.monitor.start("canonicalizing", total.map(|total| total as u64));
        let next = format!(
            "SELECT p.id, p.puzzle {wanted} ORDER BY p.id LIMIT {}",
            SHARE * threads.min(64)
        );
        let mut stored = 0;
        loop {
            self.monitor.check()?;
            let (edits, rows) =
                self.snapshot(|| Ok((self.edits()?, self.select(&next, &span.parameters())?)))?;
            let Some(last) = rows.iter().last() else { break };
            // A puzzle spoilt by hand has no form; `verify` reports it.
            let puzzles: Vec<_> = rows
                .iter()
                .filter_map(|row| row.at(0).integer().ok().zip(stored_grid(row.at(1)).ok()))
                .collect();
            let forms = self.forms(&puzzles, threads);
            self.monitor.check()?;
            let is_current = self.transaction(|| {
                let is_current = self.edits()? == edits;
                for form in forms.iter().filter(|_| is_current).flat_map(Rows::iter) {
                    let sql = "INSERT OR IGNORE INTO sudoku_canonical VALUES (?, ?)";
                    stored += self.execute(sql, &form.array::<2>())? as u64;
                }
                Ok(is_current)
            })?;
            if is_current {
                self.monitor.advance(rows.len() as u64);
                span = span.after(last.at(0).integer()?);
            }
        }
        self.monitor.finish();
        Ok(stored)
    }

    fn forms(&self, puzzles: &[(i64, Grid)], threads: usize) -> Vec<Rows> {
        let budget = self.monitor.budget();
        let work = |share: &[(i64, Grid)]| {
            let mut rows = Rows::new(2);
            for (id, grid) in share.iter().take_while(|_| budget.check().is_ok()) {
                if let Some(form) = canonical(grid) {
                    push_grid(rows.push(*id), Some(&form));
                }
            }
            rows
        };
        std::thread::scope(|scope| {
            let shares = puzzles.chunks(puzzles.len().div_ceil(threads).max(256));
            let workers: Vec<_> = shares.map(|share| scope.spawn(|| work(share))).collect();
            let joined = workers.into_iter().map(|worker| worker.join());
            joined
                .map(|rows| rows.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        })
    }

    /// The 9x9 puzzles of `span` that have a form, and the distinct forms among them.
    pub(crate) fn count_forms(&self, span: Span) -> Result<(u64, u64)> {
        let sql = format!(
            "SELECT count(*), count(DISTINCT c.form)
             FROM sudoku_puzzle AS p JOIN sudoku_canonical AS c ON c.id = p.id WHERE {}",
            Span::SQL
        );
        let rows = self.select(&sql, &span.parameters())?;
        let [puzzles, forms] = rows.row(0).array();
        Ok((puzzles.integer()?, forms.integer()?))
    }
}
