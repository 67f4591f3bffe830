//! A new set of disguised copies, with their answers carried along.

use std::cell::RefCell;

use rustc_hash::FxHashSet;

use super::likeness::Missing;
use super::making::{Making, Part, Process};
use crate::engine::Rng;
use crate::kinds::Kind;
use crate::model::{Choice, Error, OPTION, Result, Row, Rows, Status, Tabular, counted};
use crate::ops::destination::{Destination, Imported};
use crate::ops::recipe::{AUGMENT, ancestors};
use crate::ops::replace::{Content, Visit};
use crate::store::{Db, Finding, Scope, Set, SourceSet, Step, Stored};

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

/// About how many copies are held before they are written.
const BATCH: usize = 4096;

/// How many random disguises are tried for each copy, since a symmetric puzzle repeats itself.
const TRIES: usize = 16;

pub(crate) fn augment<K: Kind>(
    db: &Db,
    source: Set,
    options: &AugmentOptions,
    destination: &Destination,
) -> Result<Imported> {
    let &AugmentOptions { copies, seed } = options;
    if !(1..=AugmentOptions::MAX_COPIES).contains(&copies) {
        let most = AugmentOptions::MAX_COPIES;
        return Err(Error::usage(format!("{OPTION}copies: found {copies}, expected 1 to {most}")));
    }
    let (scope, name) = (Scope::of(&source), destination.target.set.as_deref().unwrap_or_default());
    let making = Making::begin(db, destination, vec![source])?;
    let ids = db.ids_in_order(&making.sources[0], &scope)?;
    let methods =
        db.methods(K::NAME)?.into_iter().filter(|(_, it)| it.name == K::MethodName::ALL[0].name());
    let default_methods = methods.map(|(id, _)| id).collect();
    let job = &Job { db, copies, seed, default_methods, short: RefCell::default() };
    let content = |offset, origins| Disguises { job, offset, origins };
    if !content(0, &ids).has_any::<K>()? {
        return Err(Error::input(format!("no puzzle has a disguise, so `{name}` is not made")));
    }
    let from = ancestors::<K>(db, &making.sources, false)?;
    let step = Step::new(AUGMENT).with("copies", copies).with("seed", seed).with("from", from);
    let process = Process { name: format!("augment {copies} {seed}"), yields: copies, content };
    let made = making.make::<K, _>(&[Part { name, origins: &ids, step }], &process)?.remove(0);
    if let short @ 1.. = job.short.borrow().len() {
        let puzzles = counted(ids.len(), "puzzle");
        db.monitor.note(format!("{short} of the {puzzles} have fewer disguises than {copies}, and got all that they have"));
    }
    if let Some(table) = K::VARYING_TABLE {
        let is_known = format!("EXISTS (SELECT 1 FROM {table} AS t WHERE t.id = p.made_from_id)");
        let scope = &Scope::of(&db.set(name, None)?).and(&is_known, &[]);
        let left = format!("`{name}` is made, and running this again rates the rest of it");
        K::derive_varying(&Missing { db, scope }).map_err(|error| error.within(left))?;
    }
    Ok(made)
}

struct Job<'a> {
    db: &'a Db,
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
    fn holds<A>(&self, stored: &Stored<A>) -> bool {
        match stored.outcome.status {
            Status::Solved | Status::Unsolvable => true,
            Status::BestFound => self.default_methods.contains(&stored.method_id),
            _ => false,
        }
    }

    /// The copies of one of [`Db::puzzle_rows`], which comes after so many others in its set.
    fn disguise<K: Kind>(&self, row: Row, index: usize, batch: &mut Batch<K>) -> Result<()> {
        let ([_, name, extra], _) = row.split();
        let (id, puzzle) = self.db.decode::<K>(row)?;
        let before = batch.copies.len();
        if let Ok(puzzle) = puzzle {
            let outcomes =
                self.db.outcomes::<K>(id)?.into_iter().filter_map(|(_, stored)| stored.ok());
            let outcomes: Vec<_> = outcomes.filter(|stored| self.holds(stored)).collect();
            let (mut seen, rng) =
                (FxHashSet::from_iter([K::key(&puzzle)]), &mut Rng::new(self.seed, index as u64));
            for disguise in K::disguises(&puzzle, rng).take(TRIES * self.copies) {
                let copy = K::disguised(&puzzle, &disguise)?;
                if !seen.insert(K::key(&copy)) {
                    continue;
                }
                let carried = |stored: &Stored<K::Answer>| {
                    Ok(Stored {
                        outcome: K::carried(&puzzle, &stored.outcome, &disguise)?,
                        ..*stored
                    })
                };
                let outcomes = outcomes.iter().map(carried).collect::<Result<_>>()?;
                copy.write(batch.rows.push(name).push(extra));
                batch.copies.push(Disguised { origin: id, puzzle: copy, outcomes });
                if seen.len() > self.copies {
                    break;
                }
            }
        }
        if batch.copies.len() - before < self.copies {
            self.short.borrow_mut().insert(id);
        }
        Ok(())
    }
}

/// Copies that wait to be written.
struct Batch<K: Kind> {
    /// Name, extra and the puzzle's columns.
    rows: Rows,
    copies: Vec<Disguised<K>>,
}

struct Disguised<K: Kind> {
    origin: i64,
    puzzle: K::Puzzle,
    outcomes: Vec<Stored<K::Answer>>,
}

/// The copies of some puzzles, which come after `offset` others in their set.
struct Disguises<'a> {
    job: &'a Job<'a>,
    offset: usize,
    origins: &'a [i64],
}

impl Disguises<'_> {
    /// The copies of a few puzzles at a time, each with how many puzzles that was.
    fn batches<K: Kind>(&self) -> impl Iterator<Item = Result<(Batch<K>, usize)>> {
        let (db, size) =
            (self.job.db, if K::HAS_OWN_TABLES { 1 } else { BATCH.div_ceil(self.job.copies) });
        let batch = move |(first, ids): (usize, &[i64])| {
            db.monitor.check()?;
            let mut batch =
                Batch { rows: Rows::new(2 + K::Puzzle::COLUMNS.len()), copies: Vec::new() };
            let mut index = first;
            for stretch in Scope::all(K::NAME).stretches_of(ids, size) {
                for row in db.puzzle_rows::<K>(&stretch)?.iter() {
                    self.job.disguise(row, index, &mut batch)?;
                    index += 1;
                }
            }
            Ok((batch, ids.len()))
        };
        (self.offset..).step_by(size).zip(self.origins.chunks(size)).map(batch)
    }

    fn has_any<K: Kind>(&self) -> Result<bool> {
        let mut counts =
            self.batches::<K>().map(|batch| batch.map(|(batch, _)| batch.copies.len()));
        Ok(counts.find(|count| !matches!(count, Ok(0))).transpose()?.is_some())
    }
}

impl<K: Kind> Content<K> for Disguises<'_> {
    fn visit(&self, visit: Visit<K::Puzzle>) -> Result<()> {
        for batch in self.batches::<K>() {
            let (Batch { rows, copies }, _) = batch?;
            rows.iter().zip(&copies).try_for_each(|(row, copy)| visit(row, Some(&copy.puzzle)))?;
        }
        Ok(())
    }

    fn add(&self, set: &mut Set, kept: &[Option<i64>]) -> Result<()> {
        let (db, mut kept) = (self.job.db, kept.iter());
        for batch in self.batches::<K>() {
            let (Batch { rows, copies }, count) = batch?;
            let mut new = Batch::<K> { rows: Rows::new(rows.width()), copies: Vec::new() };
            for (row, copy) in rows.iter().zip(copies) {
                if let Some(&Some(id)) = kept.next() {
                    db.set_origins(K::NAME, &[[copy.origin, id]], SourceSet::Inherited)?;
                    save(db, [(id, copy)])?;
                } else {
                    new.rows.extend(row.values());
                    new.copies.push(copy);
                }
            }
            append(db, set, new)?;
            db.monitor.advance(count);
        }
        Ok(())
    }
}

fn append<K: Kind>(db: &Db, set: &mut Set, Batch { rows, copies }: Batch<K>) -> Result<()> {
    if copies.is_empty() {
        return Ok(());
    }
    let before = set.ids.map_or(i64::MIN, |(_, last)| last);
    let origins = Vec::from_iter(copies.iter().map(|copy| copy.origin));
    db.add_puzzles::<K>(
        set,
        &rows,
        &[],
        Some(&db.origins(K::NAME, &origins, SourceSet::Inherited)?),
    )?;
    let ids = db.first_ids(&Scope::of(set).after(before), usize::MAX)?;
    db.inherit(K::INVARIANT_TABLES, ids[0], &origins)?;
    save(db, ids.into_iter().zip(copies))
}

/// Stores the results of copies under these ids, which are in order.
fn save<K: Kind>(db: &Db, copies: impl IntoIterator<Item = (i64, Disguised<K>)>) -> Result<()> {
    // One save takes one result of each puzzle.
    let mut rounds = Vec::<Vec<_>>::new();
    for (id, Disguised { puzzle, outcomes, .. }) in copies {
        rounds.resize_with(rounds.len().max(outcomes.len()), Vec::new);
        for (round, stored) in rounds.iter_mut().zip(outcomes) {
            round.push(Finding { id, puzzle: Some(puzzle.clone()), stored });
        }
    }
    rounds.into_iter().try_for_each(|round| db.save::<K>(round).map(drop))
}
