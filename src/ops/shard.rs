//! Dealing unsolved work into databases that other machines can solve alone.

use std::path::{Path, PathBuf};

use super::registry::Selection;
use super::solve::Plan;
use crate::error::{Error, Result};
use crate::store::puzzles::Span;
use crate::store::shards::Shard;
use crate::store::{Access, Db, Kind};

/// The shards being written, and how many puzzles each has.
pub(crate) struct Dealer {
    shards: Vec<(Db, u64)>,
    next: usize,
}

/// Writes `parts` shards into `folder`, and returns each one's path and number of puzzles.
///
/// Each is built under another name, so a file with a shard's name is always a whole shard.
pub(crate) fn shard(
    db: &Db,
    selection: &Selection,
    plan: &Plan,
    parts: usize,
    folder: &Path,
) -> Result<Vec<(PathBuf, u64)>> {
    db.refuse_shard("cut shards from")?;
    let stem = db.path().file_stem().unwrap_or_default().to_string_lossy();
    let names: Vec<_> = (1..=parts).map(|number| format!("{stem}-{number}.db")).collect();
    if let Some(taken) = names.iter().map(|name| folder.join(name)).find(|path| path.exists()) {
        let message =
            "exists already and may hold results; merge and delete it, or give another --output";
        return Err(Error::input(format!("{} {message}", taken.display())));
    }
    let kinds = plan.kinds(db, selection)?;
    std::fs::create_dir_all(folder).map_err(|error| Error::file(folder, error))?;
    let drafts = tempfile::Builder::new()
        .prefix(".puzzledb")
        .tempdir_in(folder)
        .map_err(|error| Error::file(folder, error))?;

    let mut dealer = Dealer { shards: Vec::new(), next: 0 };
    for (number, name) in names.iter().enumerate() {
        let shard = Db::open(&drafts.path().join(name), Access::Write, &db.monitor)?;
        shard.begin_shard(
            db,
            &Shard { number, count: parts, method: plan.method.clone(), flags: plan.flags.clone() },
        )?;
        dealer.shards.push((shard, 0));
    }
    db.monitor.start("shard", None);
    // One transaction keeps the work as it is, and lets a solver store what it needs.
    let dealt = db.transaction(|| {
        kinds.iter().try_for_each(|(kind, span)| (kind.shard)(db, *span, plan, &mut dealer))?;
        dealer.shards.iter().try_for_each(|(shard, _)| shard.finish_shard(db))
    });
    db.monitor.finish();
    dealt?;
    let counts: Vec<u64> = dealer.shards.into_iter().map(|(_, count)| count).collect();
    if counts.iter().all(|&count| count == 0) {
        return Err(Error::input("nothing is left to solve, so no shard was written"));
    }
    let place = |(name, count): (&String, u64)| {
        let path = folder.join(name);
        std::fs::rename(drafts.path().join(name), &path)
            .map_err(|error| Error::file(&path, error))?;
        Ok((path, count))
    };
    names.iter().zip(counts).map(place).collect()
}

/// Deals a kind's puzzles in turn, so that hard neighbours part. A job that splits goes to all.
pub(crate) fn deal<K: Kind>(
    db: &Db,
    mut span: Span,
    plan: &Plan,
    dealer: &mut Dealer,
) -> Result<()> {
    let (solver, method) = plan.solver::<K>(Some(db))?;
    let wanted = plan.wanted(db.find_method(K::NAME, &method)?);
    dealer.shards.iter().try_for_each(|(shard, _)| shard.copy_shared_tables::<K>(db))?;
    loop {
        db.monitor.check()?;
        let puzzles = db.next_wanted::<K>(span, wanted, 2048)?;
        let Some((last, _)) = puzzles.last() else { return Ok(()) };
        span = span.after(*last);
        db.monitor.advance(puzzles.len() as u64);
        for (id, puzzle) in puzzles {
            let shared = puzzle.is_ok_and(|puzzle| K::split(&solver, &puzzle).is_some());
            let takers = if shared { 0..dealer.shards.len() } else { dealer.next..dealer.next + 1 };
            dealer.next = takers.end % dealer.shards.len();
            for (shard, count) in &mut dealer.shards[takers] {
                shard.copy_puzzle::<K>(db, id, shared)?;
                *count += 1;
            }
        }
    }
}
