//! Going through the records under a header, past the rows that are none.

use std::collections::VecDeque;

use super::fields::Fields;
use super::header::{Header, Heading, Records};
use super::json::json_members;
use super::nested::opened;
use super::records::{Places, Record, is_result};
use super::totals::is_total;
use crate::model::{Result, Tabular, bail, counted, fault, fault_of, quote};
use crate::read::cell::is_missing;
use crate::read::input::Input;
use crate::read::sink::{PuzzleSink, Remarks};
use crate::read::typed::OwnedField;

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
        let Some(path) = self.path.clone().filter(|_| !columns.is_empty()) else {
            return Table::new(self, columns, input)?.each(input, sink, &mut visit);
        };
        // The object that the path leads into is a record of another table.
        let inner = Header::new(Records::Schema, Vec::new(), self.line, input);
        let mut inner = Table { columns, ..Table::new(inner, &[], input)? };
        Table::new(self, &[], input)?.each(input, sink, &mut |record, sink| {
            let row = record.all().map(|(key, value)| (key.to_owned(), value.into())).collect();
            let row =
                opened(row, &path).ok_or_else(|| fault!("found nothing under {}", quote(&path)))?;
            inner.fields.start(record.fields.line(), record.fields.raw());
            inner.adopt(row)?;
            visit(&inner.record(), sink)
        })
    }
}

/// A table that is being read.
struct Table<'a> {
    header: Header,
    columns: &'a [Heading],
    places: Places,
    fields: Fields,
    /// Lines that are each a row, though stray quotes enclose them.
    unquoted: VecDeque<(u64, String)>,
    has_begun: bool,
    /// How many empty rows were skipped since the last record, and how many before it were worth a note.
    empty: usize,
    lost: usize,
}

impl<'a> Table<'a> {
    fn new(header: Header, columns: &'a [Heading], input: &Input) -> Result<Self> {
        let places = Places::new(&header, columns).map_err(|it| input.fault(header.line, it))?;
        let fields =
            Fields::new(if let Records::Delimited(it) = header.records { it } else { b',' });
        let (unquoted, has_begun, empty, lost) = Default::default();
        Ok(Self { header, columns, places, fields, unquoted, has_begun, empty, lost })
    }

    fn record(&self) -> Record<'_> {
        Record { fields: &self.fields, places: &self.places, header: &self.header }
    }

    fn each<R: Remarks>(
        mut self,
        input: &mut Input,
        sink: &mut R,
        visit: &mut impl FnMut(&Record, &mut R) -> Result<()>,
    ) -> Result<()> {
        self.header.notes.iter().try_for_each(|note| sink.note(note))?;
        // Only a table of puzzles has results to leave out.
        if let Some(name) = self.header.names.iter().find(|name| is_result(name))
            && !(self.columns.is_empty() || self.header.is_exported())
        {
            let name = quote(name);
            sink.note(format!(
                "the column {name} is ignored, as are all that start with `result_`"
            ))?;
        }
        let absent = self.columns.iter().filter(|column| !self.header.has(column));
        let mut absent = Vec::from_iter(absent.filter_map(|it| Some((it.names[0], it.resembles?))));
        while let Some(shape) = self.next(input, sink)? {
            let (record, fields) = (self.record(), &self.fields);
            let likeness = |&(name, resembles): &(&'static str, fn(&str) -> bool)| {
                Some((name, quote(record.extra().find(|(_, it)| resembles(it.text.trim()))?.0)))
            };
            if let Some((name, key)) = absent.iter().find_map(likeness) {
                sink.note(format!("the column {key} is only kept as extra; call it `{name}` if it is part of the puzzle"))?;
                absent.retain(|&(other, _)| other != name);
            }
            let Err(fault) = fault_of(shape.and_then(|()| visit(&record, sink)))? else { continue };
            // Files joined end to end.
            if fields.iter().eq(self.header.names.iter().map(|name| name.trim())) {
                sink.note(format!("line {} repeats the header, and is skipped", fields.line()))?;
            } else {
                let fault = if let Some(it) = input.sheet() { it.place(fault) } else { fault };
                sink.refuse(fields.line(), fields.raw(), fault)?;
            }
        }
        if self.lost > 0 {
            sink.note(format!("skipped {}", counted(self.lost, "empty row")))?;
        }
        input.take_notes().iter().try_for_each(|note| sink.note(note))
    }

    /// Reads the next record, if there is one, and says whether it has the table's shape.
    fn next(&mut self, input: &mut Input, sink: &mut impl Remarks) -> Result<Option<Result<()>>> {
        if let Records::Json(objects) = &mut self.header.records {
            let Some((line, object)) = objects.next(input)? else { return Ok(None) };
            self.fields.start(line, &object);
            return Ok(Some(json_members(&object).and_then(|row| self.adopt(row))));
        }
        while self.read(input, sink)? {
            if !self.is_skipped(sink)? {
                return Ok(Some(if input.is_typed() { self.refuse_outside() } else { self.fit() }));
            }
        }
        Ok(None)
    }

    /// Reads the next row, and says whether there was one.
    ///
    /// Two stray quotes can enclose whole rows. Tab-separated files seldom quote anything, so there
    /// those are read a line at a time.
    fn read(&mut self, input: &mut Input, sink: &mut impl Remarks) -> Result<bool> {
        let (fields, width) = (&mut self.fields, self.header.names.len());
        if let Some((number, line)) = self.unquoted.pop_front() {
            fields.start(number, &line);
            line.split('\t').for_each(|field| fields.push(field.into()));
            return Ok(true);
        }
        let is_there = fields.read(input)?;
        let (first, last) = (fields.line(), input.line_number() - 1);
        match self.header.records {
            Records::Delimited(delimiter)
                if last > first
                    && width > 1
                    && fields
                        .raw()
                        .lines()
                        .all(|it| it.split(char::from(delimiter)).count() == width) =>
            {
                if delimiter == b'\t' {
                    sink.note(format!(
                        "lines {first} to {last} are each a row, so their quotes are read as text"
                    ))?;
                    self.unquoted.extend((first..).zip(fields.raw().lines().map(str::to_owned)));
                    return self.read(input, sink);
                }
                sink.note(format!(
                    "quotes make one row of lines {first} to {last}, though each looks like a row; \
                     if they are, remove the quote on line {first}"
                ))?;
            }
            _ => {}
        }
        Ok(is_there)
    }

    /// Whether the row is empty, holds totals, or is the fence that ends a table pasted from a chat.
    fn is_skipped(&mut self, sink: &mut impl Remarks) -> Result<bool> {
        let Header { records, keeps_every_row, is_under_text, .. } = &self.header;
        let (is_empty, line) = (self.fields.filled() == 0, self.fields.line());
        let is_sheet = matches!(records, Records::Sheet);
        if matches!(records, Records::Schema) {
            self.lost += usize::from(is_empty && !keeps_every_row);
            return Ok(is_empty && !keeps_every_row);
        } else if is_empty || *is_under_text && !is_sheet && self.fields.raw().trim() == "```" {
            // A sheet cannot tell a row of nulls from a gap.
            self.empty += usize::from(is_sheet && *keeps_every_row);
            return Ok(true);
        }
        self.lost += std::mem::take(&mut self.empty);
        if !std::mem::replace(&mut self.has_begun, true) || !self.holds_totals() {
            return Ok(false);
        } else if is_sheet && *keeps_every_row {
            return sink
                .note(format!("row {line} seems to hold totals, and is kept"))
                .map(|()| false);
        }
        let row = if is_sheet { "row" } else { "line" };
        sink.note(format!("{row} {line} holds totals, and is skipped")).map(|()| true)
    }

    /// Whether the row is `Total` and a few numbers.
    fn holds_totals(&self) -> bool {
        let is_number = |text: &str| text.parse::<f64>().is_ok();
        let is_sum = |text: &str| {
            text.len() < 16
                && (is_number(text) || text.contains(',') && is_number(&text.replace(',', ".")))
        };
        if !self.fields.has_any(*b"tT") && !self.fields.has_any(*b"mM") {
            // Every word for a total has one of those letters, and most rows have none.
            return false;
        }
        let mut words = self.fields.iter().filter(|text| !is_missing(text) && !is_sum(text));
        words.next().is_some_and(is_total) && words.next().is_none() && !self.header.is_exported()
    }

    /// Checks that a typed row has nothing to the right of the header.
    fn refuse_outside(&self) -> Result<()> {
        let mut outside = self.header.names.len()..self.fields.len();
        let Some(at) = outside.find(|&at| !self.fields.get(at).is_empty()) else { return Ok(()) };
        let found = quote(self.fields.get(at));
        let fault =
            fault!("found {found} outside the table; clear it, or give its column a header");
        Err(fault.in_column(at + 1, None))
    }

    /// Checks that a record of text is no wider than the header.
    fn fit(&mut self) -> Result<()> {
        let (fields, expected) = (&mut self.fields, self.header.names.len());
        let is_cut = |field: &str| field.starts_with(['[', '{']) && !field.ends_with([']', '}']);
        let may_hold_lists = |raw: &str| {
            let is_balanced = raw.matches(['[', '{']).count() == raw.matches([']', '}']).count();
            is_balanced && !raw.contains('"') && !self.header.is_exported()
        };
        let found = fields.filled();
        if found > expected
            || found > 1
                && fields.has_any(*b"[{")
                && fields.iter().any(is_cut)
                && may_hold_lists(fields.raw())
        {
            fields.join_lists();
            if fields.filled() > expected {
                bail!(
                    "found {found} fields, expected {expected}; put quotes around a field that holds \
                     the delimiter, name the extra columns in a header, or remove any title above it"
                );
            }
        }
        fields.unguard_inside();
        Ok(())
    }

    /// Takes the keys of a JSON object as the header, and its values as the fields.
    fn adopt(&mut self, members: Vec<(String, OwnedField)>) -> Result<()> {
        members.iter().for_each(|(_, value)| self.fields.push(value.as_field()));
        if !members.iter().map(|(key, _)| key).eq(&self.header.names) {
            let known = std::mem::take(&mut self.header.names);
            self.header.rename(members.into_iter().map(|(key, _)| key).collect());
            let places = Places::new(&self.header, self.columns);
            self.places = places.inspect_err(|_| self.header.rename(known))?;
        }
        Ok(())
    }
}
