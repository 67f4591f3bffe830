//! Work spread over threads, with its results in order and a bounded number waiting.

use super::error::{Error, Result};

/// The most threads that a job uses, however many it is offered.
pub const MAX_THREADS: usize = 4096;

/// How many threads to use: as many as were asked for, or else one for each core.
pub fn thread_count(asked: Option<usize>) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    asked.unwrap_or_else(cores).clamp(1, MAX_THREADS)
}

/// Hands on one result of a task.
pub type Emit<'a, T> = &'a mut dyn FnMut(T) -> Result<()>;

/// Runs tasks `0..count` on a thread for each of `states`, and consumes what they emit in order.
pub fn in_order<S: Send, T: Send>(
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
