//! The table `KIND_puzzle`: adding puzzles, finding them, and walking through them.

use puzzledb_engine::Budget;
use puzzledb_games::any::AnyPuzzle;
use puzzledb_games::model::{Error, Result, Row, Rows, ValueRef, bail, values};
use puzzledb_games::tables::{Scope, also, gone};

use super::sets::Set;
use crate::store::connection::store::Store;
use crate::store::games::stored::{Fetched, NewPuzzle, StoredGame};

/// A puzzle's place and label.
pub(crate) struct Label {
    pub(crate) set: String,
    pub(crate) name: Option<String>,
}

impl Store {
    /// Appends puzzles to a set, and returns how many could not keep the id that they wanted.
    ///
    /// Each of `rows` is a name, the extra columns, and the puzzle's own.
    /// `puzzles` may have them parsed already, each with the id that its file gave it. `origins` is
    /// as [`Self::origins`] gives them.
    pub(crate) fn add_puzzles(
        &self,
        game: &dyn StoredGame,
        set: &mut Set,
        rows: &Rows,
        puzzles: &[(Option<i64>, AnyPuzzle)],
        origins: Option<&Rows>,
    ) -> Result<u64> {
        if rows.is_empty() {
            return Ok(0);
        }
        let table = format!("{}_puzzle", game.name());
        let highest =
            self.integer("SELECT seq FROM sqlite_sequence WHERE name = ?", &[(&table).into()])?;
        let mut highest = highest.unwrap_or(0);
        let origin = origins.map_or(&[][..], |_| &["made_from_id", "source_set"]);
        let columns =
            [&["id", "set_id", "position", "name", "extra"], game.stored_columns(), origin]
                .concat();
        let (width, mut placed, mut renumbered) =
            (columns.len() - origin.len() - 3, Rows::new(columns.len()), 0);
        for (index, row) in rows.iter().enumerate() {
            let next_id =
                highest.checked_add(1).ok_or_else(|| Error::database("no ids are left"))?;
            let (wanted, puzzle) =
                puzzles.get(index).map_or((None, None), |(id, puzzle)| (*id, Some(puzzle)));
            // Ids rise with positions, so that walking a set by id gives its imported order.
            let wanted_id = wanted.filter(|&wanted| wanted > set.ids.map_or(-1, |(_, last)| last));
            let chosen = game.insert(self, NewPuzzle { wanted_id, next_id, row, puzzle })?;
            let id = chosen.unwrap_or(next_id);
            renumbered += u64::from(wanted.is_some_and(|wanted| wanted != id));
            highest = highest.max(id);
            set.ids = Some((set.ids.map_or(id, |(first, _)| first), id));
            set.last_position += 1;
            // SQLite appends faster when it numbers a row itself, and gives it the same id.
            placed.push(chosen).push(set.id).push(set.last_position);
            placed.extend(row.values().take(width));
            if let Some(origins) = origins {
                placed.extend(origins.row(index).values());
            }
        }
        self.insert(&table, &columns, &placed)?;
        if set.ids.is_some_and(|(_, last)| last != self.connection.last_insert_rowid()) {
            bail!(Database, "sqlite_sequence is behind the ids in {table}");
        }
        Ok(renumbered)
    }

    /// Gives a puzzle of a set the name, the extra columns and the own columns of `row`, which has the same
    /// puzzle, and says whether that changed any. It keeps its name if `row` has none, and the columns that it
    /// was given in SQL. Call it in [`Self::editing`], so that only what depends on the difference is dropped.
    pub(crate) fn relabel(
        &self,
        game: &dyn StoredGame,
        set: &Set,
        id: i64,
        row: Row,
    ) -> Result<bool> {
        let (before, ([name, extra], own)) =
            (self.puzzle_rows(game, &Scope::one(game.name(), id))?, row.split());
        let ([_, old_name, old_extra], _) = before.row(0).split();
        let merged = with_added_columns(extra, old_extra, &set.source_columns);
        let name = if name == ValueRef::Null { old_name } else { name };
        let labels = [name, merged.as_ref().map_or(extra, ValueRef::from)];
        if labels
            .into_iter()
            .chain(own.values())
            .zip(before.row(0).values().skip(1))
            .all(|(new, old)| new == old)
        {
            return Ok(false);
        }
        let sql = "UPDATE puzzle SET name = ?, extra = ? WHERE kind = ? AND id = ?";
        self.execute(sql, &[labels, values![game.name(), id]].concat())?;
        let columns = game.stored_columns();
        if !columns.is_empty() {
            let (kind, values, columns) =
                (game.name(), vec!["?"; columns.len()].join(", "), columns.join(", "));
            let sql = format!("UPDATE {kind}_puzzle SET ({columns}) = ({values}) WHERE id = ?");
            self.execute(&sql, &Vec::from_iter(own.values().chain([id.into()])))?;
        }
        Ok(true)
    }

    pub(crate) fn label(&self, kind: &str, id: i64) -> Result<Label> {
        let sql = "SELECT set_name, name FROM puzzle WHERE kind = ? AND id = ?";
        let rows = self.select(sql, &values![kind, id])?;
        let [set, name] = rows.iter().next().ok_or_else(|| gone(kind, id))?.array();
        Ok(Label { set: set.to_string(), name: (name != ValueRef::Null).then(|| name.to_string()) })
    }

    /// A puzzle's number in its set.
    pub(crate) fn position(&self, kind: &str, id: i64) -> Result<i64> {
        let sql = format!("SELECT position FROM {kind}_puzzle WHERE id = ?");
        self.integer(&sql, &[id.into()])?.ok_or_else(|| gone(kind, id))
    }

    /// The greatest ids of a scope, in order.
    pub(crate) fn last_ids(&self, scope: &Scope, limit: usize) -> Result<Vec<i64>> {
        let limit = i64::try_from(limit).unwrap_or(i64::MAX);
        let sql = format!("SELECT p.id FROM {} ORDER BY p.id DESC LIMIT {limit}", scope.sql());
        Ok(self.integers(&sql, &scope.arguments())?.into_iter().rev().collect())
    }

    pub(crate) fn count(&self, scope: &Scope) -> Result<u64> {
        let sql = format!("SELECT count(*) FROM {}", scope.sql());
        Ok(self.integer(&sql, &scope.arguments())?.unwrap_or(0) as u64)
    }

    /// The scope in stretches of at most `size` ids, in order, passing over gaps.
    pub(crate) fn stretches(&self, scope: &Scope, size: i64) -> Result<Vec<Scope>> {
        let (mut stretches, mut rest) = (Vec::new(), scope.clone());
        while let Some(first) = self.first_id(&rest)? {
            let stretch = rest.between(first, first.saturating_add(size - 1));
            rest = rest.after(stretch.last);
            stretches.push(stretch);
        }
        Ok(stretches)
    }

    /// The other columns of a puzzle, as a JSON object, if it has any.
    pub(crate) fn extra(&self, game: &dyn StoredGame, id: i64) -> Result<Option<String>> {
        let scope = Scope::one(game.name(), id);
        let rows =
            self.select(&format!("SELECT p.extra FROM {}", scope.sql()), &scope.arguments())?;
        Ok(rows.iter().next().and_then(|row| row.at(0).text().ok().map(str::to_owned)))
    }

    /// The first puzzles of a scope: `limit` of them, or fewer if they are large. Each is loaded
    /// within `budget`.
    pub(crate) fn next_puzzles(
        &self,
        game: &dyn StoredGame,
        scope: &Scope,
        limit: usize,
        budget: &Budget,
    ) -> Result<Fetched> {
        let (columns, from) = (also("p", game.stored_columns()), scope.sql());
        let sql = format!("SELECT p.id{columns} FROM {from} ORDER BY p.id");
        let mut rows = Rows::default();
        self.scan(&sql, &scope.arguments(), &mut rows, |rows| {
            rows.len() >= limit || rows.bytes() >= 1 << 20
        })?;
        game.load_some(self, &rows, budget)
    }
}

/// The object `new` with those keys of `old` that it lacks and that no source brought; `None` if there are none.
fn with_added_columns(new: ValueRef, old: ValueRef, from_sources: &[String]) -> Option<String> {
    let object =
        |value: ValueRef| serde_json::from_str::<serde_json::Map<_, _>>(value.text().ok()?).ok();
    let (mut merged, mut added) = (object(new).unwrap_or_default(), object(old)?);
    added.retain(|key, _| !from_sources.contains(key) && !merged.contains_key(key));
    (!added.is_empty()).then(|| {
        merged.extend(added);
        serde_json::Value::from(merged).to_string()
    })
}
