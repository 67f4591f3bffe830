//! A new set of disguised copies, with their answers carried along.

use rustc_hash::FxHashSet;

use super::making::Making;
use crate::engine::Rng;
use crate::kinds::Kind;
use crate::model::{Choice, Error, OPTION, Result, Row, Rows, Status, Tabular, counted};
use crate::ops::import::{Destination, Imported};
use crate::store::{Db, Finding, Scope, Set, Stored};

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
    let ids = db.first_ids(&scope, usize::MAX)?;
    let methods =
        db.methods(K::NAME)?.into_iter().filter(|(_, it)| it.name == K::MethodName::ALL[0].name());
    let mut batch = Copies::<K>::new(db, methods.map(|(id, _)| id).collect());
    let (mut short, mut index) = (0, 0);
    let fill = |set: &mut Set| {
        for ids in ids.chunks(if K::HAS_OWN_TABLES { 1 } else { BATCH.div_ceil(copies) }) {
            db.monitor.check()?;
            for row in db.puzzle_rows::<K>(&scope.among(ids))?.iter() {
                short += usize::from(batch.add(row, copies, &mut Rng::new(seed, index))? < copies);
                index += 1;
            }
            batch.write(set)?;
            db.monitor.advance(ids.len());
        }
        let none = || Error::input(format!("no puzzle has a disguise, so `{name}` is not made"));
        set.ids.map(drop).ok_or_else(none)
    };
    let made = making.commit(ids.len(), || {
        making.set::<K>(name, (&format!("augment {copies} {seed}"), &ids), fill)
    })?;
    if short > 0 {
        let puzzles = counted(ids.len(), "puzzle");
        db.monitor.note(format!("{short} of the {puzzles} have fewer disguises than {copies}, and got all that they have"));
    }
    Ok(made)
}

/// Copies that wait to be written.
struct Copies<'a, K: Kind> {
    db: &'a Db,
    /// The ids of the default method, under any options.
    default_methods: Vec<i64>,
    /// Name, extra and the puzzle's columns.
    rows: Rows,
    puzzles: Vec<(Option<i64>, K::Puzzle)>,
    origins: Vec<i64>,
    outcomes: Vec<Vec<Stored<K::Answer>>>,
}

impl<'a, K: Kind> Copies<'a, K> {
    fn new(db: &'a Db, default_methods: Vec<i64>) -> Self {
        let (puzzles, origins, outcomes) = Default::default();
        Self {
            db,
            default_methods,
            rows: Rows::new(2 + K::Puzzle::COLUMNS.len()),
            puzzles,
            origins,
            outcomes,
        }
    }

    /// Whether a result holds for a disguise too. What is proved does. Where a method such as a greedy one
    /// gets to depends on how it breaks ties, so only the default method's best find is kept.
    fn holds(&self, stored: &Stored<K::Answer>) -> bool {
        match stored.outcome.status {
            Status::Solved | Status::Unsolvable => true,
            Status::BestFound => self.default_methods.contains(&stored.method_id),
            _ => false,
        }
    }

    /// Makes up to `wanted` copies of one of [`Db::puzzle_rows`], and says how many.
    fn add(&mut self, row: Row, wanted: usize, rng: &mut Rng) -> Result<usize> {
        let ([_, name, extra], _) = row.split();
        let (id, Ok(puzzle)) = self.db.decode::<K>(row)? else { return Ok(0) };
        let outcomes = self.db.outcomes::<K>(id)?.into_iter().filter_map(|(_, stored)| stored.ok());
        let outcomes: Vec<_> = outcomes.filter(|stored| self.holds(stored)).collect();
        let mut seen = FxHashSet::from_iter([K::key(&puzzle)]);
        for disguise in K::disguises(&puzzle, rng).take(TRIES * wanted) {
            let copy = K::disguised(&puzzle, &disguise)?;
            if !seen.insert(K::key(&copy)) {
                continue;
            }
            let carried = |stored: &Stored<K::Answer>| {
                Ok(Stored { outcome: K::carried(&puzzle, &stored.outcome, &disguise)?, ..*stored })
            };
            self.outcomes.push(outcomes.iter().map(carried).collect::<Result<_>>()?);
            copy.write(self.rows.push(name).push(extra));
            self.puzzles.push((None, copy));
            self.origins.push(id);
            if seen.len() > wanted {
                break;
            }
        }
        Ok(seen.len() - 1)
    }

    fn write(&mut self, set: &mut Set) -> Result<()> {
        if self.origins.is_empty() {
            return Ok(());
        }
        let (db, before) = (self.db, set.ids.map_or(i64::MIN, |(_, last)| last));
        db.add_puzzles::<K>(set, &self.rows.take(), &self.puzzles, &self.origins)?;
        let ids = db.first_ids(&Scope::of(set).after(before), usize::MAX)?;
        db.inherit(K::INVARIANT_TABLES, ids[0], &std::mem::take(&mut self.origins))?;
        // One save takes one result of each puzzle.
        let mut rounds = Vec::<Vec<_>>::new();
        for ((id, (_, puzzle)), outcomes) in
            ids.into_iter().zip(self.puzzles.drain(..)).zip(self.outcomes.drain(..))
        {
            rounds.resize_with(rounds.len().max(outcomes.len()), Vec::new);
            for (round, stored) in rounds.iter_mut().zip(outcomes) {
                round.push(Finding { id, puzzle: Some(puzzle.clone()), stored });
            }
        }
        rounds.into_iter().try_for_each(|round| db.save::<K>(round).map(drop))
    }
}
