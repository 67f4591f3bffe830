//! New sets that are written in many short commits, and still appear all at once.
//!
//! A draft has an id, which the table `set_draft` keeps for it, but no row in `puzzle_set`. So no view
//! and no job sees its puzzles until that one row is inserted.
//!
//! Every job that has drafts holds a shared lock on a file beside the database. Drafts that are there
//! when nobody holds it were left by a job that was killed. That file is made and removed only in a
//! write transaction, so that no job can lock one that is about to go.

use std::collections::BTreeMap;
use std::fs::File;

use puzzledb_games::model::{Error, Result, bail, values};

use super::sets::Set;
use crate::store::connection::store::Store;
use crate::store::games::stored::StoredGame;

const LOCK_FILE: &str = "-draft";

/// How many puzzles one commit discards, and how many on a disk with little room for its journal.
const DISCARDED: [i64; 2] = [1 << 16, 1 << 8];

/// One job's drafts. Dropping it discards those that were not published.
pub(crate) struct Drafts<'a> {
    db: &'a Store,
    sets: DraftSets<'a>,
    game: &'a dyn StoredGame,
    lock: Option<File>,
}

/// The drafts as a transaction sees them, under the names that they will have.
#[derive(Clone)]
pub(crate) struct DraftSets<'a> {
    db: &'a Store,
    kind: &'static str,
    by_name: BTreeMap<String, Set>,
}

impl DraftSets<'_> {
    /// The draft of this name, which is begun if it is new.
    pub(crate) fn named(&mut self, name: &str) -> Result<&mut Set> {
        if !self.by_name.contains_key(name) {
            let (db, kind) = (self.db, self.kind);
            // An id of a set is never given twice, so making one and deleting it reserves the id.
            let set = db.create_set(kind, &format!("{name}\0"))?;
            db.drop_set(&set)?;
            db.execute(
                &format!(
                    "INSERT INTO set_draft SELECT ?, ?, coalesce(max(id), 0) + 1 FROM {kind}_puzzle"
                ),
                &values![set.id, kind],
            )?;
            self.by_name.insert(name.to_owned(), Set { name: name.to_owned(), ..set });
        }
        let set = self.by_name.get_mut(name).expect("it has been begun");
        refuse_discarded(self.db, set).map(|()| set)
    }
}

fn refuse_discarded(db: &Store, set: &Set) -> Result<()> {
    if !db.has("SELECT 1 FROM set_draft WHERE set_id = ?", &[set.id.into()])? {
        bail!(Database, "another program took this job for dead and undid it; run it again");
    }
    Ok(())
}

impl<'a> Drafts<'a> {
    /// The game must [allow them](crate::store::games::stored::Schema::allows_drafts).
    pub(crate) fn new(db: &'a Store, game: &'a dyn StoredGame) -> Self {
        let sets = DraftSets { db, kind: game.name(), by_name: BTreeMap::new() };
        Self { db, sets, game, lock: None }
    }

    /// Commits what `job` adds to the drafts. It may be called twice, as in [`Store::bulk`].
    pub(crate) fn write(
        &mut self,
        mut job: impl FnMut(&mut DraftSets) -> Result<()>,
    ) -> Result<()> {
        self.sets = self.db.bulk(|| {
            if self.lock.is_none() {
                let lock = self.db.lock_file()?;
                lock.lock_shared()?;
                self.lock = Some(lock);
            }
            let mut sets = self.sets.clone();
            job(&mut sets).map(|()| sets)
        })?;
        Ok(())
    }

    /// Takes back the last puzzles of a draft.
    pub(crate) fn take_back(&mut self, name: &str, count: u64) -> Result<()> {
        let Some(set) = self.sets.by_name.get_mut(name) else { return Ok(()) };
        set.last_position -= count as i64;
        self.db.discard_draft(self.game, set.id, set.last_position)
    }

    /// Makes the draft of this name a set, if there is one. Call it in the job's last transaction.
    pub(crate) fn publish(&self, name: &str) -> Result<Option<Set>> {
        let (db, Some(set)) = (self.db, self.sets.by_name.get(name)) else { return Ok(None) };
        refuse_discarded(db, set)?;
        db.execute("DELETE FROM set_draft WHERE set_id = ?", &[set.id.into()])?;
        db.execute(
            "INSERT INTO puzzle_set (id, kind, name) VALUES (?, ?, ?)",
            &values![set.id, &set.kind, name],
        )?;
        db.update_set(set).map(|()| Some(set.clone()))
    }
}

impl Drop for Drafts<'_> {
    /// What cannot be discarded now stays out of sight, and the next writer tries again.
    fn drop(&mut self) {
        if self.lock.is_some() {
            let mut sets = self.sets.by_name.values().rev();
            let _ = sets.try_for_each(|set| self.db.discard_draft(self.game, set.id, 0));
            self.lock = None;
            let _ = self.db.abandoned_drafts();
        }
    }
}

impl Store {
    fn lock_file(&self) -> Result<File> {
        let path = self.watch.file.beside(LOCK_FILE);
        let own = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        // Another user's can be locked too.
        own.or_else(|error| File::open(&path).or(Err(error)))
            .map_err(|error| Error::at_path(&path, error))
    }

    /// The kind and the id of each draft that no job is at work on.
    pub(crate) fn abandoned_drafts(&self) -> Result<Vec<(String, i64)>> {
        let path = self.watch.file.beside(LOCK_FILE);
        let sql = "SELECT kind, set_id FROM set_draft ORDER BY set_id DESC";
        let drafts = || self.each(sql, &[], |[kind, id]| Ok((kind.to_string(), id.integer()?)));
        let is_in_use = || path.exists() && self.lock_file().is_ok_and(|it| it.try_lock().is_err());
        if is_in_use() || !path.exists() && drafts()?.is_empty() {
            return Ok(Vec::new());
        }
        self.beside_readers(|| {
            if is_in_use() {
                return Ok(Vec::new());
            }
            std::fs::remove_file(&path).ok();
            drafts()
        })
    }

    /// Deletes a draft's puzzles but the first so many, and with none left the draft itself.
    pub(crate) fn discard_draft(
        &self,
        game: &dyn StoredGame,
        set_id: i64,
        kept: i64,
    ) -> Result<()> {
        let sql = "SELECT first_id FROM set_draft WHERE set_id = ?";
        let Some(first) = self.integer(sql, &[set_id.into()])? else { return Ok(()) };
        let members = format!("id >= {first} AND set_id = {set_id} AND position > {kept}");
        let discard = |count| -> Result<()> {
            while self.bulk(|| self.discard_last(game, &members, count))? {}
            Ok(())
        };
        discard(DISCARDED[0]).or_else(|_| discard(DISCARDED[1]))?;
        let sql = "DELETE FROM set_draft WHERE set_id = ? AND ? = 0";
        self.beside_readers(|| self.execute(sql, &values![set_id, kept]).map(drop))
    }

    /// Deletes the last `count` of some puzzles, and says whether there were any.
    fn discard_last(&self, game: &dyn StoredGame, members: &str, count: i64) -> Result<bool> {
        let table = format!("{}_puzzle", game.name());
        let last = format!("SELECT id FROM {table} WHERE {members} ORDER BY id DESC LIMIT {count}");
        let Some(least) = self.integer(&format!("SELECT min(id) FROM ({last})"), &[])? else {
            return Ok(false);
        };
        let count = self.delete(game, &format!("id >= {least} AND {members}"))?.puzzles;
        // Nobody has seen their ids, so the next puzzles can have them if no others came in between.
        self.execute(
            "UPDATE sqlite_sequence SET seq = ?1 WHERE name = ?2 AND seq = ?1 + ?3",
            &values![least - 1, &table, count],
        )?;
        Ok(true)
    }
}
