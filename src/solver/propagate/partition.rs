//! Connected parts of one size, in each of which no value repeats.
//!
//! Each part is looked at alone: its sure nodes must be joined with the few nodes that it still lacks,
//! which bounds how far it can reach, and it needs room for each of its values.

use std::sync::Arc;

use base::wide_bits;

use super::structure::Structure;
use super::{Conflict, Domains, Narrowed, Propagator};
use crate::{MAX_VALUE, Partition, Tally, Value, Values};

/// A bitset of nodes.
type Nodes = u128;

fn count(nodes: Nodes) -> usize {
    nodes.count_ones() as usize
}

fn first(nodes: Nodes) -> Nodes {
    nodes & nodes.wrapping_neg()
}

pub(super) fn propagator(partition: Arc<Partition>, structure: &Structure) -> Propagator {
    let mut by_distance = std::collections::BTreeMap::<usize, Nodes>::new();
    for &[a, b] in &partition.edges {
        *by_distance.entry(a.abs_diff(b)).or_default() |= 1 << a.min(b);
    }
    let values = structure.values(&partition.contents);
    let needed = if values.len() == partition.size { values } else { Values::NONE };
    let (vars, cost) = (partition.vars(), 4 * partition.labels.len());
    let parts = Parts { partition, shifts: by_distance.into_iter().collect(), needed };
    Propagator { cost, ..Propagator::new(&vars, move |_, domains| parts.narrow(domains)) }
}

struct Parts {
    partition: Arc<Partition>,
    /// For each distance between the numbers of two nodes, the lower ends of such edges.
    shifts: Vec<(usize, Nodes)>,
    /// The values that every part has, since there are no others to fill it with.
    needed: Values,
}

/// The nodes that surely belong to a part, and those that may. The second include the first.
#[derive(Clone, Copy, Default)]
struct Part {
    sure: Nodes,
    possible: Nodes,
}

impl Parts {
    fn narrow(&self, domains: &mut Domains) -> Narrowed {
        let labels = &self.partition.labels;
        self.keep_order(domains)?;
        let mut parts = [Part::default(); MAX_VALUE + 1];
        for (node, &var) in labels.iter().enumerate() {
            for label in domains[var].iter() {
                parts[usize::from(label)].possible |= 1 << node;
                parts[usize::from(label)].sure |= Nodes::from(!domains[var].is_open()) << node;
            }
        }
        for label in self.partition.parts().iter() {
            let before = parts[usize::from(label)];
            let mut part = before;
            self.keep_apart(&mut part, domains)?;
            self.keep_in_reach(&mut part)?;
            self.find_room(&mut part, domains)?;
            for node in wide_bits(before.possible & !part.possible) {
                domains.remove(labels[node], Values::only(label))?;
            }
            for node in wide_bits(part.sure & !before.sure) {
                domains.keep(labels[node], Values::only(label))?;
            }
        }
        Ok(())
    }

    /// No part starts before the one with the number below it.
    fn keep_order(&self, domains: &mut Domains) -> Narrowed {
        let labels = &self.partition.labels;
        let (mut highest, mut places) = (0, [0 as Nodes; MAX_VALUE + 1]);
        for (node, &var) in labels.iter().enumerate() {
            domains.keep(var, Values::all(usize::from(highest) + 1))?;
            // The part below this node's has started by now, and perhaps only one node can start it.
            let below: Value = domains[var].lowest() - 1;
            let only = places[usize::from(below)];
            if count(only) == 1 {
                domains.keep(labels[only.trailing_zeros() as usize], Values::only(below))?;
            }
            domains[var].iter().for_each(|label| places[usize::from(label)] |= 1 << node);
            highest = highest.max(domains[var].highest());
        }
        Ok(())
    }

    /// A value that a part has leaves its other nodes, and a node with no other value stays out.
    fn keep_apart(&self, part: &mut Part, domains: &mut Domains) -> Narrowed {
        let contents = &self.partition.contents;
        if contents.is_empty() {
            return Ok(());
        }
        let fixed =
            wide_bits(part.sure).map(|node| domains[contents[node]]).filter(|it| !it.is_open());
        let Tally { once: taken, twice: Values::NONE, .. } = Tally::of(fixed) else {
            return Err(Conflict);
        };
        if taken.is_empty() {
            return Ok(());
        }
        for var in wide_bits(part.sure).map(|node| contents[node]) {
            if domains[var].is_open() {
                domains.remove(var, taken)?;
            }
        }
        for node in wide_bits(part.possible & !part.sure) {
            part.possible &= !(Nodes::from(domains[contents[node]].is_subset(taken)) << node);
        }
        Ok(())
    }

    fn keep_in_reach(&self, part: &mut Part) -> Narrowed {
        let size = self.partition.size;
        let lacking = size.checked_sub(count(part.sure)).ok_or(Conflict)?;
        if part.sure == 0 {
            for area in self.areas(part.possible).filter(|&area| count(area) < size) {
                part.possible &= !area;
            }
        }
        for area in self.areas(part.sure) {
            let mut reach = area;
            for _ in 0..lacking {
                reach = self.around(reach) & part.possible;
                if self.around(reach) & part.sure & !reach != 0 {
                    reach = self.flood(reach, reach | part.sure);
                }
            }
            part.possible &= reach;
            if part.sure & !reach != 0 {
                return Err(Conflict);
            }
        }
        for area in self.areas(part.sure).filter(|_| lacking > 0) {
            let doors = self.around(area) & part.possible & !area;
            part.sure |= if count(doors) == 1 { doors } else { 0 };
        }
        match count(part.possible) {
            room if room < size => return Err(Conflict),
            room if room == size => part.sure = part.possible,
            _ => {}
        }
        Ok(())
    }

    /// A value with one place in the part goes there.
    fn find_room(&self, part: &mut Part, domains: &mut Domains) -> Narrowed {
        if self.needed.is_empty() {
            return Ok(());
        }
        let contents = &self.partition.contents;
        let Tally { once, twice, .. } =
            Tally::of(wide_bits(part.possible).map(|it| domains[contents[it]]));
        if !self.needed.is_subset(once) {
            return Err(Conflict);
        }
        for node in wide_bits(part.possible).filter(|_| once != twice) {
            match domains[contents[node]] - twice {
                Values::NONE => {}
                own if own.is_open() => return Err(Conflict),
                own => {
                    domains.keep(contents[node], own)?;
                    part.sure |= 1 << node;
                }
            }
        }
        Ok(())
    }

    /// The nodes with their neighbours.
    #[inline]
    fn around(&self, nodes: Nodes) -> Nodes {
        let moved = |&(by, lower): &(usize, Nodes)| (nodes & lower) << by | nodes >> by & lower;
        self.shifts.iter().map(moved).fold(nodes, |all, own| all | own)
    }

    fn flood(&self, mut area: Nodes, within: Nodes) -> Nodes {
        loop {
            match self.around(area) & within {
                same if same == area => return area,
                larger => area = larger,
            }
        }
    }

    /// The connected areas into which these nodes fall.
    fn areas(&self, mut nodes: Nodes) -> impl Iterator<Item = Nodes> {
        std::iter::from_fn(move || {
            let area = self.flood(first(nodes), nodes);
            nodes &= !area;
            (area != 0).then_some(area)
        })
    }
}
