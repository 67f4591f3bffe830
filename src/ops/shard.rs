//! Dealing unsolved work into databases that other machines can solve alone.

use std::path::{Path, PathBuf};

use super::solve::stored_solver_of;
use crate::model::{Error, OPTION, Plan, Result, Solver};
use crate::store::{Access, Db, Fact, Scope, Shard, Tables};

/// A shard that was written.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct ShardFile {
    /// Where it is.
    pub path: PathBuf,
    /// How many puzzles it holds.
    pub puzzles: u64,
}

/// The work that is left, dealt in turn so that hard neighbours part.
pub(crate) struct Dealer {
    parts: usize,
    next: usize,
    hands: Vec<Hands>,
}

/// One kind's puzzles.
struct Hands {
    /// For each shard, the ids that it alone has.
    own: Vec<Vec<i64>>,
    /// The jobs that split, of which each shard does its share.
    shared: Vec<i64>,
    copy: fn(&Db, &Db, &[i64], &[i64]) -> Result<()>,
}

impl Dealer {
    fn count(&self, number: usize) -> u64 {
        self.hands.iter().map(|hands| (hands.own[number].len() + hands.shared.len()) as u64).sum()
    }

    fn write(&self, home: &Db, path: &Path, number: usize, plan: &Plan) -> Result<()> {
        let shard = Db::open(path, Access::Write, &home.monitor)?;
        shard.begin_shard(home, &Shard { number, count: self.parts, plan: plan.clone() })?;
        self.hands
            .iter()
            .try_for_each(|it| (it.copy)(&shard, home, &it.own[number], &it.shared))?;
        shard.finish_shard(home)
    }
}

/// Writes `parts` shards into `folder`, with what `deal` gives them. If that is nothing, it fails
/// with the words `none_left`.
///
/// They are written one at a time, so few files are ever open. Each is built under another name,
/// so a file with a shard's name is always a whole shard.
pub(crate) fn write_shards(
    db: &Db,
    plan: &Plan,
    parts: usize,
    folder: &Path,
    none_left: &str,
    deal: impl Fn(&mut Dealer) -> Result<()>,
) -> Result<Vec<ShardFile>> {
    let stem = db.path().file_stem().unwrap_or_default().to_string_lossy();
    let names: Vec<_> = (1..=parts).map(|number| format!("{stem}-{number}.db")).collect();
    if let Some(taken) = names.iter().map(|name| folder.join(name)).find(|path| path.exists()) {
        let message = format!(
            "exists already and may hold results; merge and delete it, or give another {OPTION}output"
        );
        return Err(Error::input(format!("{} {message}", taken.display())));
    }
    // One transaction keeps the work as it is, and lets a solver store what it needs.
    let (dealer, drafts) = db.beside_readers(|| {
        let mut dealer = Dealer { parts, next: 0, hands: Vec::new() };
        deal(&mut dealer)?;
        let total = (0..parts).map(|number| dealer.count(number)).sum();
        if total == 0 {
            return Err(Error::input(format!("{none_left}, so no shard was written")));
        }
        let drafts = std::fs::create_dir_all(folder)
            .and_then(|()| tempfile::Builder::new().prefix(".puzzledb").tempdir_in(folder))
            .map_err(|error| Error::at_path(folder, error))?;
        let write = |(number, name)| dealer.write(db, &drafts.path().join(name), number, plan);
        db.monitor.stage("shard", Some(total), || names.iter().enumerate().try_for_each(write))?;
        Ok((dealer, drafts))
    })?;
    let place = |(number, name)| {
        let path = folder.join(name);
        std::fs::rename(drafts.path().join(name), &path)
            .map_err(|error| Error::at_path(&path, error))?;
        Ok(ShardFile { path, puzzles: dealer.count(number) })
    };
    names.iter().enumerate().map(place).collect()
}

/// Deals the puzzles that lack a fact.
pub(crate) fn deal_lacking<K: Tables>(
    db: &Db,
    scope: &Scope,
    fact: &Fact,
    dealer: &mut Dealer,
) -> Result<()> {
    let mut own = vec![Vec::new(); dealer.parts];
    for id in db.first_ids(&fact.lacking(scope), usize::MAX)? {
        own[dealer.next].push(id);
        dealer.next = (dealer.next + 1) % dealer.parts;
    }
    dealer.hands.push(Hands { own, shared: Vec::new(), copy: Db::copy_puzzles::<K> });
    Ok(())
}

pub(crate) fn deal<K: Tables>(
    db: &Db,
    scope: &Scope,
    plan: &Plan,
    dealer: &mut Dealer,
) -> Result<()> {
    let (solver, method) = stored_solver_of::<K>(db, plan)?;
    let mut rest = scope.unsolved(db.find_method(K::NAME, &method)?, plan);
    let mut hands = Hands {
        own: vec![Vec::new(); dealer.parts],
        shared: Vec::new(),
        copy: Db::copy_puzzles::<K>,
    };
    loop {
        db.monitor.check()?;
        let puzzles = db.next_puzzles::<K>(&rest, 2048, &db.monitor.budget())?;
        let Some((last, _)) = puzzles.last() else { break };
        rest = rest.after(*last);
        for (id, puzzle) in puzzles {
            if puzzle.is_ok_and(|puzzle| solver.split(&puzzle).is_some()) {
                hands.shared.push(id);
            } else {
                hands.own[dealer.next].push(id);
                dealer.next = (dealer.next + 1) % dealer.parts;
            }
        }
    }
    dealer.hands.push(hands);
    Ok(())
}
