//! Marking a class's answers: a file of them in, and a row for each out.

use std::fmt::Display;

use super::check::check;
use crate::formats::read::{Header, Heading, Input, ReadOptions, Remarks, Source, fold_name};
use crate::kinds::Kind;
use crate::model::{Error, OPTION, Result, RowBuffer, RowSink, ValueRef, Verdict, quote};
use crate::store::Db;

/// How many answers of a sheet got each verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Marked {
    /// Answers that cannot be bettered.
    pub correct: u64,
    /// Answers that follow the rules, but are not the best.
    pub legal: u64,
    /// Answers that break a rule.
    pub wrong: u64,
    /// Answers whose puzzle could not be found or judged.
    pub unmarked: u64,
}

impl Marked {
    /// How many answers there were.
    pub fn total(&self) -> u64 {
        self.correct + self.legal + self.wrong + self.unmarked
    }
}

/// One row of a sheet.
struct Entry {
    line: u64,
    /// An id or a name.
    puzzle: String,
    answer: String,
    /// The other columns, such as who gave it.
    others: Vec<(String, String)>,
}

/// The columns that marking adds. A sheet that was marked before has them already.
const ADDED: [&str; 3] = ["line", "verdict", "detail"];

/// What the column that names the puzzle may be called.
const PUZZLE_NAMES: &[&str] = &["id", "id_grille", "puzzle"];

/// How many rows are tried to learn whether a second such column names puzzles too.
const MAX_RIVALS: usize = 20;

pub(crate) fn mark_sheet<K: Kind>(
    db: &Db,
    source: &Source,
    options: &ReadOptions,
    sink: &mut dyn RowSink,
) -> Result<Marked> {
    let input = &mut Input::open(source, options)?;
    let entries = read_sheet(input)?;
    if options.column.is_none() {
        refuse_two_names::<K>(db, &entries, input)?;
    }
    let answers: Vec<_> = entries.iter().map(|entry| (&*entry.puzzle, &*entry.answer)).collect();
    let marks = check::<K>(db, &answers)?;
    let mut others: Vec<&str> = Vec::new();
    for (key, _) in entries.iter().flat_map(|entry| &entry.others) {
        if !others.contains(&key.as_str()) && !ADDED.contains(&key.as_str()) {
            others.push(key);
        }
    }
    let columns = [&["line"], &others[..], &["id", "verdict", "detail"]].concat();
    let (mut out, mut marked) = (RowBuffer::begin(sink, &columns)?, Marked::default());
    for (entry, mark) in entries.iter().zip(marks) {
        *match mark.as_ref().map(|mark| mark.verdict) {
            Ok(Verdict::Correct) => &mut marked.correct,
            Ok(Verdict::Legal) => &mut marked.legal,
            Ok(Verdict::Wrong) => &mut marked.wrong,
            Err(_) => &mut marked.unmarked,
        } += 1;
        out.row_with(|row| {
            row.push(entry.line);
            for key in &others {
                row.push(
                    entry.others.iter().find(|(known, _)| known == key).map(|(_, value)| value),
                );
            }
            match mark {
                Ok(mark) => row.push(mark.id).push(mark.verdict.name()).push(&mark.detail),
                Err(fault) => {
                    row.push(ValueRef::guess(&entry.puzzle)).push("unmarked").push_display(fault)
                }
            };
        })?;
    }
    out.end().map(|()| marked)
}

/// Fails if `id` and `puzzle` name different puzzles, as when a form numbers its own rows.
fn refuse_two_names<K: Kind>(db: &Db, entries: &[Entry], input: &Input) -> Result<()> {
    let rivals = entries.iter().filter_map(|entry| {
        let (key, rival) = entry
            .others
            .iter()
            .find(|(key, _)| PUZZLE_NAMES.iter().any(|name| fold_name(name) == fold_name(key)))?;
        (*rival != entry.puzzle).then_some((entry, key, rival))
    });
    for (entry, key, rival) in rivals.take(MAX_RIVALS) {
        let marks = check::<K>(db, &[(&entry.puzzle, &entry.answer), (rival, &entry.answer)])?;
        let id = |at: usize| marks[at].as_ref().ok().map(|mark| mark.id);
        if id(1).is_some() && id(1) != id(0) {
            let (id, rival, column) = (quote(&entry.puzzle), quote(rival), quote(key));
            let fault = format!(
                "found {id} under `id` and {rival} under {column}; which names the puzzle? Say \
                 {OPTION}column id or {OPTION}column {key}"
            );
            return Err(input.fault(entry.line, fault));
        }
    }
    Ok(())
}

fn read_sheet(input: &mut Input) -> Result<Vec<Entry>> {
    const PUZZLE: usize = 0;
    const ANSWER: usize = 1;
    const COLUMNS: [Heading; 2] = [
        Heading::main(PUZZLE_NAMES),
        Heading::required(&["answer", "reponse", "solution", "path"]),
    ];
    let header = match Header::find(input, |header| header.has(&COLUMNS[ANSWER]), |_| false)? {
        Some(header) => Some(header),
        None => Header::assume(input, |fields| (fields.len() == 2).then_some(&["id", "answer"]))?,
    };
    let header = header.ok_or_else(|| input.fault(1, "expected rows of `id,answer`"))?;
    let (file, mut entries) = (input.origin().file, Vec::new());
    header.each(input, &mut NoBadRows(&file), &COLUMNS, |record, _| {
        let others = record.name().map(|name| ("name", name)).into_iter().chain(record.extra());
        // Marking adds an `id` of its own.
        let others = others.map(|(key, value)| (if key == "id" { "sheet_id" } else { key }, value));
        entries.push(Entry {
            line: record.fields().line(),
            puzzle: record.get(PUZZLE).to_owned(),
            answer: record.get(ANSWER).to_owned(),
            others: others.map(|(key, value)| (key.into(), value.into())).collect(),
        });
        Ok(())
    })?;
    if entries.is_empty() {
        Err(Error::input("found no answers").in_file(file))
    } else {
        Ok(entries)
    }
}

/// Ends the reading of this file at its first bad row.
struct NoBadRows<'a>(&'a str);

impl Remarks for NoBadRows<'_> {
    fn note(&mut self, _message: impl Display) -> Result<()> {
        Ok(())
    }

    fn refuse(&mut self, line: u64, _row: &str, fault: Error) -> Result<()> {
        Err(fault.on_line(self.0, line))
    }
}
