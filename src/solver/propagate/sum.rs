//! Some variables, less some others, make a total.
//!
//! The variables are split into terms, each a group of different values. Every term says which sums
//! it can make, the equation says which of those are of use, and the terms keep the values for
//! them.

use std::ops::{ControlFlow, RangeInclusive};

use arrayvec::ArrayVec;
use base::bits;
use smallvec::SmallVec;

use super::structure::Structure;
use super::value_sets::{self, Choice, TABLE_VALUES, Table};
use super::{Conflict, Domains, Group, Narrowed};
use crate::{Values, Var};

/// With more open terms than this, only their bounds are compared. So many leave few gaps.
const MAX_EXACT_TERMS: usize = 3;
/// So many value sets are each tried against the variables; more are only pooled.
const MAX_SETS_TRIED: usize = 8;
/// Beyond the table, so many value sets are listed before the term is left alone.
const MAX_SETS_LISTED: usize = 200;
/// The groups of so many variables are tried as the start of a term.
const MAX_SEED_VARS: usize = 12;

pub(crate) struct Sum {
    terms: Vec<Term>,
    total: i32,
}

struct Term {
    group: Group,
    is_negative: bool,
}

/// What a term can still make.
#[derive(Clone, Copy, Default)]
struct Reach {
    /// The sum of its fixed variables.
    fixed: i32,
    /// The number of its other variables, and their values.
    open: usize,
    pool: Values,
    /// The value sets for those variables, if the table has them.
    sets: Option<Choice>,
    /// The bounds of the sum of those variables.
    low: i32,
    high: i32,
}

impl Sum {
    pub(crate) fn new(plus: &[Var], minus: &[Var], total: i32, structure: &Structure) -> Sum {
        let group = |clique| Group::new(clique, structure);
        let groups = |vars| cliques(vars, structure).into_iter().map(group);
        let added = groups(plus).map(|group| Term { group, is_negative: false });
        let subtracted = groups(minus).map(|group| Term { group, is_negative: true });
        Sum { terms: added.chain(subtracted).collect(), total }
    }

    pub(super) fn narrow(&self, domains: &mut Domains) -> Narrowed {
        // How far the total lies above the least that the terms make, and below the most.
        let (mut above, mut below) = (self.total, -self.total);
        let mut open = SmallVec::<[(&Term, Reach); 10]>::new();
        for term in &self.terms {
            let reach = term.reach(domains)?;
            let (low, high) = (reach.fixed + reach.low, reach.fixed + reach.high);
            let (least, most) = if term.is_negative { (-high, -low) } else { (low, high) };
            (above, below) = (above - least, below + most);
            if reach.open > 0 {
                open.push((term, reach));
            }
        }
        if above < 0 || below < 0 {
            return Err(Conflict);
        }
        if (2..=MAX_EXACT_TERMS).contains(&open.len()) && above + below < u64::BITS as i32 {
            return narrow_exactly(&open, above, domains);
        }
        for (term, reach) in &open {
            let (above, below) = if term.is_negative { (below, above) } else { (above, below) };
            let sums = (reach.high - below).max(reach.low)..=(reach.low + above).min(reach.high);
            if open.len() == 1 || sums != (reach.low..=reach.high) {
                term.keep(reach, [sums].into_iter(), domains)?;
            }
        }
        Ok(())
    }
}

/// Each term adds some excess over its least, and together they must add `above`.
fn narrow_exactly(terms: &[(&Term, Reach)], above: i32, domains: &mut Domains) -> Narrowed {
    // As bitsets: what each term can add, and what the terms before it can add between them.
    let mut excesses = [0; MAX_EXACT_TERMS];
    let mut before = [1_u64; MAX_EXACT_TERMS];
    for (index, (term, reach)) in terms.iter().enumerate() {
        excesses[index] = term.mirrored(reach, reach.sums());
        if index > 0 {
            let (earlier, last) = (before[index - 1], excesses[index - 1]);
            before[index] = bits(earlier).fold(0, |made, it| made | last << it);
        }
    }
    let mut wanted = 1_u64 << above;
    for (index, (term, reach)) in terms.iter().enumerate().rev() {
        let (mut useful, mut rest) = (0, 0);
        for earlier in bits(before[index]) {
            let own = wanted >> earlier & excesses[index];
            useful |= own;
            rest |= u64::from(own != 0) << earlier;
        }
        wanted = rest;
        if useful == 0 {
            return Err(Conflict);
        }
        if useful != excesses[index] || reach.open > 1 {
            term.keep(reach, runs(term.mirrored(reach, useful), reach.low), domains)?;
        }
    }
    Ok(())
}

/// The runs of numbers in a bitset that counts from `low`.
fn runs(mut numbers: u64, low: i32) -> impl Iterator<Item = RangeInclusive<i32>> {
    std::iter::from_fn(move || {
        let first = (numbers != 0).then(|| numbers.trailing_zeros() as i32)?;
        let carried = numbers.wrapping_add(1 << first);
        numbers &= carried;
        Some(low + first..=low + carried.trailing_zeros() as i32 - 1)
    })
}

impl Reach {
    /// The sums that the open variables can make, as a bitset that counts from the lowest.
    #[inline]
    fn sums(&self) -> u64 {
        let all = u64::MAX >> (63 - (self.high - self.low));
        match self.sets {
            _ if self.open == 1 => (self.pool.0 >> self.low).into(),
            Some(sets) => {
                let gaps = Table::of(self.open).gaps(sets, self.low..=self.high);
                gaps.fold(all, |sums, gap| sums & !(1 << (gap - self.low)))
            }
            None => all,
        }
    }
}

impl Term {
    #[inline]
    fn reach(&self, domains: &Domains) -> Result<Reach, Conflict> {
        let mut reach = Reach::default();
        let mut taken = Values::NONE;
        for &var in &self.group.vars {
            let values = domains[var];
            let is_open = values.is_open();
            reach.open += usize::from(is_open);
            reach.pool |= if is_open { values } else { Values::NONE };
            taken |= if is_open { Values::NONE } else { values };
        }
        reach.fixed = taken.sum();
        reach.pool -= taken;
        let open = || self.group.vars.iter().map(|&var| domains[var]).filter(|it| it.is_open());
        (reach.low, reach.high) = match reach.open {
            0 => (0, 0),
            _ if reach.pool.is_empty() => return Err(Conflict),
            1 => (reach.pool.lowest().into(), reach.pool.highest().into()),
            count @ ..=9 if reach.pool.is_subset(TABLE_VALUES) => {
                let table = Table::of(count);
                let within = !table.meeting(TABLE_VALUES - reach.pool);
                let sets =
                    open().fold(within, |sets, values| sets & table.meeting(values & reach.pool));
                if sets == 0 {
                    return Err(Conflict);
                }
                reach.sets = Some(sets);
                table.bounds(sets)
            }
            count => {
                let (low, high) =
                    value_sets::reach(reach.pool, count).ok_or(Conflict)?.into_inner();
                let lows = open().map(|values| i32::from(values.lowest())).sum();
                let highs = open().map(|values| i32::from(values.highest())).sum();
                Some((low.max(lows), high.min(highs))).filter(|it| it.0 <= it.1).ok_or(Conflict)?
            }
        };
        Ok(reach)
    }

    /// Narrowing one term can fix a variable of another, whose reach then counts the wrong
    /// variables. That change runs the propagator again, so such a term can wait.
    #[inline]
    fn is_current(&self, reach: &Reach, domains: &Domains) -> bool {
        self.group.vars.iter().filter(|&&var| domains[var].is_open()).count() == reach.open
    }

    /// From a bitset of its sums to one of the excesses that they add to the equation, or back.
    #[inline]
    fn mirrored(&self, reach: &Reach, sums: u64) -> u64 {
        if self.is_negative { sums.reverse_bits() >> (63 - (reach.high - reach.low)) } else { sums }
    }

    /// Keeps the values with which the open variables make one of `sums`, which lie within its
    /// reach.
    #[inline]
    fn keep(
        &self,
        reach: &Reach,
        mut sums: impl Iterator<Item = RangeInclusive<i32>>,
        domains: &mut Domains,
    ) -> Narrowed {
        match (reach.open, reach.sets) {
            _ if !self.is_current(reach, domains) => Ok(()),
            (1, _) => {
                let values = sums.map(|it| Values::between(*it.start(), *it.end()));
                self.group.keep_open(values.collect(), domains)
            }
            (count, Some(sets)) => {
                let table = Table::of(count);
                let sets = sets & sums.fold(0, |all, sums| all | table.with_sums(sums));
                if sets.count_ones() as usize <= MAX_SETS_TRIED {
                    let tried = ArrayVec::<_, MAX_SETS_TRIED>::from_iter(table.iter(sets));
                    return self.group.hold_one_of(&tried, domains);
                }
                let (pooled, required) = table.pool(sets);
                self.group.keep_open(pooled, domains)?;
                self.group.require(required, domains)
            }
            (count, None) => {
                let mut sets = ArrayVec::<_, MAX_SETS_LISTED>::new();
                let mut visit = |set| match sets.try_push(set) {
                    Ok(()) => ControlFlow::Continue(()),
                    Err(_) => ControlFlow::Break(()),
                };
                let listed =
                    sums.try_for_each(|sums| value_sets::each(reach.pool, count, sums, &mut visit));
                if listed.is_break() { Ok(()) } else { self.group.hold_one_of(&sets, domains) }
            }
        }
    }
}

/// Splits variables into groups that see each other, the largest first.
fn cliques(vars: &[Var], structure: &Structure) -> Vec<Vec<Var>> {
    let (mut rest, most) = (vars.to_vec(), structure.values(vars).len());
    let (differences, mut cliques) = (&structure.differences, Vec::new());
    let mut sizes = vec![0; differences.groups.len()];
    while let Some(&first) = rest.first() {
        let shared = |group: usize| {
            rest.iter().copied().filter(move |&it| differences.groups_of(it).contains(&group))
        };
        sizes.fill(0);
        rest.iter().flat_map(|&var| differences.groups_of(var)).for_each(|&it| sizes[it] += 1);
        let seeds = rest.iter().take(MAX_SEED_VARS).flat_map(|&var| differences.groups_of(var));
        let largest = seeds.max_by_key(|&&group| sizes[group]);
        let mut clique = largest.map_or_else(|| vec![first], |&group| shared(group).collect());
        for &var in &rest {
            if clique.len() < most && clique.iter().all(|&member| differences.sees(var, member)) {
                clique.push(var);
            }
        }
        rest.retain(|var| !clique.contains(var));
        cliques.push(clique);
    }
    cliques
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::with_groups;

    #[test]
    fn a_term_whose_bounds_cross_is_a_conflict() {
        let problem = with_groups(vec![Values::all(16); 5], vec![vec![0, 1, 2, 3]]);
        let pairs = [[1, 2], [1, 2], [1, 2], [10, 11], [1, 16]];
        let mut domains = Domains::new(pairs.map(|it: [u8; 2]| Values::from_iter(it)).into());
        let sum = Sum::new(&[0, 1, 2, 3, 4], &[], 28, &Structure::new(&problem));
        assert_eq!(sum.narrow(&mut domains), Err(Conflict));
    }

    #[test]
    fn a_var_that_one_term_fixes_in_another_loses_no_solution() {
        let problem = with_groups(vec![Values::all(9); 4], vec![vec![0, 1, 2], vec![2, 3]]);
        let mut domains = Domains::new(
            [[1, 2], [1, 2], [1, 5], [3, 7]].map(|it: [u8; 2]| Values::from_iter(it)).into(),
        );
        // The pair in the first two takes the 1 from the third, which leaves 5 + 3 - 1 - 2.
        let sum = Sum::new(&[2, 3], &[0, 1], 5, &Structure::new(&problem));
        assert_eq!(sum.narrow(&mut domains).and(sum.narrow(&mut domains)), Ok(()));
        assert_eq!([domains[2], domains[3]], [5, 3].map(Values::only));
    }
}
