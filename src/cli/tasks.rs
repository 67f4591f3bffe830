//! `puzzledb tasks` and `puzzledb dataset`.

use std::path::PathBuf;

use puzzledb::text::counted;
use puzzledb::{DatasetOptions, Format, Kind, Language, Result, TaskOptions};

use super::common::args;
use super::common::context::Context;
use super::common::output::OutputArgs;

#[derive(clap::Args)]
struct WordingArgs {
    /// The language: en or fr [default: en]
    #[arg(long, value_name = "CODE")]
    lang: Option<Language>,
    /// Add the column `trace`: a reply that works the puzzle out
    #[arg(long)]
    traces: bool,
    /// Keep slurs and obscenities in Boggle's answers
    #[arg(long)]
    unfiltered: bool,
}

impl WordingArgs {
    fn options(&self) -> TaskOptions {
        let mut options = TaskOptions::default();
        (options.language, options.traces) = (self.lang.unwrap_or_default(), self.traces);
        options.unfiltered = self.unfiltered;
        options
    }
}

/// Write puzzles as tasks for a model: a prompt, a proved answer and a level
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb tasks --set train --output train.parquet
  puzzledb tasks rockse --where \"level = 'easy'\" --lang fr --traces --format jsonl")]
pub(super) struct Args {
    /// The game, unless --set says it
    #[arg(value_parser = args::kind(), required_unless_present = "set")]
    kind: Option<&'static Kind>,
    /// Only this set
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
    /// Only puzzles that meet this condition on their columns, result and level
    #[arg(long = "where", value_name = "SQL")]
    condition: Option<String>,
    #[command(flatten)]
    wording: WordingArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let mut selection = args::selection(self.kind, self.set);
        selection.condition = self.condition;
        self.output.write(context, Format::Csv, |sink| {
            context.read()?.tasks(&selection, &self.wording.options(), sink).map(drop)
        })
    }
}

/// Write sets as a Hugging Face data set: a split of tasks for each, and a card
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb dataset train test --output sudoku-tasks
  puzzledb dataset train test --output sudoku-tasks --traces --arrays --replace")]
pub(super) struct DatasetArgs {
    /// The sets. None may give another away
    #[arg(required = true, value_name = "SET")]
    sets: Vec<String>,
    /// The folder to write
    #[arg(long, short, value_name = "FOLDER")]
    output: PathBuf,
    #[command(flatten)]
    wording: WordingArgs,
    /// Also write NumPy arrays of the puzzles and their solutions, for Sudoku and N-Queens
    #[arg(long)]
    arrays: bool,
    /// Replace the data set's files if the folder has them with other content
    #[arg(long)]
    replace: bool,
}

impl DatasetArgs {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let mut options = DatasetOptions::default();
        (options.tasks, options.arrays, options.replace) =
            (self.wording.options(), self.arrays, self.replace);
        for split in context.read()?.dataset(&self.sets, &self.output, &options)? {
            let (tasks, folder) = (counted(split.tasks, "task"), self.output.display());
            context.note(format!("wrote {tasks} to the split `{}` of {folder}", split.split));
        }
        Ok(())
    }
}
