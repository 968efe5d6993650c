//! Each kind of requirement as clauses.

use super::numbers::Number;
use super::sums::{WHOLE, Window};
use super::{Encoded, Encoding};
use crate::sat::Lit;
use crate::{Diagram, Formula, Operation, Operator, Relation, Requirement, Value, Values, Var};

impl Encoding<'_> {
    /// The requirement holds while the `guard` is true.
    pub(super) fn require_if(&mut self, guard: Lit, requirement: &Requirement) -> Encoded {
        match requirement {
            Requirement::Distinct(vars) => self.distinct_if(guard, vars),
            Requirement::Within { vars, values } => {
                vars.iter().for_each(|&var| self.within_if(guard, var, *values))
            }
            Requirement::Pair { vars, relation } => self.pair_if(guard, *vars, relation),
            Requirement::Sum { plus, minus, total } => {
                self.sum_if(guard, [plus, minus], (*total).into())?
            }
            Requirement::Run(vars) => self.run_if(guard, vars),
            Requirement::Sandwich { vars, total } => {
                self.path_if(guard, vars, &sandwich(vars.len(), *total))?
            }
            Requirement::Automaton(automaton) => {
                let diagram = automaton.diagram(|var| self.values(&[var]));
                self.path_if(guard, &automaton.vars, &diagram)?;
            }
            Requirement::Diagram { vars, diagram, formula } => match formula {
                Some(formula) if is_better(formula, diagram) => {
                    let holds = self.formula(vars, formula)?;
                    self.add_if(guard, [holds]);
                }
                _ => self.path_if(guard, vars, diagram)?,
            },
            Requirement::Formula { vars, formula } => {
                let holds = self.formula(vars, formula)?;
                self.add_if(guard, [holds]);
            }
            Requirement::Count { vars, quotas } => {
                for quota in quotas {
                    let last = if quota.most < vars.len() { quota.most } else { quota.least };
                    let count = self.count(vars, quota.values, 0..=last as i64 + 1)?;
                    for wrong in
                        self.values_of(count).into_iter().filter(|&it| !quota.allows(it as usize))
                    {
                        self.add_if(guard, [!self.equals(count, wrong)]);
                    }
                }
            }
            Requirement::SameValues([first, second]) => {
                for value in (self.values(first) | self.values(second)).iter().map(Values::only) {
                    let counts =
                        [self.count(first, value, WHOLE)?, self.count(second, value, WHOLE)?];
                    self.equal_if(guard, counts[0], counts[1]);
                }
            }
            Requirement::Connected(graph) => self.connected_if(guard, graph),
            Requirement::Partition(partition) => self.partition_if(guard, partition)?,
            Requirement::Any(alternatives) => {
                let choices = Vec::from_iter(alternatives.iter().map(|_| self.fresh()));
                choices
                    .iter()
                    .zip(alternatives)
                    .try_for_each(|(&choice, it)| self.require_if(choice, it))?;
                self.add_if(guard, choices);
            }
            Requirement::All(parts) => {
                parts.iter().try_for_each(|part| self.require_if(guard, part))?
            }
        }
        Ok(())
    }

    pub(super) fn within_if(&mut self, guard: Lit, var: Var, values: Values) {
        self.among(var, Values(!values.0))
            .into_iter()
            .for_each(|other| self.add_if(guard, [!other]));
    }

    fn distinct_if(&mut self, guard: Lit, vars: &[Var]) {
        for (index, &var) in vars.iter().enumerate() {
            for (value, literal) in self.literals[var].clone() {
                vars[..index]
                    .iter()
                    .for_each(|&other| self.add_if(guard, [!literal, !self.is(other, value)]));
            }
        }
    }

    /// A value on either side has one of its partners on the other.
    fn pair_if(&mut self, guard: Lit, vars: [Var; 2], relation: &Relation) {
        for side in 0..2 {
            for (value, literal) in self.literals[vars[side]].clone() {
                let partners =
                    self.among(vars[1 - side], relation.partners(side, Values::only(value)));
                self.add_if(guard, partners.into_iter().chain([!literal]));
            }
        }
    }

    /// One of the runs is chosen. Each variable lies within it, and each of its values has a place.
    fn run_if(&mut self, guard: Lit, vars: &[Var]) {
        let (possible, length) = (self.values(vars), vars.len() as i32);
        let runs =
            possible.iter().map(|low| Values::between(low.into(), i32::from(low) + length - 1));
        let runs = Vec::from_iter(
            runs.filter(|run| run.is_subset(possible)).map(|run| (run, self.fresh())),
        );
        self.add_if(guard, runs.iter().map(|run| run.1));
        for &(run, is_chosen) in &runs {
            vars.iter().for_each(|&var| self.within_if(is_chosen, var, run));
            for value in run.iter() {
                self.add_if(is_chosen, Vec::from_iter(vars.iter().map(|&var| self.is(var, value))));
            }
        }
        for &var in vars {
            for (value, literal) in self.literals[var].clone() {
                let around = runs.iter().filter(|run| run.0.contains(value)).map(|run| run.1);
                self.add_if(guard, around.chain([!literal]));
            }
        }
    }

    fn sum_if(&mut self, guard: Lit, sides: [&[Var]; 2], total: i64) -> Encoded {
        let [plus, minus] = sides.map(|it| Vec::from_iter(it.iter().map(|&var| self.of_var(var))));
        let ((least, most), (least_minus, most_minus)) =
            (self.range_of_sum(&plus), self.range_of_sum(&minus));
        let left = self.sum(&plus, least_minus + total - 1..=most_minus + total + 1)?;
        let right = self.sum(&minus, least - total - 1..=most - total + 1)?;
        let right = self.mapped(right, |value| value + total);
        self.equal_if(guard, left, right);
        Ok(())
    }

    /// How many of the variables hold one of the values.
    pub(super) fn count(
        &mut self,
        vars: &[Var],
        values: Values,
        window: Window,
    ) -> Encoded<Number> {
        let counts = |&var: &Var| {
            let holds = self.holds(var, values);
            self.bit(holds)
        };
        let terms = Vec::from_iter(vars.iter().map(counts));
        self.sum(&terms, window)
    }
}

/// A formula's parts are things that can be learnt about, but products take too many clauses.
fn is_better(formula: &Formula, diagram: &Diagram) -> bool {
    let is_costly = |Operation { operator, operands }: &Operation| {
        matches!(operator, Operator::Multiply | Operator::Quotient | Operator::Remainder)
            && operands.iter().filter(|it| it.number().is_none()).count() > 1
    };
    !formula.operations.iter().any(is_costly) || formula.size() * 100 < diagram.edge_count()
}

/// The state is the number of crusts so far, and the sum since the first.
fn sandwich(length: usize, total: i32) -> Diagram {
    let step = |(crusts, sum): (u8, i32), index: usize, value: Value| {
        let is_crust = value == 1 || usize::from(value) == length;
        let next = match crusts {
            0 => Some((u8::from(is_crust), 0)),
            1 if is_crust => (sum == total).then_some((2, 0)),
            1 => Some((1, sum + i32::from(value))).filter(|next| next.1 <= total),
            _ => (!is_crust).then_some((2, 0)),
        };
        next.filter(|next| index + 1 < length || next.0 == 2)
    };
    Diagram::explore(&vec![Values::all(length); length], (0, 0), step)
}
