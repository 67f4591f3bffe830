//! Boggle: the words that paths of neighbouring tiles spell.

mod columns;
mod dice;
mod draw;
mod functions;
mod game;
mod judge;
mod lexicon;
mod packed;
mod play;
mod print;
mod prove;
mod puzzle;
mod read;
mod rivals;
mod shaking;
mod solver;
mod symmetry;
mod tables;
mod task;
mod tools;
mod written;

use crate::game::Complete;
use crate::sql::{Scalar, TableFunction};
pub use game::Boggle;
pub use lexicon::filter::Filter;
pub use lexicon::lexicons::{BUILT_IN, Lexicons, built_in};
pub use lexicon::word_list::WordList;
pub use lexicon::words::{DEFAULT_LEXICON, lexicon_name, summary, written_words};
pub use puzzle::Puzzle;
pub use rivals::rivals_of;
pub use solver::RIVALS;
pub use tables::{lexicons_of, rules_of, stored_rules};
pub use tools::best::{Best, Search};
pub use tools::hint::{HINT_LEVELS, remaining};
pub use tools::round::{Ending, Round};
pub use tools::score::{Player, Score, ScoredWord};
pub use tools::setup::Setup;
pub use tools::steps::{Lookup, PathOptions, Probe, blank_board, lookup, parse_cell, write_path};

impl Complete for Boggle {
    const ABOUT: &'static str = "Find the words that paths of neighbouring letters spell";
    const FUNCTIONS: &'static [Scalar] = functions::ALL;
    const TABLE_FUNCTIONS: &'static [TableFunction] = functions::TABLES;
}
