//! Splitting work over machines, and bringing it home.

pub(crate) mod merge;
pub(crate) mod shard;
