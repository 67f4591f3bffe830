//! Keeping a generated set from holding a puzzle twice.

use puzzledb_engine::{Budget, Rng};
use puzzledb_games::any::{AnyGame, AnyPuzzle};
use puzzledb_games::game::{Generator, Key, Named};
use puzzledb_games::model::{OPTION, Result, bail, counted, grouped};
use rustc_hash::FxHashSet;

use super::replace::visit_stored;
use crate::store::{Set, Store, StoredGame};

/// A new puzzle is given up after so many tries, and so many more for each that is known. The last of
/// the puzzles that exist takes as many tries as there are of them, or more if it is a rare one.
const TRIES: u64 = 1000;
const TRIES_FOR_EACH: u64 = 100;

/// The puzzles that a set holds, or is about to.
#[derive(Default)]
pub(super) struct Held(FxHashSet<Key>);

impl Held {
    pub(super) fn by(db: &Store, game: &dyn StoredGame, set: Option<&Set>) -> Result<Self> {
        let mut held = Self::default();
        let Some(set) = set else { return Ok(held) };
        visit_stored(db, game, &db.first_ids(&set.scope(), usize::MAX)?, &mut |_, puzzle| {
            held.0.extend(puzzle.map(|puzzle| game.key(puzzle)));
            Ok(())
        })?;
        Ok(held)
    }

    pub(super) fn has(&self, game: &dyn AnyGame, puzzle: &AnyPuzzle) -> bool {
        self.0.contains(&game.key(puzzle))
    }

    /// Adds the puzzle that `seed` gives at `index`. One that is held already is first drawn again, so
    /// what takes its place depends only on the seed, the index and the puzzles before it.
    pub(super) fn admit(
        &mut self,
        game: &dyn AnyGame,
        made: &mut Named<AnyPuzzle>,
        generator: &Generator<AnyPuzzle>,
        (seed, index): (u64, u64),
        budget: &Budget,
    ) -> Result<()> {
        let (known, mut tries) = (self.0.len() as u64, 0);
        while !self.0.insert(game.key(&made.1)) {
            if tries == TRIES + TRIES_FOR_EACH * known {
                let beside = if known > index { " that the set lacks" } else { "" };
                bail!(
                    "these options give only {}{beside}: {} more tries found no other; ask for a \
                     smaller {OPTION}count, or for larger puzzles",
                    counted(index, "different puzzle"),
                    grouped(tries)
                );
            }
            budget.check()?;
            tries += 1;
            let other_seed = Rng::series(seed, tries.to_le_bytes());
            *made = (generator.make)(other_seed, index..index + 1, budget)?.remove(0);
        }
        Ok(())
    }
}
