//! Making puzzles on every core, in an order that depends only on the seed.

use super::import::{self, Imported, Target};
use super::walk::in_order;
use crate::error::{Error, Result};
use crate::flags::Flags;
use crate::read::{Origin, Sink};
use crate::store::{Db, Kind};

#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub(crate) count: Option<u64>,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
    pub(crate) flags: Flags,
}

pub(crate) fn generate<K: Kind>(
    db: &Db,
    request: &Request,
    target: &Target,
) -> Result<Vec<Imported>> {
    let (generator, &Request { seed, threads, .. }) = (K::generator(&request.flags)?, request);
    let (set, count) = match (generator.fixed, request.count) {
        (Some((_, fixed)), Some(count)) if count != fixed => {
            return Err(Error::usage(format!(
                "these flags make exactly {fixed} puzzles; leave out --count"
            )));
        }
        (Some(fixed), _) => fixed,
        (None, Some(count)) => (format!("{}-seed-{seed}", K::NAME), count),
        (None, None) => return Err(Error::usage("say how many puzzles to make, with --count N")),
    };
    let (make, batch, monitor) = (generator.make, generator.batch, db.monitor.clone());
    let produce = move |sink: &mut Sink<K::Puzzle>| {
        sink.source(&Origin { file: format!("seed {seed}"), set }, |sink| {
            // Puzzles go in runs, so that quick ones are not slowed by handing each over.
            let (run, budget) = ((count / threads as u64).clamp(1, batch), monitor.budget());
            let mut last_sent = std::time::Instant::now();
            in_order(
                vec![(); threads],
                count.div_ceil(run),
                |(), number, emit| {
                    emit(make(seed, number * run..count.min((number + 1) * run), &budget)?)
                },
                |puzzles: Vec<_>| {
                    monitor.check()?;
                    puzzles
                        .into_iter()
                        .try_for_each(|(name, puzzle)| sink.keep(name.as_deref(), [], puzzle))?;
                    // Slow puzzles would take long to fill a batch, and show no progress.
                    if last_sent.elapsed().as_millis() > 200 {
                        last_sent = std::time::Instant::now();
                        sink.flush()?;
                    }
                    Ok(())
                },
            )
        })
    };
    import::load::<K>(db, target, Some(count), produce, |_| Ok(()))
}
