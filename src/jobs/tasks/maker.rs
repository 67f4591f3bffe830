//! Making tasks on every core, in order, from stored results where they are proved.

use puzzledb_engine::Budget;
use puzzledb_games::any::{AnyCase, AnyGame, AnyOutcome, AnyPuzzle, AnyShared, AnySolver};
use puzzledb_games::game::{Level, Plan, Task, Wanted};
use puzzledb_games::model::{
    Column, ColumnType, Language, Method, Monitor, OPTION, Result, Row, Rows, bail, counted,
    fault_of, in_order, thread_count,
};
use puzzledb_games::tables::{IMPORTED_SOLUTION, settled};

use crate::store::{Outcomes, Scope, Set, Store, StoredGame};

/// How tasks are written. The default is English, with no traces, on every core.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TaskOptions {
    /// The language of the prompts and the traces.
    pub language: Language,
    /// Whether to add the column `trace`: a reply that works the puzzle out.
    pub traces: bool,
    /// Whether answers keep the slurs and obscenities that a word game's lexicon has.
    pub unfiltered: bool,
    /// The number of threads.
    pub threads: Option<usize>,
}

impl TaskOptions {
    pub(super) fn wanted(&self) -> Wanted {
        Wanted { language: self.language, trace: self.traces, arrays: false, keys: false }
    }
}

/// The most tasks that one thread makes at a time.
const MADE_TOGETHER: usize = 64;

/// A puzzle, with its result if that spares solving it.
pub(super) struct Given {
    pub(super) id: i64,
    pub(super) puzzle: Result<AnyPuzzle>,
    pub(super) best: Option<AnyOutcome>,
    /// Any `solution` among its other columns.
    pub(super) imported: Option<String>,
}

/// What became of the puzzles so far.
#[derive(Default)]
pub(super) struct Counts {
    pub(super) made: u64,
    pub(super) left_out: u64,
    /// Which was the first to be left out, and why.
    first_fault: String,
    untraced: u64,
}

pub(super) struct Maker<'a> {
    game: &'a dyn AnyGame,
    shared: AnyShared,
    solver: Box<AnySolver>,
    method: Method,
    wanted: Wanted,
    threads: usize,
    monitor: &'a Monitor,
}

impl<'a> Maker<'a> {
    pub(super) fn new(
        game: &'a dyn AnyGame,
        shared: AnyShared,
        (wanted, options): (Wanted, &TaskOptions),
        monitor: &'a Monitor,
    ) -> Result<Self> {
        let kind = game.name();
        if wanted.arrays && !game.about().has_arrays {
            bail!(
                Usage,
                "a {kind} task is more than two grids of numbers; leave out {OPTION}arrays"
            );
        }
        let shared = if options.unfiltered { game.unfiltered(shared) } else { shared };
        let (solver, method) = game.solver(&Plan::default(), &shared)?;
        Ok(Self {
            game,
            shared,
            solver,
            method,
            wanted,
            threads: thread_count(options.threads),
            monitor,
        })
    }

    pub(super) fn columns(&self) -> Vec<Column> {
        let names = ["kind", "id", "puzzle", "prompt", "answer", "level"].into_iter();
        let typed = |name| {
            Column::new(name, if name == "id" { ColumnType::Integer } else { ColumnType::Text })
        };
        names.chain(self.wanted.trace.then_some("trace")).map(typed).collect()
    }

    /// Pushes the values of those columns.
    pub(super) fn push(&self, id: i64, task: &Task, row: &mut Rows) {
        row.push(self.game.name())
            .push(id)
            .push(&task.puzzle)
            .push(&task.prompt)
            .push(&task.answer);
        row.push(task.level.map(Level::name));
        if self.wanted.trace {
            row.push(task.trace.as_ref());
        }
    }

    /// Hands on the task of each puzzle that makes one, with that puzzle's place among those given.
    pub(super) fn make(
        &self,
        given: &[Given],
        counts: &mut Counts,
        mut take: impl FnMut(usize, Task) -> Result<()>,
    ) -> Result<()> {
        let (budget, mut places) = (&self.monitor.budget(), 0..);
        let together = given.len().div_ceil(8 * self.threads).clamp(1, MADE_TOGETHER);
        let batches = Vec::from_iter(given.chunks(together));
        in_order(
            vec![(); self.threads],
            batches.len() as u64,
            |(), number, emit| {
                let tasks = batches[number as usize].iter().map(|it| self.task(it, budget));
                emit(tasks.collect::<Result<Vec<_>>>()?)
            },
            |tasks| {
                self.monitor.advance(tasks.len());
                for (task, at) in tasks.into_iter().zip(&mut places) {
                    match task {
                        Ok(task) => {
                            counts.made += 1;
                            counts.untraced += u64::from(self.wanted.trace && task.trace.is_none());
                            take(at, task)?;
                        }
                        Err(why) => {
                            if counts.left_out == 0 {
                                counts.first_fault =
                                    format!("{} {}: {why}", self.game.name(), given[at].id);
                            }
                            counts.left_out += 1;
                        }
                    }
                }
                Ok(())
            },
        )
    }

    /// A puzzle's task, or why it makes none.
    fn task(
        &self,
        Given { puzzle, best, imported, .. }: &Given,
        budget: &Budget,
    ) -> Result<Result<Task, String>> {
        let task = match puzzle {
            Ok(puzzle) => {
                let best = best.clone().unwrap_or_else(|| self.solver.solve(puzzle, budget));
                let case = AnyCase { shared: &self.shared, puzzle, budget };
                fault_of(self.game.task(case, &best, imported.as_deref(), self.wanted))?
                    .map_err(|it| it.message().marked().to_owned())
            }
            Err(fault) => Err(format!("it is ill-formed: {}", fault.message().marked())),
        };
        self.monitor.check().map(|()| task)
    }

    /// The same for a part of a set, in the set's order. `take` is given each puzzle's id, and its name, the
    /// id that it was made from, and its source set. No lock is held while tasks are made.
    pub(super) fn make_stored(
        &self,
        (db, game): (&Store, &dyn StoredGame),
        (set, part): (&Set, &Scope),
        counts: &mut Counts,
        mut take: impl FnMut(i64, Row, Task) -> Result<()>,
    ) -> Result<()> {
        let ids = db.stoppably(|| db.long_snapshot(|db| db.ids_in_order(set, part)))?;
        let usual = db.find_method(game.name(), &self.method)?;
        self.monitor.stage(&format!("tasks of {}", set.name), Some(ids.len() as u64), || {
            for stretch in set.scope().stretches_of(&ids, game.schema().at_once) {
                let (given, origins) = db.snapshot(|| {
                    let mut outcomes = Outcomes::up_to(db, game, stretch.last);
                    let select = |columns: &str| {
                        let sql = format!("SELECT {columns} FROM {} ORDER BY p.id", stretch.sql());
                        db.select(&sql, &stretch.arguments())
                    };
                    let given = |(row, imported): (Row, Row)| {
                        let (id, puzzle) = db.decode(game, row)?;
                        let imported = imported.at(0).text().ok().map(str::to_owned);
                        Ok(Given { id, puzzle, best: settled(outcomes.of(id)?, usual), imported })
                    };
                    let rows = db.puzzle_rows(game, &stretch)?;
                    let imported = select(IMPORTED_SOLUTION)?;
                    let given =
                        rows.iter().zip(imported.iter()).map(given).collect::<Result<Vec<_>>>()?;
                    Ok((given, select("p.name, p.made_from_id, p.source_set")?))
                })?;
                self.make(&given, counts, |at, task| take(given[at].id, origins.row(at), task))?;
            }
            Ok(())
        })
    }
}

impl Counts {
    /// Notes what is missing. It fails if there were puzzles and none made a task.
    pub(super) fn report(&self, monitor: &Monitor) -> Result<()> {
        let Self { made, left_out, first_fault, untraced } = self;
        let puzzles = counted(made + left_out, "puzzle");
        match (made, left_out) {
            (_, 0) => {}
            (0, _) => bail!("found no task in {puzzles}; the first is {first_fault}"),
            _ => monitor
                .note(format!("left out {left_out} of the {puzzles}; the first is {first_fault}")),
        }
        if *untraced > 0 {
            let tasks = counted(made, "task");
            monitor.note(format!(
                "the trace is NULL for {untraced} of the {tasks}: it would be too long, or no reasoning leads to one answer"
            ));
        }
        Ok(())
    }
}
