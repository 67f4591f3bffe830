//! `puzzledb sudoku`.

mod explain;
mod maths;
mod puzzle;
mod rate;

use puzzledb::engine::sudoku::Grid;
use puzzledb::sudoku::{self, Forms, Hint};
use puzzledb::text::counted;
use puzzledb::{Result, values};

use self::puzzle::PuzzleArgs;
use crate::cli::common::args::{LimitArgs, selection, threads};
use crate::cli::common::context::Context;

/// Ratings, explanations, hints, all solutions, duplicates in disguise, and the paper's mathematics
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  puzzledb sudoku rate\n  puzzledb sudoku hint 1\n  puzzledb sudoku canonicalize\n  puzzledb sudoku count --order 3"
)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Rate(rate::Args),
    Explain(explain::Args),
    /// Give the next digit and the reasoning that leads to it, or point out a mistake
    #[command(
        after_help = "Examples:\n  puzzledb sudoku hint 1\n  puzzledb sudoku hint 1 --stage 1\n  puzzledb sudoku hint ...3..4114..3... --all\n  puzzledb sudoku hint ...3..4114..3... 1.23..4114..3..."
    )]
    Hint {
        #[command(flatten)]
        puzzle: PuzzleArgs,
        /// The grid as a player has filled it in so far, whose wrong digits are then named
        #[arg(allow_hyphen_values = true)]
        position: Option<String>,
        /// Go on until the grid is full or nothing more follows
        #[arg(long)]
        all: bool,
        /// Say only this much. 1: where to look; 2: which technique; 3: the step
        #[arg(long, value_name = "N", conflicts_with = "all", value_parser = clap::value_parser!(u8).range(1..=3))]
        stage: Option<u8>,
        #[command(flatten)]
        limit: LimitArgs,
    },
    /// List the solutions of one puzzle as they are found
    #[command(after_help = "Examples:\n  puzzledb sudoku solutions 1234............ --format csv")]
    Solutions {
        #[command(flatten)]
        puzzle: PuzzleArgs,
        /// Stop after this many [default: all]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
        max_solutions: Option<u64>,
        #[command(flatten)]
        limit: LimitArgs,
    },
    /// Store each 9x9 puzzle's least form, so that copies in disguise are found sooner, and in any client
    #[command(
        after_help = "Examples:\n  puzzledb sudoku canonicalize\n  puzzledb query sudoku-overlap a=train b=test"
    )]
    Canonicalize {
        /// Only the puzzles of this set
        #[arg(long, value_name = "NAME")]
        set: Option<String>,
        /// Threads to use [default: every core]
        #[arg(long, value_name = "N", value_parser = threads())]
        threads: Option<usize>,
    },
    /// Write a puzzle as clauses for a SAT solver, in the DIMACS format
    #[command(after_help = "Examples:\n  puzzledb sudoku cnf 1 | cadical")]
    Cnf {
        #[command(flatten)]
        puzzle: PuzzleArgs,
    },
    Latin(maths::LatinArgs),
    First(maths::FirstArgs),
    Count(maths::CountArgs),
    Chromatic(maths::ChromaticArgs),
}

impl Args {
    /// Whether it works through stored puzzles, and keeps what it finds as it goes.
    pub(crate) fn stores(&self) -> bool {
        matches!(self.command, Command::Rate(_) | Command::Canonicalize { .. })
    }

    pub(crate) fn run(self, context: &Context) -> Result<()> {
        match self.command {
            Command::Rate(args) => args.run(context),
            Command::Explain(args) => args.run(context),
            Command::Hint { puzzle, position, all, stage, limit } => {
                let (grid, budget) = (puzzle.grid(context)?, limit.budget(&context.monitor));
                let Some(position) = position else {
                    return hint(context, sudoku::hints(&grid, &budget), all, stage);
                };
                let position = sudoku::grid(&position, &puzzle.flags(), || context.read())?;
                hint(context, sudoku::hints_from(&grid, &position, &budget)?, all, stage)
            }
            Command::Solutions { puzzle, max_solutions, limit } => solutions(
                context,
                &puzzle.grid(context)?,
                max_solutions.unwrap_or(u64::MAX),
                &limit,
            ),
            Command::Canonicalize { set, threads } => canonicalize(context, set, threads),
            Command::Cnf { puzzle } => context.print(sudoku::cnf(&puzzle.grid(context)?)),
            Command::Latin(args) => args.run(context),
            Command::First(args) => args.run(context),
            Command::Count(args) => args.run(context),
            Command::Chromatic(args) => args.run(context),
        }
    }
}

fn hint(
    context: &Context,
    mut hints: impl Iterator<Item = Result<Hint>>,
    all: bool,
    stage: Option<u8>,
) -> Result<()> {
    if let Some(last) = stage {
        let mut stages = Vec::from(hints.next().expect("there is always one")?.stages);
        stages.dedup();
        context.table(&["stage", "hint"], |table| {
            (1..=i64::from(last))
                .zip(&stages)
                .try_for_each(|(at, it)| table.row(values![at, &it.text]))
        })?;
        if usize::from(last) < stages.len() {
            context.note(format!("--stage {} says more", last + 1));
        }
        return Ok(());
    }
    context.table(&["cell", "digit", "rule", "reason"], |table| {
        hints.take(if all { usize::MAX } else { 1 }).try_for_each(|hint| {
            let Hint { cell, digit, rule, reason, .. } = hint?;
            table.row(values![cell.as_ref(), digit.as_ref(), rule, &reason])
        })
    })
}

fn solutions(context: &Context, grid: &Grid, most: u64, limit: &LimitArgs) -> Result<()> {
    // The solutions that were found are printed even if time runs out.
    let count = context.table(&["solution"], |table| {
        let print = |solution: Grid| table.row([(&solution.to_string()).into()]);
        Ok(sudoku::solutions(grid, most, limit.timeout, &context.monitor, print))
    })??;
    let least = if count == most { "at least " } else { "" };
    context.note(format!("{least}{}", counted(count, "solution")));
    Ok(())
}

fn canonicalize(context: &Context, set: Option<String>, threads: Option<usize>) -> Result<()> {
    let Forms { stored, puzzles, distinct, others, .. } =
        sudoku::canonicalize(&context.write_existing()?, &selection(None, set), threads)?;
    let others = if others == 0 { String::new() } else { format!("; {others} not 9x9") };
    let (stored, puzzles) = (counted(stored, "least form"), counted(puzzles, "puzzle"));
    context.note(format!("stored {stored}: {puzzles}, {distinct} distinct{others}"));
    Ok(())
}
