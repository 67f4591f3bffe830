//! A table that holds no puzzles: every column as it is.

use super::extra::Cell;
use super::fields::Fields;
use super::header::{Header, Records, fold_name};
use crate::model::{Error, OPTION, Result, Rows, ValueRef, one_of};
use crate::read::input::Input;
use crate::read::sink::Remarks;
use crate::read::text_lines::too_long;
use crate::read::typed::{Field, FieldType};

/// Gives `visit` the header and each field of each row.
pub fn read_plain_table<R: Remarks>(
    input: &mut Input,
    has_header: bool,
    remarks: &mut R,
    mut visit: impl FnMut(&mut dyn Iterator<Item = (&str, Field)>) -> Result<()>,
) -> Result<()> {
    let is_header = |header: &Header| {
        matches!(header.records, Records::Schema)
            || has_header && !is_title(header) && !are_values(header.names())
    };
    let is_data = |line: &str| !has_header || are_values(&[line.to_owned()]);
    let numbered = |fields: &[&str]| Some((1..=fields.len()).map(|at| format!("column_{at}")));
    let header = match Header::find(input, is_header, is_data)? {
        None => Header::assume(input, numbered)?,
        found => found,
    };
    let mut header =
        header.ok_or_else(|| Error::input("found no table").in_file(input.origin().file))?;
    header.keeps_every_row = true;
    header.each(input, remarks, &[], |record, _| visit(&mut record.all()))
}

/// The name and the strings of one column, if the file has a schema: the column that the user named, or the first
/// of `usual` names that it has, or else its only one.
pub(crate) fn read_column(
    input: &mut Input,
    usual: &[&str],
    most_bytes: usize,
) -> Result<Option<(String, Vec<String>)>> {
    let Some(names) = input.schema() else { return Ok(None) };
    let place = |wanted: &str| names.iter().position(|name| fold_name(name) == fold_name(wanted));
    let at = match &input.options.column {
        Some(column) => place(column),
        None => usual.iter().find_map(|name| place(name)).or((names.len() == 1).then_some(0)),
    };
    let Some(at) = at else {
        return Err(input.fault(1, format!("give {OPTION}column with {}", one_of(names))));
    };
    let (name, mut fields, mut strings) = (names[at].clone(), Fields::default(), Vec::new());
    let mut bytes = 0;
    while fields.read(input)? {
        if fields.line() > 1 && !fields.get(at).is_empty() {
            strings.push(fields.get(at).to_owned());
            bytes += fields.get(at).len() + 1;
        }
        if bytes > most_bytes {
            return Err(input.fault(fields.line(), too_long(most_bytes)));
        }
    }
    Ok(Some((name, strings)))
}

/// Whether a header is a comment, a spreadsheet's title, or a line split at the wrong delimiter.
fn is_title(header: &Header) -> bool {
    let (names, is_text) = (header.names(), matches!(header.records, Records::Delimited(_)));
    let filled = names.iter().filter(|name| !name.is_empty()).count();
    match names {
        [first, ..] if first.starts_with("# ") && (is_text || filled == 1) => true,
        [only] => is_text && only.contains([',', ';', '\t', '|']),
        _ => filled == 1 && names.len() > 2,
    }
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
    /// Some of which a real would round.
    LargeIntegers,
    Reals,
    Text,
    Bytes,
}

impl Holds {
    /// Adds a field to a draft's row, and gives the narrowest column that takes it. Where its file does not say,
    /// that is by the rules of a puzzle's other columns: `007` is text.
    pub fn draft(field: Field, row: &mut Rows) -> Self {
        match (field.of, field.text) {
            (FieldType::Null, _) | (FieldType::Unknown, "" | "NA") => row.push(ValueRef::Null),
            (FieldType::Bytes, hex) => {
                let byte = |at: usize| u8::from_str_radix(&hex[at..at + 2], 16).ok();
                row.push(&*Vec::from_iter((0..hex.len()).step_by(2).filter_map(byte)))
            }
            (_, text) => row.push(text),
        };
        match (field.of, Cell::of_field(field)) {
            (_, Cell::Missing) => Self::Nothing,
            (_, Cell::Number(number)) => match number.parse().map(i64::unsigned_abs) {
                Ok(..=0x20_0000_0000_0000) => Self::Integers,
                Ok(_) => Self::LargeIntegers,
                Err(_) => Self::Reals,
            },
            (FieldType::Number, _) if field.text.ends_with("inf") => Self::Reals,
            (FieldType::Bytes, _) => Self::Bytes,
            _ => Self::Text,
        }
    }

    /// The narrowest column that takes what both do.
    pub fn and(self, other: Self) -> Self {
        match (self.min(other), self.max(other)) {
            (Self::LargeIntegers, Self::Reals) => Self::Text,
            (_, wider) => wider,
        }
    }

    /// What a value of the draft is in such a column. Among text, `null` and `nan` are words.
    pub fn value(self, drafted: ValueRef<'_>) -> ValueRef<'_> {
        let ValueRef::Text(text) = drafted else { return drafted };
        let number = || match Cell::of(text) {
            Cell::Missing => None,
            Cell::Number(number) => Some(number),
            // Its file says that it is one.
            Cell::Ambiguous | Cell::Text => Some(text.into()),
        };
        match self {
            Self::Nothing => ValueRef::Null,
            Self::Integers | Self::LargeIntegers => {
                number().and_then(|it| it.parse::<i64>().ok()).into()
            }
            Self::Reals => number().and_then(|it| it.parse::<f64>().ok()).into(),
            Self::Text => drafted,
            Self::Bytes => ValueRef::Blob(text.as_bytes()),
        }
    }
}
