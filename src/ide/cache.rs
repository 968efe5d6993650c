//! Results by the content that they were computed from, in bounded memory.

use std::any::{Any, TypeId};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

/// The size at which the young generation becomes the old one, and the old one goes.
const GENERATION_BYTES: usize = 4 << 20;
const BYTES_PER_ENTRY: usize = 160;

type Generation = FxHashMap<(TypeId, u128), (Arc<dyn Any + Send + Sync>, usize)>;

#[derive(Default)]
pub(crate) struct Cache(Mutex<Generations>);

#[derive(Default)]
struct Generations {
    young: Generation,
    old: Generation,
    young_bytes: usize,
}

impl Cache {
    pub(super) fn get<T: Send + Sync + 'static>(&self, key: u128) -> Option<Arc<T>> {
        let (mut all, key) =
            (self.0.lock().unwrap_or_else(PoisonError::into_inner), (TypeId::of::<T>(), key));
        if let Some((value, bytes)) = all.old.remove(&key) {
            all.insert(key, value, bytes);
        }
        all.young.get(&key)?.0.clone().downcast().ok()
    }

    pub(super) fn insert<T: Send + Sync + 'static>(&self, key: u128, value: Arc<T>, bytes: usize) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(
            (TypeId::of::<T>(), key),
            value,
            bytes,
        );
    }
}

impl Generations {
    fn insert(&mut self, key: (TypeId, u128), value: Arc<dyn Any + Send + Sync>, bytes: usize) {
        if self.young_bytes > GENERATION_BYTES {
            (self.old, self.young_bytes) = (std::mem::take(&mut self.young), 0);
        }
        self.young_bytes += bytes + BYTES_PER_ENTRY;
        self.young.insert(key, (value, bytes));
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
