//! What every command shares: the database, standard output, notes and Ctrl-C.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use puzzledb::{
    Access, Database, Format, Ink, Monitor, Observer, OutputFile, Result, RowBuffer, RowFile,
    RowSink, Style, TextWriter, ValueRef, fault,
};

use super::progress::Progress;
use super::signals::Signals;

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub(crate) struct Globals {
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
    /// How to print rows [default: table; csv for export and --output]
    #[arg(long, global = true, value_parser = PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()))
        .try_map(|name| Format::named(&name).ok_or("unknown format")))]
    format: Option<Format>,
    /// In CSV, leave text such as =1+1 without its guarding apostrophe
    #[arg(long, global = true)]
    raw: bool,
}

pub(crate) struct Context {
    globals: Globals,
    pub(crate) monitor: Monitor,
    progress: Arc<Progress>,
    pub(crate) signals: Arc<Signals>,
    outlasts_reader: Cell<bool>,
}

impl Context {
    pub(crate) fn new(globals: Globals) -> Self {
        let progress = Arc::new(Progress::default());
        let monitor = Monitor::new(progress.clone());
        let signals = Signals::listen(&monitor, progress.clone());
        Self { globals, monitor, progress, signals, outlasts_reader: Cell::new(false) }
    }

    /// From now on, output that nobody reads is dropped and the job goes on. It is for a job with an
    /// effect or a verdict, which `| head` must not change.
    pub(crate) fn outlast_reader(&self) {
        self.outlasts_reader.set(true);
    }

    pub(crate) fn finish_progress(&self) {
        self.progress.finish();
    }

    pub(crate) fn path(&self) -> &Path {
        &self.globals.db
    }

    /// Opens the database, which must exist, for reading.
    pub(crate) fn read(&self) -> Result<Database> {
        Database::open_with(self.path(), Access::Read, &self.monitor)
    }

    /// The same, or `None` if there is no database.
    pub(crate) fn read_if_there(&self) -> Result<Option<Database>> {
        self.path().exists().then(|| self.read()).transpose()
    }

    /// Opens or creates the database for writing.
    pub(crate) fn write(&self) -> Result<Database> {
        self.open_to_write(Access::Write)
    }

    /// The same, for a command that does not say what it adds. A mistyped name must not go unnoticed.
    pub(crate) fn write_noting_creation(&self) -> Result<Database> {
        let is_new = !self.path().exists();
        let db = self.write()?;
        if is_new {
            self.note(format!("created {}", self.path().display()));
        }
        Ok(db)
    }

    /// The same, for a command that has nothing to do in a new database.
    pub(crate) fn write_existing(&self) -> Result<Database> {
        self.open_to_write(Access::Update)
    }

    fn open_to_write(&self, access: Access) -> Result<Database> {
        self.signals.wait_for_the_job();
        self.outlast_reader();
        Database::open_with(self.path(), access, &self.monitor)
    }

    /// Starts an output file, whose draft is removed if the job is called off.
    pub(crate) fn create(&self, path: &Path) -> Result<OutputFile> {
        self.signals.wait_for_the_job();
        OutputFile::create(path, [self.path()])
    }

    /// The same for rows, in the format that is `asked` for or else that of its ending. It must not be one
    /// of the files that the command `reads`.
    pub(crate) fn create_rows(
        &self,
        path: &Path,
        asked: Option<Format>,
        reads: &[PathBuf],
    ) -> Result<RowFile> {
        let mut style = self.style();
        let protected = || reads.iter().map(PathBuf::as_path).chain([self.path()]);
        self.signals.wait_for_the_job();
        style.format = Format::for_path(path, asked).map_err(|error| {
            // That a file must not be replaced matters more than its ending.
            let refusal = path.is_file().then(|| OutputFile::create(path, protected()).err());
            refusal.flatten().unwrap_or(error)
        })?;
        RowFile::create(path, style, protected())
    }

    /// Fails if the user asked for a format that is not text.
    pub(crate) fn expect_text(&self) -> Result<()> {
        match self.format().filter(|format| !format.is_text()) {
            Some(format) => {
                Err(fault!(Usage, "only export, sql and query write {}", format.name()))
            }
            None => Ok(()),
        }
    }

    /// The format that the user asked for, if they did.
    pub(crate) fn format(&self) -> Option<Format> {
        self.globals.format
    }

    /// How rows are written to standard output.
    pub(crate) fn style(&self) -> Style {
        let mut style = Style::from(self.format().unwrap_or_default());
        (style.raw, style.terminal) = (self.globals.raw, io::stdout().is_terminal());
        style.width = self.width();
        style
    }

    /// The columns of standard output, if it is a terminal.
    pub(crate) fn width(&self) -> Option<usize> {
        let measured =
            terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
        io::stdout().is_terminal().then(|| measured.unwrap_or(80))
    }

    /// Runs `job` with no notes, and returns how many results it stored too.
    pub(crate) fn quietly<T>(&self, job: impl FnOnce() -> Result<T>) -> Result<(T, u64)> {
        self.progress.quietly(job)
    }

    /// Prints one value alone, or as a row if a format is asked for.
    pub(crate) fn say(&self, column: &str, value: ValueRef) -> Result<()> {
        match self.format() {
            None => self.print(format_args!("{value}\n")),
            Some(_) => self.table(&[column], |table| table.row([value])),
        }
    }

    /// Writes a picture to a file, and says so.
    pub(crate) fn save_picture(&self, path: &Path, svg: String) -> Result<()> {
        self.save(path, svg).map(|()| self.note(format!("wrote {}", path.display())))
    }

    /// Writes a whole file.
    pub(crate) fn save(&self, path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
        let mut file = self.create(path)?;
        file.write_all(content.as_ref())?;
        file.finish()
    }

    pub(crate) fn ink(&self) -> Ink {
        let wanted = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let able = io::stdout().is_terminal()
            && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        if wanted && able { Ink::Colour } else { Ink::Plain }
    }

    /// Standard output, buffered. Flush it when done.
    pub(crate) fn out(&self) -> impl Write + use<> {
        let stdout =
            Stdout { out: io::stdout().lock(), outlasts_reader: self.outlasts_reader.get() };
        BufWriter::with_capacity(1 << 16, stdout)
    }

    /// Standard output, for rows in the user's format.
    pub(crate) fn writer(&self) -> impl RowSink + use<> {
        TextWriter::new(self.out(), self.style())
    }

    /// Prints the rows that `fill` gives, in the user's format.
    pub(crate) fn table<T>(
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
    pub(crate) fn print(&self, text: impl Display) -> Result<()> {
        let mut out = self.out();
        write!(out, "{text}")?;
        Ok(out.flush()?)
    }

    /// Writes a line to standard error, with control codes spelt out.
    pub(crate) fn note(&self, message: impl Display) {
        self.progress.say(&message.to_string());
    }
}

struct Stdout {
    out: io::StdoutLock<'static>,
    outlasts_reader: bool,
}

impl Stdout {
    fn forgive<T>(&self, result: io::Result<T>, pretence: T) -> io::Result<T> {
        match result {
            Err(error) if self.outlasts_reader && error.kind() == io::ErrorKind::BrokenPipe => {
                Ok(pretence)
            }
            other => other,
        }
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes);
        self.forgive(written, bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = self.out.flush();
        self.forgive(flushed, ())
    }
}
