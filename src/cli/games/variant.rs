//! `puzzledb variant`.

use puzzledb::engine::variant::human::Step;
use puzzledb::{Language, Result, values, variant};

use crate::cli::common::args::LimitArgs;
use crate::cli::common::context::Context;

/// The steps of a killer, a jigsaw or another variant Sudoku, and a link to play it
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  puzzledb variant explain 1\n  puzzledb variant link 1")]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Solve a puzzle as a person would, a sentence for each step
    #[command(
        after_help = "Examples:\n  puzzledb variant explain 1\n  puzzledb variant explain 1 --format csv"
    )]
    Explain {
        /// The id or name of a stored puzzle, or one in any notation that `import` reads
        puzzle: String,
        #[command(flatten)]
        limit: LimitArgs,
    },
    /// Write a link that opens a puzzle in SudokuPad, without its solution
    #[command(
        after_help = "Examples:\n  puzzledb variant link 1 --title 'Monday killer' --lang fr"
    )]
    Link {
        /// The id or name of a stored puzzle, or one in any notation that `import` reads
        puzzle: String,
        /// What the player sees above it
        #[arg(long, value_name = "TEXT", default_value = "Sudoku")]
        title: String,
        /// The language of its rules: en or fr
        #[arg(long, value_name = "LANG", default_value = "en")]
        lang: Language,
    },
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        match self.command {
            Command::Explain { puzzle, limit } => {
                let puzzle = variant::puzzle(&puzzle, || context.read())?;
                tell(context, &variant::explain(&puzzle, &limit.budget(&context.monitor))?)
            }
            Command::Link { puzzle, title, lang } => {
                let link =
                    variant::link(&variant::puzzle(&puzzle, || context.read())?, &title, lang)?;
                context.say("link", link.as_str().into())
            }
        }
    }
}

fn tell(context: &Context, steps: &[Step]) -> Result<()> {
    let mut numbered = (1..).zip(steps);
    if context.format().is_some() {
        context.table(&["step", "technique", "level", "cell", "digit", "reason"], |table| {
            numbered.try_for_each(|(number, Step { technique, written, reason, .. })| {
                let (cell, digit) =
                    written.map(|(cell, digit)| (cell.to_string(), i64::from(digit))).unzip();
                table.row(values![
                    number,
                    technique.name(),
                    technique.level().name(),
                    cell.as_ref(),
                    digit,
                    reason
                ])
            })
        })?;
    } else {
        numbered.try_for_each(|(number, step): (i64, _)| {
            context.print(format_args!("{number:>3}. {}: {}\n", step.technique.name(), step.reason))
        })?;
    }
    if let Some(hardest) = steps.iter().map(|step| step.technique).max() {
        context.note(format!("{}: {}", hardest.level(), hardest.name()));
    }
    Ok(())
}
