//! A diagram of any size, of which only the part that the domains allow is visited.

use std::cell::RefCell;

use crate::{Conflict, Diagram, Domains, Narrowed, Values, Var};

pub(super) fn narrow(diagram: &Diagram, vars: &[Var], domains: &mut Domains) -> Narrowed {
    thread_local! {
        static WALK: RefCell<Walk> = RefCell::default();
    }
    let root = diagram.root.ok_or(Conflict)?;
    WALK.with_borrow_mut(|walk| {
        walk.start(diagram, vars, domains);
        if !walk.leads_to_end(diagram, root, 0) {
            return Err(Conflict);
        }
        vars.iter()
            .zip(&walk.layers)
            .try_for_each(|(&var, layer)| domains.remove(var, layer.unseen))
    })
}

/// A depth-first walk over the edges that the domains allow.
#[derive(Default)]
struct Walk {
    /// For each node that has been visited, whether it leads to the end.
    nodes: Vec<Option<bool>>,
    layers: Vec<Layer>,
    /// From this layer on, every value has been seen on a path.
    settled: usize,
}

struct Layer {
    values: Values,
    unseen: Values,
}

impl Walk {
    fn start(&mut self, diagram: &Diagram, vars: &[Var], domains: &Domains) {
        self.nodes.clear();
        self.nodes.resize(diagram.node_count(), None);
        self.nodes[Diagram::END as usize] = Some(true);
        self.layers.clear();
        let layer = |&var: &Var| Layer { values: domains[var], unseen: domains[var] };
        self.layers.extend(vars.iter().map(layer));
        self.settled = self.layers.len();
    }

    fn leads_to_end(&mut self, diagram: &Diagram, node: u32, depth: usize) -> bool {
        let (values, mut is_alive) = (self.layers[depth].values, false);
        for edge in diagram.edges(node).iter().filter(|edge| edge.values.meets(values)) {
            let has_news = self.settled > depth + 1 || edge.values.meets(self.layers[depth].unseen);
            if is_alive && !has_news {
                continue;
            }
            let known = self.nodes[edge.to as usize];
            if known.unwrap_or_else(|| self.leads_to_end(diagram, edge.to, depth + 1)) {
                is_alive = true;
                self.layers[depth].unseen -= edge.values;
                if self.settled == depth + 1 && self.layers[depth].unseen.is_empty() {
                    self.settled = depth;
                }
            }
        }
        self.nodes[node as usize] = Some(is_alive);
        is_alive
    }
}
