//! Where jobs send rows.

use super::error::Result;
use super::rows::Rows;
use super::value::{Value, ValueRef};

/// A column of a result.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Column {
    /// Its name, which another column of the same result may share.
    pub name: String,
    /// What it is meant to hold. As in SQLite, a value may still be of another type.
    pub declared: ColumnType,
}

impl Column {
    /// A column of this name and type.
    pub fn new(name: impl Into<String>, declared: ColumnType) -> Self {
        Self { name: name.into(), declared }
    }

    /// A column of any type for each name.
    pub fn all(names: impl IntoIterator<Item: AsRef<str>>) -> Vec<Self> {
        names.into_iter().map(|name| Self::new(name.as_ref(), ColumnType::Any)).collect()
    }
}

/// What a column is meant to hold. It fixes the column's type in formats that have types, even where
/// every value is NULL.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ColumnType {
    /// Only its values tell.
    #[default]
    Any,
    /// Whole numbers.
    Integer,
    /// Numbers with a fraction.
    Real,
    /// Text.
    Text,
    /// As `Any`, but a decimal number may come as text so as to keep its spelling, as `4.50` does.
    /// [`Row::is_numeral`](super::Row::is_numeral) tells it from a string.
    Numeric,
}

impl ColumnType {
    /// The type of a column that SQL declares so, by SQLite's rules of affinity.
    #[doc(hidden)]
    pub fn of_sql(declaration: &str) -> Self {
        let declaration = declaration.to_ascii_uppercase();
        let has = |words: &[&str]| words.iter().any(|word| declaration.contains(word));
        match () {
            () if has(&["INT"]) => Self::Integer,
            () if has(&["CHAR", "CLOB", "TEXT"]) => Self::Text,
            () if has(&["REAL", "FLOA", "DOUB"]) => Self::Real,
            () => Self::Any,
        }
    }
}

/// Takes rows as a job makes them. Each output format is one, and so is a [`Table`].
///
/// A result is a call of `begin`, any number of `write`, and `end`. SQL of several statements gives
/// several results. An error from the sink ends the job, and a job that fails does not call `end`.
///
/// ```
/// use puzzledb::{Column, Database, Query, Result, RowSink, Rows};
///
/// struct Count(usize);
///
/// impl RowSink for Count {
///     fn begin(&mut self, _columns: &[Column]) -> Result<()> {
///         Ok(())
///     }
///
///     fn write(&mut self, rows: &Rows) -> Result<()> {
///         self.0 += rows.len();
///         Ok(())
///     }
/// }
///
/// let folder = tempfile::tempdir()?;
/// let (db, mut count) = (Database::open(folder.path().join("puzzles.db"))?, Count(0));
/// db.select(&Query::new("VALUES (1), (2), (3)"), &[], &mut count)?;
/// assert_eq!(count.0, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait RowSink {
    /// A result with these columns begins.
    fn begin(&mut self, columns: &[Column]) -> Result<()>;

    /// Takes its next rows.
    fn write(&mut self, rows: &Rows) -> Result<()>;

    /// The job is about to wait, so pass on whatever is held back.
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }

    /// The result is complete.
    fn end(&mut self) -> Result<()> {
        Ok(())
    }
}

/// The rows of a query. As a [`RowSink`] it keeps the last result that it is given.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct Table {
    /// The names of the columns.
    pub columns: Vec<String>,
    /// Each row's values.
    pub rows: Vec<Vec<Value>>,
}

impl RowSink for Table {
    fn begin(&mut self, columns: &[Column]) -> Result<()> {
        self.columns = columns.iter().map(|column| column.name.clone()).collect();
        self.rows.clear();
        Ok(())
    }

    fn write(&mut self, rows: &Rows) -> Result<()> {
        self.rows.extend(rows.iter().map(|row| row.values().map(Value::of).collect()));
        Ok(())
    }
}

/// Gives a [`RowSink`] one result, a row at a time.
pub struct RowBuffer<'a> {
    sink: &'a mut dyn RowSink,
    rows: Rows,
    width: usize,
}

impl<'a> RowBuffer<'a> {
    /// Begins a result with these columns.
    pub fn begin(sink: &'a mut dyn RowSink, columns: &[impl AsRef<str>]) -> Result<Self> {
        Self::with_columns(sink, &Column::all(columns))
    }

    /// The same, for columns whose types are known.
    pub fn with_columns(sink: &'a mut dyn RowSink, columns: &[Column]) -> Result<Self> {
        sink.begin(columns)?;
        Ok(Self { sink, rows: Rows::new(columns.len()), width: columns.len() })
    }

    /// Adds a row. It panics unless there is a value for each column.
    pub fn row<'v>(&mut self, values: impl IntoIterator<Item = ValueRef<'v>>) -> Result<()> {
        let (mut count, width) = (0, self.width);
        self.row_with(|row| {
            row.extend(values.into_iter().inspect(|_| count += 1));
            assert_eq!(count, width, "a row needs a value for each column");
        })
    }

    /// Adds the row whose values `push` pushes.
    #[doc(hidden)]
    pub fn row_with(&mut self, push: impl FnOnce(&mut Rows)) -> Result<()> {
        push(&mut self.rows);
        if self.rows.is_full() { self.send() } else { Ok(()) }
    }

    /// Passes on the rows so far.
    pub fn flush(&mut self) -> Result<()> {
        self.send()?;
        self.sink.flush()
    }

    /// Passes on the last rows, and ends the result.
    pub fn end(mut self) -> Result<()> {
        self.send()?;
        self.sink.end()
    }

    fn send(&mut self) -> Result<()> {
        if !self.rows.is_empty() {
            self.sink.write(&self.rows)?;
            self.rows.clear();
        }
        Ok(())
    }
}
