//! The sets of different values that make a sum.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::OnceLock;

use base::wide_bits;

use crate::{MAX_VALUE, Values, Var};

/// Visits each set of `count` values of `pool` whose sum lies in `sums`, the lowest values first.
pub fn each(
    pool: Values,
    count: usize,
    sums: RangeInclusive<i32>,
    visit: &mut impl FnMut(Values) -> ControlFlow<()>,
) -> ControlFlow<()> {
    extend(Values::NONE, pool, count, (*sums.start(), *sums.end()), visit)
}

fn extend(
    chosen: Values,
    mut pool: Values,
    count: usize,
    (low, high): (i32, i32),
    visit: &mut impl FnMut(Values) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if count == 0 {
        return if low <= 0 && 0 <= high { visit(chosen) } else { ControlFlow::Continue(()) };
    }
    while reach(pool, count).is_some_and(|sums| *sums.start() <= high && low <= *sums.end()) {
        let value = Values::only(pool.lowest());
        pool -= value;
        extend(chosen | value, pool, count - 1, (low - value.sum(), high - value.sum()), visit)?;
    }
    ControlFlow::Continue(())
}

/// The least and the most that `count` different values of `pool` make.
pub fn reach(pool: Values, count: usize) -> Option<RangeInclusive<i32>> {
    let spare = pool.len().checked_sub(count)?;
    let values = pool.iter().map(i32::from);
    Some(values.clone().take(count).sum()..=values.skip(spare).sum())
}

/// Whether each variable can take a different value of `set`, given what each may hold.
pub fn can_hold(options: &[Values], set: Values) -> bool {
    let mut holders = [None; MAX_VALUE + 1];
    (0..options.len()).all(|var| {
        let mut untried = set;
        augment(var, options, &mut untried, &mut holders)
    })
}

/// Finds the variable a value, moving other variables on to theirs if need be. `holders` has the
/// variable that holds each value.
fn augment(
    var: Var,
    options: &[Values],
    untried: &mut Values,
    holders: &mut [Option<usize>],
) -> bool {
    for value in options[var].iter() {
        if !untried.contains(value) {
            continue;
        }
        *untried -= Values::only(value);
        let index = usize::from(value);
        if holders[index].is_none_or(|other| augment(other, options, untried, holders)) {
            holders[index] = Some(var);
            return true;
        }
    }
    false
}

/// The values that a [`Table`] covers.
pub(super) const TABLE_VALUES: Values = Values::all(9);
/// The number of sets of those values.
const TABLE_SETS: usize = 1 << 9;
/// The number of sums from 0 to that of all those values.
const TABLE_SUMS: usize = 46;

/// Some of the sets of a [`Table`], as a bitset. No table has more than 126.
pub(super) type Choice = u128;

/// All sets of one number of values up to 9, in order of their sums.
pub(super) struct Table {
    sets: [Values; Choice::BITS as usize],
    sums: [u8; Choice::BITS as usize],
    /// For each set of values, the sets that have one of them.
    meeting: [Choice; TABLE_SETS],
    /// For each sum, the sets that make less.
    below_sum: [Choice; TABLE_SUMS + 1],
    /// The last set of each sum.
    lasts: Choice,
}

impl Table {
    #[inline]
    pub(super) fn of(count: usize) -> &'static Table {
        static TABLES: [OnceLock<Box<Table>>; 10] = [const { OnceLock::new() }; 10];
        TABLES[count].get_or_init(|| Box::new(Table::new(count)))
    }

    fn new(count: usize) -> Table {
        let all_sets = (0..TABLE_SETS as u32).map(|mask| Values(mask << 1));
        let mut listed: Vec<_> = all_sets.filter(|set| set.len() == count).collect();
        listed.sort_by_key(|set| set.sum());
        let mut meeting = [0; TABLE_SETS];
        for (index, set) in listed.iter().enumerate() {
            set.iter().for_each(|value| meeting[1 << (value - 1)] |= 1 << index);
        }
        for values in 1..TABLE_SETS {
            let rest = values & (values - 1);
            meeting[values] = meeting[rest] | meeting[values ^ rest];
        }
        let sets = std::array::from_fn(|index| listed.get(index).copied().unwrap_or_default());
        let below_sum: [Choice; _] = std::array::from_fn(|sum| {
            (1 << listed.partition_point(|it| it.sum() < sum as i32)) - 1
        });
        let lasts = below_sum.iter().fold(0, |lasts, below| lasts | below ^ below >> 1);
        Table { sets, sums: sets.map(|set| set.sum() as u8), meeting, below_sum, lasts }
    }

    #[inline]
    pub(super) fn meeting(&self, values: Values) -> Choice {
        self.meeting[(values.0 >> 1) as usize % TABLE_SETS]
    }

    #[inline]
    pub(super) fn with_sums(&self, sums: RangeInclusive<i32>) -> Choice {
        let below = |sum: i32| self.below_sum[sum.clamp(0, TABLE_SUMS as i32) as usize];
        below(sums.end() + 1) & !below(*sums.start())
    }

    /// The least and the greatest sum of a choice that is not empty.
    #[inline]
    pub(super) fn bounds(&self, choice: Choice) -> (i32, i32) {
        let sum = |index: u32| self.sums[index as usize].into();
        (sum(choice.trailing_zeros()), sum(choice.ilog2()))
    }

    /// The sums among these that no set of the choice makes. There are seldom any.
    #[inline]
    pub(super) fn gaps(
        &self,
        choice: Choice,
        sums: RangeInclusive<i32>,
    ) -> impl Iterator<Item = i32> {
        // A set carries into the last place of its sum.
        let made = ((choice & !self.lasts).wrapping_add(!self.lasts)) | choice;
        wide_bits(self.lasts & !made & self.with_sums(sums)).map(|index| self.sums[index].into())
    }

    /// The values that any set of the choice has, and those that all have.
    #[inline]
    pub(super) fn pool(&self, choice: Choice) -> (Values, Values) {
        (1..=9).fold((Values::NONE, Values::NONE), |(any, all), value| {
            let holding = choice & self.meeting(Values::only(value));
            let only_if = |holds: bool| Values(u32::from(holds) << value);
            (any | only_if(holding != 0), all | only_if(holding == choice))
        })
    }

    #[inline]
    pub(super) fn iter(&self, choice: Choice) -> impl Iterator<Item = Values> {
        wide_bits(choice).map(|index| self.sets[index])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_and_the_enumeration_agree() {
        for (count, sum) in (1..=9).flat_map(|count| (0..=46).map(move |sum| (count, sum))) {
            let mut sets = Vec::new();
            let _ = each(TABLE_VALUES, count, sum..=sum, &mut |set| {
                sets.push(set);
                ControlFlow::Continue(())
            });
            sets.sort();
            let table = Table::of(count);
            assert_eq!(table.iter(table.with_sums(sum..=sum)).collect::<Vec<_>>(), sets);
        }
        assert_eq!(Table::of(3).with_sums(15..=15).count_ones(), 8);
    }

    #[test]
    fn a_choice_is_summed_up_as_its_sets_are() {
        let mut rng = fastrand::Rng::with_seed(1);
        for table in (0..900).map(|round| Table::of(1 + round % 9)) {
            let choice = table.with_sums(0..=45) & rng.u128(..) & rng.u128(..) | 1;
            let sets = Vec::from_iter(table.iter(choice));
            let (low, high) = table.bounds(choice);
            assert_eq!((low, high), (sets[0].sum(), sets[sets.len() - 1].sum()));
            let gaps = (low..=high).filter(|&sum| sets.iter().all(|set| set.sum() != sum));
            assert!(table.gaps(choice, low..=high).eq(gaps), "{sets:?}");
            let common = sets.iter().fold(TABLE_VALUES, |all, &set| all & set);
            assert_eq!(table.pool(choice), (sets.into_iter().collect(), common));
        }
    }
}
