//! A data set's README.md: the YAML that tells `datasets` where the splits are, and the card for people.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};

use puzzledb_games::game::Level;
use puzzledb_games::model::{Language, counted};

use crate::files::write::markdown::markdown;

pub(crate) struct Card {
    pub(crate) language: Language,
    pub(crate) traces: bool,
    pub(crate) arrays: bool,
    pub(crate) splits: Vec<Split>,
    /// By kind.
    pub(crate) examples: BTreeMap<&'static str, Example>,
    /// A sentence on each part that is someone else's work.
    pub(crate) licences: BTreeSet<String>,
}

#[derive(Default)]
pub(crate) struct Split {
    /// One of the [`split_names`].
    pub(crate) name: String,
    pub(crate) set: String,
    pub(crate) kind: &'static str,
    /// How many tasks have each level, or none.
    pub(crate) levels: BTreeMap<Option<Level>, u64>,
    pub(crate) left_out: u64,
    /// How many puzzles repeat an earlier one of this split, perhaps in disguise.
    pub(crate) repeats: u64,
    pub(crate) recipe: String,
}

/// It has no answer, since its split may be one to hold out.
pub(crate) struct Example {
    /// What the game is, in a line.
    pub(crate) about: &'static str,
    pub(crate) prompt: String,
}

/// A name for each set that `datasets`, YAML and any file system all take as it is.
pub(crate) fn split_names(sets: &[&str]) -> Vec<String> {
    const LONGEST: usize = 100;
    let mut names = Vec::new();
    for set in sets {
        let words = set.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut stem = Vec::from_iter(words).join("_").to_ascii_lowercase();
        stem.truncate(LONGEST);
        let stem = if stem.is_empty() { "split" } else { &stem };
        let tries =
            [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
        // To `datasets`, `all` is every split.
        let free = tries.into_iter().find(|name| name != "all" && !names.contains(name));
        names.extend(free);
    }
    names
}

/// A path as a card gives it. The card is published, and folders tell of their owner.
pub(crate) fn without_folders(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

impl Split {
    pub(crate) fn tasks(&self) -> u64 {
        self.levels.values().sum()
    }

    pub(crate) fn table_file(&self) -> String {
        format!("data/{}-00000-of-00001.parquet", self.name)
    }

    pub(crate) fn array_files(&self) -> [String; 2] {
        ["inputs", "labels"].map(|part| format!("arrays/{}-{part}.npy", self.name))
    }
}

impl Display for Card {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let sections =
            [Self::metadata, Self::counts, Self::usage, Self::rules, Self::audit, Self::sources];
        sections.iter().try_for_each(|section| section(self, out))
    }
}

impl Card {
    fn metadata(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "---\nlanguage:\n- {}", self.language.pick("en", "fr"))?;
        writeln!(out, "task_categories:\n- text-generation\ntags:\n- puzzledb\n- reasoning")?;
        self.examples.keys().try_for_each(|kind| writeln!(out, "- {kind}"))?;
        writeln!(out, "configs:\n- config_name: default\n  data_files:")?;
        for split in &self.splits {
            writeln!(out, "  - split: \"{}\"\n    path: \"{}\"", split.name, split.table_file())?;
        }
        writeln!(out, "---\n")
    }

    fn counts(&self, out: &mut Formatter) -> fmt::Result {
        let kinds = Vec::from_iter(self.examples.keys().copied()).join(", ");
        let tasks = counted(self.splits.iter().map(Split::tasks).sum::<u64>(), "task");
        writeln!(out, "# Puzzle tasks: {kinds}\n")?;
        writeln!(
            out,
            "{tasks}, written by puzzledb {}. Each answer comes from an exact solver, and is proved to be the best \
             where there is something to optimise. A level comes from a measure of solving the puzzle.\n",
            env!("CARGO_PKG_VERSION")
        )?;
        let levels = || Level::ALL.iter().copied().map(Some).chain([None]);
        let names = String::from_iter(
            levels().map(|it| format!(" {} |", it.map_or("no level", Level::name))),
        );
        writeln!(
            out,
            "| split | set | kind | tasks |{names}\n|{}",
            "---|".repeat(4 + levels().count())
        )?;
        for split @ Split { name, set, kind, .. } in &self.splits {
            write!(out, "| `{name}` | {} | {kind} | {} |", markdown(set), split.tasks())?;
            levels().try_for_each(|level| {
                write!(out, " {} |", split.levels.get(&level).unwrap_or(&0))
            })?;
            writeln!(out)?;
        }
        for Split { name, left_out, .. } in self.splits.iter().filter(|split| split.left_out > 0) {
            let puzzles = counted(left_out, "puzzle");
            writeln!(
                out,
                "\n`{name}` leaves out {puzzles} of its set, for want of a proved answer or of anything to do."
            )?;
        }
        Ok(())
    }

    fn usage(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(
            out,
            "\n## Columns\n\n\
             | column | holds |\n|---|---|\n\
             | `kind`, `id` | The game, and the puzzle's id in its database |\n\
             | `puzzle` | The puzzle, as the reward takes it |\n\
             | `prompt` | The rules, the puzzle and the form of the answer |\n\
             | `answer` | A correct answer in that form, or `unsolvable`. Others may be correct too |\n\
             | `level` | From `easy` to `extreme`, if the puzzle has one |"
        )?;
        if self.traces {
            writeln!(
                out,
                "| `trace` | A reply that works the puzzle out and ends with the answer, if there is one |"
            )?;
        }
        writeln!(
            out,
            "| `name`, `origin_id`, `source_set` | The puzzle's name, the id of the one that it was copied from, and \
             the set that it came from |\n\n\
             `puzzledb.reward(replies, kind=..., puzzle=..., answer=...)` takes those columns, and gives 1 for each \
             reply whose final answer is correct."
        )?;
        if self.arrays {
            writeln!(
                out,
                "\n`arrays/SPLIT-inputs.npy` and `arrays/SPLIT-labels.npy` hold the puzzles and their answers as \
                 `uint8` grids, in the order of the rows. An empty cell is 0, and so is every label of an unsolvable puzzle."
            )?;
        }
        Ok(())
    }

    fn rules(&self, out: &mut Formatter) -> fmt::Result {
        self.examples.iter().try_for_each(|(kind, Example { about, prompt })| {
            let prompt = fenced("text", prompt);
            writeln!(out, "\n## Rules: {kind}\n\n{about}. The first prompt is:\n\n{prompt}")
        })
    }

    fn audit(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "\n## Leak audit\n")?;
        let finding = match self.splits.len() > 1 {
            true => {
                "No two splits share a puzzle, even turned, reflected or relabelled. Where a solution can serve several \
                 puzzles, as a filled grid can, no two splits of one kind have the same answer in any such disguise."
            }
            false => "There is one split, so no other can give it away.",
        };
        writeln!(
            out,
            "{finding}\n\n| split | puzzles compared | repeats within the split, disguised or not |\n|---|---|---|"
        )?;
        self.splits.iter().try_for_each(|split| {
            writeln!(out, "| `{}` | {} | {} |", split.name, split.tasks(), split.repeats)
        })
    }

    fn sources(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(
            out,
            "\n## Recipe\n\nEach script makes one set from its sources, and `puzzledb dataset` writes the sets out."
        )?;
        self.splits
            .iter()
            .try_for_each(|split| writeln!(out, "\n{}", fenced("sh", &split.recipe)))?;
        writeln!(
            out,
            "\n## Licences\n\nPuzzles that a recipe imports are under the terms of their source."
        )?;
        self.licences.iter().try_for_each(|licence| writeln!(out, "\n{}", markdown(licence)))
    }
}

/// A block of code that no text can close early.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}
