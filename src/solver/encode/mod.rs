//! A problem as clauses, for a SAT solver.
//!
//! Each value of each variable has a literal. `gates` combines literals, `numbers` does arithmetic
//! with them, and the rest states each kind of requirement in those terms.

mod diagram;
mod formula;
mod gates;
mod graphs;
mod numbers;
mod requirements;
mod sums;
mod tallies;

use base::Budget;
use rustc_hash::FxHashMap;

use self::numbers::{Number, Numbers};
use self::tallies::Tally;
use crate::sat::{Clauses, Lit};
use crate::{Differences, Network, Requirement, Solution, Value, Values, Var};

/// More would take hundreds of megabytes, and be too slow to be of use.
const MAX_CLAUSES: usize = 1_500_000;
const STEPS_PER_CLAUSE: u64 = 20;
/// Until it is known what a decision costs in this problem.
const STEPS_PER_DECISION: u64 = 1000;

/// The problem would take too many clauses.
#[derive(Debug)]
pub(crate) struct TooLarge;

type Encoded<T = ()> = Result<T, TooLarge>;

pub(crate) struct Encoding<'a> {
    pub(crate) clauses: Clauses<'a>,
    /// For each variable, its values with their literals.
    literals: Vec<Vec<(Value, Lit)>>,
    /// A literal that is always true.
    truth: Lit,
    conjunctions: FxHashMap<Vec<Lit>, Lit>,
    numbers: Numbers,
    /// For each variable that arithmetic has needed.
    var_numbers: Vec<Option<Number>>,
    /// Those that have yet to be linked.
    tallies: Vec<Tally>,
    clause_count: usize,
}

impl<'a> Encoding<'a> {
    /// It has the variables and their differences, but none of the requirements yet.
    pub(crate) fn new(
        network: &Network,
        domains: Vec<Values>,
        budget: &'a Budget<'a>,
    ) -> Encoding<'a> {
        let (mut domains, differences) = (network.confine(domains), &network.structure.differences);
        for var in 0..domains.len() {
            let values = domains[var];
            if !values.is_open() {
                differences.peers(var).iter().for_each(|&peer| domains[peer] -= values);
            }
        }
        let mut clauses = Clauses::new(budget, STEPS_PER_DECISION, None);
        let truth = clauses.variable(None);
        clauses.add([truth]);
        let mut own = |values: &Values| match values.len() {
            2 => {
                let is_higher = clauses.variable(None);
                vec![(values.lowest(), !is_higher), (values.highest(), is_higher)]
            }
            3.. => values.iter().map(|it| (it, clauses.variable(None))).collect(),
            _ => values.iter().map(|it| (it, truth)).collect(),
        };
        let literals = domains.iter().map(&mut own).collect();
        let (conjunctions, numbers, var_numbers) =
            (FxHashMap::default(), Numbers::default(), vec![None; domains.len()]);
        let mut encoding = Encoding {
            clauses,
            literals,
            truth,
            conjunctions,
            numbers,
            var_numbers,
            tallies: Vec::new(),
            clause_count: 0,
        };
        for var in 0..domains.len() {
            encoding.add_var(var, differences);
        }
        for house in &network.structure.houses {
            for value in house.values.iter() {
                encoding.add(Vec::from_iter(house.vars.iter().map(|&var| encoding.is(var, value))));
            }
        }
        encoding
    }

    pub(crate) fn require(&mut self, requirement: &Requirement) -> Encoded {
        self.require_if(self.truth, requirement)?;
        self.make_room(0)
    }

    /// What making it has cost so far.
    pub(crate) fn steps(&self) -> u64 {
        self.clause_count as u64 * STEPS_PER_CLAUSE
    }

    /// The latest model.
    pub(crate) fn solution(&self) -> Solution {
        let chosen = self.literals.iter().flatten().filter(|it| self.clauses.is_true(it.1));
        chosen.map(|&(value, _)| value).collect()
    }

    /// From here on, at least one variable holds one of the values that are listed for it.
    pub(crate) fn require_some(&mut self, values: impl Iterator<Item = Values>) {
        let literals = values.enumerate().flat_map(|(var, values)| self.among(var, values));
        self.add(Vec::from_iter(literals));
    }

    /// No later model agrees with these values of the first variables.
    pub(crate) fn rule_out(&mut self, values: &[Value]) {
        self.add(Vec::from_iter(values.iter().enumerate().map(|(var, &it)| !self.is(var, it))));
    }

    /// The variable holds exactly one value, and no later peer holds the same.
    fn add_var(&mut self, var: Var, differences: &Differences) {
        let own = self.literals[var].clone();
        self.add(own.iter().map(|&(_, literal)| literal));
        for (index, &(value, literal)) in own.iter().enumerate() {
            for &peer in differences.peers(var).iter().filter(|&&peer| peer > var) {
                self.add([!literal, !self.is(peer, value)]);
            }
            own[..index].iter().for_each(|&(_, lower)| self.add([!literal, !lower]));
        }
    }

    fn is(&self, var: Var, value: Value) -> Lit {
        self.literals[var].iter().find(|it| it.0 == value).map_or(!self.truth, |it| it.1)
    }

    /// The literals for those of `values` that the variable may hold.
    fn among(&self, var: Var, values: Values) -> Vec<Lit> {
        let wanted = self.literals[var].iter().filter(|&&(value, _)| values.contains(value));
        wanted.map(|&(_, literal)| literal).collect()
    }

    /// A literal that is true exactly if the variable holds one of the values.
    fn holds(&mut self, var: Var, values: Values) -> Lit {
        let (inside, outside) = (self.among(var, values), self.among(var, Values(!values.0)));
        if inside.len() <= outside.len() { self.any(inside) } else { !self.any(outside) }
    }

    /// The values that these variables may hold between them.
    fn values(&self, vars: &[Var]) -> Values {
        vars.iter().flat_map(|&var| &self.literals[var]).map(|&(value, _)| value).collect()
    }

    fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.clause_count += 1;
        self.clauses.add(clause);
    }

    /// Fails unless there is room for so many more clauses.
    fn make_room(&self, clauses: usize) -> Encoded {
        if self.clause_count.saturating_add(clauses) <= MAX_CLAUSES {
            Ok(())
        } else {
            Err(TooLarge)
        }
    }
}
