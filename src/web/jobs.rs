//! Long jobs that change the database, one at a time, each on a thread of its own.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use puzzledb::{ErrorKind, Message, Monitor, Observer, Result};

/// The most notes that are kept of one job.
const MOST_NOTES: usize = 50;

pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How far a job has come.
#[derive(Clone, Default)]
pub(super) struct Progress {
    pub(super) title: String,
    pub(super) stage: String,
    pub(super) done: u64,
    pub(super) total: Option<u64>,
    pub(super) notes: Vec<String>,
    pub(super) ending: Option<Ending>,
}

#[derive(Clone)]
pub(super) enum Ending {
    Finished(Report),
    Cancelled,
    Failed(String),
}

/// What a job did, and the sets to look at next.
#[derive(Clone)]
pub(super) struct Report {
    pub(super) summary: String,
    pub(super) sets: Vec<String>,
}

#[derive(Default)]
pub(super) struct Watcher(pub(super) Mutex<Progress>);

impl Observer for Watcher {
    fn note(&self, message: &Message) {
        let notes = &mut locked(&self.0).notes;
        notes.extend((notes.len() < MOST_NOTES).then(|| message.to_string()));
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
pub(super) struct Jobs(Mutex<Vec<Job>>);

impl Jobs {
    /// Starts a job and gives its number, unless another is running.
    pub(super) fn start(
        &self,
        title: String,
        work: impl FnOnce(&Monitor) -> Result<Report> + Send + 'static,
    ) -> Option<usize> {
        let jobs = &mut *locked(&self.0);
        if jobs.last().is_some_and(|last| locked(&last.watcher.0).ending.is_none()) {
            return None;
        }
        let watcher = Arc::new(Watcher(Mutex::new(Progress { title, ..Progress::default() })));
        let (monitor, own) = (Monitor::new(watcher.clone()), watcher.clone());
        let given = monitor.clone();
        let thread = std::thread::spawn(move || {
            let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| work(&given)));
            locked(&own.0).ending = Some(match result {
                Ok(Ok(report)) => Ending::Finished(report),
                Ok(Err(error)) if error.kind() == ErrorKind::Interrupted => Ending::Cancelled,
                Ok(Err(error)) => Ending::Failed(error.to_string()),
                Err(_) => Ending::Failed(
                    "puzzledb has a bug; the terminal that runs it says where".to_owned(),
                ),
            });
        });
        jobs.push(Job { watcher, monitor, thread: Some(thread) });
        Some(jobs.len() - 1)
    }

    pub(super) fn progress(&self, number: usize) -> Option<Progress> {
        locked(&self.0).get(number).map(|job| locked(&job.watcher.0).clone())
    }

    /// The number and title of the job that is running.
    pub(super) fn running(&self) -> Option<(usize, String)> {
        let last = locked(&self.0).len().checked_sub(1)?;
        self.progress(last)
            .filter(|progress| progress.ending.is_none())
            .map(|progress| (last, progress.title))
    }

    pub(super) fn cancel(&self, number: usize) {
        locked(&self.0).get(number).inspect(|job| job.monitor.cancel());
    }

    /// Calls off what is running, and waits until it has committed what it finished.
    pub(super) fn stop(&self) {
        for job in &mut *locked(&self.0) {
            job.monitor.cancel();
            job.thread.take().map(JoinHandle::join);
        }
    }
}
