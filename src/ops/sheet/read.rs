//! Reading a sheet of answers, under whatever names people give its columns.

use std::fmt::Display;

use crate::formats::read::{
    Header, Heading, Input, ReadOptions, Record, Refusal, Remarks, Source, fold_name,
};
use crate::model::{Error, OPTION, Result, Row, Rows, ValueRef, one_of, quote};

/// The columns that hold a puzzle's id or name, the surest first. An export has `result_id`.
const LABELS: &[&str] = &["result_id", "id", "id_grille", "puzzle_id", "puzzle"];
const NAMES: &[&str] = &["name", "nom"];

/// The columns of answers, the surest first: beside a `prediction`, an `answer` is the right one.
const ANSWERS: &[&str] = &[
    "prediction",
    "predictions",
    "predicted",
    "pred",
    "model_answer",
    "model_output",
    "answer",
    "reponse",
    "response",
    "completion",
    "generation",
    "output",
    "solution",
    "path",
    "words",
    "play",
];

const PLAYERS: &[&str] = &["player", "joueur", "student", "eleve", "etudiant", "model"];

const LABEL: usize = 0;
const ANSWER: usize = 1;

/// What a kind's sheets may call each column of a puzzle.
pub(super) type Headings = &'static [&'static [&'static str]];

/// Some rows of a sheet.
pub(super) struct Batch {
    /// An [`Entry`] each.
    rows: Rows,
    /// The key and value of each other field, row after row.
    others: Rows,
}

/// One row of a sheet.
pub(super) struct Entry<'a> {
    pub(super) line: u64,
    /// The puzzle's id or name, or in a column `puzzle` perhaps the puzzle itself.
    pub(super) label: &'a str,
    /// A column `puzzle` beside the one that was taken for the label.
    pub(super) rival: Option<&'a str>,
    pub(super) reply: &'a str,
    pub(super) player: Option<&'a str>,
    /// The puzzle's own columns.
    written: Row<'a>,
    /// Where its other fields end.
    others_end: usize,
}

impl Batch {
    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn entry(&self, at: usize) -> Entry<'_> {
        let ([line, label, rival, reply, player, others_end], written) = self.rows.row(at).split();
        Entry {
            line: line.integer().unwrap_or(0),
            label: text(label).unwrap_or_default(),
            rival: text(rival),
            reply: text(reply).unwrap_or_default(),
            player: text(player).filter(|player| !player.is_empty()),
            written,
            others_end: others_end.integer().unwrap_or(0),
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

pub(super) enum Event {
    Rows(Batch),
    Note(String),
    Refused(Refusal),
}

/// Gives `send` the rows of a sheet. The other fields are kept only `with_others`.
pub(super) fn read_sheet(
    source: &Source,
    options: &ReadOptions,
    headings: Headings,
    with_others: bool,
    send: &mut dyn FnMut(Event) -> Result<()>,
) -> Result<()> {
    let input = &mut Input::open(source, options)?;
    let is_header = |header: &Header| header.has(&Heading::main(ANSWERS));
    let header = match Header::find(input, is_header, |_| false)? {
        Some(header) => Some(header),
        None => Header::assume(input, |fields| (fields.len() == 2).then_some(&["id", "answer"]))?,
    };
    let header = header.ok_or_else(|| {
        input.fault(1, format!("expected rows of `id,answer`, or a header with `answer` or `prediction` ({OPTION}column names another)"))
    })?;
    let file = input.origin().file;
    let layout = Layout::of(&header, options.column.as_deref(), headings)
        .map_err(|fault| fault.on_line(&file, 1))?;
    layout.doubt.iter().try_for_each(|doubt| send(Event::Note(format!("{file}: {doubt}"))))?;
    let batch = Batch { rows: Rows::new(6 + headings.len()), others: Rows::new(2) };
    let mut reader = Reader { file, skip_bad: options.skip_bad, with_others, batch, send };
    header
        .each(input, &mut reader, &layout.columns, |record, reader| reader.take(record, &layout))?;
    reader.flush()
}

/// Which column of a sheet is what.
struct Layout {
    /// [`LABEL`] and [`ANSWER`].
    columns: [Heading; 2],
    /// The headers of the other columns that matter.
    rival: Option<String>,
    player: Option<String>,
    written: Vec<Option<String>>,
    /// A choice that the user should hear of.
    doubt: Option<String>,
}

impl Layout {
    fn of(header: &Header, chosen: Option<&str>, headings: Headings) -> Result<Self> {
        let chosen = chosen.map(fold_name);
        let is_chosen = |name: &str| Some(fold_name(name)) == chosen;
        let all = |names: &[&str]| -> Vec<String> {
            let found =
                |name: &&str| header.names().iter().find(|it| fold_name(it) == fold_name(name));
            names.iter().filter_map(found).filter(|name| !is_chosen(name)).cloned().collect()
        };
        let first = |names: &[&str]| all(names).into_iter().next();
        let (answers, label) = (all(ANSWERS), first(LABELS));
        let written: Vec<_> = headings.iter().map(|names| first(names)).collect();
        let names_puzzles =
            label.is_some() || first(NAMES).is_some() || written.iter().any(Option::is_some);
        // The option `column` names the answers, unless it is plain that it names the puzzles.
        let chooses_label = [LABELS, NAMES, headings[0]].concat().into_iter().any(is_chosen)
            || (chosen.is_some() && !names_puzzles && !answers.is_empty());
        if !names_puzzles && !chooses_label {
            return Err(Error::input(format!(
                "found the columns {}, expected one that says which puzzle: {} ({OPTION}column names another)",
                quote(&header.names().join(",")),
                one_of(["id", "name", "result_id", headings[0][0]])
            )));
        }
        let label_column = match (chooses_label, &label) {
            (true, _) => Heading::main(LABELS),
            // Beside the whole puzzle, a name may as well be the student's.
            (false, None) if written.iter().any(Option::is_none) => Heading::optional(NAMES),
            (false, _) => Heading::optional(LABELS),
        };
        let doubt = answers.get(1).filter(|_| chosen.is_none() || chooses_label).map(|other| {
            let (taken, other) = (quote(&answers[0]), quote(other));
            format!("the answers are taken from {taken}, not {other}; {OPTION}column names another")
        });
        Ok(Self {
            columns: [
                label_column,
                if chooses_label { Heading::required(ANSWERS) } else { Heading::main(ANSWERS) },
            ],
            rival: first(&["puzzle"]).filter(|_| !chooses_label),
            player: first(PLAYERS),
            written: if chooses_label { vec![None; headings.len()] } else { written },
            doubt,
        })
    }
}

struct Reader<'a> {
    file: String,
    skip_bad: bool,
    with_others: bool,
    batch: Batch,
    send: &'a mut dyn FnMut(Event) -> Result<()>,
}

impl Reader<'_> {
    fn take(&mut self, record: &Record, layout: &Layout) -> Result<()> {
        let field = |header: &Option<String>| {
            let header = header.as_ref()?;
            record.extra().find(|(key, _)| key == header).map(|(_, value)| value)
        };
        let Batch { rows, others } = &mut self.batch;
        if self.with_others {
            for (key, value) in
                record.name().map(|name| ("name", name)).into_iter().chain(record.extra())
            {
                // Marking adds an `id` of its own.
                others.push(if key == "id" { "sheet_id" } else { key }).push(value);
            }
        }
        rows.push(record.fields().line()).push(record.get(LABEL)).push(field(&layout.rival));
        rows.push(record.get(ANSWER)).push(field(&layout.player)).push(others.len());
        rows.extend(layout.written.iter().map(|header| field(header).into()));
        if rows.is_full() || others.is_full() { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        let batch = Batch { rows: self.batch.rows.take(), others: self.batch.others.take() };
        (self.send)(Event::Rows(batch))
    }
}

impl Remarks for Reader<'_> {
    /// What an import says of a table is about puzzles and their results, and does not apply.
    fn note(&mut self, _message: impl Display) -> Result<()> {
        Ok(())
    }

    fn refuse(&mut self, line: u64, row: &str, fault: Error) -> Result<()> {
        if !self.skip_bad {
            return Err(fault.on_line(&self.file, line));
        }
        (self.send)(Event::Refused(Refusal::new(&self.file, line, row, &fault)))
    }
}
