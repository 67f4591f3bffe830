//! A board's rotations and reflections.

use puzzledb_engine::{Rng, Turn};

use super::game::Boggle;
use super::packed::Packed;
use super::puzzle::{Answer, Puzzle};
use crate::game::{Key, Symmetric, key_of, shuffled};
use crate::model::{Outcome, Result};

impl Symmetric for Boggle {
    type Disguise = Turn;

    fn disguises(_puzzle: &Puzzle, rng: &mut Rng) -> impl Iterator<Item = Turn> {
        shuffled(Turn::all(), rng)
    }

    fn disguised(puzzle: &Puzzle, &turn: &Turn) -> Result<Puzzle> {
        Ok(Puzzle { board: puzzle.board.turned(turn), ..puzzle.clone() })
    }

    fn carried(
        puzzle: &Puzzle,
        outcome: &Outcome<Answer>,
        &turn: &Turn,
    ) -> Result<Outcome<Answer>> {
        let (answer, size) = (&outcome.answer, (puzzle.board.rows(), puzzle.board.columns()));
        let mut found = answer.found()?;
        for cell in found.iter_mut().flat_map(|found| &mut found.path) {
            *cell = turn.cell(*cell, size).unwrap_or(*cell);
        }
        let words = answer.words.as_ref().map(|_| Packed::new(&puzzle.board.turned(turn), &found));
        let (lexicon, rules) = (answer.lexicon.clone(), answer.rules.clone());
        Ok(outcome.with(Answer { words, lexicon, rules, ..*answer }))
    }

    /// A Q is a QU if the lexicon reads it so.
    fn key(Puzzle { board, lexicon, qu }: &Puzzle) -> Key {
        let tiles: Vec<_> = board.cells().map(|cell| board.reads(cell, *qu)).collect();
        key_of((board.columns(), tiles, lexicon))
    }
}
