//! Connectivity, as a theory. It would take too many clauses to state, so each time that a graph falls
//! apart, the solver is told which cut has done it.

use batsat::{Lit, Theory, TheoryArg, lbool};

use crate::{Graph, Reached};

#[derive(Default)]
pub(super) struct Connectivity {
    /// Each graph is connected while its literal is true.
    pub(super) graphs: Vec<(Lit, Graph<Lit>)>,
    levels: usize,
    reached: Reached,
}

impl Connectivity {
    /// A clause that is false now: one of two nodes is absent, or something joins the area of one to
    /// the rest.
    fn broken_cut(&mut self, index: usize, value: impl Fn(Lit) -> lbool) -> Option<Vec<Lit>> {
        let ((guard, graph), reached) = (&self.graphs[index], &mut self.reached);
        let is_possible = |literal| value(literal) != lbool::FALSE;
        let mut sure = (0..graph.nodes.len()).filter(|&it| value(graph.nodes[it]) == lbool::TRUE);
        let first = sure.next().filter(|_| value(*guard) == lbool::TRUE)?;
        reached.reset(graph.nodes.len());
        graph.flood(first, is_possible, reached);
        let second = sure.find(|&node| !reached.has[node])?;
        let cut_around = |start| {
            reached.reset(graph.nodes.len());
            graph.flood(start, is_possible, reached);
            let ways_out = reached.in_order.iter().flat_map(|&node| &graph.edges[node]);
            let ways_out = ways_out.filter(|&&(to, _)| !reached.has[to]);
            let blocker = |&(to, edge): &(usize, Lit)| match is_possible(graph.nodes[to]) {
                true => edge,
                false => graph.nodes[to],
            };
            let mut cut = Vec::from_iter(ways_out.map(blocker));
            cut.extend([!*guard, !graph.nodes[first], !graph.nodes[second]]);
            cut.sort_unstable();
            cut.dedup();
            cut
        };
        [first, second].map(cut_around).into_iter().min_by_key(Vec::len)
    }
}

impl Theory for Connectivity {
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        let value = |literal: Lit| solver.value(literal.var()) ^ !literal.sign();
        if let Some(cut) = (0..self.graphs.len()).find_map(|index| self.broken_cut(index, value)) {
            solver.raise_conflict(&cut, false);
        }
    }

    fn final_check(&mut self, solver: &mut TheoryArg) {
        self.partial_check(solver);
    }

    fn create_level(&mut self) {
        self.levels += 1;
    }

    fn pop_levels(&mut self, count: usize) {
        self.levels -= count;
    }

    fn n_levels(&self) -> usize {
        self.levels
    }

    fn explain_propagation(&mut self, _: Lit) -> &[Lit] {
        unreachable!("it only raises conflicts")
    }
}
