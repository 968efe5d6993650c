//! Small things that every layer uses.

mod budget;
pub mod clock;
#[cfg(target_family = "wasm")]
pub mod js;
mod memo;
mod phrase;
mod position;
pub mod prose;

use std::cmp::Reverse;
use std::collections::BTreeMap;

pub use budget::{Budget, Cancel, Meter, Stopped, Task};
pub use memo::Memo;
pub use phrase::Phrase;
pub use position::Pos;
use xxhash_rust::xxh3::Xxh3Default;

/// The most frequent item. Among equals, the one that comes first.
pub fn most_common<T: Copy + Ord>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut tally = BTreeMap::new();
    for (index, item) in items.into_iter().enumerate() {
        let (count, _first_index) = tally.entry(item).or_insert((0_usize, index));
        *count += 1;
    }
    let (item, _) =
        tally.into_iter().max_by_key(|&(_, (count, first_index))| (count, Reverse(first_index)))?;
    Some(item)
}

/// A hash that is wide enough to stand for its input.
pub fn fingerprint(feed: impl FnOnce(&mut Xxh3Default)) -> u128 {
    let mut hasher = Xxh3Default::new();
    feed(&mut hasher);
    hasher.digest128()
}

/// The indices of the set bits, from the lowest.
#[inline]
pub fn bits(mut mask: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let index = mask.trailing_zeros() as usize;
        mask &= mask - 1;
        Some(index)
    })
}

/// The same for a mask that is twice as wide.
#[inline]
pub fn wide_bits(mut mask: u128) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let index = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(index)
    })
}
