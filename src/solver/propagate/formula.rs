//! Any formula at all. A value goes if the formula would be false with it, whatever the other
//! variables hold between their lowest and highest values.

use std::sync::Arc;

use super::{Conflict, Domains, Narrowed, Propagator};
use crate::{Bounds, Formula, Term, Values, Var};

/// Variables are probed for as long as one round reads no more operands than this for each value.
const MAX_PROBED_OPERANDS: usize = 50_000;

pub(super) fn probe(vars: &[Var], formula: Arc<Formula>) -> Propagator {
    // For each of the first variables, the operations that depend on it.
    let (mut dependents, mut operands) = (Vec::new(), 0);
    for var in 0..vars.len() {
        let own = dependents_of(var, &formula);
        operands += own.iter().map(|&it| formula.operations[it].operands.len()).sum::<usize>();
        if operands > MAX_PROBED_OPERANDS {
            break;
        }
        dependents.push(own);
    }
    let cost = formula.size() + operands.min(MAX_PROBED_OPERANDS);
    let probe = Propagator::new(vars, move |vars, it| narrow(&formula, &dependents, vars, it));
    Propagator { cost, ..probe }
}

fn dependents_of(var: Var, formula: &Formula) -> Vec<usize> {
    let mut depends = vec![false; formula.operations.len()];
    for (index, operation) in formula.operations.iter().enumerate() {
        depends[index] = operation.operands.iter().any(|&operand| match operand {
            Term::Number(_) => false,
            Term::Var(own) => own == var,
            Term::Operation(earlier) => depends[earlier],
        });
    }
    (0..depends.len()).filter(|&index| depends[index]).collect()
}

fn narrow(
    formula: &Formula,
    dependents: &[Vec<usize>],
    vars: &[Var],
    domains: &mut Domains,
) -> Narrowed {
    let root = formula.root;
    let mut evaluation = formula.evaluate(vars.iter().map(|&var| domains[var]));
    for (index, (&var, dependents)) in vars.iter().zip(dependents).enumerate() {
        if evaluation.bounds(root) == Bounds::exactly(1) {
            break;
        }
        if domains[var].is_open() {
            let mut is_possible = |&value: &u8| {
                evaluation.set(index, Values::only(value), dependents.iter().copied());
                !evaluation.is_false(root)
            };
            domains.keep(var, domains[var].iter().filter(&mut is_possible).collect())?;
            evaluation.set(index, domains[var], dependents.iter().copied());
        }
    }
    if evaluation.is_false(root) { Err(Conflict) } else { Ok(()) }
}
