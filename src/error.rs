//! The one error type of everything above the engines.

use std::fmt::Display;
use std::io;

use crate::engine::Stop;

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

/// A failure, with a message that names its cause.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// The number and header of the column at fault, until the reader adds the file and line.
    pub(crate) column: Option<(usize, Option<String>)>,
}

impl Error {
    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: message.to_string(), column: None }
    }

    pub(crate) fn input(message: impl Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn usage(message: impl Display) -> Self {
        Self::new(ErrorKind::Usage, message)
    }

    pub(crate) fn database(message: impl Display) -> Self {
        Self::new(ErrorKind::Database, message)
    }

    pub(crate) fn interrupted() -> Self {
        Self::new(ErrorKind::Interrupted, "interrupted")
    }

    /// A failure to read or write `path`.
    pub(crate) fn file(path: &std::path::Path, error: impl Into<Self>) -> Self {
        error.into().within(path.display())
    }

    /// The same error, with `place` before its message.
    pub(crate) fn within(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

/// Tells a fault in one row or puzzle, which a job can report and pass, from a failure of the job.
pub(crate) fn fault_of<T>(result: Result<T>) -> Result<Result<T>> {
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

/// "`a`, `b` or `c`", for messages that list what would have been right.
pub(crate) fn one_of(choices: impl IntoIterator<Item: Display>) -> String {
    let choices: Vec<_> = choices.into_iter().map(|choice| format!("`{choice}`")).collect();
    match choices.split_last() {
        None => "none".to_owned(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} or {last}", rest.join(", ")),
    }
}

/// "1 puzzle", "2 puzzles".
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
