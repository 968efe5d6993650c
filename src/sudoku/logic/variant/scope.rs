//! The clues that are looked at together.

use std::collections::BTreeSet;

use super::clues::{Clues, each_once};
use crate::Rules;

/// So many of the clues at a cell, or in a house, are paired with each other.
const MAX_PAIRED: usize = 12;
/// The most clues that a person could juggle together with a house.
const MAX_IN_HOUSE: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Scope {
    /// The indices of the clues.
    pub(super) clues: Vec<usize>,
    /// The index of a house that has to be filled along with them.
    pub(super) house: Option<usize>,
    pub(super) cells: Vec<usize>,
}

impl Scope {
    pub(super) fn new(indices: Vec<usize>, clues: &Clues) -> Scope {
        let cells = each_once(indices.iter().flat_map(|&it| clues.all[it].cells.iter().copied()));
        Scope { clues: indices, house: None, cells }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grouping {
    /// One constraint.
    Single,
    /// Two that have a cell in common, or a whole chain of such.
    Linked,
    /// Two that compete for the digits of a house.
    Neighbours,
    /// A house with one of the constraints in it, or with all of them.
    House,
}

impl Grouping {
    pub(super) const COUNT: usize = 4;

    /// A scope with more empty cells is too much to take in.
    pub(super) fn most_open_cells(self, highest: usize) -> usize {
        if self == Grouping::Single { 3 * highest } else { highest + 3 }
    }

    /// The smallest come first.
    pub(super) fn scopes(self, clues: &Clues, rules: &Rules) -> Vec<Scope> {
        let scope = |indices| Scope::new(indices, clues);
        let stated = (0..clues.all.len()).filter(|&index| clues.all[index].is_whole_constraint());
        let in_houses = || rules.houses().map(|house| inside(clues, &house.cells));
        let mut scopes: Vec<Scope> = match self {
            Grouping::Single => return stated.map(|index| scope(vec![index])).collect(),
            Grouping::Linked => {
                let mut groups =
                    pairs((0..rules.variable_count()).map(|cell| at(clues, cell).collect()));
                groups.extend(chains(clues));
                groups.into_iter().map(scope).collect()
            }
            Grouping::Neighbours => pairs(in_houses()).into_iter().map(scope).collect(),
            Grouping::House => {
                let houses = rules.houses().zip(in_houses()).enumerate();
                let scopes = houses.flat_map(|(index, (house, inside))| {
                    let mut groups = Vec::from_iter(inside.iter().map(|&it| vec![it]));
                    groups.extend((2..=MAX_IN_HOUSE).contains(&inside.len()).then_some(inside));
                    groups.into_iter().map(scope).map(move |Scope { clues, cells, .. }| {
                        let cells = each_once(cells.into_iter().chain(house.cells.iter().copied()));
                        Scope { clues, house: Some(index), cells }
                    })
                });
                scopes.collect()
            }
        };
        scopes.sort_by_key(|scope| (scope.clues.len(), scope.cells.len()));
        scopes
    }
}

fn at(clues: &Clues, cell: usize) -> impl Iterator<Item = usize> {
    clues.at[cell]
        .iter()
        .copied()
        .filter(|&index| clues.all[index].is_whole_constraint())
        .take(MAX_PAIRED)
}

/// The clues that have at least two of these cells.
fn inside(clues: &Clues, cells: &[usize]) -> Vec<usize> {
    let mut indices = Vec::from_iter(cells.iter().flat_map(|&cell| at(clues, cell)));
    indices.sort_unstable();
    let repeated = indices.chunk_by(|a, b| a == b).filter(|run| run.len() >= 2);
    repeated.map(|run| run[0]).take(MAX_PAIRED).collect()
}

/// Each two clues that are in one of the lists.
fn pairs(lists: impl Iterator<Item = Vec<usize>>) -> BTreeSet<Vec<usize>> {
    let mut pairs = BTreeSet::new();
    for list in lists {
        for (index, &second) in list.iter().enumerate() {
            pairs.extend(list[..index].iter().map(|&first| vec![first, second]));
        }
    }
    pairs
}

/// The largest groups of clues that hang together by their cells.
fn chains(clues: &Clues) -> Vec<Vec<usize>> {
    let mut is_taken = vec![false; clues.all.len()];
    let mut chains = Vec::new();
    for start in (0..clues.all.len()).filter(|&index| clues.all[index].is_whole_constraint()) {
        let (mut chain, mut pending) = (Vec::new(), vec![start]);
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut is_taken[index], true) {
                chain.push(index);
                pending.extend(clues.all[index].cells.iter().flat_map(|&cell| at(clues, cell)));
            }
        }
        chains.extend((chain.len() > 2).then_some(chain));
    }
    chains
}
