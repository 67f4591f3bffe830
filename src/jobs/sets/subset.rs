//! A new set of some of the stored puzzles.

use puzzledb_engine::Rng;
use puzzledb_games::game::DisguiseKeys;
use puzzledb_games::model::{Error, OPTION, Result, counted};
use rustc_hash::FxHashSet;

use super::keys::visit_keys;
use super::making::{Making, Part};
use super::recipe::{SUBSET, ancestors};
use crate::jobs::load::destination::{Destination, Existing, Imported, Target};
use crate::jobs::{Database, Kind};
use crate::store::{Condition, Set, Step, Store, StoredGame};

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

impl Database {
    /// Copies some puzzles into the target's set, with their names, other columns, results and ratings.
    ///
    /// ```
    /// use puzzledb::{Database, ReadOptions, Source, SubsetOptions, Target};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let db = Database::open(folder.path().join("puzzles.db"))?;
    /// let corners = Source::text("corners", "n,queens\n5,a1\n5,e5\n5,c3\n");
    /// db.import_sources("queens", &[corners], &ReadOptions::default(), &Target::default(), |_| Ok(()))?;
    ///
    /// let (mut options, mut target) = (SubsetOptions::default(), Target::default());
    /// (options.distinct, target.set) = (true, Some("different".into()));
    /// let subset = db.subset("queens", &options, &target)?;
    /// assert_eq!((subset.made.added, subset.copies), (2, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn subset(&self, kind: &str, options: &SubsetOptions, target: &Target) -> Result<Subset> {
        let (db, game) = (&self.db, Kind::named(kind)?.game);
        let destination = &Destination { target, option: "into" };
        let name = target.set.as_deref().unwrap_or_default();
        let making = Making::begin(db, game, destination, sources(db, game, &options.sets, name)?)?;
        let condition = options
            .condition
            .as_ref()
            .map(|text| Condition::new(db, game, "condition", text))
            .transpose()?;
        let excluded = keys_of_sets(db, game, &options.exclude, true)?;
        let puzzles: FxHashSet<_> = excluded.iter().filter_map(|it| it.puzzle).collect();
        let solutions: FxHashSet<_> = excluded.into_iter().filter_map(|it| it.solution).collect();
        // What is appended must also differ from what is there.
        let is_appended = target.existing == Existing::Append && db.find_set(name)?.is_some();
        let held = Vec::from_iter((options.distinct && is_appended).then(|| name.to_owned()));
        let mut seen: FxHashSet<_> =
            keys_of_sets(db, game, &held, false)?.into_iter().filter_map(|it| it.puzzle).collect();

        let (mut chosen, mut subset) = (Vec::new(), Subset::default());
        for set in &making.sources {
            let scope =
                condition.iter().fold(set.scope(), |scope, condition| condition.narrow(&scope));
            let ids = || db.long_snapshot(|db| db.ids_in_order(set, &scope));
            if !options.distinct && options.exclude.is_empty() {
                chosen.extend(ids()?);
                continue;
            }
            let ids = condition.is_some().then(ids).transpose()?;
            visit_keys(db, game, (set, ids.as_deref()), !solutions.is_empty(), |keys| {
                let is_given_away = keys.solution.is_some_and(|key| solutions.contains(&key));
                match keys.puzzle {
                    Some(key) if is_given_away || puzzles.contains(&key) => subset.excluded += 1,
                    Some(key) if options.distinct && !seen.insert(key) => subset.copies += 1,
                    _ => chosen.push(keys.id),
                }
            })?;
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
                0 => format!("no {} puzzle is chosen, so `{name}` is not made", game.name()),
                all => format!(
                    "{OPTION}exclude leaves none of the {}, so `{name}` is not made",
                    counted(all, "puzzle")
                ),
            }));
        }
        let part = Part { name, origins: &chosen, step: step(db, game, options, &making.sources)? };
        subset.made = making.copies(&[part])?.remove(0);
        Ok(subset)
    }
}

fn step(
    db: &Store,
    game: &dyn StoredGame,
    options: &SubsetOptions,
    sources: &[Set],
) -> Result<Step> {
    let SubsetOptions { sets: _, condition, exclude, distinct, sample, seed } = options;
    let excluded = exclude.iter().map(|name| db.set(name, None)).collect::<Result<Vec<_>>>()?;
    let from = [
        ancestors(db, game, sources, condition.is_some())?,
        ancestors(db, game, &excluded, false)?,
    ];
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
fn sources(db: &Store, game: &dyn StoredGame, names: &[String], made: &str) -> Result<Vec<Set>> {
    let mut sets = Vec::<Set>::new();
    for name in names {
        if sets.iter().all(|set| set.name != *name) {
            sets.push(db.set(name, Some(game.name()))?);
        }
    }
    if names.is_empty() {
        sets.extend(
            db.sets()?.into_iter().filter(|set| set.kind == game.name() && set.name != made),
        );
    }
    Ok(sets)
}

fn keys_of_sets(
    db: &Store,
    game: &dyn StoredGame,
    names: &[String],
    solutions: bool,
) -> Result<Vec<DisguiseKeys>> {
    let mut all = Vec::new();
    for name in names {
        let set = db.set(name, Some(game.name()))?;
        visit_keys(db, game, (&set, None), solutions, |keys| all.push(keys))?;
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
