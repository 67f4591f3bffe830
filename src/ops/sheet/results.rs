//! What becomes of a sheet's marks: they are printed, or kept.

use std::collections::BTreeMap;

use super::mark::mark_rows;
use crate::formats::read::{ReadOptions, Source};
use crate::kinds::Kind;
use crate::model::{Emit, Error, OPTION, Result, RowBuffer, RowSink, Rows, ValueRef, Verdict};
use crate::ops::check::{CheckOptions, Mark};
use crate::store::{AttemptRows, Attempts, Db, Scope};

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
    /// Answers whose puzzle could not be found or judged, and rows that could not be read.
    pub unmarked: u64,
    /// Those of the wrong ones that could not be read as answers.
    pub malformed: u64,
    /// Answers that were kept as attempts, and were not there already.
    pub saved: u64,
}

impl Marked {
    /// How many answers there were.
    pub fn total(&self) -> u64 {
        self.correct + self.legal + self.wrong + self.unmarked
    }

    fn count(&mut self, mark: Option<&Mark>) {
        *match mark.map(|mark| mark.verdict) {
            Some(Verdict::Correct) => &mut self.correct,
            Some(Verdict::Legal) => &mut self.legal,
            Some(Verdict::Wrong) => &mut self.wrong,
            None => &mut self.unmarked,
        } += 1;
        self.malformed += u64::from(mark.is_some_and(|mark| mark.malformed));
    }
}

pub(crate) fn mark_sheet<K: Kind>(
    db: &Db,
    scope: &Scope,
    (source, read): (&Source, &ReadOptions),
    options: &CheckOptions,
    sink: &mut dyn RowSink,
) -> Result<Marked> {
    let sheet = (source, &*source.name(), read);
    if options.save {
        save::<K>(db, scope, sheet, options, sink)
    } else {
        list::<K>(db, scope, sheet, options, sink)
    }
}

/// The columns that marking adds. A sheet that was marked before has them already.
const ADDED: [&str; 3] = ["line", "verdict", "detail"];

/// Gives a row for each answer. The last row may bring a new column, so none goes out before it.
fn list<K: Kind>(
    db: &Db,
    scope: &Scope,
    sheet: (&Source, &str, &ReadOptions),
    options: &CheckOptions,
    sink: &mut dyn RowSink,
) -> Result<Marked> {
    // For each answer: its line, how many other fields it has, and the columns that end its row.
    let (mut marked, mut marks) = (Marked::default(), Rows::new(6));
    // For each other field: the number of its column, and its value.
    let (mut keys, mut fields) = (Vec::<String>::new(), Rows::new(2));
    let skipped = mark_rows::<K>(db, scope, sheet, options, &mut |batch, at, mark| {
        let (entry, before) = (batch.entry(at), fields.len());
        for [key, value] in batch.others(at) {
            let key = key.text()?;
            let column = keys.iter().position(|known| known == key).unwrap_or(keys.len());
            if !ADDED.contains(&key) {
                keys.extend((column == keys.len()).then(|| key.to_owned()));
                fields.push(column).push(value);
            }
        }
        marked.count(mark.as_ref().ok());
        marks.push(entry.line).push(fields.len() - before);
        match &mark {
            Ok(mark) => marks.push(mark.id).push(mark.verdict.name()).push(&mark.detail),
            Err(fault) => {
                marks.push(ValueRef::guess(entry.label)).push("unmarked").push_display(fault)
            }
        };
        marks.push(mark.ok().and_then(|mark| mark.extracted).as_ref());
        Ok(())
    })?;
    let last = &["id", "verdict", "detail", "extracted"][..3 + usize::from(options.extract)];
    let columns: Vec<_> = ["line"]
        .into_iter()
        .chain(keys.iter().map(String::as_str))
        .chain(last.iter().copied())
        .collect();
    let (mut out, mut fields) = (RowBuffer::begin(sink, &columns)?, fields.iter());
    for row in marks.iter() {
        let ([line, count], mark) = row.split();
        let mut others = vec![ValueRef::Null; keys.len()];
        for field in fields.by_ref().take(count.integer()?) {
            others[field.at(0).integer::<usize>()?] = field.at(1);
        }
        out.row([line].into_iter().chain(others).chain(mark.values().take(last.len())))?;
    }
    out.end().map(|()| Marked { unmarked: marked.unmarked + skipped, ..marked })
}

/// How one player did.
#[derive(Default)]
struct Score {
    marked: Marked,
    credit: f64,
    credited: u64,
}

/// Keeps every answer or none, and gives a row for each player.
fn save<K: Kind>(
    db: &Db,
    scope: &Scope,
    sheet @ (_, file, read): (&Source, &str, &ReadOptions),
    options: &CheckOptions,
    sink: &mut dyn RowSink,
) -> Result<Marked> {
    let (mut marked, mut scores) = (Marked::default(), BTreeMap::<String, Score>::new());
    let everyone = options.player.as_deref().filter(|player| !player.trim().is_empty());
    let no_player = || {
        Error::input(format!("found no player, expected a `player` column or {OPTION}save NAME"))
    };
    let mut mark_all = |db: &Db, emit: Emit<AttemptRows>| {
        let mut rows = AttemptRows::new(K::NAME);
        let skipped = mark_rows::<K>(db, scope, sheet, options, &mut |batch, at, mark| {
            let entry = batch.entry(at);
            let played =
                mark.and_then(|mark| Ok((entry.player.or(everyone).ok_or_else(no_player)?, mark)));
            marked.count(played.as_ref().ok().map(|(_, mark)| mark));
            let (player, mark) = match played.map_err(|fault| fault.on_line(file, entry.line)) {
                Ok(played) => played,
                Err(fault) if read.skip_bad => {
                    db.monitor.note(format!("skipped {}", fault.message().marked()));
                    return Ok(());
                }
                Err(fault) => return Err(fault),
            };
            let score = match scores.get_mut(player) {
                Some(score) => score,
                None => scores.entry(player.to_owned()).or_default(),
            };
            score.marked.count(Some(&mark));
            score.credit += mark.credit.unwrap_or(0.0);
            score.credited += u64::from(mark.credit.is_some());
            rows.push(&mark.attempt(player, entry.reply)).take_if_full().map_or(Ok(()), &mut *emit)
        })?;
        marked.unmarked += skipped;
        if scores.is_empty() {
            Err(Error::input("no answer could be marked").in_file(file))
        } else {
            emit(rows)
        }
    };
    let mut attempts = Vec::new();
    mark_all(db, &mut |rows| {
        attempts.push(rows);
        Ok(())
    })?;
    marked.saved = db.bulk(|| {
        let mut log = Attempts::begin(db, K::NAME)?;
        attempts.iter().map(|rows| log.keep(rows)).sum()
    })?;
    let mut out = RowBuffer::begin(
        sink,
        &["player", "attempts", "correct", "legal", "wrong", "malformed", "credit"],
    )?;
    for (player, Score { marked, credit, credited }) in &scores {
        let counts = [marked.total(), marked.correct, marked.legal, marked.wrong, marked.malformed];
        let mean = (*credited > 0).then(|| (1000.0 * credit / *credited as f64).round() / 1000.0);
        out.row(
            [player.into()].into_iter().chain(counts.map(ValueRef::from)).chain([mean.into()]),
        )?;
    }
    out.end().map(|()| marked)
}
