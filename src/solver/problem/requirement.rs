use std::sync::Arc;

use super::{Automaton, Diagram, Formula, Graph, Partition, Relation, Tally, Value, Values, Var};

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
        /// What it was made from. Clauses can share a formula's totals with those of other rules.
        formula: Option<Arc<Formula>>,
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
    /// The nodes that are there can all be reached from each other.
    Connected(Arc<Graph>),
    Partition(Arc<Partition>),
    /// At least one of these holds.
    Any(Vec<Requirement>),
    /// Each of these holds. It serves as one of the alternatives of `Any`.
    All(Vec<Requirement>),
}

impl Requirement {
    pub const ALWAYS: Requirement = Requirement::All(Vec::new());
    pub const NEVER: Requirement = Requirement::Any(Vec::new());

    /// Its variables, if it only says that they differ.
    pub fn distinct(&self) -> Option<&Vec<Var>> {
        if let Requirement::Distinct(vars) = self { Some(vars) } else { None }
    }

    /// Whether it is met by these values, one for each variable of the problem.
    pub fn holds(&self, solution: &[Value]) -> bool {
        self.may_hold(&|var| Values::only(solution[var]))
    }

    /// Whether it may yet be met while each variable holds one of its `options`. It takes only a
    /// quick look, so a yes is certain only once every variable is fixed.
    pub fn may_hold(&self, options: &impl Fn(Var) -> Values) -> bool {
        let fixed = |&var: &Var| Some(options(var)).filter(|values| !values.is_open());
        let count_fixed = |vars: &[Var], wanted: Values| {
            vars.iter().filter_map(fixed).filter(|value| value.meets(wanted)).count()
        };
        let reach = |vars: &[Var]| {
            let sum = |end: fn(Values) -> Value| {
                vars.iter().map(|&it| i32::from(end(options(it)))).sum::<i32>()
            };
            (sum(Values::lowest), sum(Values::highest))
        };
        match self {
            Requirement::Distinct(vars) => {
                Tally::of(vars.iter().filter_map(fixed)).twice.is_empty()
            }
            Requirement::Within { vars, values } => {
                vars.iter().all(|&it| options(it).meets(*values))
            }
            &Requirement::Pair { vars: [a, b], ref relation } => {
                relation.partners(0, options(a)).meets(options(b))
            }
            Requirement::Sum { plus, minus, total } => {
                let ((least, most), (least_minus, most_minus)) = (reach(plus), reach(minus));
                (least - most_minus..=most - least_minus).contains(total)
            }
            Requirement::Run(vars) => {
                let values: Values = vars.iter().filter_map(fixed).collect();
                usize::from(values.highest()) < usize::from(values.lowest()) + vars.len()
            }
            Requirement::Sandwich { vars, total } => {
                let crusts = Values::from_iter([1, vars.len() as Value]);
                let mut parts = vars.split(|&var| count_fixed(&[var], crusts) == 1);
                let filling = parts.nth(1).filter(|_| parts.next().is_some());
                filling.map(reach).is_none_or(|(least, most)| (least..=most).contains(total))
            }
            Requirement::Automaton(automaton) => automaton.layers(options).all(|it| !it.is_empty()),
            Requirement::Diagram { vars, diagram, .. } => {
                diagram.has_path(vars.iter().map(|&it| options(it)))
            }
            Requirement::Formula { vars, formula } => {
                !formula.evaluate(vars.iter().map(|&it| options(it))).is_false(formula.root)
            }
            Requirement::Count { vars, quotas } => {
                let lacking = |quota: &Quota| match count_fixed(vars, quota.values) {
                    found if quota.allows(found) => Some(0),
                    found => quota.least.checked_sub(found),
                };
                let open = vars.iter().filter(|&&var| options(var).is_open()).count();
                quotas.iter().map(lacking).sum::<Option<usize>>().is_some_and(|it| it <= open)
            }
            Requirement::SameValues([first, second]) => {
                let values: Values = first.iter().chain(second).filter_map(fixed).collect();
                let needed = |value| count_fixed(first, value).max(count_fixed(second, value));
                values.iter().map(Values::only).map(needed).sum::<usize>() <= first.len()
            }
            Requirement::Connected(graph) => {
                graph.joins(|it| it.is_sure(options), |it| it.is_possible(options))
            }
            Requirement::Partition(partition) => partition.may_hold(options),
            Requirement::Any(alternatives) => alternatives.iter().any(|it| it.may_hold(options)),
            Requirement::All(parts) => parts.iter().all(|it| it.may_hold(options)),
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
