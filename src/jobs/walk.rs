//! Reading many puzzles on every core, with the results in order.

use std::sync::RwLock;

use puzzledb_games::model::{Emit, Result, in_order, thread_count};

use crate::store::{Scope, SetPart, Store};

/// How many puzzles one read transaction covers.
pub(super) const STRETCH: usize = 512;

/// Gives `work` a stretch of the scope at a time. It reads in a transaction that ends whenever it
/// emits, so a consumer that blocks keeps no writer waiting.
pub(super) fn walk<T: Send>(
    db: &Store,
    scope: &Scope,
    work: impl Fn(&Store, &Scope, Emit<T>) -> Result<()> + Sync,
    consume: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    walk_stretches(db, &db.stretches(scope, STRETCH as i64)?, work, consume)
}

/// The same, for several sets in turn, each in its own order.
pub(super) fn walk_sets<T: Send>(
    db: &Store,
    parts: &[SetPart],
    work: impl Fn(&Store, &Scope, Emit<T>) -> Result<()> + Sync,
    consume: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let mut stretches = Vec::new();
    for SetPart { set, runs } in parts {
        if let (Some(first), Some(last), true) = (runs.first(), runs.last(), set.is_reordered) {
            let mut whole = first.clone();
            whole.last = last.last;
            stretches.extend(whole.stretches_of(&db.ids_in_order(set, &whole)?, STRETCH));
            continue;
        }
        for run in runs {
            stretches.extend(db.stretches(run, STRETCH as i64)?);
        }
    }
    walk_stretches(db, &stretches, work, consume)
}

/// The same, for scopes that are short already.
pub(super) fn walk_stretches<T: Send>(
    db: &Store,
    stretches: &[Scope],
    work: impl Fn(&Store, &Scope, Emit<T>) -> Result<()> + Sync,
    mut consume: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let threads = thread_count(None).min(stretches.len()).min(8);
    // Snapshots that overlap would never leave a writer a gap, so for one they all end together.
    let reading = RwLock::new(());
    let start_reading = |reader: &Store| {
        if reader.has_writer() {
            drop(reading.write());
        }
        reading.read()
    };
    in_order(
        (0..threads).map(|_| db.reader()).collect::<Result<_>>()?,
        stretches.len() as u64,
        |reader: &mut Store, task, emit| {
            let mut turn = Some(start_reading(reader));
            let emit = &mut |item| {
                reader.unlocked(|| {
                    turn.take();
                    emit(item).map(|()| turn = Some(start_reading(reader)))
                })
            };
            reader.snapshot(|| work(reader, &stretches[task as usize], emit))
        },
        |item| db.monitor.check().and_then(|()| consume(item)),
    )
}
