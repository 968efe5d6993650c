//! A graph that is to be cut into connected parts of one size.

use super::{Condition, Graph, Tally, Value, Values, Var};

/// The parts are numbered from 1, in the order in which the nodes first have them.
#[derive(Clone, Debug)]
pub struct Partition {
    /// For each node, the variable that holds the number of its part.
    pub labels: Vec<Var>,
    pub edges: Vec<[usize; 2]>,
    /// The number of nodes in each part. It divides the number of nodes.
    pub size: usize,
    /// For each node or for none, a variable. Those of one part all differ.
    pub contents: Vec<Var>,
}

impl Partition {
    /// The propagator keeps a set of nodes in one number.
    pub const MAX_NODES: usize = u128::BITS as usize;

    pub fn vars(&self) -> Vec<Var> {
        [self.labels.as_slice(), &self.contents].concat()
    }

    pub(crate) fn parts(&self) -> Values {
        Values::all(self.labels.len() / self.size)
    }

    /// The nodes of one part.
    pub(crate) fn graph(&self, part: Value) -> Graph {
        let is_in_part = |&var: &Var| Condition { var, values: Values::only(part) };
        let edges = self.edges.iter().map(|&ends| (ends, Condition::ALWAYS));
        Graph::new(self.labels.iter().map(is_in_part).collect(), edges)
    }

    pub(super) fn may_hold(&self, options: &impl Fn(Var) -> Values) -> bool {
        let first_place = |part| self.labels.iter().position(|&it| options(it).contains(part));
        let is_fixed = self.labels.iter().all(|&var| !options(var).is_open());
        let may_be_part = |part: Value| {
            let (graph, only) = (self.graph(part), Values::only(part));
            let count = |test: &dyn Fn(Condition) -> bool| {
                graph.nodes.iter().filter(|&&node| test(node)).count()
            };
            let members =
                self.labels.iter().zip(&self.contents).filter(|it| options(*it.0) == only);
            let contents = members.map(|(_, &var)| options(var)).filter(|it| !it.is_open());
            (count(&|it| it.is_sure(options))..=count(&|it| it.is_possible(options)))
                .contains(&self.size)
                && graph.joins(|it| it.is_sure(options), |it| it.is_possible(options))
                && Tally::of(contents).twice.is_empty()
        };
        self.parts().iter().all(may_be_part)
            && (!is_fixed || self.parts().iter().map(first_place).is_sorted())
    }
}
