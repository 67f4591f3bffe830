//! Giving a connection the games' functions, and the guards of a condition.

use std::sync::Arc;

use puzzledb_engine::{Budget, Stop};
use puzzledb_games::model::{Error, Result, Value, ValueRef, quote};
use puzzledb_games::sql::Scalar;
use puzzledb_games::tables::Tables;
use rusqlite::Connection;
use rusqlite::functions::{Context, FunctionFlags};
use rusqlite::types::{Value as SqlValue, ValueRef as SqlValueRef};

use crate::store::connection::store::RUNNING;
use crate::store::connection::watch::Watch;

/// The flags of a function whose value depends on its arguments alone.
pub(super) const PURE: FunctionFlags = FunctionFlags::SQLITE_UTF8
    .union(FunctionFlags::SQLITE_DETERMINISTIC)
    .union(FunctionFlags::SQLITE_INNOCUOUS);

pub(crate) fn register(
    connection: &Connection,
    function: &'static Scalar,
    watch: &Arc<Watch>,
) -> rusqlite::Result<()> {
    let (flags, watch) =
        (if function.is_pure() { PURE } else { FunctionFlags::SQLITE_UTF8 }, watch.clone());
    let body = move |context: &mut Context| {
        let value =
            watched(&watch, |db, budget| function.call(db, &arguments_of(context), budget))?;
        Ok(value.map_or(SqlValue::Null, sql_value))
    };
    connection.create_scalar_function(function.name, function.parameters.len() as i32, flags, body)
}

/// A function's failure. SQLite passes on only a message, so the error itself waits in the watch.
fn raised(watch: &Watch, error: Error) -> rusqlite::Error {
    let message = error.to_string();
    watch.keep_fault(error);
    rusqlite::Error::UserFunctionError(message.into())
}

/// Does a function's work in the time that its statement has left.
pub(super) fn watched<T>(
    watch: &Watch,
    work: impl FnOnce(Option<&dyn Tables>, &Budget) -> Result<T>,
) -> rusqlite::Result<T> {
    if watch.is_over() || watch.interrupts() {
        return Err(raised(watch, Error::interrupted()));
    }
    let budget = &watch.budget();
    let done = if RUNNING.is_set() {
        RUNNING.with(|db| work(Some(db), budget))
    } else {
        work(None, budget)
    };
    match budget.check() {
        Err(Stop::Time | Stop::Cancelled) => Err(Error::interrupted()),
        _ => done,
    }
    .map_err(|fault| raised(watch, fault))
}

pub(super) fn argument_of(value: SqlValueRef<'_>) -> ValueRef<'_> {
    match value {
        SqlValueRef::Null => ValueRef::Null,
        SqlValueRef::Integer(integer) => ValueRef::Integer(integer),
        SqlValueRef::Real(real) => ValueRef::Real(real),
        SqlValueRef::Text(bytes) => ValueRef::of_bytes(bytes),
        SqlValueRef::Blob(bytes) => ValueRef::Blob(bytes),
    }
}

pub(super) fn arguments_of<'a>(context: &'a Context) -> Vec<ValueRef<'a>> {
    (0..context.len()).map(|index| argument_of(context.get_raw(index))).collect()
}

fn sql_value(value: Value) -> SqlValue {
    match value {
        Value::Null => SqlValue::Null,
        Value::Integer(integer) => SqlValue::Integer(integer),
        Value::Real(real) => SqlValue::Real(real),
        Value::Text(text) => SqlValue::Text(text),
        Value::Blob(bytes) => SqlValue::Blob(bytes),
    }
}

fn text_of(value: SqlValueRef<'_>) -> std::borrow::Cow<'_, str> {
    argument_of(value).as_text()
}

fn is_word(value: SqlValueRef) -> bool {
    matches!(value, SqlValueRef::Text(text) if !text.iter().any(u8::is_ascii_digit))
}

/// Whether the order of two values means anything. Text with a digit, such as `1,500`, may stand for a
/// number, and only the user knows which.
fn are_comparable(a: SqlValueRef, b: SqlValueRef) -> Result<bool, String> {
    use SqlValueRef::{Integer, Real, Text};
    match (a, b) {
        (text @ Text(_), number @ (Integer(_) | Real(_)))
        | (number @ (Integer(_) | Real(_)), text @ Text(_)) => match is_word(text) {
            true => Ok(false),
            false => Err(mixed_up(text, number)),
        },
        _ => Ok(true),
    }
}

/// SQL finds `'12'` and `12` unequal, which nobody who compares them expects.
fn misquoted(a: SqlValueRef, b: SqlValueRef) -> Option<String> {
    use SqlValueRef::{Integer, Real, Text};
    match (a, b) {
        (text @ Text(_), number @ (Integer(_) | Real(_)))
        | (number @ (Integer(_) | Real(_)), text @ Text(_)) => {
            (text_of(text) == text_of(number)).then(|| mixed_up(text, number))
        }
        _ => None,
    }
}

fn mixed_up(text: SqlValueRef, number: SqlValueRef) -> String {
    format!(
        "the text {} is compared with the number {}; write a number without quotes, and CAST \
         text that stands for one, once replace() has taken out any separator of thousands",
        quote(&text_of(text)),
        text_of(number)
    )
}

/// The functions that [`guarded`](super::comparisons::guarded) calls. Each gives its first
/// argument, or NULL in place of one that would mislead.
pub(super) fn register_guards(connection: &Connection, watch: Arc<Watch>) -> rusqlite::Result<()> {
    connection.create_scalar_function("unless_word", 1, PURE, |context| {
        Ok((!is_word(context.get_raw(0))).then(|| context.get_arg(0)))
    })?;
    let own_watch = watch.clone();
    connection.create_scalar_function("unless_misquoted", -1, PURE, move |context| {
        match (1..context.len()).find_map(|at| misquoted(context.get_raw(0), context.get_raw(at))) {
            Some(fault) => Err(raised(&own_watch, Error::input(fault))),
            None => Ok((!context.is_empty()).then(|| context.get_arg(0))),
        }
    })?;
    connection.create_scalar_function("if_comparable", -1, PURE, move |context| {
        for index in 1..context.len() {
            let verdict = are_comparable(context.get_raw(0), context.get_raw(index));
            if !verdict.map_err(|fault| raised(&watch, Error::input(fault)))? {
                return Ok(None);
            }
        }
        Ok((!context.is_empty()).then(|| context.get_arg(0)))
    })
}
