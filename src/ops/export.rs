//! Writing puzzles back out with their results, in a form that imports again.

use std::io::Write;

use super::walk::{Emit, walk};
use crate::error::{Error, Result};
use crate::read::{Readable, json};
use crate::rows::{Row, Rows, Value};
use crate::store::puzzles::Span;
use crate::store::sets::Set;
use crate::store::views::ResultReader;
use crate::store::{Db, Kind};
use crate::write::{Encoded, Encoder, Printer, Style};

#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    pub(crate) set: Option<String>,
    /// `None` takes each puzzle's best result.
    pub(crate) method: Option<String>,
    pub(crate) condition: Option<String>,
}

/// Writes the rows, and returns how many.
pub(crate) fn export<K: Kind>(
    db: &Db,
    request: &Request,
    out: &mut dyn Write,
    style: Style,
) -> Result<u64> {
    let sets: Vec<Set> = match &request.set {
        Some(name) => vec![db.set(name, Some(K::NAME))?],
        None => db.sets()?.into_iter().filter(|set| set.kind == K::NAME).collect(),
    };
    let (method, condition) = (request.method.as_deref(), request.condition.as_deref());
    let reader = ResultReader::new(db, K::NAME, K::PUZZLE_COLUMNS, method, condition)?;
    let mut extra: Vec<&str> = Vec::new();
    for key in sets.iter().flat_map(|set| &set.extra_columns) {
        if !extra.contains(&key.as_str()) {
            extra.push(key);
        }
    }
    let mut columns: Vec<String> =
        ["name"].iter().chain(K::Puzzle::COLUMNS).map(|&name| name.into()).collect();
    for key in &extra {
        // `--column` can leave a column called `puzzle` among the extra ones.
        let clashes =
            columns[..=K::Puzzle::COLUMNS.len()].contains(&crate::read::header::fold(key));
        columns.push(if clashes { format!("extra_{key}") } else { (*key).to_owned() });
    }
    columns.extend(reader.columns.iter().map(|name| format!("result_{name}")));

    let mut printer = Printer::new(out, style, &columns);
    let (layout, mut count) = (Layout { reader, extra, encoder: printer.encoder() }, 0);
    for set in &sets {
        let work = |db: &Db, span, emit: Emit<Encoded>| layout.rows::<K>(db, span, emit);
        walk(db, K::NAME, Span::of(set), work, |encoded| {
            count += encoded.count;
            printer.write(&encoded)
        })?;
    }
    printer.finish().map(|()| count)
}

struct Layout<'a> {
    reader: ResultReader,
    /// The keys of the extra columns.
    extra: Vec<&'a str>,
    encoder: Encoder,
}

/// The columns of a result view that say which result a row is.
const ID: usize = 0;
const OPTIONS: usize = 4;

impl Layout<'_> {
    /// Emits the rows of a stretch: puzzles and results both come in order of id, and are merged.
    fn rows<K: Kind>(&self, db: &Db, mut span: Span, emit: Emit<Encoded>) -> Result<()> {
        let mut out = self.encoder.start();
        while span.first <= span.last {
            let (results, last) = self.reader.results(db, span)?;
            let part = Span { last, ..span };
            let kept = self.reader.kept(db, part)?;
            let is_kept = |id: i64, options: Value| {
                kept.as_ref().is_none_or(|kept| kept.contains(&(id, options.to_string())))
            };
            let mut results = results.iter().peekable();
            for puzzle in db.puzzle_rows::<K>(part)?.iter() {
                let (id, mut chosen, mut any) = (puzzle.at(0).integer()?, None, false);
                while let Some(result) =
                    results.next_if(|result| result.at(ID).integer().is_ok_and(|at: i64| at <= id))
                {
                    if result.at(ID) == Value::Integer(id) {
                        any = true;
                        chosen = chosen.or(is_kept(id, result.at(OPTIONS)).then_some(result));
                    }
                }
                if chosen.is_some() || (!any && is_kept(id, Value::Null)) {
                    self.row::<K>(db, puzzle, chosen, &mut out)?;
                }
                if out.is_full() {
                    emit(std::mem::replace(&mut out, self.encoder.start()))?;
                }
            }
            span = span.after(last);
        }
        if out.count == 0 { Ok(()) } else { emit(out) }
    }

    fn row<K: Kind>(
        &self,
        db: &Db,
        puzzle: Row,
        result: Option<Row>,
        out: &mut Encoded,
    ) -> Result<()> {
        let ([id, name, extra], stored) = puzzle.split();
        let place = |fault: Error| {
            fault.within(format!(
                "{} {id} cannot be exported (--where 'id <> {id}' leaves it out)",
                K::NAME
            ))
        };
        let mut written = Rows::new(K::Puzzle::COLUMNS.len());
        if K::PUZZLE_COLUMNS.is_empty() {
            db.decode::<K>(puzzle)?.1.map_err(place)?.write(&mut written);
        }
        let own = if written.is_empty() { stored } else { written.row(0) };
        let members = extra
            .optional(|extra| json::members(extra.text()?))
            .map_err(place)?
            .unwrap_or_default();
        let extra = self.extra.iter().map(|key| {
            let member = members.iter().find(|(known, _)| known == key);
            member.map_or(Value::Null, |(_, text)| Value::guess(text))
        });
        let result = (0..self.reader.columns.len())
            .map(|at| result.map_or(Value::Null, |result| result.at(at)));
        self.encoder.push(out, [name].into_iter().chain(own.values()).chain(extra).chain(result));
        Ok(())
    }
}
