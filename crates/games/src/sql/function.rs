//! What a function for SQL is.

use std::ffi::CString;

use puzzledb_engine::{Budget, Stop};

use crate::model::{Error, ErrorKind, Result, Rows, Value, ValueRef, quote};
use crate::tables::Tables;

pub struct Function<T> {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    pub body: Body<T>,
}

/// It is given a value for each parameter, and none is NULL.
pub enum Body<T> {
    /// What it gives depends on its arguments alone.
    Pure(fn(&[ValueRef], &Budget) -> Result<T>),
    /// It reads the database, through the connection that calls it, and so sees what that sees.
    Reading(fn(&dyn Tables, &[ValueRef], &Budget) -> Result<T>),
}

pub type Scalar = Function<Value>;

impl<T> Function<T> {
    pub const fn pure(
        name: &'static str,
        parameters: &'static [&'static str],
        body: fn(&[ValueRef], &Budget) -> Result<T>,
    ) -> Self {
        Self { name, parameters, body: Body::Pure(body) }
    }

    pub const fn reading(
        name: &'static str,
        parameters: &'static [&'static str],
        body: fn(&dyn Tables, &[ValueRef], &Budget) -> Result<T>,
    ) -> Self {
        Self { name, parameters, body: Body::Reading(body) }
    }

    pub fn is_pure(&self) -> bool {
        matches!(self.body, Body::Pure(_))
    }

    /// `None` if an argument is NULL. A search that is cut short may give a value all the same, so the
    /// caller must look at the budget afterwards.
    #[inline]
    pub fn call(
        &self,
        db: Option<&dyn Tables>,
        arguments: &[ValueRef],
        budget: &Budget,
    ) -> Result<Option<T>> {
        if arguments.iter().any(|argument| matches!(argument, ValueRef::Null)) {
            return Ok(None);
        }
        match (&self.body, db) {
            (Body::Pure(body), _) => body(arguments, budget),
            (Body::Reading(body), Some(db)) => body(db, arguments, budget),
            (Body::Reading(_), None) => {
                Err(Error::input("it reads the database, which it cannot do here"))
            }
        }
        .map(Some)
        .map_err(|fault| self.blame(arguments, fault))
    }

    /// The error, after the call that raised it.
    #[cold]
    pub fn blame(&self, arguments: &[ValueRef], fault: Error) -> Error {
        let shown = |value: &ValueRef| match value {
            ValueRef::Integer(_) | ValueRef::Real(_) => value.to_string(),
            _ => quote(&value.as_text()),
        };
        let shown = Vec::from_iter(arguments.iter().map(shown));
        // Its options are an argument, and none of the front end's.
        let kind = if fault.kind() == ErrorKind::Usage { ErrorKind::Input } else { fault.kind() };
        Error::new(kind, format!("{}({}): {fault}", self.name, shown.join(", ")))
    }
}

/// A function that stands in `FROM`.
pub struct TableFunction {
    pub function: Function<Found>,
    /// Each is a name and a type.
    pub columns: &'static [&'static str],
}

/// Hands each solution to its visitor, until the budget ends.
pub(super) type Search = Box<dyn FnOnce(&Budget, &mut dyn FnMut(&str)) -> Result<(), Stop> + Send>;

/// The rows of a [`TableFunction`].
#[derive(Default)]
pub struct Found {
    pub(super) first: Rows,
    /// What finds all the rows, those first ones too, if there may be more. Each has one column.
    pub(super) all: Option<Search>,
}

impl Found {
    /// Some solutions that were quick to find, and the search for them all.
    pub(crate) fn and_more(
        first: Rows,
        all: impl FnOnce(&Budget, &mut dyn FnMut(&str)) -> Result<(), Stop> + Send + 'static,
    ) -> Self {
        Self { first, all: Some(Box::new(all)) }
    }
}

impl From<Rows> for Found {
    fn from(first: Rows) -> Self {
        Self { first, all: None }
    }
}

impl TableFunction {
    /// What SQLite is told of its columns. The arguments are hidden ones, whose names are unlike a user's.
    pub fn declaration(&self) -> CString {
        let hidden = self.function.parameters.iter().map(|name| format!(", _{name} HIDDEN"));
        let sql =
            format!("CREATE TABLE x ({}{})", self.columns.join(", "), String::from_iter(hidden));
        CString::new(sql).expect("no name has a NUL")
    }

    /// Chooses the constraint that gives each argument, from those that say a column equals something, and says
    /// what a call costs. Each is its place, its column and whether it can be used. `None` if an argument needs
    /// another order of the join.
    ///
    /// SQLite also asks about the parts of an `OR`, without the arguments. So a missing one only costs dearly
    /// here, and is an error if that plan is run.
    pub fn plan(&self, equalities: &[(usize, i32, bool)]) -> Option<(Vec<usize>, f64)> {
        let hidden = (self.columns.len() as i32..).take(self.function.parameters.len());
        let own = |column| equalities.iter().filter(move |it| it.1 == column);
        if hidden.clone().any(|column| own(column).next().is_none()) {
            return Some((Vec::new(), 1e30));
        }
        let chosen = hidden.map(|column| own(column).find(|it| it.2).map(|it| it.0));
        Some((chosen.collect::<Option<_>>()?, 100.0))
    }
}
