//! Seeded random numbers that are the same on every machine and in every release.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

/// A seeded random stream.
///
/// Ranges and shuffles are derived here from the raw 64-bit output, because `rand` may change its
/// own between versions and a seed must keep giving the same puzzles.
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// Stream number `index` of `seed`. Giving each puzzle its own stream makes a generated set
    /// independent of the thread count.
    pub fn new(seed: u64, index: u64) -> Self {
        let base = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(base ^ index))
    }

    /// A seed that depends on `seed` and on every byte of a request, so that two requests share nothing.
    #[doc(hidden)]
    pub fn series(seed: u64, request: impl IntoIterator<Item = u8>) -> u64 {
        request.into_iter().fold(seed, |seed, byte| Self::new(seed, byte.into()).bits())
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`, or 0 when `bound` is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A number in `0.0..1.0`.
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
