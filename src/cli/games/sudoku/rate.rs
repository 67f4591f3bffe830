//! `puzzledb sudoku rate`.

use std::time::Duration;

use puzzledb::Result;
use puzzledb::sudoku::{self, RateOptions, Ratings};
use puzzledb::text::counted;

use crate::cli::common::args::{self, seconds, threads};
use crate::cli::common::context::Context;

/// Rate what has no rating yet, on every core; after Ctrl-C it goes on where it stopped
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb sudoku rate
  puzzledb query sudoku-levels
  puzzledb sudoku rate --set book --steps
  puzzledb sudoku rate --where \"level = 'hard'\" --steps")]
pub(super) struct Args {
    /// Only the puzzles of this set
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
    /// Only the puzzle with this id or name
    #[arg(long)]
    id: Option<String>,
    /// Only puzzles that meet this condition
    #[arg(long = "where", value_name = "SQL")]
    condition: Option<String>,
    /// Also store every step, for the view sudoku_step and for export
    #[arg(long)]
    steps: bool,
    /// Threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = threads())]
    threads: Option<usize>,
    /// The most time for one puzzle; the next run tries those that it cuts short again
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// The most memory for one puzzle [default: 2000]
    #[arg(long, value_name = "MB", value_parser = args::megabytes())]
    memory: Option<usize>,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let mut selection = args::selection(None, self.set);
        (selection.id, selection.condition) = (self.id, self.condition);
        let mut options = RateOptions::default();
        (options.steps, options.threads) = (self.steps, self.threads);
        (options.timeout, options.memory) = (self.timeout, self.memory);
        report(context, &sudoku::rate(&context.write_existing()?, &selection, &options)?);
        Ok(())
    }
}

fn report(context: &Context, ratings: &Ratings) {
    let Ratings { stored, rated, seconds, .. } = *ratings;
    let earlier = match rated.saturating_sub(stored) {
        0 => String::new(),
        earlier => format!("; {earlier} had a rating already"),
    };
    context.note(format!("rated {} in {seconds:.2} s{earlier}", counted(stored, "puzzle")));

    let unratable = [
        (ratings.no_solution, "with no solution"),
        (ratings.several_solutions, "with several solutions"),
        (ratings.complete, "already complete"),
        (ratings.other_sizes, "not 9x9"),
        (ratings.ill_formed, "ill-formed"),
    ];
    let counts = unratable.iter().filter(|(count, _)| *count > 0);
    let parts: Vec<_> = counts.map(|(count, why)| format!("{count} {why}")).collect();
    if !parts.is_empty() {
        context.note(format!("no rating for {}", parts.join(", ")));
    }
    if ratings.out_of_budget > 0 {
        let left = counted(ratings.out_of_budget, "puzzle");
        context.note(format!("{left} ran out of time or memory; rate again with more"));
    }
    if ratings.changed > 0 {
        let changed = counted(ratings.changed, "puzzle");
        context.note(format!("{changed} changed during the run; rate again"));
    }
}
