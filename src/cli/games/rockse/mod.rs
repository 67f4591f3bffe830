//! `puzzledb rockse`.

mod grid;
mod lab;
mod mark;
mod questions;

use puzzledb::Result;
use puzzledb::rockse::PAPER;

use super::class;
use crate::cli::common::context::Context;

/// Each question of the paper, a kit for a lab, and marking a class
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb rockse answers paper
  puzzledb rockse search '[[2,-4],[1,7]]' --jumps '[(0,1),(1,0)]'
  puzzledb rockse table paper --draw
  puzzledb rockse class work/ --output marks.xlsx")]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Question(questions::Command),
    Mark(mark::MarkArgs),
    /// Write a kit for a class: a database, Python grids and test cases, and the key apart
    #[command(after_help = class::lab_help("rockse"))]
    Lab(lab::Args),
    #[command(after_help = class::class_help("rockse"))]
    Class(Box<class::ClassArgs>),
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        match self.command {
            Command::Question(command) => command.run(context),
            Command::Mark(args) => args.run(context),
            Command::Lab(args) => args.run(context),
            Command::Class(args) => args.run(context, &PAPER),
        }
    }
}
