//! Ctrl-C, and the SIGTERM that schedulers such as Slurm send.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use puzzledb::{Monitor, Observer};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::progress::Progress;

/// How long a command that changes nothing has to close its files. It may be blocked on a pipe.
const GRACE: Duration = Duration::from_millis(300);

/// The first signal calls the job off, and a second ends the program. Every write is a transaction, so
/// nothing is lost even then.
#[derive(Default)]
pub(super) struct Signals {
    /// The number of a signal that has not been acted on yet.
    pending: Arc<AtomicUsize>,
    first: AtomicUsize,
    /// Whether the job has work to commit or drafts to remove, however long that takes.
    must_finish: AtomicBool,
    /// Whether Ctrl-C calls off one statement, and the program goes on.
    is_at_prompt: AtomicBool,
}

impl Signals {
    pub(super) fn listen(monitor: Monitor, progress: Arc<Progress>) -> Arc<Self> {
        let signals = Arc::new(Self::default());
        for signal in [SIGINT, SIGTERM] {
            // Without its handler, a signal still ends the program.
            let _ =
                signal_hook::flag::register_usize(signal, signals.pending.clone(), signal as usize);
        }
        let listener = signals.clone();
        std::thread::spawn(move || {
            let mut signal = listener.next(|| false);
            while signal == SIGINT as usize && listener.is_at_prompt.load(Ordering::Relaxed) {
                monitor.cancel();
                signal = listener.next(|| false);
            }
            listener.first.store(signal, Ordering::Relaxed);
            monitor.cancel();
            let since = Instant::now();
            listener
                .next(|| !listener.must_finish.load(Ordering::Relaxed) && since.elapsed() > GRACE);
            progress.finish();
            std::process::exit(listener.exit_status().into());
        });
        signals
    }

    /// Waits for a signal, or gives 0 once `is_over`.
    fn next(&self, is_over: impl Fn() -> bool) -> usize {
        loop {
            match self.pending.swap(0, Ordering::Relaxed) {
                0 if !is_over() => std::thread::sleep(Duration::from_millis(10)),
                signal => return signal,
            }
        }
    }

    pub(super) fn wait_for_the_job(&self) {
        self.must_finish.store(true, Ordering::Relaxed);
    }

    /// From now on Ctrl-C ends only what is running. SIGTERM does not wait for the next line to be typed.
    pub(super) fn stay_at_prompt(&self) {
        self.is_at_prompt.store(true, Ordering::Relaxed);
        self.must_finish.store(false, Ordering::Relaxed);
    }

    /// What a shell reports of a program that the signal ended: 130 or 143.
    pub(super) fn exit_status(&self) -> u8 {
        128 + self.first.load(Ordering::Relaxed).max(SIGINT as usize) as u8
    }
}
