//! A set of many millions of positions that never holds its search up for long.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::{Pace, Stop, discard};

const SHARDS: usize = 32;

/// It is kept in shards, which double one at a time.
pub(super) struct KeySet<K: Send + 'static> {
    shards: [FxHashSet<K>; SHARDS],
}

impl<K: Clone + Eq + Hash + Send> KeySet<K> {
    /// The most that a key takes, with the empty slots beside it and without what it points to.
    pub(super) const BYTES: usize = 3 * size_of::<K>();

    pub(super) fn of(layers: &[Vec<K>], pace: &Pace) -> Result<Self, Stop> {
        let mut set = Self { shards: Default::default() };
        for key in layers.iter().flatten() {
            pace.spend(64)?;
            set.insert(key);
        }
        Ok(set)
    }

    #[inline]
    fn shard(key: &K) -> usize {
        // Each shard's table uses the hash as it is, so it is mixed again for this.
        (FxBuildHasher.hash_one(key).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56) as usize % SHARDS
    }

    #[inline]
    pub(super) fn contains(&self, key: &K) -> bool {
        self.shards[Self::shard(key)].contains(key)
    }

    /// Whether the key is new.
    #[inline]
    pub(super) fn insert(&mut self, key: &K) -> bool {
        let shard = &mut self.shards[Self::shard(key)];
        !shard.contains(key) && shard.insert(key.clone())
    }
}

impl<K: Send + 'static> Drop for KeySet<K> {
    fn drop(&mut self) {
        if std::mem::needs_drop::<K>() {
            let blocks = self.shards.iter().map(FxHashSet::len).sum();
            discard(std::mem::take(&mut self.shards), blocks);
        }
    }
}
