//! Finding and counting solutions.

mod agenda;
mod clause_learning;
mod depth_first;
mod engine_run;
mod estimate;
mod lookahead;
mod possible_values;
mod rival;
mod solutions;
mod team;

use base::Budget;

use self::clause_learning::Learner;
pub use self::engine_run::{EngineRun, Halt};
pub use self::estimate::estimate;
pub use self::lookahead::Lookahead;
pub use self::possible_values::PossibleValues;
use self::rival::Rival;
pub use self::solutions::{Solution, SolutionCount, Verdict};
use crate::{Network, Values};

/// The two ways to search. [`count`] uses both, and each can be checked against the other.
#[derive(Clone, Copy, Debug)]
pub enum Engine {
    DepthFirst,
    ClauseLearning,
}

impl Engine {
    pub const ALL: [Engine; 2] = [Engine::DepthFirst, Engine::ClauseLearning];

    pub fn run(
        self,
        network: &Network,
        domains: &[Values],
        engine_run: &mut EngineRun,
    ) -> Result<(), Halt> {
        match self {
            Engine::DepthFirst => {
                depth_first::run(network, domains.to_vec(), engine_run, &mut |_| Ok(()))
            }
            Engine::ClauseLearning => Learner::new(network, domains, engine_run.budget)
                .count(u64::MAX, engine_run)
                .map(drop),
        }
    }
}

/// Counts the solutions within `domains` up to `limit`, which is at least 1.
pub fn count(
    network: &Network,
    domains: &[Values],
    limit: usize,
    budget: &Budget,
) -> SolutionCount {
    let mut engine_run = EngineRun::new(limit, u64::MAX, budget);
    let mut rival = Rival::new(network, domains, &engine_run);
    let end = depth_first::run(network, domains.to_vec(), &mut engine_run, &mut |it| {
        rival.offer_turn(it)
    });
    rival.outcome(engine_run.finish(end, SolutionCount::default))
}

/// It is called between the steps of a search, on the search's own thread, and may halt it.
type Pause<'a> = &'a mut dyn FnMut(&EngineRun) -> Result<(), Halt>;
