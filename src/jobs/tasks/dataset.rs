//! Writing sets as a Hugging Face data set: a Parquet file for each, and a card.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use puzzledb_games::game::{Task, Wanted};
use puzzledb_games::model::{Column, ColumnType, Result, RowBuffer, bail, fault};

use super::audit::Audit;
use super::maker::{Counts, Maker, TaskOptions};
use crate::files::{
    Card, Example, Folder, Format, NpyWriter, RowWriter, Split, split_names, without_folders,
};
use crate::jobs::{Database, Kind};
use crate::store::{Set, Store, StoredGame};

/// What a data set has beside its tasks, and what it may replace.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DatasetOptions {
    /// How its tasks are written.
    pub tasks: TaskOptions,
    /// Whether to write each split's puzzles and solutions as NumPy arrays too.
    pub arrays: bool,
    /// Whether to replace files that the folder has with other content. No other file is ever touched.
    pub replace: bool,
}

/// What became of one set.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct DatasetSplit {
    /// The set's name.
    pub set: String,
    /// The split's, which has only letters, digits and `_`.
    pub split: String,
    /// How many tasks it has.
    pub tasks: u64,
    /// How many puzzles made no task.
    pub left_out: u64,
}

impl Database {
    /// Writes a folder that Hugging Face's `datasets` opens, with the [tasks](Self::tasks) of each set as a
    /// split. It fails, and writes nothing, if one set gives another away. The same database gives the
    /// same bytes.
    pub fn dataset(
        &self,
        sets: &[impl AsRef<str>],
        folder: impl AsRef<Path>,
        options: &DatasetOptions,
    ) -> Result<Vec<DatasetSplit>> {
        let (db, names) = (&self.db, Vec::from_iter(sets.iter().map(AsRef::as_ref)));
        let sets = chosen_sets(db, &names)?;
        let wanted = Wanted { arrays: options.arrays, keys: true, ..options.tasks.wanted() };
        let maker = |set: &Set| {
            let game = Kind::named(&set.kind)?.game;
            Ok((game, Maker::new(game, game.shared(db)?, (wanted, &options.tasks), &db.monitor)?))
        };
        let makers = sets.iter().map(maker).collect::<Result<Vec<_>>>()?;

        let mut writer = Writer {
            db,
            folder: Folder::begin(folder.as_ref())?,
            audit: Audit::default(),
            examples: BTreeMap::new(),
        };
        let (mut splits, mut licences) = (Vec::new(), BTreeSet::new());
        for (at, name) in split_names(&names).into_iter().enumerate() {
            let (set, (game, maker)) = (&sets[at], &makers[at]);
            let recipe = self.recipe_with(&set.name, without_folders)?.to_string();
            let split = splits.push_mut(Split {
                name,
                set: set.name.clone(),
                kind: game.name(),
                recipe,
                ..Split::default()
            });
            writer
                .write(split, set, *game, maker)
                .map_err(|it| it.within(format!("the set `{}`", set.name)))?;
            writer.audit.end_set(set, split.tasks())?;
            licences.extend(game.licences(db, &set.scope())?);
        }
        // The recipes are of the sets as they were.
        let state = |set: &Set| (set.id, set.edits, set.last_position);
        if chosen_sets(db, &names)?.iter().map(state).ne(sets.iter().map(state)) {
            bail!("a set was changed meanwhile, so nothing was written; run it again");
        }
        let Writer { mut folder, examples, .. } = writer;
        let TaskOptions { language, traces, .. } = options.tasks;
        let card = Card { language, traces, arrays: options.arrays, splits, examples, licences };
        folder.write("README.md", &card.to_string())?;
        let strays = folder.strays(&["data", "arrays"]);
        folder.finish(options.replace)?;
        if !strays.is_empty() {
            db.monitor.note(format!(
                "the folder also has files that are no part of this data set, nor of its leak audit: {}",
                strays.join(", ")
            ));
        }
        let summary = |it: Split| DatasetSplit {
            tasks: it.tasks(),
            left_out: it.left_out,
            set: it.set,
            split: it.name,
        };
        Ok(card.splits.into_iter().map(summary).collect())
    }
}

fn chosen_sets(db: &Store, names: &[&str]) -> Result<Vec<Set>> {
    if names.is_empty() {
        bail!(Usage, "a data set needs one set at least");
    }
    let set = |(at, name): (usize, &&str)| match db.set(name, None)? {
        _ if names[..at].contains(name) => Err(fault!(Usage, "the set `{name}` is given twice")),
        set if db.is_empty(&set)? => Err(fault!("the set `{name}` is empty")),
        set => Ok(set),
    };
    names.iter().enumerate().map(set).collect()
}

struct Writer<'a> {
    db: &'a Store,
    folder: Folder,
    audit: Audit<'a>,
    /// The first task of each kind, in the first split that has that kind.
    examples: BTreeMap<&'static str, Example>,
}

impl<'a> Writer<'a> {
    /// Writes a split's files, and fills in its counts.
    fn write(
        &mut self,
        split: &mut Split,
        set: &'a Set,
        game: &dyn StoredGame,
        maker: &Maker,
    ) -> Result<()> {
        let Self { db, folder, audit, examples } = self;
        let origin = [
            ("name", ColumnType::Text),
            ("origin_id", ColumnType::Integer),
            ("source_set", ColumnType::Text),
        ];
        let columns =
            [maker.columns(), origin.map(|(name, of)| Column::new(name, of)).into()].concat();
        let mut file = RowWriter::new(folder.create(&split.table_file())?, Format::Parquet)?;
        let mut out = RowBuffer::with_columns(&mut file, &columns)?;
        let (mut counts, mut files) = (Counts::default(), Vec::new());
        maker.make_stored((db, game), (set, &set.scope()), &mut counts, |id, origin, task| {
            out.row_with(|row| {
                maker.push(id, &task, row);
                row.extend(origin.values());
            })?;
            let Task { prompt, level, arrays, keys, .. } = task;
            split.repeats += u64::from(audit.add((set, id), &keys));
            *split.levels.entry(level).or_default() += 1;
            examples.entry(game.name()).or_insert(Example { about: game.about().summary, prompt });
            let Some(arrays) = arrays else { return Ok(()) };
            if files.is_empty() {
                for name in split.array_files() {
                    files.push(NpyWriter::new(folder.create(&name)?, arrays.shape)?);
                }
            }
            let mut pairs = files.iter_mut().zip([arrays.inputs, arrays.labels]);
            pairs.try_for_each(|(file, cells)| file.push(arrays.shape, &cells))
        })?;
        counts.report(&db.monitor)?;
        split.left_out = counts.left_out;
        files.into_iter().try_for_each(NpyWriter::finish)?;
        out.end()
    }
}
