//! A graph whose nodes and edges are there only while variables hold certain values.

use super::{Values, Var};

/// It holds while the variable has one of the values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    pub var: Var,
    pub values: Values,
}

impl Condition {
    pub const ALWAYS: Condition = Condition { var: 0, values: Values(!0) };

    #[inline]
    pub(crate) fn is_sure(self, options: impl Fn(Var) -> Values) -> bool {
        options(self.var).is_subset(self.values)
    }

    #[inline]
    pub(crate) fn is_possible(self, options: impl Fn(Var) -> Values) -> bool {
        options(self.var).meets(self.values)
    }
}

#[derive(Clone, Debug)]
pub struct Graph<Test = Condition> {
    pub nodes: Vec<Test>,
    /// For each node, its edges, each with the node at its other end.
    pub edges: Vec<Vec<(usize, Test)>>,
}

impl<Test: Copy> Graph<Test> {
    pub fn new(nodes: Vec<Test>, edges: impl IntoIterator<Item = ([usize; 2], Test)>) -> Self {
        let mut graph = Graph { edges: vec![Vec::new(); nodes.len()], nodes };
        for ([a, b], test) in edges {
            graph.edges[a].push((b, test));
            graph.edges[b].push((a, test));
        }
        graph
    }

    /// The nodes stand in rows of so many, and each has an edge to those beside, above and below it.
    pub fn lattice(nodes: Vec<Test>, columns: usize, always: Test) -> Self {
        let count = nodes.len();
        let level = (1..count).filter(|it| it % columns != 0).map(|it| [it - 1, it]);
        let upright = (columns..count).map(|it| [it - columns, it]);
        Graph::new(nodes, level.chain(upright).map(|ends| (ends, always)))
    }

    pub(crate) fn map<Other>(&self, mut change: impl FnMut(Test) -> Other) -> Graph<Other> {
        let nodes = self.nodes.iter().map(|&test| change(test)).collect();
        let mut changed =
            |own: &Vec<(usize, Test)>| own.iter().map(|&(to, test)| (to, change(test))).collect();
        Graph { nodes, edges: self.edges.iter().map(&mut changed).collect() }
    }

    /// Adds to `reached` what can be reached from `start` by nodes and edges that `pass`.
    pub(crate) fn flood(&self, start: usize, pass: impl Fn(Test) -> bool, reached: &mut Reached) {
        let mut next = reached.in_order.len();
        reached.add(start);
        while let Some(&node) = reached.in_order.get(next) {
            next += 1;
            for &(to, edge) in &self.edges[node] {
                if !reached.has[to] && pass(edge) && pass(self.nodes[to]) {
                    reached.add(to);
                }
            }
        }
    }

    /// Whether the nodes that are `wanted` are joined by nodes and edges that `pass`.
    pub(crate) fn joins(&self, wanted: impl Fn(Test) -> bool, pass: impl Fn(Test) -> bool) -> bool {
        let mut wanted = (0..self.nodes.len()).filter(|&node| wanted(self.nodes[node]));
        let Some(first) = wanted.next() else { return true };
        let mut reached = Reached::none_of(self.nodes.len());
        self.flood(first, pass, &mut reached);
        wanted.all(|node| reached.has[node])
    }
}

impl Graph {
    pub fn vars(&self) -> Vec<Var> {
        let edges = self.edges.iter().flatten().map(|(_, condition)| condition);
        let conditions = self.nodes.iter().chain(edges).filter(|&&it| it != Condition::ALWAYS);
        let mut vars = Vec::from_iter(conditions.map(|condition| condition.var));
        vars.sort_unstable();
        vars.dedup();
        vars
    }
}

/// Some nodes of a graph.
#[derive(Default)]
pub(crate) struct Reached {
    pub(crate) in_order: Vec<usize>,
    pub(crate) has: Vec<bool>,
}

impl Reached {
    fn none_of(count: usize) -> Reached {
        Reached { in_order: Vec::with_capacity(count), has: vec![false; count] }
    }

    pub(crate) fn reset(&mut self, count: usize) {
        self.in_order.clear();
        self.has.clear();
        self.has.resize(count, false);
    }

    fn add(&mut self, node: usize) {
        self.has[node] = true;
        self.in_order.push(node);
    }
}
