//! Puzzles, answers and shared things whose types only their game knows.
//!
//! Values that are made together stay in one typed vector, and each is a place in it. So a batch costs one
//! allocation however many puzzles it has, and goes back to its solver as the slice that it was.

use std::any::Any;
use std::borrow::Cow;
use std::sync::Arc;

use crate::model::{Outcome, Tabular};

const OWN_VALUES: &str = "a game is given only its own values";

#[derive(Clone)]
struct Place {
    batch: Arc<dyn Any + Send + Sync>,
    at: usize,
}

impl Place {
    fn all<T: Send + Sync + 'static>(values: Vec<T>) -> impl Iterator<Item = Self> {
        let (count, batch) = (values.len(), Arc::new(values));
        (0..count).map(move |at| Self { batch: batch.clone(), at })
    }

    fn of<T: Send + Sync + 'static>(value: T) -> Self {
        Self { batch: Arc::new(vec![value]), at: 0 }
    }

    /// Its value and those after it.
    #[inline]
    fn onward<T: 'static>(&self) -> &[T] {
        &self.batch.downcast_ref::<Vec<T>>().expect(OWN_VALUES)[self.at..]
    }
}

/// A puzzle of any game. A clone is cheap.
#[derive(Clone)]
pub struct AnyPuzzle(Place);

impl AnyPuzzle {
    pub fn of<P: Tabular + Send + Sync + 'static>(puzzle: P) -> Self {
        Self(Place::of(puzzle))
    }

    pub(crate) fn all<P: Tabular + Send + Sync + 'static>(
        puzzles: Vec<P>,
    ) -> impl Iterator<Item = Self> {
        Place::all(puzzles).map(Self)
    }

    #[inline]
    pub fn typed<P: 'static>(&self) -> &P {
        &self.0.onward()[0]
    }

    /// It copies them only if they were not made together, and in this order.
    pub(super) fn slice<P: Clone + 'static>(puzzles: &[Self]) -> Cow<'_, [P]> {
        let follows = |[Self(before), Self(after)]: &[Self; 2]| {
            Arc::ptr_eq(&before.batch, &after.batch) && before.at + 1 == after.at
        };
        match puzzles.first() {
            Some(first) if puzzles.array_windows().all(follows) => {
                Cow::Borrowed(&first.0.onward()[..puzzles.len()])
            }
            _ => puzzles.iter().map(|puzzle| puzzle.typed::<P>().clone()).collect(),
        }
    }

    /// The same for a puzzle and its clones, and different for any other that exists at the same time.
    pub fn identity(&self) -> (usize, usize) {
        (Arc::as_ptr(&self.0.batch).addr(), self.0.at)
    }
}

/// An answer of any game. The default is the answer with nothing in it.
#[derive(Clone, Default)]
pub struct AnyAnswer(Option<Place>);

/// An outcome of any game.
pub type AnyOutcome = Outcome<AnyAnswer>;

impl AnyOutcome {
    pub fn of<A: Default + Send + Sync + 'static>(typed: Outcome<A>) -> Self {
        let head = typed.with(());
        head.with(AnyAnswer(Some(Place::of(typed))))
    }

    pub(super) fn all<A: Default + Send + Sync + 'static>(typed: Vec<Outcome<A>>) -> Vec<Self> {
        let mut all: Vec<_> = typed.iter().map(|outcome| outcome.with(AnyAnswer(None))).collect();
        all.iter_mut()
            .zip(Place::all(typed))
            .for_each(|(outcome, place)| outcome.answer.0 = Some(place));
        all
    }

    #[inline]
    pub fn typed<A: Clone + Default + 'static>(&self) -> Cow<'_, Outcome<A>> {
        match &self.answer.0 {
            Some(place) => Cow::Borrowed(&place.onward()[0]),
            None => Cow::Owned(self.with(A::default())),
        }
    }
}

/// What solving and judging need beside the puzzle, for any game. A clone is cheap.
#[derive(Clone)]
pub struct AnyShared(Arc<dyn Any + Send + Sync>);

impl AnyShared {
    pub fn of(shared: impl Any + Send + Sync) -> Self {
        Self(Arc::new(Arc::new(shared)))
    }

    pub fn typed<S: 'static>(&self) -> &Arc<S> {
        self.0.downcast_ref().expect(OWN_VALUES)
    }
}

#[cfg(test)]
mod tests {
    use puzzledb_engine::queens::Position;

    use super::*;

    #[test]
    fn a_slice_has_the_puzzles_in_the_order_given() {
        let boards = |sizes: &[usize]| {
            Vec::from_iter(sizes.iter().map(|&size| Position::empty(size).unwrap()))
        };
        let all: Vec<_> =
            AnyPuzzle::all(boards(&[1, 2, 3, 4])).chain(AnyPuzzle::all(boards(&[5, 6]))).collect();
        for (sizes, is_copied) in
            [(&[2, 3, 4][..], false), (&[1, 3, 2, 4], true), (&[1, 6], true), (&[2, 2], true)]
        {
            let chosen = Vec::from_iter(sizes.iter().map(|size| all[size - 1].clone()));
            let slice = AnyPuzzle::slice::<Position>(&chosen);
            assert_eq!((&*slice, matches!(slice, Cow::Owned(_))), (&*boards(sizes), is_copied));
        }
    }
}
