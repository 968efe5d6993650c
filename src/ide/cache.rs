//! Results by the content that they were computed from, in bounded memory.

use std::any::{Any, TypeId};
use std::sync::Arc;

use quick_cache::Weighter;

const CAPACITY_BYTES: u64 = 8 << 20;
/// What an entry costs beside its value.
const BYTES_PER_ENTRY: usize = 160;
/// The largest value must fit into one shard, so there are few.
const SHARDS: usize = 1;

type Key = (TypeId, u128);

#[derive(Clone)]
struct Cached {
    value: Arc<dyn Any + Send + Sync>,
    bytes: usize,
}

#[derive(Clone)]
struct BySize;

impl Weighter<Key, Cached> for BySize {
    fn weight(&self, _: &Key, cached: &Cached) -> u64 {
        (cached.bytes + BYTES_PER_ENTRY) as u64
    }
}

pub(crate) struct Cache(quick_cache::sync::Cache<Key, Cached, BySize>);

impl Default for Cache {
    fn default() -> Cache {
        let options = quick_cache::OptionsBuilder::new()
            .shards(SHARDS)
            .weight_capacity(CAPACITY_BYTES)
            .estimated_items_capacity(CAPACITY_BYTES as usize / BYTES_PER_ENTRY / 2)
            .build()
            .expect("the options are constants");
        Cache(quick_cache::sync::Cache::with_options(
            options,
            BySize,
            Default::default(),
            Default::default(),
        ))
    }
}

impl Cache {
    pub(super) fn get<T: Send + Sync + 'static>(&self, key: u128) -> Option<Arc<T>> {
        self.0.get(&(TypeId::of::<T>(), key))?.value.downcast().ok()
    }

    pub(super) fn insert<T: Send + Sync + 'static>(&self, key: u128, value: Arc<T>, bytes: usize) {
        self.0.insert((TypeId::of::<T>(), key), Cached { value, bytes });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_in_use_stays_and_the_rest_goes() {
        let cache = Cache::default();
        for key in 0..100 {
            cache.insert(key, Arc::new(key), 1 << 20);
            assert_eq!(cache.get::<u128>(0).as_deref(), Some(&0));
        }
        assert!((0..100).filter_map(|key| cache.get::<u128>(key)).count() <= 8);
        assert_eq!(cache.get::<u8>(0), None);
    }
}
