//! `puzzledb queens`: the functions of the paper.

use std::io::Write;

use clap::builder::RangedU64ValueParser;
use puzzledb::engine::queens::{Square, backtrack, check};
use puzzledb::queens::{DEFAULT_SIZE, PAPER, Trace, parse_partial, write_partial};
use puzzledb::text::counted;
use puzzledb::{Error, Result, ValueRef, values};

use super::class;
use crate::cli::common::context::Context;

/// The paper's functions: attack, examine, extend and the search tree; and marking a class
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb queens attack a1 h8
  puzzledb queens examine a1 e2 h3 f4
  puzzledb queens extend '[\"a1\",\"e2\",\"h3\",\"f4\"]'
  puzzledb queens trace --n 4")]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Say whether two queens attack each other: true or false
    #[command(after_help = "Examples:\n  puzzledb queens attack a1 h8")]
    Attack {
        /// A square, such as a1
        first: String,
        /// Another
        second: String,
    },
    /// Judge a partial solution: ACCEPT, ABANDON or CONTINUE
    #[command(after_help = "Examples:\n  puzzledb queens examine a1 e2 h3 f4")]
    Examine(Partial),
    /// List the partial solutions with one more queen, on the first empty rank
    #[command(after_help = "Examples:\n  puzzledb queens extend a1 e2 h3 f4")]
    Extend(Partial),
    /// Print the search tree; with --format, a row for each node
    #[command(after_help = "Examples:\n  puzzledb queens trace --n 5 --first")]
    Trace {
        #[command(flatten)]
        partial: Partial,
        /// Stop at the first solution
        #[arg(long)]
        first: bool,
        /// Leave out the nodes that are abandoned
        #[arg(long)]
        no_abandoned: bool,
    },
    #[command(after_help = class::lab_help("queens"))]
    Lab(class::LabArgs),
    #[command(after_help = class::class_help("queens"))]
    Class(Box<class::ClassArgs>),
}

/// The paper's functions take time that grows with the square of the size.
const LARGEST: u64 = 10_000;

/// The size of the paper's figure.
const FIGURE_SIZE: usize = 4;

#[derive(clap::Args)]
struct Partial {
    /// The queens, as a1 e2 or ["a1","e2"]
    #[arg(value_name = "SQUARE")]
    squares: Vec<String>,
    /// The size of the board [default: 8, but `trace` of an empty board takes 4]
    #[arg(long, value_parser = RangedU64ValueParser::<usize>::new().range(1..=LARGEST))]
    n: Option<usize>,
}

impl Partial {
    /// The size, and the queens in the order given.
    fn read(&self, default_size: usize) -> Result<(usize, Vec<Square>)> {
        let size = self.n.unwrap_or(default_size);
        Ok((size, parse_partial(size, &self.squares.join(" "))?))
    }
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let say = |column: &str, word: String| context.say(column, (&word).into());
        match self.command {
            Command::Attack { first, second } => {
                let [first, second] =
                    [first, second].map(|text| text.parse().map_err(Error::input));
                say("attack", backtrack::attack(first?, second?).to_string())
            }
            Command::Examine(partial) => {
                let (size, queens) = partial.read(DEFAULT_SIZE)?;
                say("verdict", backtrack::examine(size, &queens).to_string())?;
                check::peace(&queens).unwrap_or_else(|attack| context.note(attack));
                Ok(())
            }
            Command::Extend(partial) => {
                let (size, queens) = partial.read(DEFAULT_SIZE)?;
                context.table(&["queens", "verdict"], |table| {
                    backtrack::extend(size, &queens).try_for_each(|longer| {
                        let row =
                            [write_partial(&longer), backtrack::examine(size, &longer).to_string()];
                        table.row(row.iter().map(ValueRef::from))
                    })
                })
            }
            Command::Trace { partial, first, no_abandoned } => {
                let (size, queens) = partial.read(if partial.squares.is_empty() {
                    FIGURE_SIZE
                } else {
                    DEFAULT_SIZE
                })?;
                let mut trace = Trace::new(size, queens);
                (trace.first, trace.no_abandoned) = (first, no_abandoned);
                print_trace(context, &trace)
            }
            Command::Lab(args) => args.run(context, &PAPER),
            Command::Class(args) => args.run(context, &PAPER),
        }
    }
}

fn print_trace(context: &Context, trace: &Trace) -> Result<()> {
    let traced = if context.format().is_some() {
        context.table(&["depth", "queens", "verdict"], |table| {
            trace.each(|node| {
                let (queens, verdict) = (write_partial(node.queens), node.verdict.to_string());
                table.row(values![node.depth, &queens, &verdict])
            })
        })?
    } else {
        let mut out = context.out();
        let traced = trace.draw(|line| Ok(writeln!(out, "{line}")?))?;
        out.flush()?;
        traced
    };
    let (nodes, solutions) = (counted(traced.nodes, "node"), counted(traced.solutions, "solution"));
    context.note(format!("{nodes}, {} abandoned, {solutions}", traced.abandoned));
    Ok(())
}
