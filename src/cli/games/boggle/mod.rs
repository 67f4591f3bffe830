//! `puzzledb boggle`: lexicons, the steps of the paper, and its three applications.

mod best;
mod board;
mod hint;
mod lexicon;
mod play;
mod score;
mod steps;

use puzzledb::Result;
use puzzledb::boggle::PAPER;

use super::class;
use crate::cli::common::context::Context;

/// Play, referee, give hints, look for the best board, manage lexicons, and mark a class
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb boggle play --level casual --lexicon en
  puzzledb boggle score pers/latg/sine/ters --lexicon en ann.txt bob=plate,stain
  puzzledb boggle hint 1 --level 2
  puzzledb boggle lexicon import enable enable2k.txt --qu
  puzzledb boggle best --lexicon enable --seed 1")]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Play(play::Args),
    Score(score::Args),
    Hint(hint::Args),
    Best(best::Args),
    Lexicon(lexicon::Args),
    #[command(alias = "neighbors")]
    Neighbours(steps::NeighboursArgs),
    Lookup(steps::LookupArgs),
    Paths(steps::PathsArgs),
    #[command(after_help = class::lab_help("boggle"))]
    Lab(class::LabArgs),
    #[command(after_help = class::class_help("boggle"))]
    Class(Box<class::ClassArgs>),
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        match self.command {
            Command::Play(args) => args.run(context),
            Command::Score(args) => args.run(context),
            Command::Hint(args) => args.run(context),
            Command::Best(args) => args.run(context),
            Command::Lexicon(args) => args.run(context),
            Command::Neighbours(args) => args.run(context),
            Command::Lookup(args) => args.run(context),
            Command::Paths(args) => args.run(context),
            Command::Lab(args) => args.run(context, &PAPER),
            Command::Class(args) => args.run(context, &PAPER),
        }
    }
}
