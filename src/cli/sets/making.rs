//! `puzzledb subset`, `puzzledb split` and `puzzledb augment`.

use clap::builder::RangedU64ValueParser;
use puzzledb::text::{counted, quote};
use puzzledb::{AugmentOptions, Imported, Kind, Result, SplitOptions, SubsetOptions, Target};

use crate::cli::common::args::{self, ReplaceArgs};
use crate::cli::common::context::Context;

#[derive(clap::Args)]
struct IntoArgs {
    /// The new set
    #[arg(long, value_name = "NAME")]
    into: String,
    /// Add to a set that holds other content
    #[arg(long, conflicts_with = "replace")]
    append: bool,
    #[command(flatten)]
    replacing: ReplaceArgs,
}

impl IntoArgs {
    fn target(self) -> Target {
        self.replacing.target(Some(self.into), self.append)
    }
}

/// Make a set of stored puzzles, with their results and ratings
#[derive(clap::Args)]
#[command(after_help = "\
The options apply in the order --set, --where, --exclude, --distinct, --sample.

Examples:
  puzzledb subset sudoku --into clean --set raw --where 'solution_count = 1' --distinct
  puzzledb subset sudoku --into unseen --set benchmark --exclude train
  puzzledb subset rockse --into quiz --where 'weight < 0' --sample 20 --seed 7")]
pub(crate) struct SubsetArgs {
    /// The game
    #[arg(value_parser = args::kind())]
    kind: &'static Kind,
    #[command(flatten)]
    into: IntoArgs,
    /// Take from this set; repeat it for several [default: every set of the kind]
    #[arg(long = "set", value_name = "NAME")]
    sets: Vec<String>,
    /// Only the puzzles that meet this condition on their columns, best result and rating
    #[arg(long = "where", value_name = "SQL")]
    condition: Option<String>,
    /// Leave out what this set gives away, even in disguise or by its solution; repeat it for several
    #[arg(long, value_name = "SET")]
    exclude: Vec<String>,
    /// Keep the first of the puzzles that are the same in disguise
    #[arg(long)]
    distinct: bool,
    /// Keep so many, drawn at random
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    sample: Option<usize>,
    /// The same seed draws the same sample
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
}

impl SubsetArgs {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let mut options = SubsetOptions::default();
        (options.sets, options.condition, options.exclude) =
            (self.sets, self.condition, self.exclude);
        (options.distinct, options.sample, options.seed) = (self.distinct, self.sample, self.seed);
        let subset =
            context.write_existing()?.subset(self.kind.name(), &options, &self.into.target())?;
        if !options.exclude.is_empty() {
            context.note(format!(
                "left out {} that an excluded set gives away",
                counted(subset.excluded, "puzzle")
            ));
        }
        if options.distinct {
            context.note(format!("left out {}", counted(subset.copies, "duplicate")));
        }
        report(context, &subset.made);
        Ok(())
    }
}

/// Cut a set into new sets that share no puzzle, even in disguise
#[derive(clap::Args)]
#[command(after_help = "\
Sudokus whose solution grids are the same in disguise also stay together.

Examples:
  puzzledb split clean --into train=0.9,test=0.1
  puzzledb split clean --into train=80,validation=10,test=10 --stratify level --seed 1")]
pub(crate) struct SplitArgs {
    /// The set to cut, which stays as it is
    set: String,
    /// The new sets, with shares that add up to 1 or to 100
    #[arg(long, value_name = "NAME=SHARE", required = true, value_delimiter = ',', value_parser = part)]
    into: Vec<(String, f64)>,
    /// Give each value of this expression the same shares
    #[arg(long, value_name = "SQL")]
    stratify: Option<String>,
    /// The same seed gives the same parts
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    replacing: ReplaceArgs,
}

fn part(text: &str) -> Result<(String, f64), String> {
    let share = |text: &str| text.trim().trim_end_matches('%').parse().ok();
    let part =
        text.rsplit_once('=').and_then(|(name, rest)| Some((name.trim().to_owned(), share(rest)?)));
    part.ok_or_else(|| {
        format!("found {}, expected a name and a share, as in train=0.9", quote(text))
    })
}

impl SplitArgs {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let mut options = SplitOptions::default();
        (options.parts, options.stratify) = (self.into, self.stratify);
        (options.seed, options.replace) = (self.seed, self.replacing.replace);
        options.drop_attempts = self.replacing.drop_attempts;
        context
            .write_existing()?
            .split(&self.set, &options)?
            .iter()
            .for_each(|made| report(context, made));
        Ok(())
    }
}

/// Make a set of disguised copies, with their answers carried along
#[derive(clap::Args)]
#[command(after_help = "\
The new set has the copies alone. Split first, and augment the training set.

Examples:
  puzzledb augment train --into train-x8 --copies 8 --seed 1")]
pub(crate) struct AugmentArgs {
    /// The set to copy, which stays as it is
    set: String,
    #[command(flatten)]
    into: IntoArgs,
    /// How many copies of each puzzle; one with fewer disguises gets fewer
    #[arg(long, value_name = "K")]
    copies: usize,
    /// The same seed gives the same copies
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
}

impl AugmentArgs {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let mut options = AugmentOptions::new(self.copies);
        options.seed = self.seed;
        report(
            context,
            &context.write_existing()?.augment(&self.set, &options, &self.into.target())?,
        );
        Ok(())
    }
}

fn report(context: &Context, made: &Imported) {
    context.note(made.describe("puzzle"));
}
