//! From the rules of a sudoku to the solver's problem. Each cell is the variable with its index.

mod derived;

use base::Budget;
use solver::{Domains, Network, Problem};

use crate::{Digits, Lowered, Puzzle, Rules};

impl Rules {
    pub fn network(&self) -> &Network {
        &self.lowered().network
    }

    pub(crate) fn lowered(&self) -> &Lowered {
        self.lowered.get_or_init(|| lower(self))
    }
}

fn lower(rules: &Rules) -> Lowered {
    let (mut constraints, mut requirements) = (Vec::new(), Vec::new());
    for (index, demands) in rules.demands().enumerate() {
        // Cells that merely differ are in the table of differences, and an implied sum only serves
        // to derive others.
        requirements.extend(demands.stated.iter().filter(|it| it.distinct().is_none()).cloned());
        constraints.resize(requirements.len(), index);
    }
    let (reasons, implied) = derived::sums(rules).into_iter().unzip();
    let problem = Problem {
        domains: vec![rules.geometry.digits(); rules.cell_count()],
        differences: rules.differences.clone(),
        requirements,
        implied,
        counted: rules.cell_count(),
    };
    Lowered { network: Network::new(&problem), constraints, reasons }
}

/// What each cell may hold, going by the givens that it sees and by the constraints. Unlike a search,
/// it draws no conclusions from rows, columns and boxes, so these are the marks that a person starts with.
pub fn candidates(puzzle: &Puzzle, budget: &Budget) -> Vec<Digits> {
    let own =
        |cell| if puzzle.is_given(cell) { puzzle.domain(cell) } else { puzzle.candidates(cell) };
    let mut domains = Domains::new((0..puzzle.givens.len()).map(own).collect());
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
