//! Clause learning, for the large problems in which a plain search gets lost.

use base::Budget;

use super::{EngineRun, Halt, Solution};
use crate::propagate::House;
use crate::sat::{Clauses, Lit};
use crate::{Differences, Network, Relation, Value, Values, Var};

const STEPS_PER_DECISION: u64 = 1000;

pub(super) fn run(
    network: &Network,
    domains: Vec<Values>,
    engine_run: &mut EngineRun,
) -> Result<(), Halt> {
    let Encoding { mut clauses, literals } = Encoding::new(network, domains, engine_run.budget);
    while clauses.solve()? {
        let is_true = |&(_, literal): &(Value, Lit)| clauses.is_true(literal);
        let (solution, chosen): (Solution, Vec<Lit>) =
            literals.iter().flatten().copied().filter(is_true).unzip();
        engine_run.found(|| solution)?;
        clauses.add(chosen[..network.counted].iter().map(|&literal| !literal));
    }
    Ok(())
}

struct Encoding<'a> {
    clauses: Clauses<'a>,
    /// For each variable, its values with their literals.
    literals: Vec<Vec<(Value, Lit)>>,
}

impl<'a> Encoding<'a> {
    fn new(network: &Network, domains: Vec<Values>, budget: &'a Budget<'a>) -> Encoding<'a> {
        let (mut domains, differences) = (network.confine(domains), &network.structure.differences);
        for var in 0..domains.len() {
            let values = domains[var];
            if !values.is_open() {
                for &peer in differences.peers(var) {
                    domains[peer] -= values;
                }
            }
        }
        let mut clauses = Clauses::new(budget, STEPS_PER_DECISION, None);
        let own = |values: &Values| values.iter().map(|it| (it, clauses.variable(None))).collect();
        let literals = domains.iter().map(own).collect();
        let mut encoding = Encoding { clauses, literals };

        for var in 0..domains.len() {
            encoding.add_var(var, differences);
        }
        for house in &network.structure.houses {
            encoding.add_house(house);
        }
        for pair in network.stated() {
            pair.relation.iter().for_each(|relation| encoding.add_pair(&pair.vars, relation));
        }
        encoding
    }

    /// The variable holds exactly one value, and no later peer holds the same.
    fn add_var(&mut self, var: Var, differences: &Differences) {
        let own = self.literals[var].clone();
        self.clauses.add(own.iter().map(|&(_, literal)| literal));
        for (index, &(value, literal)) in own.iter().enumerate() {
            let later_peers = differences.peers(var).iter().filter(|&&peer| peer > var);
            let mut rivals: Vec<Lit> =
                later_peers.flat_map(|&peer| self.of(peer, Values::only(value))).collect();
            rivals.extend(own[..index].iter().map(|&(_, lower)| lower));
            for rival in rivals {
                self.clauses.add([!literal, !rival]);
            }
        }
    }

    /// Each value has a place in the house.
    fn add_house(&mut self, house: &House) {
        for value in house.values.iter() {
            let places: Vec<Lit> =
                house.vars.iter().flat_map(|&var| self.of(var, Values::only(value))).collect();
            self.clauses.add(places);
        }
    }

    /// A value on either side has one of its partners on the other.
    fn add_pair(&mut self, vars: &[Var], relation: &Relation) {
        for side in 0..2 {
            for (value, literal) in self.literals[vars[side]].clone() {
                let partners = relation.partners(side, Values::only(value));
                let mut clause = self.of(vars[1 - side], partners);
                clause.push(!literal);
                self.clauses.add(clause);
            }
        }
    }

    /// The literals for those of `values` that the variable may hold.
    fn of(&self, var: Var, values: Values) -> Vec<Lit> {
        let wanted = self.literals[var].iter().filter(|&&(value, _)| values.contains(value));
        wanted.map(|&(_, literal)| literal).collect()
    }
}
