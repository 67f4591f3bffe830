//! Giving a row for each answer of a sheet, with its mark.

use puzzledb_games::model::{Result, RowBuffer, RowSink, Rows, ValueRef, fault_of};
use puzzledb_games::read::ReadOptions;

use super::mark::mark_file;
use super::results::Marked;
use crate::files::Source;
use crate::jobs::judge::check::CheckOptions;
use crate::jobs::judge::deals::Deals;
use crate::store::{Scope, Store, StoredGame};

/// The columns that marking adds. A sheet that was marked before has them already.
const ADDED: [&str; 5] = ["line", "verdict", "detail", "extracted", "credit"];

/// Gives a row for each answer. The last row may bring a new column, so none goes out before it.
pub(crate) fn list(
    db: &Store,
    game: &'static dyn StoredGame,
    scope: &Scope,
    sheet: (&Source, &ReadOptions),
    options: &CheckOptions,
    sink: &mut dyn RowSink,
) -> Result<Marked> {
    let last: &[&str] = match options.extract {
        true => &["id", "verdict", "detail", "extracted", "credit"],
        false => &["id", "verdict", "detail", "credit"],
    };
    // For each answer: its line, how many other fields it has, and the columns that end its row.
    let (mut marked, mut marks) = (Marked::default(), Rows::new(2 + last.len()));
    // For each other field: the number of its column, and its value.
    let (mut keys, mut fields) = (Vec::<String>::new(), Rows::new(2));
    let deals = Deals::of(db, game.name())?;
    let skipped = mark_file(db, game, scope, sheet, options, None, &mut |batch, at, mark| {
        let (entry, before) = (batch.entry(at), fields.len());
        for [key, value] in batch.others(at) {
            let key = key.text()?;
            let column = keys.iter().position(|known| known == key).unwrap_or(keys.len());
            if !ADDED.contains(&key) {
                keys.extend((column == keys.len()).then(|| key.to_owned()));
                fields.push(column).push(value);
            }
        }
        let admit = |id| entry.player.map_or(Ok(()), |player| deals.admit(player, id));
        let mark = fault_of(mark.and_then(|mark| admit(mark.id).map(|()| mark)))?;
        marked.count(mark.as_ref().ok());
        marks.push(entry.line).push(fields.len() - before);
        match &mark {
            Ok(mark) => marks.push(mark.id).push(mark.verdict.name()).push(&mark.detail),
            Err(fault) => {
                marks.push(ValueRef::guess(entry.label)).push("unmarked").push_display(fault)
            }
        };
        let (extracted, credit) = mark.map_or((None, None), |mark| (mark.extracted, mark.credit));
        marks.extend(options.extract.then(|| extracted.as_ref().into())).push(credit);
        Ok(())
    })?;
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
        out.row([line].into_iter().chain(others).chain(mark.values()))?;
    }
    out.end().map(|()| Marked { unmarked: marked.unmarked + skipped, ..marked })
}
