//! Reading many puzzles on every core, with the results in order.

use crate::model::{Emit, Result, in_order, thread_count};
use crate::store::{Db, Scope};

/// How many puzzles one read transaction covers.
pub(super) const STRETCH: usize = 512;

/// Gives `work` a stretch of the scope at a time. It reads in a transaction that ends whenever it
/// emits, so a consumer that blocks keeps no writer waiting.
pub(super) fn walk<T: Send>(
    db: &Db,
    scope: &Scope,
    work: impl Fn(&Db, &Scope, Emit<T>) -> Result<()> + Sync,
    consume: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    walk_all(db, std::slice::from_ref(scope), work, consume)
}

/// The same, for several scopes in turn.
pub(super) fn walk_all<T: Send>(
    db: &Db,
    scopes: &[Scope],
    work: impl Fn(&Db, &Scope, Emit<T>) -> Result<()> + Sync,
    consume: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let stretches = scopes.iter().map(|scope| db.stretches(scope, STRETCH as i64));
    walk_stretches(db, &stretches.collect::<Result<Vec<_>>>()?.concat(), work, consume)
}

/// The same, for scopes that are short already.
pub(super) fn walk_stretches<T: Send>(
    db: &Db,
    stretches: &[Scope],
    work: impl Fn(&Db, &Scope, Emit<T>) -> Result<()> + Sync,
    mut consume: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let threads = thread_count(None).min(stretches.len()).min(8);
    in_order(
        (0..threads).map(|_| db.reader()).collect::<Result<_>>()?,
        stretches.len() as u64,
        |reader: &mut Db, task, emit| {
            let emit = &mut |item| reader.unlocked(|| emit(item));
            reader.snapshot(|| work(reader, &stretches[task as usize], emit))
        },
        |item| db.monitor.check().and_then(|()| consume(item)),
    )
}
