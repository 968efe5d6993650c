//! Some variables, less some others, make a total.
//!
//! The variables are split into terms, each a group of different values. Every term says which sums
//! it can make, the equation says which of those are of use, and the terms keep the values for
//! them.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use base::bits;

use super::structure::Structure;
use super::value_sets::{self, TABLE_VALUES, Table};
use super::{Conflict, Domains, Group, Narrowed};
use crate::{Values, Var};

/// With more terms than this, only their bounds are compared.
const MAX_EXACT_TERMS: usize = 12;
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
    sets: Option<u128>,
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

    /// How far the total lies above the least that the terms make, and below the most.
    fn slack(&self, reaches: &[Reach]) -> Result<(i32, i32), Conflict> {
        let mut least = 0;
        let mut most = 0;
        for (term, &Reach { fixed, low, high, .. }) in self.terms.iter().zip(reaches) {
            if term.is_negative {
                least -= fixed + high;
                most -= fixed + low;
            } else {
                least += fixed + low;
                most += fixed + high;
            }
        }
        if self.total < least || most < self.total {
            return Err(Conflict);
        }
        Ok((self.total - least, most - self.total))
    }

    fn narrow_by_bounds(&self, domains: &mut Domains) -> Narrowed {
        let before: Vec<Reach> =
            self.terms.iter().map(|term| term.reach(domains)).collect::<Result<_, _>>()?;
        let (above, below) = self.slack(&before)?;
        for (term, reach) in self.terms.iter().zip(&before) {
            let (above, below) = if term.is_negative { (below, above) } else { (above, below) };
            let low = (reach.high - below).max(reach.low);
            let high = (reach.low + above).min(reach.high);
            if term.is_current(reach, domains) {
                term.keep(reach, low..=high, domains)?;
            }
        }
        Ok(())
    }

    pub(super) fn narrow(&self, domains: &mut Domains) -> Narrowed {
        if let [term] = self.terms.as_slice() {
            let reach = term.reach(domains)?;
            let total = if term.is_negative { -self.total } else { self.total };
            let needed = total - reach.fixed;
            if needed < reach.low || reach.high < needed {
                return Err(Conflict);
            }
            return term.keep(&reach, needed..=needed, domains);
        }
        let count = self.terms.len();
        if count > MAX_EXACT_TERMS {
            return self.narrow_by_bounds(domains);
        }
        let mut reaches = ArrayVec::<_, MAX_EXACT_TERMS>::new();
        for term in &self.terms {
            reaches.push(term.reach(domains)?);
        }
        let (above, _) = self.slack(&reaches)?;
        if above >= u64::BITS as i32 {
            return self.narrow_by_bounds(domains);
        }
        // Each term adds some excess over its least, and together they must add `above`. As
        // bitsets: what each term can add, and what the terms before it can add between them.
        let mut excesses = [0; MAX_EXACT_TERMS];
        let mut before = [1_u64; MAX_EXACT_TERMS + 1];
        for (index, term) in self.terms.iter().enumerate() {
            excesses[index] = term.excesses(&reaches[index], above);
            before[index + 1] =
                bits(excesses[index]).fold(0, |made, it| made | before[index] << it);
        }
        let mut wanted = 1_u64 << above;
        if before[count] & wanted == 0 {
            return Err(Conflict);
        }
        for (index, term) in self.terms.iter().enumerate().rev() {
            let reach = &reaches[index];
            if reach.open == 0 {
                continue;
            }
            let is_useful = |excess: usize| u64::from(before[index] << excess & wanted != 0);
            let useful = bits(excesses[index]).fold(0, |useful, it| useful | is_useful(it) << it);
            wanted = bits(useful).fold(0, |rest, excess| rest | wanted >> excess);
            let sums = bits(useful).map(|excess| term.sum_at(reach, excess as i32));
            if term.is_current(reach, domains) {
                term.keep(reach, sums, domains)?;
            }
        }
        Ok(())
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
        if reach.pool.len() < reach.open {
            return Err(Conflict);
        }
        let open = || self.group.vars.iter().map(|&var| domains[var]).filter(|it| it.is_open());
        (reach.low, reach.high) = match reach.open {
            0 => (0, 0),
            1 => (reach.pool.lowest().into(), reach.pool.highest().into()),
            count if reach.pool.is_subset(TABLE_VALUES) => {
                let table = Table::of(count);
                let within = !table.meeting(TABLE_VALUES - reach.pool);
                let sets =
                    open().fold(within, |sets, values| sets & table.meeting(values & reach.pool));
                if sets == 0 {
                    return Err(Conflict);
                }
                reach.sets = Some(sets);
                table.sums(sets)
            }
            count => {
                let (low, high) =
                    value_sets::reach(reach.pool, count).ok_or(Conflict)?.into_inner();
                let lows = open().map(|values| i32::from(values.lowest())).sum();
                let highs = open().map(|values| i32::from(values.highest())).sum();
                (low.max(lows), high.min(highs))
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

    /// The sum of the open variables that adds this excess to the equation.
    fn sum_at(&self, reach: &Reach, excess: i32) -> i32 {
        if self.is_negative { reach.high - excess } else { reach.low + excess }
    }

    /// The excesses up to `most` that the term can add, as a bitset.
    #[inline]
    fn excesses(&self, reach: &Reach, most: i32) -> u64 {
        let can_make = |sum: i32| match reach.sets {
            Some(sets) => sets & Table::of(reach.open).with_sum(sum) != 0,
            None => reach.open != 1 || reach.pool.contains(sum as u8),
        };
        let excesses = 0..=most.min(reach.high - reach.low);
        excesses
            .fold(0, |all, excess| all | u64::from(can_make(self.sum_at(reach, excess))) << excess)
    }

    /// Keeps the values with which the open variables make one of `sums`, which lie within its
    /// reach.
    #[inline]
    fn keep(
        &self,
        reach: &Reach,
        mut sums: impl Iterator<Item = i32>,
        domains: &mut Domains,
    ) -> Narrowed {
        match (reach.open, reach.sets) {
            (0, _) => Ok(()),
            (1, _) => self.group.keep_open(sums.map(|sum| sum as u8).collect(), domains),
            (count, Some(sets)) => {
                let table = Table::of(count);
                let sets = sets & sums.fold(0, |all, sum| all | table.with_sum(sum));
                let mut listed = table.iter(sets);
                let tried: ArrayVec<_, MAX_SETS_TRIED> =
                    listed.by_ref().take(MAX_SETS_TRIED).collect();
                if listed.next().is_none() {
                    return self.group.hold_one_of(&tried, domains);
                }
                let holding = |value| sets & table.meeting(Values::only(value));
                let pooled = reach.pool.iter().filter(|&value| holding(value) != 0).collect();
                let required = reach.pool.iter().filter(|&value| holding(value) == sets).collect();
                self.group.keep_open(pooled, domains)?;
                self.group.require(required, domains)
            }
            (count, None) => {
                let mut sets = ArrayVec::<_, MAX_SETS_LISTED>::new();
                let mut visit = |set| match sets.try_push(set) {
                    Ok(()) => ControlFlow::Continue(()),
                    Err(_) => ControlFlow::Break(()),
                };
                let listed = sums
                    .try_for_each(|sum| value_sets::each(reach.pool, count, sum..=sum, &mut visit));
                if listed.is_break() { Ok(()) } else { self.group.hold_one_of(&sets, domains) }
            }
        }
    }
}

/// Splits variables into groups that see each other, the largest first.
fn cliques(vars: &[Var], structure: &Structure) -> Vec<Vec<Var>> {
    let (mut rest, most) = (vars.to_vec(), structure.values(vars).len());
    let (differences, mut cliques) = (&structure.differences, Vec::new());
    while let Some(&first) = rest.first() {
        let shared = |group: usize| {
            rest.iter().copied().filter(move |&it| differences.groups_of(it).contains(&group))
        };
        let seeds = rest.iter().take(MAX_SEED_VARS).flat_map(|&var| differences.groups_of(var));
        let largest = seeds.max_by_key(|&&group| shared(group).count());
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
