//! The changes that leave a puzzle the same puzzle, and how to see through them.

use super::derivation::Derivation;
use crate::engine::{Budget, Rng};
use crate::model::{Outcome, Result};
use crate::store::{Db, Scope, Tables};

/// A number that stands for something longer, within one run of the program.
pub(crate) type Key = u64;

pub(crate) fn key_of(value: impl std::hash::Hash) -> Key {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// What one puzzle has in common with those that would give it away.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Likeness {
    pub(crate) id: i64,
    /// The same for every disguise of the puzzle. One that is ill-formed has none.
    pub(crate) puzzle: Option<Key>,
    /// The same for every disguise of its solution, in games where that gives the puzzle away.
    pub(crate) solution: Option<Key>,
}

/// Runs a derivation, which a kind can ask for but not do.
pub(crate) trait Deriver {
    fn derive<D: Derivation>(&self, derivation: &D) -> Result<()>;
}

pub(crate) trait Symmetric: Tables {
    type Disguise;

    /// Those of [`Tables::PUZZLE_TABLES`] whose rows hold for every disguise of their puzzle.
    const INVARIANT_TABLES: &'static [&'static str] = &[];

    /// One whose rows may not hold for a disguise, so that [`Self::derive_varying`] works them out again.
    const VARYING_TABLE: Option<&'static str> = None;

    fn derive_varying(_deriver: &impl Deriver) -> Result<()> {
        Ok(())
    }

    /// Each of the puzzle's disguises in a random order, the one that changes nothing among them. A
    /// game that has too many gives random ones without end, and has its own [`Self::likenesses`].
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

    /// Stores what makes [`Self::likenesses`] quick.
    fn prepare(_deriver: &impl Deriver) -> Result<()> {
        Ok(())
    }

    /// The likeness of each puzzle of a short scope, in order. `solutions` is the budget for finding a
    /// solution that is not stored, or `None` if the puzzles' own keys are enough.
    fn likenesses(db: &Db, scope: &Scope, _solutions: Option<&Budget>) -> Result<Vec<Likeness>> {
        let least_key = |puzzle: Self::Puzzle| {
            let mut rng = Rng::new(0, 0);
            let disguised =
                Self::disguises(&puzzle, &mut rng).map(|it| Self::disguised(&puzzle, &it));
            disguised.flatten().map(|puzzle| Self::key(&puzzle)).min()
        };
        let likeness = |row| {
            let (id, puzzle) = db.decode::<Self>(row)?;
            Ok(Likeness { id, puzzle: puzzle.ok().and_then(least_key), solution: None })
        };
        db.puzzle_rows::<Self>(scope)?.iter().map(likeness).collect()
    }
}

/// The items in a random order.
pub(crate) fn shuffled<T>(mut items: Vec<T>, rng: &mut Rng) -> std::vec::IntoIter<T> {
    rng.shuffle(&mut items);
    items.into_iter()
}
