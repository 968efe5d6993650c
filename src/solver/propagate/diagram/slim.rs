//! A diagram with few nodes in each layer, which are all worked on at once.

use smallvec::SmallVec;
use wide::u16x16;

use crate::{Conflict, Diagram, Domains, Narrowed, Values, Var};

/// Some of the nodes of one layer, as a bitset.
type Nodes = u16;
const MAX_NODES: usize = Nodes::BITS as usize;

pub(super) struct Slim {
    /// For each variable, the moves that it can make.
    layers: Vec<Vec<Move>>,
}

/// What some values do, which all lead the same way from every node of a layer.
struct Move {
    values: Values,
    /// For each node of the layer, the one that it leads to.
    targets: u16x16,
    /// For each node of the next layer, those that lead to it.
    sources: u16x16,
}

impl Slim {
    /// None if some layer has too many nodes, or there is no path at all.
    pub(super) fn new(diagram: &Diagram) -> Option<Slim> {
        let (mut nodes, mut layers) = (vec![diagram.root?], Vec::new());
        while nodes != [Diagram::END] {
            let edges = || nodes.iter().flat_map(|&node| diagram.edges(node));
            let mut next = Vec::new();
            for edge in edges() {
                next.extend((!next.contains(&edge.to)).then_some(edge.to));
                (next.len() <= MAX_NODES).then_some(())?;
            }
            let mut moves = Vec::new();
            let mut rest: Values = edges().map(|edge| edge.values).collect();
            while !rest.is_empty() {
                moves.push(Move::of_lowest(rest, diagram, &nodes, &next));
                rest -= moves[moves.len() - 1].values;
            }
            layers.push(moves);
            nodes = next;
        }
        Some(Slim { layers })
    }

    /// Goes back from the end to see which nodes lead there, and then forward through those.
    pub(super) fn narrow(&self, vars: &[Var], domains: &mut Domains) -> Narrowed {
        let mut later = SmallVec::<[(Values, Nodes); 64]>::new();
        let mut alive = 1;
        for (moves, &var) in self.layers.iter().zip(vars).rev() {
            let values = domains[var];
            later.push((values, alive));
            let allowed = |it: &Move| it.targets & u16x16::splat(it.only_with(values, alive));
            alive = nonzero(moves.iter().fold(u16x16::ZERO, |all, it| all | allowed(it)));
            if alive == 0 {
                return Err(Conflict);
            }
        }
        let mut reached = 1;
        for ((moves, &var), &(values, alive)) in
            self.layers.iter().zip(vars).zip(later.iter().rev())
        {
            let (mut next, mut supported) = (0, Values::NONE);
            for own in moves {
                let ends =
                    nonzero(own.sources & u16x16::splat(reached)) & own.only_with(values, alive);
                supported |= if ends == 0 { Values::NONE } else { own.values };
                next |= ends;
            }
            domains.keep(var, supported)?;
            reached = next;
        }
        Ok(())
    }
}

impl Move {
    /// That of the lowest of these values, which leads from `nodes` to `next`.
    fn of_lowest(mut values: Values, diagram: &Diagram, nodes: &[u32], next: &[u32]) -> Move {
        let (lowest, mut targets, mut sources) = (values.lowest(), [0; MAX_NODES], [0; MAX_NODES]);
        for (from, &node) in nodes.iter().enumerate() {
            for edge in diagram.edges(node) {
                if edge.values.contains(lowest) {
                    let to = next.iter().take_while(|&&it| it != edge.to).count();
                    targets[from] = 1 << to;
                    sources[to] |= 1 << from;
                    values &= edge.values;
                } else {
                    values -= edge.values;
                }
            }
        }
        Move { values, targets: u16x16::new(targets), sources: u16x16::new(sources) }
    }

    /// The nodes if a variable with these values can make the move, or else none.
    #[inline]
    fn only_with(&self, values: Values, nodes: Nodes) -> Nodes {
        nodes * Nodes::from(self.values.meets(values))
    }
}

#[inline]
fn nonzero(lanes: u16x16) -> Nodes {
    !lanes.simd_eq(u16x16::ZERO).to_bitmask() as Nodes
}
