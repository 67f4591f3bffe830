//! The table `KIND_outcome`: what is left to solve, and keeping the best of what is found.

use std::marker::PhantomData;

use rustc_hash::FxHashSet;

use super::db::Db;
use super::puzzles::also;
use super::scope::Scope;
use super::tables::Tables;
use crate::model::{
    Choice, Game, Outcome, Plan, Result, Row, Rows, Status, Tabular, ValueRef, fault_of,
};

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
    pub(crate) fn rank<K: Game<Answer = A>>(
        &self,
        puzzle: Option<&K::Puzzle>,
    ) -> (Status, K::Cost) {
        (self.outcome.status, K::cost(puzzle, &self.outcome.answer))
    }
}

/// A method's id and its outcome, or what is wrong with that row.
pub(crate) type Recorded<K> = (i64, Result<Stored<<K as Game>::Answer>>);

/// An outcome to store, with the puzzle that it is about; `None` if that was not loaded.
pub(crate) struct Finding<P, A> {
    pub(crate) id: i64,
    pub(crate) puzzle: Option<P>,
    pub(crate) stored: Stored<A>,
}

/// Stores an outcome for each of some puzzles, within one transaction.
pub(crate) struct Saver<'a, K> {
    db: &'a Db,
    /// Whether an outcome replaces its method's old one when it is as good, and not only when it is better.
    refresh: bool,
    /// The puzzles that have outcomes already.
    known: FxHashSet<i64>,
    rows: Rows,
    kind: PhantomData<K>,
}

impl<'a, K: Tables> Saver<'a, K> {
    /// `ids` are those of the puzzles, in order.
    pub(crate) fn begin(db: &'a Db, ids: &[i64], refresh: bool) -> Result<Self> {
        let sql = format!("SELECT id FROM {}_outcome WHERE id BETWEEN ? AND ?", K::NAME);
        let known = db.select(&sql, &[ids.first().copied().into(), ids.last().copied().into()])?;
        let known = known.iter().map(|row| row.at(0).integer()).collect::<Result<_>>()?;
        let rows = Rows::new(COLUMNS.len() + K::Answer::COLUMNS.len());
        Ok(Self { db, refresh, known, rows, kind: PhantomData })
    }

    /// `puzzle` is `None` if it was not loaded.
    pub(crate) fn add(
        &mut self,
        id: i64,
        puzzle: Option<&K::Puzzle>,
        stored: &mut Stored<K::Answer>,
    ) -> Result<()> {
        stored.is_best = true;
        if self.known.contains(&id) && !self.db.make_room::<K>(id, puzzle, stored, self.refresh)? {
            return Ok(());
        }
        let (rows, outcome) = (&mut self.rows, &stored.outcome);
        rows.push(id).push(stored.method_id);
        rows.push(outcome.status.name()).push(outcome.detail.as_deref());
        rows.push(stored.is_best).push(stored.run_id).push(stored.seconds);
        outcome.answer.write(rows.push(stored.cut_seconds).push(stored.cut_bytes));
        K::save_lists(self.db, id, stored.method_id, &outcome.answer)
    }

    /// Returns how many of the outcomes were news.
    pub(crate) fn finish(self) -> Result<u64> {
        let columns = [&COLUMNS, K::Answer::COLUMNS].concat();
        self.db.insert(&format!("{}_outcome", K::NAME), &columns, &self.rows)?;
        Ok(self.rows.len() as u64)
    }
}

impl Scope {
    /// The part that a run of a method takes: the puzzles with no result by it, or with one that a
    /// smaller budget than the plan's cut short.
    pub(crate) fn unsolved(&self, method_id: Option<i64>, plan: &Plan) -> Self {
        let Some(method_id) = method_id.filter(|_| !plan.again) else { return self.clone() };
        let timeout = plan.timeout.map_or(f64::INFINITY, |timeout| timeout.as_secs_f64());
        let condition = format!(
            "NOT EXISTS (SELECT 1 FROM {}_outcome AS o WHERE o.id = p.id AND o.method_id = ?
                AND (o.cut_seconds < ? OR o.cut_bytes < ?) IS NOT TRUE)",
            self.kind
        );
        self.and(&condition, &[method_id.into(), timeout.into(), plan.budget().memory().into()])
    }
}

impl Db {
    /// Every outcome of a puzzle.
    pub(crate) fn outcomes<K: Tables>(&self, id: i64) -> Result<Vec<Recorded<K>>> {
        let columns = also("o", &COLUMNS[1..]) + &also("o", K::Answer::COLUMNS);
        let sql = format!("SELECT o.id{columns} FROM {}_outcome AS o WHERE o.id = ?", K::NAME);
        let rows = self.select(&sql, &[id.into()])?;
        rows.iter()
            .map(|row| Ok((row.at(1).integer()?, fault_of(self.decode_outcome::<K>(row))?)))
            .collect()
    }

    fn decode_outcome<K: Tables>(&self, row: Row) -> Result<Stored<K::Answer>> {
        let (
            [id, method_id, status, detail, is_best, run_id, seconds, cut_seconds, cut_bytes],
            answer,
        ) = row.split();
        let method_id = method_id.integer()?;
        Ok(Stored {
            method_id,
            run_id: run_id.integer()?,
            is_best: is_best == ValueRef::Integer(1),
            seconds: seconds.real()?,
            cut_seconds: cut_seconds.optional(ValueRef::real)?,
            cut_bytes: cut_bytes.optional(ValueRef::integer)?,
            outcome: Outcome {
                status: Status::parse(status.text()?)?,
                detail: detail.optional(ValueRef::text)?.map(|detail| detail.to_owned().into()),
                answer: K::load_answer(self, id.integer()?, method_id, answer)?,
                cut: None,
            },
        })
    }

    /// Stores findings that come from elsewhere, through a [`Saver`] that does not refresh.
    pub(crate) fn save<K: Tables>(
        &self,
        findings: Vec<Finding<K::Puzzle, K::Answer>>,
    ) -> Result<u64> {
        let ids = Vec::from_iter(findings.iter().map(|finding| finding.id));
        let mut saver = Saver::<K>::begin(self, &ids, false)?;
        for Finding { id, puzzle, mut stored } in findings {
            saver.add(id, puzzle.as_ref(), &mut stored)?;
        }
        saver.finish()
    }

    /// Weighs a new outcome against the puzzle's others, and says whether to insert it.
    fn make_room<K: Tables>(
        &self,
        id: i64,
        puzzle: Option<&K::Puzzle>,
        new: &mut Stored<K::Answer>,
        refresh: bool,
    ) -> Result<bool> {
        let table = format!("{}_outcome", K::NAME);
        let rank = |stored: &Stored<K::Answer>| stored.rank::<K>(puzzle);
        let mut rivals = self.readable_outcomes::<K>(id)?;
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
        let best = self.mark_best::<K>(id, puzzle, rivals.iter().chain([&*new]))?;
        new.is_best = best == Some(new.method_id);
        Ok(true)
    }

    /// Marks the best of the outcomes that a puzzle has left, once its best has been deleted.
    pub(crate) fn choose_best_again<K: Tables>(&self, id: i64) -> Result<()> {
        let puzzle = self.find_puzzle::<K>(id)?.and_then(Result::ok);
        self.mark_best::<K>(id, puzzle.as_ref(), self.readable_outcomes::<K>(id)?.iter()).map(drop)
    }

    /// A row too damaged to read loses to anything, so it is left out.
    fn readable_outcomes<K: Tables>(&self, id: i64) -> Result<Vec<Stored<K::Answer>>> {
        Ok(self.outcomes::<K>(id)?.into_iter().filter_map(|(_, stored)| stored.ok()).collect())
    }

    /// Sets `is_best` for the best of a puzzle's outcomes alone, and gives its method's id. Among
    /// equals the default method wins, and then the one that was run first.
    fn mark_best<'a, K: Tables>(
        &self,
        id: i64,
        puzzle: Option<&K::Puzzle>,
        outcomes: impl Iterator<Item = &'a Stored<K::Answer>>,
    ) -> Result<Option<i64>> {
        let (methods, default) = (self.methods(K::NAME)?, K::MethodName::ALL[0].name());
        let is_default = |id| methods.get(&id).is_some_and(|method| method.name == default);
        let order = |stored: &&Stored<_>| {
            (stored.rank::<K>(puzzle), !is_default(stored.method_id), stored.method_id)
        };
        let best = outcomes.min_by_key(order).map(|stored| stored.method_id);
        let sql = format!(
            "UPDATE {}_outcome SET is_best = (method_id = ?2) WHERE id = ?1 AND is_best <> (method_id = ?2)",
            K::NAME
        );
        self.execute(&sql, &[id.into(), best.into()]).map(|_| best)
    }
}
