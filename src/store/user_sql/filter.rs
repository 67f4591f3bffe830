//! Reading a kind's `_result` view, a stretch of puzzles at a time.

use std::collections::BTreeMap;

use puzzledb_games::model::{Column, Result, Row, Rows, ValueRef, values};

use super::condition::{Condition, Visible, result_columns};
use crate::store::connection::store::Store;
use puzzledb_games::tables::Scope;

/// Which result of each puzzle to read, and which puzzles to keep.
pub(crate) struct ResultReader {
    pub(crate) columns: Vec<String>,
    method: Option<String>,
    /// Each puzzle's results, the one to use first.
    results: String,
    /// The id and options of the rows that meet the user's condition, and the columns looked up.
    filter: Option<String>,
}

/// The results that a condition keeps.
pub(crate) struct Kept {
    rows: Rows,
    /// The row of each id and options.
    places: BTreeMap<(i64, String), usize>,
}

impl Kept {
    /// The columns that were looked up for a result, if it is kept. No result has NULL for its options.
    pub(crate) fn get(&self, id: i64, options: ValueRef) -> Option<Row<'_>> {
        let place = self.places.get(&(id, options.to_string()))?;
        Some(self.rows.row(*place).split::<2>().1)
    }
}

impl ResultReader {
    /// With `method`, a puzzle's result is that method's: the best one if it is among them, else the
    /// latest. `looked_up` are more of the `visible` columns to read.
    pub(crate) fn new(
        db: &Store,
        kind: &str,
        method: Option<&str>,
        condition: Option<Condition>,
        (visible, looked_up): (&Visible, &[String]),
    ) -> Result<Self> {
        let (choice, order) = match method {
            Some(_) => ("method = ?4", "id, is_best DESC, run_id DESC"),
            None => ("is_best AND ?4 IS NULL", "id"),
        };
        let chosen = format!("SELECT * FROM {kind}_result WHERE id BETWEEN ?1 AND ?2 AND {choice}");
        Ok(Self {
            columns: result_columns(db, kind)?,
            method: method.map(str::to_owned),
            results: format!("{chosen} ORDER BY {order}"),
            filter: (condition.is_some() || !looked_up.is_empty()).then(|| {
                let more: String = looked_up.iter().map(|name| format!(", {name}")).collect();
                let all = visible.with_each(&Scope::all(kind), &chosen);
                format!(
                    "SELECT id, options{more} FROM {all} WHERE {}",
                    condition.as_ref().map_or("1", |it| &it.text)
                )
            }),
        })
    }

    pub(crate) fn looked_up(&self, db: &Store) -> Result<Vec<Column>> {
        self.filter.as_ref().map_or(Ok(Vec::new()), |filter| Ok(db.columns(filter)?.split_off(2)))
    }

    fn arguments(&self, scope: &Scope) -> [ValueRef<'_>; 4] {
        values![scope.first, scope.last, scope.set_id, self.method.as_deref()]
    }

    /// The results in a scope's range of ids, in order, up to a full buffer; and the last id that
    /// they cover.
    pub(crate) fn results(&self, db: &Store, scope: &Scope) -> Result<(Rows, i64)> {
        let mut rows = Rows::default();
        let last = db.scan_by_id(&self.results, &self.arguments(scope), &mut rows)?;
        Ok((rows, last.unwrap_or(scope.last)))
    }

    /// `None` if all are kept, and nothing is looked up.
    pub(crate) fn kept(&self, db: &Store, scope: &Scope) -> Result<Option<Kept>> {
        let Some(filter) = &self.filter else { return Ok(None) };
        let rows = db.select(filter, &self.arguments(scope))?;
        let place =
            |(at, row): (usize, Row)| Ok(((row.at(0).integer()?, row.at(1).to_string()), at));
        let places = rows.iter().enumerate().map(place).collect::<Result<_>>()?;
        Ok(Some(Kept { rows, places }))
    }
}
