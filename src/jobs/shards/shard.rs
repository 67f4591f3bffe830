//! Dealing unsolved work into databases that other machines can solve alone.

use std::path::{Path, PathBuf};

use puzzledb_games::game::Plan;
use puzzledb_games::model::{Error, OPTION, Result, bail, one_of, quote};

use crate::jobs::load::order::inline_plan;
use crate::jobs::solve::stored::stored_solver;
use crate::jobs::{Database, Kind, Selection};
use crate::store::{Access, Scope, Shard, Store, StoredGame};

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
pub(crate) struct Distribution {
    parts: usize,
    next: usize,
    portions: Vec<Portions>,
}

/// One kind's puzzles.
struct Portions {
    /// For each shard, the ids that it alone has.
    own: Vec<Vec<i64>>,
    /// The jobs that split, of which each shard does its share.
    shared: Vec<i64>,
    game: &'static dyn StoredGame,
}

impl Distribution {
    fn deal(&mut self, game: &'static dyn StoredGame, ids: Vec<i64>, shared: Vec<i64>) {
        let mut own = vec![Vec::new(); self.parts];
        for id in ids {
            own[self.next].push(id);
            self.next = (self.next + 1) % self.parts;
        }
        self.portions.push(Portions { own, shared, game });
    }

    fn count(&self, number: usize) -> u64 {
        self.portions
            .iter()
            .map(|portions| (portions.own[number].len() + portions.shared.len()) as u64)
            .sum()
    }

    fn write(&self, home: &Store, path: &Path, number: usize, plan: &Plan) -> Result<()> {
        let shard = Store::open(path, Access::Write, &home.monitor)?;
        shard.begin_shard(home, &Shard { number, count: self.parts, plan: plan.clone() })?;
        self.portions
            .iter()
            .try_for_each(|it| shard.copy_puzzles(it.game, home, &it.own[number], &it.shared))?;
        shard.finish_shard(home)
    }
}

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
            bail!(Usage, "{OPTION}parts: found {parts}, expected 1 to {MAX_SHARDS}");
        }
        db.refuse_shard("cut shards from")?;
        let plan = Plan { method, flags, ..Plan::unlimited() };
        let scopes = selection.solvable_by(db, &plan)?;
        // A shard needs no file beside it.
        let plan = scopes.iter().try_fold(plan, |plan, (kind, _)| inline_plan(kind.game, &plan))?;
        let facts =
            || Kind::all().iter().flat_map(|kind| kind.game.schema().facts).map(|it| it.name);
        let none_left = match &lacking {
            None => "nothing is left to solve".to_owned(),
            Some(name) if facts().any(|known| known == name) => format!("no puzzle lacks {name}"),
            Some(name) => {
                let (found, expected) = (quote(name), one_of(facts()));
                bail!(Usage, "{OPTION}lacking: found {found}, expected {expected}");
            }
        };
        write_shards(db, &plan, parts, &folder, &none_left, |distribution| {
            for (Kind { game }, scope) in &scopes {
                let (own, shared) = match (&lacking, game.schema().facts) {
                    (None, _) => unsolved(db, *game, scope, &plan)?,
                    (Some(name), facts) => match facts.iter().find(|fact| fact.name == name) {
                        Some(fact) => (db.first_ids(&fact.lacking(scope), usize::MAX)?, Vec::new()),
                        None => continue,
                    },
                };
                distribution.deal(*game, own, shared);
            }
            Ok(())
        })
    }
}

/// Writes `parts` shards into `folder`, with what `deal` gives them. If that is nothing, it fails
/// with the words `none_left`.
///
/// They are written one at a time, so few files are ever open. Each is built under another name,
/// so a file with a shard's name is always a whole shard.
fn write_shards(
    db: &Store,
    plan: &Plan,
    parts: usize,
    folder: &Path,
    none_left: &str,
    deal: impl Fn(&mut Distribution) -> Result<()>,
) -> Result<Vec<ShardFile>> {
    let stem = db.path().file_stem().unwrap_or_default().to_string_lossy();
    let names: Vec<_> = (1..=parts).map(|number| format!("{stem}-{number}.db")).collect();
    if let Some(taken) = names.iter().map(|name| folder.join(name)).find(|path| path.exists()) {
        let message = format!(
            "exists already and may hold results; merge and delete it, or give another {OPTION}output"
        );
        bail!("{} {message}", taken.display());
    }
    // One transaction keeps the work as it is, and lets a solver store what it needs.
    let (distribution, drafts) = db.beside_readers(|| {
        let mut distribution = Distribution { parts, next: 0, portions: Vec::new() };
        deal(&mut distribution)?;
        let total = (0..parts).map(|number| distribution.count(number)).sum();
        if total == 0 {
            bail!("{none_left}, so no shard was written");
        }
        let drafts = std::fs::create_dir_all(folder)
            .and_then(|()| tempfile::Builder::new().prefix(".puzzledb").tempdir_in(folder))
            .map_err(|error| Error::at_path(folder, error))?;
        let write =
            |(number, name)| distribution.write(db, &drafts.path().join(name), number, plan);
        db.monitor.stage("shard", Some(total), || names.iter().enumerate().try_for_each(write))?;
        Ok((distribution, drafts))
    })?;
    let place = |(number, name)| {
        let path = folder.join(name);
        std::fs::rename(drafts.path().join(name), &path)
            .map_err(|error| Error::at_path(&path, error))?;
        Ok(ShardFile { path, puzzles: distribution.count(number) })
    };
    names.iter().enumerate().map(place).collect()
}

/// The ids of the puzzles that are left to solve: those that one shard can do, and those that split.
fn unsolved(
    db: &Store,
    game: &dyn StoredGame,
    scope: &Scope,
    plan: &Plan,
) -> Result<(Vec<i64>, Vec<i64>)> {
    let (solver, method) = stored_solver(db, game, plan)?;
    let mut rest = scope.unsolved(db.find_method(game.name(), &method)?, plan);
    let (mut whole, mut split) = (Vec::new(), Vec::new());
    loop {
        db.monitor.check()?;
        let puzzles = db.next_puzzles(game, &rest, 2048, &db.monitor.budget())?;
        let Some((last, _)) = puzzles.last() else { return Ok((whole, split)) };
        rest = rest.after(*last);
        for (id, puzzle) in puzzles {
            let splits = puzzle.is_ok_and(|puzzle| solver.split(&puzzle).is_some());
            if splits { &mut split } else { &mut whole }.push(id);
        }
    }
}
