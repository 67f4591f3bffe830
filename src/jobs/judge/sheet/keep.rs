//! Keeping a sheet's marks as attempts, and marking those again.

use std::collections::BTreeMap;
use std::path::Path;

use puzzledb_games::model::{
    Error, OPTION, Result, RowBuffer, RowSink, ValueRef, counted, fault, fault_of, quote,
};
use puzzledb_games::read::ReadOptions;

use super::columns::Labels;
use super::mark::{Next, mark_file, mark_rows};
use super::read::{Batch, Event};
use super::results::Marked;
use super::seen::Seen;
use crate::files::Source;
use crate::jobs::judge::check::{CheckOptions, Mark};
use crate::jobs::judge::deals::Deals;
use crate::store::{Attempt, HandScore, Marks, NewAttempts, Scope, Store, StoredGame};

/// How one player did.
#[derive(Default)]
struct Score {
    marked: Marked,
    credit: f64,
    credited: u64,
}

/// How each did.
#[derive(Default)]
struct Scores(BTreeMap<String, Score>);

impl Scores {
    fn count(&mut self, player: &str, mark: &Mark) {
        let score = match self.0.get_mut(player) {
            Some(score) => score,
            None => self.0.entry(player.to_owned()).or_default(),
        };
        score.marked.count(Some(mark));
        score.credit += mark.credit.unwrap_or(0.0);
        score.credited += u64::from(mark.credit.is_some());
    }

    /// If puzzles were dealt, there is a last column `blank`, and a credit is that of a whole hand.
    fn write(&self, hands: &[HandScore], sink: &mut dyn RowSink) -> Result<()> {
        let columns =
            ["player", "attempts", "correct", "legal", "wrong", "malformed", "credit", "blank"];
        let width = columns.len() - usize::from(hands.is_empty());
        let mut out = RowBuffer::begin(sink, &columns[..width])?;
        let hands = BTreeMap::from_iter(hands.iter().map(|hand| (&hand.player, hand)));
        for (player, Score { marked, credit, credited }) in &self.0 {
            let counts =
                [marked.total(), marked.correct, marked.legal, marked.wrong, marked.malformed];
            let (hand, mean) =
                (hands.get(player), (*credited > 0).then(|| credit / *credited as f64));
            let mean =
                hand.map_or(mean, |hand| hand.credit).map(|it| (1000.0 * it).round() / 1000.0);
            let row = [player.into()].into_iter().chain(counts.map(ValueRef::from));
            out.row(row.chain([mean.into(), hand.map(|hand| hand.blank).into()]).take(width))?;
        }
        out.end()
    }
}

/// Keeps every answer or none, and gives a row for each player.
pub(crate) fn save(
    db: &Store,
    game: &'static dyn StoredGame,
    scope: &Scope,
    sheet @ (source, read): (&Source, &ReadOptions),
    options: &CheckOptions,
    sink: &mut dyn RowSink,
) -> Result<Marked> {
    let (file, mut marked, mut scores) = (source.name(), Marked::default(), Scores::default());
    let on_disk = || if let Source::File(path) = source { place_of(path, db) } else { None };
    let place = options.source.clone().or_else(on_disk).unwrap_or_else(|| file.clone());
    let deals = Deals::of(db, game.name())?;
    let (mut attempts, mut seen) =
        (NewAttempts::begin(db, game.name(), &place)?, Seen::begin(db, game)?);
    let no_player = || fault!("found no player, expected a `player` column or {OPTION}save NAME");
    let skipped =
        mark_file(db, game, scope, sheet, options, Some(&mut seen), &mut |batch, at, mark| {
            let entry = batch.entry(at);
            let player = entry.player.or(options.named_player()).map(|it| deals.name(it));
            let played = mark.and_then(|mark| Ok((player.ok_or_else(no_player)?, mark)));
            match played.map_err(|fault| fault.on_line(&file, entry.line as u64)) {
                Ok((player, mark)) => {
                    let refusal =
                        fault_of(deals.admit(player, mark.id))?.err().map(|it| it.to_string());
                    let attempt = match &refusal {
                        Some(detail) => {
                            marked.not_dealt += 1;
                            scores.0.entry(player.to_owned()).or_default();
                            Attempt::unmarked(mark.id, player, entry.reply, detail)
                        }
                        None => {
                            marked.count(Some(&mark));
                            scores.count(player, &mark);
                            mark.attempt(player, entry.reply)
                        }
                    };
                    attempts.push(
                        player,
                        entry.digest,
                        Some(&Attempt { extra: entry.extra, ..attempt }),
                    )
                }
                Err(fault) if read.skip_bad => {
                    marked.count(None);
                    db.monitor.note(format!("skipped {}", fault.message().marked()));
                    player.map_or(Ok(()), |player| attempts.push(player, entry.digest, None))
                }
                Err(fault) => Err(fault),
            }
        })?;
    if scores.0.is_empty() {
        return Err(Error::input("no answer could be marked").in_file(&file));
    }
    let name = options.source.as_deref().unwrap_or(&file);
    let saved = attempts.save(Some(name), options.marking().as_deref(), &|| seen.edited(db))?;
    if saved.further > 0 {
        db.monitor.note(format!(
            "{} is a new run, with {} at puzzles that their player had tried; the earlier attempts count too",
            quote(name),
            counted(saved.further, "answer")
        ));
    }
    scores.write(&db.hand_scores(game.name(), name)?, sink)?;
    Ok(Marked { unmarked: marked.unmarked + skipped, saved: saved.new, ..marked })
}

/// Where a file is, however its path is spelt. It is the same after a move together with the database.
pub(crate) fn place_of(path: &Path, db: &Store) -> Option<String> {
    let (path, folder) = (path.canonicalize().ok()?, db.path().parent().unwrap_or(Path::new("")));
    Some(path.strip_prefix(folder).unwrap_or(&path).display().to_string())
}

/// Marks the attempts at a kind's or a set's puzzles afresh, each with the options that it was saved with,
/// and gives a row for each player.
pub(crate) fn mark_again(
    db: &Store,
    game: &'static dyn StoredGame,
    scope: &Scope,
    sink: &mut dyn RowSink,
) -> Result<Marked> {
    let (mut marked, mut scores) = (Marked::default(), Scores::default());
    let (mut marks, mut seen) = (Marks::begin(db, game.name())?, Seen::begin(db, game)?);
    let deals = Deals::of(db, game.name())?;
    for marking in db.markings(scope)? {
        let (options, mut last) = (CheckOptions::of_marking(marking.as_deref())?, None);
        let next = &mut |_idle| {
            let Some(number) = last.replace(i64::MIN) else {
                return Ok(Next::Event(Event::Labels(Labels::Ids)));
            };
            let attempts = db.attempts_after(scope, marking.as_deref(), number)?;
            last = attempts.iter().last().map(|row| row.at(0).integer()).transpose()?;
            let batch = Batch::of_attempts(&attempts, game.about().headings);
            Ok(if attempts.is_empty() { Next::End } else { Next::Event(Event::Rows(batch)) })
        };
        mark_rows(
            db,
            game,
            scope,
            ("attempt", next),
            &options,
            Some(&mut seen),
            &mut |batch, at, mark| {
                let entry = batch.entry(at);
                let (player, reply) = (entry.player.unwrap_or_default(), entry.reply);
                let mark =
                    fault_of(mark.and_then(|mark| deals.admit(player, mark.id).map(|()| mark)))?;
                marked.count(mark.as_ref().ok());
                match mark {
                    Ok(mark) => {
                        scores.count(player, &mark);
                        marks.push(entry.line, &mark.attempt(player, reply))
                    }
                    Err(fault) => {
                        let (id, detail) =
                            (entry.label.parse().map_err(Error::database)?, &*fault.to_string());
                        marks.push(entry.line, &Attempt::unmarked(id, player, reply, detail))
                    }
                }
            },
        )?;
    }
    marks.replace_old(&|| seen.edited(db))?;
    scores.write(&[], sink).map(|()| marked)
}
