//! Propagation: what the rules say about the digits that each cell may still hold.
//!
//! A propagator never removes a digit that some solution has there, and it reports a conflict at
//! the latest when all its cells are fixed.

mod count;
mod derived;
mod diagram;
pub(crate) mod digit_sets;
mod either;
mod formula;
mod group;
mod network;
mod pair;
mod run;
mod same_digits;
pub(crate) mod sandwich;
mod sum;
mod within;

use std::fmt::Debug;

use self::group::Group;
pub(crate) use self::network::{Network, Origin};
pub(crate) use self::pair::Pair;
use self::sum::Sum;
use super::Digits;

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

    /// Roughly how many steps of a budget one run takes.
    fn cost(&self) -> usize {
        self.cells().len()
    }

    /// The same rule as a table over two cells, which clause learning can use.
    fn as_pair(&self) -> Option<&Pair> {
        None
    }
}
