//! Bringing a shard's results home. Doing it twice changes nothing.

use std::collections::BTreeMap;
use std::path::Path;

use puzzledb_games::any::{AnyPuzzle, AnyShared};
use puzzledb_games::game::Plan;
use puzzledb_games::model::{Error, ErrorKind, Method, Result, bail, fault_of};

use crate::jobs::solve::derive::{bring_facts, with_facts};
use crate::jobs::solve::run::are_same;
use crate::jobs::solve::stored::{solve, stored_solver};
use crate::jobs::{Database, Kind};
use crate::store::{Access, Finding, Scope, Store, StoredGame};

/// What came of one shard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Merged {
    /// Results that were brought home.
    pub results: u64,
    /// Results that the database had already, or had better.
    pub known: u64,
    /// Pieces of long jobs that were brought home.
    pub pieces: u64,
    /// Puzzles whose results were left behind.
    pub skipped: u64,
    /// The shard's puzzles with no result or piece.
    pub unsolved: u64,
    /// Puzzles for which something derived, such as a rating, was brought home.
    pub derived: u64,
}

/// How many skipped puzzles of a shard are named one by one.
const SKIPS_SHOWN: u64 = 20;

impl Database {
    /// Brings the results of shards home, and says what came of each. Doing it again changes nothing.
    /// It merges none unless all are shards of this database.
    pub fn merge(&self, shards: &[impl AsRef<Path>]) -> Result<Vec<Merged>> {
        let db = &self.db;
        db.refuse_shard("merge into")?;
        shards.iter().try_for_each(|path| open_shard(db, path.as_ref()).map(drop))?;
        db.beside_readers(|| db.forget_statistics())?;
        let merge_one = |path: &Path| {
            let (shard, mut merged) = (open_shard(db, path)?, Merged::default());
            let each_kind = || {
                Kind::all().iter().try_for_each(|kind| merge(db, kind.game, &shard, &mut merged))
            };
            db.monitor.stage("merge", None, each_kind).map(|()| merged)
        };
        shards.iter().map(|path| merge_one(path.as_ref())).collect()
    }
}

/// Opens a shard, and makes sure that it is one of this database's.
fn open_shard(db: &Store, path: &Path) -> Result<Store> {
    let open = || {
        let shard = Store::open(path, Access::Read, &db.monitor)?;
        if shard.shard()?.is_none() {
            bail!("this is not a shard; `shard` writes them");
        }
        if shard.identity()? != db.identity()? {
            bail!("this is a shard of another database");
        }
        Ok(shard)
    };
    open().map_err(|error| match error.kind() {
        ErrorKind::Interrupted => error,
        _ => error.into_kind(ErrorKind::Input).in_file(path.display()),
    })
}

fn merge(db: &Store, game: &dyn StoredGame, shard: &Store, merged: &mut Merged) -> Result<()> {
    let mut merger = Merger {
        db,
        game,
        shard,
        methods: shard.methods(game.name())?,
        homes: BTreeMap::new(),
        long_jobs: shard.jobs_in_pieces(game.name())?,
        shared: game.shared(shard)?,
        merged,
    };
    let shared_rows = shard.shared_rows(game)?;
    let mut checked = None;
    // A shard's ids are spread out, so its stretches are wide.
    let width = 2000 * shard.shard()?.map_or(1, |shard| shard.count.min(16) as i64);
    for stretch in shard.stretches(&Scope::all(game.name()), width)? {
        db.monitor.check()?;
        db.transaction(|| {
            let edits = db.edits()?;
            let is_current = match checked {
                Some((then, is_current)) if then == edits => is_current,
                _ => shared_rows.is_subset(&db.shared_rows(game)?),
            };
            checked = Some((edits, is_current));
            shard.snapshot(|| merger.carry(&stretch, is_current))
        })?;
    }
    merger.join_long_jobs()
}

struct Merger<'a> {
    db: &'a Store,
    game: &'a dyn StoredGame,
    shard: &'a Store,
    /// The shard's methods.
    methods: BTreeMap<i64, Method>,
    /// For each of the shard's runs, its method's id and its own id at home.
    homes: BTreeMap<i64, (i64, i64)>,
    /// The puzzle and method of each job that the shard has pieces of.
    long_jobs: Vec<(i64, i64)>,
    shared: AnyShared,
    merged: &'a mut Merged,
}

impl Merger<'_> {
    fn carry(&mut self, stretch: &Scope, is_current: bool) -> Result<()> {
        let game = self.game;
        // A puzzle's second result goes in a second round, since one save takes one of each puzzle.
        let mut rounds: Vec<Vec<Finding>> = Vec::new();
        let rows = self.shard.puzzle_rows(game, stretch)?;
        let mut derived = with_facts(self.shard, game, stretch)?;
        for row in rows.iter() {
            let (id, puzzle) = self.shard.decode(game, row)?;
            match fault_of(self.findings(id, puzzle, is_current, derived.contains(&id)))? {
                Ok(findings) => {
                    rounds.resize_with(rounds.len().max(findings.len()), Vec::new);
                    rounds
                        .iter_mut()
                        .zip(findings)
                        .for_each(|(round, finding)| round.push(finding));
                }
                Err(reason) => {
                    derived.remove(&id);
                    self.merged.skipped += 1;
                    if self.merged.skipped <= SKIPS_SHOWN {
                        self.db.monitor.note(format!("skipped {} {id}: {reason}", game.name()));
                    }
                }
            }
        }
        for round in rounds {
            let offered = round.len() as u64;
            let taken = self.db.save(game, round)?;
            self.merged.results += taken;
            self.merged.known += offered - taken;
        }
        self.merged.derived += bring_facts(self.shard, game, self.db, &derived)?;
        self.db.monitor.advance(rows.len());
        Ok(())
    }

    fn method(&self, method_id: i64) -> Result<&Method> {
        self.methods.get(&method_id).ok_or_else(|| Error::input("a result's method is missing"))
    }

    /// Stores a puzzle's pieces and gives its results, or says why they must stay behind.
    fn findings(
        &mut self,
        id: i64,
        puzzle: Result<AnyPuzzle>,
        is_current: bool,
        has_facts: bool,
    ) -> Result<Vec<Finding>> {
        let game = self.game;
        let (db, puzzle, outcomes) = (self.db, puzzle.ok(), self.shard.outcomes(game, id)?);
        let long_jobs: Vec<_> =
            self.long_jobs.iter().filter(|job| job.0 == id).map(|job| job.1).collect();
        if outcomes.is_empty() && long_jobs.is_empty() {
            self.merged.unsolved += 1;
            if !has_facts {
                return Ok(Vec::new());
            }
        }
        match db.find_puzzle(game, id)?.map(Result::ok) {
            None => bail!("it was removed after the shard was written"),
            Some(now) if !are_same(game, now.as_ref(), puzzle.as_ref()) => {
                bail!("it was changed after the shard was written");
            }
            Some(_) if !is_current => {
                bail!(
                    "a table that its solver reads, such as a lexicon, was replaced after the shard was written"
                );
            }
            Some(_) => {}
        }
        let mut findings = Vec::new();
        for (method_id, stored) in outcomes {
            let (mut stored, method) = (stored?, self.method(method_id)?.clone());
            if let Some(puzzle) = &puzzle {
                game.verify(&self.shared, puzzle, &method, &stored.outcome)?;
            }
            if !self.homes.contains_key(&stored.run_id) {
                let method_id = db.method_id(game.name(), &method)?;
                self.homes.insert(
                    stored.run_id,
                    (method_id, db.adopt_run(self.shard, stored.run_id, method_id)?),
                );
            }
            (stored.method_id, stored.run_id) = self.homes[&stored.run_id];
            findings.push(Finding { id, puzzle: puzzle.clone(), stored });
        }
        for method_id in long_jobs {
            let home_method = db.method_id(game.name(), self.method(method_id)?)?;
            let unfinished =
                Scope::one(game.name(), id).unsolved(Some(home_method), &Plan::unlimited());
            if db.count(&unfinished)? > 0 {
                for piece in self.shard.pieces(game.name(), id, method_id)? {
                    self.merged.pieces +=
                        u64::from(db.save_piece(game.name(), home_method, &piece)?);
                }
            }
        }
        Ok(findings)
    }

    /// Adds up each long job whose pieces are now all home.
    fn join_long_jobs(&self) -> Result<()> {
        let Some(shard) = self.shard.shard()?.filter(|_| !self.long_jobs.is_empty()) else {
            return Ok(());
        };
        let (game, plan) = (self.game, Plan { again: true, ..shard.plan });
        let (solver, method) = stored_solver(self.db, game, &plan)?;
        let method_id = self.db.method_id(game.name(), &method)?;
        for &(id, _) in &self.long_jobs {
            let puzzle = self.db.find_puzzle(game, id)?.and_then(Result::ok);
            let Some(split) = puzzle.and_then(|puzzle| solver.split(&puzzle)) else {
                continue;
            };
            let (pieces, name) = (self.db.pieces(game.name(), id, method_id)?, split.plan());
            if pieces.iter().filter(|piece| piece.plan == name).count() == split.pieces() {
                solve(self.db, game, &Scope::one(game.name(), id), &plan)?;
            }
        }
        Ok(())
    }
}
