//! Ctrl-C, the SIGTERM that schedulers such as Slurm send, and the SIGHUP of a terminal that closes.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use puzzledb::{Monitor, Observer};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::progress::Progress;

/// How long a command that changes nothing has to close its files. It may be blocked on a pipe.
const GRACE: Duration = Duration::from_millis(300);

/// The first signal calls the job off, and a second ends the program. Every write is a transaction, so
/// nothing is lost even then.
#[derive(Default)]
pub(crate) struct Signals {
    /// The number of the latest signal, and of one that the listener has yet to see.
    latest: Arc<AtomicUsize>,
    pending: Arc<AtomicUsize>,
    /// Whether the job has work to commit or drafts to remove, however long that takes.
    must_finish: AtomicBool,
    /// Whether Ctrl-C calls off one statement, and the program goes on.
    is_at_prompt: AtomicBool,
}

impl Signals {
    pub(crate) fn listen(monitor: &Monitor, progress: Arc<Progress>) -> Arc<Self> {
        let (signals, hangup) = (Arc::new(Self::default()), hangup());
        // Without its handler, a signal still ends the program.
        for signal in [SIGINT, SIGTERM].into_iter().chain(hangup) {
            for number in [&signals.latest, &signals.pending] {
                let _ = flag::register_usize(signal, number.clone(), signal as usize);
            }
            // The same Ctrl-C ends whatever feeds a pipe, and the job must not take that for the end of its input.
            let _ = flag::register(signal, monitor.cancel_flag());
        }
        // With a handler, a write past `ulimit -f` fails as one to a full disk does.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        let listener = signals.clone();
        std::thread::spawn(move || {
            let mut signal = 0;
            while !listener.is_fatal(signal) {
                signal = listener.next(|| false);
            }
            let since = Instant::now();
            let is_over =
                || !listener.must_finish.load(Ordering::Relaxed) && since.elapsed() > GRACE;
            // A terminal that closes sends its signal twice, and nobody is there to be impatient.
            while Some(listener.next(is_over)) == hangup {}
            progress.finish();
            end_by(signal);
        });
        signals
    }

    /// Waits for a signal, or gives 0 once `is_over`.
    fn next(&self, is_over: impl Fn() -> bool) -> c_int {
        loop {
            match self.pending.swap(0, Ordering::Relaxed) {
                0 if !is_over() => std::thread::sleep(Duration::from_millis(10)),
                signal => return signal as c_int,
            }
        }
    }

    fn is_fatal(&self, signal: c_int) -> bool {
        signal != 0 && !(signal == SIGINT && self.is_at_prompt.load(Ordering::Relaxed))
    }

    pub(crate) fn wait_for_the_job(&self) {
        self.must_finish.store(true, Ordering::Relaxed);
    }

    /// From now on Ctrl-C ends only what is running. SIGTERM does not wait for the next line to be typed.
    pub(crate) fn stay_at_prompt(&self) {
        self.is_at_prompt.store(true, Ordering::Relaxed);
        self.must_finish.store(false, Ordering::Relaxed);
    }

    /// Ends the program if a signal has asked for that.
    pub(crate) fn obey(&self) {
        let signal = self.latest.load(Ordering::Relaxed) as c_int;
        if self.is_fatal(signal) {
            end_by(signal);
        }
    }
}

/// A shell stops its script only if the command died of the signal; an exit status of 130 is not enough.
fn end_by(signal: c_int) -> ! {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    std::process::exit(128 + signal)
}

/// SIGHUP, unless the program was started to ignore it, as by `nohup`.
#[cfg(unix)]
fn hangup() -> Option<c_int> {
    use std::io::IsTerminal;

    use signal_hook::consts::SIGHUP;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let is_heeded = match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(ignored) => ignored & (1 << (SIGHUP - 1)) == 0,
        // Only Linux tells. Elsewhere, `nohup` leaves a program no terminal to write to.
        None => std::io::stderr().is_terminal(),
    };
    is_heeded.then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hangup() -> Option<c_int> {
    None
}
