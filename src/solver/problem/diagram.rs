//! A decision diagram: the ways to fill some variables, as the paths through a graph.

use std::hash::Hash;

use arrayvec::ArrayVec;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{MAX_VALUE, Value, Values};

/// Each path takes one edge for each variable, and ends at [`Diagram::END`].
#[derive(Debug)]
pub struct Diagram {
    /// None if there is no way to fill the variables.
    pub root: Option<u32>,
    /// For each node, the index of its first edge. A last entry marks the end of the edges.
    first_edges: Vec<u32>,
    edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edge {
    pub to: u32,
    pub values: Values,
}

impl Diagram {
    pub const END: u32 = 0;

    /// Follows a state machine along variables with these `domains`. `step` gives the state after the value at
    /// an index, or none if the rule is broken by then.
    pub fn explore<State: Copy + Eq + Hash>(
        domains: &[Values],
        start: State,
        step: impl FnMut(State, usize, Value) -> Option<State>,
    ) -> Diagram {
        let (builder, nodes) = (DiagramBuilder::default(), FxHashMap::default());
        let mut explorer = Explorer { builder, nodes, domains, step };
        let root = explorer.node(start, 0);
        explorer.builder.finish(root)
    }

    pub fn node_count(&self) -> usize {
        self.first_edges.len() - 1
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    #[inline]
    pub fn edges(&self, node: u32) -> &[Edge] {
        let node = node as usize;
        &self.edges[self.first_edges[node] as usize..self.first_edges[node + 1] as usize]
    }

    /// Whether some path takes one of the `options` for each variable.
    pub(super) fn has_path(&self, options: impl Iterator<Item = Values>) -> bool {
        let step = |nodes: FxHashSet<u32>, values| {
            let edges = nodes.into_iter().flat_map(|node| self.edges(node));
            edges.filter(|edge| edge.values.meets(values)).map(|edge| edge.to).collect()
        };
        !options.fold(FxHashSet::from_iter(self.root), step).is_empty()
    }

    /// Whether every way to fill variables with these domains is a path.
    pub fn allows_all(&self, domains: &[Values]) -> bool {
        let only_edge = |node, values: &Values| match *self.edges(node) {
            [edge] if edge.values == *values => Some(edge.to),
            _ => None,
        };
        self.root.and_then(|root| domains.iter().try_fold(root, only_edge)).is_some()
    }
}

/// Builds a diagram from its end, so that nodes with the same future become one.
#[derive(Default)]
pub struct DiagramBuilder {
    nodes: FxHashMap<Box<[Edge]>, u32>,
    first_edges: Vec<u32>,
    edges: Vec<Edge>,
}

/// The edges of a node that is being built.
#[derive(Default)]
pub struct Edges(ArrayVec<Edge, MAX_VALUE>);

impl Edges {
    /// Values that lead to the same node share an edge.
    #[inline]
    pub fn add(&mut self, value: Value, to: u32) {
        match self.0.iter_mut().find(|edge| edge.to == to) {
            Some(edge) => edge.values |= Values::only(value),
            None => self.0.push(Edge { to, values: Values::only(value) }),
        }
    }
}

impl DiagramBuilder {
    /// None for a dead end.
    #[inline]
    pub fn node(&mut self, Edges(edges): &Edges) -> Option<u32> {
        if edges.is_empty() {
            return None;
        }
        if let Some(&known) = self.nodes.get(edges.as_slice()) {
            return Some(known);
        }
        self.first_edges.push(self.edges.len() as u32);
        self.edges.extend_from_slice(edges);
        let node = self.first_edges.len() as u32;
        self.nodes.insert(edges.as_slice().into(), node);
        Some(node)
    }

    pub fn finish(self, root: Option<u32>) -> Diagram {
        // The end is the first node, and has no edges.
        let first_edges = [&[0], self.first_edges.as_slice(), &[self.edges.len() as u32]].concat();
        Diagram { root, first_edges, edges: self.edges }
    }
}

struct Explorer<'a, State, Step> {
    builder: DiagramBuilder,
    nodes: FxHashMap<(State, usize), Option<u32>>,
    domains: &'a [Values],
    step: Step,
}

impl<State: Copy + Eq + Hash, Step: FnMut(State, usize, Value) -> Option<State>>
    Explorer<'_, State, Step>
{
    fn node(&mut self, state: State, index: usize) -> Option<u32> {
        if index == self.domains.len() {
            return Some(Diagram::END);
        }
        if let Some(&known) = self.nodes.get(&(state, index)) {
            return known;
        }
        let (mut edges, mut last) = (Edges::default(), (None, None));
        for value in self.domains[index].iter() {
            let next = (self.step)(state, index, value);
            if next != last.0 {
                last = (next, next.and_then(|next| self.node(next, index + 1)));
            }
            last.1.into_iter().for_each(|to| edges.add(value, to));
        }
        let node = self.builder.node(&edges);
        self.nodes.insert((state, index), node);
        node
    }
}
