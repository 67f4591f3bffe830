//! Making puzzles from a seed.

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use puzzledb_engine::{Budget, Rng};

use crate::model::Result;

/// A seed for a user who gave none, short enough to type again.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// A puzzle, and perhaps its name.
pub type Named<P> = (Option<String>, P);

/// Makes the puzzles of a seed with these indices. Each must depend on its own index alone.
pub(crate) type Maker<P> =
    Box<dyn Fn(u64, Range<u64>, &Budget) -> Result<Vec<Named<P>>> + Send + Sync>;

pub struct Generator<P> {
    /// The set's usual name and its size, when the options fix the puzzles and no seed is involved.
    pub fixed: Option<(String, u64)>,
    /// All that the options say about the puzzles, however they were spelt. It seeds them, and recipes keep
    /// it, so its form may never change.
    pub request: String,
    /// Whether `make` by itself gives different requests unrelated puzzles.
    pub(crate) keeps_apart: bool,
    /// The most puzzles to ask for at once.
    pub batch: u64,
    pub make: Maker<P>,
}

impl<P: 'static> Generator<P> {
    /// Makes each puzzle alone, from its index and a stream seeded for it.
    pub(crate) fn each(
        request: String,
        make: impl Fn(&mut Rng, u64, &Budget) -> Result<Named<P>> + Send + Sync + 'static,
    ) -> Self {
        let make = move |seed, indices: Range<u64>, budget: &Budget| {
            indices.map(|index| make(&mut Rng::new(seed, index), index, budget)).collect()
        };
        Self { fixed: None, request, keeps_apart: false, batch: 8, make: Box::new(make) }
    }

    /// Makes up to `batch` puzzles at once, and keeps them apart from those of other requests by itself.
    pub(crate) fn batched(request: String, batch: u64, make: Maker<P>) -> Self {
        Self { fixed: None, request, keeps_apart: true, batch, make }
    }

    /// The same, with puzzles that are unrelated to those of any other request from the same seed. The
    /// `usual` request, which has no options, takes the seed as it is.
    pub(crate) fn apart_from(self, usual: &Self) -> Self {
        if self.keeps_apart || self.request == usual.request {
            return self;
        }
        let (request, make) = (self.request.clone(), self.make);
        let make = move |seed, indices, budget: &Budget| {
            make(Rng::series(seed, request.bytes()), indices, budget)
        };
        Self { make: Box::new(make), keeps_apart: true, ..self }
    }
}
