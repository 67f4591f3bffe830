//! What a connection looks out for while it works or waits: the end of its job, and writers that it is
//! holding up.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use puzzledb_engine::Budget;
use puzzledb_games::model::{Error, Monitor};

use super::file::OpenFile;

/// How long to wait for another program's lock.
const PATIENCE: Duration = Duration::from_secs(3600);
const POLL: Duration = Duration::from_millis(2);

/// How often a reader looks for writers.
pub(crate) const GLANCE: Duration = Duration::from_millis(50);

/// How long a reader may keep a writer waiting: this, and a second for so many bytes of the file.
const GRACE: Duration = Duration::from_millis(300);
const BYTES_A_SECOND: f64 = 500e6;

/// One connection's. SQLite consults it from its callbacks.
pub(crate) struct Watch {
    monitor: Monitor,
    /// Whether a statement is stopped when the job is called off. A writer's are not, since it must
    /// commit what is finished.
    pub(crate) is_stoppable: AtomicBool,
    /// Whether nobody wants the result any more.
    pub(crate) is_abandoned: AtomicBool,
    deadline: Mutex<Option<Instant>>,
    /// Why a function failed, until the statement that called it has failed too.
    fault: Mutex<Option<Error>>,
    /// Whether what is running can be stopped for a writer, and run again.
    can_restart: AtomicBool,
    /// Whether it was.
    pub(super) gave_way: AtomicBool,
    /// How long to wait for a lock, if not for as long as it takes.
    hurry: Mutex<Option<Duration>>,
    /// Whether a lock did not come in that time.
    pub(super) was_held_up: AtomicBool,
    pub(super) is_told_of_log: AtomicBool,
    pub(crate) view_changes: ViewChanges,
    lookout: Mutex<Lookout>,
    pub(crate) file: Arc<OpenFile>,
}

/// How many of the rows behind the views that can be edited a statement has changed.
#[derive(Default)]
pub(crate) struct ViewChanges {
    pub(crate) puzzles: AtomicU64,
    pub(crate) attempts: AtomicU64,
}

impl ViewChanges {
    /// The count since the last call. Attempts that go with their puzzle are no part of it.
    pub(crate) fn take(&self) -> u64 {
        let [puzzles, attempts] =
            [&self.puzzles, &self.attempts].map(|it| it.swap(0, Ordering::Relaxed));
        if puzzles > 0 { puzzles } else { attempts }
    }
}

struct Lookout {
    last_look: Instant,
    /// When a writer was first seen.
    writer_since: Option<Instant>,
}

impl Watch {
    pub(super) fn new(file: Arc<OpenFile>, monitor: &Monitor) -> Self {
        Self {
            monitor: monitor.clone(),
            is_stoppable: false.into(),
            is_abandoned: false.into(),
            deadline: Mutex::default(),
            fault: Mutex::default(),
            can_restart: false.into(),
            gave_way: false.into(),
            hurry: Mutex::default(),
            was_held_up: false.into(),
            is_told_of_log: false.into(),
            view_changes: ViewChanges::default(),
            lookout: Mutex::new(Lookout { last_look: Instant::now(), writer_since: None }),
            file,
        }
    }

    pub(crate) fn set_deadline(&self, deadline: Option<Instant>) {
        *locked(&self.deadline) = deadline;
    }

    pub(crate) fn is_late(&self) -> bool {
        locked(&self.deadline).is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// What a function may use: the time that its statement has left.
    pub(crate) fn budget(&self) -> Budget {
        let left = locked(&self.deadline).map(|end| end.saturating_duration_since(Instant::now()));
        left.into_iter().fold(self.monitor.budget(), Budget::with_timeout)
    }

    pub(crate) fn keep_fault(&self, fault: Error) {
        *locked(&self.fault) = Some(fault);
    }

    pub(crate) fn take_fault(&self) -> Option<Error> {
        locked(&self.fault).take()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.monitor.is_cancelled() || self.is_abandoned.load(Ordering::Relaxed) || self.is_late()
    }

    /// From now on a lock is waited for only so long.
    pub(crate) fn hurry(&self, patience: Option<Duration>) {
        *locked(&self.hurry) = patience;
        self.was_held_up.store(false, Ordering::Relaxed);
    }

    /// Whether to stop the statement that is running.
    pub(crate) fn interrupts(&self) -> bool {
        if self.can_restart.load(Ordering::Relaxed) && self.holds_up_writer() {
            self.gave_way.store(true, Ordering::Relaxed);
            return true;
        }
        // SQLite would go on without the lock, and keep readers out meanwhile.
        self.was_held_up.load(Ordering::Relaxed)
            || self.is_stoppable.load(Ordering::Relaxed) && self.is_over()
    }

    /// Whether a writer has waited long enough. It looks once a [`GLANCE`].
    fn holds_up_writer(&self) -> bool {
        let Lookout { last_look, writer_since } = &mut *locked(&self.lookout);
        if last_look.elapsed() < GLANCE {
            return false;
        }
        *last_look = Instant::now();
        // A waiting writer's journal comes and goes, so the count is from the first sight of it.
        if writer_since.is_none() && self.file.has_writer() {
            *writer_since = Some(*last_look);
        }
        let copying = || Duration::from_secs_f64(self.file.bytes() as f64 / BYTES_A_SECOND);
        writer_since.is_some_and(|since| since.elapsed() > GRACE + copying())
            && self.file.has_writer()
    }

    /// Says whether what runs from now on can be stopped for a writer, and run again.
    pub(crate) fn allow_restart(&self, is_allowed: bool) {
        locked(&self.lookout).writer_since = None;
        self.can_restart.store(is_allowed, Ordering::Relaxed);
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits for a lock, and says so once it has taken a while.
pub(super) struct Waiter {
    watch: Arc<Watch>,
    since: Instant,
    told: bool,
}

impl Waiter {
    pub(super) fn new(watch: &Arc<Watch>) -> Self {
        Self { watch: watch.clone(), since: Instant::now(), told: false }
    }

    /// What SQLite calls each time that it is refused a lock. It says whether to try again.
    pub(super) fn refused(&mut self, is_first_time: bool) -> bool {
        if is_first_time {
            (self.since, self.told) = (Instant::now(), false);
        }
        let Some(patience) = *locked(&self.watch.hurry) else { return self.wait(POLL) };
        let was_held_up = &self.watch.was_held_up;
        if was_held_up.load(Ordering::Relaxed) || self.since.elapsed() > patience {
            was_held_up.store(true, Ordering::Relaxed);
            return false;
        }
        std::thread::sleep(POLL);
        true
    }

    /// Pauses, and says whether to try again.
    pub(super) fn wait(&mut self, pause: Duration) -> bool {
        let long = self.since.elapsed() > Duration::from_secs(1);
        if long && !std::mem::replace(&mut self.told, true) {
            self.watch.monitor.note("waiting for another program to release the database");
        }
        std::thread::sleep(pause);
        // A job that is called off still gets a moment to commit what it has finished.
        self.since.elapsed() < PATIENCE && !self.watch.is_late() && !(long && self.watch.is_over())
    }
}
