//! A table that holds no puzzles: every column as it is.

use std::sync::LazyLock;

use super::input::Input;
use super::sink::Remarks;
use super::table::extra::Cell;
use super::table::fields::MAX_COLUMNS;
use super::table::header::Header;
use crate::model::{Error, Result, ValueRef};

/// The columns of a file that has no header.
static NUMBERED: LazyLock<Vec<&str>> =
    LazyLock::new(|| (1..=MAX_COLUMNS).map(|number| &*format!("column_{number}").leak()).collect());

/// Gives `visit` the header and the text of each field of each row.
pub fn read_plain_table<R: Remarks>(
    input: &mut Input,
    has_header: bool,
    remarks: &mut R,
    mut visit: impl FnMut(&mut dyn Iterator<Item = (&str, &str)>) -> Result<()>,
) -> Result<()> {
    let is_header =
        |header: &Header| has_header && !is_title(header.names()) && !are_values(header.names());
    let header =
        match Header::find(input, is_header, |line| !has_header || are_values(&[line.to_owned()]))?
        {
            Some(header) => Some(header),
            None => Header::assume(input, |fields| NUMBERED.get(..fields.len()))?,
        };
    let header =
        header.ok_or_else(|| Error::input("found no table").in_file(input.origin().file))?;
    header.each(input, remarks, &[], |record, _| visit(&mut record.all()))
}

/// Whether fields are a comment, a spreadsheet's title, or a line split at the wrong delimiter.
fn is_title(fields: &[String]) -> bool {
    let filled = fields.iter().filter(|field| !field.is_empty()).count();
    fields[0].starts_with("# ")
        || (filled == 1 && fields.len() > 2)
        || (fields.len() == 1 && fields[0].contains([',', ';', '\t', '|']))
}

/// Whether fields are a row of data: they have no letter, or one is a long string of digits, as a grid is.
fn are_values(fields: &[String]) -> bool {
    let is_lettered = |field: &String| field.contains(char::is_alphabetic);
    !fields.iter().any(is_lettered)
        || fields.iter().any(|field| field.len() >= 16 && !is_lettered(field))
}

/// What a column holds, from the narrowest to the widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holds {
    Nothing,
    Integers,
    Reals,
    Text,
}

impl Holds {
    /// The narrowest that takes a field, by the rules of a puzzle's other columns: `007` is text.
    pub fn field(text: &str) -> Self {
        match Cell::of(text) {
            Cell::Missing => Self::Nothing,
            Cell::Number(number) if number.parse::<i64>().is_ok() => Self::Integers,
            Cell::Number(_) => Self::Reals,
            Cell::Ambiguous | Cell::Text => Self::Text,
        }
    }

    /// A field of such a column. Among text, `null` and `nan` are words.
    pub fn value(self, text: &str) -> ValueRef<'_> {
        match (self, Cell::of(text)) {
            (Self::Text, _) if !matches!(text, "" | "NA") => ValueRef::Text(text),
            (Self::Integers, Cell::Number(number)) => number.parse::<i64>().ok().into(),
            (Self::Reals, Cell::Number(number)) => number.parse::<f64>().ok().into(),
            _ => ValueRef::Null,
        }
    }
}
