//! The command line: arguments, output and progress. A file for each command.
//!
//! It uses the public library and nothing else, since it is compiled in a crate of its own.

// From outside, the library's structs have no literals and its enums may grow.
#![allow(clippy::field_reassign_with_default, unreachable_patterns)]

mod answer;
mod book;
mod check;
mod common;
mod demo;
mod export;
mod games;
mod manual;
mod merge;
mod report;
mod serve;
mod sets;
mod shard;
mod show;
mod solve;
mod sql;
mod tasks;
mod verify;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use puzzledb::{Error, ErrorKind, Result};

use self::common::context::{Context, Globals};
use self::common::progress::spelt;
use self::games::{boggle, halma, queens, rockse, sudoku, variant};
use self::sets::{generate, import, making, manage, recipe};
use self::sql::{query, shell, statement, table};

/// A SQLite puzzle database: import puzzles from CSV, solve them on every core, ask in SQL
#[derive(Parser)]
#[command(name = "puzzledb", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(flatten)]
    globals: Globals,
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  puzzledb demo
  puzzledb import sudoku puzzles.csv --solve
  puzzledb sql 'SELECT grade, count(*) FROM sudoku_result GROUP BY grade'
  puzzledb export sudoku --output solved.csv

Exit status: 0 done; 1 bad input, a failed job or a wrong answer; 2 usage; 130 after Ctrl-C.";

const RESUMABLE: &str = "interrupted; run the same command to finish the job";

#[derive(Subcommand)]
enum Command {
    Demo(demo::Args),
    Serve(serve::Args),
    Import(import::Args),
    Generate(generate::Args),
    Solve(solve::Args),
    Answer(answer::Args),
    Query(query::Args),
    Sql(statement::Args),
    Shell(shell::Args),
    Export(export::Args),
    Show(show::Args),
    Check(check::Args),
    Verify(verify::Args),
    Sets(manage::ListArgs),
    Remove(manage::RemoveArgs),
    Rename(manage::RenameArgs),
    Subset(making::SubsetArgs),
    Split(making::SplitArgs),
    Augment(making::AugmentArgs),
    Recipe(recipe::Args),
    Tasks(tasks::Args),
    Dataset(tasks::DatasetArgs),
    Table(table::Args),
    Report(report::Args),
    Book(book::Args),
    Shard(shard::Args),
    Merge(merge::Args),
    Rockse(rockse::Args),
    Sudoku(sudoku::Args),
    Boggle(boggle::Args),
    Queens(queens::Args),
    Halma(halma::Args),
    Variant(variant::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

impl Command {
    /// What to say if it is interrupted.
    fn after_interruption(&self) -> &'static str {
        match self {
            Self::Serve(_) => "stopped",
            Self::Solve(args) if args.again => "interrupted; the results so far are kept",
            Self::Solve(_) | Self::Demo(_) | Self::Merge(_) => RESUMABLE,
            Self::Sudoku(args) if args.stores() => RESUMABLE,
            Self::Generate(_) => "interrupted; run it again with the same --seed to finish the job",
            Self::Import(_) => "interrupted; an import is all or nothing, so run it again",
            Self::Subset(_) | Self::Split(_) | Self::Augment(_) => "interrupted; no set was made",
            Self::Remove(_) | Self::Rename(_) | Self::Table(_) | Self::Sql(_) => {
                "interrupted; nothing was changed"
            }
            _ => "interrupted",
        }
    }

    fn run(self, context: &Context) -> Result<()> {
        if matches!(self, Self::Check(_) | Self::Verify(_)) {
            context.outlast_reader();
        }
        if !matches!(self, Self::Export(_) | Self::Tasks(_) | Self::Sql(_) | Self::Query(_)) {
            context.expect_text()?;
        }
        match self {
            Self::Demo(args) => args.run(context),
            Self::Serve(args) => args.run(context),
            Self::Import(args) => args.run(context),
            Self::Generate(args) => args.run(context),
            Self::Solve(args) => args.run(context),
            Self::Answer(args) => args.run(context),
            Self::Query(args) => args.run(context),
            Self::Sql(args) => args.run(context),
            Self::Shell(args) => args.run(context),
            Self::Export(args) => args.run(context),
            Self::Tasks(args) => args.run(context),
            Self::Dataset(args) => args.run(context),
            Self::Show(args) => args.run(context),
            Self::Check(args) => args.run(context, &[halma::CLASS_SHEET]),
            Self::Verify(args) => args.run(context),
            Self::Sets(args) => args.run(context),
            Self::Remove(args) => args.run(context),
            Self::Rename(args) => args.run(context),
            Self::Subset(args) => args.run(context),
            Self::Split(args) => args.run(context),
            Self::Augment(args) => args.run(context),
            Self::Recipe(args) => args.run(context),
            Self::Table(args) => args.run(context),
            Self::Report(args) => args.run(context),
            Self::Book(args) => args.run(context),
            Self::Shard(args) => args.run(context),
            Self::Merge(args) => args.run(context),
            Self::Rockse(args) => args.run(context),
            Self::Sudoku(args) => args.run(context),
            Self::Boggle(args) => args.run(context),
            Self::Queens(args) => args.run(context),
            Self::Halma(args) => args.run(context),
            Self::Variant(args) => args.run(context),
            Self::Completions(args) => args.run(context, Cli::command()),
            Self::Man(args) => args.run(context, Cli::command()),
        }
    }
}

/// Runs the program.
pub fn main() -> ExitCode {
    ExitCode::from(run(std::env::args_os()))
}

/// Runs it on a command line that starts with its own name, and returns its exit status. After a signal
/// such as Ctrl-C it cleans up, and ends the process by that signal.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    dedicate_process();
    let Cli { globals, command } = Cli::parse_from(arguments);
    let (context, interrupted) = (Context::new(globals), command.after_interruption());
    let status =
        command.run(&context).map_or_else(|error| report(&context, &error, interrupted), |()| 0);
    context.signals.obey();
    status
}

/// Says why a command failed, and gives its exit status.
fn report(context: &Context, error: &Error, interrupted: &str) -> u8 {
    context.finish_progress();
    let text = spelt(error.message());
    let (message, status) = match error.kind() {
        ErrorKind::ClosedPipe => return 0,
        // A longer message says for itself what is kept.
        ErrorKind::Interrupted if text == "interrupted" => (interrupted.to_owned(), 130),
        ErrorKind::Interrupted => (text, 130),
        ErrorKind::Database => (format!("error: {}: {text}", context.path().display()), 1),
        ErrorKind::Usage => (format!("error: {text}"), 2),
        _ => (format!("error: {text}"), 1),
    };
    context.note(message);
    status
}

/// Sets what belongs to a whole process, for one that does nothing but run jobs.
pub fn dedicate_process() {
    // glibc hands freed memory back to the kernel past twice the largest block yet freed, and jobs
    // that pass buffers between threads then fault it in again. An untouched block raises that mark.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(30 << 20)));
    // The library reports a decoder's panic as a damaged file, which is all there is to say.
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if std::thread::current().name() != Some("puzzledb-decoder") {
            usual(panic);
        }
    }));
}
