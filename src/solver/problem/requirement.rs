use std::sync::Arc;

use super::{Automaton, Diagram, Formula, Relation, Value, Values, Var};

/// One of the general forms in which a rule is stated.
#[derive(Clone, Debug)]
pub enum Requirement {
    /// The values of these variables all differ.
    Distinct(Vec<Var>),
    /// Each variable holds one of the values.
    Within {
        vars: Vec<Var>,
        values: Values,
    },
    Pair {
        vars: [Var; 2],
        relation: Relation,
    },
    /// The variables of `plus`, less those of `minus`, add up to the total.
    Sum {
        plus: Vec<Var>,
        minus: Vec<Var>,
        total: i32,
    },
    /// These variables, whose values all differ, hold consecutive values.
    Run(Vec<Var>),
    /// Among variables that hold each value from 1 to their number, those between the lowest and
    /// the highest add up to the total.
    Sandwich {
        vars: Vec<Var>,
        total: i32,
    },
    Automaton(Automaton),
    /// The values of the variables are a path through the diagram.
    Diagram {
        vars: Vec<Var>,
        diagram: Arc<Diagram>,
    },
    /// The formula is true. Its variables are indices into `vars`.
    Formula {
        vars: Vec<Var>,
        formula: Arc<Formula>,
    },
    /// How many of the variables hold certain values. No value belongs to two of the quotas.
    Count {
        vars: Vec<Var>,
        quotas: Vec<Quota>,
    },
    /// The two lists, which have the same size, hold each value equally often.
    SameValues([Vec<Var>; 2]),
    /// At least one of these holds.
    Any(Vec<Requirement>),
    /// Each of these holds. It serves as one of the alternatives of `Any`.
    All(Vec<Requirement>),
}

impl Requirement {
    /// Its variables, if it only says that they differ.
    pub fn distinct(&self) -> Option<&Vec<Var>> {
        if let Requirement::Distinct(vars) = self { Some(vars) } else { None }
    }

    /// Whether it is met by these values, one for each variable of the problem.
    pub fn holds(&self, solution: &[Value]) -> bool {
        let own = |vars: &[Var]| Vec::from_iter(vars.iter().map(|&var| solution[var]));
        let set = |vars: &[Var]| Values::from_iter(own(vars));
        let sum = |vars: &[Var]| own(vars).into_iter().map(i32::from).sum::<i32>();
        let only = |&var: &Var| Values::only(solution[var]);
        match self {
            Requirement::Distinct(vars) => set(vars).len() == vars.len(),
            Requirement::Within { vars, values } => set(vars).is_subset(*values),
            &Requirement::Pair { vars: [a, b], ref relation } => {
                relation.allows(solution[a], solution[b])
            }
            Requirement::Sum { plus, minus, total } => sum(plus) - sum(minus) == *total,
            Requirement::Run(vars) => {
                usize::from(set(vars).highest() - set(vars).lowest()) < vars.len()
            }
            Requirement::Sandwich { vars, total } => {
                let is_crust = |&var: &Var| [1, vars.len()].contains(&solution[var].into());
                vars.split(is_crust).nth(1).is_some_and(|filling| sum(filling) == *total)
            }
            Requirement::Automaton(automaton) => {
                automaton.layers(|var| only(&var)).all(|states| !states.is_empty())
            }
            Requirement::Diagram { vars, diagram } => diagram.has_path(&own(vars)),
            Requirement::Formula { vars, formula } => {
                !formula.evaluate(vars.iter().map(only)).is_false(formula.root)
            }
            Requirement::Count { vars, quotas } => quotas.iter().all(|quota| {
                quota.allows(vars.iter().filter(|var| only(var).meets(quota.values)).count())
            }),
            Requirement::SameValues(lists) => {
                let [mut first, mut second] = lists.each_ref().map(|vars| own(vars));
                first.sort_unstable();
                second.sort_unstable();
                first == second
            }
            Requirement::Any(alternatives) => alternatives.iter().any(|it| it.holds(solution)),
            Requirement::All(parts) => parts.iter().all(|it| it.holds(solution)),
        }
    }
}

/// The number of variables that must hold one of some values.
#[derive(Clone, Copy, Debug)]
pub struct Quota {
    pub values: Values,
    pub least: usize,
    pub most: usize,
    /// Whether it is also fine for no variable to hold them.
    pub may_be_absent: bool,
}

impl Quota {
    pub fn at_least(least: usize, values: Values) -> Quota {
        Quota { values, least, most: usize::MAX, may_be_absent: false }
    }

    pub fn allows(self, count: usize) -> bool {
        (self.least..=self.most).contains(&count) || count == 0 && self.may_be_absent
    }
}
