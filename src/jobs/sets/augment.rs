//! A new set of disguised copies, with their answers carried along.

use std::cell::RefCell;

use puzzledb_engine::Rng;
use puzzledb_games::any::AnyPuzzle;
use puzzledb_games::game::Plan;
use puzzledb_games::model::{OPTION, Result, Row, Rows, Status, bail, counted};
use rustc_hash::FxHashSet;

use super::making::{Making, Part, Process};
use super::recipe::{AUGMENT, ancestors};
use crate::jobs::load::destination::{Destination, Imported, Target};
use crate::jobs::load::replace::{Content, Visit};
use crate::jobs::solve::derive::derive;
use crate::jobs::{Database, Kind};
use crate::store::{
    Fact, Finding, InDisguise, Scope, Set, SourceSet, Step, Store, Stored, StoredGame,
};

/// Other columns that hold an answer as it stands on the original, which would be wrong for a copy.
const ANSWERS: [&str; 7] =
    ["solution", "solutions", "answer", "answers", "réponse", "path", "play"];

/// `extra` without those, if it has any. A count or a weight stays, since no disguise changes it.
fn without_answers(extra: &str) -> Option<String> {
    let folded = extra.to_lowercase();
    ANSWERS.iter().find(|&name| folded.contains(name))?;
    let mut columns: serde_json::Map<_, _> = serde_json::from_str(extra).ok()?;
    let before = columns.len();
    columns.retain(|name, value| {
        // A 4x4 grid is a number of 16 digits.
        let is_count = value.as_f64().is_some_and(|number| number < 1e15);
        is_count || value.is_null() || !ANSWERS.contains(&&*name.to_lowercase())
    });
    (columns.len() < before).then(|| serde_json::Value::from(columns).to_string())
}

/// How many disguised copies to make of each puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AugmentOptions {
    /// From 1 to [`Self::MAX_COPIES`]. They differ from each other and from the original, so a puzzle
    /// with fewer disguises gets fewer.
    pub copies: usize,
    /// The same seed gives the same copies.
    pub seed: u64,
}

impl AugmentOptions {
    /// The most copies of one puzzle.
    pub const MAX_COPIES: usize = 100_000;

    /// So many copies, from the seed 0.
    pub fn new(copies: usize) -> Self {
        Self { copies, seed: 0 }
    }
}

impl Database {
    /// Puts disguised copies of a set's puzzles into the target's set, with their answers.
    pub fn augment(
        &self,
        set: &str,
        options: &AugmentOptions,
        target: &Target,
    ) -> Result<Imported> {
        let (db, source) = (&self.db, self.db.set(set, None)?);
        let (game, destination) =
            (Kind::named(&source.kind)?.game, &Destination { target, option: "into" });
        let &AugmentOptions { copies, seed } = options;
        if !(1..=AugmentOptions::MAX_COPIES).contains(&copies) {
            let most = AugmentOptions::MAX_COPIES;
            bail!(Usage, "{OPTION}copies: found {copies}, expected 1 to {most}");
        }
        let (scope, name) = (source.scope(), target.set.as_deref().unwrap_or_default());
        let making = Making::begin(db, game, destination, vec![source])?;
        let ids = db.ids_in_order(&making.sources[0], &scope)?;
        let methods = db
            .methods(game.name())?
            .into_iter()
            .filter(|(_, it)| it.name == (game.about().methods)()[0]);
        let default_methods = methods.map(|(id, _)| id).collect();
        let source = making.source_set();
        let job =
            &Job { db, game, source, copies, seed, default_methods, short: RefCell::default() };
        let content = |offset, origins| Disguises { job, offset, origins };
        if !content(0, &ids).has_any()? {
            bail!("no puzzle has a disguise, so `{name}` is not made");
        }
        let from = ancestors(db, game, &making.sources, false)?;
        let step = Step::new(AUGMENT).with("copies", copies).with("seed", seed).with("from", from);
        let process = Process { name: format!("augment {copies} {seed}"), yields: copies, content };
        let made = making.make(&[Part { name, origins: &ids, step }], &process)?.remove(0);
        if let short @ 1.. = job.short.borrow().len() {
            let puzzles = counted(ids.len(), "puzzle");
            db.monitor.note(format!("{short} of the {puzzles} have fewer disguises than {copies}, and got all that they have"));
        }
        for fact @ Fact { table, .. } in
            game.schema().facts.iter().filter(|it| it.in_disguise == InDisguise::WorkedOutAgain)
        {
            let is_known =
                format!("EXISTS (SELECT 1 FROM {table} AS t WHERE t.id = p.made_from_id)");
            let scope = &db.set(name, None)?.scope().and(&is_known, &[]);
            let left = format!("`{name}` is made, and running this again rates the rest of it");
            derive(db, game, fact, scope, &Plan::default()).map_err(|error| error.within(left))?;
        }
        Ok(made)
    }
}

struct Job<'a> {
    db: &'a Store,
    game: &'a dyn StoredGame,
    source: SourceSet,
    copies: usize,
    seed: u64,
    /// The ids of the default method, under any options.
    default_methods: Vec<i64>,
    /// The puzzles that got fewer copies than that.
    short: RefCell<FxHashSet<i64>>,
}

impl Job<'_> {
    /// Whether a result holds for a disguise too. What is proved does. Where a method such as a greedy one
    /// gets to depends on how it breaks ties, so only the default method's best find is kept.
    fn holds(&self, stored: &Stored) -> bool {
        match stored.outcome.status {
            Status::Solved | Status::Unsolvable => true,
            Status::BestFound => self.default_methods.contains(&stored.method_id),
            _ => false,
        }
    }

    /// The copies of one of [`Store::puzzle_rows`], which comes after so many others in its set.
    fn disguise(&self, row: Row, index: usize, batch: &mut Batch) -> Result<()> {
        let (db, game, ([_, name, extra], _)) = (self.db, self.game, row.split());
        let rest = extra.text().ok().and_then(without_answers);
        let extra = rest.as_ref().map_or(extra, |rest| rest.as_str().into());
        let ((id, puzzle), before) = (db.decode(game, row)?, batch.copies.len());
        if let Ok(puzzle) = puzzle {
            let results = db.outcomes(game, id)?.into_iter().filter_map(|(_, stored)| stored.ok());
            let results: Vec<_> = results.filter(|stored| self.holds(stored)).collect();
            let (outcomes, rng) = (
                Vec::from_iter(results.iter().map(|it| &it.outcome)),
                &mut Rng::new(self.seed, index as u64),
            );
            for (puzzle, carried) in game.disguise(&puzzle, &outcomes, self.copies, rng)? {
                game.write_puzzle(&puzzle, batch.rows.push(name).push(extra));
                let outcomes = results
                    .iter()
                    .zip(carried)
                    .map(|(stored, outcome)| Stored { outcome, ..*stored });
                batch.copies.push(DisguisedCopy {
                    origin: id,
                    puzzle,
                    outcomes: outcomes.collect(),
                });
            }
        }
        if batch.copies.len() - before < self.copies {
            self.short.borrow_mut().insert(id);
        }
        Ok(())
    }
}

/// Copies that wait to be written.
struct Batch {
    /// Name, extra and the puzzle's columns.
    rows: Rows,
    copies: Vec<DisguisedCopy>,
}

struct DisguisedCopy {
    origin: i64,
    puzzle: AnyPuzzle,
    outcomes: Vec<Stored>,
}

/// The copies of some puzzles, which come after `offset` others in their set.
struct Disguises<'a> {
    job: &'a Job<'a>,
    offset: usize,
    origins: &'a [i64],
}

impl Disguises<'_> {
    /// The copies of a few puzzles at a time, each with how many puzzles that was.
    fn batches(&self) -> impl Iterator<Item = Result<(Batch, usize)>> {
        let (db, game) = (self.job.db, self.job.game);
        let size = game.schema().at_once.div_ceil(self.job.copies);
        let batch = move |(first, ids): (usize, &[i64])| {
            db.monitor.check()?;
            let mut batch = Batch {
                rows: Rows::new(2 + game.about().puzzle_columns.len()),
                copies: Vec::new(),
            };
            let mut index = first;
            for stretch in Scope::all(game.name()).stretches_of(ids, size) {
                for row in db.puzzle_rows(game, &stretch)?.iter() {
                    self.job.disguise(row, index, &mut batch)?;
                    index += 1;
                }
            }
            Ok((batch, ids.len()))
        };
        (self.offset..).step_by(size).zip(self.origins.chunks(size)).map(batch)
    }

    fn has_any(&self) -> Result<bool> {
        let mut counts = self.batches().map(|batch| batch.map(|(batch, _)| batch.copies.len()));
        Ok(counts.find(|count| !matches!(count, Ok(0))).transpose()?.is_some())
    }
}

impl Content for Disguises<'_> {
    fn visit(&self, visit: Visit) -> Result<()> {
        for batch in self.batches() {
            let (Batch { rows, copies }, _) = batch?;
            rows.iter().zip(&copies).try_for_each(|(row, copy)| visit(row, Some(&copy.puzzle)))?;
        }
        Ok(())
    }

    fn add(&self, set: &mut Set, kept: &[Option<i64>]) -> Result<()> {
        let (db, game, mut kept) = (self.job.db, self.job.game, kept.iter());
        for batch in self.batches() {
            let (Batch { rows, copies }, count) = batch?;
            let mut new = Batch { rows: Rows::new(rows.width()), copies: Vec::new() };
            for (row, copy) in rows.iter().zip(copies) {
                if let Some(&Some(id)) = kept.next() {
                    db.set_origins(game.name(), &[[copy.origin, id]], self.job.source)?;
                    save(db, game, [(id, copy)])?;
                } else {
                    new.rows.extend(row.values());
                    new.copies.push(copy);
                }
            }
            append(self.job, set, new)?;
            db.monitor.advance(count);
        }
        Ok(())
    }
}

fn append(
    &Job { db, game, source, .. }: &Job,
    set: &mut Set,
    Batch { rows, copies }: Batch,
) -> Result<()> {
    if copies.is_empty() {
        return Ok(());
    }
    let before = set.ids.map_or(i64::MIN, |(_, last)| last);
    let origins = Vec::from_iter(copies.iter().map(|copy| copy.origin));
    let made_from = db.origins(game.name(), &origins, source)?;
    db.add_puzzles(game, set, &rows, &[], Some(&made_from))?;
    let ids = db.first_ids(&set.scope().after(before), usize::MAX)?;
    let holding = game.schema().facts.iter().filter(|fact| fact.in_disguise == InDisguise::Holds);
    db.inherit(&Vec::from_iter(holding.map(|fact| fact.table)), ids[0], &origins)?;
    save(db, game, ids.into_iter().zip(copies))
}

/// Stores the results of copies under these ids, which are in order.
fn save(
    db: &Store,
    game: &dyn StoredGame,
    copies: impl IntoIterator<Item = (i64, DisguisedCopy)>,
) -> Result<()> {
    // One save takes one result of each puzzle.
    let mut rounds = Vec::<Vec<_>>::new();
    for (id, DisguisedCopy { puzzle, outcomes, .. }) in copies {
        rounds.resize_with(rounds.len().max(outcomes.len()), Vec::new);
        for (round, stored) in rounds.iter_mut().zip(outcomes) {
            round.push(Finding { id, puzzle: Some(puzzle.clone()), stored });
        }
    }
    rounds.into_iter().try_for_each(|round| db.save(game, round).map(drop))
}
