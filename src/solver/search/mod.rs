//! Finding and counting solutions.

mod clause_learning;
mod depth_first;
mod engine_run;
mod estimate;
mod possible_values;
mod solutions;
mod team;

use base::Budget;

pub use self::engine_run::{EngineRun, Halt};
pub use self::estimate::estimate;
pub use self::possible_values::PossibleValues;
pub use self::solutions::{Solution, SolutionCount, Verdict};
use crate::{Network, Values};

/// An engine hands over to the next when it has gone this long without a solution.
const MAX_IDLE_STEPS: u64 = 3_000_000;

/// Each is slower than the one before on an easy problem, and harder to lead astray.
#[derive(Clone, Copy, Debug)]
pub enum Engine {
    DepthFirst,
    ClauseLearning,
}

impl Engine {
    /// Those that can take the problem, in the order of their turns.
    pub fn all_for(network: &Network) -> &'static [Engine] {
        // Only a table over two variables can be said in clauses.
        match network.stated().all(|propagator| propagator.relation.is_some()) {
            true => &[Engine::DepthFirst, Engine::ClauseLearning],
            false => &[Engine::DepthFirst],
        }
    }

    pub fn run(
        self,
        network: &Network,
        domains: &[Values],
        engine_run: &mut EngineRun,
    ) -> Result<(), Halt> {
        match self {
            Engine::DepthFirst => depth_first::run(network, domains.to_vec(), engine_run),
            Engine::ClauseLearning => clause_learning::run(network, domains.to_vec(), engine_run),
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
    take_turns(Engine::all_for(network), network, domains, limit, budget)
}

fn take_turns(
    engines: &[Engine],
    network: &Network,
    domains: &[Values],
    limit: usize,
    budget: &Budget,
) -> SolutionCount {
    let Some((engine, later)) = engines.split_first() else { return SolutionCount::default() };
    let max_idle_steps = if later.is_empty() { u64::MAX } else { MAX_IDLE_STEPS };
    let mut engine_run = EngineRun::new(limit, max_idle_steps, budget);
    let end = engine.run(network, domains, &mut engine_run);
    engine_run.finish(end, || take_turns(later, network, domains, limit, budget))
}
