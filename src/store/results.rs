//! The table `KIND_outcome`: what is left to solve, and keeping the best of what is found.

use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::puzzles::{Fetched, Span, also};
use super::{Db, Kind, Outcome, Status};
use crate::error::{Result, fault_of};
use crate::rows::{Row, Rows, Value};

/// The columns that every outcome table starts with.
const COLUMNS: [&str; 9] = [
    "id",
    "method_id",
    "status",
    "detail",
    "is_best",
    "run_id",
    "seconds",
    "cut_seconds",
    "cut_bytes",
];

/// An outcome as a table holds it.
pub(crate) struct Stored<A> {
    pub(crate) method_id: i64,
    pub(crate) run_id: i64,
    pub(crate) is_best: bool,
    pub(crate) seconds: f64,
    /// The timeout that cut the search short, if one did.
    pub(crate) cut_seconds: Option<f64>,
    /// The memory that cut the search short, if it did.
    pub(crate) cut_bytes: Option<i64>,
    pub(crate) outcome: Outcome<A>,
}

impl<A> Stored<A> {
    /// An outcome that is not in a table yet.
    pub(crate) fn new(outcome: Outcome<A>, seconds: f64) -> Self {
        Self {
            method_id: 0,
            run_id: 0,
            is_best: false,
            seconds,
            cut_seconds: None,
            cut_bytes: None,
            outcome,
        }
    }

    /// The least rank is the best outcome.
    pub(crate) fn rank<K: Kind<Answer = A>>(
        &self,
        puzzle: Option<&K::Puzzle>,
    ) -> (Status, Option<(i64, i64)>) {
        (self.outcome.status, puzzle.map(|puzzle| K::cost(puzzle, &self.outcome.answer)))
    }
}

/// A method's id and its outcome, or what is wrong with that row.
pub(crate) type Recorded<K> = (i64, Result<Stored<<K as Kind>::Answer>>);

/// An outcome to store, with the puzzle that it is about; `None` for an ill-formed one.
pub(crate) struct Finding<K: Kind> {
    pub(crate) id: i64,
    pub(crate) puzzle: Option<K::Puzzle>,
    pub(crate) stored: Stored<K::Answer>,
}

/// Which puzzles a run takes: those with no result for the method, or one that a smaller budget
/// cut short.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    /// `None` takes every puzzle.
    pub(crate) method_id: Option<i64>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) memory: usize,
}

impl Wanted {
    fn sql(kind: &str) -> String {
        format!(
            "FROM {kind}_puzzle AS p WHERE {} AND NOT EXISTS (
                SELECT 1 FROM {kind}_outcome AS o WHERE o.id = p.id AND o.method_id = ?4
                AND (o.cut_seconds < ?5 OR o.cut_bytes < ?6) IS NOT TRUE)",
            Span::SQL
        )
    }

    fn parameters(self, span: Span) -> Vec<Value<'static>> {
        let timeout = self.timeout.map_or(f64::INFINITY, |timeout| timeout.as_secs_f64());
        [span.parameters(), [self.method_id.into(), timeout.into(), self.memory.into()]].concat()
    }
}

impl Db {
    pub(crate) fn count_wanted(&self, kind: &str, span: Span, wanted: Wanted) -> Result<u64> {
        let sql = format!("SELECT count(*) {}", Wanted::sql(kind));
        Ok(self.integer(&sql, &wanted.parameters(span))?.unwrap_or(0) as u64)
    }

    /// The first wanted puzzles of a span: `limit` of them, or fewer if they are large.
    pub(crate) fn next_wanted<K: Kind>(
        &self,
        span: Span,
        wanted: Wanted,
        limit: usize,
    ) -> Result<Fetched<K>> {
        let (columns, from) = (also("p", K::PUZZLE_COLUMNS), Wanted::sql(K::NAME));
        let sql = format!("SELECT p.id, NULL, NULL{columns} {from} ORDER BY p.id");
        let mut rows = Rows::default();
        self.scan(&sql, &wanted.parameters(span), &mut rows, |rows| {
            rows.len() >= limit || rows.bytes() >= 1 << 20
        })?;
        let (start, mut puzzles) = (Instant::now(), Vec::with_capacity(rows.len()));
        for row in rows.iter() {
            puzzles.push(self.decode::<K>(row)?);
            if K::PUZZLE_COLUMNS.is_empty() && start.elapsed() > Duration::from_millis(20) {
                break;
            }
        }
        Ok(puzzles)
    }

    /// Every outcome of a puzzle.
    pub(crate) fn outcomes<K: Kind>(&self, id: i64) -> Result<Vec<Recorded<K>>> {
        let columns = also("o", &COLUMNS[1..]) + &also("o", K::ANSWER_COLUMNS);
        let sql = format!("SELECT o.id{columns} FROM {}_outcome AS o WHERE o.id = ?", K::NAME);
        let rows = self.select(&sql, &[id.into()])?;
        rows.iter()
            .map(|row| Ok((row.at(1).integer()?, fault_of(self.decode_outcome::<K>(row))?)))
            .collect()
    }

    fn decode_outcome<K: Kind>(&self, row: Row) -> Result<Stored<K::Answer>> {
        let (
            [id, method_id, status, detail, is_best, run_id, seconds, cut_seconds, cut_bytes],
            answer,
        ) = row.split();
        let method_id = method_id.integer()?;
        Ok(Stored {
            method_id,
            run_id: run_id.integer()?,
            is_best: is_best == Value::Integer(1),
            seconds: seconds.real()?,
            cut_seconds: cut_seconds.optional(Value::real)?,
            cut_bytes: cut_bytes.optional(Value::integer)?,
            outcome: Outcome {
                status: Status::parse(status.text()?)?,
                detail: detail.optional(Value::text)?.map(|detail| detail.to_owned().into()),
                answer: K::load_answer(self, id.integer()?, method_id, answer)?,
                cut: None,
            },
        })
    }

    /// Stores findings, which are in order of id and each about a different puzzle. Returns how many
    /// were news. Call it in a transaction.
    ///
    /// A finding replaces its method's old outcome if it is better, or with `refresh` as good.
    pub(crate) fn save<K: Kind>(&self, findings: &mut [Finding<K>], refresh: bool) -> Result<u64> {
        let (Some(first), Some(last)) = (findings.first(), findings.last()) else { return Ok(0) };
        let sql = format!("SELECT id FROM {}_outcome WHERE id BETWEEN ? AND ?", K::NAME);
        let known = self.select(&sql, &[first.id.into(), last.id.into()])?;
        let known: FxHashSet<i64> =
            known.iter().map(|row| row.at(0).integer()).collect::<Result<_>>()?;
        let columns = [&COLUMNS, K::ANSWER_COLUMNS].concat();
        let mut rows = Rows::new(columns.len());
        for finding in findings {
            finding.stored.is_best = true;
            if known.contains(&finding.id) && !self.make_room(finding, refresh)? {
                continue;
            }
            let Finding { id, stored, .. } = &*finding;
            let outcome = &stored.outcome;
            rows.push(*id)
                .push(stored.method_id)
                .push(outcome.status.name())
                .push(outcome.detail.as_deref());
            rows.push(stored.is_best).push(stored.run_id).push(stored.seconds);
            K::write_answer(&outcome.answer, rows.push(stored.cut_seconds).push(stored.cut_bytes));
            K::save_lists(self, *id, stored.method_id, &outcome.answer)?;
        }
        self.insert(&format!("{}_outcome", K::NAME), &columns, &rows)?;
        Ok(rows.len() as u64)
    }

    /// Weighs a finding against the puzzle's other outcomes, and says whether to insert it.
    fn make_room<K: Kind>(&self, finding: &mut Finding<K>, refresh: bool) -> Result<bool> {
        let (table, id, new) = (format!("{}_outcome", K::NAME), finding.id, &mut finding.stored);
        let rank = |stored: &Stored<K::Answer>| stored.rank::<K>(finding.puzzle.as_ref());
        // A row too damaged to read loses to anything.
        let mut rivals: Vec<_> =
            self.outcomes::<K>(id)?.into_iter().filter_map(|(_, stored)| stored.ok()).collect();
        let key = [id.into(), new.method_id.into()];
        if let Some(at) = rivals.iter().position(|old| old.method_id == new.method_id) {
            let old = rivals.swap_remove(at);
            // Only a budget larger than any yet tried is worth another retry.
            let was_cut = old.cut_seconds.is_some() || old.cut_bytes.is_some();
            new.cut_seconds = new.cut_seconds.map(|cut| cut.max(old.cut_seconds.unwrap_or(cut)));
            new.cut_bytes = new.cut_bytes.map(|cut| cut.max(old.cut_bytes.unwrap_or(cut)));
            if rank(&old) < rank(new) || (rank(&old) == rank(new) && !refresh) {
                if was_cut {
                    let sql = format!(
                        "UPDATE {table} SET cut_seconds = ?3, cut_bytes = ?4 WHERE id = ?1 AND method_id = ?2"
                    );
                    self.execute(
                        &sql,
                        &[key, [new.cut_seconds.into(), new.cut_bytes.into()]].concat(),
                    )?;
                }
                return Ok(false);
            }
        }
        for table in K::ANSWER_TABLES.iter().chain([&&*table]) {
            self.execute(&format!("DELETE FROM {table} WHERE id = ? AND method_id = ?"), &key)?;
        }
        // Among equals the default method wins, and then the one that was run first.
        let methods = self.methods(K::NAME)?;
        let is_default = |id| methods.get(&id).is_some_and(|method| method.name == K::METHODS[0]);
        let order =
            |stored: &&Stored<_>| (rank(stored), !is_default(stored.method_id), stored.method_id);
        let best = rivals.iter().chain([&*new]).min_by_key(order).map(|stored| stored.method_id);
        let sql = format!(
            "UPDATE {table} SET is_best = (method_id = ?2) WHERE id = ?1 AND is_best <> (method_id = ?2)"
        );
        self.execute(&sql, &[id.into(), best.into()])?;
        new.is_best = best == Some(new.method_id);
        Ok(true)
    }
}
