//! The sum between the lowest and the highest value of a permutation, which are its crusts.

use std::ops::ControlFlow;

use super::{Domains, Narrowed, value_sets};
use crate::{MAX_VALUE, Value, Values, Var};

/// Beyond so many value sets for one length of filling, only their bounds are used.
const MAX_SETS: usize = 300;

/// Every value but the two crusts.
pub fn fillers(size: usize) -> Values {
    Values::between(2, size as i32 - 1)
}

pub fn can_make(pool: Values, count: usize, total: i32) -> bool {
    value_sets::reach(pool, count).is_some_and(|sums| sums.contains(&total))
}

/// A number of variables that can make the total.
struct Filling {
    length: usize,
    /// Their value sets, unless they are too many.
    sets: Option<Vec<Values>>,
}

impl Filling {
    fn new(length: usize, total: i32, size: usize) -> Option<Filling> {
        let mut sets = Vec::new();
        let listed = value_sets::each(fillers(size), length, total..=total, &mut |set| {
            sets.push(set);
            if sets.len() < MAX_SETS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if sets.is_empty() {
            return None;
        }
        Some(Filling { length, sets: listed.is_continue().then_some(sets) })
    }
}

/// Tries every place for the two crusts.
pub(super) struct Sandwich {
    size: usize,
    total: i32,
    fillings: Vec<Filling>,
}

impl Sandwich {
    pub(super) fn new(size: usize, total: i32) -> Sandwich {
        let fillings =
            (0..size - 1).filter_map(|length| Filling::new(length, total, size)).collect();
        Sandwich { size, total, fillings }
    }

    /// The values that the variables inside and outside may hold, if the filling can be made.
    fn split(
        &self,
        inside: &[Var],
        sets: Option<&[Values]>,
        outside: Values,
        domains: &Domains,
    ) -> Option<(Values, Values)> {
        let all = fillers(self.size);
        let pool = domains.union(inside) & all;
        let Some(sets) = sets else {
            let bound = |end: fn(Values) -> Value| {
                inside.iter().map(|&it| i32::from(end(domains[it] & all))).sum::<i32>()
            };
            let is_possible =
                (bound(Values::lowest)..=bound(Values::highest)).contains(&self.total);
            return (is_possible && can_make(pool, inside.len(), self.total)).then_some((all, all));
        };
        let fits = |set: &&Values| {
            set.is_subset(pool)
                && (all - **set).is_subset(outside)
                && inside.iter().all(|&it| domains[it].meets(**set))
        };
        let splits = sets.iter().filter(fits).map(|&set| (set, all - set));
        splits.reduce(|(within, without), (set, rest)| (within | set, without | rest))
    }

    pub(super) fn narrow(&self, vars: &[Var], domains: &mut Domains) -> Narrowed {
        let size = vars.len();
        let ends = Values::all(size) - fillers(size);
        let mut supported = [Values::NONE; MAX_VALUE];
        for Filling { length, sets } in &self.fillings {
            for left in 0..size - length - 1 {
                let right = left + length + 1;
                let first = domains[vars[left]] & ends;
                let last = domains[vars[right]] & ends;
                if first.is_empty() || last.is_empty() || first | last != ends {
                    continue;
                }
                let outside = domains.union(&vars[..left]) | domains.union(&vars[right + 1..]);
                let Some((within, without)) =
                    self.split(&vars[left + 1..right], sets.as_deref(), outside, domains)
                else {
                    continue;
                };
                supported[left] |= if last.is_open() { first } else { ends - last };
                supported[right] |= if first.is_open() { last } else { ends - first };
                for index in (0..left).chain(right + 1..size) {
                    supported[index] |= without;
                }
                for values in &mut supported[left + 1..right] {
                    *values |= within;
                }
            }
        }
        vars.iter().zip(supported).try_for_each(|(&var, values)| domains.keep(var, values))
    }
}
