//! `puzzledb export`.

use puzzledb::{ExportOptions, Format, Kind, Result};

use super::common::args;
use super::common::context::Context;
use super::common::output::OutputArgs;

/// Write puzzles with their other columns and results, in a form that imports again
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb export sudoku --set training --output solved.parquet
  puzzledb export sudoku --where \"grade = 'hard' AND extra ->> 'rating' > 5\"
  puzzledb export sudoku --columns 'puzzle,result_solution AS solution,clues,level'
  puzzledb export rockse --method greedy --format jsonl")]
pub(super) struct Args {
    /// The game
    #[arg(value_parser = args::kind())]
    kind: &'static Kind,
    /// Only this set
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
    /// This method's results, rather than each puzzle's best
    #[arg(long)]
    method: Option<String>,
    /// Only rows that meet this condition on the puzzle's columns, its result and its rating
    #[arg(long = "where", value_name = "SQL")]
    condition: Option<String>,
    /// Only these columns: the export's own, or any that --where sees; `A AS B` renames one
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    columns: Vec<String>,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        self.kind.check_flags(&[], self.method.as_deref(), &[])?;
        let (mut selection, mut options) =
            (args::selection(Some(self.kind), self.set), ExportOptions::default());
        (selection.condition, options.method) = (self.condition, self.method);
        options.columns = self.columns;
        self.output.write(context, Format::Csv, |sink| {
            context.read()?.export_selection(&selection, &options, sink).map(drop)
        })
    }
}
