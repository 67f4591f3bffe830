//! The records under a header.

use std::collections::VecDeque;
use std::fmt::Display;

use super::fields::{Fields, MAX_COLUMNS};
use super::header::{Header, Heading, Records, fold_name};
use super::json::json_members;
use super::nested::opened;
use super::totals::is_total;
use crate::model::{Error, Result, Tabular, bail, counted, fault, fault_of, quote};
use crate::read::input::{Input, over_limit};
use crate::read::matrix::is_missing;
use crate::read::sink::{PuzzleSink, Remarks};
use crate::read::typed::{Field, FieldType, OwnedField};

/// Which field of a record is what.
struct Layout {
    /// For each of the kind's columns.
    columns: Vec<Option<usize>>,
    /// Which of those may be left empty.
    is_optional: Vec<bool>,
    name: Option<usize>,
    /// The fields to keep as they are, and their keys.
    extra: Vec<(usize, String)>,
    /// Fields under no name. One that turns out to hold something is kept too.
    unnamed: Vec<(usize, String)>,
}

impl Layout {
    fn new(header: &Header, columns: &[Heading]) -> Result<Self> {
        // An export adds its own columns to those that were imported.
        if header.names.len() > MAX_COLUMNS * if header.is_exported() { 2 } else { 1 } {
            return Err(Error::input(over_limit(MAX_COLUMNS, "columns")));
        }
        let position = |column: &Heading| match header.positions(column).collect::<Vec<_>>()[..] {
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
            if columns.contains(&Some(at)) || name == Some(at) || is_result(title) {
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
        Ok(Self { columns, is_optional, name, extra, unnamed })
    }
}

/// Whether `export` writes a column of this name for a result.
fn is_result(title: &str) -> bool {
    title.get(..7).is_some_and(|start| start.eq_ignore_ascii_case("result_"))
}

/// One row of a table.
pub struct Record<'a> {
    fields: &'a Fields,
    layout: &'a Layout,
    header: &'a Header,
}

impl<'a> Record<'a> {
    /// The text under the kind's column number `column`; empty if the file lacks the column, or if
    /// the column is optional and has a missing value such as `NA`.
    #[inline]
    pub(crate) fn get(&self, column: usize) -> &'a str {
        let text = self.layout.columns[column].map_or("", |at| self.fields.get(at));
        if self.layout.is_optional[column] && is_missing(text) { "" } else { text }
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
        match self.layout.columns[column] {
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
        let field @ Field { text: name, of } = self.fields.field(self.layout.name?);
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
        let fields = self.fields;
        let unnamed = self.layout.unnamed.iter().filter(move |&&(at, _)| match fields.get(at) {
            text if at == 0 => !text.bytes().all(|byte| byte.is_ascii_digit()),
            text => !text.is_empty(),
        });
        let kept = self.layout.extra.iter().chain(unnamed);
        kept.map(move |(at, key)| (key.as_str(), fields.field(*at)))
    }
}

impl Header {
    /// Reads a puzzle from each record, with its name and its other columns.
    pub(crate) fn read<P: Tabular + Send + Sync + 'static>(
        self,
        input: &mut Input,
        sink: &mut PuzzleSink<P>,
        columns: &[Heading],
        mut parse: impl FnMut(&Record) -> Result<P>,
    ) -> Result<()> {
        self.each(input, sink, columns, |record, sink| {
            sink.keep(record.name(), record.extra(), parse(record)?)
        })
    }

    /// Calls `visit` on each record that is not empty. An input error refuses that record.
    pub fn each<R: Remarks>(
        self,
        input: &mut Input,
        sink: &mut R,
        columns: &[Heading],
        mut visit: impl FnMut(&Record, &mut R) -> Result<()>,
    ) -> Result<()> {
        if self.is_exported() {
            input.expect_export();
        }
        match self.path.clone().filter(|_| !columns.is_empty()) {
            Some(path) => self.visit_opened(&path, input, sink, columns, &mut visit)?,
            None => self.visit_records(input, sink, columns, visit)?,
        }
        input.take_notes().iter().try_for_each(|note| sink.note(note))
    }

    /// Visits each record with the object that `path` leads into [`opened`].
    fn visit_opened<R: Remarks>(
        self,
        path: &str,
        input: &mut Input,
        sink: &mut R,
        columns: &[Heading],
        visit: &mut dyn FnMut(&Record, &mut R) -> Result<()>,
    ) -> Result<()> {
        let (mut header, mut fields) = (self.opened(input), Fields::new(b','));
        let mut layout = Layout::new(&header, &[])?;
        self.visit_records(input, sink, &[], |record, sink| {
            let row = record.all().map(|(key, value)| (key.to_owned(), value.into())).collect();
            let row =
                opened(row, path).ok_or_else(|| fault!("found nothing under {}", quote(path)))?;
            fields.clear(record.fields.line());
            fields.set_raw(record.fields.raw());
            header.adopt(row, &mut fields, &mut layout, columns)?;
            visit(&Record { fields: &fields, layout: &layout, header: &header }, sink)
        })
    }

    fn visit_records<R: Remarks>(
        mut self,
        input: &mut Input,
        sink: &mut R,
        columns: &[Heading],
        mut visit: impl FnMut(&Record, &mut R) -> Result<()>,
    ) -> Result<()> {
        let mut layout =
            Layout::new(&self, columns).map_err(|error| input.fault(self.line, error))?;
        self.remark(sink, !columns.is_empty())?;
        let delimiter =
            if let Records::Delimited(delimiter) = self.records { delimiter } else { b',' };
        let mut fields = Fields::new(delimiter);
        let absent = columns.iter().zip(&layout.columns).filter(|(_, at)| at.is_none());
        let mut absent: Vec<_> =
            absent.filter_map(|(column, _)| Some((column.names[0], column.resembles?))).collect();
        let (mut unquoted, mut is_first) = (VecDeque::new(), true);
        // How many empty rows of typed fields were skipped, and how many of those had a row under them.
        let (mut empty, mut gaps) = (0, 0);
        loop {
            let shape = match &mut self.records {
                Records::Delimited(_) => {
                    if !self.next_record(input, &mut fields, &mut unquoted, sink)? {
                        return Ok(());
                    }
                    // A table that is pasted from a chat ends with the fence of its block.
                    if fields.filled() == 0 || self.preamble > 0 && fields.raw().trim() == "```" {
                        continue;
                    }
                    if !std::mem::take(&mut is_first) && self.holds_totals(&fields) {
                        sink.note(format!("line {} holds totals, and is skipped", fields.line()))?;
                        continue;
                    }
                    self.fit(&mut fields).map(|()| fields.unguard_inside())
                }
                Records::Schema | Records::Sheet => {
                    let is_sheet = matches!(self.records, Records::Sheet);
                    if !fields.read(input)? {
                        return match if is_sheet { gaps } else { empty } {
                            0 => Ok(()),
                            rows => sink.note(format!("skipped {}", counted(rows, "empty row"))),
                        };
                    }
                    // A sheet cannot tell a row of nulls from a gap.
                    if fields.filled() == 0 && (is_sheet || !self.keeps_every_row) {
                        empty += 1;
                        continue;
                    }
                    if self.keeps_every_row {
                        gaps = empty;
                    }
                    if is_sheet && !std::mem::take(&mut is_first) && self.holds_totals(&fields) {
                        let row = fields.line();
                        if !self.keeps_every_row {
                            sink.note(format!("row {row} holds totals, and is skipped"))?;
                            continue;
                        }
                        sink.note(format!("row {row} seems to hold totals, and is kept"))?;
                    }
                    self.refuse_outside(&fields)
                }
                Records::Json(objects, first) => {
                    let next = first.take().map_or_else(|| objects.next(input), |it| Ok(Some(it)));
                    let Some((line, object)) = next? else { return Ok(()) };
                    fields.clear(line);
                    fields.set_raw(&object);
                    json_members(&object)
                        .and_then(|row| self.adopt(row, &mut fields, &mut layout, columns))
                }
            };
            let record = Record { fields: &fields, layout: &layout, header: &self };
            let likeness = |&(name, resembles): &(&'static str, fn(&str) -> bool)| {
                record
                    .extra()
                    .find(|(_, value)| resembles(value.text.trim()))
                    .map(|(key, _)| (name, key))
            };
            if let Some((name, key)) = absent.iter().find_map(likeness) {
                let key = quote(key);
                sink.note(format!("the column {key} is only kept as extra; call it `{name}` if it is part of the puzzle"))?;
                absent.retain(|&(other, _)| other != name);
            }
            match fault_of(shape.and_then(|()| visit(&record, sink)))? {
                Ok(()) => {}
                // Files joined end to end.
                Err(_) if fields.iter().eq(self.names.iter().map(|name| name.trim())) => {
                    let line = fields.line();
                    sink.note(format!("line {line} repeats the header, and is skipped"))?;
                }
                Err(fault) => {
                    let fault = if let Some(it) = input.sheet() { it.place(fault) } else { fault };
                    sink.refuse(fields.line(), fields.raw(), fault)?
                }
            }
        }
    }

    /// Reads the next delimited record, and says whether there was one.
    ///
    /// Two stray quotes can enclose whole rows. Tab-separated files seldom quote anything, so there
    /// the rows go to `unquoted`, to be read a line at a time.
    fn next_record(
        &self,
        input: &mut Input,
        fields: &mut Fields,
        unquoted: &mut VecDeque<(u64, String)>,
        sink: &mut impl Remarks,
    ) -> Result<bool> {
        if unquoted.is_empty() {
            if !fields.read(input)? {
                return Ok(false);
            }
            let (first, last) = (fields.line(), input.line_number() - 1);
            let Records::Delimited(delimiter) = self.records else { return Ok(true) };
            let is_row = |line: &str| line.split(char::from(delimiter)).count() == self.names.len();
            if last <= first || self.names.len() < 2 || !fields.raw().lines().all(is_row) {
                return Ok(true);
            }
            if delimiter != b'\t' {
                let note = format!(
                    "quotes make one row of lines {first} to {last}, though each looks like a row; \
                     if they are, remove the quote on line {first}"
                );
                return sink.note(note).map(|()| true);
            }
            sink.note(format!(
                "lines {first} to {last} are each a row, so their quotes are read as text"
            ))?;
            unquoted.extend((first..).zip(fields.raw().lines().map(str::to_owned)));
        }
        Ok(unquoted.pop_front().map(|(number, line)| fields.read_unquoted(number, &line)).is_some())
    }

    /// Whether a record is `Total` and a few numbers.
    fn holds_totals(&self, fields: &Fields) -> bool {
        let is_sum = |text: &str| text.len() < 16 && text.replace(',', ".").parse::<f64>().is_ok();
        let mut words = fields.iter().filter(|text| !is_missing(text) && !is_sum(text));
        words.next().is_some_and(is_total) && words.next().is_none() && !self.is_exported()
    }

    /// Says what is being left out. Only a table `of_puzzles` has results to leave.
    fn remark(&self, sink: &mut impl Remarks, of_puzzles: bool) -> Result<()> {
        self.note.iter().try_for_each(|note| sink.note(note))?;
        if self.preamble > 0 {
            let line = self.line;
            sink.note(format!("the header is on line {line}; the text above it is skipped"))?;
        }
        if let Some(names) = self.names.get(..self.guessed).filter(|names| names.len() > 1) {
            let names = names.join(",");
            sink.note(format!("there is no header, so the columns are read as {names}"))?;
        }
        match self.names.iter().find(|name| is_result(name)) {
            Some(name) if of_puzzles && !self.is_exported() => sink.note(format!(
                "the column {} is ignored, as are all that start with `result_`",
                quote(name)
            )),
            _ => Ok(()),
        }
    }

    /// Checks that a typed row has nothing to the right of the header.
    fn refuse_outside(&self, fields: &Fields) -> Result<()> {
        match (self.names.len()..fields.len()).find(|&at| !fields.get(at).is_empty()) {
            Some(at) => Err(fault!(
                "found {} outside the table; clear it, or give its column a header",
                quote(fields.get(at))
            )
            .in_column(at + 1, None)),
            None => Ok(()),
        }
    }

    /// Checks that a record is no wider than the header.
    fn fit(&self, fields: &mut Fields) -> Result<()> {
        let (found, expected) = (fields.filled(), self.names.len());
        let is_cut = |field: &str| field.starts_with(['[', '{']) && !field.ends_with([']', '}']);
        let may_hold_lists = |raw: &str| {
            let is_balanced = raw.matches(['[', '{']).count() == raw.matches([']', '}']).count();
            is_balanced && !raw.contains('"') && !self.is_exported()
        };
        if found > expected
            || (found > 1 && fields.iter().any(is_cut) && may_hold_lists(fields.raw()))
        {
            fields.split(true);
        }
        if fields.filled() > expected {
            bail!(
                "found {found} fields, expected {expected}; put quotes around a field that holds \
                 the delimiter, or name the extra columns in a header"
            );
        }
        Ok(())
    }

    /// Takes the keys of a JSON object as the header, and its values as the fields.
    fn adopt(
        &mut self,
        members: Vec<(String, OwnedField)>,
        fields: &mut Fields,
        layout: &mut Layout,
        columns: &[Heading],
    ) -> Result<()> {
        let (keys, values): (Vec<_>, Vec<_>) = members.into_iter().unzip();
        values.iter().for_each(|value| fields.push_typed(value.as_field()));
        if keys != self.names {
            let known = std::mem::take(&mut self.names);
            self.rename(keys);
            *layout = Layout::new(self, columns).inspect_err(|_| self.rename(known))?;
        }
        Ok(())
    }
}
