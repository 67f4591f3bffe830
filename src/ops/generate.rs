//! Making puzzles on every core, in an order that depends only on the seed.

use super::import::{Destination, Imported, load};
use crate::formats::read::{Origin, PuzzleSink};
use crate::kinds::Kind;
use crate::model::{Error, OPTION, Options, Result, in_order, thread_count};
use crate::store::{Db, Scope};

/// What puzzles to make.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// How many. It may be left out only if the flags fix the puzzles.
    pub count: Option<u64>,
    /// The same seed gives the same puzzles on any machine and any number of threads.
    pub seed: u64,
    /// The number of threads.
    pub threads: Option<usize>,
    /// The kind's own options, by name: `("grade", "hard")`.
    pub flags: Vec<(String, String)>,
}

pub(crate) fn generate<K: Kind>(
    db: &Db,
    options: &GenerateOptions,
    destination: &Destination,
) -> Result<Vec<Imported>> {
    let generator = K::generator(K::GenerateOptions::read(&options.flags)?)?;
    let (seed, threads) = (options.seed, thread_count(options.threads));
    let (set, count) = match (generator.fixed, options.count) {
        (Some((_, fixed)), Some(count)) if count != fixed => {
            return Err(Error::usage(format!(
                "these flags make exactly {fixed} puzzles; leave out {OPTION}count"
            )));
        }
        (Some(fixed), _) => fixed,
        (None, Some(count)) => (format!("{}-seed-{seed}", K::NAME), count),
        (None, None) => {
            return Err(Error::usage(format!(
                "say how many puzzles to make, with {OPTION}count N"
            )));
        }
    };
    let (make, batch, monitor) = (generator.make, generator.batch, db.monitor.clone());
    let produce = move |sink: &mut PuzzleSink<K::Puzzle>| {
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
    let imported = load::<K>(db, destination, Some(count), produce, &mut |_| Ok(()))?;
    for Imported { set, added, .. } in imported.iter().filter(|it| it.added > 0) {
        let whole = Scope::of(&db.set(set, None)?);
        K::after_generating(db, &whole.after(whole.last - *added as i64))?;
    }
    Ok(imported)
}
