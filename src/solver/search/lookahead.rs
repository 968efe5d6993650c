//! What one more requirement would rule out, as far as propagation shows.

use base::Budget;

use super::EngineRun;
use super::depth_first::Search;
use crate::{Domains, Network, Requirement, Values};

pub struct Lookahead<'a> {
    search: Search<'a>,
    root: Vec<Values>,
}

impl<'a> Lookahead<'a> {
    /// None if there is no solution within the domains, or if the budget is spent.
    pub fn new(network: &'a Network, domains: Vec<Values>, budget: &Budget) -> Option<Self> {
        let mut engine_run = EngineRun::new(1, u64::MAX, budget);
        let search = Search::start(network, domains, &mut engine_run).ok()??;
        Some(Lookahead { root: search.domains.values.clone(), search })
    }

    /// The domains that the requirement would leave. None is as for [`Lookahead::new`].
    pub fn with(&mut self, requirement: &Requirement, budget: &Budget) -> Option<&[Values]> {
        let propagator = self.search.network.propagator(requirement);
        let mut engine_run = EngineRun::new(1, u64::MAX, budget);
        self.search.restore(&self.root);
        loop {
            let mut own = Domains::new(self.search.domains.values.clone());
            propagator.narrow(&mut own).ok()?;
            if own.changed.is_empty() {
                return Some(&self.search.domains.values);
            }
            for &var in &own.changed {
                let left = own[var] & self.search.domains[var];
                if left.is_empty() || !self.search.assume(var, left, &mut engine_run).ok()? {
                    return None;
                }
            }
        }
    }
}
