//! `puzzledb rockse`.

mod class;
mod grid;
mod questions;

use puzzledb::Result;

use crate::cli::common::context::Context;

/// Each question of the paper, marking a class's SQL, and a kit for a lab
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb rockse answers paper
  puzzledb rockse search '[[2,-4],[1,7]]' --jumps '[(0,1),(1,0)]'
  puzzledb rockse table paper --draw
  puzzledb rockse mark 0b answers/")]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Question(questions::Command),
    Mark(class::MarkArgs),
    Lab(class::LabArgs),
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        match self.command {
            Command::Question(command) => command.run(context),
            Command::Mark(args) => args.run(context),
            Command::Lab(args) => args.run(context),
        }
    }
}
