//! Work spread over threads, with its results in order and a bounded number waiting.

use crate::error::{Error, Result};
use crate::monitor::cores;
use crate::store::Db;
use crate::store::puzzles::Span;

/// Hands on one result of a task.
pub(super) type Emit<'a, T> = &'a mut dyn FnMut(T) -> Result<()>;

/// Runs tasks `0..count` on a thread for each of `states`, and consumes what they emit in order.
pub(super) fn in_order<S: Send, T: Send>(
    states: Vec<S>,
    count: u64,
    work: impl Fn(&mut S, u64, Emit<T>) -> Result<()> + Sync,
    mut consume: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let (threads, work) = (states.len(), &work);
    std::thread::scope(|scope| {
        let spawn = |(first, mut state)| {
            // `None` ends a task.
            let (sender, receiver) = crossbeam_channel::bounded::<Result<Option<T>>>(8);
            scope.spawn(move || {
                let mut emit = |item| sender.send(Ok(Some(item))).map_err(|_| Error::interrupted());
                for task in (first..count).step_by(threads) {
                    if sender.send(work(&mut state, task, &mut emit).map(|()| None)).is_err() {
                        return;
                    }
                }
            });
            receiver
        };
        let receivers: Vec<_> = (0..count).zip(states).map(spawn).collect();
        for (_, receiver) in (0..count).zip(receivers.iter().cycle()) {
            while let Some(item) = receiver.recv().map_err(|_| Error::interrupted())?? {
                consume(item)?;
            }
        }
        Ok(())
    })
}

/// Reads a span on every core, a stretch at a time. Each stretch is one read transaction, so a
/// writer is never kept waiting for long.
pub(super) fn walk<T: Send>(
    db: &Db,
    kind: &str,
    span: Span,
    work: impl Fn(&Db, Span, Emit<T>) -> Result<()> + Sync,
    mut consume: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let stretches = db.stretches(kind, span, 512)?;
    let readers =
        (0..cores().min(stretches.len()).min(8)).map(|_| db.reader()).collect::<Result<_>>()?;
    in_order(
        readers,
        stretches.len() as u64,
        |reader: &mut Db, task, emit| {
            reader.snapshot(|| work(reader, stretches[task as usize], emit))
        },
        |item| db.monitor.check().and_then(|()| consume(item)),
    )
}
