//! Results by a fingerprint of what they were made from, in bounded memory.

use std::convert::Infallible;

use quick_cache::sync::Cache;
use quick_cache::{OptionsBuilder, Weighter};

/// What an entry costs beside its value.
const BYTES_PER_ENTRY: usize = 160;
/// The largest value must fit into one shard, so there are few.
const SHARDS: usize = 1;

/// Each value is kept with its size in bytes.
pub struct Memo<T, Key = u128>(Cache<Key, (T, usize), BySize>);

#[derive(Clone)]
struct BySize;

impl<Key, T> Weighter<Key, (T, usize)> for BySize {
    fn weight(&self, _: &Key, (_, bytes): &(T, usize)) -> u64 {
        (bytes + BYTES_PER_ENTRY) as u64
    }
}

impl<T: Clone, Key: Eq + std::hash::Hash> Memo<T, Key> {
    pub fn new(capacity_bytes: usize) -> Self {
        let options = OptionsBuilder::new()
            .shards(SHARDS)
            .weight_capacity(capacity_bytes as u64)
            .estimated_items_capacity(capacity_bytes / BYTES_PER_ENTRY / 16)
            .build()
            .expect("the options are in range");
        Memo(Cache::with_options(options, BySize, Default::default(), Default::default()))
    }

    pub fn get(&self, key: &Key) -> Option<T> {
        self.0.get(key).map(|(value, _)| value)
    }

    pub fn insert(&self, key: Key, value: T, bytes: usize) {
        self.0.insert(key, (value, bytes));
    }

    /// `make` gives the value and its size. A thread that wants the same key waits for it, so it must
    /// not let other work run on its own thread.
    pub fn get_or_make(&self, key: Key, make: impl FnOnce() -> (T, usize)) -> T
    where
        Key: Clone,
    {
        let Ok((value, _)) = self.0.get_or_insert_with(&key, || Ok::<_, Infallible>(make()));
        value
    }
}
