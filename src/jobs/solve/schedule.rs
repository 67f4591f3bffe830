//! Keeping every core solving. Workers only compute; the calling thread fetches and delivers.
//!
//! Puzzles go out in batches sized to take about [`BATCH_TIME`], so a million quick ones cost
//! little to hand over and slow ones go out alone. A job that splits goes out a piece at a time.

use std::collections::{BTreeMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use puzzledb_engine::{Budget, Stop};
use puzzledb_games::any::{AnyAnswer, AnyPuzzle};
use puzzledb_games::game::{Plan, Solver, Split};
use puzzledb_games::model::{Error, Monitor, Outcome, Result, fault, thread_count};

use super::findings::Findings;
use crate::store::{Fetched, Piece, Unloaded};

const BATCH_TIME: f64 = 0.025;
const MAX_BATCH: usize = 2048;

/// A batch of more bytes than this is not fetched before a worker is free to take it.
const LARGE_BATCH: usize = 4 << 20;

/// Which pieces of a long job to do here: those whose number leaves `remainder` by `divisor`.
pub(crate) struct Share {
    pub(super) remainder: usize,
    pub(super) divisor: usize,
}

impl Share {
    pub(super) const WHOLE: Self = Self { remainder: 0, divisor: 1 };
}

/// Where puzzles come from and outcomes go.
pub(crate) trait Queue<P = AnyPuzzle, A = AnyAnswer> {
    /// Up to `limit` puzzles, in order of id: none if none is ready yet, and `None` at the end. It
    /// may wait briefly if the workers are `idle`.
    fn fetch(&mut self, limit: usize, idle: bool) -> Result<Option<Fetched<P>>>;

    fn deliver(&mut self, solved: Findings<P, A>) -> Result<()>;

    /// The pieces of a job that are already done, and which of the others to do here.
    fn resume(&mut self, _id: i64) -> Result<(Vec<Piece>, Share)> {
        Ok((Vec::new(), Share::WHOLE))
    }

    fn deliver_piece(&mut self, _puzzle: &P, _piece: Piece) -> Result<()> {
        Ok(())
    }

    /// Fails once nothing more can be delivered.
    fn check(&self) -> Result<()> {
        Ok(())
    }
}

enum Task<P, A> {
    Batch(Vec<i64>, Vec<P>),
    Piece(Arc<LongJob<P, A>>, usize),
}

enum Done<P, A> {
    /// What was solved, and what is left of the batch.
    Batch(Findings<P, A>, Vec<i64>, Vec<P>),
    Piece(Arc<LongJob<P, A>>, usize, Result<String, Stop>, f64),
}

struct LongJob<P, A> {
    id: i64,
    puzzle: P,
    split: Box<dyn Split<A>>,
    /// One clock for all the pieces, started by the first.
    budget: OnceLock<Budget>,
}

/// How far a long job has got.
struct JobState {
    values: BTreeMap<usize, String>,
    outstanding: usize,
    seconds: f64,
    stop: Option<Stop>,
}

/// Solves all that `queue` gives. After Ctrl-C it delivers what is finished, and fails.
pub(crate) fn schedule<P: Clone + Send + Sync, A: Default + Send>(
    kind: &str,
    solver: &dyn Solver<Puzzle = P, Answer = A>,
    plan: &Plan,
    monitor: &Monitor,
    queue: &mut dyn Queue<P, A>,
) -> Result<()> {
    let halt = Arc::new(AtomicBool::new(false));
    let (budget, threads) = (plan.budget().with_cancel(halt.clone()), thread_count(plan.threads));
    let (task_sender, tasks) = crossbeam_channel::unbounded();
    let (done_sender, done) = crossbeam_channel::unbounded();
    std::thread::scope(|scope| {
        let task_sender = task_sender;
        let mut scheduler = Scheduler {
            solver,
            monitor,
            queue,
            waiting: VecDeque::new(),
            long_jobs: BTreeMap::new(),
            batch: 1,
            are_large: false,
        };
        let (mut workers, mut out, mut ended) = (0, 0, false);
        let mut coordinate = || loop {
            scheduler.queue.check()?;
            let stopping = monitor.is_cancelled();
            halt.store(stopping, Ordering::Relaxed);
            // Enough tasks to keep the workers busy while this thread writes.
            while !stopping && out < threads * if scheduler.are_large { 1 } else { 4 } {
                if let Some(task) = scheduler.waiting.pop_front() {
                    if workers < threads {
                        let (tasks, done, budget) = (tasks.clone(), done_sender.clone(), &budget);
                        std::thread::Builder::new().stack_size(WORKER_STACK).spawn_scoped(
                            scope,
                            move || {
                                for task in tasks {
                                    let _ = done.send(catch_unwind(AssertUnwindSafe(|| {
                                        work(solver, task, budget)
                                    })));
                                }
                            },
                        )?;
                        workers += 1;
                    }
                    task_sender.send(task).map_err(|_| Error::interrupted())?;
                    out += 1;
                } else if ended || !scheduler.fetch(out == 0, &mut ended)? {
                    break;
                }
            }
            if out == 0 && (stopping || (ended && scheduler.waiting.is_empty())) {
                return monitor.check();
            }
            if out > 0
                && let Ok(result) = done.recv_timeout(Duration::from_millis(20))
            {
                out -= 1;
                scheduler.collect(result.map_err(|_| fault!("the {kind} solver crashed"))?)?;
            }
        };
        let result = coordinate();
        halt.store(true, Ordering::Relaxed);
        result
    })
}

/// Solvers may recurse deeply. Only the pages that they touch are ever used.
const WORKER_STACK: usize = 64 << 20;

fn work<P: Clone + Send + Sync, A: Default + Send>(
    solver: &dyn Solver<Puzzle = P, Answer = A>,
    task: Task<P, A>,
    budget: &Budget,
) -> Done<P, A> {
    let start = Instant::now();
    match task {
        Task::Piece(job, number) => {
            let budget = job.budget.get_or_init(|| budget.restarted());
            let value = budget.check().and_then(|()| job.split.run(number, budget));
            Done::Piece(job, number, value, start.elapsed().as_secs_f64())
        }
        Task::Batch(mut ids, mut puzzles) => {
            let (outcomes, seconds) = solver.solve_batch(&puzzles, budget);
            let (left_ids, left) =
                (ids.split_off(outcomes.len()), puzzles.split_off(outcomes.len()));
            let mut solved = Findings { ids, puzzles, outcomes, seconds };
            let is_finished = |outcome: &Outcome<_>| outcome.cut != Some(Stop::Cancelled);
            solved.retain(&Vec::from_iter(solved.outcomes.iter().map(is_finished)));
            Done::Batch(solved, left_ids, left)
        }
    }
}

struct Scheduler<'a, P, A> {
    solver: &'a dyn Solver<Puzzle = P, Answer = A>,
    monitor: &'a Monitor,
    queue: &'a mut dyn Queue<P, A>,
    waiting: VecDeque<Task<P, A>>,
    long_jobs: BTreeMap<i64, JobState>,
    /// How many puzzles to put in the next batch.
    batch: usize,
    /// Whether the last puzzles fetched took so much memory that none should wait for a worker.
    are_large: bool,
}

impl<P: Clone + Send + Sync, A: Default + Send> Scheduler<'_, P, A> {
    /// Turns the queue's next puzzles into tasks, and says whether there are any.
    fn fetch(&mut self, idle: bool, ended: &mut bool) -> Result<bool> {
        let fetched = self.queue.fetch(self.batch.max(self.solver.least_batch()), idle)?;
        *ended = fetched.is_none();
        let count = fetched.as_ref().map_or(0, Vec::len);
        let (mut ids, mut puzzles) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for (id, loaded) in fetched.into_iter().flatten() {
            match loaded {
                Ok(puzzle) => match self.solver.split(&puzzle) {
                    Some(split) => {
                        self.begin(LongJob { id, puzzle, split, budget: OnceLock::new() })?
                    }
                    None => {
                        ids.push(id);
                        puzzles.push(puzzle);
                    }
                },
                Err(unloaded) => {
                    let outcome = match unloaded {
                        Unloaded::IllFormed(fault) => {
                            Outcome::unsupported(format!("ill-formed: {fault}"))
                        }
                        Unloaded::Stopped(Stop::Cancelled) => continue,
                        Unloaded::Stopped(stop) => {
                            Outcome::stopped(stop).because(format!("{stop} in loading the puzzle"))
                        }
                    };
                    self.queue.deliver(Findings::one(id, None, outcome, 0.0))?;
                }
            }
        }
        if !ids.is_empty() {
            self.are_large =
                puzzles.iter().map(|puzzle| self.solver.bytes(puzzle)).sum::<usize>() > LARGE_BATCH;
            self.waiting.push_front(Task::Batch(ids, puzzles));
        }
        Ok(!self.waiting.is_empty())
    }

    fn begin(&mut self, job: LongJob<P, A>) -> Result<()> {
        let (mut done, Share { remainder, divisor }) = self.queue.resume(job.id)?;
        let (plan, count, job) = (job.split.plan(), job.split.pieces(), Arc::new(job));
        done.retain(|piece| piece.plan == plan && piece.number < count);
        let seconds = done.iter().map(|piece| piece.seconds).sum();
        let values: BTreeMap<_, _> =
            done.into_iter().map(|piece| (piece.number, piece.value)).collect();
        let before = self.waiting.len();
        let todo =
            (remainder..count).step_by(divisor).filter(|number| !values.contains_key(number));
        self.waiting.extend(todo.map(|number| Task::Piece(job.clone(), number)));
        let state =
            JobState { values, outstanding: self.waiting.len() - before, seconds, stop: None };
        self.settle(&job, state)
    }

    fn collect(&mut self, done: Done<P, A>) -> Result<()> {
        match done {
            Done::Batch(solved, mut ids, mut puzzles) => {
                let seconds: f64 = solved.seconds.iter().sum();
                let fitting = (BATCH_TIME * solved.ids.len() as f64 / seconds.max(1e-9)) as usize;
                self.batch =
                    fitting.clamp(1, MAX_BATCH.min(4 * self.batch.max(self.solver.least_batch())));
                while !ids.is_empty() {
                    let at = ids.len().saturating_sub(self.batch);
                    self.waiting.push_front(Task::Batch(ids.split_off(at), puzzles.split_off(at)));
                }
                self.queue.deliver(solved)
            }
            Done::Piece(job, number, value, seconds) => {
                let Some(mut state) = self.long_jobs.remove(&job.id) else { return Ok(()) };
                state.outstanding -= 1;
                state.seconds += seconds;
                match value {
                    Ok(value) => {
                        state.values.insert(number, value.clone());
                        self.queue.deliver_piece(
                            &job.puzzle,
                            Piece { id: job.id, plan: job.split.plan(), number, value, seconds },
                        )?;
                    }
                    Err(stop) => state.stop = Some(stop),
                }
                self.settle(&job, state)
            }
        }
    }

    /// Delivers a long job's outcome once nothing more will come of it here.
    fn settle(&mut self, job: &LongJob<P, A>, state: JobState) -> Result<()> {
        let progress = format!("{} of {} pieces", state.values.len(), job.split.pieces());
        if state.outstanding > 0 {
            self.monitor.observer().detail(&format!("puzzle {}: {progress}", job.id));
            self.long_jobs.insert(job.id, state);
            return Ok(());
        }
        self.monitor.observer().detail("");
        let outcome = match state.stop {
            _ if state.values.len() == job.split.pieces() => {
                job.split.join(&Vec::from_iter(state.values.into_values()))?
            }
            // The other pieces belong to other shards, or to the next run.
            None | Some(Stop::Cancelled) => return Ok(()),
            Some(stop) => Outcome::stopped(stop).because(format!("{stop} after {progress}")),
        };
        self.queue.deliver(Findings::one(job.id, Some(job.puzzle.clone()), outcome, state.seconds))
    }
}
