//! A value stays if it is on some path through a decision diagram.

use std::cell::RefCell;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{Conflict, Domains, Group, Narrowed, Propagator};
use crate::{Diagram, Values, Var};

pub(super) fn paths(vars: &[Var], diagram: Arc<Diagram>) -> Propagator {
    let cost = vars.len() + (1 << (diagram.edge_count().max(1).ilog2() / 2));
    let paths = Propagator::new(vars, move |vars, domains| narrow(&diagram, vars, domains));
    Propagator { cost, ..paths }
}

fn narrow(diagram: &Diagram, vars: &[Var], domains: &mut Domains) -> Narrowed {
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

/// A value that every path has stands in one of the variables, which matters to their peers.
pub(super) fn required_values(group: Group, diagram: Arc<Diagram>) -> Propagator {
    let (vars, cost) = (group.vars.clone(), group.vars.len() + diagram.edge_count() / 4);
    let narrow = move |vars: &[Var], domains: &mut Domains| {
        let mut known = SmallVec::<[_; 256]>::from_elem(None, diagram.node_count());
        let required =
            required_from(diagram.root.ok_or(Conflict)?, &diagram, vars, domains, &mut known);
        group.require(required, domains)
    };
    Propagator { cost, ..Propagator::new(&vars, narrow) }
}

/// The values that all paths from the node have. With no path, that is every bit.
fn required_from(
    node: u32,
    diagram: &Diagram,
    vars: &[Var],
    domains: &Domains,
    known: &mut [Option<Values>],
) -> Values {
    let Some((&var, later)) = vars.split_first() else { return Values::NONE };
    let mut required = Values(u32::MAX);
    for edge in diagram.edges(node).iter().filter(|edge| edge.values.meets(domains[var])) {
        let own = Some(edge.values & domains[var]).filter(|it| !it.is_open()).unwrap_or_default();
        let rest = known[edge.to as usize];
        required &=
            own | rest.unwrap_or_else(|| required_from(edge.to, diagram, later, domains, known));
        if required.is_empty() {
            break;
        }
    }
    *known[node as usize].insert(required)
}

#[cfg(test)]
mod tests {
    use super::super::structure::Structure;
    use super::*;
    use crate::tests::with_groups;

    #[test]
    fn a_value_on_every_path_leaves_the_common_peers() {
        let problem = with_groups(vec![Values::all(9); 4], vec![vec![0, 1, 2, 3]]);
        // Three values whose product is a multiple of 7, and is odd.
        let diagram = Diagram::explore(&problem.domains[..3], false, |has_seven, index, value| {
            let has_seven = has_seven || value == 7;
            (value % 2 == 1 && (has_seven || index < 2)).then_some(has_seven)
        });
        let group = Group::new(vec![0, 1, 2], &Structure::new(&problem));
        let mut domains = Domains::new(problem.domains);
        assert_eq!(required_values(group, diagram.into()).narrow(&mut domains), Ok(()));
        assert_eq!(domains[3], Values::all(9) - Values::only(7));
    }
}
