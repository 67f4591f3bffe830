//! Finding a table's header and delimiter, and matching its names to a kind's columns.

use unicode_normalization::UnicodeNormalization;

use super::fields::{DELIMITERS, Fields, delimiter_of};
use super::json::{Objects, is_json, json_members};
use super::json_tables::rows_of;
use super::nested::FieldPath;
use crate::model::{Error, OPTION, Result, one_of, quote};
use crate::read::guard::{unguard, unguard_inside};
use crate::read::input::{Input, is_aside, is_empty_row, over_limit};
use crate::read::lists::Cells;
use crate::read::matrix::are_numbered;
use crate::read::options::Delimiter;
use crate::read::sink::Remarks;

/// How many lines of titles and comments may stand above a header.
const MAX_PREAMBLE: usize = 50;

/// The most cells of a matrix whose rows are JSON objects.
const MAX_JSON_CELLS: usize = 1 << 24;

/// A column that a kind reads, with every header that it goes by, the usual one first.
#[derive(Clone, Copy)]
pub struct Heading {
    pub(super) names: &'static [&'static str],
    pub(super) required: bool,
    /// Whether the option `column` names it.
    main: bool,
    /// Tells a value that belongs in it, to catch it under a header that is not known.
    pub(super) resembles: Option<fn(&str) -> bool>,
}

impl Heading {
    /// The column that holds the puzzle. It is required, and the option `column` can name it.
    pub const fn main(names: &'static [&'static str]) -> Self {
        Self { names, required: true, main: true, resembles: None }
    }

    pub(crate) const fn required(names: &'static [&'static str]) -> Self {
        Self { names, required: true, main: false, resembles: None }
    }

    pub(crate) const fn optional(names: &'static [&'static str]) -> Self {
        Self { names, required: false, main: false, resembles: None }
    }

    /// The same column, where some records may do without it.
    pub(crate) const fn if_any(self) -> Self {
        Self { required: false, ..self }
    }

    pub(crate) const fn resembling(self, test: fn(&str) -> bool) -> Self {
        Self { resembles: Some(test), ..self }
    }

    pub(super) const NAME: Self = Self::optional(&["name", "nom"]);
}

/// A header without its case, accents, spaces and punctuation.
pub fn fold_name(name: &str) -> String {
    name.nfd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) enum Records {
    Delimited(u8),
    /// The stream, and the first object, which was read to learn the keys.
    Json(Objects, Option<(u64, String)>),
}

/// The names of a table's columns and how its records are written.
pub struct Header {
    pub(super) records: Records,
    pub(super) names: Vec<String>,
    folded: Vec<String>,
    /// The value of the option `column`, folded.
    main: Option<String>,
    /// That value as it was given, if it is a path into one of the columns.
    pub(super) path: Option<String>,
    pub(super) line: u64,
    /// How many lines of text above the header were passed over.
    pub(super) preamble: usize,
    /// How many of the names were guessed for the first row's fields, if that is worth saying.
    pub(super) guessed: usize,
    /// What else there is to say about how the rows were found.
    pub(super) note: Option<String>,
}

impl Header {
    fn new(records: Records, names: Vec<String>, line: u64, input: &Input) -> Self {
        let main = input.options.column.as_deref().map(fold_name);
        let leads_in = |name: &String| {
            FieldPath::parse(name).is_some_and(|path| names.iter().any(|it| it == path.column))
                && !names.contains(name)
        };
        let mut header = Self {
            path: input.options.column.clone().filter(leads_in),
            records,
            names: Vec::new(),
            folded: Vec::new(),
            main,
            line,
            preamble: 0,
            guessed: 0,
            note: None,
        };
        header.rename(names);
        header
    }

    /// A header with no names yet, for the rows that the path opens.
    pub(super) fn opened(&self, input: &Input) -> Self {
        Self::new(Records::Json(Objects::default(), None), Vec::new(), self.line, input)
    }

    pub(super) fn rename(&mut self, names: Vec<String>) {
        let plain = |name: &String| match self.records {
            Records::Json(..) => name.clone(),
            Records::Delimited(_) => unguard_inside(unguard(name)).into_owned(),
        };
        self.names = names.iter().map(plain).collect();
        self.folded = names.iter().map(|name| fold_name(name)).collect();
    }

    /// Takes off the apostrophe that keeps a spreadsheet from running text. JSON has none.
    pub(super) fn unguard<'a>(&self, text: &'a str) -> &'a str {
        if matches!(self.records, Records::Json(..)) { text } else { unguard(text) }
    }

    /// Looks for the first line that `is_header` accepts, and takes it with all above it.
    ///
    /// If a line that `is_data` accepts comes first, the file has no header and only its leading
    /// blank lines are taken. JSON objects always have one: their keys.
    pub fn find(
        input: &mut Input,
        is_header: impl Fn(&Self) -> bool,
        is_data: impl Fn(&str) -> bool,
    ) -> Result<Option<Self>> {
        take_separator_line(input)?;
        let is_above = |text: &str| text.trim().is_empty() || is_aside(text) && !is_data(text);
        let mut above = 0;
        while above < MAX_PREAMBLE
            && input.peek_line(above)?.is_some_and(|line| is_above(line.text))
        {
            above += 1;
        }
        if is_json(input, above)? {
            return Self::of_json(input, is_header);
        }
        let (mut found, mut titles) = (None, 0);
        for skipped in 0..MAX_PREAMBLE {
            let Some(line) = input.peek_line(skipped)? else { break };
            if is_empty_row(line.text) {
                continue;
            }
            let (number, text) = (line.number, line.text.chars().take(1 << 16).collect::<String>());
            if let Some(header) = Self::of_r_table(input, skipped, &text, &is_header)? {
                found = Some(Self { preamble: titles, ..header });
                break;
            }
            let candidates = delimiters(input).into_iter().map(|delimiter| {
                let fields = Fields::of_line(&text, delimiter);
                let names = fields.iter().map(str::to_owned).collect();
                (fields.len(), Self::new(Records::Delimited(delimiter), names, number, input))
            });
            let best = candidates.filter(|(_, header)| is_header(header)).max_by_key(|c| c.0);
            match best.map(|(_, header)| Self { preamble: titles, ..header }) {
                // A line of one word may be a title, so a wider header under it wins.
                Some(header) if header.names.len() == 1 && found.is_none() => found = Some(header),
                Some(header) if header.names.len() > 1 => {
                    found = Some(header);
                    break;
                }
                _ if found.is_some() || is_data(&text) => break,
                _ => {}
            }
            titles += 1;
        }
        match (&found, input.options.column.clone()) {
            (Some(header), _) => {
                while input.line_number() <= header.line && input.next_line()?.is_some() {}
            }
            (None, Some(column)) => return Err(Self::missing(input, &[&column])),
            (None, None) => input.refuse_lone_header()?,
        }
        Ok(found)
    }

    /// The keys of the first row.
    fn of_json(input: &mut Input, is_header: impl Fn(&Self) -> bool) -> Result<Option<Self>> {
        let (mut objects, mut note) = (Objects::default(), None);
        let Some((line, mut object)) = objects.next(input)? else { return Ok(None) };
        let are_wanted = |names| {
            is_header(&Self::new(Records::Json(Objects::default(), None), names, line, input))
        };
        // An object that a path leads into is a row, however much it looks like a table.
        let is_row =
            input.options.column.as_deref().and_then(FieldPath::parse).is_some_and(|path| {
                json_members(&object).is_ok_and(|all| all.iter().any(|(key, _)| key == path.column))
            });
        if !is_row && let Some((mut rows, how)) = rows_of(&object, &are_wanted) {
            (object, note) = (rows.remove(0), Some(how));
            objects.queue(line, rows);
        }
        let members = json_members(&object).map_err(|error| input.fault(line, error))?;
        let names = members.into_iter().map(|(key, _)| key).collect();
        let records = Records::Json(objects, Some((line, object)));
        Ok(Some(Self { note, ..Self::new(records, names, line, input) }))
    }

    /// A header as R's `write.table` has it: spaces may separate its quoted names, and it names no
    /// column for the row's number. `text` is the line that comes after `skipped` others.
    fn of_r_table(
        input: &mut Input,
        skipped: usize,
        text: &str,
        is_header: impl Fn(&Self) -> bool,
    ) -> Result<Option<Self>> {
        let is_quoted = text.starts_with('"') && text.ends_with('"');
        let spaces = (is_quoted && input.options.delimiter.is_none()).then_some(b' ');
        for delimiter in delimiters(input).into_iter().chain(spaces) {
            let mut names: Vec<_> =
                Fields::of_line(text, delimiter).iter().map(str::to_owned).collect();
            let (width, number) = (names.len(), input.line_number() + skipped as u64);
            let mut header = Self::new(Records::Delimited(delimiter), names.clone(), number, input);
            if !is_header(&header) || header.is_exported() || !is_quoted && width < 2 {
                continue;
            }
            let row = input.peek_line(skipped + 1)?.map_or("", |line| line.text);
            let fields = Fields::of_line(row, delimiter);
            let is_numbered = fields.get(0) == "1"
                || row.starts_with('"') && fields.get(0).parse::<u64>().is_ok();
            let is_wider = fields.len() == width + 1 && !row.ends_with(char::from(delimiter));
            if is_numbered && is_wider && is_quoted == row.starts_with('"') {
                names.insert(0, String::new());
                header.rename(names);
                header.note = Some(
                    "the first column has no header, and is taken as R's row numbers".to_owned(),
                );
                return Ok(Some(header));
            }
            if delimiter == b' ' && width > 1 {
                return Ok(Some(header));
            }
        }
        Ok(None)
    }

    /// Whether the rows are JSON objects whose keys only number the columns of a matrix.
    pub(crate) fn is_matrix(&self) -> bool {
        matches!(self.records, Records::Json(..)) && are_numbered(&self.names)
    }

    /// The first line and the cells of such a matrix.
    pub(crate) fn into_matrix(
        self,
        input: &mut Input,
        remarks: &mut impl Remarks,
    ) -> Result<(u64, Cells)> {
        self.note.iter().try_for_each(|note| remarks.note(note))?;
        let mut rows = Cells::new();
        if let Records::Json(mut objects, mut next) = self.records {
            while let Some((line, object)) = next {
                let members = json_members(&object).map_err(|error| input.fault(line, error))?;
                let (keys, row): (Vec<_>, _) = members.into_iter().unzip();
                if keys != self.names {
                    let fault = "found other keys than the first row of the matrix has";
                    return Err(input.fault(line, fault));
                }
                if rows.len() * keys.len() >= MAX_JSON_CELLS {
                    return Err(input.fault(line, over_limit(MAX_JSON_CELLS, "cells")));
                }
                rows.push(row);
                next = objects.next(input)?;
            }
        }
        Ok((self.line, rows))
    }

    /// A header for a file that has none. `names` sees the fields of the first row and says what
    /// they are, or gives `None` if it cannot tell.
    pub fn assume(
        input: &mut Input,
        names: impl FnOnce(&[&str]) -> Option<&'static [&'static str]>,
    ) -> Result<Option<Self>> {
        if input.has_own_header() {
            return Ok(None);
        }
        input.skip_empty_lines()?;
        let delimiter = first_delimiter(input)?.unwrap_or(b',');
        let Some(line) = input.peek_line(0)? else { return Ok(None) };
        let (number, fields) = (line.number, Fields::of_line(line.text, delimiter));
        let names = names(&fields.iter().collect::<Vec<_>>());
        let names = names.map(|names| names.iter().map(|&name| name.to_owned()).collect());
        let guessed = if input.is_argument { 0 } else { fields.filled() };
        let header = |names| Self {
            guessed,
            ..Self::new(Records::Delimited(delimiter), names, number, input)
        };
        Ok(names.map(header))
    }

    /// The error for a file that has neither a header with one of `names` nor rows that are known.
    pub(crate) fn missing(input: &mut Input, names: &[&str]) -> Error {
        let line = input.line_number();
        let found = match input.peek_line(0) {
            Ok(first) => quote(first.map_or("", |line| line.text)),
            Err(error) => return error,
        };
        let names = one_of(names);
        let advice =
            format!("{OPTION}column names another, {OPTION}delimiter says what separates them");
        input.fault(line, format!("found {found}, expected a header with {names} ({advice})"))
    }

    /// Whether `export` wrote the file, so that every row is a puzzle and every name is meant.
    pub(super) fn is_exported(&self) -> bool {
        self.names.iter().any(|name| name == "result_status")
    }

    /// Whether it is a line of one word, which could as well be a title. The keys of JSON are no line.
    pub(crate) fn may_be_title(&self) -> bool {
        self.names.len() == 1 && matches!(self.records, Records::Delimited(_))
    }

    /// The names as written.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn has(&self, column: &Heading) -> bool {
        column.main && self.path.is_some() || self.positions(column).next().is_some()
    }

    /// Where the column stands, under the first of its names that the header has.
    pub(super) fn positions(&self, column: &Heading) -> impl Iterator<Item = usize> {
        let wanted = match &self.main {
            Some(main) if column.main => Some(main.clone()),
            _ => column
                .names
                .iter()
                .map(|name| fold_name(name))
                .find(|name| self.folded.contains(name) && self.main.as_ref() != Some(name)),
        };
        (0..self.folded.len()).filter(move |&at| Some(&self.folded[at]) == wanted.as_ref())
    }
}

fn delimiters(input: &Input) -> Vec<u8> {
    input.options.delimiter.map_or(DELIMITERS.to_vec(), |delimiter| vec![delimiter.0])
}

/// The delimiter that the user named, else that of the next line.
fn first_delimiter(input: &mut Input) -> Result<Option<u8>> {
    let named = input.options.delimiter.map(|delimiter| delimiter.0);
    let text = input.peek_line(0)?.map_or("", |line| line.text);
    Ok(named.or_else(|| delimiter_of(text)))
}

/// Takes leading blank lines and Excel's `sep=;` line.
fn take_separator_line(input: &mut Input) -> Result<()> {
    while let Some(line) = input.peek_line(0)? {
        match line.text.trim_matches(['"', ' ']).as_bytes() {
            [] => {}
            [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter, ..]
                if delimiter.is_ascii() =>
            {
                let delimiter = Delimiter(*delimiter);
                input.options.delimiter.get_or_insert(delimiter);
            }
            _ => break,
        }
        input.next_line()?;
    }
    Ok(())
}
