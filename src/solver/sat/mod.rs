//! A SAT solver that keeps to a budget.

mod connectivity;

use base::{Budget, Stopped};
pub use batsat::Lit;
use batsat::{Callbacks, Solver, SolverInterface, SolverOpts, lbool};

use self::connectivity::Connectivity;
use crate::Graph;

pub struct Clauses<'a> {
    solver: Solver<Watch<'a>>,
    connectivity: Connectivity,
    /// It saves an allocation for each clause.
    scratch: Vec<Lit>,
}

struct Watch<'a> {
    budget: &'a Budget<'a>,
    steps_per_decision: u64,
    last_step: u64,
}

impl Callbacks for Watch<'_> {
    /// The solver asks once for each decision.
    fn stop(&self) -> bool {
        self.budget.spend(self.steps_per_decision).is_err() || self.budget.spent() > self.last_step
    }
}

impl<'a> Clauses<'a> {
    /// With a `seed`, the variables are first tried in a random order.
    pub fn new(budget: &'a Budget<'a>, steps_per_decision: u64, seed: Option<u32>) -> Clauses<'a> {
        let mut options = SolverOpts::default();
        if let Some(seed) = seed {
            (options.rnd_init_act, options.random_seed) = (true, seed.into());
        }
        let solver =
            Solver::new(options, Watch { budget, steps_per_decision, last_step: u64::MAX });
        Clauses { solver, connectivity: Connectivity::default(), scratch: Vec::new() }
    }

    /// Searches stop after so many more steps, if the budget lasts that long.
    pub fn allow(&mut self, steps: u64) {
        let watch = self.solver.cb_mut();
        watch.last_step = watch.budget.spent().saturating_add(steps);
    }

    /// From here on, a decision costs as many steps as those so far have taken on average.
    pub(crate) fn price_by_propagations(&mut self) {
        const STEPS_PER_PROPAGATION: u64 = 10;
        let nodes = self.connectivity.graphs.iter().map(|(_, graph)| graph.nodes.len() as u64);
        if let Some(each) = self.solver.num_propagations().checked_div(self.solver.num_decisions())
        {
            self.solver.cb_mut().steps_per_decision =
                STEPS_PER_PROPAGATION * (each + 1) + nodes.sum::<u64>();
        }
    }

    /// A new variable, which is first tried with the truth value that is `preferred`.
    pub fn variable(&mut self, preferred: Option<bool>) -> Lit {
        Lit::new(self.solver.new_var(preferred.map_or(lbool::UNDEF, lbool::new), true), true)
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.scratch.clear();
        self.scratch.extend(clause);
        self.solver.add_clause_reuse(&mut self.scratch);
    }

    /// While the `guard` is true, the true nodes are joined by true nodes and edges.
    pub(crate) fn connect_if(&mut self, guard: Lit, graph: Graph<Lit>) {
        self.connectivity.graphs.push((guard, graph));
    }

    /// Whether there is a model.
    pub fn solve(&mut self) -> Result<bool, Stopped> {
        let answer = self.solver.solve_limited_th(&mut self.connectivity, &[]);
        if answer == lbool::UNDEF { Err(Stopped) } else { Ok(answer == lbool::TRUE) }
    }

    /// In the latest model.
    pub fn is_true(&self, literal: Lit) -> bool {
        self.solver.value_lit(literal) == lbool::TRUE
    }
}
