//! Copying puzzles within one database, with all that is known about them.

use puzzledb_games::model::{Result, Rows, bail, values};

use super::sets::Set;
use crate::store::connection::store::Store;
use crate::store::games::stored::StoredGame;
use crate::store::user_sql::condition::column_names;
use crate::store::user_sql::tokens::quoted;
use puzzledb_games::tables::json_list;

/// The columns of `KIND_puzzle` that a copy has new values in.
const PLACE: [&str; 5] = ["id", "set_id", "position", "made_from_id", "source_set"];

/// Which set a copy says that it came from.
#[derive(Clone, Copy)]
pub(crate) enum SourceSet {
    /// The one that its original is in. That tells apart the sets that a job joins.
    Nearest,
    /// The one that its original came from, if that is a copy too.
    Inherited,
}

impl SourceSet {
    /// SQL over the original's row `old`.
    fn sql(self) -> String {
        let nearest = "(SELECT name FROM puzzle_set WHERE id = old.set_id)";
        match self {
            Self::Nearest => nearest.to_owned(),
            Self::Inherited => format!("coalesce(old.source_set, {nearest})"),
        }
    }
}

/// How the rows of one table are copied.
struct TableCopy<'a> {
    table: &'a str,
    /// The column that holds a puzzle's id.
    id: &'a str,
    /// The columns that get new values, after that one, and those values. `{new}` is the new id.
    changed: Vec<(&'a str, String)>,
    /// The other columns, quoted, with any that a user has added.
    kept: Vec<String>,
}

impl TableCopy<'_> {
    /// The statement that copies each row `old` of `from`, for the puzzle whose id is `new`.
    fn sql(&self, new: &str, from: &str) -> String {
        let Self { table, id, changed, kept } = self;
        let (mut columns, mut values) = (vec![id.to_string()], vec![new.to_owned()]);
        for (column, value) in changed {
            columns.push(column.to_string());
            values.push(value.replace("{new}", new));
        }
        columns.extend(kept.iter().cloned());
        values.extend(kept.iter().map(|column| format!("old.{column}")));
        format!(
            "INSERT OR FAIL INTO {table} ({}) SELECT {} FROM {from}",
            columns.join(", "),
            values.join(", ")
        )
    }

    /// Copies the rows of `origins` for the puzzles with ids from `first`.
    fn to_new(&self, db: &Store, first: i64, origins: &[i64]) -> Result<()> {
        let Self { table, id, .. } = self;
        // Scanning a run of ids is quicker than searching for each.
        let is_run = origins.array_windows().all(|[id, next]| next.checked_sub(*id) == Some(1));
        if let (&[start, .., end], true) = (origins, is_run) {
            let from = format!("{table} AS old WHERE old.{id} BETWEEN ?2 AND ?3 ORDER BY old.{id}");
            let sql = self.sql(&format!("(?1 + (old.{id} - ?2))"), &from);
            return db.execute(&sql, &values![first, start, end]).map(drop);
        }
        let from = format!("json_each(?2) AS j CROSS JOIN {table} AS old ON old.{id} = j.value");
        db.execute(&self.sql("(?1 + j.key)", &from), &values![first, &json_list(origins)]).map(drop)
    }
}

/// The rows `j` of a JSON list of pairs, each an original's id and its copy's.
const PAIRS: &str = "(SELECT value ->> 0 AS origin, value ->> 1 AS copy FROM json_each(?1)) AS j";

impl Store {
    /// Appends a copy of each of these puzzles to a set, with its results and its facts. Call it in
    /// [`Self::bulk`].
    pub(crate) fn copy_into(
        &self,
        game: &dyn StoredGame,
        set: &mut Set,
        ids: &[i64],
        source: SourceSet,
    ) -> Result<()> {
        let (table, outcomes) =
            (format!("{}_puzzle", game.name()), format!("{}_outcome", game.name()));
        let first = self.first_free_id(game)?;
        let values = [
            set.id.to_string(),
            format!("{{new}} + {}", set.last_position + 1 - first),
            "old.id".to_owned(),
            source.sql(),
        ];
        let changed = PLACE[1..].iter().copied().zip(values).collect();
        let kept = self.columns_but(&table, &PLACE)?;
        let mut copies = vec![TableCopy { table: &table, id: "id", changed, kept }];
        for (table, id) in game.other_tables() {
            copies.extend(self.copy_of(table, id)?);
        }
        copies.extend(self.copy_of(&outcomes, "id")?);
        // SQLite sets aside all that it reads from a table before it writes to the same one.
        let size = game.schema().at_once.min(2048);
        for (first, ids) in (first..).step_by(size).zip(ids.chunks(size)) {
            self.monitor.check()?;
            copies.iter().try_for_each(|copy| copy.to_new(self, first, ids))?;
            self.monitor.advance(ids.len());
        }
        if !ids.is_empty() {
            let last = first + ids.len() as i64 - 1;
            set.ids = Some((set.ids.map_or(first, |(first, _)| first), last));
            set.last_position += ids.len() as i64;
        }
        Ok(())
    }

    /// Gives the puzzles with ids from `first` the rows that their `origins` have in `tables`.
    pub(crate) fn inherit(&self, tables: &[&str], first: i64, origins: &[i64]) -> Result<()> {
        for table in tables {
            self.copy_of(table, "id")?.map_or(Ok(()), |copy| copy.to_new(self, first, origins))?;
        }
        Ok(())
    }

    /// What a copy of each of these puzzles has in `made_from_id` and `source_set`.
    pub(crate) fn origins(&self, kind: &str, ids: &[i64], source: SourceSet) -> Result<Rows> {
        let sql = format!(
            "SELECT old.id, {} FROM json_each(?) AS j CROSS JOIN {kind}_puzzle AS old ON old.id = j.value",
            source.sql()
        );
        self.select(&sql, &values![&json_list(ids)])
    }

    /// For pairs of an original's id and a copy's, has the copy say where it came from.
    pub(crate) fn set_origins(
        &self,
        kind: &str,
        pairs: &[[i64; 2]],
        source: SourceSet,
    ) -> Result<()> {
        let origin = format!("(old.id, {})", source.sql());
        let sql = format!(
            "UPDATE {kind}_puzzle AS p SET (made_from_id, source_set) = {origin}
             FROM {PAIRS} CROSS JOIN {kind}_puzzle AS old ON old.id = j.origin
             WHERE p.id = j.copy AND (p.made_from_id, p.source_set) IS NOT {origin}"
        );
        self.execute(&sql, &values![&json_list(pairs)]).map(drop)
    }

    /// For such pairs, gives a copy that has no results, or lacks a fact, those of its original. Returns
    /// the pairs whose results still differ.
    pub(crate) fn copy_what_lacks(
        &self,
        game: &dyn StoredGame,
        pairs: &[[i64; 2]],
    ) -> Result<Vec<[i64; 2]>> {
        let (outcomes, list) = (format!("{}_outcome", game.name()), json_list(pairs));
        let results = game.list_table().into_iter().chain([&*outcomes]).map(|it| (it, &*outcomes));
        for (table, lacked) in
            results.chain(game.schema().facts.iter().map(|fact| (fact.table, fact.table)))
        {
            let Some(copy) = self.copy_of(table, "id")? else { continue };
            let from = format!(
                "{PAIRS} CROSS JOIN {table} AS old ON old.id = j.origin
                 WHERE NOT EXISTS (SELECT 1 FROM {lacked} AS own WHERE own.id = j.copy)"
            );
            self.execute(&copy.sql("j.copy", &from), &[(&list).into()])?;
        }
        let sql = format!(
            "SELECT DISTINCT j.origin, j.copy FROM {PAIRS} CROSS JOIN {outcomes} AS old ON old.id = j.origin
             WHERE NOT EXISTS (SELECT 1 FROM {outcomes} AS own
                WHERE own.id = j.copy AND own.method_id = old.method_id AND own.run_id = old.run_id)"
        );
        self.each(&sql, &values![&list], |[origin, copy]| Ok([origin.integer()?, copy.integer()?]))
    }

    /// How to copy the rows of a table whose column `id` holds a puzzle's; `None` if it is empty.
    fn copy_of<'a>(&self, table: &'a str, id: &'a str) -> Result<Option<TableCopy<'a>>> {
        if !self.has(&format!("SELECT 1 FROM {table}"), &[])? {
            return Ok(None);
        }
        let kept = self.columns_but(table, &[id])?;
        Ok(Some(TableCopy { table, id, changed: Vec::new(), kept }))
    }

    fn columns_but(&self, table: &str, left_out: &[&str]) -> Result<Vec<String>> {
        let mut names = column_names(self, table)?;
        names.retain(|name| !left_out.contains(&name.as_str()));
        Ok(names.iter().map(|name| quoted(name)).collect())
    }

    /// The id from which all are free, even of rows that were typed ahead of their puzzle.
    fn first_free_id(&self, game: &dyn StoredGame) -> Result<i64> {
        let sql = "SELECT seq FROM sqlite_sequence WHERE name = ? || '_puzzle'";
        let mut highest = self.integer(sql, &[game.name().into()])?.unwrap_or(0);
        for (table, id) in game.schema().puzzle_tables() {
            let sql =
                format!("SELECT CAST(max({id}) AS INTEGER) FROM {table} WHERE {id} < {}", i64::MAX);
            highest = highest.max(self.integer(&sql, &[])?.unwrap_or(0));
        }
        if highest > i64::MAX - i64::from(u32::MAX) {
            bail!(Database, "no ids are left");
        }
        Ok(highest + 1)
    }
}
