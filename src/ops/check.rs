//! Judging players' answers.

use std::collections::BTreeMap;

use super::show::choose;
use super::solve::Plan;
use crate::error::{Error, Result, fault_of};
use crate::read::{Column, Header, Input, ReadOptions, Readable, Sink, Source};
use crate::rows::Rows;
use crate::store::kind::{CHECK_TIMEOUT, Verdict};
use crate::store::puzzles::Span;
use crate::store::{Db, Kind, Status};

/// The judgement of one answer.
pub(crate) struct Mark {
    pub(crate) id: i64,
    pub(crate) verdict: Verdict,
}

/// Judges each answer to the puzzle with that id or name. A puzzle that cannot be found spoils
/// only its own answers.
pub(crate) fn check<K: Kind>(db: &Db, answers: &[(String, String)]) -> Result<Vec<Result<Mark>>> {
    let (mut judge, mut ids) = (K::Judge::default(), BTreeMap::new());
    let mut mark = |puzzle: &String, answer: &str| {
        db.monitor.check()?;
        let id = match ids.get(puzzle) {
            Some(&id) => id,
            None => db.resolve(K::NAME, puzzle, Span::ALL)?,
        };
        ids.insert(puzzle.clone(), id);
        let (puzzle, best) =
            db.snapshot(|| Ok((db.puzzle::<K>(id)?, choose::<K>(db, id, None)?)))?;
        let (best, answer) = (best.map(|best| best.outcome), answer.trim());
        let verdict = match answer.eq_ignore_ascii_case(Status::Unsolvable.name()) {
            true => judge_no_answer::<K>(db, &puzzle, best.map(|best| best.status))?,
            false => K::check(&mut judge, db, &puzzle, best.as_ref(), answer)?,
        };
        Ok(Mark { id, verdict })
    };
    answers.iter().map(|(puzzle, answer)| fault_of(mark(puzzle, answer))).collect()
}

/// Judges the claim that a puzzle has no answer, solving it if what is stored does not say.
fn judge_no_answer<K: Kind>(
    db: &Db,
    puzzle: &K::Puzzle,
    stored: Option<Status>,
) -> Result<Verdict> {
    let status = match stored {
        Some(status) if status <= Status::BestFound => status,
        _ => {
            let budget = db.monitor.budget().with_timeout(CHECK_TIMEOUT);
            K::solve(&Plan::default().solver::<K>(None)?.0, puzzle, &budget).status
        }
    };
    match status {
        Status::Unsolvable => Ok(Verdict::Correct("the puzzle has no answer".to_owned())),
        Status::Solved | Status::BestFound => {
            Ok(Verdict::Wrong("the puzzle has an answer".to_owned()))
        }
        _ => Err(Error::input("whether the puzzle has an answer is not known; `solve` it first")),
    }
}

/// A class's answers: for each row the puzzle and the answer, and who gave it.
#[derive(Default)]
pub(crate) struct Sheet {
    pub(crate) answers: Vec<(String, String)>,
    /// The line, and the other columns by name.
    pub(crate) labels: Vec<(u64, Vec<(String, String)>)>,
}

/// A sheet's rows are gathered as they are read, so its sink stays empty.
struct Nothing;

impl Readable for Nothing {
    const COLUMNS: &'static [&'static str] = &[];

    fn write(&self, _row: &mut Rows) {}

    fn read(
        _input: &mut Input,
        _flags: &crate::flags::Flags,
        _sink: &mut Sink<Self>,
    ) -> Result<()> {
        Ok(())
    }
}

impl Sheet {
    pub(crate) fn read(source: &Source) -> Result<Self> {
        const COLUMNS: [Column; 2] = [
            Column::required(&["id", "id_grille", "puzzle"]),
            Column::required(&["answer", "reponse", "solution", "path"]),
        ];
        let input = &mut Input::open(source, &ReadOptions::default())?;
        let header = match Header::find(input, |header| header.has(&COLUMNS[1]), |_| false)? {
            Some(header) => Some(header),
            None => {
                Header::assume(input, |fields| (fields.len() == 2).then_some(&["id", "answer"]))?
            }
        };
        let header = header.ok_or_else(|| input.fault(1, "expected rows of `id,answer`"))?;
        let (mut sheet, mut sink) = (Self::default(), Sink::<Nothing>::new(|_| Ok(())));
        sink.reading(&input.origin().file);
        header.each(input, &mut sink, &COLUMNS, |record, _| {
            let id = crate::engine::literal::integer(record.get(0)).map(|id| id.to_string());
            sheet
                .answers
                .push((id.unwrap_or_else(|_| record.get(0).to_owned()), record.get(1).to_owned()));
            let others = record.name().map(|name| ("name", name)).into_iter().chain(record.extra());
            sheet.labels.push((
                record.fields().line(),
                others.map(|(key, value)| (key.into(), value.into())).collect(),
            ));
            Ok(())
        })?;
        if sheet.answers.is_empty() {
            Err(Error::input("found no answers").within(input.origin().file))
        } else {
            Ok(sheet)
        }
    }
}
