//! Making puzzles on every core, in an order that depends only on the seed.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use super::destination::{Destination, Existing, Imported};
use super::growing::{COMMIT_AGE, Growing};
use super::import::{StepOf, load};
use super::recipe::GENERATE;
use super::repeats::Held;
use crate::formats::read::{Origin, PuzzleSink};
use crate::kinds::Kind;
use crate::model::{
    Emit, Error, ErrorKind, Generator, Monitor, Named, OPTION, Options, Result, in_order,
    thread_count,
};
use crate::store::{Db, Step};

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
    fn set(&self) -> String {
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

pub(crate) fn generate<K: Kind>(
    db: &Db,
    options: &GenerateOptions,
    destination: &Destination,
) -> Result<Vec<Imported>> {
    db.refuse_shard("add puzzles to")?;
    let order = Order::<K>::new(options)?;
    let name = &destination.target.set.clone().unwrap_or_else(|| order.set());
    let request = Step::new(GENERATE).with("count", options.count).with("seed", options.seed);
    let request = request.with_flags(&options.flags).with("request", &*order.generator.request);
    let earlier = earlier_run(db, &order, name)?;
    let (set, existing) = (destination.find(db, K::NAME, name)?, destination.target.existing);
    let steps = set.as_ref().map_or(Ok(Vec::new()), |set| db.steps(set))?;
    let made = match (&set, earlier) {
        (None, _) => Some(0),
        (Some(set), _) if db.is_empty(set)? => Some(0),
        // A run can go on from where it stopped as long as nothing else has touched its set.
        (_, Some(run))
            if steps.last() == Some(&run) && (steps.len() == 1 || existing == Existing::Append) =>
        {
            let finished = run.option("count").as_u64().filter(|_| existing == Existing::Append);
            run.option("made").as_u64().or(finished).filter(|&made| made < order.count)
        }
        (_, None)
            if existing == Existing::Append
                && order.generator.fixed.is_none()
                && steps.first().is_some_and(|it| it.command != Step::EDIT) =>
        {
            Some(0)
        }
        _ => None,
    };
    let is_appended = existing == Existing::Append;
    if let Some(made) = made {
        return Ok(vec![Growing { db, name, set, request, made, is_appended }.finish(&order)?]);
    }
    let held = Held::by::<K>(db, set.as_ref().filter(|_| is_appended))?;
    // A set from before recipes were kept has no step but an edit.
    let has_no_recipe = steps.iter().all(|step| step.command == Step::EDIT);
    compare_and_load(db, order, (destination, name), held, request).map_err(|error| {
        match error.kind() == ErrorKind::Input && existing == Existing::Refuse && has_no_recipe {
            true => error.followed_by(
                "it is left as it was. If an earlier release generated it, that one made other \
                 puzzles from the same options and seed",
            ),
            false => error,
        }
    })
}

/// The step in which the set `name` got puzzles of this order, if it has. If another set has, the two
/// would share them, and that is an error.
fn earlier_run<K: Kind>(db: &Db, order: &Order<K>, name: &str) -> Result<Option<Step>> {
    let mut runs = db.steps_from_seed(K::NAME, order.seed)?;
    runs.retain(|(_, step)| step.option("request").as_str() == Some(&order.generator.request));
    if let Some(at) = runs.iter().rposition(|(set, _)| set == name) {
        return Ok(Some(runs.swap_remove(at).1));
    }
    match runs.first().filter(|_| order.generator.fixed.is_none()) {
        None => Ok(None),
        Some((set, _)) => Err(Error::input(format!(
            "the set `{set}` was generated from the same request and seed, so `{name}` would have the \
             same puzzles; give another {OPTION}seed"
        ))),
    }
}

/// For a set that holds something else, or these puzzles already: they are all made before it is touched.
/// Those that it has `held` are left out, so that appending again adds nothing.
fn compare_and_load<K: Kind>(
    db: &Db,
    order: Order<K>,
    (destination, name): (&Destination, &str),
    held: Held,
    request: Step,
) -> Result<Vec<Imported>> {
    let (monitor, left_out) = (db.monitor.clone(), Arc::new(AtomicU64::new(0)));
    let (count, origin) =
        (order.count, Origin { file: format!("seed {}", order.seed), set: order.set() });
    let tally = left_out.clone();
    let produce = move |sink: &mut PuzzleSink<K::Puzzle>| {
        sink.source(&origin, |sink| {
            let mut last_sent = Instant::now();
            order.fill(&monitor, &mut |puzzles| {
                for (name, puzzle) in puzzles {
                    if held.has::<K>(&puzzle) {
                        tally.fetch_add(1, Ordering::Relaxed);
                    } else {
                        sink.keep(name.as_deref(), [], puzzle)?;
                    }
                }
                // Slow puzzles would take long to fill a batch, and show no progress.
                if last_sent.elapsed() > COMMIT_AGE {
                    last_sent = Instant::now();
                    sink.flush()?;
                }
                Ok(())
            })
        })
    };
    let step: StepOf = &|_, _| request.clone();
    let loaded = load::<K>(db, destination, Some(count), produce, &mut |_| Ok(()), step);
    let left_out = left_out.load(Ordering::Relaxed);
    // To a load, no puzzles at all are an error.
    let mut imported = match left_out == count {
        true => vec![Imported { set: name.to_owned(), ..Imported::default() }],
        false => loaded?,
    };
    imported.iter_mut().for_each(|it| it.already_there += left_out);
    Ok(imported)
}
