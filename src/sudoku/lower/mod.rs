//! From the rules of a sudoku to the solver's problem. Each cell is the variable with its index,
//! and the variables of what is hidden follow.

mod derived;

use base::Budget;
use solver::{Domains, Network, Problem, Requirement};

use crate::{DerivedSum, Digits, Lowered, Origin, Puzzle, Rules};

impl Rules {
    pub fn network(&self) -> &Network {
        &self.lowered().network
    }

    /// The same for a question that takes one more requirement.
    pub(crate) fn network_with(&self, requirement: Requirement) -> Network {
        let (mut problem, ..) = problem(self);
        problem.requirements.push(requirement);
        Network::new(&problem)
    }

    pub(crate) fn lowered(&self) -> &Lowered {
        self.lowered.get_or_init(|| lower(self))
    }
}

fn lower(rules: &Rules) -> Lowered {
    let (problem, origins, derived) = problem(rules);
    Lowered { network: Network::new(&problem), origins, derived }
}

/// With the origin of each stated requirement, and the sum that each implied one is.
fn problem(rules: &Rules) -> (Problem, Vec<Origin>, Vec<DerivedSum>) {
    let (mut origins, mut requirements) = (Vec::new(), Vec::new());
    for (index, demands) in rules.demands().enumerate() {
        // Cells that merely differ are in the table of differences, and an implied sum only serves
        // to derive others.
        requirements.extend(demands.stated.iter().filter(|it| it.distinct().is_none()).cloned());
        origins.resize(requirements.len(), Origin::Constraint(index));
    }
    for (index, sought) in rules.hidden.sought.iter().enumerate() {
        requirements.extend(sought.requirements.iter().cloned());
        origins.resize(requirements.len(), Origin::Sought(index));
    }
    let derived = derived::sums(rules);
    let problem = Problem {
        domains: rules.domains(),
        differences: rules.differences.clone(),
        requirements,
        implied: derived.iter().map(DerivedSum::requirement).collect(),
        counted: rules.counted(),
    };
    (problem, origins, derived)
}

/// What each variable may hold, going by the givens that it sees and by the constraints. Unlike a search,
/// it draws no conclusions from rows, columns and boxes, so these are the marks that a person starts with.
pub fn candidates(puzzle: &Puzzle, budget: &Budget) -> Vec<Digits> {
    let own =
        |cell| if puzzle.is_given(cell) { puzzle.domain(cell) } else { puzzle.candidates(cell) };
    let mut domains = Domains::new((0..puzzle.rules.variable_count()).map(own).collect());
    if !puzzle.rules.is_classic() && !domains.values.contains(&Digits::NONE) {
        let round = |domains: &mut Domains| {
            puzzle.rules.network().stated().try_for_each(|propagator| {
                budget.spend(propagator.cost as u64).map_err(|_| solver::Conflict)?;
                propagator.narrow(domains)
            })
        };
        // After a conflict, or when the budget is spent, what has been found so far still stands.
        let _ = domains.settle(|_| true, round);
    }
    domains.values
}
