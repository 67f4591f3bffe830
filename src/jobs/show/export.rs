//! Writing puzzles back out with their results, in a form that imports again.

use puzzledb_games::model::{
    Column, ColumnType, Emit, Error, ErrorKind, OPTION, Result, Row, RowSink, Rows, ValueRef, bail,
};
use puzzledb_games::read::{FieldType, fold_name, json_members};

use super::columns::ChosenColumns;
use crate::jobs::walk::walk_sets;
use crate::jobs::{Database, Selection};
use crate::store::{
    Condition, FactExport, ResultFilter, ResultView, Scope, Store, StoredGame, Visible,
    result_columns,
};

/// What an export says about each puzzle.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ExportOptions {
    /// This method's results, rather than each puzzle's best. A selection's condition then sees those,
    /// and a puzzle is written with the first that meets it: the best, or else the latest.
    pub method: Option<String>,
    /// Only these columns, in this order: any of the export's own, or of those that a condition can see.
    /// `NAME AS ANOTHER` renames one.
    pub columns: Vec<String>,
}

impl Database {
    /// Gives `sink` the selected puzzles in their imported order, each with its other columns and a
    /// result, in a form that imports again. Returns how many. The selection must name a kind or a set.
    pub fn export_selection(
        &self,
        selection: &Selection,
        options: &ExportOptions,
        sink: &mut dyn RowSink,
    ) -> Result<u64> {
        let (db, method) = (&self.db, options.method.as_deref());
        let is_named = selection.kind.is_some() || selection.set.is_some();
        let Some((kind, scope)) = selection.ranges(db)?.pop().filter(|_| is_named) else {
            bail!(Usage, "an export is of one kind; name it, or a set");
        };
        kind.check_flags(&[], method, &[])?;
        let (scope, condition) = match selection.compiled(db, kind)? {
            Some(condition) if condition.has_query() && method.is_none() => {
                (condition.choose(db, &scope)?, None)
            }
            condition => (scope, condition),
        };
        export(db, kind.game, &scope, method, condition, &options.columns, sink)
    }
}

/// Writes the puzzles of a scope that meet a condition, each with its result by `method` or else its
/// best, and returns how many. `wanted` picks the columns, unless it is empty.
fn export(
    db: &Store,
    game: &dyn StoredGame,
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
    let (puzzles, results) = (format!("{}_puzzle", game.name()), format!("{}_result", game.name()));
    let own = [&["name"], game.about().puzzle_columns].concat();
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
    for name in &result_columns(db, game.name())? {
        columns.push(Column::new(format!("result_{name}"), db.column_type(&results, name)?));
    }

    let runs: Vec<_> = parts.iter().flat_map(|part| part.runs.clone()).collect();
    let facts = stored_facts(db, game, &runs)?;
    for fact in &facts {
        for (name, column) in fact.columns.iter().zip(&db.columns(fact.query)?[1..]) {
            columns.push(Column::new(format!("result_{name}"), column.declared));
        }
    }

    let visible = Visible::of(db, game)?;
    let chosen = ChosenColumns::new(wanted, &columns, &visible, &db.monitor)?;
    let filter = ResultFilter::new(game.name(), method, condition, (&visible, &chosen.looked_up));
    columns.extend(filter.looked_up(db)?);
    let (chosen, mut doubts) =
        ((!wanted.is_empty()).then_some(&chosen), chosen.doubts(&columns, own.len()));

    sink.begin(&chosen.map_or_else(|| columns.clone(), |chosen| chosen.columns(&columns)))?;
    let view = ResultView::new(db, game, method)?;
    let (layout, mut count) =
        (Layout { game, view, filter, extra, facts, width: columns.len() }, 0);
    let work = |db: &Store, stretch: &Scope, emit: Emit<Rows>| {
        layout.emit(db, stretch, &mut |rows| {
            emit(chosen.map(|chosen| chosen.of(&rows)).unwrap_or(rows))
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
fn stored_facts(
    db: &Store,
    game: &dyn StoredGame,
    runs: &[Scope],
) -> Result<Vec<&'static FactExport>> {
    let mut facts = Vec::new();
    for fact in game.schema().facts.iter().filter_map(|fact| fact.export.as_ref()) {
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
    game: &'a dyn StoredGame,
    view: ResultView,
    filter: ResultFilter,
    /// The keys of the extra columns.
    extra: Vec<&'a str>,
    facts: Vec<&'static FactExport>,
    width: usize,
}

/// The most bytes of rows that a thread gathers, if one puzzle is not larger.
const MAX_HELD: usize = 2 << 20;

impl Layout<'_> {
    fn emit(&self, db: &Store, stretch: &Scope, emit: Emit<Rows>) -> Result<()> {
        let mut rest = stretch.clone();
        while rest.first <= rest.last {
            let (rows, last) = self.rows(db, &rest)?;
            if !rows.is_empty() {
                emit(rows)?;
            }
            rest = rest.after(last);
        }
        Ok(())
    }

    /// The first rows of a scope, as many as are worth holding, and the last id that they cover. Puzzles
    /// and results both come in order of id, and are merged.
    fn rows(&self, db: &Store, scope: &Scope) -> Result<(Rows, i64)> {
        let found = self.view.results(db, scope)?;
        let scope = &scope.between(scope.first, found.last);
        let (kept, puzzles) = (self.filter.kept(db, scope)?, db.puzzle_rows(self.game, scope)?);
        let is_kept = |id: i64, options: ValueRef| {
            kept.as_ref().is_none_or(|kept| kept.get(id, options).is_some())
        };
        let mut out =
            Rows::with_room(self.width, puzzles.len(), 3 * puzzles.bytes() + found.rows.bytes());
        let mut results = found.rows.iter().peekable();
        let facts = self.facts.iter().map(|it| it.rows(db, scope)).collect::<Result<Vec<_>>>()?;
        let mut facts: Vec<_> = facts.iter().map(|rows| rows.iter().peekable()).collect();
        for puzzle in puzzles.iter() {
            let (id, mut chosen, mut any) = (puzzle.at(0).integer()?, None, false);
            while let Some(result) =
                results.next_if(|result| result.at(0).integer().is_ok_and(|at: i64| at <= id))
            {
                if result.at(0) == ValueRef::Integer(id)
                    && let Some(method) = found.method(result)
                {
                    any = true;
                    chosen = chosen
                        .or(is_kept(id, (&method.options).into()).then_some((result, method)));
                }
            }
            if chosen.is_some() || (!any && is_kept(id, ValueRef::Null)) {
                self.write_puzzle(db, puzzle, &mut out)?;
                found.write(puzzle, chosen, &mut out);
                for (fact, rows) in self.facts.iter().zip(&mut facts) {
                    while rows
                        .next_if(|row| row.at(0).integer().is_ok_and(|at: i64| at < id))
                        .is_some()
                    {}
                    let row = rows.next_if(|row| row.at(0) == ValueRef::Integer(id));
                    let value = |at| row.map_or(ValueRef::Null, |row| row.at(at));
                    out.extend((1..=fact.columns.len()).map(value));
                }
                let options = chosen.map_or(ValueRef::Null, |(_, method)| (&method.options).into());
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
        Ok((out, found.last))
    }

    fn write_puzzle(&self, db: &Store, puzzle: Row, out: &mut Rows) -> Result<()> {
        let ([id, name, extra], stored) = puzzle.split();
        let place = |fault: Error| {
            fault.within(format!(
                "{} {id} cannot be exported ({OPTION}condition 'id <> {id}' leaves it out)",
                self.game.name()
            ))
        };
        self.game
            .write_stored(db, id.integer()?, stored, out.push(name))
            .map_err(|error| if error.kind() == ErrorKind::Input { place(error) } else { error })?;
        let members =
            extra.optional(|extra| json_members(extra.text()?)).map_err(place)?.unwrap_or_default();
        for key in &self.extra {
            match members.iter().find(|(known, _)| known == key).map(|(_, value)| value) {
                Some(value) if value.of == FieldType::Number => out.push_number(&value.text),
                Some(value) if value.of != FieldType::Null => out.push(&value.text),
                _ => out.push(ValueRef::Null),
            };
        }
        Ok(())
    }
}
