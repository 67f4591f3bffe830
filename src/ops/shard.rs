//! Dealing unsolved work into databases that other machines can solve alone.

use std::path::{Path, PathBuf};

use super::solve::stored_solver_of;
use crate::model::{Error, OPTION, Plan, Result, Solver};
use crate::store::{Access, Db, Scope, Shard, Tables};

/// A shard that was written.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct ShardFile {
    /// Where it is.
    pub path: PathBuf,
    /// How many puzzles it holds.
    pub puzzles: u64,
}

/// The shards being written, and how many puzzles each has.
pub(crate) struct Dealer {
    shards: Vec<(Db, u64)>,
    next: usize,
}

/// Writes `parts` shards into `folder`, with what `deal` gives them.
///
/// Each is built under another name, so a file with a shard's name is always a whole shard.
pub(crate) fn write_shards(
    db: &Db,
    plan: &Plan,
    parts: usize,
    folder: &Path,
    deal: impl FnOnce(&mut Dealer) -> Result<()>,
) -> Result<Vec<ShardFile>> {
    let stem = db.path().file_stem().unwrap_or_default().to_string_lossy();
    let names: Vec<_> = (1..=parts).map(|number| format!("{stem}-{number}.db")).collect();
    if let Some(taken) = names.iter().map(|name| folder.join(name)).find(|path| path.exists()) {
        let message = format!(
            "exists already and may hold results; merge and delete it, or give another {OPTION}output"
        );
        return Err(Error::input(format!("{} {message}", taken.display())));
    }
    std::fs::create_dir_all(folder).map_err(|error| Error::at_path(folder, error))?;
    let drafts = tempfile::Builder::new()
        .prefix(".puzzledb")
        .tempdir_in(folder)
        .map_err(|error| Error::at_path(folder, error))?;

    let mut dealer = Dealer { shards: Vec::new(), next: 0 };
    for (number, name) in names.iter().enumerate() {
        let shard = Db::open(&drafts.path().join(name), Access::Write, &db.monitor)?;
        shard.begin_shard(db, &Shard { number, count: parts, plan: plan.clone() })?;
        dealer.shards.push((shard, 0));
    }

    // One transaction keeps the work as it is, and lets a solver store what it needs.
    let fill = || {
        deal(&mut dealer)?;
        dealer.shards.iter().try_for_each(|(shard, _)| shard.finish_shard(db))
    };
    db.monitor.stage("shard", None, || db.transaction(fill))?;
    let counts: Vec<u64> = dealer.shards.into_iter().map(|(_, count)| count).collect();
    if counts.iter().all(|&count| count == 0) {
        return Err(Error::input("nothing is left to solve, so no shard was written"));
    }
    let place = |(name, count): (&String, u64)| {
        let path = folder.join(name);
        std::fs::rename(drafts.path().join(name), &path)
            .map_err(|error| Error::at_path(&path, error))?;
        Ok(ShardFile { path, puzzles: count })
    };
    names.iter().zip(counts).map(place).collect()
}

/// Deals a kind's puzzles in turn, so that hard neighbours part. A job that splits goes to all.
pub(crate) fn deal<K: Tables>(
    db: &Db,
    scope: &Scope,
    plan: &Plan,
    dealer: &mut Dealer,
) -> Result<()> {
    let (solver, method) = stored_solver_of::<K>(db, plan)?;
    let mut rest = scope.unsolved(db.find_method(K::NAME, &method)?, plan);
    dealer.shards.iter().try_for_each(|(shard, _)| shard.copy_shared_tables::<K>(db))?;
    loop {
        db.monitor.check()?;
        let puzzles = db.next_puzzles::<K>(&rest, 2048)?;
        let Some((last, _)) = puzzles.last() else { return Ok(()) };
        rest = rest.after(*last);
        db.monitor.advance(puzzles.len());
        for (id, puzzle) in puzzles {
            let shared = puzzle.is_ok_and(|puzzle| solver.split(&puzzle).is_some());
            let takers = if shared { 0..dealer.shards.len() } else { dealer.next..dealer.next + 1 };
            dealer.next = takers.end % dealer.shards.len();
            for (shard, count) in &mut dealer.shards[takers] {
                shard.copy_puzzle::<K>(db, id, shared)?;
                *count += 1;
            }
        }
    }
}
