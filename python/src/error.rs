//! The library's errors and notes, in Python's words.

use puzzledb::{Error, ErrorKind, Message};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

/// A message, with its options written as keyword arguments. One that is part of a quoted command line
/// stays a flag, since the package has the command too.
pub fn spelt(message: &Message) -> String {
    // A code point that Unicode keeps for a program's own use marks both ends of each.
    const MARK: char = '\u{FDD1}';
    let marked = message.spelt(|option| format!("{MARK}{option}{MARK}"));
    let (mut parts, mut text) = (marked.split(MARK), String::new());
    while let Some(words) = parts.next() {
        text += words;
        let Some(option) = parts.next() else { break };
        let is_quoted = text.matches('`').count() % 2 == 1;
        text += &match is_quoted {
            true if text.ends_with('`') => keyword(option),
            true => format!("--{}", if option == "condition" { "where" } else { option }),
            false => format!("`{}`", keyword(option)),
        };
    }
    text
}

fn keyword(option: &str) -> String {
    match option {
        "condition" => "where".to_owned(),
        "db" => "Database".to_owned(),
        "write" | "append" | "replace" | "extract" | "again" => format!("{option}=True"),
        _ => option.replace('-', "_"),
    }
}

/// An exception of one of the classes in `_errors.py`.
pub fn exception(error: Error) -> PyErr {
    let class = match error.kind() {
        ErrorKind::Interrupted => return PyKeyboardInterrupt::new_err(()),
        ErrorKind::Input => "InputError",
        ErrorKind::Usage => "UsageError",
        ErrorKind::Database => "DatabaseError",
        ErrorKind::Io | ErrorKind::ClosedPipe => "FileError",
        _ => "Error",
    };
    let place = (error.file(), error.line(), error.column());
    raised(class, spelt(error.message()), place)
}

/// A panic, which is a fault of puzzledb's own.
pub fn crash(panic: &(dyn std::any::Any + Send)) -> PyErr {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no reason was given");
    raised("Error", format!("this is a bug in puzzledb: {text}"), (None, None, None))
}

fn raised(
    class: &str,
    message: String,
    place: (Option<&str>, Option<u64>, Option<usize>),
) -> PyErr {
    Python::attach(|py| {
        let made = || py.import("puzzledb._errors")?.getattr(class)?.call1((message, place));
        made().map_or_else(|failure| failure, PyErr::from_value)
    })
}
