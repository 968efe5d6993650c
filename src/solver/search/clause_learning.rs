//! Clause learning, for the problems in which a plain search gets lost. It works in turns, and goes on
//! from where it stopped.

use base::Budget;

use super::{EngineRun, Halt};
use crate::encode::Encoding;
use crate::{Network, Solution, Values};

pub(super) struct Learner<'a> {
    network: &'a Network,
    budget: &'a Budget<'a>,
    encoding: Encoding<'a>,
    /// How many of the requirements are in the encoding.
    encoded: usize,
    /// The steps for making it that have been paid for.
    paid: u64,
}

/// How a turn has ended, if nothing has halted the search.
#[derive(PartialEq, Eq)]
pub(super) enum Turn {
    Unfinished,
    /// Every solution has been seen.
    Finished,
}

impl<'a> Learner<'a> {
    pub(super) fn new(
        network: &'a Network,
        domains: &[Values],
        budget: &'a Budget<'a>,
    ) -> Learner<'a> {
        Learner {
            network,
            budget,
            encoding: Encoding::new(network, domains.to_vec(), budget),
            encoded: 0,
            paid: 0,
        }
    }

    /// Counts solutions for about so many steps.
    pub(super) fn count(&mut self, steps: u64, engine_run: &mut EngineRun) -> Result<Turn, Halt> {
        let counted = self.network.counted;
        self.work(steps, |solution, encoding| {
            encoding.rule_out(&solution[..counted]);
            engine_run.found(|| solution)
        })
    }

    /// Works for about so many steps. `found` is given each solution, and has to rule it out. The
    /// learner gives up on a problem that is too large for clauses.
    pub(super) fn work(
        &mut self,
        steps: u64,
        mut found: impl FnMut(Solution, &mut Encoding) -> Result<(), Halt>,
    ) -> Result<Turn, Halt> {
        let end = self.budget.spent().saturating_add(steps);
        while let Some(requirement) = self.network.requirements.get(self.encoded) {
            self.encoding.require(requirement).or(Err(Halt::GaveUp))?;
            self.encoded += 1;
            let paid = std::mem::replace(&mut self.paid, self.encoding.steps());
            self.budget.spend(self.paid - paid)?;
            if self.budget.spent() >= end {
                return Ok(Turn::Unfinished);
            }
        }
        self.encoding.link_tallies().or(Err(Halt::GaveUp))?;
        self.encoding.clauses.price_by_propagations();
        self.encoding.clauses.allow(end.saturating_sub(self.budget.spent()));
        loop {
            match self.encoding.clauses.solve() {
                Ok(true) => found(self.encoding.solution(), &mut self.encoding)?,
                Ok(false) => return Ok(Turn::Finished),
                Err(_) => return Ok(self.budget.poll().map(|()| Turn::Unfinished)?),
            }
        }
    }
}
