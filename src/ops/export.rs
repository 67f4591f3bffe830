//! Writing puzzles back out with their results, in a form that imports again.

use super::walk::walk;
use crate::formats::read::{fold_name, json_members};
use crate::model::{Column, Emit, Error, OPTION, Result, Row, RowSink, Rows, Tabular, ValueRef};
use crate::store::{Condition, Db, ResultReader, Scope, Tables};

/// Writes the puzzles of a scope that meet a condition, each with its result by `method` or else its
/// best, and returns how many.
pub(crate) fn export<K: Tables>(
    db: &Db,
    scope: &Scope,
    method: Option<&str>,
    condition: Option<Condition>,
    sink: &mut dyn RowSink,
) -> Result<u64> {
    let sets = db.sets_in(scope)?;
    let reader = ResultReader::new(db, K::NAME, method, condition)?;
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
        let clashes = columns[..=K::Puzzle::COLUMNS.len()].contains(&fold_name(key));
        columns.push(if clashes { format!("extra_{key}") } else { (*key).to_owned() });
    }
    columns.extend(reader.columns.iter().map(|name| format!("result_{name}")));

    sink.begin(&Column::all(&columns))?;
    let (layout, mut count) = (Layout { reader, extra, width: columns.len() }, 0);
    for set in &sets {
        let work = |db: &Db, stretch: &Scope, emit: Emit<Rows>| layout.rows::<K>(db, stretch, emit);
        walk(db, &scope.in_set(set), work, |rows| {
            count += rows.len() as u64;
            sink.write(&rows)
        })?;
    }
    sink.end().map(|()| count)
}

struct Layout<'a> {
    reader: ResultReader,
    /// The keys of the extra columns.
    extra: Vec<&'a str>,
    width: usize,
}

/// The columns of a result view that say which result a row is.
const ID: usize = 0;
const OPTIONS: usize = 4;

impl Layout<'_> {
    /// Emits the rows of a stretch: puzzles and results both come in order of id, and are merged.
    fn rows<K: Tables>(&self, db: &Db, stretch: &Scope, emit: Emit<Rows>) -> Result<()> {
        let (mut out, mut rest) = (Rows::new(self.width), stretch.clone());
        while rest.first <= rest.last {
            let (results, last) = self.reader.results(db, &rest)?;
            let part = &rest.between(rest.first, last);
            let kept = self.reader.kept(db, part)?;
            let is_kept = |id: i64, options: ValueRef| {
                kept.as_ref().is_none_or(|kept| kept.contains(&(id, options.to_string())))
            };
            let mut results = results.iter().peekable();
            for puzzle in db.puzzle_rows::<K>(part)?.iter() {
                let (id, mut chosen, mut any) = (puzzle.at(0).integer()?, None, false);
                while let Some(result) =
                    results.next_if(|result| result.at(ID).integer().is_ok_and(|at: i64| at <= id))
                {
                    if result.at(ID) == ValueRef::Integer(id) {
                        any = true;
                        chosen = chosen.or(is_kept(id, result.at(OPTIONS)).then_some(result));
                    }
                }
                if chosen.is_some() || (!any && is_kept(id, ValueRef::Null)) {
                    self.row::<K>(db, puzzle, chosen, &mut out)?;
                }
                if out.is_full() {
                    emit(out.take())?;
                }
            }
            rest = rest.after(last);
        }
        if out.is_empty() { Ok(()) } else { emit(out) }
    }

    fn row<K: Tables>(
        &self,
        db: &Db,
        puzzle: Row,
        result: Option<Row>,
        out: &mut Rows,
    ) -> Result<()> {
        let ([id, name, extra], stored) = puzzle.split();
        let place = |fault: Error| {
            fault.within(format!(
                "{} {id} cannot be exported ({OPTION}condition 'id <> {id}' leaves it out)",
                K::NAME
            ))
        };
        out.push(name);
        if K::HAS_OWN_TABLES {
            db.decode::<K>(puzzle)?.1.map_err(place)?.write(out);
        } else {
            out.extend(stored.values());
        }
        let members =
            extra.optional(|extra| json_members(extra.text()?)).map_err(place)?.unwrap_or_default();
        let extra = self.extra.iter().map(|key| {
            let member = members.iter().find(|(known, _)| known == key);
            member.map_or(ValueRef::Null, |(_, text)| ValueRef::guess(text))
        });
        let result = (0..self.reader.columns.len())
            .map(|at| result.map_or(ValueRef::Null, |result| result.at(at)));
        out.extend(extra).extend(result);
        Ok(())
    }
}
