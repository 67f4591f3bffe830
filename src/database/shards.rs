//! Splitting work over machines, and bringing it home.

use std::path::{Path, PathBuf};

use super::handle::Database;
use super::registry::Kind;
use super::selection::Selection;
use crate::model::{Error, OPTION, Plan, Result, one_of, quote};
use crate::ops::merge::{Merged, open_shard};
use crate::ops::shard::{ShardFile, write_shards};

/// The most shards that are written at once.
pub const MAX_SHARDS: usize = 400;

/// How to split work into shards.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShardOptions {
    /// How many to write, up to [`MAX_SHARDS`].
    pub parts: usize,
    /// The folder to write them in.
    pub folder: PathBuf,
    /// The method that they will be solved by, instead of each kind's default.
    pub method: Option<String>,
    /// The method's own options, by name.
    pub flags: Vec<(String, String)>,
    /// Deal the puzzles that lack this, solved or not: a Sudoku's `ratings`, `steps` or `forms`.
    pub lacking: Option<String>,
}

impl ShardOptions {
    /// So many shards in this folder, for the default methods.
    pub fn new(parts: usize, folder: impl Into<PathBuf>) -> Self {
        Self { parts, folder: folder.into(), method: None, flags: Vec::new(), lacking: None }
    }
}

impl Database {
    /// Deals the selected puzzles that are left to solve into databases that other machines can solve
    /// alone. Those that a budget cut short are dealt too, since the other machines may have more.
    pub fn shard(&self, selection: &Selection, options: &ShardOptions) -> Result<Vec<ShardFile>> {
        let (db, ShardOptions { parts, folder, method, flags, lacking }) =
            (&self.db, options.clone());
        if !(1..=MAX_SHARDS).contains(&parts) {
            return Err(Error::usage(format!(
                "{OPTION}parts: found {parts}, expected 1 to {MAX_SHARDS}"
            )));
        }
        db.refuse_shard("cut shards from")?;
        let plan = Plan { method, flags, ..Plan::unlimited() };
        let scopes = selection.solvable_by(db, &plan)?;
        let Some(name) = lacking else {
            return write_shards(db, &plan, parts, &folder, "nothing is left to solve", |dealer| {
                scopes.iter().try_for_each(|(kind, scope)| (kind.deal)(db, scope, &plan, dealer))
            });
        };
        let names = || Kind::all().iter().flat_map(|kind| kind.facts).map(|fact| fact.name);
        if !names().any(|known| known == name) {
            let (found, expected) = (quote(&name), one_of(names()));
            return Err(Error::usage(format!(
                "{OPTION}lacking: found {found}, expected {expected}"
            )));
        }
        write_shards(db, &plan, parts, &folder, &format!("no puzzle lacks {name}"), |dealer| {
            scopes.iter().try_for_each(|(kind, scope)| {
                let fact = kind.facts.iter().find(|fact| fact.name == name);
                fact.map_or(Ok(()), |fact| (kind.deal_lacking)(db, scope, fact, dealer))
            })
        })
    }

    /// Brings the results of shards home, and says what came of each. Doing it again changes nothing.
    /// It merges none unless all are shards of this database.
    pub fn merge(&self, shards: &[impl AsRef<Path>]) -> Result<Vec<Merged>> {
        let db = &self.db;
        db.refuse_shard("merge into")?;
        shards.iter().try_for_each(|path| open_shard(db, path.as_ref()).map(drop))?;
        db.beside_readers(|| db.forget_statistics())?;
        let merge = |path: &Path| {
            let (shard, mut merged) = (open_shard(db, path)?, Merged::default());
            let each_kind =
                || Kind::all().iter().try_for_each(|kind| (kind.merge)(db, &shard, &mut merged));
            db.monitor.stage("merge", None, each_kind).map(|()| merged)
        };
        shards.iter().map(|path| merge(path.as_ref())).collect()
    }
}
