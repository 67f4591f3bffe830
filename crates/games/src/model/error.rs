//! The one error type of everything above the engines.

use std::fmt::Display;
use std::io;
use std::path::Path;

use puzzledb_engine::Stop;

use super::message::Message;

/// The result of a job.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file, puzzle, answer, name or SQL statement is wrong.
    Input,
    /// An option is unknown, missing, out of range or does not apply.
    Usage,
    /// The database cannot be used.
    Database,
    /// Another file cannot be read or written.
    Io,
    /// The reader of the output has gone.
    ClosedPipe,
    /// The job was called off.
    Interrupted,
}

/// Where in a file, or in SQL, a fault is.
#[derive(Clone, Debug, Default)]
struct Place {
    file: Option<String>,
    line: Option<u64>,
    column: Option<usize>,
    /// The name of the column, in a table that has a header.
    header: Option<String>,
    /// Whether the line and the column are those of a sheet.
    is_in_sheet: bool,
}

/// A failure, with a message that names its cause and its place.
///
/// ```
/// use puzzledb::{Database, ReadOptions, Source, Target};
///
/// let folder = tempfile::tempdir()?;
/// let db = Database::open(folder.path().join("puzzles.db"))?;
/// let file = Source::text("boards", "name,n\nsmall,4\nodd,many\n");
/// let (read, target) = (ReadOptions::default(), Target::default());
/// let error = db.import_sources("queens", &[file], &read, &target, |_| Ok(())).unwrap_err();
/// assert_eq!((error.file(), error.line(), error.column()), (Some("boards"), Some(3), Some(2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: Message,
    place: Box<Place>,
}

impl Error {
    /// An error of this sort, for a callback or a [`RowSink`](super::RowSink) to end a job with.
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: Message::new(message), place: Box::default() }
    }

    /// An [`ErrorKind::Input`].
    pub fn input(message: impl Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// An [`ErrorKind::Usage`].
    pub fn usage(message: impl Display) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    /// A failure to read or write `path`.
    pub fn at_path(path: &Path, error: impl Into<Self>) -> Self {
        error.into().in_file(path.display())
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The whole message, its place included.
    pub fn message(&self) -> &Message {
        &self.message
    }

    /// The file at fault, as the caller named it. It is `None` for the database itself.
    pub fn file(&self) -> Option<&str> {
        self.place.file.as_deref()
    }

    /// The line of the file or of the SQL, from 1.
    pub fn line(&self) -> Option<u64> {
        self.place.line
    }

    /// The field of a table's row, or the character of a line of SQL, from 1.
    pub fn column(&self) -> Option<usize> {
        self.place.column
    }

    pub(crate) fn header(&self) -> Option<&str> {
        self.place.header.as_deref()
    }

    #[doc(hidden)]
    pub fn database(message: impl Display) -> Self {
        Self::new(ErrorKind::Database, message)
    }

    #[doc(hidden)]
    pub fn interrupted() -> Self {
        Self::new(ErrorKind::Interrupted, "interrupted")
    }

    /// The same message and place, as another sort of error.
    #[doc(hidden)]
    pub fn into_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// The same error, with `context` before its message.
    #[doc(hidden)]
    pub fn within(self, context: impl Display) -> Self {
        Self { message: Message::new(format!("{context}: {}", self.message.marked())), ..self }
    }

    /// The same error, with what came of it after its message.
    #[doc(hidden)]
    pub fn followed_by(self, outcome: impl Display) -> Self {
        Self { message: Message::new(format!("{}; {outcome}", self.message.marked())), ..self }
    }

    /// Records the field at fault. The message names it once [`Self::on_line`] adds the rest.
    pub(crate) fn in_column(mut self, number: usize, header: Option<&str>) -> Self {
        (self.place.column, self.place.header) = (Some(number), header.map(str::to_owned));
        self
    }

    /// Records that the fault is in a sheet, whose first `margin` columns were not counted.
    pub(crate) fn in_sheet(mut self, margin: usize) -> Self {
        if !std::mem::replace(&mut self.place.is_in_sheet, true) {
            self.place.column = self.place.column.map(|column| column + margin);
        }
        self
    }

    pub(crate) fn is_in_sheet(&self) -> bool {
        self.place.is_in_sheet
    }

    #[doc(hidden)]
    pub fn in_file(mut self, file: impl Display) -> Self {
        self.place.file = Some(file.to_string());
        self.within(file)
    }

    #[doc(hidden)]
    pub fn on_line(mut self, file: &str, line: u64) -> Self {
        (self.place.file, self.place.line) = (Some(file.to_owned()), Some(line));
        let place = describe_place(file, line, self.column(), self.header(), self.is_in_sheet());
        self.within(place)
    }

    #[doc(hidden)]
    pub fn in_sql(mut self, line: u64, column: usize) -> Self {
        (self.place.line, self.place.column) = (Some(line), Some(column));
        self.within(describe_place("SQL", line, Some(column), None, false))
    }
}

/// "grids.csv, line 3, column 2 (jumps)", or "grids.xlsx, cell B3 (jumps)".
pub(crate) fn describe_place(
    file: &str,
    line: u64,
    column: Option<usize>,
    header: Option<&str>,
    is_in_sheet: bool,
) -> String {
    let header = header.map(|header| format!(" ({header})")).unwrap_or_default();
    match (column, is_in_sheet) {
        (Some(column), true) => format!("{file}, cell {}{header}", cell_name(line, column)),
        (Some(column), false) => format!("{file}, line {line}, column {column}{header}"),
        (None, true) => format!("{file}, row {line}"),
        (None, false) => format!("{file}, line {line}"),
    }
}

/// `B3` for row 3 and column 2.
pub fn cell_name(row: u64, column: usize) -> String {
    format!("{}{row}", column_letters(column))
}

/// `A` for column 1, and `AA` for column 27.
pub(crate) fn column_letters(column: usize) -> String {
    column.checked_sub(1).map_or(String::new(), |index| {
        format!("{}{}", column_letters(index / 26), char::from(b'A' + (index % 26) as u8))
    })
}

/// Tells a fault in one row or puzzle, which a job can report and pass, from a failure of the job.
pub fn fault_of<T>(result: Result<T>) -> Result<Result<T>> {
    match result {
        Err(error) if error.kind != ErrorKind::Input => Err(error),
        other => Ok(other),
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::new(ErrorKind::ClosedPipe, error),
            io::ErrorKind::StorageFull => Self::new(ErrorKind::Io, "the disk is full"),
            io::ErrorKind::NotFound => Self::new(ErrorKind::Io, "no such file or directory"),
            _ => Self::new(ErrorKind::Io, error),
        }
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        if stop == Stop::Cancelled { Self::interrupted() } else { Self::input(stop) }
    }
}
