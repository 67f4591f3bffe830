//! Notes and progress bars, on standard error. Bars appear only on a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use puzzledb::text::printable;
use puzzledb::{Message, Observer, Result, Solved};

#[derive(Default)]
pub(crate) struct Progress {
    bar: Mutex<Option<ProgressBar>>,
    /// Whether notes are dropped, and results only counted.
    is_quiet: AtomicBool,
    results: AtomicU64,
}

/// A message of the library, with its options as flags.
pub(crate) fn spelt(message: &Message) -> String {
    message.spelt(|option| match option {
        "condition" => "--where".to_owned(),
        "write" => "`sql --write`".to_owned(),
        _ => format!("--{option}"),
    })
}

impl Progress {
    pub(crate) fn say(&self, message: &str) {
        if self.is_quiet.load(Ordering::Relaxed) {
            return;
        }
        // There is nowhere to report a failure to write to standard error.
        let write = || drop(writeln!(io::stderr(), "{}", printable(message)));
        match &*self.bar() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub(crate) fn quietly<T>(&self, job: impl FnOnce() -> Result<T>) -> Result<(T, u64)> {
        self.is_quiet.store(true, Ordering::Relaxed);
        let value = job();
        self.is_quiet.store(false, Ordering::Relaxed);
        Ok((value?, self.results.swap(0, Ordering::Relaxed)))
    }

    fn bar(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Observer for Progress {
    fn note(&self, message: &Message) {
        self.say(&spelt(message));
    }

    fn solved(&self, solved: &Solved) {
        self.results.fetch_add(solved.tally.statuses.total(), Ordering::Relaxed);
        solved.describe().iter().for_each(|line| self.say(line));
    }

    fn is_watching(&self) -> bool {
        io::stderr().is_terminal()
    }

    fn start(&self, label: &str, total: Option<u64>) {
        if !self.is_watching() {
            return;
        }
        let (bar, template) = match total {
            Some(total) => (
                ProgressBar::new(total),
                "{prefix} [{bar:24}] {human_pos}/{human_len} {elapsed} {wide_msg}",
            ),
            None => {
                (ProgressBar::new_spinner(), "{prefix} {spinner} {human_pos} {elapsed} {wide_msg}")
            }
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.progress_chars("=> "));
        }
        bar.set_prefix(label.to_owned());
        bar.enable_steady_tick(Duration::from_millis(100));
        *self.bar() = Some(bar);
    }

    fn advance(&self, steps: u64) {
        self.bar().iter().for_each(|bar| bar.inc(steps));
    }

    fn detail(&self, text: &str) {
        self.bar().iter().for_each(|bar| bar.set_message(text.to_owned()));
    }

    fn finish(&self) {
        self.bar().take().iter().for_each(ProgressBar::finish_and_clear);
    }
}
