//! Puzzles that no database holds: reading, making, solving, judging and drawing them in memory.
//!
//! A game has only what is built in here, such as the usual lexicons.

use std::collections::BTreeMap;
use std::fmt;

use puzzledb_games::any::{AnyGame, AnyOutcome, AnyPuzzle, Subject, print_result, result_names};
use puzzledb_games::draw::Screen;
use puzzledb_games::game::{CHECK_TIMEOUT, Named, Plan};
use puzzledb_games::model::{
    Flags, Job, Monitor, OPTION, Result, Rows, Value, bail, fault, in_order, thread_count,
};
use puzzledb_games::read::ReadOptions;

use super::in_memory::{read_all, solve_each};
use crate::files::Source;
use crate::jobs::Kind;
use crate::jobs::judge::check::{CheckOptions, Mark, Marker};
use crate::jobs::load::order::inline_plan;
use crate::jobs::load::order::{GenerateOptions, Order};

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
    game: &'static dyn AnyGame,
    name: Option<String>,
    puzzle: AnyPuzzle,
    outcome: Option<AnyOutcome>,
}

impl Puzzle {
    pub(crate) fn new(game: &'static dyn AnyGame, (name, puzzle): Named<AnyPuzzle>) -> Self {
        Self { game, name, puzzle, outcome: None }
    }

    /// The name of its kind.
    pub fn kind(&self) -> &'static str {
        self.game.name()
    }

    /// Its own name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The columns that an export writes it in.
    pub fn columns(&self) -> Vec<(&'static str, Value)> {
        named(self.game.about().puzzle_columns, |row| self.game.write_puzzle(&self.puzzle, row))
    }

    /// Its `status`, its answer's columns and a `detail`, as `answer` prints them. There are none
    /// unless it comes from [`Kind::solve`](crate::Kind::solve).
    pub fn result(&self) -> Vec<(&'static str, Value)> {
        let Some(outcome) = &self.outcome else { return Vec::new() };
        named(&result_names(self.game), |row| print_result(self.game, &self.puzzle, outcome, row))
    }

    /// It and its answer, as lines for a terminal. `flags` are the kind's options for drawing.
    pub fn drawing(&self, flags: &[(String, String)], screen: Screen) -> Result<String> {
        self.game.text(self.subject(flags), screen.ink, Some(screen.width))
    }

    /// The same as an SVG document.
    pub fn picture(&self, flags: &[(String, String)]) -> Result<String> {
        Ok(self.game.picture(self.subject(flags))?.render(self.kind(), false))
    }

    fn subject<'a>(&'a self, flags: &'a Flags) -> Subject<'a> {
        Subject { puzzle: &self.puzzle, outcome: self.outcome.as_ref(), flags }
    }

    pub(crate) fn of_kind(&self, kind: &Kind) -> Result<&AnyPuzzle> {
        let (found, expected) = (self.kind(), kind.name());
        let fault = || fault!(Usage, "found a {found} puzzle, expected a {expected} one");
        (found == expected).then_some(&self.puzzle).ok_or_else(fault)
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_map().entry(&"name", &self.name).entries(self.columns()).finish()
    }
}

/// The values that `write` pushes, each with its column.
fn named(columns: &[&'static str], write: impl FnOnce(&mut Rows)) -> Vec<(&'static str, Value)> {
    let mut rows = Rows::new(columns.len());
    write(&mut rows);
    columns.iter().copied().zip(rows.row(0).values().map(Value::of)).collect()
}

/// The most answers that one thread marks at a time.
const MARKED_TOGETHER: usize = 256;

impl Kind {
    /// The puzzles of a source, in any form that an import reads. There is at least one.
    pub fn read(
        &self,
        source: &Source,
        options: &ReadOptions,
        monitor: &Monitor,
    ) -> Result<Vec<Puzzle>> {
        self.check_flags(&[Job::Import], None, &options.flags)?;
        Ok(read_all(self.game, source, options, monitor)?
            .into_iter()
            .map(|it| Puzzle::new(self.game, it))
            .collect())
    }

    /// The puzzles that [`Database::generate`](crate::Database::generate) would store.
    pub fn generate(&self, options: &GenerateOptions, monitor: &Monitor) -> Result<Vec<Puzzle>> {
        self.check_flags(&[Job::Generate], None, &options.flags)?;
        let (order, mut made) =
            (Order::new(self.game, &self.game.built_in(), options)?, Vec::new());
        monitor.stage("generating", Some(order.count), || {
            order.fill(monitor, &mut |some| {
                monitor.advance(some.len());
                made.extend(some.into_iter().map(|it| Puzzle::new(self.game, it)));
                Ok(())
            })
        })?;
        Ok(made)
    }

    /// The same puzzles, each with its [result](Puzzle::result).
    pub fn solve(&self, puzzles: &[Puzzle], plan: &Plan, monitor: &Monitor) -> Result<Vec<Puzzle>> {
        self.check_flags(&[Job::Solve], plan.method.as_deref(), &plan.flags)?;
        let (solver, method) =
            self.game.solver(&inline_plan(self.game, plan)?, &self.game.built_in())?;
        let own = puzzles
            .iter()
            .map(|puzzle| puzzle.of_kind(self).cloned())
            .collect::<Result<Vec<_>>>()?;
        let outcomes = monitor.stage(
            &format!("{} {}", self.name(), method.name),
            Some(own.len() as u64),
            || solve_each(self.name(), &*solver, &own, plan, monitor),
        )?;
        let solved =
            |(given, outcome): (&Puzzle, _)| Puzzle { outcome: Some(outcome), ..given.clone() };
        Ok(puzzles.iter().zip(outcomes).map(solved).collect())
    }

    /// Judges an answer to each puzzle, on every core unless `threads` says otherwise. Where that takes
    /// the best answer and a puzzle has no result, it is searched for, for up to 10 seconds.
    pub fn check(
        &self,
        answers: &[(Puzzle, &str)],
        options: &CheckOptions,
        threads: Option<usize>,
        monitor: &Monitor,
    ) -> Result<Vec<Mark>> {
        if options.save || options.set.is_some() {
            bail!(Usage, "{OPTION}save and {OPTION}set need a database");
        }
        self.check_flags(&[Job::Solve], options.method.as_deref(), &options.flags)?;
        let (game, shared, budget) = (self.game, self.game.built_in(), monitor.budget());
        let (marker, (solver, _)) =
            (Marker::new(game, &shared, options)?, game.solver(&Plan::default(), &shared)?);
        // Several answers to one puzzle need it solved only once.
        let mark = |best: &mut BTreeMap<_, _>, at: usize| {
            let (given, reply) = &answers[at];
            let puzzle = given.of_kind(self)?;
            let find_best = || solver.solve(puzzle, &budget.at_most(CHECK_TIMEOUT));
            let best = match &given.outcome {
                None if game.needs_best(puzzle, reply) && marker.finds_answer(puzzle, reply) => {
                    Some(&*best.entry(puzzle.identity()).or_insert_with(find_best))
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
}
