//! Long jobs, one at a time, each on a thread of its own.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use puzzledb::{ErrorKind, Message, Monitor, Observer, Result, Solved};
use tempfile::NamedTempFile;

use super::words::{spelt, told};

/// The most notes that are kept of one job.
const MOST_NOTES: usize = 50;

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How far a job has come.
#[derive(Clone, Default)]
pub(crate) struct Progress {
    pub(crate) title: String,
    /// The address of the page that started it.
    pub(crate) origin: String,
    pub(crate) stage: String,
    pub(crate) done: u64,
    pub(crate) total: Option<u64>,
    notes: Vec<String>,
    /// How many more there were.
    unkept_notes: u64,
    pub(crate) ending: Option<Ending>,
}

#[derive(Clone)]
pub(crate) enum Ending {
    Finished(Report),
    Cancelled,
    Failed(String),
}

/// What a job did, and where to go next.
#[derive(Clone, Default)]
pub(crate) struct Report {
    pub(crate) lines: Vec<String>,
    /// Labels and addresses.
    pub(crate) links: Vec<(String, String)>,
    /// What it has made, and the name to save that under.
    pub(crate) file: Option<(Arc<NamedTempFile>, String)>,
}

#[derive(Default)]
pub(crate) struct Watcher(Mutex<Progress>);

impl Watcher {
    /// A monitor that is called off with another, and what hears it.
    pub(crate) fn beside(monitor: &Monitor) -> (Monitor, Arc<Self>) {
        let watcher = Arc::new(Self::default());
        (monitor.observed_by(watcher.clone()), watcher)
    }

    pub(crate) fn notes(&self) -> Vec<String> {
        locked(&self.0).all_notes()
    }

    fn keep(&self, note: String) {
        let progress = &mut *locked(&self.0);
        match progress.notes.len() {
            MOST_NOTES => progress.unkept_notes += 1,
            _ => progress.notes.push(note),
        }
    }
}

impl Progress {
    pub(crate) fn all_notes(&self) -> Vec<String> {
        let more = (self.unkept_notes > 0).then(|| format!("and {} more", self.unkept_notes));
        self.notes.iter().cloned().chain(more).collect()
    }
}

impl Observer for Watcher {
    fn note(&self, message: &Message) {
        self.keep(spelt(message));
    }

    fn solved(&self, solved: &Solved) {
        solved.describe().into_iter().for_each(|line| self.keep(line));
    }

    fn is_watching(&self) -> bool {
        true
    }

    fn start(&self, stage: &str, total: Option<u64>) {
        let progress = &mut *locked(&self.0);
        (progress.stage, progress.done, progress.total) = (stage.to_owned(), 0, total);
    }

    fn advance(&self, steps: u64) {
        locked(&self.0).done += steps;
    }
}

struct Job {
    watcher: Arc<Watcher>,
    monitor: Monitor,
    thread: Option<JoinHandle<()>>,
}

/// Every job so far. Its number is its place.
#[derive(Default)]
pub(crate) struct Jobs(Mutex<Vec<Job>>);

impl Jobs {
    /// Starts a job and gives its number, unless another is running.
    pub(crate) fn start(
        &self,
        [title, origin]: [String; 2],
        work: impl FnOnce(&Monitor) -> Result<Report> + Send + 'static,
    ) -> Option<usize> {
        let jobs = &mut *locked(&self.0);
        if jobs.last().is_some_and(|last| locked(&last.watcher.0).ending.is_none()) {
            return None;
        }
        let watcher =
            Arc::new(Watcher(Mutex::new(Progress { title, origin, ..Progress::default() })));
        let (monitor, own) = (Monitor::new(watcher.clone()), watcher.clone());
        let given = monitor.clone();
        let thread = std::thread::spawn(move || {
            let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(&given)));
            locked(&own.0).ending = Some(match result {
                Ok(Ok(report)) => Ending::Finished(report),
                Ok(Err(error)) if error.kind() == ErrorKind::Interrupted => Ending::Cancelled,
                Ok(Err(error)) => Ending::Failed(told(&error)),
                Err(_) => Ending::Failed(
                    "puzzledb has a bug; the terminal that runs it says where".to_owned(),
                ),
            });
        });
        jobs.push(Job { watcher, monitor, thread: Some(thread) });
        Some(jobs.len() - 1)
    }

    pub(crate) fn progress(&self, number: usize) -> Option<Progress> {
        locked(&self.0).get(number).map(|job| locked(&job.watcher.0).clone())
    }

    /// The number and title of the job that is running.
    pub(crate) fn running(&self) -> Option<(usize, String)> {
        let last = locked(&self.0).len().checked_sub(1)?;
        self.progress(last)
            .filter(|progress| progress.ending.is_none())
            .map(|progress| (last, progress.title))
    }

    pub(crate) fn cancel(&self, number: usize) {
        locked(&self.0).get(number).inspect(|job| job.monitor.cancel());
    }

    /// Calls off what is running, and waits until it has committed what it finished.
    pub(crate) fn stop(&self) {
        for job in &mut *locked(&self.0) {
            job.monitor.cancel();
            job.thread.take().map(JoinHandle::join);
        }
    }
}
