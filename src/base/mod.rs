//! Small things that every layer uses.

mod budget;
mod position;
pub(crate) mod prose;

pub(crate) use budget::{Budget, Cancel, Stopped};
pub(crate) use position::Pos;

/// The most frequent item. Among equals, the one that comes first.
pub(crate) fn most_common<T: Copy + Ord>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut tally = std::collections::BTreeMap::new();
    for (index, item) in items.into_iter().enumerate() {
        tally.entry(item).or_insert((0, std::cmp::Reverse(index))).0 += 1_usize;
    }
    tally.into_iter().max_by_key(|&(_, rank)| rank).map(|(item, _)| item)
}

/// A hash that is wide enough to stand for its input.
pub(crate) fn fingerprint(feed: impl FnOnce(&mut xxhash_rust::xxh3::Xxh3Default)) -> u128 {
    let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
    feed(&mut hasher);
    hasher.digest128()
}

/// The indices of the set bits, from the lowest.
pub(crate) fn bits(mut mask: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let index = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(index)
    })
}
