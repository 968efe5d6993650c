//! The nodes of a graph that are there hang together.
//!
//! One depth-first walk from a node that is surely there finds all that can be known of that: what it
//! cannot reach is absent, and a node or an edge that alone leads to a sure node is there.

use std::sync::Arc;

use super::{Conflict, Domains, Narrowed, Propagator};
use crate::{Condition, Graph};

pub(super) fn propagator(graph: Arc<Graph>) -> Propagator {
    let cost = 2 * graph.nodes.len();
    Propagator { cost, ..Propagator::new(&graph.vars(), move |_, it| narrow(&graph, it)) }
}

fn narrow(graph: &Graph, domains: &mut Domains) -> Narrowed {
    let Some(root) = graph.nodes.iter().position(|it| it.is_sure(|var| domains[var])) else {
        return Ok(());
    };
    let ranks = vec![0; graph.nodes.len()];
    let mut walk = Walk { graph, domains, ranks, visited: 0, needed: Vec::new() };
    walk.visit(root, root);
    let Walk { ranks, needed, .. } = walk;
    for (node, _) in graph.nodes.iter().zip(ranks).filter(|&(_, rank)| rank == 0) {
        if *node == Condition::ALWAYS {
            return Err(Conflict);
        }
        domains.remove(node.var, node.values)?;
    }
    needed.into_iter().try_for_each(|it| domains.keep(it.var, it.values))
}

struct Walk<'a> {
    graph: &'a Graph,
    domains: &'a Domains,
    /// For each node, its place in the walk from 1, or 0 if it has not been reached.
    ranks: Vec<u32>,
    visited: u32,
    needed: Vec<Condition>,
}

/// What lies beyond a node of the walk, with the node itself.
struct Subtree {
    /// The lowest rank to which it has an edge.
    lowest: u32,
    has_sure_node: bool,
}

impl Walk<'_> {
    fn visit(&mut self, node: usize, parent: usize) -> Subtree {
        let (graph, domains) = (self.graph, self.domains);
        let options = |var| domains[var];
        self.visited += 1;
        let rank = self.visited;
        self.ranks[node] = rank;
        let mut own = Subtree { lowest: rank, has_sure_node: graph.nodes[node].is_sure(options) };
        for &(to, edge) in &graph.edges[node] {
            if to == parent || !edge.is_possible(options) || !graph.nodes[to].is_possible(options) {
                continue;
            }
            if self.ranks[to] != 0 {
                own.lowest = own.lowest.min(self.ranks[to]);
                continue;
            }
            let beyond = self.visit(to, node);
            if beyond.has_sure_node {
                self.needed.extend((beyond.lowest >= rank).then_some(graph.nodes[node]));
                self.needed.extend((beyond.lowest > rank).then_some(edge));
            }
            own.lowest = own.lowest.min(beyond.lowest);
            own.has_sure_node |= beyond.has_sure_node;
        }
        own
    }
}
