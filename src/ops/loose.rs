//! Puzzles that no database holds: reading, making, solving, judging and drawing them in memory.

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::check::{CheckOptions, Mark, Marker, needs_best};
use super::order::{GenerateOptions, Order};
use super::single::{read_all, solve_each};
use super::solve::solver_of;
use crate::draw::Screen;
use crate::formats::read::{ReadOptions, Source};
use crate::kinds::Kind;
use crate::model::{
    CHECK_TIMEOUT, Error, Flags, Monitor, Options, Outcome, Plan, Result, Rows, Solver, Tabular,
    Value, in_order, thread_count,
};

/// A puzzle of any kind that no database holds, perhaps with its result. A [`Kind`](crate::Kind) reads,
/// makes, solves and checks them. A clone is cheap.
///
/// ```
/// use puzzledb::{CheckOptions, Kind, Monitor, Plan, ReadOptions, Source, Value, Verdict};
///
/// let (queens, monitor) = (Kind::named("queens")?, Monitor::default());
/// let boards = queens.read(&Source::text("boards", "n,queens\n4,b1\n"), &ReadOptions::default(), &monitor)?;
/// let solved = queens.solve(&boards, &Plan::default(), &monitor)?;
/// assert_eq!(solved[0].result()[0], ("status", Value::of("solved")));
/// assert!(solved[0].picture(&[])?.contains("<svg"));
///
/// let answers = [(boards[0].clone(), "b1 d2 a3 c4")];
/// let marks = queens.check(&answers, &CheckOptions::default(), None, &monitor)?;
/// assert_eq!(marks[0].verdict, Verdict::Correct);
/// # Ok::<(), puzzledb::Error>(())
/// ```
#[derive(Clone)]
pub struct Puzzle {
    name: Option<String>,
    typed: Arc<dyn AnyKind>,
}

impl Puzzle {
    pub(crate) fn new<K: Kind>(name: Option<String>, puzzle: K::Puzzle) -> Self {
        Self { name, typed: Arc::new(Typed::<K> { puzzle, outcome: None }) }
    }

    /// The name of its kind.
    pub fn kind(&self) -> &'static str {
        self.typed.kind()
    }

    /// Its own name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The columns that an export writes it in.
    pub fn columns(&self) -> Vec<(&'static str, Value)> {
        self.typed.columns()
    }

    /// Its `status`, its answer's columns and a `detail`, as `answer` prints them. There are none
    /// unless it comes from [`Kind::solve`](crate::Kind::solve).
    pub fn result(&self) -> Vec<(&'static str, Value)> {
        self.typed.result()
    }

    /// It and its answer, as lines for a terminal. `flags` are the kind's options for drawing.
    pub fn drawing(&self, flags: &[(String, String)], screen: Screen) -> Result<String> {
        self.typed.drawing(flags, screen)
    }

    /// The same as an SVG document.
    pub fn picture(&self, flags: &[(String, String)]) -> Result<String> {
        self.typed.picture(flags)
    }

    fn of_kind<K: Kind>(&self) -> Result<&Typed<K>> {
        let (typed, found): (&dyn Any, _) = (&*self.typed, self.kind());
        typed.downcast_ref().ok_or_else(|| {
            Error::usage(format!("found a {found} puzzle, expected a {} one", K::NAME))
        })
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_map().entry(&"name", &self.name).entries(self.columns()).finish()
    }
}

struct Typed<K: Kind> {
    puzzle: K::Puzzle,
    outcome: Option<Outcome<K::Answer>>,
}

/// What can be asked of a [`Typed`] without knowing its kind.
trait AnyKind: Any + Send + Sync {
    fn kind(&self) -> &'static str;
    fn columns(&self) -> Vec<(&'static str, Value)>;
    fn result(&self) -> Vec<(&'static str, Value)>;
    fn drawing(&self, flags: &Flags, screen: Screen) -> Result<String>;
    fn picture(&self, flags: &Flags) -> Result<String>;
}

impl<K: Kind> Typed<K> {
    fn answer(&self) -> Option<&K::Answer> {
        self.outcome.as_ref().map(|outcome| &outcome.answer)
    }
}

impl<K: Kind> AnyKind for Typed<K> {
    fn kind(&self) -> &'static str {
        K::NAME
    }

    fn columns(&self) -> Vec<(&'static str, Value)> {
        named(K::Puzzle::COLUMNS, |row| self.puzzle.write(row))
    }

    fn result(&self) -> Vec<(&'static str, Value)> {
        let Some(Outcome { status, answer, detail, .. }) = &self.outcome else { return Vec::new() };
        named(&[&["status"], K::PRINTED_COLUMNS, &["detail"]].concat(), |row| {
            K::print_answer(&self.puzzle, answer, row.push(status.name()));
            row.push(detail.as_deref());
        })
    }

    fn drawing(&self, flags: &Flags, screen: Screen) -> Result<String> {
        K::on_screen(&self.puzzle, self.answer(), &K::ShowOptions::read(flags)?, screen)
    }

    fn picture(&self, flags: &Flags) -> Result<String> {
        let picture = K::picture(&self.puzzle, self.answer(), &K::ShowOptions::read(flags)?)?;
        Ok(picture.render(K::NAME, false))
    }
}

/// The values that `write` pushes, each with its column.
fn named(columns: &[&'static str], write: impl FnOnce(&mut Rows)) -> Vec<(&'static str, Value)> {
    let mut rows = Rows::new(columns.len());
    write(&mut rows);
    columns.iter().copied().zip(rows.row(0).values().map(Value::of)).collect()
}

pub(crate) fn read<K: Kind>(
    source: &Source,
    options: &ReadOptions,
    monitor: &Monitor,
) -> Result<Vec<Puzzle>> {
    let all = read_all::<K>(source, options, monitor)?;
    Ok(all.into_iter().map(|(name, puzzle)| Puzzle::new::<K>(name, puzzle)).collect())
}

pub(crate) fn generate<K: Kind>(
    options: &GenerateOptions,
    monitor: &Monitor,
) -> Result<Vec<Puzzle>> {
    let (order, mut made) = (Order::<K>::new(options)?, Vec::new());
    monitor.stage("generating", Some(order.count), || {
        order.fill(monitor, &mut |some| {
            monitor.advance(some.len());
            made.extend(some.into_iter().map(|(name, puzzle)| Puzzle::new::<K>(name, puzzle)));
            Ok(())
        })
    })?;
    Ok(made)
}

pub(crate) fn solve<K: Kind>(
    puzzles: &[Puzzle],
    plan: &Plan,
    monitor: &Monitor,
) -> Result<Vec<Puzzle>> {
    let (solver, method) = solver_of::<K>(plan, K::Shared::default())?;
    let own = puzzles.iter().map(|puzzle| Ok(puzzle.of_kind::<K>()?.puzzle.clone()));
    let (own, stage) = (own.collect::<Result<Vec<_>>>()?, format!("{} {}", K::NAME, method.name));
    let outcomes = monitor.stage(&stage, Some(own.len() as u64), || {
        solve_each(K::NAME, &solver, &own, plan, monitor)
    })?;
    let solved = |(given, (puzzle, outcome)): (&Puzzle, _)| Puzzle {
        name: given.name.clone(),
        typed: Arc::new(Typed::<K> { puzzle, outcome: Some(outcome) }),
    };
    Ok(puzzles.iter().zip(own.into_iter().zip(outcomes)).map(solved).collect())
}

/// The most answers that one thread marks at a time.
const MARKED_TOGETHER: usize = 256;

pub(crate) fn check<K: Kind>(
    answers: &[(Puzzle, &str)],
    options: &CheckOptions,
    threads: Option<usize>,
    monitor: &Monitor,
) -> Result<Vec<Mark>> {
    let (shared, budget) = (K::Shared::default(), monitor.budget());
    let marker = Marker::<K>::new(&shared, options, || Ok(K::Shared::default()))?;
    let (solver, _) = solver_of::<K>(&Plan::default(), K::Shared::default())?;
    // Several answers to one puzzle need it solved only once.
    let mark = |best: &mut BTreeMap<_, _>, at: usize| {
        let (given, reply) = &answers[at];
        let Typed { puzzle, outcome } = given.of_kind::<K>()?;
        let find_best = || solver.solve(puzzle, &budget.at_most(CHECK_TIMEOUT));
        let best = match outcome {
            None if needs_best::<K>(puzzle, reply) => {
                Some(&*best.entry(Arc::as_ptr(&given.typed).addr()).or_insert_with(find_best))
            }
            known => known.as_ref(),
        };
        marker.mark(at as i64, puzzle, best, reply, &budget)
    };
    let (threads, mut marks) = (thread_count(threads), Vec::with_capacity(answers.len()));
    let together = answers.len().div_ceil(threads).clamp(1, MARKED_TOGETHER);
    monitor.stage("checking", Some(answers.len() as u64), || {
        in_order(
            vec![(); threads],
            answers.len().div_ceil(together) as u64,
            |(), number, emit| {
                let (first, mut best) = (number as usize * together, BTreeMap::new());
                let places = first..answers.len().min(first + together);
                emit(places.map(|at| mark(&mut best, at)).collect::<Result<Vec<_>>>()?)
            },
            |some| {
                monitor.advance(some.len());
                marks.extend(some);
                Ok(())
            },
        )
    })?;
    Ok(marks)
}
