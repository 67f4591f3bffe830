//! Finding a table's header and delimiter, and matching its names to a kind's columns.

use unicode_normalization::UnicodeNormalization;

use super::fields::{DELIMITERS, Fields, delimiter_of};
use super::json::{Objects, is_json, json_members};
use super::json_tables::{BY_COLUMNS, rows_of};
use super::nested::FieldPath;
use crate::model::{Error, OPTION, Result, one_of, quote};
use crate::read::guard::{unguard, unguard_inside};
use crate::read::input::{Input, is_aside, is_empty_row, over_limit};
use crate::read::lists::Cells;
use crate::read::matrix::are_numbered;
use crate::read::options::Delimiter;
use crate::read::sink::Remarks;
use crate::read::typed::FieldType;

/// How many lines of titles and comments may stand above a header.
const MAX_PREAMBLE: usize = 50;

/// How much of a line is looked at for a header.
const MAX_HEADER: usize = 1 << 16;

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
    /// The rows of a file that names its columns.
    Schema,
    /// The rows of a sheet.
    Sheet,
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
    /// That value as it was given.
    given: Option<String>,
    /// The same, if it is a path into one of the columns.
    pub(super) path: Option<String>,
    pub(super) line: u64,
    /// How many more lines it takes, because a name has a line break.
    breaks: u64,
    /// Whether rows that are empty or hold totals are data too, where the file is not mere text.
    pub(super) keeps_every_row: bool,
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
            given: input.options.column.clone(),
            line,
            breaks: 0,
            keeps_every_row: false,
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
            Records::Delimited(_) => unguard_inside(unguard(name)).into_owned(),
            _ => name.clone(),
        };
        self.names = names.iter().map(plain).collect();
        self.folded = names.iter().map(|name| fold_name(name)).collect();
    }

    /// Looks for the first line that `is_header` accepts, and takes it with all above it.
    ///
    /// If a line that `is_data` accepts comes first, the file has no header and only its leading
    /// blank lines are taken. JSON objects always have one: their keys. The names of a schema are its only candidate.
    pub fn find(
        input: &mut Input,
        is_header: impl Fn(&Self) -> bool,
        is_data: impl Fn(&str) -> bool,
    ) -> Result<Option<Self>> {
        let found = match input.schema() {
            Some(names) => {
                Some(Self::new(Records::Schema, names.to_vec(), 1, input)).filter(&is_header)
            }
            None => {
                take_separator_line(input)?;
                if !input.is_typed() && starts_as_json(input, &is_data)? {
                    return Self::of_json(input, is_header);
                }
                Self::search(input, &is_header, &is_data)?
            }
        };
        match (&found, input.options.column.clone(), input.schema()) {
            (Some(header), ..) => {
                let last = header.line + header.breaks;
                while input.line_number() <= last && input.next_line()?.is_some() {}
            }
            (None, Some(column), _) => return Err(Self::missing(input, &[&column])),
            // Its name must not be read as a puzzle, or as a row of one.
            (None, None, Some([only])) if input.has_own_header() => {
                let name = quote(only);
                return Err(input.fault(1, format!("found only the column {name}; if it holds the puzzles, name it with {OPTION}column")));
            }
            _ => {}
        }
        Ok(found)
    }

    /// The header of a sheet or of delimited text, which may stand under titles. It takes no line.
    fn search(
        input: &mut Input,
        is_header: &dyn Fn(&Self) -> bool,
        is_data: &dyn Fn(&str) -> bool,
    ) -> Result<Option<Self>> {
        let (mut found, mut titles) = (None, 0);
        for skipped in 0..MAX_PREAMBLE {
            let Some(line) = input.peek_line(skipped)? else { break };
            if is_empty_row(line.text) {
                continue;
            }
            let text: String = line.text.chars().take(MAX_HEADER).collect();
            let best = if input.is_typed() {
                let Some(header) = Self::of_sheet(input, skipped)? else {
                    titles += 1;
                    continue;
                };
                Some(header).filter(is_header)
            } else if let Some(header) = Self::of_r_table(input, skipped, &text, is_header)? {
                return Ok(Some(Self { preamble: titles, ..header }));
            } else {
                Self::of_delimited(input, skipped, &text, is_header)?
            };
            match best.map(|header| Self { preamble: titles, ..header }) {
                // A line of one word may be a title, so a wider header under it wins.
                Some(header) if header.names.len() == 1 && found.is_none() => found = Some(header),
                Some(header) if header.names.len() > 1 => return Ok(Some(header)),
                _ if found.is_some() || is_data(&text) => break,
                _ => {}
            }
            titles += 1;
        }
        Ok(found)
    }

    /// The row of a sheet that comes after `skipped` others, unless it only groups the names below it: its cells
    /// are merged across them, and they are all text.
    fn of_sheet(input: &mut Input, skipped: usize) -> Result<Option<Self>> {
        let mut fields = Fields::new(b',');
        fields.peek_typed(input, skipped)?;
        let names = (0..fields.filled()).map(|at| fields.field(at).text.to_owned()).collect();
        let header = Self::new(Records::Sheet, names, fields.line(), input);
        let is_grouping =
            header.names.windows(2).any(|pair| pair[0] == pair[1] && !pair[0].is_empty())
                && fields.peek_typed(input, skipped + 1)?
                && (0..header.names.len()).all(|at| fields.field(at).of == FieldType::Text);
        Ok((!is_grouping).then_some(header))
    }

    /// The widest header that any delimiter makes of `text`, the line that comes after `skipped` others.
    fn of_delimited(
        input: &mut Input,
        skipped: usize,
        text: &str,
        is_header: &dyn Fn(&Self) -> bool,
    ) -> Result<Option<Self>> {
        let (number, mut candidates) = (input.line_number() + skipped as u64, Vec::new());
        for delimiter in delimiters(input) {
            let (mut record, mut breaks) = (text.to_owned(), 0);
            while Fields::is_unfinished(&record, delimiter) {
                breaks += 1;
                match input.peek_line(skipped + breaks)? {
                    Some(next)
                        if breaks < MAX_PREAMBLE && record.len() + next.text.len() < MAX_HEADER =>
                    {
                        record.extend(["\n", next.text]);
                    }
                    _ => {
                        (record, breaks) = (text.to_owned(), 0);
                        break;
                    }
                }
            }
            let fields = Fields::of_line(&record, delimiter);
            let names = fields.iter().map(str::to_owned).collect();
            let header = Self::new(Records::Delimited(delimiter), names, number, input);
            candidates.push((fields.len(), Self { breaks: breaks as u64, ..header }));
        }
        let best = candidates.into_iter().filter(|(_, it)| is_header(it)).max_by_key(|it| it.0);
        Ok(best.map(|(_, header)| header))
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
            match objects.next(input)? {
                // So is one that has others after it.
                Some((next, second)) => objects.queue(next, vec![second]),
                None => {
                    (object, note) = (rows.remove(0), Some(how));
                    objects.queue(line, rows);
                }
            }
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

    pub(crate) fn is_json(&self) -> bool {
        matches!(self.records, Records::Json(..))
    }

    /// Whether the rows are JSON objects whose keys only number the columns of a matrix.
    pub(crate) fn is_matrix(&self) -> bool {
        self.is_json() && are_numbered(&self.names)
    }

    /// Whether the names are the keys of one object that holds the whole table.
    pub(crate) fn is_keyed(&self) -> bool {
        self.note.as_deref() == Some(BY_COLUMNS)
    }

    /// The first line and the cells of such a matrix.
    pub(crate) fn into_matrix(
        self,
        input: &mut Input,
        remarks: &mut impl Remarks,
    ) -> Result<(u64, Cells)> {
        self.note.iter().filter(|_| !self.is_keyed()).try_for_each(|note| remarks.note(note))?;
        let mut rows = Cells::new();
        if let Records::Json(mut objects, mut next) = self.records {
            while let Some((line, object)) = next {
                let members = json_members(&object).map_err(|error| input.fault(line, error))?;
                let members = members.into_iter().map(|(key, value)| (key, value.text));
                let (keys, row): (Vec<_>, _) = members.unzip();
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
        let (number, mut fields) = (input.line_number(), Fields::new(b','));
        let records = if fields.peek_typed(input, 0)? {
            if input.sheet().is_some() { Records::Sheet } else { Records::Schema }
        } else {
            let delimiter = first_delimiter(input)?.unwrap_or(b',');
            let Some(line) = input.peek_line(0)? else { return Ok(None) };
            fields = Fields::of_line(line.text, delimiter);
            Records::Delimited(delimiter)
        };
        let names = names(&fields.iter().collect::<Vec<_>>());
        let names = names.map(|names| names.iter().map(|&name| name.to_owned()).collect());
        let guessed = if input.is_argument { 0 } else { fields.filled() };
        Ok(names.map(|names| Self { guessed, ..Self::new(records, names, number, input) }))
    }

    /// The error for a file that has neither a header with one of `names` nor rows that are known.
    pub(crate) fn missing(input: &mut Input, names: &[&str]) -> Error {
        let (line, found) = match input.schema() {
            Some(names) => (1, format!("the columns {}", quote(&names.join(",")))),
            None => match (input.line_number(), input.peek_line(0)) {
                (line, Ok(first)) => (line, quote(first.map_or("", |line| line.text))),
                (_, Err(error)) => return error,
            },
        };
        let (names, mut advice) = (one_of(names), format!("{OPTION}column names another"));
        if !input.is_typed() {
            advice += &format!(", {OPTION}delimiter says what separates them");
        }
        input.fault(line, format!("found {found}, expected a header with {names} ({advice})"))
    }

    /// Whether `export` wrote the file, so that every row is a puzzle and every name is meant.
    pub(crate) fn is_exported(&self) -> bool {
        self.names.iter().any(|name| name == "result_status")
    }

    /// Whether it is a line of one word, which could as well be a title. The keys of JSON and the names of a
    /// schema are no line.
    pub(crate) fn may_be_title(&self) -> bool {
        self.names.len() == 1 && matches!(self.records, Records::Delimited(_) | Records::Sheet)
    }

    /// The names as written.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn has(&self, column: &Heading) -> bool {
        column.main && self.path.is_some() || self.positions(column).next().is_some()
    }

    /// What the column may be called, for a message.
    pub(super) fn expected(&self, column: &Heading) -> String {
        self.given.as_deref().filter(|_| column.main).map_or_else(|| one_of(column.names), quote)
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

/// Whether JSON objects come next, perhaps under comments.
fn starts_as_json(input: &mut Input, is_data: impl Fn(&str) -> bool) -> Result<bool> {
    let is_above = |text: &str| text.trim().is_empty() || is_aside(text) && !is_data(text);
    let mut above = 0;
    while above < MAX_PREAMBLE && input.peek_line(above)?.is_some_and(|line| is_above(line.text)) {
        above += 1;
    }
    is_json(input, above)
}

/// Takes leading blank lines and Excel's `sep=;` line.
pub(in crate::read) fn take_separator_line(input: &mut Input) -> Result<()> {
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
