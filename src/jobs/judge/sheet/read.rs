//! Reading the rows of a sheet of answers.

use std::borrow::Cow;
use std::fmt::Display;

use puzzledb_games::model::{Error, OPTION, Result, Row, Rows, ValueRef, bail, fault, quote};
use puzzledb_games::read::{
    FieldPath, Header, Heading, Open, ReadOptions, Record, Refusal, Remarks, descend, extra_object,
    is_missing, members,
};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::columns::{
    Chosen, Headings, Labels, Layout, Sign, could_be_reply, is_header, is_no_reply,
    maybe_reference, refuse_record, which_reply,
};
use crate::files::Source;
use crate::jobs::judge::check::CheckOptions;

/// Some rows of a sheet.
pub(crate) struct Batch {
    /// An [`Entry`] each.
    rows: Rows,
    /// The key and value of each other field, row after row, if the rows are not being saved.
    others: Rows,
    /// The header or the path of the first of the puzzle's own columns.
    heading: String,
}

/// One row of a sheet.
pub(super) struct Entry<'a> {
    pub(super) line: i64,
    /// The puzzle's id or name, or in a column `puzzle` perhaps the puzzle itself.
    pub(super) label: &'a str,
    /// A column `puzzle` beside the one that was taken for the label.
    pub(super) rival: Option<&'a str>,
    /// What the player was asked, which may quote the puzzle.
    pub(super) prompt: Option<&'a str>,
    pub(super) reply: &'a str,
    pub(super) player: Option<&'a str>,
    /// These two are there if the row is being saved. `extra` is JSON, and `digest` stands for all its fields.
    pub(super) extra: Option<&'a str>,
    pub(super) digest: i64,
    /// The header or the path of the first of the puzzle's own columns.
    pub(super) heading: &'a str,
    /// The puzzle's own columns.
    written: Row<'a>,
    /// Where its other fields end.
    others_end: usize,
}

/// The columns of a [`Batch`] before the puzzle's own.
const FIXED: usize = 9;

impl Batch {
    /// Stored attempts as the rows of a sheet. Each has its number, id, player and reply.
    pub(super) fn of_attempts(attempts: &Rows, headings: Headings) -> Self {
        let mut rows = Rows::new(FIXED + headings.len());
        for [number, id, player, reply] in attempts.iter().map(|row| row.array()) {
            rows.push(number)
                .push_display(id)
                .push(ValueRef::Null)
                .push_display(reply)
                .push_display(player);
            rows.extend(std::iter::repeat_n(ValueRef::Null, 4 + headings.len()));
        }
        Self { rows, others: Rows::new(2), heading: String::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn entry(&self, at: usize) -> Entry<'_> {
        let ([line, label, rival, reply, player, extra, digest, others_end, prompt], written) =
            self.rows.row(at).split::<FIXED>();
        Entry {
            line: line.integer().unwrap_or(0),
            label: text(label).unwrap_or_default(),
            rival: text(rival),
            prompt: text(prompt),
            heading: &self.heading,
            reply: text(reply).unwrap_or_default(),
            player: text(player),
            extra: text(extra),
            digest: if let ValueRef::Integer(digest) = digest { digest } else { 0 },
            written,
            others_end: if let ValueRef::Integer(end) = others_end { end as usize } else { 0 },
        }
    }

    /// The columns of a row that are neither its label nor its answer.
    pub(super) fn others(&self, at: usize) -> impl Iterator<Item = [ValueRef<'_>; 2]> {
        let start = at.checked_sub(1).map_or(0, |before| self.entry(before).others_end);
        (start..self.entry(at).others_end).map(|field| self.others.row(field).array())
    }
}

impl<'a> Entry<'a> {
    /// The value under each of the kind's headings that the sheet has.
    pub(super) fn written(&self) -> Vec<Option<&'a str>> {
        self.written.values().map(text).collect()
    }

    /// Whether it has every one of them.
    pub(super) fn is_whole(&self) -> bool {
        self.written.values().all(|value| text(value).is_some())
    }
}

fn text(value: ValueRef<'_>) -> Option<&str> {
    if let ValueRef::Text(text) = value { Some(text) } else { None }
}

pub(crate) enum Event {
    /// It comes before any rows.
    Labels(Labels),
    Rows(Batch),
    Note(String),
    Refused(Refusal),
}

/// Gives `send` the rows of a sheet.
pub(super) fn read_sheet(
    (source, read): (&Source, &ReadOptions),
    options: &CheckOptions,
    headings: Headings,
    send: &mut dyn FnMut(Event) -> Result<()>,
) -> Result<()> {
    let chosen = Chosen { reply: read.column.as_deref(), puzzle: options.puzzle_column.as_deref() };
    let mut read = read.clone();
    // `result_id` may only say what a sheet's `id` is.
    read.column = chosen.reply.or(chosen.puzzle.filter(|&it| it != "result_id")).map(str::to_owned);
    let input = &mut source.open(&read)?;
    let is_header = |header: &Header| match read.column {
        Some(_) => header.has(&Heading::main(&[])),
        None => is_header(header.names(), headings),
    };
    let header = match Header::find(input, is_header, |_| false)? {
        Some(header) => Some(header),
        None => Header::assume(input, |fields| (fields.len() == 2).then_some(&["id", "answer"]))?,
    };
    let header = header.ok_or_else(|| {
        input.fault(1, format!("expected rows of `id,answer`, or a header with `answer` or `prediction` ({OPTION}column names another)"))
    })?;
    let mut reader = Reader {
        file: input.origin().file,
        skip_bad: read.skip_bad,
        chosen,
        options,
        headings,
        headers: Vec::new(),
        layout: None,
        first_player: None,
        filled: Vec::new(),
        batch: Batch {
            rows: Rows::new(FIXED + headings.len()),
            others: Rows::new(2),
            heading: String::new(),
        },
        send,
    };
    header.each(input, &mut reader, &[], |record, reader| reader.take(record))?;
    reader.refuse_empty_suspects()?;
    reader.flush()
}

/// The text under a header, or at the end of a path. Padding is no part of an id, a player or a reply.
fn field<'a>(record: &Record<'a>, name: &str) -> Option<Cow<'a, str>> {
    let under = |name: &str| record.all().find(|(key, _)| *key == name).map(|it| it.1.text.trim());
    under(name).map(Cow::Borrowed).or_else(|| {
        let FieldPath { column, steps } = FieldPath::parse(name)?;
        descend(under(column)?, &steps).map(Cow::Owned)
    })
}

/// The one reply in a column that may hold a list of samples, as `["..."]` is.
fn only_reply<'a>(mut reply: Cow<'a, str>, column: &str) -> Result<Cow<'a, str>> {
    let mut path = column.to_owned();
    while reply.starts_with('[') && column.ends_with('s') {
        let is_text = |value: &serde_json::Value| value.as_str().is_some_and(could_be_reply);
        match serde_json::from_str::<Vec<serde_json::Value>>(&reply).as_deref() {
            Ok([serde_json::Value::String(only)]) => return Ok(only.clone().into()),
            Ok([list]) if list[0].is_string() => reply = list.to_string().into(),
            Ok(list) if list.iter().any(is_text) => {
                bail!(
                    "found {} replies under {}, expected one; give each a row, or say {OPTION}column {path}.0",
                    list.len(),
                    quote(&path)
                );
            }
            _ => break,
        }
        path += ".0";
    }
    Ok(reply)
}

struct Reader<'a> {
    file: String,
    skip_bad: bool,
    chosen: Chosen<'a>,
    options: &'a CheckOptions,
    headings: Headings,
    /// All that have been met. A row of JSON may bring more.
    headers: Vec<String>,
    /// `None` before the first row, and after a doubt about the whole sheet, which no skipping of rows settles.
    layout: Option<Layout>,
    /// The first that a column named, although the options name one too.
    first_player: Option<String>,
    /// The layout's suspects that have had a value.
    filled: Vec<String>,
    batch: Batch,
    send: &'a mut dyn FnMut(Event) -> Result<()>,
}

impl Reader<'_> {
    fn take(&mut self, record: &Record) -> Result<()> {
        let layout = self.layout_for(record)?;
        let player = self.player(record, &layout)?;
        let taken = self.push(record, &layout, player.as_deref());
        self.layout = Some(layout);
        taken?;
        if self.batch.rows.is_full() || self.batch.others.is_full() { self.flush() } else { Ok(()) }
    }

    /// Takes the layout, once it is sure that this row fits it.
    fn layout_for(&mut self, record: &Record) -> Result<Layout> {
        let (old, known) = (self.layout.take(), self.headers.len());
        for (at, (key, _)) in record.all().enumerate() {
            if old.is_none()
                || self.headers.get(at).is_none_or(|it| it != key)
                    && !self.headers.iter().any(|it| it == key)
            {
                self.headers.push(key.to_owned());
            }
        }
        let keys = |name: &str| {
            members(&field(record, name).unwrap_or_default()).into_iter().map(|it| it.0).collect()
        };
        let of_all = || Layout::of(&self.headers, self.chosen, self.headings, &keys);
        let layout = match old {
            Some(old) if self.headers.len() == known => old,
            Some(old) => match of_all()? {
                new if new.reply != old.reply => {
                    return Err(which_reply(&[&old.reply, &new.reply]));
                }
                Layout { player, suspects, .. } => {
                    Layout { player: old.player.or(player), suspects, ..old }
                }
            },
            None => {
                let layout = of_all()?;
                (self.send)(Event::Labels(layout.labels.clone()))?;
                layout
            }
        };
        for (other, sign) in &layout.suspects {
            let value = field(record, other).unwrap_or_default();
            if sign.is_in(&value) {
                return Err(maybe_reference(&layout.reply, other));
            } else if !is_missing(&value) && !self.filled.contains(other) {
                self.filled.push(other.clone());
            }
        }
        if self.chosen.reply.is_none()
            && field(record, &layout.reply).is_some_and(|it| it.starts_with('{'))
        {
            let keys: Vec<_> = keys(&layout.reply);
            refuse_record(&layout.reply, &keys)?;
        }
        Ok(layout)
    }

    /// Fails if a column with nothing in it could be that of a model whose every call failed.
    fn refuse_empty_suspects(&self) -> Result<()> {
        let Some(Layout { reply, suspects, player, .. }) = &self.layout else { return Ok(()) };
        let is_empty = |(other, sign): &&(String, Sign)| {
            *sign != Sign::Prose
                && other.contains(char::is_alphabetic)
                && !is_no_reply(other)
                && Some(other) != player.as_ref()
                && !self.filled.contains(other)
        };
        match suspects.iter().find(is_empty) {
            Some((other, _)) => Err(which_reply(&[reply, other]).in_file(&self.file)),
            None => Ok(()),
        }
    }

    /// Whose a row is, if a column says so.
    fn player<'r>(&mut self, record: &Record<'r>, layout: &Layout) -> Result<Option<Cow<'r, str>>> {
        let Some(column) = layout.player.as_deref() else {
            return Ok(None);
        };
        let named = field(record, column).filter(|player| !player.is_empty());
        let given = self.options.named_player().filter(|_| self.options.save);
        let (Some(player), Some(given)) = (named.as_deref(), given) else {
            return Ok(named);
        };
        match (&self.first_player, layout.names_models()) {
            (None, true) => self.first_player = Some(player.to_owned()),
            (None, false) if player != given => {
                self.first_player = Some(player.to_owned());
                let (column, given) = (quote(column), quote(given));
                let note = format!(
                    "{}: the column {column} names the players; only rows without one go to {given}",
                    self.file
                );
                (self.send)(Event::Note(note))?;
            }
            (Some(first), true) if first != player => {
                bail!(
                    "found both {} and {} under {}, which {OPTION}save {given} would make one player; \
                     {OPTION}save with no name keeps them apart",
                    quote(first),
                    quote(player),
                    quote(column)
                );
            }
            _ => {}
        }
        Ok(named.filter(|_| !layout.names_models()))
    }

    fn push(&mut self, record: &Record, layout: &Layout, player: Option<&str>) -> Result<()> {
        let under = |name: &Option<String>| field(record, name.as_deref()?);
        let absent = |name: &str| fault!("found nothing under {}", quote(name));
        let reply = field(record, &layout.reply).ok_or_else(|| absent(&layout.reply))?;
        let reply = only_reply(reply, &layout.reply)?;
        let label = under(&layout.label)
            .filter(|it| !is_missing(it) || matches!(layout.labels, Labels::Names));
        let name = record.named().filter(|_| !matches!(layout.labels, Labels::Names));
        let others = name.map(|name| ("name", name)).into_iter().chain(record.extra());
        let others =
            others.filter(|&(key, _)| key != layout.reply && Some(key) != layout.label.as_deref());
        let (mut extra, mut digest) = (None, None);
        if self.options.save {
            let is_used = |key: &str| {
                layout.written.iter().flatten().any(|it| it == key)
                    || player.is_some() && layout.player.as_deref() == Some(key)
            };
            extra = extra_object(others.filter(|(key, _)| !is_used(key)));
            // Databases keep this fingerprint, which has never counted the padding of a column.
            let fields = record.all().map(|(_, value)| value.text.trim()).chain([&*reply]);
            digest =
                Some(fields.fold(0, |seed, text| xxh3_64_with_seed(text.as_bytes(), seed)) as i64);
        } else {
            for (key, value) in others {
                // Marking adds an `id` of its own.
                self.batch.others.push(if key == "id" { "sheet_id" } else { key }).push(value.text);
            }
        }
        let prompts = layout.prompts.iter().filter_map(|name| field(record, name));
        let prompt = prompts.reduce(|all, next| format!("{all}\n{next}").into());
        let Batch { rows, others, .. } = &mut self.batch;
        rows.push(record.fields().line())
            .push(label.as_deref())
            .push(under(&layout.rival).as_deref());
        rows.push(&*reply).push(player).push(extra.as_ref()).push(digest).push(others.len());
        rows.push(prompt.as_deref());
        for name in &layout.written {
            rows.push(under(name).as_deref());
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        let heading = self.layout.as_ref().and_then(|it| it.written[0].clone()).unwrap_or_default();
        let batch =
            Batch { rows: self.batch.rows.take(), others: self.batch.others.take(), heading };
        (self.send)(Event::Rows(batch))
    }
}

impl Remarks for Reader<'_> {
    /// What an import says of a table is about puzzles and their results, and does not apply.
    fn note(&mut self, _message: impl Display) -> Result<()> {
        Ok(())
    }

    fn refuse(&mut self, line: u64, row: &str, fault: Error) -> Result<()> {
        if !self.skip_bad || self.layout.is_none() && !self.headers.is_empty() {
            return Err(fault.on_line(&self.file, line));
        }
        (self.send)(Event::Refused(Refusal::new(&self.file, line, row, &fault)))
    }
}
