//! Making puzzles on every core, in an order that depends only on the seed.

use super::import::{Destination, Imported, load};
use crate::formats::read::{Origin, PuzzleSink};
use crate::kinds::Kind;
use crate::model::{
    Emit, Error, Generator, Monitor, Named, OPTION, Options, Result, in_order, thread_count,
};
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

/// So many puzzles that are yet to be made.
pub(super) struct Order<K: Kind> {
    generator: Generator<K::Puzzle>,
    pub(super) count: u64,
    seed: u64,
    threads: usize,
}

impl<K: Kind> Order<K> {
    pub(super) fn new(options: &GenerateOptions) -> Result<Self> {
        let generator = K::generator(K::GenerateOptions::read(&options.flags)?)?;
        let count = match (&generator.fixed, options.count) {
            (Some((_, fixed)), Some(count)) if count != *fixed => {
                return Err(Error::usage(format!(
                    "these flags make exactly {fixed} puzzles; leave out {OPTION}count"
                )));
            }
            (&Some((_, count)), _) | (None, Some(count)) => count,
            (None, None) => {
                return Err(Error::usage(format!(
                    "say how many puzzles to make, with {OPTION}count N"
                )));
            }
        };
        Ok(Self { generator, count, seed: options.seed, threads: thread_count(options.threads) })
    }

    /// The usual name of their set.
    fn set(&self) -> String {
        let fixed = self.generator.fixed.as_ref().map(|(name, _)| name.clone());
        fixed.unwrap_or_else(|| format!("{}-seed-{}", K::NAME, self.seed))
    }

    /// Makes them, and hands them on in order.
    pub(super) fn fill(&self, monitor: &Monitor, take: Emit<Vec<Named<K::Puzzle>>>) -> Result<()> {
        let &Self { generator: Generator { ref make, batch, .. }, count, seed, threads } = self;
        // Puzzles go in runs, so that quick ones are not slowed by handing each over.
        let (run, budget) = ((count / threads as u64).clamp(1, batch), monitor.budget());
        in_order(
            vec![(); threads],
            count.div_ceil(run),
            |(), number, emit| {
                emit(make(seed, number * run..count.min((number + 1) * run), &budget)?)
            },
            |puzzles| monitor.check().and_then(|()| take(puzzles)),
        )
    }
}

pub(crate) fn generate<K: Kind>(
    db: &Db,
    options: &GenerateOptions,
    destination: &Destination,
) -> Result<Vec<Imported>> {
    let (order, monitor) = (Order::<K>::new(options)?, db.monitor.clone());
    let (count, origin) =
        (order.count, Origin { file: format!("seed {}", order.seed), set: order.set() });
    let produce = move |sink: &mut PuzzleSink<K::Puzzle>| {
        sink.source(&origin, |sink| {
            let mut last_sent = std::time::Instant::now();
            order.fill(&monitor, &mut |puzzles| {
                puzzles
                    .into_iter()
                    .try_for_each(|(name, puzzle)| sink.keep(name.as_deref(), [], puzzle))?;
                // Slow puzzles would take long to fill a batch, and show no progress.
                if last_sent.elapsed().as_millis() > 200 {
                    last_sent = std::time::Instant::now();
                    sink.flush()?;
                }
                Ok(())
            })
        })
    };
    let imported = load::<K>(db, destination, Some(count), produce, &mut |_| Ok(()))?;
    for Imported { set, added, .. } in imported.iter().filter(|it| it.added > 0) {
        let whole = Scope::of(&db.set(set, None)?);
        K::after_generating(db, &whole.after(whole.last - *added as i64))?;
    }
    Ok(imported)
}
