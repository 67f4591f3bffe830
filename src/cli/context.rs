//! What every command shares: the database, standard output, notes and Ctrl-C.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use puzzledb::{
    Access, Database, Format, Ink, Monitor, Observer, OutputFile, Result, RowBuffer, RowSink,
    Style, TextWriter,
};

use super::progress::Progress;

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub(super) struct Globals {
    /// The database
    #[arg(
        long,
        global = true,
        env = "PUZZLEDB",
        value_name = "FILE",
        default_value = "puzzles.db",
        hide_env_values = true
    )]
    db: PathBuf,
    /// How to print rows [default: table; csv for export]
    #[arg(long, global = true, value_parser = PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()))
        .try_map(|name| Format::named(&name).ok_or("unknown format")))]
    format: Option<Format>,
    /// In CSV, leave text such as =1+1 without its guarding apostrophe
    #[arg(long, global = true)]
    raw: bool,
}

pub(super) struct Context {
    globals: Globals,
    pub(super) monitor: Monitor,
    progress: Arc<Progress>,
    /// Whether Ctrl-C raises the cancel flag, rather than ending the program at once.
    graceful: Arc<AtomicBool>,
}

impl Context {
    pub(super) fn new(globals: Globals) -> Self {
        let (progress, graceful) =
            (Arc::new(Progress::default()), Arc::new(AtomicBool::new(false)));
        let monitor = Monitor::new(progress.clone());
        let (handled, shown, is_graceful) = (monitor.clone(), progress.clone(), graceful.clone());
        // Without a handler Ctrl-C still ends the program, and every write is a transaction.
        let _ = ctrlc::set_handler(move || {
            if handled.is_cancelled() || !is_graceful.load(Ordering::Relaxed) {
                shown.finish();
                std::process::exit(130);
            }
            handled.cancel();
        });
        Self { globals, monitor, progress, graceful }
    }

    pub(super) fn finish_progress(&self) {
        self.progress.finish();
    }

    /// From now on the first Ctrl-C asks the job to stop, and only a second ends the program.
    pub(super) fn stop_gracefully(&self) {
        self.graceful.store(true, Ordering::Relaxed);
    }

    pub(super) fn path(&self) -> &Path {
        &self.globals.db
    }

    /// Opens the database, which must exist, for reading.
    pub(super) fn read(&self) -> Result<Database> {
        Database::open_with(self.path(), Access::Read, &self.monitor)
    }

    /// The same, or `None` if there is no database.
    pub(super) fn read_if_there(&self) -> Result<Option<Database>> {
        self.path().exists().then(|| self.read()).transpose()
    }

    /// Opens or creates the database for writing. Ctrl-C is graceful from then on.
    pub(super) fn write(&self) -> Result<Database> {
        self.stop_gracefully();
        Database::open_with(self.path(), Access::Write, &self.monitor)
    }

    /// The same, for a command that has nothing to do in a new database.
    pub(super) fn write_existing(&self) -> Result<Database> {
        self.stop_gracefully();
        Database::open_with(self.path(), Access::Update, &self.monitor)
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
        let mut style = Style::from(self.format().unwrap_or_default());
        (style.raw, style.terminal) = (self.globals.raw, io::stdout().is_terminal());
        style
    }

    pub(super) fn ink(&self) -> Ink {
        let wanted = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let able = io::stdout().is_terminal()
            && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        if wanted && able { Ink::Colour } else { Ink::Plain }
    }

    /// Standard output, buffered. Flush it when done.
    pub(super) fn out(&self) -> impl Write + use<> {
        BufWriter::with_capacity(1 << 16, io::stdout().lock())
    }

    /// Standard output, for rows in the user's format.
    pub(super) fn writer(&self) -> impl RowSink + use<> {
        TextWriter::new(self.out(), self.style())
    }

    /// Prints the rows that `fill` gives, in the user's format.
    pub(super) fn table<T>(
        &self,
        columns: &[impl AsRef<str>],
        fill: impl FnOnce(&mut RowBuffer) -> Result<T>,
    ) -> Result<T> {
        let mut writer = self.writer();
        let mut table = RowBuffer::begin(&mut writer, columns)?;
        let value = fill(&mut table)?;
        table.end().map(|()| value)
    }

    /// Writes text to standard output as it is.
    pub(super) fn print(&self, text: impl Display) -> Result<()> {
        let mut out = self.out();
        write!(out, "{text}")?;
        Ok(out.flush()?)
    }

    /// Writes a line to standard error, with control codes spelt out.
    pub(super) fn note(&self, message: impl Display) {
        self.progress.say(&message.to_string());
    }
}
