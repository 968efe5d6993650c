//! Cells that all differ, and what follows when a digit must be among them.

use std::collections::BTreeMap;

use super::{Conflict, Domains, Outcome, Propagator};
use crate::base::bits;
use crate::sudoku::{Digits, Rules, Unit};

/// Cells that all see each other.
#[derive(Debug)]
pub(crate) struct Group {
    pub(crate) cells: Vec<usize>,
    common_peers: Vec<CommonPeers>,
}

/// Cells outside a group that see the same two or more of its members.
#[derive(Debug)]
struct CommonPeers {
    cells: Vec<usize>,
    /// The members that they do not see.
    unseen: Vec<usize>,
}

impl Group {
    pub(crate) fn new(cells: Vec<usize>, rules: &Rules) -> Group {
        // For each cell outside, a bitset of the members that it sees.
        let mut seen = vec![0_u64; rules.cell_count()];
        for (index, &cell) in cells.iter().enumerate() {
            for &peer in rules.peers(cell) {
                seen[peer] |= 1 << index;
            }
        }
        for &cell in &cells {
            seen[cell] = 0;
        }
        let mut classes: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
        for (outsider, &members) in seen.iter().enumerate() {
            if members.count_ones() >= 2 {
                classes.entry(members).or_default().push(outsider);
            }
        }
        let all = (1 << cells.len()) - 1;
        let common_peers = classes.into_iter().map(|(members, outsiders)| CommonPeers {
            cells: outsiders,
            unseen: bits(all & !members).map(|index| cells[index]).collect(),
        });
        Group { common_peers: common_peers.collect(), cells }
    }

    /// Whether the open cells might hold `set`. If so, adds what each would hold to `supported`.
    #[inline]
    pub(crate) fn fit(&self, set: Digits, domains: &Domains, supported: &mut [Digits]) -> bool {
        let open = || {
            self.cells
                .iter()
                .enumerate()
                .filter(|&(_, &cell)| domains[cell].is_open())
                .map(|(index, &cell)| (index, domains[cell] & set))
        };
        let mut once = Digits::NONE;
        let mut twice = Digits::NONE;
        let mut forced = Digits::NONE;
        for (_, digits) in open() {
            if !digits.is_open() {
                if digits.is_subset(forced) {
                    return false;
                }
                forced |= digits;
            }
            twice |= once & digits;
            once |= digits;
        }
        if once != set {
            return false;
        }
        for (index, digits) in open() {
            supported[index] |= match digits - twice {
                Digits::NONE if digits.is_open() => digits - forced,
                Digits::NONE => digits,
                only_here => only_here,
            };
        }
        true
    }

    /// Narrows each open cell to its `supported` digits.
    #[inline]
    pub(crate) fn keep_open(&self, supported: &[Digits], domains: &mut Domains) -> Outcome {
        for (&cell, &digits) in self.cells.iter().zip(supported) {
            if domains[cell].is_open() {
                domains.keep(cell, digits)?;
            }
        }
        Ok(())
    }

    /// Each of `required` stands in one of these cells.
    pub(crate) fn require(&self, required: Digits, domains: &mut Domains) -> Outcome {
        place_hidden_singles(&self.cells, required, domains)?;
        self.lock(required, domains)
    }

    /// Takes a required digit from the cells that see all of its places.
    fn lock(&self, required: Digits, domains: &mut Domains) -> Outcome {
        for common_peers in &self.common_peers {
            let confined = required - domains.union(&common_peers.unseen);
            if !confined.is_empty() {
                for &cell in &common_peers.cells {
                    domains.remove(cell, confined)?;
                }
            }
        }
        Ok(())
    }
}

#[inline]
fn place_hidden_singles(cells: &[usize], required: Digits, domains: &mut Domains) -> Outcome {
    let mut once = Digits::NONE;
    let mut twice = Digits::NONE;
    let mut open = Digits::NONE;
    for &cell in cells {
        let digits = domains[cell];
        twice |= once & digits;
        once |= digits;
        open |= if digits.is_open() { digits } else { Digits::NONE };
    }
    if !required.is_subset(once) {
        return Err(Conflict);
    }
    let singles = (required & open) - twice;
    if singles.is_empty() {
        return Ok(());
    }
    cells.iter().try_for_each(|&cell| match domains[cell] & singles {
        Digits::NONE => Ok(()),
        own if own.is_open() => Err(Conflict),
        own => domains.keep(cell, own),
    })
}

#[derive(Debug)]
pub(super) struct HiddenSingles(Vec<usize>);

impl HiddenSingles {
    pub(super) fn new(house: &Unit) -> HiddenSingles {
        HiddenSingles(house.cells.clone())
    }
}

impl Propagator for HiddenSingles {
    fn cells(&self) -> &[usize] {
        &self.0
    }

    fn narrow(&self, domains: &mut Domains) -> Outcome {
        place_hidden_singles(&self.0, Digits::all(self.0.len()), domains)
    }
}

/// Pointing and claiming, for any house.
#[derive(Debug)]
pub(super) struct LockedDigits(Group);

impl LockedDigits {
    pub(super) fn new(house: &Unit, rules: &Rules) -> LockedDigits {
        LockedDigits(Group::new(house.cells.clone(), rules))
    }
}

impl Propagator for LockedDigits {
    fn cells(&self) -> &[usize] {
        &self.0.cells
    }

    fn narrow(&self, domains: &mut Domains) -> Outcome {
        let LockedDigits(group) = self;
        let all = || group.cells.iter().map(|&cell| domains[cell]);
        let open: Digits = all().filter(|digits| digits.is_open()).collect();
        let fixed: Digits = all().filter(|digits| !digits.is_open()).collect();
        group.lock(open - fixed, domains)
    }
}
