//! `puzzledb boggle hint`.

use puzzledb::Result;
use puzzledb::boggle::{Filter, HINT_LEVELS, written_words};
use puzzledb::engine::boggle::game::Ruling;
use puzzledb::text::quote;

use super::board::{BOARD_HELP, LexiconArg};
use crate::cli::common::context::Context;

/// Help a learner: how many words remain, then a first letter and length, then the path
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb boggle hint 1
  puzzledb boggle hint pers/latg/sine/ters ail ain --lexicon en --level 3")]
pub(super) struct Args {
    #[arg(help = BOARD_HELP)]
    board: String,
    /// The words found so far
    #[arg(value_name = "WORD")]
    found: Vec<String>,
    /// 1: how many words remain; 2: the first letter and length of one; 3: its path
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=i64::from(HINT_LEVELS)))]
    level: u8,
    /// Hint at slurs and obscenities too
    #[arg(long)]
    unfiltered: bool,
    #[command(flatten)]
    lexicon: LexiconArg,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let mut setup = self.lexicon.with_board(context, &self.board)?;
        if self.unfiltered {
            setup.filter = Filter::NONE;
        }
        let found = self.found.join(" ");
        let lists = [written_words(&found)];
        for (word, ruling) in lists[0].iter().zip(setup.referee(&lists).concat()) {
            if let Ruling::Refused(fault) = ruling {
                context.note(format!("{} is {fault}", quote(word)));
            }
        }
        let remaining = setup.remaining(&setup.words(&context.monitor.budget())?, &lists[0]);
        let is_done = remaining.iter().all(|found| setup.filter.hides(&found.word));
        let levels = if is_done { 1 } else { self.level };
        (1..=levels)
            .try_for_each(|level| context.print(setup.hint(&remaining, level, context.ink())))?;
        if self.level < HINT_LEVELS && !is_done {
            context.note(format!("--level {} says more", self.level + 1));
        }
        Ok(())
    }
}
