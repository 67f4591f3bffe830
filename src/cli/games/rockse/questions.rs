//! The paper's questions, a command each.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use puzzledb::engine::rockse::{Cell, bonus_code, bonus_masks};
use puzzledb::rockse::{
    self, AnswerSheet, Entry, Found, OptimumTable, QUESTIONS, parse_cell, parse_mask, parse_pairs,
    write_mask, write_pairs,
};
use puzzledb::{Error, Result, ValueRef, expect_ending, values};

use super::grid::GridArgs;
use crate::cli::common::args::LimitArgs;
use crate::cli::common::context::Context;

fn horizon() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..)
}

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Print the answer sheet for a grid
    #[command(
        after_help = "Examples:\n  puzzledb rockse answers paper\n  puzzledb rockse answers 1 --question 0b --question 0c --from 0,1"
    )]
    Answers {
        #[command(flatten)]
        grid: GridArgs,
        /// Only this question; may be repeated
        #[arg(long, value_name = "Q")]
        question: Vec<String>,
        /// The cell of questions 0b, 0c and 6
        #[arg(long, value_name = "I,J", default_value = "0,0", value_parser = parse_cell)]
        from: Cell,
        /// The horizon of questions 6, 8 and 9; may be repeated [default: 2 and 3]
        #[arg(long, value_name = "K", value_parser = horizon())]
        horizon: Vec<usize>,
        #[command(flatten)]
        limit: LimitArgs,
    },
    /// Question 1: the weight of a path, whole or not
    #[command(after_help = "Examples:\n  puzzledb rockse weight paper '[(0,0),(0,1),(0,2)]'")]
    Weight {
        #[command(flatten)]
        grid: GridArgs,
        /// Its cells
        path: String,
    },
    /// Question 2: the cell that some jumps lead to, and those on the way
    #[command(after_help = "Examples:\n  puzzledb rockse apply '[(0,1),(1,-1)]' --from 1,2")]
    Apply {
        /// The jumps, in order
        jumps: String,
        /// The cell to start from
        #[arg(long, value_name = "I,J", default_value = "0,0", value_parser = parse_cell)]
        from: Cell,
    },
    /// Question 3: whether each jump of a path is allowed, true or false
    #[command(after_help = "Examples:\n  puzzledb rockse allowed paper '[(0,0),(1,0)]'")]
    Allowed {
        #[command(flatten)]
        grid: GridArgs,
        /// Its cells
        path: String,
    },
    /// Question 4: whether every jump meets condition (*), true or false
    #[command(after_help = "Examples:\n  puzzledb rockse well-formed paper")]
    WellFormed {
        #[command(flatten)]
        grid: GridArgs,
    },
    /// Question 5: the most jumps that a path can make, and a longest path of this grid
    #[command(after_help = "Examples:\n  puzzledb rockse longest paper")]
    Longest {
        #[command(flatten)]
        grid: GridArgs,
        #[command(flatten)]
        limit: LimitArgs,
    },
    /// Questions 6 and 7: the exhaustive search, from any cell
    #[command(
        after_help = "Examples:\n  puzzledb rockse search paper\n  puzzledb rockse search paper --from 1,2 --horizon 2"
    )]
    Search {
        #[command(flatten)]
        grid: GridArgs,
        /// The cell to start from
        #[arg(long, value_name = "I,J", default_value = "0,0", value_parser = parse_cell)]
        from: Cell,
        /// How many jumps to play, unless fewer reach the goal [default: as many as it takes]
        #[arg(long, value_name = "K")]
        horizon: Option<usize>,
        #[command(flatten)]
        limit: LimitArgs,
    },
    /// Questions 8 and 9: the greedy search
    #[command(after_help = "Examples:\n  puzzledb rockse greedy paper --horizon 3")]
    Greedy {
        #[command(flatten)]
        grid: GridArgs,
        /// Jumps to look ahead
        #[arg(long, value_name = "K", default_value_t = 2, value_parser = horizon())]
        horizon: usize,
        #[command(flatten)]
        limit: LimitArgs,
    },
    /// Question 10: the code of a mask of bonus cells
    #[command(after_help = "Examples:\n  puzzledb rockse code '[True,False,True]'")]
    Code {
        /// The mask
        mask: String,
    },
    /// Question 12: every mask, each before those that it includes
    #[command(after_help = "Examples:\n  puzzledb rockse masks 3")]
    Masks {
        /// The number of bonus cells
        #[arg(value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(0..=20))]
        count: usize,
    },
    /// Question 13: the jumps that are allowed under a mask
    #[command(
        after_help = "Bonus cells are numbered in reading order.\n\nExamples:\n  puzzledb rockse jumps paper '[True]'"
    )]
    Jumps {
        #[command(flatten)]
        grid: GridArgs,
        /// The mask, or its code
        mask: String,
    },
    /// Questions 11, 14 and 15: poids_opt and saut_opt
    #[command(after_help = "\
INFINI is an empty poids_opt. Bonus cells are numbered in reading order.

Examples:
  puzzledb rockse table paper --format csv
  puzzledb rockse table paper --draw
  puzzledb rockse table paper --code 0 --output table.svg")]
    Table {
        #[command(flatten)]
        grid: GridArgs,
        /// Only this code_bonus
        #[arg(long, value_name = "N")]
        code: Option<usize>,
        /// Draw it as a grid for each code
        #[arg(long)]
        draw: bool,
        /// Draw it in this .svg file
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
        #[command(flatten)]
        limit: LimitArgs,
    },
}

impl Command {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let budget = |limit: LimitArgs| limit.budget(&context.monitor);
        // Why the answer is no goes to standard error.
        let yes_unless = |column: &str, fault: Option<String>| {
            context.say(column, ValueRef::Text(if fault.is_none() { "true" } else { "false" }))?;
            fault.into_iter().for_each(|fault| context.note(fault));
            Ok(())
        };
        match self {
            Self::Answers { grid, question, from, horizon, limit } => {
                let mut sheet = AnswerSheet::new(grid.grid(context)?);
                sheet.from = from;
                if !horizon.is_empty() {
                    sheet.horizons = horizon;
                }
                let (asked, budget) =
                    (Vec::from_iter(question.iter().map(String::as_str)), budget(limit));
                context.table(&["question", "item", "value"], |table| {
                    for &question in if asked.is_empty() { QUESTIONS } else { &asked } {
                        for it in sheet.answers(question, &budget)? {
                            table.row(values![question, &it.item, &it.value])?;
                        }
                    }
                    Ok(())
                })
            }
            Self::Weight { grid, path } => context.say(
                "poids",
                rockse::weight(&grid.penalties(context)?, &parse_pairs(&path)?)?.into(),
            ),
            Self::Apply { jumps, from } => {
                let cells = rockse::cells_of(from, &parse_pairs(&jumps)?);
                let (i, j) = cells[cells.len() - 1];
                context.table(&["i", "j", "chemin"], |table| {
                    table.row(values![i, j, &write_pairs(&cells)])
                })
            }
            Self::Allowed { grid, path } => yes_unless(
                "allowed",
                rockse::forbidden_step(&grid.grid(context)?, &parse_pairs(&path)?)?,
            ),
            Self::WellFormed { grid } => {
                let jump = rockse::backward_jump(&grid.grid(context)?);
                yes_unless(
                    "well_formed",
                    jump.map(|(di, dj)| format!("the jump ({di},{dj}) breaks condition (*)")),
                )
            }
            Self::Longest { grid, limit } => {
                let longest = rockse::longest(&grid.penalties(context)?, &budget(limit))?;
                let (example, cells) =
                    (write_pairs(&longest.example), write_pairs(&longest.own.cells));
                let own = longest.own.weight.map(|_| longest.own.jumps.len());
                context.table(&["bound", "example", "jumps_here", "chemin"], |table| {
                    table.row(values![longest.bound, &example, own, &cells])
                })
            }
            Self::Search { grid, from, horizon, limit } => print(
                context,
                &rockse::search(&grid.grid(context)?, from, horizon, &budget(limit))?,
            ),
            Self::Greedy { grid, horizon, limit } => {
                print(context, &rockse::greedy(&grid.grid(context)?, horizon, &budget(limit))?)
            }
            Self::Code { mask } => {
                let code = bonus_code(&parse_mask(&mask, None)?)
                    .ok_or_else(|| Error::input("a code has at most 64 bits"))?;
                context.say("code_bonus", ValueRef::guess(&code.to_string()))
            }
            Self::Masks { count } => context.table(&["masque", "code_bonus"], |table| {
                bonus_masks(count)
                    .try_for_each(|mask| table.row(values![&write_mask(&mask), bonus_code(&mask)]))
            }),
            Self::Jumps { grid, mask } => {
                let grid = grid.grid(context)?;
                let jumps =
                    rockse::possible_jumps(&grid, &parse_mask(&mask, Some(grid.bonus().len()))?);
                context.say("sauts", (&write_pairs(&jumps)).into())
            }
            Self::Table { grid, code, draw, output, limit } => {
                output.iter().try_for_each(|path| expect_ending(path, &["svg"]))?;
                let table = OptimumTable::new(&grid.grid(context)?, &budget(limit))?;
                match output {
                    Some(path) => context.save_picture(&path, table.picture(code)?)?,
                    None if draw => context.print(table.drawing(code, context.ink())?)?,
                    None => entries(context, table.entries(code)?)?,
                }
                context.note(format!("(poids, sauts) = {}", table.best()));
                Ok(())
            }
        }
    }
}

/// The paper's pair and the cells, on a line each unless a format is asked for.
fn print(context: &Context, found: &Found) -> Result<()> {
    let (pair, jumps, cells) =
        (found.to_string(), write_pairs(&found.jumps), write_pairs(&found.cells));
    if context.format().is_none() {
        return context.print(format_args!("(poids, sauts) = {pair}\nchemin = {cells}\n"));
    }
    context.table(&["poids", "sauts", "chemin", "answer"], |table| {
        table.row(values![found.weight, &jumps, &cells, &pair])
    })
}

fn entries(context: &Context, mut entries: impl Iterator<Item = Entry>) -> Result<()> {
    context.table(&["i", "j", "code_bonus", "poids_opt", "delta_i", "delta_j"], |table| {
        entries.try_for_each(|Entry { cell: (i, j), code, weight, jump, .. }| {
            let (di, dj) = jump.unzip();
            table.row(values![i, j, code, weight, di, dj])
        })
    })
}
