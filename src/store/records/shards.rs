//! What makes a file a shard, and copying work into one.

use std::collections::{BTreeMap, BTreeSet};

use puzzledb_games::game::Plan;
use puzzledb_games::model::{Digest, Error, Result, Rows, ValueRef, fault, values};

use crate::store::connection::store::Store;
use crate::store::games::stored::StoredGame;
use puzzledb_games::tables::json_list;

/// A shard's place among its siblings, and the job that it was cut for.
#[derive(Clone, Debug)]
pub(crate) struct Shard {
    pub(crate) number: usize,
    pub(crate) count: usize,
    /// Only its method and flags are kept.
    pub(crate) plan: Plan,
}

impl Store {
    /// `None` unless this file is a shard.
    pub(crate) fn shard(&self) -> Result<Option<Shard>> {
        let rows = self.select(
            "SELECT shard, shard_count, shard_plan FROM store WHERE shard IS NOT NULL",
            &[],
        )?;
        let Some([number, count, plan]) = rows.iter().next().map(|row| row.array()) else {
            return Ok(None);
        };
        let (method, flags): (_, BTreeMap<_, _>) =
            serde_json::from_str(plan.text()?).map_err(Error::database)?;
        Ok(Some(Shard {
            number: number.integer()?,
            count: count.integer::<usize>()?.max(1),
            plan: Plan { method, flags: Vec::from_iter(flags), ..Plan::default() },
        }))
    }

    /// Fails on a shard, whose puzzles must stay those of its home.
    pub(crate) fn refuse_shard(&self, what: &str) -> Result<()> {
        match self.shard()? {
            Some(_) => Err(fault!(Database, "this is a shard; {what} the database it came from")),
            None => Ok(()),
        }
    }

    /// What a database and its shards have in common.
    pub(crate) fn identity(&self) -> Result<String> {
        Ok(self.texts("SELECT max(identity) FROM store", &[])?.concat())
    }

    /// Starts turning a new database into a shard of `home`. Nothing is kept until it is finished.
    pub(crate) fn begin_shard(&self, home: &Self, shard: &Shard) -> Result<()> {
        self.enable_triggers(false)?;
        self.batch("BEGIN")?;
        let flags = BTreeMap::from_iter(shard.plan.flags.iter().cloned());
        let plan = serde_json::to_string(&(&shard.plan.method, flags)).map_err(Error::database)?;
        self.execute(
            "UPDATE store SET identity = ?, shard = ?, shard_count = ?, shard_plan = ?",
            &values![&home.identity()?, shard.number, shard.count, &plan],
        )?;
        Ok(())
    }

    /// Adds the sets and methods that the shard's rows refer to, and commits.
    pub(crate) fn finish_shard(&self, home: &Self) -> Result<()> {
        ["puzzle_set", "method"].iter().try_for_each(|table| self.copy(home, table, "1", &[]))?;
        self.batch("COMMIT")
    }

    /// Copies puzzles under their ids, and the tables that their solvers read. Those that are `shared`
    /// with every shard bring their pieces.
    pub(crate) fn copy_puzzles(
        &self,
        game: &dyn StoredGame,
        home: &Self,
        own: &[i64],
        shared: &[i64],
    ) -> Result<()> {
        for (table, _) in game.schema().shared_tables {
            self.execute(&format!("DELETE FROM {table}"), &[])?;
            self.copy(home, table, "1", &[])?;
        }
        let (puzzles, mut ids) = (format!("{}_puzzle", game.name()), [own, shared].concat());
        let mut tables = vec![(&*puzzles, "id")];
        tables.extend(Vec::from_iter(game.schema().puzzle_tables()));
        ids.sort_unstable();
        for ids in ids.chunks(game.schema().at_once.div_ceil(16)) {
            let list = json_list(ids);
            for (table, id) in &tables {
                let condition = format!("{id} IN (SELECT value FROM json_each(?))");
                self.copy(home, table, &condition, &values![&list])?;
            }
            home.monitor.check()?;
            home.monitor.advance(ids.len());
        }
        for &id in shared {
            let key = values![game.name(), id];
            self.copy(home, "piece", "kind = ? AND id = ?", &key)?;
            self.execute("INSERT INTO shared_puzzle (kind, id) VALUES (?, ?)", &key)?;
        }
        Ok(())
    }

    /// Copies rows from home, leaving behind any columns that a user has added there.
    fn copy(
        &self,
        home: &Self,
        table: &str,
        condition: &str,
        parameters: &[ValueRef],
    ) -> Result<()> {
        let names = self.texts("SELECT name FROM pragma_table_info(?)", &[table.into()])?;
        let sql = format!("SELECT {} FROM {table} WHERE {condition}", names.join(", "));
        let rows = home.select(&sql, parameters)?;
        self.insert(table, &names.iter().map(String::as_str).collect::<Vec<_>>(), &rows)
    }

    pub(crate) fn is_shared(&self, kind: &str, id: i64) -> Result<bool> {
        let sql = "SELECT 1 FROM shared_puzzle WHERE kind = ? AND id = ?";
        self.has(sql, &values![kind, id])
    }

    /// A fingerprint of each row that the kind's solvers read.
    pub(crate) fn shared_rows(&self, game: &dyn StoredGame) -> Result<BTreeSet<String>> {
        let mut digests = BTreeSet::new();
        for (table, columns) in game.schema().shared_tables {
            // One at a time, since a row may be a whole word list.
            let sql = format!("SELECT {columns} FROM {table} LIMIT 1 OFFSET ?");
            for offset in 0..i64::MAX {
                let row = self.select(&sql, &[offset.into()])?;
                if row.is_empty() {
                    break;
                }
                let mut digest = Digest::default();
                digest.add(Rows::default().push(*table));
                digest.add(&row);
                digests.insert(digest.finish());
            }
        }
        Ok(digests)
    }
}
