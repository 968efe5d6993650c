//! Connectivity and partitions as clauses.

use super::{Encoded, Encoding};
use crate::sat::Lit;
use crate::{Graph, Partition, Values};

impl Encoding<'_> {
    pub(super) fn connected_if(&mut self, guard: Lit, graph: &Graph) {
        let graph = graph.map(|condition| self.holds(condition.var, condition.values));
        self.clauses.connect_if(guard, graph);
    }

    /// A literal that is true exactly if the true nodes of a lattice form one area.
    pub(super) fn is_connected(&mut self, nodes: Vec<Lit>, columns: usize) -> Lit {
        let (graph, is_connected) = (Graph::lattice(nodes, columns, self.truth), self.fresh());
        // If they do not, they fall into two sides with no edge between them.
        let sides = Vec::from_iter(graph.nodes.iter().map(|_| self.fresh()));
        for (node, edges) in graph.edges.iter().enumerate() {
            for &(to, _) in edges {
                let are_there = [!graph.nodes[node], !graph.nodes[to]];
                self.add_if(!is_connected, are_there.into_iter().chain([!sides[node], sides[to]]));
            }
        }
        for is_first in [true, false] {
            let is_on_side = |(&node, &side): (&Lit, &Lit)| self.all([node, side ^ is_first]);
            let members = Vec::from_iter(graph.nodes.iter().zip(&sides).map(is_on_side));
            self.add_if(!is_connected, members);
        }
        self.clauses.connect_if(is_connected, graph);
        is_connected
    }

    pub(super) fn partition_if(&mut self, guard: Lit, partition: &Partition) -> Encoded {
        let Partition { labels, size, contents, .. } = partition;
        let values = self.values(contents);
        labels.iter().for_each(|&var| self.within_if(guard, var, partition.parts()));
        for part in partition.parts().iter() {
            self.connected_if(guard, &partition.graph(part));
            let mut has_previous = if part == 1 { self.truth } else { !self.truth };
            for &var in labels {
                self.add_if(guard, [!self.is(var, part), has_previous]);
                has_previous = self.any([has_previous, self.is(var, part - 1)]);
            }
            for value in values.iter() {
                let is_here =
                    |(&label, &var)| self.all([self.is(label, part), self.is(var, value)]);
                let places = Vec::from_iter(labels.iter().zip(contents).map(is_here));
                self.at_most_one_if(guard, &places);
                if values.len() == *size {
                    self.add_if(guard, places);
                }
            }
            // With each value once, it has the right size already.
            if values.len() != *size {
                let size = *size as i64;
                let count = self.count(labels, Values::only(part), size - 1..=size + 1)?;
                self.add_if(guard, [self.equals(count, size)]);
            }
            self.make_room(0)?;
        }
        Ok(())
    }
}
