//! `puzzledb queens`: the functions of the paper.

use std::io::Write;
use std::ops::ControlFlow;

use clap::builder::RangedU64ValueParser;

use super::Context;
use crate::engine::queens::backtrack::{self, Verdict};
use crate::engine::queens::{Position, Square, check};
use crate::error::{Error, Result, counted};
use crate::read::queens::DEFAULT_SIZE;
use crate::rows::Value;

/// The paper's functions: attack, examine, extend and the search tree
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb queens attack a1 h8
  puzzledb queens examine a1 e2 h3 f4
  puzzledb queens extend '[\"a1\",\"e2\",\"h3\",\"f4\"]'
  puzzledb queens trace --n 4")]
pub(super) struct Args {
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
        let queens = Square::parse_list(&self.squares.join(" ")).map_err(Error::input)?;
        Position::new(size, queens.clone()).map_err(Error::input)?;
        Ok((size, queens))
    }
}

fn written(queens: &[Square]) -> String {
    queens.iter().map(Square::to_string).collect::<Vec<_>>().join(" ")
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        // One word, unless a format is asked for.
        let say = |column: &str, word: String| match context.format() {
            None => context.print(word + "\n"),
            Some(_) => context.table(&[column], |table| table.row([Value::Text(&word)])),
        };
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
                        let row = [written(&longer), backtrack::examine(size, &longer).to_string()];
                        table.row(row.iter().map(Value::from))
                    })
                })
            }
            Command::Trace { partial, first, no_abandoned } => {
                let (size, queens) = partial.read(if partial.squares.is_empty() {
                    FIGURE_SIZE
                } else {
                    DEFAULT_SIZE
                })?;
                Trace { size, queens, first, no_abandoned }.print(context)
            }
        }
    }
}

struct Trace {
    size: usize,
    queens: Vec<Square>,
    first: bool,
    no_abandoned: bool,
}

impl Trace {
    fn print(&self, context: &Context) -> Result<()> {
        let summary = if context.format().is_some() {
            context.table(&["depth", "queens", "verdict"], |table| {
                self.each(|partial, verdict| {
                    let depth = partial.len() - self.queens.len();
                    table.row([
                        depth.into(),
                        (&written(partial)).into(),
                        (&verdict.to_string()).into(),
                    ])
                })
            })?
        } else {
            let (mut out, mut lasts) = (context.out(), Vec::new());
            let summary = self.each(|partial, verdict| {
                Ok(writeln!(out, "{}", self.line(partial, verdict, &mut lasts))?)
            })?;
            out.flush()?;
            summary
        };
        context.note(summary);
        Ok(())
    }

    /// Shows `visit` the nodes that are wanted, and sums up the search.
    fn each(&self, mut visit: impl FnMut(&[Square], Verdict) -> Result<()>) -> Result<String> {
        let (mut nodes, mut abandoned, mut solutions) = (0u64, 0u64, 0u64);
        let end = backtrack::trace(self.size, &self.queens, &mut |partial, verdict| {
            nodes += 1;
            abandoned += u64::from(verdict == Verdict::Abandon);
            solutions += u64::from(verdict == Verdict::Accept);
            let is_hidden = self.no_abandoned && verdict == Verdict::Abandon && nodes > 1;
            match if is_hidden { Ok(()) } else { visit(partial, verdict) } {
                Ok(()) if !self.first || solutions == 0 => ControlFlow::Continue(()),
                end => ControlFlow::Break(end),
            }
        });
        end.break_value().transpose()?;
        Ok(format!(
            "{}, {abandoned} abandoned, {}",
            counted(nodes, "node"),
            counted(solutions, "solution")
        ))
    }

    /// A node of the tree. `lasts` says of each node above it whether it is its parent's last.
    fn line(&self, partial: &[Square], verdict: Verdict, lasts: &mut Vec<bool>) -> String {
        let Some((&queen, added)) = partial[self.queens.len()..].split_last() else {
            let root = if partial.is_empty() { "empty board".to_owned() } else { written(partial) };
            return format!("{root} {verdict}");
        };
        let earlier = &partial[..partial.len() - 1];
        let attacker = |square| earlier.iter().find(|&&other| backtrack::attack(square, other));
        let mut siblings = (queen.file + 1..self.size as u32).map(|file| Square { file, ..queen });
        let is_last = siblings.all(|sibling| self.no_abandoned && attacker(sibling).is_some());
        lasts.truncate(added.len());
        let stems: String = lasts.iter().map(|&last| if last { "   " } else { "│  " }).collect();
        lasts.push(is_last);
        let remark = match attacker(queen) {
            Some(attacker) => format!(", attacked by {attacker}"),
            None if verdict == Verdict::Accept => format!(": {}", written(partial)),
            None => String::new(),
        };
        format!("{stems}{}─ {queen} {verdict}{remark}", if is_last { '└' } else { '├' })
    }
}
