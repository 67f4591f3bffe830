//! A new set of some of the stored puzzles.

use rustc_hash::FxHashSet;

use super::likeness::likenesses;
use super::making::{Making, Part};
use crate::engine::Rng;
use crate::kinds::{Kind, Likeness};
use crate::model::{Error, OPTION, Result, counted};
use crate::ops::destination::{Destination, Existing, Imported};
use crate::ops::recipe::{SUBSET, ancestors};
use crate::store::{Condition, Db, Scope, Set, Step};

/// Which puzzles a subset takes. The fields apply in this order, and the default is them all.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SubsetOptions {
    /// Only those of these sets, in this order.
    pub sets: Vec<String>,
    /// Only those that meet this SQL condition, as in a [`Selection`](crate::Selection).
    pub condition: Option<String>,
    /// Only those that none of these sets gives away, by holding them or their solutions, even in disguise.
    pub exclude: Vec<String>,
    /// Only the first of those that are the same in disguise.
    pub distinct: bool,
    /// Only so many, drawn at random and kept in order.
    pub sample: Option<usize>,
    /// The seed of that draw.
    pub seed: u64,
}

/// What a subset took and left.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Subset {
    /// What became of its set.
    pub made: Imported,
    /// Puzzles left out because an excluded set gives them away.
    pub excluded: u64,
    /// Puzzles left out as copies of earlier ones.
    pub copies: u64,
}

pub(crate) fn subset<K: Kind>(
    db: &Db,
    options: &SubsetOptions,
    destination: &Destination,
) -> Result<Subset> {
    let name = destination.target.set.as_deref().unwrap_or_default();
    let making = Making::begin(db, destination, sources::<K>(db, &options.sets, name)?)?;
    let condition = options
        .condition
        .as_ref()
        .map(|text| Condition::new::<K>(db, "condition", text))
        .transpose()?;
    let excluded = likenesses_of_sets::<K>(db, &options.exclude, true)?;
    let puzzles: FxHashSet<_> = excluded.iter().filter_map(|it| it.puzzle).collect();
    let solutions: FxHashSet<_> = excluded.into_iter().filter_map(|it| it.solution).collect();
    // What is appended must also differ from what is there.
    let is_appended =
        destination.target.existing == Existing::Append && db.find_set(name)?.is_some();
    let held = Vec::from_iter((options.distinct && is_appended).then(|| name.to_owned()));
    let mut seen: FxHashSet<_> =
        likenesses_of_sets::<K>(db, &held, false)?.into_iter().filter_map(|it| it.puzzle).collect();

    let (mut chosen, mut subset) = (Vec::new(), Subset::default());
    for set in &making.sources {
        let scope =
            condition.iter().fold(Scope::of(set), |scope, condition| condition.narrow(&scope));
        let ids = db.long_snapshot(|db| db.ids_in_order(set, &scope))?;
        if !options.distinct && options.exclude.is_empty() {
            chosen.extend(ids);
            continue;
        }
        for likeness in likenesses::<K>(db, &scope, &ids, !solutions.is_empty())? {
            let is_given_away = likeness.solution.is_some_and(|key| solutions.contains(&key));
            match likeness.puzzle {
                Some(key) if is_given_away || puzzles.contains(&key) => subset.excluded += 1,
                Some(key) if options.distinct && !seen.insert(key) => subset.copies += 1,
                _ => chosen.push(likeness.id),
            }
        }
    }
    if let Some(size) = options.sample {
        if size > chosen.len() && !chosen.is_empty() {
            db.monitor.note(format!(
                "{OPTION}sample asks for {size}, and there are only {}",
                chosen.len()
            ));
        }
        sample(&mut chosen, size, &mut Rng::new(options.seed, 0));
    }
    if chosen.is_empty() && !is_appended {
        return Err(Error::input(match subset.excluded {
            0 => format!("no {} puzzle is chosen, so `{name}` is not made", K::NAME),
            all => format!(
                "{OPTION}exclude leaves none of the {}, so `{name}` is not made",
                counted(all, "puzzle")
            ),
        }));
    }
    let part = Part { name, origins: &chosen, step: step::<K>(db, options, &making.sources)? };
    subset.made = making.copies::<K>(&[part])?.remove(0);
    Ok(subset)
}

fn step<K: Kind>(db: &Db, options: &SubsetOptions, sources: &[Set]) -> Result<Step> {
    let SubsetOptions { sets: _, condition, exclude, distinct, sample, seed } = options;
    let excluded = exclude.iter().map(|name| db.set(name, None)).collect::<Result<Vec<_>>>()?;
    let from =
        [ancestors::<K>(db, sources, condition.is_some())?, ancestors::<K>(db, &excluded, false)?];
    Ok(Step::new(SUBSET)
        .with("set", Vec::from_iter(sources.iter().map(|set| &*set.name)))
        .with("where", condition.as_deref())
        .with("exclude", &exclude[..])
        .with("distinct", *distinct)
        .with("sample", *sample)
        .with("seed", sample.map(|_| *seed))
        .with("from", from.concat()))
}

/// The sets of these names, or else every set of the kind but the one that is being made.
fn sources<K: Kind>(db: &Db, names: &[String], made: &str) -> Result<Vec<Set>> {
    let mut sets = Vec::<Set>::new();
    for name in names {
        if sets.iter().all(|set| set.name != *name) {
            sets.push(db.set(name, Some(K::NAME))?);
        }
    }
    if names.is_empty() {
        sets.extend(db.sets()?.into_iter().filter(|set| set.kind == K::NAME && set.name != made));
    }
    Ok(sets)
}

fn likenesses_of_sets<K: Kind>(
    db: &Db,
    names: &[String],
    solutions: bool,
) -> Result<Vec<Likeness>> {
    let mut all = Vec::new();
    for name in names {
        let scope = Scope::of(&db.set(name, Some(K::NAME))?);
        all.extend(likenesses::<K>(db, &scope, &db.first_ids(&scope, usize::MAX)?, solutions)?);
    }
    Ok(all)
}

/// Keeps `size` of the items, any choice being as likely as another.
fn sample<T>(items: &mut Vec<T>, mut size: usize, rng: &mut Rng) {
    let mut left = items.len();
    items.retain(|_| {
        let is_kept = rng.below(left) < size;
        size -= usize::from(is_kept);
        left -= 1;
        is_kept
    });
}
