//! A board and its words, as rows hold them.

use std::borrow::Cow;

use puzzledb_engine::boggle::{Board, Found, Letters, Lexicon, Totals, WordRules};

use super::lexicon::words::{is_built_in_name, summary};
use super::packed::Packed;
use crate::model::{Result, Rows, Tabular};

/// A board and the name of its own lexicon.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub board: Board,
    pub lexicon: String,
    /// Whether drawings show Q as Qu. It comes from the lexicon, and is no part of the puzzle.
    pub qu: bool,
}

impl Puzzle {
    /// A board keeps its accents unless the lexicon's name alone says how they fold.
    pub fn new(mut board: Board, lexicon: &str) -> Self {
        if is_built_in_name(lexicon)
            && let Cow::Owned(folded) = board.folded(&Letters::default())
        {
            board = folded;
        }
        Self { board, lexicon: lexicon.to_owned(), qu: lexicon == "en" }
    }
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        (&self.board, &self.lexicon) == (&other.board, &other.lexicon)
    }
}

impl Tabular for Puzzle {
    const COLUMNS: &'static [&'static str] = &["board", "lexicon"];

    fn write(&self, row: &mut Rows) {
        row.push_display(&self.board).push(&self.lexicon);
    }
}

#[derive(Clone, Default)]
pub struct Answer {
    pub lexicon: Option<String>,
    pub(super) word_count: Option<u32>,
    pub(super) score: Option<u32>,
    pub(super) words: Option<Packed>,
    /// Those of the lexicon, for drawings.
    pub rules: WordRules,
}

impl Answer {
    /// Totals alone, under a lexicon that is not yet named.
    pub(super) fn of(Totals { words, score, .. }: Totals, lexicon: &Lexicon) -> Self {
        let rules = lexicon.rules().clone();
        Self { word_count: Some(words), score: Some(score), rules, ..Self::default() }
    }

    pub(super) fn found(&self) -> Result<Vec<Found>> {
        self.words.as_ref().map_or(Ok(Vec::new()), Packed::unpack)
    }

    pub(super) fn summary(&self) -> Option<String> {
        Some(summary(self.word_count?, self.score?, self.lexicon.as_ref()?))
    }
}

impl Tabular for Answer {
    const COLUMNS: &'static [&'static str] = &["lexicon", "word_count", "score"];

    fn write(&self, row: &mut Rows) {
        row.push(self.lexicon.as_ref()).push(self.word_count).push(self.score);
    }
}
