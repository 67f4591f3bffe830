//! What every command shares: the database, standard output, notes and Ctrl-C.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Globals;
use super::progress::Progress;
use crate::draw::Ink;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::store::{Access, Db};
use crate::write::{Format, OutputFile, Printer, Style};

pub(super) struct Context {
    globals: Globals,
    pub(super) monitor: Monitor,
    /// Whether Ctrl-C raises the cancel flag, rather than ending the program at once.
    graceful: Arc<AtomicBool>,
}

impl Context {
    pub(super) fn new(globals: Globals) -> Self {
        let monitor = Monitor { observer: Arc::new(Progress::default()), cancel: Arc::default() };
        let (graceful, handled) = (Arc::new(AtomicBool::new(false)), monitor.clone());
        let is_graceful = graceful.clone();
        // Without a handler Ctrl-C still ends the program, and every write is a transaction.
        let _ = ctrlc::set_handler(move || {
            if handled.cancel.swap(true, Ordering::Relaxed) || !is_graceful.load(Ordering::Relaxed)
            {
                handled.finish();
                std::process::exit(130);
            }
        });
        Self { globals, monitor, graceful }
    }

    /// From now on the first Ctrl-C asks the job to stop, and only a second ends the program.
    pub(super) fn stop_gracefully(&self) {
        self.graceful.store(true, Ordering::Relaxed);
    }

    pub(super) fn path(&self) -> &Path {
        &self.globals.db
    }

    /// Opens the database, which must exist, for reading.
    pub(super) fn read(&self) -> Result<Db> {
        Db::open(self.path(), Access::Read, &self.monitor)
    }

    /// The same, or `None` if there is no database.
    pub(super) fn read_if_there(&self) -> Result<Option<Db>> {
        self.path().exists().then(|| self.read()).transpose()
    }

    /// Opens or creates the database for writing. Ctrl-C is graceful from then on.
    pub(super) fn write(&self) -> Result<Db> {
        self.stop_gracefully();
        Db::open(self.path(), Access::Write, &self.monitor)
    }

    /// The same, for a command that has nothing to do in a new database.
    pub(super) fn write_existing(&self) -> Result<Db> {
        drop(self.read()?);
        self.write()
    }

    /// Starts an output file. Ctrl-C is graceful from then on, so that its draft is removed.
    pub(super) fn create(&self, path: &Path) -> Result<OutputFile> {
        self.stop_gracefully();
        OutputFile::create(path, [self.path()])
    }

    /// The format that the user asked for, if they did.
    pub(super) fn format(&self) -> Option<Format> {
        self.globals.format
    }

    /// How rows are written to standard output.
    pub(super) fn style(&self) -> Style {
        Style {
            format: self.format().unwrap_or_default(),
            raw: self.globals.raw,
            terminal: io::stdout().is_terminal(),
        }
    }

    pub(super) fn ink(&self) -> Ink {
        let wanted = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let able = io::stdout().is_terminal()
            && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        Ink { colour: wanted && able }
    }

    /// Standard output, buffered. Flush it when done.
    pub(super) fn out(&self) -> impl Write + use<> {
        BufWriter::with_capacity(1 << 16, io::stdout().lock())
    }

    /// Prints the rows that `fill` gives, in the user's format.
    pub(super) fn table<T>(
        &self,
        columns: &[impl AsRef<str>],
        fill: impl FnOnce(&mut Printer) -> Result<T>,
    ) -> Result<T> {
        let mut out = self.out();
        let mut printer = Printer::new(&mut out, self.style(), columns);
        let value = fill(&mut printer)?;
        printer.finish().map(|()| value)
    }

    /// Writes text to standard output as it is.
    pub(super) fn print(&self, text: impl Display) -> Result<()> {
        let mut out = self.out();
        write!(out, "{text}")?;
        Ok(out.flush()?)
    }

    /// Writes a line to standard error, with control codes spelt out.
    pub(super) fn note(&self, message: impl Display) {
        self.monitor.note(&message.to_string());
    }
}
