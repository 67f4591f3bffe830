//! Making puzzles on every core, in an order that depends only on the seed.

use std::path::Path;

use puzzledb_games::any::{AnyGame, AnyPuzzle, AnyShared};
use puzzledb_games::game::{Generator, Named, Plan};
use puzzledb_games::model::{Emit, Flags, Monitor, OPTION, Result, bail, in_order, thread_count};

use super::repeats::Held;
use crate::files::Source;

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

/// `flags`, with what a file holds in place of its name.
pub(crate) fn inline_files(game: &dyn AnyGame, flags: &Flags) -> Result<Vec<(String, String)>> {
    let read = |name: &str| {
        Path::new(name).exists().then(|| Source::File(name.into()).read_to_string()).transpose()
    };
    game.inline_files(flags, &read)
}

/// A plan, with what a file holds in place of its name.
pub(crate) fn inline_plan(game: &dyn AnyGame, plan: &Plan) -> Result<Plan> {
    Ok(Plan { flags: inline_files(game, &plan.flags)?, ..plan.clone() })
}

/// So many puzzles that are yet to be made.
pub(crate) struct Order {
    pub(super) game: &'static dyn AnyGame,
    /// The kind's own options, which name no file.
    pub(super) flags: Vec<(String, String)>,
    pub(super) generator: Generator<AnyPuzzle>,
    pub(crate) count: u64,
    pub(super) seed: u64,
    threads: usize,
}

impl Order {
    pub(crate) fn new(
        game: &'static dyn AnyGame,
        shared: &AnyShared,
        options: &GenerateOptions,
    ) -> Result<Self> {
        let flags = inline_files(game, &options.flags)?;
        let generator = game.generator(&flags, shared)?;
        let count = match (&generator.fixed, options.count) {
            (Some((_, fixed)), Some(count)) if count != *fixed => {
                bail!(Usage, "these flags make exactly {fixed} puzzles; leave out {OPTION}count");
            }
            (&Some((_, count)), _) | (None, Some(count)) => count,
            (None, None) => {
                bail!(Usage, "say how many puzzles to make, with {OPTION}count N");
            }
        };
        Ok(Self {
            game,
            flags,
            generator,
            count,
            seed: options.seed,
            threads: thread_count(options.threads),
        })
    }

    /// The usual name of their set.
    pub(super) fn set(&self) -> String {
        let fixed = self.generator.fixed.as_ref().map(|(name, _)| name.clone());
        fixed.unwrap_or_else(|| format!("{}-seed-{}", self.game.name(), self.seed))
    }

    /// Makes them, all different, and hands them on in order.
    pub(crate) fn fill(&self, monitor: &Monitor, take: Emit<Vec<Named<AnyPuzzle>>>) -> Result<()> {
        self.fill_from(0, Held::default(), monitor, take)
    }

    /// The same, when so many are made already. None is one that their set has `held`.
    pub(super) fn fill_from(
        &self,
        made: u64,
        mut held: Held,
        monitor: &Monitor,
        take: Emit<Vec<Named<AnyPuzzle>>>,
    ) -> Result<()> {
        let &Self {
            game, generator: Generator { ref make, batch, .. }, count, seed, threads, ..
        } = self;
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
                    held.admit(game, puzzle, &self.generator, (seed, index), &budget)?;
                    index += 1;
                }
                take(puzzles)
            },
        )
    }
}
