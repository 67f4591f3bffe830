//! Writing a new set so that doing it again adds nothing.

use crate::model::{Digest, Error, OPTION, Result, Rows};
use crate::ops::import::{Destination, Existing, Imported};
use crate::store::{Db, Scope, Set, Tables};

/// A job between choosing its puzzles and writing them.
pub(super) struct Making<'a> {
    pub(super) db: &'a Db,
    pub(super) destination: &'a Destination<'a>,
    /// The sets that the puzzles come from.
    pub(super) sources: Vec<Set>,
    edits: i64,
}

impl<'a> Making<'a> {
    /// Call it before choosing.
    pub(super) fn begin(
        db: &'a Db,
        destination: &'a Destination<'a>,
        sources: Vec<Set>,
    ) -> Result<Self> {
        db.refuse_shard("make sets in")?;
        Ok(Self { db, destination, sources, edits: db.edits()? })
    }

    /// Runs `write` as the job's one transaction, of so many steps.
    pub(super) fn commit<T>(&self, steps: usize, write: impl FnOnce() -> Result<T>) -> Result<T> {
        let db = self.db;
        let write = || match db.edits()? == self.edits {
            true => write(),
            false => Err(Error::input(
                "puzzles were edited meanwhile, so nothing was made; run it again",
            )),
        };
        db.monitor.stage("copying", Some(steps as u64), || db.bulk(write))
    }

    /// Has `fill` add to the set `name`, unless that holds what `recipe` makes of `origins` already.
    pub(super) fn set<K: Tables>(
        &self,
        name: &str,
        (recipe, origins): (&str, &[i64]),
        fill: impl FnOnce(&mut Set) -> Result<()>,
    ) -> Result<Imported> {
        let (db, existing) = (self.db, self.destination.target.existing);
        let mut set = self.destination.set(db, K::NAME, name)?;
        if self.sources.iter().any(|source| source.id == set.id) {
            return Err(Error::input(format!(
                "`{name}` cannot be made from itself; give another {OPTION}into"
            )));
        }
        let (digest, held) = (digest(recipe, origins), db.count(&Scope::of(&set))?);
        let mut made = Imported { set: name.to_owned(), ..Imported::default() };
        match existing {
            // Results may have come since, so it is made again even from the same puzzles.
            Existing::Replace => made.removed = db.empty_set::<K>(&mut set)? as u64,
            _ if db.sources(&set)?.contains(&digest) => {
                return Ok(Imported { already_there: held, ..made });
            }
            Existing::Refuse if held > 0 => {
                return Err(Error::input(format!(
                    "the set `{name}` exists with different content; give {OPTION}replace or another {OPTION}into"
                )));
            }
            _ => {}
        }
        for key in self.sources.iter().flat_map(|source| &source.extra_columns) {
            if !set.extra_columns.contains(key) {
                set.extra_columns.push(key.clone());
            }
        }
        let before = set.last_position;
        fill(&mut set)?;
        db.update_set(&set)?;
        db.add_source(&set, &digest)?;
        Ok(Imported { added: (set.last_position - before) as u64, ..made })
    }

    /// Makes the set `name` of plain copies.
    pub(super) fn copies<K: Tables>(&self, name: &str, ids: &[i64]) -> Result<Imported> {
        self.set::<K>(name, ("copy", ids), |set| self.db.copy_into::<K>(set, ids))
    }
}

/// Databases keep it beside the fingerprints of files, so the way it is computed must not change.
fn digest(recipe: &str, origins: &[i64]) -> String {
    let mut digest = Digest::default();
    digest.add(Rows::default().push(recipe));
    for origins in origins.chunks(4096) {
        digest.add(Rows::default().extend(origins.iter().map(|&id| id.into())));
    }
    digest.finish()
}
