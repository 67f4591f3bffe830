//! Reading many puzzles on every core, with the results in order.

use crate::model::{Emit, Result, in_order, thread_count};
use crate::store::{Db, Scope};

/// Gives `work` a stretch of the scope at a time. Each stretch is one read transaction, so a writer
/// is never kept waiting for long.
pub(super) fn walk<T: Send>(
    db: &Db,
    scope: &Scope,
    work: impl Fn(&Db, &Scope, Emit<T>) -> Result<()> + Sync,
    mut consume: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let stretches = db.stretches(scope, 512)?;
    let threads = thread_count(None).min(stretches.len()).min(8);
    in_order(
        (0..threads).map(|_| db.reader()).collect::<Result<_>>()?,
        stretches.len() as u64,
        |reader: &mut Db, task, emit| {
            reader.snapshot(|| work(reader, &stretches[task as usize], emit))
        },
        |item| db.monitor.check().and_then(|()| consume(item)),
    )
}
