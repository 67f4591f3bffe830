//! SQL functions that the layers above define, such as the solvers.

use std::sync::{Arc, mpsc};

use puzzledb_engine::Stop;
use puzzledb_games::any::AnyShared;
use puzzledb_games::model::{Error, Result, Value, ValueRef, quote};
use regex_lite::Regex;
use rusqlite::Connection;
use rusqlite::functions::{Context, FunctionFlags};
use rusqlite::types::{Value as SqlValue, ValueRef as SqlValueRef};

use super::script::GLANCE;
use crate::store::connection::store::{Body, Function, RUNNING, Store, explained};
use crate::store::connection::watch::Watch;
use crate::store::games::stored::StoredGame;

/// The flags of a function whose value depends on its arguments alone.
pub(super) const PURE: FunctionFlags = FunctionFlags::SQLITE_UTF8
    .union(FunctionFlags::SQLITE_DETERMINISTIC)
    .union(FunctionFlags::SQLITE_INNOCUOUS);

/// The view of that name with its keys filled in. An ill-formed puzzle gets one of its own.
///
/// The second `SELECT` has no rows. Since it has no `FROM`, SQLite cannot merge the view into a join, where it
/// would work a key out again for each pair of rows. Conditions still reach the first, and unused keys are spared.
const KEYS: &str = "CREATE TEMP VIEW puzzle_key AS
    SELECT kind, id, set_name, coalesce(puzzle_key(kind, id), id) AS puzzle, solution_key(kind, id) AS solution
    FROM puzzle
    UNION ALL SELECT '', 0, '', 0, 0 WHERE 0";

/// The bytes of text that any pattern goes through in a moment.
const SHORT_TEXT: usize = 1000;

impl Store {
    /// Gives SQL these functions, on this connection and on those opened from it.
    pub(crate) fn offer(&mut self, functions: &'static [Function]) -> Result<()> {
        self.functions = functions;
        for function in functions {
            let flags = match function.body {
                Body::Pure(_) => PURE,
                Body::Reading(_) => FunctionFlags::SQLITE_UTF8,
            };
            let watch = self.watch.clone();
            let body = move |context: &mut Context| {
                call(function, context, &watch).map(sql_value).map_err(|it| raised(&watch, it))
            };
            let arity = function.parameters.len() as i32;
            self.connection
                .create_scalar_function(function.name, arity, flags, body)
                .map_err(explained)?;
        }
        register_guards(&self.connection, self.watch.clone()).map_err(explained)?;
        self.batch(&format!(
            "PRAGMA query_only = OFF; {KEYS}; PRAGMA query_only = {}",
            !self.writable
        ))
    }

    /// [`StoredGame::shared`], kept from one call of a function to the next while nothing is edited.
    pub(crate) fn kept_shared(&self, game: &dyn StoredGame) -> Result<AnyShared> {
        let edits = self.edits()?;
        if let Some((_, shared)) =
            self.kept.borrow().get(game.name()).filter(|(then, _)| *then == edits)
        {
            return Ok(shared.clone());
        }
        let shared = game.shared(self)?;
        self.kept.borrow_mut().insert(game.name(), (edits, shared.clone()));
        Ok(shared)
    }
}

/// A function's failure. SQLite passes on only a message, so the error itself waits in the watch.
fn raised(watch: &Watch, error: Error) -> rusqlite::Error {
    let message = error.to_string();
    watch.keep_fault(error);
    rusqlite::Error::UserFunctionError(message.into())
}

fn call(function: &Function, context: &Context, watch: &Watch) -> Result<Value> {
    if watch.is_over() || watch.interrupts() {
        return Err(Error::interrupted());
    }
    let mut arguments = Vec::with_capacity(context.len());
    for index in 0..context.len() {
        arguments.push(match context.get_raw(index) {
            SqlValueRef::Null => return Ok(Value::Null),
            SqlValueRef::Integer(integer) => ValueRef::Integer(integer),
            SqlValueRef::Real(real) => ValueRef::Real(real),
            SqlValueRef::Text(bytes) | SqlValueRef::Blob(bytes) => {
                str::from_utf8(bytes).map_or(ValueRef::Blob(bytes), ValueRef::Text)
            }
        });
    }
    let budget = watch.budget();
    let value = match function.body {
        Body::Pure(body) => body(&arguments, &budget),
        Body::Reading(body) if RUNNING.is_set() => RUNNING.with(|db| body(db, &arguments, &budget)),
        Body::Reading(_) => Err(Error::input("it reads the database, which it cannot do here")),
    };
    match budget.check() {
        // A search that was cut short may have given a value all the same.
        Err(Stop::Time | Stop::Cancelled) => Err(Error::interrupted()),
        _ => value.map_err(|error| {
            let shown: Vec<_> = arguments.iter().copied().map(shown).collect();
            error.within(format!("{}({})", function.name, shown.join(", ")))
        }),
    }
}

fn shown(value: ValueRef) -> String {
    match value {
        ValueRef::Integer(_) | ValueRef::Real(_) => value.to_string(),
        _ => quote(&value.to_string()),
    }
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

/// Gives `text REGEXP pattern` its meaning: the pattern matches somewhere in the text.
pub(crate) fn register_regexp(connection: &Connection) -> rusqlite::Result<()> {
    connection.create_scalar_function("regexp", 2, PURE, |context| {
        let text = match (context.get_raw(0), context.get_raw(1)) {
            (SqlValueRef::Null, _) | (_, SqlValueRef::Null) => return Ok(None),
            (_, text) => text_of(text),
        };
        let pattern = context.get_or_create_aux(0, |pattern| {
            let pattern = text_of(pattern);
            Regex::new(&pattern).map_err(|fault| format!("REGEXP {}: {fault}", quote(&pattern)))
        })?;
        if text.len() <= SHORT_TEXT || !RUNNING.is_set() {
            return Ok(Some(pattern.is_match(&text)));
        }
        RUNNING.with(|db| match matches_in_time(pattern, text.into_owned(), &db.watch) {
            None => Err(raised(&db.watch, Error::interrupted())),
            found => Ok(found),
        })
    })
}

/// Whether a pattern matches; `None` if the statement is over first. A match cannot be stopped, so it
/// runs on a thread that can be left behind.
fn matches_in_time(pattern: Arc<Regex>, text: String, watch: &Watch) -> Option<bool> {
    let (sender, found) = mpsc::channel();
    if !watch.is_over() {
        std::thread::spawn(move || sender.send(pattern.is_match(&text)));
    }
    std::iter::from_fn(|| (!watch.is_over()).then(|| found.recv_timeout(GLANCE)))
        .find_map(Result::ok)
}

pub(super) fn text_of(value: SqlValueRef<'_>) -> std::borrow::Cow<'_, str> {
    match value {
        SqlValueRef::Null => "".into(),
        SqlValueRef::Integer(integer) => integer.to_string().into(),
        SqlValueRef::Real(real) => ValueRef::Real(real).to_string().into(),
        SqlValueRef::Text(bytes) | SqlValueRef::Blob(bytes) => String::from_utf8_lossy(bytes),
    }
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
fn register_guards(connection: &Connection, watch: Arc<Watch>) -> rusqlite::Result<()> {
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
