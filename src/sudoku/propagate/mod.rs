//! Propagation: what the rules say about the digits that each cell may still hold.
//!
//! A propagator never removes a digit that some solution has there, and it reports a conflict at
//! the latest when all its cells are fixed.

mod derived;
pub(crate) mod digit_sets;
mod group;
mod pair;
mod sum;

use std::fmt::Debug;

pub(crate) use self::group::Group;
use self::group::{HiddenSingles, LockedDigits};
pub(crate) use self::pair::{Pair, Relation};
pub(crate) use self::sum::Sum;
use super::{Digits, Rules};

/// The rules cannot be kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Conflict;

pub(crate) type Outcome = Result<(), Conflict>;

/// The digits that each cell may hold, and the cells that have lately lost some.
#[derive(Clone, Debug)]
pub(crate) struct Domains {
    pub(crate) digits: Vec<Digits>,
    pub(crate) changed: Vec<usize>,
}

impl Domains {
    pub(crate) fn new(digits: Vec<Digits>) -> Domains {
        Domains { digits, changed: Vec::new() }
    }

    #[inline]
    pub(crate) fn keep(&mut self, cell: usize, allowed: Digits) -> Outcome {
        let digits = &mut self.digits[cell];
        if !digits.is_subset(allowed) {
            *digits &= allowed;
            if digits.is_empty() {
                return Err(Conflict);
            }
            self.changed.push(cell);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn remove(&mut self, cell: usize, digits: Digits) -> Outcome {
        self.keep(cell, Digits(!digits.0))
    }

    pub(crate) fn union(&self, cells: &[usize]) -> Digits {
        cells.iter().map(|&cell| self[cell]).collect()
    }
}

impl std::ops::Index<usize> for Domains {
    type Output = Digits;

    #[inline]
    fn index(&self, cell: usize) -> &Digits {
        &self.digits[cell]
    }
}

pub(crate) trait Propagator: Debug + Send + Sync {
    /// The cells whose changes may let it do more.
    fn cells(&self) -> &[usize];

    fn narrow(&self, domains: &mut Domains) -> Outcome;

    /// The same rule as a table over two cells, which clause learning can use.
    fn as_pair(&self) -> Option<&Pair> {
        None
    }
}

/// Where a propagator comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// It follows from the units alone.
    Units,
    /// The index of a constraint.
    Constraint(usize),
    /// A sum that follows from others, and the reason in words.
    Derived(String),
}

/// All propagators of some rules, the cheap ones first.
#[derive(Debug)]
pub(crate) struct Network {
    pub(crate) propagators: Vec<(Origin, Box<dyn Propagator>)>,
    /// For each cell, a bitset of the propagators that watch it.
    watchers: Vec<u64>,
}

impl Network {
    pub(super) fn new(rules: &Rules) -> Network {
        let mut propagators = Vec::new();
        let mut costly = Vec::new();
        for (index, constraint) in rules.binding() {
            for propagator in constraint.family().propagators(constraint, rules) {
                if propagator.cells().len() <= 2 {
                    propagators.push((Origin::Constraint(index), propagator));
                } else {
                    costly.push((Origin::Constraint(index), propagator));
                }
            }
        }
        for house in rules.houses() {
            propagators.push((Origin::Units, boxed(HiddenSingles::new(house))));
        }
        propagators.extend(costly);
        for (reason, sum) in derived::sums(rules) {
            propagators.push((Origin::Derived(reason), boxed(sum)));
        }
        for house in rules.houses() {
            propagators.push((Origin::Units, boxed(LockedDigits::new(house, rules))));
        }

        let words = propagators.len().div_ceil(64);
        let mut watchers = vec![0; words * rules.cell_count()];
        for (index, (_, propagator)) in propagators.iter().enumerate() {
            for cell in propagator.cells() {
                watchers[cell * words + index / 64] |= 1 << (index % 64);
            }
        }
        Network { propagators, watchers }
    }

    #[inline]
    pub(crate) fn watchers(&self, cell: usize) -> &[u64] {
        let words = self.propagators.len().div_ceil(64);
        &self.watchers[cell * words..][..words]
    }
}

pub(crate) fn boxed(propagator: impl Propagator + 'static) -> Box<dyn Propagator> {
    Box::new(propagator)
}
