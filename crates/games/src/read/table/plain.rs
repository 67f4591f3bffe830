//! A table that holds no puzzles: every column as it is.

use super::extra::{Cell, Marks};
use super::fields::Fields;
use super::header::{Header, Heading, Records, fold_name};
use crate::model::{Error, OPTION, Result, Rows, ValueRef, one_of, quote};
use crate::read::input::{Input, is_aside};
use crate::read::labels::counts_from;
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
    let is_named = has_header && input.options.column.is_some();
    let is_header = |header: &Header| match header.records {
        Records::Schema => true,
        _ if is_named => header.has(&Heading::main(&[])),
        _ => has_header && !is_title(header) && !are_values(header.names()),
    };
    let is_data = |line: &str| !has_header || !is_named && are_values(&[line.to_owned()]);
    let numbered = |fields: &[&str]| Some((1..=fields.len()).map(|at| format!("column_{at}")));
    let header = match Header::find_with(input, is_header, is_data, settle)? {
        None => Header::assume(input, numbered)?,
        found => found,
    };
    let mut header =
        header.ok_or_else(|| Error::input("found no table").in_file(input.origin().file))?;
    header.keeps_every_row = true;
    header.each(input, remarks, &[], |record, _| visit(&mut record.all()))
}

/// Any line of words could be a table's header, so the one that was `found` may be its first row, under a header
/// that passed for a title.
fn settle(input: &mut Input, mut found: Header) -> Result<Header> {
    let at = (found.line - input.line_number()) as usize;
    let mut row = |skipped: usize| -> Result<Fields> {
        let mut fields = Fields::default();
        if let Records::Delimited(delimiter) = found.records {
            fields = Fields::of_line(input.peek_line(skipped)?.map_or("", |it| it.text), delimiter);
        } else {
            fields.peek_typed(input, skipped)?;
        }
        Ok(fields)
    };
    let (own, mut below) = (row(at)?, row(at + found.breaks + 1)?);
    if below.filled() == 0 {
        below = row(at + found.breaks + 2)?;
    }
    let (mut above, mut up) = (Fields::default(), 0);
    while up < at && above.filled() == 0 {
        up += 1;
        above = row(at - up)?;
    }
    let names =
        |fields: &Fields| Vec::from_iter((0..fields.len()).map(|at| fields.get(at).to_owned()));
    if found.names.len() == 1 && below.filled() > 1 && found.breaks == 0 {
        found.rename(names(&own));
    }
    let is_headed = has_values(&own) && above.len() >= own.filled();
    if own.filled() < 2
        || above.filled() == 0
        || up > 1 && !is_headed
        || input.options.column.is_some()
    {
        return Ok(found);
    }
    if is_headed && up == 1 {
        let mut header = Header::new(found.records, names(&above), found.line - 1, input);
        header.is_under_text = at > 1;
        header
            .notes
            .push(format!("line {} has values, so the header is the line above", found.line));
        return Ok(header);
    }
    // A title has several words more often than a column's name does, and a space follows a comma in prose.
    let is_name = above.get(0).chars().all(|it| it.is_alphanumeric() || it == '_');
    let could_be_row = above.filled() == 1
        && (is_name || own.raw().contains(", "))
        && !has_values(&below)
        && (above.len() > 1 || !input.has_named_delimiter());
    if !is_aside(above.raw()) && (has_values(&own) || could_be_row) {
        let [upper, lower] =
            [&above, &own].map(|it| quote(it.iter().find(|it| !it.is_empty()).unwrap_or("")));
        let alone =
            if above.len() == 1 { format!(" and {OPTION}delimiter tab") } else { String::new() };
        let fault = format!(
            "this line could be the header, or a title; say {OPTION}column {upper}{alone} if it is the header, \
             or {OPTION}column {lower} if the next line is"
        );
        return Err(input.fault(found.line - up as u64, fault));
    }
    Ok(found)
}

/// Whether a row has a number or a missing value. Columns may be called `1`, `2` or `2023`, `2024`.
fn has_values(row: &Fields) -> bool {
    let is_value = |text: &&str| Cell::of(text) != Cell::Text;
    let values = Vec::from_iter(row.iter().filter(|text| !text.is_empty()).filter(is_value));
    let are_names = values.len() > 1 && matches!(counts_from(&values), Some(0 | 1 | 1900..2100));
    !values.is_empty() && !are_names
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
    pub fn draft(field: Field, marks: &mut Marks, row: &mut Rows) -> Self {
        match (field.of, field.text) {
            (FieldType::Null, _) | (FieldType::Unknown, "" | "NA") => row.push(ValueRef::Null),
            (FieldType::Bytes, hex) => {
                let byte = |at: usize| u8::from_str_radix(&hex[at..at + 2], 16).ok();
                row.push(&*Vec::from_iter((0..hex.len()).step_by(2).filter_map(byte)))
            }
            (_, text) => row.push(text),
        };
        let cell = Cell::of_field(field);
        marks.see(field, &cell);
        match (field.of, cell) {
            _ if marks.clash().is_some() => Self::Text,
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
