//! Results by the content that they were computed from, in bounded memory.

use std::any::{Any, TypeId};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

/// The size at which the young generation becomes the old one, and the old one goes.
const GENERATION_BYTES: usize = 4 << 20;
const BYTES_PER_ENTRY: usize = 160;

type Key = (TypeId, u128);

struct Entry {
    value: Arc<dyn Any + Send + Sync>,
    bytes: usize,
}

#[derive(Default)]
pub(crate) struct Cache(Mutex<Generations>);

#[derive(Default)]
struct Generations {
    young: FxHashMap<Key, Entry>,
    old: FxHashMap<Key, Entry>,
    young_bytes: usize,
}

impl Cache {
    pub(super) fn get<T: Send + Sync + 'static>(&self, key: u128) -> Option<Arc<T>> {
        let key = (TypeId::of::<T>(), key);
        let mut generations = self.generations();
        // What is used becomes young again.
        if let Some(entry) = generations.old.remove(&key) {
            generations.insert(key, entry);
        }
        generations.young.get(&key)?.value.clone().downcast().ok()
    }

    pub(super) fn insert<T: Send + Sync + 'static>(&self, key: u128, value: Arc<T>, bytes: usize) {
        self.generations().insert((TypeId::of::<T>(), key), Entry { value, bytes });
    }

    fn generations(&self) -> MutexGuard<'_, Generations> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Generations {
    fn insert(&mut self, key: Key, entry: Entry) {
        if self.young_bytes > GENERATION_BYTES {
            self.old = std::mem::take(&mut self.young);
            self.young_bytes = 0;
        }
        self.young_bytes += entry.bytes + BYTES_PER_ENTRY;
        self.young.insert(key, entry);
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
        assert_eq!((cache.get::<u128>(1), cache.get::<u8>(0)), (None, None));
    }
}
