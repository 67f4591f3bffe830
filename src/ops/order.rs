//! Making puzzles on every core, in an order that depends only on the seed.

use super::repeats::Held;
use crate::kinds::Kind;
use crate::model::{
    Emit, Error, Generator, Monitor, Named, OPTION, Options, Result, in_order, thread_count,
};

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
    pub(super) generator: Generator<K::Puzzle>,
    pub(super) count: u64,
    pub(super) seed: u64,
    threads: usize,
}

impl<K: Kind> Order<K> {
    pub(super) fn new(options: &GenerateOptions) -> Result<Self> {
        let generator_of = |flags| K::generator(K::GenerateOptions::read(flags)?);
        let generator = generator_of(&options.flags)?.apart_from(&generator_of(&[])?);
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
    pub(super) fn set(&self) -> String {
        let fixed = self.generator.fixed.as_ref().map(|(name, _)| name.clone());
        fixed.unwrap_or_else(|| format!("{}-seed-{}", K::NAME, self.seed))
    }

    /// Makes them, all different, and hands them on in order.
    pub(super) fn fill(&self, monitor: &Monitor, take: Emit<Vec<Named<K::Puzzle>>>) -> Result<()> {
        self.fill_from(0, Held::default(), monitor, take)
    }

    /// The same, when so many are made already. None is one that their set has `held`.
    pub(super) fn fill_from(
        &self,
        made: u64,
        mut held: Held,
        monitor: &Monitor,
        take: Emit<Vec<Named<K::Puzzle>>>,
    ) -> Result<()> {
        let &Self { generator: Generator { ref make, batch, .. }, count, seed, threads } = self;
        // Puzzles go in runs, so that quick ones are not slowed by handing each over.
        let (run, budget) = (((count - made) / threads as u64).clamp(1, batch), monitor.budget());
        let mut index = made;
        in_order(
            vec![(); threads],
            (count - made).div_ceil(run),
            |(), number, emit| {
                let first = made + number * run;
                emit(make(seed, first..count.min(first + run), &budget)?)
            },
            |mut puzzles| {
                monitor.check()?;
                for puzzle in &mut puzzles {
                    held.admit::<K>(puzzle, &self.generator, (seed, index), &budget)?;
                    index += 1;
                }
                take(puzzles)
            },
        )
    }
}
