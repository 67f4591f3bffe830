//! The tuned methods behind one handle that keeps their working memory.

use super::exact::Walker;
use super::score::Scorer;
use super::{Board, Found, Lexicon, Totals, points};
use crate::{Budget, Stop};

/// Solves boards with one lexicon. Keep one for each thread: it reuses its buffers.
pub struct Solver<'a> {
    lexicon: &'a Lexicon,
    walker: Walker,
    scorer: Scorer,
}

impl<'a> Solver<'a> {
    /// A solver for `lexicon`.
    pub fn new(lexicon: &'a Lexicon) -> Self {
        Self { lexicon, walker: Walker::default(), scorer: Scorer::default() }
    }

    /// The words of a board in alphabetical order, each with the path that [`bisect`](super::bisect)
    /// gives it.
    pub fn words(&mut self, board: &Board, budget: &Budget) -> Result<Vec<Found>, Stop> {
        let (mut words, board) = (Vec::new(), &*self.lexicon.play(board));
        self.walker.walk(
            &self.lexicon.encode(board),
            self.lexicon,
            budget,
            |number, length, cells| {
                let mut word = String::with_capacity(length);
                let cells = cells.iter().map(|&cell| usize::from(cell));
                let path: Vec<_> =
                    cells.map(|at| (at / board.columns, at % board.columns)).collect();
                word.extend(path.iter().filter_map(|&cell| board.reads(cell, self.lexicon.qu())));
                words.push((number, Found { word, path }));
                budget.fits(words.len() * Found::BYTES)
            },
        )?;
        words.sort_unstable_by_key(|&(number, _)| number);
        Ok(words.into_iter().map(|(_, found)| found).collect())
    }

    /// The totals of a board, without spelling its words.
    pub fn score(&mut self, board: &Board, budget: &Budget) -> Result<Totals, Stop> {
        let board = &*self.lexicon.encode(board);
        if let Some(totals) = self.scorer.score(board, self.lexicon) {
            return Ok(totals);
        }
        let mut totals = Totals::default();
        self.walker.walk(board, self.lexicon, budget, |_, length, _| {
            totals.words += 1;
            totals.score += points(length);
            Ok(())
        })?;
        Ok(totals)
    }
}

impl std::fmt::Debug for Solver<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Solver").field("lexicon", self.lexicon).finish_non_exhaustive()
    }
}
