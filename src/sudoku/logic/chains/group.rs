//! A node together with what it rules out, in a form that is quick to compare.

use base::bits;

use super::Node;
use crate::logic::{Board, Candidate};
use crate::{Digit, MAX_SIZE};

const WORDS: usize = (MAX_SIZE * MAX_SIZE).div_ceil(64);

#[derive(Clone)]
pub(crate) struct Group {
    pub node: Node,
    /// A bitset of the cells that have the digit as a candidate, and see all cells of the node.
    seen_by: [u64; WORDS],
}

impl Group {
    pub(crate) fn new(board: &Board, digit: Digit, cells: Vec<usize>) -> Group {
        let mut seen_by = [0; WORDS];
        let peers = board.rules.differences.common_peers(&cells);
        peers.filter(|&peer| peer < 64 * WORDS).for_each(|cell| {
            seen_by[cell / 64] |= u64::from(board.has((cell, digit))) << (cell % 64);
        });
        Group { node: Node { digit, cells }, seen_by }
    }

    /// Whether the candidate is false if this node is true.
    pub(super) fn rules_out(&self, (cell, digit): Candidate) -> bool {
        if digit == self.node.digit {
            self.seen_by[cell / 64] >> (cell % 64) & 1 == 1
        } else {
            matches!(self.node.cells[..], [only] if only == cell)
        }
    }

    /// Whether the two cannot both be true.
    pub(crate) fn clashes(&self, other: &Group) -> bool {
        other.node.cells.iter().all(|&cell| self.rules_out((cell, other.node.digit)))
    }

    /// The candidates for the digit of both groups that see all of their cells.
    pub(crate) fn seen_with(&self, other: &Group) -> impl Iterator<Item = Candidate> {
        (0..WORDS).flat_map(move |word| {
            let cells = bits(self.seen_by[word] & other.seen_by[word]);
            cells.map(move |bit| (word * 64 + bit, self.node.digit))
        })
    }

    /// Whether there are any of those.
    pub(crate) fn shares_victims(&self, other: &Group) -> bool {
        self.seen_by.iter().zip(&other.seen_by).fold(0, |any, (a, b)| any | a & b) != 0
    }

    /// The candidates that are false whichever of the two is true.
    pub(super) fn victims(&self, other: &Group, board: &Board) -> Vec<Candidate> {
        let rivals = board.rivals((self.node.cells[0], self.node.digit));
        rivals.filter(|&rival| self.rules_out(rival) && other.rules_out(rival)).collect()
    }
}
