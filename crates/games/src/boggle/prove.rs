//! Finding a board's words by following every path that begins one, with none of the solvers' code.

use std::collections::BTreeSet;

use puzzledb_engine::boggle::{Board, Cell, Lexicon, points};
use puzzledb_engine::{Budget, Pace, Stop};

use crate::game::{Quantity, Relation, Trial};
use crate::model::counted;

/// Each is under the lexicon that it names.
#[derive(Clone, PartialEq)]
pub enum Total {
    Words(String),
    Points(String),
}

impl Total {
    pub(super) fn lexicon(&self) -> &str {
        let (Self::Words(lexicon) | Self::Points(lexicon)) = self;
        lexicon
    }
}

impl Quantity for Total {
    fn describe(&self, relation: Relation, value: i128) -> String {
        let noun = if matches!(self, Self::Words(_)) { "word" } else { "point" };
        format!("the board has {relation} {} in `{}`", counted(value, noun), self.lexicon())
    }
}

pub(super) fn prove(
    board: &Board,
    (name, lexicon): (&str, &Lexicon),
    trial: &mut Trial<Total>,
    budget: &Budget,
) -> Result<(), Stop> {
    let words = words(board, lexicon, budget)?;
    let score: u64 = words.iter().map(|word| u64::from(points(word.chars().count()))).sum();
    trial.establish(Total::Words(name.to_owned()).exactly(words.len() as u64));
    trial.establish(Total::Points(name.to_owned()).exactly(score));
    Ok(())
}

/// Every word of the lexicon that the board spells.
pub(super) fn words<'a>(
    board: &Board,
    lexicon: &'a Lexicon,
    budget: &Budget,
) -> Result<BTreeSet<&'a str>, Stop> {
    let board = &*lexicon.play(board);
    let (qu, pace) = (lexicon.qu(), Pace::new(budget));
    let mut search = Search { board, qu, path: Vec::new(), found: BTreeSet::new(), pace };
    board.cells().try_for_each(|cell| search.enter(cell, lexicon.words(), 0))?;
    Ok(search.found)
}

struct Search<'a, 'words> {
    board: &'a Board,
    qu: bool,
    path: Vec<Cell>,
    found: BTreeSet<&'words str>,
    pace: Pace<'a>,
}

impl<'words> Search<'_, 'words> {
    /// Extends the path to `cell`. `words` are those, in order, that begin with the path's letters,
    /// which take `spelt` bytes.
    fn enter(&mut self, cell: Cell, words: &'words [String], spelt: usize) -> Result<(), Stop> {
        let Some(tile) = self.board.reads(cell, self.qu) else { return Ok(()) };
        self.pace.spend(32)?;
        let words = &words[words.partition_point(|word| &word[spelt..] < tile)..];
        let words = &words[..words.partition_point(|word| word[spelt..].starts_with(tile))];
        let (Some(first), spelt) = (words.first(), spelt + tile.len()) else { return Ok(()) };
        if first.len() == spelt {
            self.found.insert(first);
        }
        self.path.push(cell);
        let around = |line: usize| line.saturating_sub(1)..line + 2;
        for row in around(cell.0) {
            for column in around(cell.1) {
                if !self.path.contains(&(row, column)) {
                    self.enter((row, column), words, spelt)?;
                }
            }
        }
        self.path.pop();
        Ok(())
    }
}
