//! Which puzzles a job is about, as SQL.

use std::sync::Arc;

use super::connection::json_list;
use crate::game::Plan;
use crate::model::{Value, ValueRef, values};

/// Some of one kind's puzzles: those with ids in a range, of one set or of all, that meet any number
/// of conditions. A draft's puzzles are in no scope but its own.
#[derive(Clone, Debug)]
pub struct Scope {
    pub kind: String,
    pub set_id: Option<i64>,
    pub first: i64,
    pub last: i64,
    /// ` AND (...)` for each condition.
    conditions: String,
    arguments: Vec<Value>,
    /// An id, and for each from that one on a byte that is 1 if it is chosen.
    chosen: Option<(i64, Arc<[u8]>)>,
}

/// The widest range of ids that can have a byte each.
const MOST_CHOSEN: u64 = 1 << 28;

impl Scope {
    pub fn all(kind: &str) -> Self {
        let (set_id, conditions, arguments, chosen) = Default::default();
        let (kind, first, last) = (kind.to_owned(), i64::MIN, i64::MAX);
        Self { kind, set_id, first, last, conditions, arguments, chosen }
    }

    pub fn one(kind: &str, id: i64) -> Self {
        Self::all(kind).between(id, id)
    }

    /// The part with ids from `first` to `last`.
    pub fn between(&self, first: i64, last: i64) -> Self {
        Self { first: self.first.max(first), last: self.last.min(last), ..self.clone() }
    }

    /// What is left past `id`.
    pub fn after(&self, id: i64) -> Self {
        id.checked_add(1).map_or_else(|| self.between(1, 0), |first| self.between(first, i64::MAX))
    }

    /// The part with these ids, which are in order.
    pub fn among(&self, ids: &[i64]) -> Self {
        let (Some(&first), Some(&last)) = (ids.first(), ids.last()) else {
            return self.between(1, 0);
        };
        if last.abs_diff(first) < ids.len() as u64 {
            return self.between(first, last);
        }
        let list = json_list(ids);
        self.between(first, last).and("p.id IN (SELECT value FROM json_each(?))", &values![&list])
    }

    /// The same for any number of ids, at no more cost to a statement than its own range of them. `None` if
    /// they lie too far apart.
    pub fn only(&self, ids: &[i64]) -> Option<Self> {
        let (Some(&first), Some(&last)) = (ids.first(), ids.last()) else {
            return Some(self.between(1, 0));
        };
        let width = Some(last.abs_diff(first)).filter(|&width| width < MOST_CHOSEN)?;
        let mut bytes = vec![0; width as usize + 1];
        ids.iter().for_each(|id| bytes[id.abs_diff(first) as usize] = 1);
        Some(Self { chosen: Some((first, bytes.into())), ..self.between(first, last) })
    }

    /// Parts of at most `size` puzzles that have just these ids, in this order. A job may read all the
    /// ids of a part's range, so where the order jumps about, no part spans a wide gap.
    pub fn stretches_of(&self, ids: &[i64], size: usize) -> Vec<Self> {
        let widest = if ids.is_sorted() { u64::MAX } else { 16 };
        let runs = ids.chunk_by(|id, next| id < next && next.abs_diff(*id) <= widest);
        runs.flat_map(|run| run.chunks(size)).map(|ids| self.among(ids)).collect()
    }

    /// The part that a run of a method takes: the puzzles with no result by it, or with one that a
    /// smaller budget than the plan's cut short.
    pub fn unsolved(&self, method_id: Option<i64>, plan: &Plan) -> Self {
        let Some(method_id) = method_id.filter(|_| !plan.again) else { return self.clone() };
        let timeout = plan.timeout.map_or(f64::INFINITY, |timeout| timeout.as_secs_f64());
        let condition = format!(
            "NOT EXISTS (SELECT 1 FROM {}_outcome AS o WHERE o.id = p.id AND o.method_id = ?
                AND (o.cut_seconds < ? OR o.cut_bytes < ?) IS NOT TRUE)",
            self.kind
        );
        self.and(&condition, &values![method_id, timeout, plan.budget().memory()])
    }

    /// The part that meets a condition on the puzzle's row `p`, with an argument for each `?`.
    pub fn and(&self, condition: &str, arguments: &[ValueRef]) -> Self {
        let mut scope = self.clone();
        scope.conditions += &format!(" AND ({condition})");
        scope.arguments.extend(arguments.iter().copied().map(Value::of));
        scope
    }

    /// `KIND_puzzle AS p WHERE ...`, in terms of [`Self::arguments`].
    pub fn sql(&self) -> String {
        self.sql_joining("")
    }

    /// The same, with `joins` after the table.
    pub fn sql_joining(&self, joins: &str) -> String {
        let Self { kind, conditions, .. } = self;
        let chosen =
            self.chosen.as_ref().map_or("", |_| " AND substr(?, p.id - ?1 + 1, 1) = x'01'");
        format!(
            "{kind}_puzzle AS p {joins} WHERE p.id BETWEEN ?1 AND ?2 AND coalesce(p.set_id = ?3, p.set_id NOT IN (SELECT set_id FROM set_draft)){conditions}{chosen}"
        )
    }

    pub fn arguments(&self) -> Vec<ValueRef<'_>> {
        let range = values![self.first, self.last, self.set_id];
        let chosen = self.chosen.as_ref().map(|(from, bytes)| {
            let part = self.first.abs_diff(*from) as usize..=self.last.abs_diff(*from) as usize;
            ValueRef::Blob(bytes.get(part).unwrap_or_default())
        });
        range.into_iter().chain(self.arguments.iter().map(ValueRef::from)).chain(chosen).collect()
    }
}
