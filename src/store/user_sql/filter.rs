//! Which rows of a kind's `_result` view meet a condition, a stretch of puzzles at a time.

use std::collections::BTreeMap;

use puzzledb_games::model::{Column, Result, Row, Rows, ValueRef, values};

use super::condition::{Condition, Visible};
use crate::store::connection::store::Store;
use puzzledb_games::tables::Scope;

/// Which puzzles and results to keep.
pub(crate) struct ResultFilter {
    method: Option<String>,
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

impl ResultFilter {
    /// It sees the results by `method`, or else the best. `looked_up` are more of the `visible` columns to read.
    pub(crate) fn new(
        kind: &str,
        method: Option<&str>,
        condition: Option<Condition>,
        (visible, looked_up): (&Visible, &[String]),
    ) -> Self {
        let choice = if method.is_some() { "method = ?4" } else { "is_best AND ?4 IS NULL" };
        let chosen = format!("SELECT * FROM {kind}_result WHERE id BETWEEN ?1 AND ?2 AND {choice}");
        Self {
            method: method.map(str::to_owned),
            filter: (condition.is_some() || !looked_up.is_empty()).then(|| {
                let more: String = looked_up.iter().map(|name| format!(", {name}")).collect();
                let all = visible.with_each(&Scope::all(kind), &chosen);
                format!(
                    "SELECT id, options{more} FROM {all} WHERE {}",
                    condition.as_ref().map_or("1", |it| &it.text)
                )
            }),
        }
    }

    pub(crate) fn looked_up(&self, db: &Store) -> Result<Vec<Column>> {
        self.filter.as_ref().map_or(Ok(Vec::new()), |filter| Ok(db.columns(filter)?.split_off(2)))
    }

    /// `None` if all are kept, and nothing is looked up.
    pub(crate) fn kept(&self, db: &Store, scope: &Scope) -> Result<Option<Kept>> {
        let Some(filter) = &self.filter else { return Ok(None) };
        let rows = db.select(
            filter,
            &values![scope.first, scope.last, scope.set_id, self.method.as_deref()],
        )?;
        let place =
            |(at, row): (usize, Row)| Ok(((row.at(0).integer()?, row.at(1).to_string()), at));
        let places = rows.iter().enumerate().map(place).collect::<Result<_>>()?;
        Ok(Some(Kept { rows, places }))
    }
}
