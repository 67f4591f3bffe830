//! Whether the splits of a data set give each other away, by the tasks that are written.

use puzzledb_games::game::{Key, TaskKeys};
use puzzledb_games::model::{Result, bail, counted};
use rustc_hash::FxHashMap;

use crate::store::Set;

/// A task's set and id.
type Holder<'a> = (&'a Set, i64);

/// It is shown the tasks of one set after another.
#[derive(Default)]
pub(super) struct Audit<'a> {
    /// The first task to have each key, by kind and by what it is the key of.
    holders: FxHashMap<(&'static str, &'static str, Key), Holder<'a>>,
    /// The tasks of this set that another gives away: their ids, what they share, and with which.
    leaks: Vec<(i64, &'static str, Holder<'a>)>,
}

impl<'a> Audit<'a> {
    /// Whether the task repeats an earlier puzzle, perhaps in disguise.
    pub(super) fn add(&mut self, (set, id): Holder<'a>, keys: &[TaskKeys]) -> bool {
        let (mut repeats, mut leak) = (false, None);
        for &TaskKeys { kind, puzzle, solution } in keys {
            for (sort, key) in [("puzzle", puzzle), ("solution", solution)] {
                let Some(key) = key else { continue };
                let holder = *self.holders.entry((kind, sort, key)).or_insert((set, id));
                repeats |= sort == "puzzle" && holder.1 != id;
                leak = leak.or((holder.0.id != set.id).then_some((id, sort, holder)));
            }
        }
        self.leaks.extend(leak);
        repeats
    }

    /// Fails if any of a set's tasks shares a puzzle or a solution with an earlier set.
    pub(super) fn end_set(&self, set: &Set, tasks: u64) -> Result<()> {
        let Some((id, sort, (other, other_id))) = self.leaks.first() else { return Ok(()) };
        let (name, other, puzzles) = (&set.name, &other.name, counted(tasks, "puzzle"));
        bail!(
            "the splits leak: {} of the {puzzles} of `{name}` can be learnt from another. The first is {id}, \
             which has the same {sort} as {other_id} of `{other}`, perhaps in disguise; `split` makes sets \
             that share nothing",
            self.leaks.len()
        )
    }
}
