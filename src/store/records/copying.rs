//! Copying puzzles within one database, with all that is known about them.

use std::sync::{Mutex, mpsc};
use std::time::Duration;

use puzzledb_games::model::{Result, Rows, Value, ValueRef, bail, values};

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
    /// The one that its original came from, if that is a copy too. All the originals are in the set with this id.
    Inherited(i64),
}

impl SourceSet {
    /// SQL over the original's row `old`.
    fn sql(self) -> String {
        const NAME: &str = "SELECT name FROM puzzle_set WHERE id =";
        match self {
            Self::Nearest => format!("({NAME} old.set_id)"),
            Self::Inherited(set) => format!("coalesce(old.source_set, ({NAME} {set}))"),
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

/// A query, with its arguments.
type Select = (String, Vec<Value>);

impl TableCopy<'_> {
    fn columns(&self) -> Vec<&str> {
        let changed = self.changed.iter().map(|(column, _)| *column);
        [self.id].into_iter().chain(changed).chain(self.kept.iter().map(String::as_str)).collect()
    }

    /// The query for the copy of each row `old` of `from`, for the puzzle whose id is `new`.
    fn select(&self, new: &str, from: &str) -> String {
        let mut values = vec![new.to_owned()];
        values.extend(self.changed.iter().map(|(_, value)| value.replace("{new}", new)));
        values.extend(self.kept.iter().map(|column| format!("old.{column}")));
        format!("SELECT {} FROM {from}", values.join(", "))
    }

    /// The query for the rows of `origins`, copied for the puzzles with ids from `first`.
    fn select_new(&self, first: i64, origins: &[i64]) -> Select {
        let Self { table, id, .. } = self;
        // Scanning a run of ids is quicker than searching for each.
        let is_run = origins.array_windows().all(|[id, next]| next.checked_sub(*id) == Some(1));
        if let (&[start, .., end], true) = (origins, is_run) {
            let from = format!("{table} AS old WHERE old.{id} BETWEEN ?2 AND ?3 ORDER BY old.{id}");
            let sql = self.select(&format!("(?1 + (old.{id} - ?2))"), &from);
            return (sql, [first, start, end].map(Value::of).into());
        }
        let from = format!("json_each(?2) AS j CROSS JOIN {table} AS old ON old.{id} = j.value");
        (self.select("(?1 + j.key)", &from), vec![Value::of(first), Value::of(&json_list(origins))])
    }

    fn insert(&self, db: &Store, (select, arguments): &Select) -> Result<()> {
        let (table, columns) = (self.table, self.columns().join(", "));
        let sql = format!("INSERT OR FAIL INTO {table} ({columns}) {select}");
        db.execute(&sql, &Vec::from_iter(arguments.iter().map(ValueRef::from))).map(drop)
    }
}

/// The most bytes of one query that are read ahead.
const MOST_AHEAD: usize = 1 << 22;

/// A connection that reads the originals on a thread of its own, while the writer inserts those
/// before them. It sees what the writer does, since no one else can commit meanwhile.
pub(crate) struct ReadAhead(Mutex<Store>);

impl ReadAhead {
    pub(crate) fn new(db: &Store) -> Result<Self> {
        db.reader().map(Mutex::new).map(Self)
    }

    /// The rows of a query. `None` if the writer has the file to itself, if they are too large, or if they may
    /// have text that is not UTF-8, which only SQLite can copy as it is.
    fn rows(&self, (sql, arguments): &Select) -> Option<Rows> {
        let (reader, mut rows) = (self.0.lock().ok()?, Rows::default());
        let arguments = Vec::from_iter(arguments.iter().map(ValueRef::from));
        reader.watch.hurry(Some(Duration::ZERO));
        reader.scan(sql, &arguments, &mut rows, |rows| rows.bytes() > MOST_AHEAD).ok()?;
        (rows.bytes() <= MOST_AHEAD && !rows.has_replaced_text()).then_some(rows)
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
        ahead: Option<&ReadAhead>,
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
        let batches = || (first..).step_by(size).zip(ids.chunks(size));
        std::thread::scope(|scope| {
            let (sender, read) = mpsc::sync_channel(copies.len());
            let selects = batches()
                .flat_map(|(first, ids)| copies.iter().map(move |it| it.select_new(first, ids)));
            match ahead {
                Some(ahead) => drop(scope.spawn(move || {
                    selects.map_while(|it| ahead.rows(&it)).try_for_each(|rows| sender.send(rows))
                })),
                None => drop(sender),
            }
            batches().try_for_each(|(first, ids)| {
                self.monitor.check()?;
                for copy in &copies {
                    match read.recv() {
                        Ok(rows) => self.insert(copy.table, &copy.columns(), &rows)?,
                        Err(_) => copy.insert(self, &copy.select_new(first, ids))?,
                    }
                }
                self.monitor.advance(ids.len());
                Result::<()>::Ok(())
            })
        })?;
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
            let Some(copy) = self.copy_of(table, "id")? else { continue };
            copy.insert(self, &copy.select_new(first, origins))?;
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
            copy.insert(self, &(copy.select("j.copy", &from), vec![Value::of(&list)]))?;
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
