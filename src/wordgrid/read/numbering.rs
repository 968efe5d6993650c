//! Whether the numbers ahead of entries count them, or are parts of them.

use std::ops::RangeInclusive;

/// A list may skip numbers, where entries were taken out.
const MAX_STEP: u32 = 5;
/// A list that goes on from another starts below this. Years do not.
const MAX_START: u32 = 999;
/// Numbers that start at 0 or 1 are bullets as soon as they count up at all.
const MIN_FROM_ONE: usize = 2;
/// Two titles can have close numbers by chance, so a later start takes more.
const MIN_FROM_LATER: usize = 3;

/// The numbers that count a list of this many `entries`, if most of them have one that does. They
/// may come in any order, since a list in columns is read across.
pub(super) fn counting(mut numbers: Vec<u32>, entries: usize) -> Option<RangeInclusive<u32>> {
    numbers.sort_unstable();
    let run = numbers.chunk_by(|a, b| b - a <= MAX_STEP).max_by_key(|run| run.len())?;
    let (first, last) = (run[0], run[run.len() - 1]);
    let distinct = run.chunk_by(|a, b| a == b).count();
    let counts_up = match first {
        0 | 1 => distinct >= MIN_FROM_ONE || entries == 1,
        _ => distinct >= MIN_FROM_LATER && first <= MAX_START,
    };
    (counts_up && run.len() * 2 > entries).then_some(first..=last)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_columns_and_later_starts_count() {
        assert_eq!(counting(vec![1, 2, 5, 6], 4), Some(1..=6));
        assert_eq!(counting(vec![1, 11, 2, 12, 3, 13, 7], 7), Some(1..=13));
        assert_eq!(counting(vec![21, 22, 23], 3), Some(21..=23));
        assert_eq!(counting(vec![1, 2, 101], 3), Some(1..=2));
    }

    #[test]
    fn the_numbers_of_titles_do_not() {
        assert_eq!(counting(vec![12, 101, 2001], 3), None);
        assert_eq!(counting(vec![12, 13], 2), None);
        assert_eq!(counting(vec![2001, 2002, 2003], 3), None);
        assert_eq!(counting(vec![2, 3, 8], 7), None);
    }
}
