//! Cutting a set into parts that share no puzzle, even in disguise.

use puzzledb_engine::Rng;
use puzzledb_games::game::key_of;
use puzzledb_games::model::{Emit, OPTION, Result, Rows, ValueRef, bail, counted, fault};
use rustc_hash::FxHashMap;

use super::allot::{Allotment, Families, allot};
use super::keys::{stretches, visit_keys};
use super::making::{Making, Part};
use super::recipe::{SPLIT, ancestors};
use crate::jobs::load::destination::{Destination, Existing, Imported, Target};
use crate::jobs::walk::walk_stretches;
use crate::jobs::{Database, Kind};
use crate::store::{Condition, Scope, Set, Step, Store, StoredGame};

/// How a set is split.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SplitOptions {
    /// The name and the share of each new set. The shares add up to 1, or to 100.
    pub parts: Vec<(String, f64)>,
    /// An SQL expression over what a condition can see. Each of its values is shared out in the same way.
    pub stratify: Option<String>,
    /// The same seed gives the same parts.
    pub seed: u64,
    /// Whether to replace sets of those names.
    pub replace: bool,
    /// Whether that may remove puzzles that have attempts.
    pub drop_attempts: bool,
}

/// How far shares such as three of 0.333 may be from adding up.
const ROUNDING: f64 = 0.011;

impl SplitOptions {
    fn shares(&self) -> Result<Vec<f64>> {
        let fault = |why: String| Err(fault!(Usage, "{OPTION}into: {why}"));
        for (at, (name, share)) in self.parts.iter().enumerate() {
            if self.parts[..at].iter().any(|(earlier, _)| earlier == name) {
                return fault(format!("`{name}` is given twice"));
            }
            if !share.is_finite() || *share <= 0.0 {
                return fault(format!("the share of `{name}` is {share}, expected more than 0"));
            }
        }
        let sum: f64 = self.parts.iter().map(|(_, share)| share).sum();
        if self.parts.len() < 2 {
            return fault("expected two parts or more, as in train=0.9,test=0.1".to_owned());
        }
        if [1.0, 100.0].iter().all(|whole| (sum / whole - 1.0).abs() > ROUNDING) {
            return fault(format!(
                "the shares add up to {}, expected 1 or 100",
                (sum * 1e6).round() / 1e6
            ));
        }
        Ok(self.parts.iter().map(|(_, share)| share / sum).collect())
    }
}

impl Database {
    /// Copies a set's puzzles into new sets in the same way. Puzzles that are the same in disguise go
    /// to one of them, and so do Sudokus whose solution grids are.
    pub fn split(&self, set: &str, options: &SplitOptions) -> Result<Vec<Imported>> {
        let (db, set) = (&self.db, self.db.set(set, None)?);
        let existing = if options.replace { Existing::Replace } else { Existing::Refuse };
        let target = &Target { set: None, existing, drop_attempts: options.drop_attempts };
        let (game, destination) =
            (Kind::named(&set.kind)?.game, &Destination { target, option: "into" });
        let shares = options.shares()?;
        let making = Making::begin(db, game, destination, vec![set])?;
        let stratify = options
            .stratify
            .as_ref()
            .map(|text| Condition::new(db, game, "stratify", text))
            .transpose()?;
        let (ids, families, solutions) = families(db, game, &making.sources[0])?;
        let strata = stratify.map_or(Ok(vec![0; ids.len()]), |by| strata(db, game, &ids, &by))?;
        if strata.len() != ids.len() {
            bail!("puzzles were removed meanwhile, so nothing was made; run it again");
        }
        let Allotment { parts, largest_family } =
            allot(families, &strata, &shares, &mut Rng::new(options.seed, 0));
        let mut members = vec![Vec::new(); shares.len()];
        ids.iter().zip(parts).for_each(|(&id, part)| members[part].push(id));

        let (total, is_bound) = (counted(ids.len(), "puzzle"), largest_family > 1);
        let mut bond =
            format!("{largest_family} of the {total} give each other away, and must stay together");
        if (1..=ids.len() / 2).contains(&solutions) {
            let solutions = counted(solutions, "different solution");
            bond += &format!(
                "; disguises aside the set has only {solutions}, and larger boards have more"
            );
        }
        if let Some(at) = members.iter().position(Vec::is_empty) {
            let why = if is_bound { bond } else { format!("its share of {total} is under one") };
            bail!("`{}` would be empty: {why}", options.parts[at].0);
        }
        for ((members, share), (name, _)) in members.iter().zip(&shares).zip(&options.parts) {
            let due = share * ids.len() as f64;
            if (members.len() as f64 - due).abs() > 2.0 + 0.05 * due {
                db.monitor
                    .note(format!("`{name}` has {} rather than {due:.0}: {bond}", members.len()));
            }
        }
        let step = Step::new(SPLIT)
            .with("into", serde_json::json!(options.parts))
            .with("stratify", options.stratify.as_deref())
            .with("seed", options.seed)
            .with("from", ancestors(db, game, &making.sources, options.stratify.is_some())?);
        let parts = options.parts.iter().zip(&members).enumerate();
        let parts = parts.map(|(at, ((name, _), origins))| Part {
            name,
            origins,
            step: step.clone().with("part", at),
        });
        making.copies(&Vec::from_iter(parts))
    }
}

/// A set's ids in order, their families, and the number of solutions that differ even in disguise.
fn families(db: &Store, game: &dyn StoredGame, set: &Set) -> Result<(Vec<i64>, Families, usize)> {
    let (mut ids, mut puzzles, mut solutions) = (Vec::new(), Vec::new(), Vec::new());
    visit_keys(db, game, (set, None), true, |keys| {
        ids.push(keys.id);
        puzzles.push(keys.puzzle);
        solutions.push(keys.solution);
    })?;
    let mut families = Families::apart(ids.len());
    families.join_by(puzzles.into_iter());
    let solutions = families.join_by(solutions.into_iter());
    Ok((ids, families, solutions))
}

/// The number of each puzzle's stratum, in the order that strata are met.
fn strata(db: &Store, game: &dyn StoredGame, ids: &[i64], by: &Condition) -> Result<Vec<usize>> {
    let work = |db: &Store, stretch: &Scope, emit: Emit<Rows>| {
        let sql = format!("SELECT {} FROM {} ORDER BY p.id", by.value(), stretch.sql());
        emit(db.select(&sql, &stretch.arguments())?)
    };
    let (mut numbers, mut strata, mut unknown) =
        (FxHashMap::default(), Vec::with_capacity(ids.len()), 0);
    walk_stretches(db, &stretches(game, ids), work, |rows| {
        for value in rows.iter().map(|row| row.at(0)) {
            let (next, key) =
                (numbers.len(), (value != ValueRef::Null).then(|| key_of(value.to_string())));
            strata.push(*numbers.entry(key).or_insert(next));
            unknown += usize::from(key.is_none());
        }
        Ok(())
    })?;
    if unknown > 0 {
        let puzzles = counted(ids.len(), "puzzle");
        db.monitor.note(format!(
            "{OPTION}stratify is NULL for {unknown} of the {puzzles}, which count as one stratum"
        ));
    }
    Ok(strata)
}
