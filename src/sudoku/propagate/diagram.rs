//! An automaton, unrolled into a graph with one layer of edges for each cell. A digit stays if it is
//! on some path from the start to the end.

use std::cell::RefCell;

use super::{Conflict, Domains, Outcome, Propagator};
use crate::sudoku::{Automaton, Digits, Rules};

#[derive(Debug)]
pub(super) struct Diagram {
    cells: Vec<usize>,
    /// The edges of each cell. The start is node 0, and every edge of the last cell leads to node 1.
    layers: Vec<Vec<Edge>>,
    nodes: usize,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    from: u32,
    to: u32,
    digits: Digits,
}

const START: u32 = 0;
const END: u32 = 1;

impl Diagram {
    /// Builds it backwards, so that states with the same future become one node.
    pub(super) fn new(automaton: &Automaton, rules: &Rules) -> Diagram {
        let all = Digits::all(rules.size);
        let states: Vec<_> = automaton.layers(|_| all).collect();
        let mut node_of: Vec<Option<u32>> = vec![Some(END); states[states.len() - 1].len()];
        let (mut layers, mut nodes) = (Vec::new(), END + 1);
        for index in (0..automaton.cells.len()).rev() {
            let mut known: rustc_hash::FxHashMap<Vec<Option<u32>>, u32> = Default::default();
            let mut edges: Vec<Edge> = Vec::new();
            let mut node_for = |&state: &_| {
                let target = |digit| {
                    let next = automaton.step(state, index, digit)?;
                    node_of[states[index + 1].binary_search(&next).ok()?]
                };
                let targets: Vec<Option<u32>> = all.iter().map(target).collect();
                targets.iter().any(Option::is_some).then(|| {
                    *known.entry(targets).or_insert_with_key(|targets| {
                        let from = if index == 0 { START } else { nodes };
                        nodes += 1;
                        add_edges(from, all, targets, &mut edges);
                        from
                    })
                })
            };
            node_of = states[index].iter().map(&mut node_for).collect();
            layers.push(edges);
        }
        layers.reverse();
        Diagram { cells: automaton.cells.clone(), layers, nodes: nodes as usize }
    }
}

/// Digits that lead to the same node share an edge.
fn add_edges(from: u32, all: Digits, targets: &[Option<u32>], edges: &mut Vec<Edge>) {
    let first = edges.len();
    for (digit, &to) in all.iter().zip(targets) {
        let (Some(to), digits) = (to, Digits::only(digit)) else { continue };
        match edges[first..].iter_mut().find(|edge| edge.to == to) {
            Some(edge) => edge.digits |= digits,
            None => edges.push(Edge { from, to, digits }),
        }
    }
}

impl Propagator for Diagram {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains) -> Outcome {
        const REACHED: u8 = 1;
        const ON_A_PATH: u8 = 2;
        thread_local! {
            static MARKS: RefCell<Vec<u8>> = RefCell::default();
        }
        MARKS.with_borrow_mut(|marks| {
            marks.clear();
            marks.resize(self.nodes, 0);
            marks[START as usize] = REACHED;
            for (edges, &cell) in self.layers.iter().zip(&self.cells) {
                let digits = domains[cell];
                for edge in edges {
                    marks[edge.to as usize] |=
                        marks[edge.from as usize] & u8::from(edge.digits.meets(digits));
                }
            }
            if marks[END as usize] == 0 {
                return Err(Conflict);
            }
            marks[END as usize] |= ON_A_PATH;
            for (edges, &cell) in self.layers.iter().zip(&self.cells).rev() {
                let (digits, mut supported) = (domains[cell], Digits::NONE);
                for edge in edges {
                    let is_used = (marks[edge.to as usize] >= ON_A_PATH)
                        & (marks[edge.from as usize] != 0)
                        & edge.digits.meets(digits);
                    marks[edge.from as usize] |= u8::from(is_used) * ON_A_PATH;
                    supported |= Digits(edge.digits.0 * u32::from(is_used));
                }
                domains.keep(cell, supported)?;
            }
            Ok(())
        })
    }
}
