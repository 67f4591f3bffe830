//! What 47783c7 published in `puzzledb::engine`.

use puzzledb::engine::{Budget, Rng, Stop};

fn budget_with_timeout(it: Budget, timeout: std::time::Duration) -> Budget {
    Budget::with_timeout(it, timeout)
}

fn budget_with_memory(it: Budget, bytes: usize) -> Budget {
    Budget::with_memory(it, bytes)
}

fn budget_with_cancel(it: Budget, flag: std::sync::Arc<std::sync::atomic::AtomicBool>) -> Budget {
    Budget::with_cancel(it, flag)
}

fn budget_restarted(it: &Budget) -> Budget {
    Budget::restarted(it)
}

fn budget_memory(it: &Budget) -> usize {
    Budget::memory(it)
}

fn budget_check(it: &Budget) -> Result<(), Stop> {
    Budget::check(it)
}

fn budget_fits(it: &Budget, bytes: usize) -> Result<(), Stop> {
    Budget::fits(it, bytes)
}

fn budget_traits(it: Budget) -> impl Send + Sync + Clone + std::fmt::Debug + Default {
    it
}

fn stop_variants(it: Stop) {
    match it {
        Stop::Time | Stop::Memory | Stop::Cancelled => {}
        _ => {}
    }
}

fn stop_traits(it: Stop) -> impl Send + Sync + Copy + Eq + std::error::Error {
    it
}

fn rng_new(seed: u64, index: u64) -> Rng {
    Rng::new(seed, index)
}

fn rng_bits(it: &mut Rng) -> u64 {
    Rng::bits(it)
}

fn rng_below(it: &mut Rng, bound: usize) -> usize {
    Rng::below(it, bound)
}

fn rng_unit(it: &mut Rng) -> f64 {
    Rng::unit(it)
}

fn rng_shuffle<T>(it: &mut Rng, items: &mut [T]) {
    Rng::shuffle(it, items)
}

fn rng_traits(it: Rng) -> impl Send + Sync + Clone + std::fmt::Debug {
    it
}
