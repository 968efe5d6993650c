//! From a problem to its propagators.

use std::ops::Range;

use super::count::Count;
use super::sandwich::Sandwich;
use super::structure::{House, Structure};
use super::sum::Sum;
use super::{
    Circuit, Domains, Group, Propagator, connected, diagram, either, formula, partition,
    place_hidden_singles, run, same_values,
};
use crate::{Automaton, MAX_VALUE, Problem, Relation, Requirement, Values, Var};

/// A part of a bitset of propagators. One is enough for most problems.
pub(crate) type Block = [u64; 4];
const BLOCK_BITS: usize = 8 * size_of::<Block>();

/// Where a propagator comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// It draws on which variables differ, and only helps.
    Groups,
    /// An index into [`Problem::requirements`].
    Stated(usize),
    /// An index into [`Problem::implied`].
    Implied(usize),
}

/// A problem that is ready to be searched.
#[derive(Debug)]
pub struct Network {
    /// The cheap ones first.
    pub propagators: Vec<(Origin, Propagator)>,
    /// The runs of propagators that cost about the same for what they find.
    pub(crate) tiers: Vec<Range<usize>>,
    pub(crate) structure: Structure,
    pub(crate) requirements: Vec<Requirement>,
    pub(crate) counted: usize,
    /// For each variable, a bitset of the propagators that watch it.
    watchers: Vec<Block>,
}

impl Network {
    pub fn new(problem: &Problem) -> Network {
        let structure = Structure::new(problem);
        let mut compiler = Compiler { structure: &structure, last_relation: None };
        let stated = problem.requirements.iter().enumerate();
        let (small, large) = stated
            .map(|(index, it)| (Origin::Stated(index), compiler.propagator(it)))
            .partition(|(_, propagator)| propagator.vars.len() <= 2);
        let singles = structure.houses.iter().map(|&House { ref vars, values }| {
            let singles =
                move |vars: &[Var], it: &mut Domains| place_hidden_singles(vars, values, it);
            (Origin::Groups, Propagator::new(vars, singles))
        });
        let implied = problem.implied.iter().enumerate();
        let implied = implied.map(|(index, it)| (Origin::Implied(index), compiler.propagator(it)));
        let required = problem.requirements.iter().filter_map(|requirement| {
            let Requirement::Diagram { vars, diagram, .. } = requirement else { return None };
            let group = || Group::new(vars.clone(), &structure);
            let all_differ = vars.len() <= MAX_VALUE && structure.differences.are_apart(vars);
            all_differ.then(|| (Origin::Groups, diagram::required_values(group(), diagram.clone())))
        });
        let implied = implied.chain(required);
        let locks = structure.houses.iter().map(|House { vars, .. }| {
            let group = Group::new(vars.clone(), &structure);
            (Origin::Groups, Propagator::new(vars, move |_, it| group.lock_open_values(it)))
        });
        let (mut propagators, mut tiers) = (Vec::new(), Vec::new());
        for tier in [small, singles.collect(), large, implied.collect(), Vec::from_iter(locks)] {
            tiers.push(propagators.len()..propagators.len() + tier.len());
            propagators.extend(tier);
        }

        let blocks = propagators.len().div_ceil(BLOCK_BITS);
        let mut watchers = vec![Block::default(); blocks * problem.domains.len()];
        for (index, (_, propagator)) in propagators.iter().enumerate() {
            for var in &propagator.vars {
                watchers[var * blocks..].as_flattened_mut()[index / 64] |= 1 << (index % 64);
            }
        }
        let requirements = problem.requirements.clone();
        Network { propagators, tiers, structure, requirements, counted: problem.counted, watchers }
    }

    /// The propagators of the requirements, without those that only help.
    pub fn stated(&self) -> impl Iterator<Item = &Propagator> {
        let stated = self.propagators.iter().filter(|(it, _)| matches!(it, Origin::Stated(_)));
        stated.map(|(_, propagator)| propagator)
    }

    /// For a requirement that the problem does not have.
    pub(crate) fn propagator(&self, requirement: &Requirement) -> Propagator {
        Compiler { structure: &self.structure, last_relation: None }.propagator(requirement)
    }

    /// What is left of these domains within the problem's own.
    pub(crate) fn confine(&self, mut domains: Vec<Values>) -> Vec<Values> {
        domains.iter_mut().zip(&self.structure.domains).for_each(|(values, &own)| *values &= own);
        domains
    }

    #[inline]
    pub(crate) fn watchers(&self, var: Var) -> &[Block] {
        &self.watchers[var * self.blocks()..][..self.blocks()]
    }

    /// The length of a bitset of the propagators.
    #[inline]
    pub(crate) fn blocks(&self) -> usize {
        self.propagators.len().div_ceil(BLOCK_BITS)
    }
}

struct Compiler<'a> {
    structure: &'a Structure,
    /// Many pairs in a row share a relation. This is the latest, and its unequal form.
    last_relation: Option<(Relation, Relation)>,
}

impl Compiler<'_> {
    fn propagator(&mut self, requirement: &Requirement) -> Propagator {
        let structure = self.structure;
        match requirement {
            Requirement::Distinct(vars) => {
                let differ = &Relation::new(structure.values(vars).highest().into(), |a, b| a != b);
                let pairs = (0..vars.len()).flat_map(|b| (0..b).map(move |a| [vars[a], vars[b]]));
                either::all(pairs.map(|vars| pair(vars, differ.clone())).collect())
            }
            &Requirement::Within { ref vars, values } => {
                Propagator::new(vars, move |vars, domains| {
                    vars.iter().try_for_each(|&var| domains.keep(var, values))
                })
            }
            &Requirement::Pair { vars: vars @ [a, b], ref relation } => {
                let differ = structure.differences.sees(a, b);
                pair(vars, if differ { self.unequal(relation) } else { relation.clone() })
            }
            Requirement::Sum { plus, minus, total } => {
                let sum = Sum::new(plus, minus, *total, structure);
                Propagator::new(&[&plus[..], minus].concat(), move |_, domains| sum.narrow(domains))
            }
            Requirement::Run(vars) => {
                let group = Group::new(vars.clone(), structure);
                Propagator::new(vars, move |_, domains| run::narrow(&group, domains))
            }
            Requirement::Sandwich { vars, total } => {
                let sandwich = Sandwich::new(vars.len(), *total);
                Propagator::new(vars, move |vars, domains| sandwich.narrow(vars, domains))
            }
            Requirement::Automaton(automaton @ Automaton { vars, .. }) => {
                diagram::paths(vars, automaton.diagram(|var| structure.domains[var]).into())
            }
            Requirement::Diagram { vars, diagram, .. } => diagram::paths(vars, diagram.clone()),
            Requirement::Formula { vars, formula } => {
                let domains = Vec::from_iter(vars.iter().map(|&var| structure.domains[var]));
                match Circuit::new(formula, &domains) {
                    Some(circuit) => circuit.propagator(vars),
                    None => formula::probe(vars, formula.clone()),
                }
            }
            Requirement::Count { vars, quotas } => {
                let count = Count::new(vars, quotas, structure);
                Propagator::new(vars, move |_, domains| count.narrow(domains))
            }
            Requirement::SameValues(lists) => Propagator::new(&lists.concat(), same_values::narrow),
            Requirement::Connected(graph) => connected::propagator(graph.clone()),
            Requirement::Partition(parts) => partition::propagator(parts.clone(), structure),
            Requirement::Any(alternatives) => either::any(self.propagators(alternatives)),
            Requirement::All(parts) => either::all(self.propagators(parts)),
        }
    }

    fn propagators(&mut self, requirements: &[Requirement]) -> Vec<Propagator> {
        requirements.iter().map(|it| self.propagator(it)).collect()
    }

    fn unequal(&mut self, relation: &Relation) -> Relation {
        self.last_relation.take_if(|(last, _)| !last.is(relation));
        self.last_relation.get_or_insert_with(|| (relation.clone(), relation.unequal())).1.clone()
    }
}

fn pair(vars @ [first, second]: [Var; 2], relation: Relation) -> Propagator {
    Propagator::new(&vars, move |_, domains| {
        domains.keep(second, relation.partners(0, domains[first]))?;
        domains.keep(first, relation.partners(1, domains[second]))
    })
}
