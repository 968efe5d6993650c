//! A decision diagram as clauses, from which unit propagation learns as much as its propagator would.

use std::collections::BTreeMap;

use super::{Encoded, Encoding};
use crate::sat::Lit;
use crate::{Diagram, Values, Var};

impl Encoding<'_> {
    /// Each node and each edge gets a literal, which says that the path goes through it.
    pub(super) fn path_if(&mut self, guard: Lit, vars: &[Var], diagram: &Diagram) -> Encoded {
        let Some(root) = diagram.root else {
            self.add([!guard]);
            return Ok(());
        };
        let mut nodes = vec![(root, guard)];
        for &var in vars {
            let possible = self.values(&[var]);
            let (mut edges, mut arrivals) =
                (Vec::<(Values, Lit)>::new(), BTreeMap::<u32, Vec<Lit>>::new());
            for (node, is_reached) in nodes {
                let first = edges.len();
                for edge in diagram.edges(node).iter().filter(|edge| edge.values.meets(possible)) {
                    let (is_taken, allowed) = (self.fresh(), self.among(var, edge.values));
                    for &literal in &allowed {
                        self.add([!is_reached, !literal, is_taken]);
                    }
                    self.add_if(is_taken, allowed);
                    self.add_if(is_taken, [is_reached]);
                    edges.push((edge.values, is_taken));
                    arrivals.entry(edge.to).or_default().push(is_taken);
                }
                self.add_if(is_reached, edges[first..].iter().map(|edge| edge.1));
                self.make_room(0)?;
            }
            for value in possible.iter() {
                let carriers =
                    edges.iter().filter(|edge| edge.0.contains(value)).map(|edge| edge.1);
                self.add_if(guard, carriers.chain([!self.is(var, value)]));
            }
            nodes = arrivals.into_iter().map(|(node, edges)| (node, self.any(edges))).collect();
        }
        Ok(())
    }
}
