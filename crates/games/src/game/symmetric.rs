//! The changes that leave a puzzle the same puzzle, and how to see through them.

use puzzledb_engine::Rng;

use super::rules::Game;
use crate::model::{Outcome, Result};

/// A number that stands for something longer, within one run of the program.
pub type Key = u64;

pub fn key_of(value: impl std::hash::Hash) -> Key {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// What one puzzle has in common with those that would give it away.
#[derive(Clone, Copy, Debug)]
pub struct DisguiseKeys {
    pub id: i64,
    /// The same for every disguise of the puzzle. One that is ill-formed has none.
    pub puzzle: Option<Key>,
    /// The same for every disguise of its solution, in games where that gives the puzzle away.
    pub solution: Option<Key>,
}

pub trait Symmetric: Game {
    type Disguise;

    /// Each of the puzzle's disguises in a random order, the one that changes nothing among them. A
    /// game that has too many gives random ones without end, and has its own [`Self::least_key`].
    fn disguises(puzzle: &Self::Puzzle, rng: &mut Rng) -> impl Iterator<Item = Self::Disguise>;

    fn disguised(puzzle: &Self::Puzzle, disguise: &Self::Disguise) -> Result<Self::Puzzle>;

    /// An outcome of `puzzle`, as an outcome of the disguised one.
    fn carried(
        puzzle: &Self::Puzzle,
        outcome: &Outcome<Self::Answer>,
        disguise: &Self::Disguise,
    ) -> Result<Outcome<Self::Answer>>;

    /// Tells the puzzle as it stands from any other, in whatever order its parts are listed.
    fn key(puzzle: &Self::Puzzle) -> Key;

    /// The same for every disguise of the puzzle.
    fn least_key(puzzle: &Self::Puzzle) -> Option<Key> {
        let mut rng = Rng::new(0, 0);
        let disguised = Self::disguises(puzzle, &mut rng).map(|it| Self::disguised(puzzle, &it));
        disguised.flatten().map(|puzzle| Self::key(&puzzle)).min()
    }
}

/// The items in a random order.
pub(crate) fn shuffled<T>(mut items: Vec<T>, rng: &mut Rng) -> std::vec::IntoIter<T> {
    rng.shuffle(&mut items);
    items.into_iter()
}
