//! `puzzledb sudoku`.

mod hint;
mod maths;

use std::time::Duration;

use super::Context;
use super::args::{seconds, threads};
use crate::engine::Budget;
use crate::engine::sudoku::internal::Cnf;
use crate::engine::sudoku::{self, Grid};
use crate::error::{Error, Result, counted};
use crate::flags::Flags;
use crate::read::sudoku::Parser;
use crate::store::Kind;
use crate::store::puzzles::Span;
use crate::store::sudoku::Sudoku;

/// Hints, all solutions, duplicates in disguise, and the paper's mathematics
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  puzzledb sudoku hint 1\n  puzzledb sudoku canonicalize\n  puzzledb sudoku count --order 3"
)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Give the next deduction and its reason
    #[command(
        after_help = "Examples:\n  puzzledb sudoku hint 1\n  puzzledb sudoku hint ...3..4114..3... --all"
    )]
    Hint {
        #[command(flatten)]
        puzzle: PuzzleArgs,
        /// Go on until the grid is full or nothing more follows
        #[arg(long)]
        all: bool,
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
    /// Store each 9x9 puzzle's least form, for the queries sudoku-duplicates and sudoku-overlap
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

#[derive(clap::Args)]
struct PuzzleArgs {
    /// A grid, or the id or name of a stored puzzle
    #[arg(allow_hyphen_values = true)]
    puzzle: String,
    /// The grid's symbols: digits (1-9, then A), hex (0-9, then A) or letters (from A)
    #[arg(long, value_name = "NAME")]
    alphabet: Option<String>,
}

impl PuzzleArgs {
    fn grid(&self, context: &Context) -> Result<Grid> {
        let flags: Flags = self.alphabet.iter().map(|name| ("alphabet", name)).collect();
        let stored = || {
            let db = context.read()?;
            Ok(db.puzzle::<Sudoku>(db.resolve(Sudoku::NAME, &self.puzzle, Span::ALL)?)?.grid)
        };
        // Nothing shorter than 16 symbols is a grid, and few names are longer.
        match Parser::new(&flags)?.grid(&self.puzzle) {
            Err(_) if self.puzzle.len() < 16 => stored(),
            parsed => parsed.or_else(|fault| stored().map_err(|_: Error| fault)),
        }
    }
}

#[derive(clap::Args)]
struct LimitArgs {
    /// Give up after this long
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    timeout: Option<Duration>,
}

impl LimitArgs {
    fn budget(&self, context: &Context) -> Budget {
        self.timeout.into_iter().fold(context.monitor.budget(), Budget::with_timeout)
    }
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        match self.command {
            Command::Hint { puzzle, all, limit } => {
                hint::run(context, puzzle.grid(context)?, all, &limit.budget(context))
            }
            Command::Solutions { puzzle, max_solutions, limit } => solutions(
                context,
                &puzzle.grid(context)?,
                max_solutions.unwrap_or(u64::MAX),
                limit.budget(context),
            ),
            Command::Canonicalize { set, threads } => {
                canonicalize(context, set.as_deref(), threads)
            }
            Command::Cnf { puzzle } => context.print(Cnf::new(&puzzle.grid(context)?)),
            Command::Latin(args) => args.run(context),
            Command::First(args) => args.run(context),
            Command::Count(args) => args.run(context),
            Command::Chromatic(args) => args.run(context),
        }
    }
}

fn solutions(context: &Context, grid: &Grid, limit: u64, budget: Budget) -> Result<()> {
    let counted_to = context.table(&["solution"], |printer| {
        let mut printed = Ok(());
        let ended = sudoku::solutions(grid, limit, &budget, |solution| {
            if printed.is_ok() {
                printed = printer.row([(&solution.to_string()).into()]);
            } else {
                // The output has gone, and the list may have no end in sight.
                context.monitor.cancel.store(true, std::sync::atomic::Ordering::Relaxed);
            }
        });
        printed.map(|()| ended)
    })?;
    let count = counted_to.map_err(|stop| Error::from(stop).within("the list is not complete"))?;
    let least = if count == limit { "at least " } else { "" };
    context.note(format!("{least}{}", counted(count, "solution")));
    Ok(())
}

fn canonicalize(context: &Context, set: Option<&str>, threads: Option<usize>) -> Result<()> {
    let db = context.write_existing()?;
    let set = set.map(|name| db.set(name, Some(Sudoku::NAME))).transpose()?;
    let span = set.as_ref().map_or(Span::ALL, Span::of);
    let stored = db.canonicalize(span, threads.unwrap_or_else(crate::monitor::cores))?;
    let (puzzles, forms) = db.count_forms(span)?;
    let others = match db.count(Sudoku::NAME, span)?.saturating_sub(puzzles) {
        0 => String::new(),
        others => format!("; {others} not 9x9"),
    };
    context.note(format!(
        "stored {}: {}, {forms} distinct{others}",
        counted(stored, "least form"),
        counted(puzzles, "puzzle")
    ));
    Ok(())
}
