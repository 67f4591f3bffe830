//! Writing puzzles back out with their results, in a form that imports again.

use super::picks::Picks;
use super::walk::walk_sets;
use crate::formats::read::{fold_name, json_members};
use crate::model::{
    Column, ColumnType, Emit, Error, OPTION, Result, Row, RowSink, Rows, Tabular, ValueRef,
};
use crate::store::{
    Condition, Db, FactExport, ResultReader, Scope, Tables, Visible, result_columns,
};

/// Writes the puzzles of a scope that meet a condition, each with its result by `method` or else its
/// best, and returns how many. `wanted` picks the columns, unless it is empty.
pub(crate) fn export<K: Tables>(
    db: &Db,
    scope: &Scope,
    method: Option<&str>,
    condition: Option<Condition>,
    wanted: &[String],
    sink: &mut dyn RowSink,
) -> Result<u64> {
    let parts = db.snapshot(|| db.parts(scope))?;
    let mut extra: Vec<&str> = Vec::new();
    for key in parts.iter().flat_map(|part| &part.set.extra_columns) {
        if !extra.contains(&key.as_str()) {
            extra.push(key);
        }
    }
    let (puzzles, results) = (format!("{}_puzzle", K::NAME), format!("{}_result", K::NAME));
    let own = [&["name"], K::Puzzle::COLUMNS].concat();
    let mut columns = Vec::new();
    for &name in &own {
        columns.push(Column::new(name, db.column_type(&puzzles, name)?));
    }
    for &key in &extra {
        // `--column` can leave a column called `puzzle` among the extra ones.
        let clashes = own.contains(&&*fold_name(key));
        let name = if clashes { format!("extra_{key}") } else { key.to_owned() };
        columns.push(Column::new(name, ColumnType::Numeric));
    }
    for name in &result_columns(db, K::NAME)? {
        columns.push(Column::new(format!("result_{name}"), db.column_type(&results, name)?));
    }

    let runs: Vec<_> = parts.iter().flat_map(|part| part.runs.clone()).collect();
    let facts = stored_facts::<K>(db, &runs)?;
    for fact in &facts {
        for (name, column) in fact.columns.iter().zip(&db.columns(fact.query)?[1..]) {
            columns.push(Column::new(format!("result_{name}"), column.declared));
        }
    }

    let visible = Visible::of::<K>(db)?;
    let picks = Picks::new(wanted, &columns, &visible, &db.monitor)?;
    let reader = ResultReader::new(db, K::NAME, method, condition, (&visible, &picks.looked_up))?;
    columns.extend(reader.looked_up(db)?);
    let (picks, mut doubts) =
        ((!wanted.is_empty()).then_some(&picks), picks.doubts(&columns, own.len()));

    sink.begin(&picks.map_or_else(|| columns.clone(), |picks| picks.columns(&columns)))?;
    let (layout, mut count) = (Layout { reader, extra, facts, width: columns.len() }, 0);
    let work = |db: &Db, stretch: &Scope, emit: Emit<Rows>| {
        layout.emit::<K>(db, stretch, &mut |rows| {
            emit(picks.map(|picks| picks.of(&rows)).unwrap_or(rows))
        })
    };
    walk_sets(db, &parts, work, |rows| {
        count += rows.len() as u64;
        doubts.iter_mut().for_each(|doubt| doubt.see(&rows));
        sink.write(&rows)
    })?;
    doubts.iter().for_each(|doubt| doubt.voice(&db.monitor));
    sink.end().map(|()| count)
}

/// The facts that any puzzle of `runs` has.
fn stored_facts<K: Tables>(db: &Db, runs: &[Scope]) -> Result<Vec<&'static FactExport>> {
    let mut facts = Vec::new();
    for fact in K::FACTS.iter().filter_map(|fact| fact.export.as_ref()) {
        for run in runs {
            if fact.has_any(db, run)? {
                facts.push(fact);
                break;
            }
        }
    }
    Ok(facts)
}

struct Layout<'a> {
    reader: ResultReader,
    /// The keys of the extra columns.
    extra: Vec<&'a str>,
    facts: Vec<&'static FactExport>,
    width: usize,
}

/// The most bytes of rows that a thread gathers, if one puzzle is not larger.
const MAX_HELD: usize = 2 << 20;

/// The columns of a result view that say which result a row is.
const ID: usize = 0;
const OPTIONS: usize = 4;

impl Layout<'_> {
    fn emit<K: Tables>(&self, db: &Db, stretch: &Scope, emit: Emit<Rows>) -> Result<()> {
        let mut rest = stretch.clone();
        while rest.first <= rest.last {
            let (rows, last) = self.rows::<K>(db, &rest)?;
            if !rows.is_empty() {
                emit(rows)?;
            }
            rest = rest.after(last);
        }
        Ok(())
    }

    /// The first rows of a scope, as many as are worth holding, and the last id that they cover. Puzzles
    /// and results both come in order of id, and are merged.
    fn rows<K: Tables>(&self, db: &Db, scope: &Scope) -> Result<(Rows, i64)> {
        let (results, last) = self.reader.results(db, scope)?;
        let scope = &scope.between(scope.first, last);
        let (kept, puzzles) = (self.reader.kept(db, scope)?, db.puzzle_rows::<K>(scope)?);
        let is_kept = |id: i64, options: ValueRef| {
            kept.as_ref().is_none_or(|kept| kept.get(id, options).is_some())
        };
        let mut out = Rows::with_room(self.width, puzzles.len(), puzzles.bytes() + results.bytes());
        let mut results = results.iter().peekable();
        let facts = self.facts.iter().map(|it| it.rows(db, scope)).collect::<Result<Vec<_>>>()?;
        let mut facts: Vec<_> = facts.iter().map(|rows| rows.iter().peekable()).collect();
        for puzzle in puzzles.iter() {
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
                for (fact, rows) in self.facts.iter().zip(&mut facts) {
                    while rows
                        .next_if(|row| row.at(0).integer().is_ok_and(|at: i64| at < id))
                        .is_some()
                    {}
                    let row = rows.next_if(|row| row.at(0) == ValueRef::Integer(id));
                    let value = |at| row.map_or(ValueRef::Null, |row| row.at(at));
                    out.extend((1..=fact.columns.len()).map(value));
                }
                let options = chosen.map_or(ValueRef::Null, |result| result.at(OPTIONS));
                out.extend(
                    kept.as_ref()
                        .and_then(|kept| kept.get(id, options))
                        .into_iter()
                        .flat_map(Row::values),
                );
            }
            if out.bytes() > MAX_HELD {
                return Ok((out, id));
            }
        }
        Ok((out, last))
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
            member
                .filter(|(_, text)| !text.is_empty())
                .map_or(ValueRef::Null, |(_, text)| ValueRef::guess(text))
        });
        let result = (0..self.reader.columns.len())
            .map(|at| result.map_or(ValueRef::Null, |result| result.at(at)));
        out.extend(extra).extend(result);
        Ok(())
    }
}
