//! Running a job on a thread of its own, while the calling thread answers to Python.
//!
//! That thread holds the GIL only to pass on notes, rows and progress, and to look for signals. An
//! exception there, such as Ctrl-C's, calls the job off, and is raised once the job has ended.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Builder};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};
use puzzledb::{Error, ErrorKind, MAX_THREADS, Message, Monitor, Observer, Result};
use pyo3::prelude::*;

use crate::error::{crash, exception, spelt};

/// How often the calling thread looks for signals and reports progress.
const TICK: Duration = Duration::from_millis(100);

/// Solvers may recurse deeply. Only the pages that they touch are ever used.
const STACK: usize = 64 << 20;

/// A call of one of the listener's methods, on its way to the thread that can make it.
type Delivery = Box<dyn FnOnce(&Bound<PyAny>) -> PyResult<()> + Send>;

/// What a job has to work with.
pub struct Running {
    pub monitor: Monitor,
    watcher: Arc<Watcher>,
}

struct Watcher {
    /// `None` says that the job is over.
    deliveries: Sender<Option<Delivery>>,
    is_watching: bool,
    stage: Mutex<Option<Stage>>,
}

#[derive(Clone, IntoPyObject)]
struct Stage(String, u64, Option<u64>, String);

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn interrupted() -> Error {
    Error::new(ErrorKind::Interrupted, "interrupted")
}

impl Watcher {
    fn deliver(
        &self,
        call: impl FnOnce(&Bound<PyAny>) -> PyResult<()> + Send + 'static,
    ) -> Result<()> {
        self.deliveries.send(Some(Box::new(call))).map_err(|_| interrupted())
    }

    fn say(&self, text: String) {
        self.deliver(|listener| listener.call_method1("note", (text,)).map(drop)).ok();
    }
}

impl Observer for Watcher {
    fn note(&self, message: &Message) {
        self.say(spelt(message));
    }

    fn is_watching(&self) -> bool {
        self.is_watching
    }

    fn start(&self, name: &str, total: Option<u64>) {
        *locked(&self.stage) = Some(Stage(name.to_owned(), 0, total, String::new()));
    }

    fn advance(&self, steps: u64) {
        if let Some(Stage(_, done, ..)) = &mut *locked(&self.stage) {
            *done += steps;
        }
    }

    fn detail(&self, text: &str) {
        if let Some(Stage(.., detail)) = &mut *locked(&self.stage) {
            text.clone_into(detail);
        }
    }

    fn finish(&self) {
        let stage = locked(&self.stage).take().filter(|_| self.is_watching);
        if stage.is_some() {
            self.deliver(|listener| listener.call_method1("tick", (stage,)).map(drop)).ok();
        }
    }
}

/// Runs `job`, and tells `listener` how it goes.
pub fn run<T: Send>(
    listener: &Bound<PyAny>,
    job: impl FnOnce(&Running) -> Result<T> + Send,
) -> PyResult<T> {
    let (sender, deliveries) = crossbeam_channel::bounded(4);
    let is_watching = listener.getattr("is_watching")?.is_truthy()?;
    let watcher = Arc::new(Watcher { deliveries: sender, is_watching, stage: Mutex::default() });
    let running = &Running { monitor: Monitor::new(watcher.clone()), watcher };
    thread::scope(|scope| {
        let worker = Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
            let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| job(running)));
            running.watcher.deliveries.send(None).ok();
            result
        })?;
        let listened = listen(listener, deliveries, &running.watcher);
        if listened.is_err() {
            running.monitor.cancel();
        }
        let ended = listener.py().detach(|| worker.join()).flatten();
        listened?;
        ended.map_err(|panic| crash(&*panic))?.map_err(exception)
    })
}

fn listen(
    listener: &Bound<PyAny>,
    deliveries: Receiver<Option<Delivery>>,
    watcher: &Watcher,
) -> PyResult<()> {
    let (py, mut due) = (listener.py(), Instant::now() + TICK);
    loop {
        match py.detach(|| deliveries.recv_deadline(due)) {
            Ok(Some(call)) => call(listener)?,
            Ok(None) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if Instant::now() >= due {
            py.check_signals()?;
            let stage = locked(&watcher.stage).clone();
            listener.call_method1("tick", (stage,))?;
            due = Instant::now() + TICK;
        }
    }
}

impl Running {
    /// Has the calling thread make a call on the listener. It fails once that has stopped listening.
    pub fn deliver(
        &self,
        call: impl FnOnce(&Bound<PyAny>) -> PyResult<()> + Send + 'static,
    ) -> Result<()> {
        self.watcher.deliver(call)
    }

    pub fn note(&self, text: String) {
        self.watcher.say(text);
    }

    /// Works through `tasks` on several threads, as a stage of `total` steps. `work` says how many steps
    /// each took. Of several errors, it gives that of the first task.
    pub fn spread<T>(
        &self,
        (stage, total): (&str, usize),
        threads: usize,
        tasks: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(T) -> Result<usize> + Sync,
    ) -> Result<()> {
        let (threads, tasks) = (threads.min(tasks.len()), Mutex::new(tasks.enumerate()));
        let failures = Mutex::new(Vec::new());
        let next = || {
            let is_wanted = !self.monitor.is_cancelled() && locked(&failures).is_empty();
            is_wanted.then(|| locked(&tasks).next()).flatten()
        };
        let take_tasks = || {
            while let Some((number, task)) = next() {
                match work(task) {
                    Ok(steps) => self.watcher.advance(steps as u64),
                    Err(error) => locked(&failures).push((number, error)),
                }
            }
        };
        self.watcher.start(stage, Some(total as u64));
        thread::scope(|scope| {
            for _ in 1..threads {
                // With fewer threads than were asked for, the work is still done.
                Builder::new().stack_size(STACK).spawn_scoped(scope, take_tasks).ok();
            }
            take_tasks();
        });
        self.watcher.finish();
        match locked(&failures).drain(..).min_by_key(|(number, _)| *number) {
            _ if self.monitor.is_cancelled() => Err(interrupted()),
            Some((_, error)) => Err(error),
            None => Ok(()),
        }
    }

    /// What `work` makes of `items`, which it is given at most `most` at a time, with the place of the first.
    pub fn map<T: Sync, U: Send>(
        &self,
        stage: &str,
        threads: usize,
        (items, most): (&[T], usize),
        work: impl Fn(usize, &[T]) -> Result<Vec<U>> + Sync,
    ) -> Result<Vec<U>> {
        let size = task_size(items.len(), threads, most);
        let mut made: Vec<_> = items.chunks(size).map(|_| Vec::new()).collect();
        let tasks = items.chunks(size).zip(&mut made).enumerate();
        self.spread((stage, items.len()), threads, tasks, |(number, (items, made))| {
            *made = work(number * size, items)?;
            Ok(items.len())
        })?;
        Ok(made.into_iter().flatten().collect())
    }
}

/// How many of `count` items to put in a task, so that every thread has several.
pub fn task_size(count: usize, threads: usize, most: usize) -> usize {
    count.div_ceil(4 * threads).clamp(1, most)
}

/// As many threads as were asked for, or else one for each core.
pub fn thread_count(asked: Option<usize>) -> usize {
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    asked.unwrap_or_else(cores).clamp(1, MAX_THREADS)
}
