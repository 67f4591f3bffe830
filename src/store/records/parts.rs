//! Where each set's puzzles lie, for the jobs that go through many sets.

use std::collections::BTreeMap;

use puzzledb_games::model::{Result, ValueRef, values};

use super::sets::Set;
use crate::store::connection::store::Store;
use puzzledb_games::tables::Scope;

/// What a scope has of one set.
pub(crate) struct SetPart {
    pub(crate) set: Set,
    /// In order, with no other set's puzzles inside them.
    pub(crate) runs: Vec<Scope>,
}

impl Store {
    /// The sets that a scope reaches into, the oldest first.
    ///
    /// Once a set is appended to, its range of ids spans the sets that came in between. Searching each
    /// such range would read those again and again, so one pass finds every set's runs instead.
    pub(crate) fn parts(&self, scope: &Scope) -> Result<Vec<SetPart>> {
        let mut sets = self.sets()?;
        sets.retain(|set| set.kind == scope.kind && scope.set_id.is_none_or(|id| id == set.id));
        let mut ranges: Vec<_> = sets.iter().filter_map(|set| set.ids).collect();
        ranges.sort_unstable();
        let overlap = ranges.array_windows().any(|[(_, last), (first, _)]| first <= last);
        let mut runs = overlap.then(|| self.runs(&scope.kind)).transpose()?;
        let part = |set: Set| {
            let ranges = match &mut runs {
                Some(runs) => runs.remove(&set.id).unwrap_or_default(),
                None => Vec::from_iter(set.ids),
            };
            let runs =
                ranges.into_iter().map(|(first, last)| set.part_of(scope).between(first, last));
            SetPart { runs: runs.collect(), set }
        };
        Ok(sets.into_iter().map(part).collect())
    }

    /// For the id of each set, the ranges of ids that are its alone.
    fn runs(&self, kind: &str) -> Result<BTreeMap<i64, Vec<(i64, i64)>>> {
        let sql = format!(
            "SELECT id, set_id FROM {kind}_puzzle WHERE id >= ? AND set_id IS NOT ? ORDER BY id LIMIT 1"
        );
        let next_start = |from: i64, set_id: Option<i64>| {
            let start = |[id, set_id]: [ValueRef; 2]| Ok((id.integer()?, set_id.integer()?));
            self.each(&sql, &values![from, set_id], start).map(|mut first| first.pop())
        };
        let (mut runs, mut start) = (BTreeMap::<_, Vec<_>>::new(), next_start(i64::MIN, None)?);
        while let Some((first, set_id)) = start {
            start = next_start(first, Some(set_id))?;
            runs.entry(set_id)
                .or_default()
                .push((first, start.map_or(i64::MAX, |(next, _)| next - 1)));
        }
        Ok(runs)
    }
}
