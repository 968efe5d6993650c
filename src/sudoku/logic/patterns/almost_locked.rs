//! Almost locked sets: cells of a house with one digit to spare. If such a set loses any of its
//! digits, it must hold all the others.

use std::rc::Rc;

use base::{Budget, Stopped};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::logic::chains::{Chain, Group, StrongLink};
use crate::logic::step::{Effect, Flow, Reason, StepCollector};
use crate::logic::{Board, Candidate, subsets_within};
use crate::{Digit, Digits};

/// A large grid has too many large sets to look at.
const MAX_CELLS_IN_LARGE_GRIDS: usize = 4;

pub(crate) struct Set {
    pub cells: Vec<usize>,
    digits: Digits,
    /// The places of each digit, from the lowest digit.
    pub groups: Vec<Group>,
    /// The earlier sets that cannot hold some digits if this one does, in order, with those digits.
    restricted: Vec<(usize, Digits)>,
}

impl Set {
    /// The smallest come first.
    pub(crate) fn all(steps: &mut StepCollector) -> Result<Rc<[Set]>, Stopped> {
        if let Some(known) = &steps.sets {
            return Ok(known.clone());
        }
        let StepCollector { board, budget, .. } = *steps;
        let highest = board.rules.geometry.highest();
        let most = if highest <= 9 { highest - 1 } else { MAX_CELLS_IN_LARGE_GRIDS };
        let (mut sets, mut seen) = (Vec::new(), FxHashSet::default());
        for count in 1..=most {
            for house in &board.houses {
                let masks = board.candidate_masks(house.unit);
                budget.spend(highest.pow(2) as u64)?;
                subsets_within(&masks, count, count + 1, &mut |cells, mask| {
                    if Digits(mask).len() > count && seen.insert(cells.to_vec()) {
                        sets.push(Set::new(board, cells, Digits(mask)));
                    }
                    budget.spend(30 * count as u64)
                })?;
            }
        }
        Set::restrict(&mut sets, budget)?;
        Ok(steps.sets.insert(sets.into()).clone())
    }

    fn new(board: &Board, cells: &[usize], digits: Digits) -> Set {
        let group = |digit: Digit| {
            let places = cells.iter().copied().filter(|&cell| board.has((cell, digit)));
            Group::new(board, digit, places.collect())
        };
        let groups = Vec::from_iter(digits.iter().map(group));
        Set { cells: cells.to_vec(), digits, groups, restricted: Vec::new() }
    }

    fn restrict(sets: &mut [Set], budget: &Budget) -> Flow {
        // For each candidate, the sets so far whose places for its digit all see it.
        let mut seers: FxHashMap<Candidate, Vec<usize>> = FxHashMap::default();
        for index in 0..sets.len() {
            let mut clashes = Vec::new();
            for group in &sets[index].groups {
                let digit = group.node.digit;
                let likely =
                    seers.get(&(group.node.cells[0], digit)).map_or(&[][..], Vec::as_slice);
                budget.spend(likely.len() as u64)?;
                let others =
                    likely.iter().filter(|&&other| sets[other].group(digit).clashes(group));
                clashes.extend(others.map(|&other| (other, Digits::only(digit))));
                group.seen_with(group).for_each(|seen| seers.entry(seen).or_default().push(index));
            }
            clashes.sort_unstable();
            let by_set = clashes.chunk_by(|(a, _), (b, _)| a == b);
            sets[index].restricted =
                by_set.map(|own| (own[0].0, own.iter().map(|it| it.1).collect())).collect();
        }
        Ok(())
    }

    fn group(&self, digit: Digit) -> &Group {
        &self.groups[(self.digits & Digits::between(1, digit.into())).len() - 1]
    }

    /// The candidates among `digits` that see all their places in both sets.
    fn victims(&self, other: &Set, digits: Digits) -> Vec<Candidate> {
        let common = (digits & self.digits & other.digits).iter();
        common.flat_map(|digit| self.group(digit).seen_with(other.group(digit))).collect()
    }

    /// Without the first digit, the set has the second.
    fn link(&self, digits: [Digit; 2]) -> StrongLink {
        let ends = digits.map(|digit| self.group(digit).node.clone());
        StrongLink { ends, set: self.cells.clone() }
    }
}

/// Two sets that cannot both hold one digit, so that one of them holds all of its others.
pub(crate) fn xz(board: &Board, steps: &mut StepCollector) -> Flow {
    let sets = Set::all(steps)?;
    for b in sets.iter() {
        steps.budget.spend(b.restricted.len() as u64 * 4)?;
        for &(a, restricted) in &b.restricted {
            match restricted.len() {
                1 => offer_chain(board, steps, &[&sets[a], b], &[restricted.lowest()])?,
                _ => offer_doubly_linked(board, steps, [&sets[a], b], restricted)?,
            }
        }
    }
    Ok(())
}

/// Each set loses one of the two digits to the other, so both hold all the rest of theirs.
fn offer_doubly_linked(
    board: &Board,
    steps: &mut StepCollector,
    sets @ [a, b]: [&Set; 2],
    restricted: Digits,
) -> Flow {
    let (x, y) = (restricted.lowest(), restricted.highest());
    let shared = Digits::from_iter([x, y]);
    let mut eliminations = a.victims(b, shared);
    eliminations.extend(sets.iter().flat_map(|set| set.victims(set, set.digits - shared)));
    let cells = [a.cells.as_slice(), &b.cells].concat();
    steps.offer( &cells, Effect::Eliminate(eliminations), || {
        let text = format!(
            "The sets at {} and at {} can each do without only one digit, and they have just one {} \
             and one {} between them, which makes each hold all its other digits",
            board.cells_with(&a.cells, a.digits),
            board.cells_with(&b.cells, b.digits),
            board.digit(x),
            board.digit(y),
        );
        let chain = Chain { links: vec![a.link([y, x]), b.link([x, y])], is_loop: true };
        Reason { text, ..chain.reason(board) }
    })
}

/// Two sets that are each tied to a third, by different digits.
pub(crate) fn xy_wing(board: &Board, steps: &mut StepCollector) -> Flow {
    let sets = Set::all(steps)?;
    let mut ties: Vec<Vec<(&Set, Digit)>> = vec![Vec::new(); sets.len()];
    // Each wing is found when its largest set is added, so that small ones come first.
    for (index, newest) in sets.iter().enumerate() {
        for &(other_index, restricted) in &newest.restricted {
            let other = &sets[other_index];
            for digit in restricted.iter() {
                for (pivot, tied, wing) in [(other, other_index, newest), (newest, index, other)] {
                    steps.budget.spend(ties[tied].len() as u64 * 2)?;
                    for &(first, first_digit) in &ties[tied] {
                        if first_digit != digit && !std::ptr::eq(first, wing) {
                            let sets = [first, pivot, wing];
                            offer_chain(board, steps, &sets, &[first_digit, digit])?;
                        }
                    }
                    ties[tied].push((wing, digit));
                }
            }
        }
    }
    Ok(())
}

/// No set can hold the same one of `ties` as the next. So the first or the last holds each of the
/// other digits that those two have in common.
fn offer_chain(board: &Board, steps: &mut StepCollector, sets: &[&Set], ties: &[Digit]) -> Flow {
    let (first, last) = (sets[0], sets[sets.len() - 1]);
    let common = (first.digits & last.digits) - ties.iter().copied().collect();
    for digit in common.iter().filter(|&it| first.group(it).shares_victims(last.group(it))) {
        let eliminations = Vec::from_iter(first.group(digit).seen_with(last.group(digit)));
        let cells: Vec<usize> = sets.iter().flat_map(|set| set.cells.iter().copied()).collect();
        steps.offer(&cells, Effect::Eliminate(eliminations), || {
            let digits = [&[digit], ties, &[digit]].concat();
            let links =
                sets.iter().zip(digits.windows(2)).map(|(set, it)| set.link([it[0], it[1]]));
            Chain::open(links.collect()).reason(board)
        })?;
    }
    Ok(())
}
