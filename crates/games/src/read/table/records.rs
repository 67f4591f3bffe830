//! One record under a header, and which of its fields is what.

use std::fmt::Display;

use super::fields::{Fields, MAX_COLUMNS};
use super::header::{Header, Heading, Records, fold_name};
use crate::model::{Error, Result, fault, quote};
use crate::read::cell::is_missing;
use crate::read::input::over_limit;
use crate::read::typed::{Field, FieldType};

/// Which field of a record is what.
pub(super) struct Places {
    /// For each of the kind's columns.
    columns: Vec<Option<usize>>,
    /// Which of those may be left empty.
    is_optional: Vec<bool>,
    name: Option<usize>,
    /// The fields to keep as they are, and their keys.
    extra: Vec<(usize, String)>,
    /// Fields under no name. One that turns out to hold something is kept too.
    unnamed: Vec<(usize, String)>,
    /// Whether a field with a comma is text: an export writes no number with one.
    has_points: bool,
}

impl Places {
    pub(super) fn new(header: &Header, columns: &[Heading]) -> Result<Self> {
        // An export adds its own columns to those that were imported.
        if header.names.len() > MAX_COLUMNS * if header.is_exported() { 2 } else { 1 } {
            return Err(Error::input(over_limit(MAX_COLUMNS, "columns")));
        }
        let position = |column: &Heading| match header.positions(column)[..] {
            [] if column.required => Err(fault!(
                "found the columns {}, expected one called {}",
                quote(&header.names.join(",")),
                header.expected(column)
            )),
            [] => Ok(None),
            [only] => Ok(Some(only)),
            [first, second, ..] => Err(fault!(
                "columns {} and {} are both called {}, expected it once",
                first + 1,
                second + 1,
                quote(&header.names[first])
            )),
        };
        let is_optional = columns.iter().map(|column| !column.required).collect();
        let columns = columns.iter().map(position).collect::<Result<Vec<_>>>()?;
        let name = position(&Heading::NAME)?.filter(|&at| !columns.contains(&Some(at)));
        let (mut extra, mut unnamed) = (Vec::<(usize, String)>::new(), Vec::new());
        for (at, title) in header.names.iter().enumerate() {
            let is_read = columns.contains(&Some(at)) || header.cells.contains(&at);
            if is_read || name == Some(at) || is_result(title) {
                continue;
            }
            if title.is_empty() || fold_name(title) == format!("unnamed{at}") {
                unnamed.push((at, format!("column_{}", at + 1)));
            } else if extra.iter().any(|(_, key)| key == title) {
                extra.push((at, format!("{title}_{}", at + 1)));
            } else {
                extra.push((at, title.clone()));
            }
        }
        let has_points = header.is_exported() && matches!(header.records, Records::Delimited(b','));
        Ok(Self { columns, is_optional, name, extra, unnamed, has_points })
    }
}

/// Whether `export` writes a column of this name for a result.
pub(super) fn is_result(title: &str) -> bool {
    title.get(..7).is_some_and(|start| start.eq_ignore_ascii_case("result_"))
}

/// One row of a table.
pub struct Record<'a> {
    pub(super) fields: &'a Fields,
    pub(super) places: &'a Places,
    pub(super) header: &'a Header,
}

impl<'a> Record<'a> {
    /// The text under the kind's column number `column`; empty if the file lacks the column, or if
    /// the column is optional and has a missing value such as `NA`.
    #[inline]
    pub(crate) fn get(&self, column: usize) -> &'a str {
        let text = self.places.columns[column].map_or("", |at| self.fields.get(at));
        if self.places.is_optional[column] && is_missing(text) { "" } else { text }
    }

    /// That text read by `parse`, whose fault is reported with the column.
    #[inline]
    pub(crate) fn parse<T, E: Display>(
        &self,
        column: usize,
        parse: impl FnOnce(&'a str) -> Result<T, E>,
    ) -> Result<T> {
        parse(self.get(column)).map_err(|fault| self.fault(column, fault))
    }

    /// A fault in the kind's column number `column`.
    pub(crate) fn fault(&self, column: usize, message: impl Display) -> Error {
        self.blame(column, Error::input(message))
    }

    /// Places an error in the kind's column number `column`.
    pub(crate) fn blame(&self, column: usize, error: Error) -> Error {
        match self.places.columns[column] {
            Some(at) => error.in_column(at + 1, Some(&self.header.names[at])),
            None => error,
        }
    }

    /// The whole record, for its line and raw text.
    pub fn fields(&self) -> &'a Fields {
        self.fields
    }

    pub(crate) fn name(&self) -> Option<&'a str> {
        self.named().map(|name| name.text)
    }

    /// The field that names it, unless that is missing.
    pub fn named(&self) -> Option<Field<'a>> {
        let field @ Field { text: name, of } = self.fields.field(self.places.name?);
        // R puts quotes around every name that is not missing.
        let is_na = || {
            let raw = self.fields.raw();
            raw.contains('"') && !raw.contains("\"NA\"") && !self.header.is_exported()
        };
        let is_missing = name.is_empty() || name == "NA" && of == FieldType::Unknown && is_na();
        (!is_missing).then_some(field)
    }

    /// Every field, with its header.
    pub fn all(&self) -> impl Iterator<Item = (&'a str, Field<'a>)> {
        let fields = self.fields;
        self.header.names.iter().enumerate().map(move |(at, name)| (&**name, fields.field(at)))
    }

    /// The other columns. An unnamed first one that holds a number is the index that pandas saves.
    pub fn extra(&self) -> impl Iterator<Item = (&'a str, Field<'a>)> {
        let (fields, has_points) = (self.fields, self.places.has_points);
        let unnamed = self.places.unnamed.iter().filter(move |&&(at, _)| match fields.get(at) {
            text if at == 0 => !text.bytes().all(|byte| byte.is_ascii_digit()),
            text => !text.is_empty(),
        });
        let kept = self.places.extra.iter().chain(unnamed);
        kept.map(move |(at, key)| match fields.field(*at) {
            Field { text, .. } if has_points && text.contains(',') => (&**key, Field::string(text)),
            field => (&**key, field),
        })
    }
}
