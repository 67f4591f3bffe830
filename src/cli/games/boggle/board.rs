//! The arguments that name a board and its lexicon.

use puzzledb::Result;
use puzzledb::boggle::{self, DEFAULT_LEXICON, Setup, lexicon_name};

use crate::cli::common::context::Context;

pub(super) const BOARD_HELP: &str =
    "A board, such as pers/latg/sine/ters, or the id or name of a stored one";

#[derive(clap::Args)]
pub(super) struct LexiconArg {
    /// The lexicon [default: fr, or the stored board's own if one is given]
    #[arg(long, value_name = "NAME", value_parser = lexicon_name)]
    pub(super) lexicon: Option<String>,
}

impl LexiconArg {
    /// The name, where there is no board to have one of its own.
    pub(super) fn name(&self) -> &str {
        self.lexicon.as_deref().unwrap_or(DEFAULT_LEXICON)
    }

    pub(super) fn with_board(&self, context: &Context, board: &str) -> Result<Setup> {
        boggle::setup(context.read_if_there()?.as_ref(), board, self.lexicon.as_deref())
    }
}
