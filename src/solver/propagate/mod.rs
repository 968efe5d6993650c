//! Propagation: what the requirements say about the values that each variable may still hold.
//!
//! A propagator never removes a value that some solution has there, and it reports a conflict at
//! the latest when all its variables are fixed.

mod circuit;
mod connected;
mod count;
mod diagram;
mod either;
mod formula;
mod group;
mod network;
mod partition;
mod run;
mod same_values;
pub mod sandwich;
mod structure;
mod sum;
pub mod value_sets;

use std::fmt;

use base::bits;

pub use self::circuit::Circuit;
use self::group::Group;
pub use self::group::place_hidden_singles;
pub(crate) use self::network::Block;
pub use self::network::{Network, Origin};
use crate::{Values, Var};

/// The requirements cannot be met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict;

pub type Narrowed = Result<(), Conflict>;

/// The values that each variable may hold, and the variables that have lately lost some.
#[derive(Clone, Debug)]
pub struct Domains {
    pub values: Vec<Values>,
    pub changed: Vec<Var>,
}

impl Domains {
    pub fn new(values: Vec<Values>) -> Domains {
        Domains { values, changed: Vec::new() }
    }

    #[inline]
    pub fn keep(&mut self, var: Var, allowed: Values) -> Narrowed {
        let values = &mut self.values[var];
        if !values.is_subset(allowed) {
            *values &= allowed;
            if values.is_empty() {
                return Err(Conflict);
            }
            self.changed.push(var);
        }
        Ok(())
    }

    #[inline]
    pub fn remove(&mut self, var: Var, values: Values) -> Narrowed {
        self.keep(var, Values(!values.0))
    }

    /// Most of the variables lack the values already. They are told apart without a branch for
    /// each, which the processor could not predict.
    #[inline]
    pub(crate) fn remove_from_all(&mut self, vars: &[Var], values: Values) -> Narrowed {
        for vars in vars.chunks(u64::BITS as usize) {
            let holds = |mask: u64, &var: &Var| mask << 1 | u64::from(self[var].meets(values));
            for index in bits(vars.iter().rev().fold(0, holds)) {
                self.remove(vars[index], values)?;
            }
        }
        Ok(())
    }

    /// Repeats `round` until it narrows none of the variables that are `watched`.
    pub fn settle(
        &mut self,
        watched: impl Fn(Var) -> bool,
        mut round: impl FnMut(&mut Domains) -> Narrowed,
    ) -> Narrowed {
        loop {
            let known = self.changed.len();
            round(self)?;
            if !self.changed[known..].iter().any(|&var| watched(var)) {
                return Ok(());
            }
        }
    }

    #[inline]
    pub(crate) fn union(&self, vars: &[Var]) -> Values {
        vars.iter().map(|&var| self[var]).collect()
    }
}

impl std::ops::Index<Var> for Domains {
    type Output = Values;

    #[inline]
    fn index(&self, var: Var) -> &Values {
        &self.values[var]
    }
}

type Narrow = dyn Fn(&[Var], &mut Domains) -> Narrowed + Send + Sync;

pub struct Propagator {
    /// The variables whose changes may let it do more.
    pub vars: Vec<Var>,
    /// Roughly how many steps of a budget one run takes.
    pub cost: usize,
    narrow: Box<Narrow>,
}

impl Propagator {
    /// `narrow` is handed the variables on each run.
    fn new(
        vars: &[Var],
        narrow: impl Fn(&[Var], &mut Domains) -> Narrowed + Send + Sync + 'static,
    ) -> Propagator {
        Propagator { vars: vars.into(), cost: vars.len(), narrow: Box::new(narrow) }
    }

    #[inline]
    pub fn narrow(&self, domains: &mut Domains) -> Narrowed {
        (self.narrow)(&self.vars, domains)
    }
}

impl fmt::Debug for Propagator {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Propagator").field(&self.vars).finish()
    }
}
