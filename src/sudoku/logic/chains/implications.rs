//! What follows from assuming that one candidate is true, or false.

use base::{Budget, Stopped};
use smallvec::{SmallVec, smallvec};

use super::nested;
use crate::logic::{Board, Candidate};
use crate::{Digits, MAX_SIZE};

/// How much each consequence may draw on the ones before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    /// Each follows from the one before, on the board as it stands.
    Static,
    /// Earlier removals count, but only of the one digit.
    OneDigit,
    /// All earlier removals count.
    Dynamic,
    /// So do the locked candidates, pairs and X-Wings that they leave.
    Patterns,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Claim {
    pub(super) candidate: Candidate,
    pub(super) holds: bool,
}

impl Claim {
    pub(super) fn truth(candidate: Candidate) -> Claim {
        Claim { candidate, holds: true }
    }

    pub(super) fn denial(candidate: Candidate) -> Claim {
        Claim { candidate, holds: false }
    }

    pub(super) fn cell(self) -> usize {
        let (cell, _) = self.candidate;
        cell
    }

    /// A number below [`Claim::count`].
    pub(super) fn index(self) -> usize {
        let (cell, digit) = self.candidate;
        (cell * (MAX_SIZE + 1) + usize::from(digit)) * 2 + usize::from(self.holds)
    }

    pub(super) fn count(board: &Board) -> usize {
        board.placed.len() * (MAX_SIZE + 1) * 2
    }

    pub(super) fn negated(self) -> Claim {
        Claim { holds: !self.holds, ..self }
    }
}

/// The claims that follow from the first, nearest first, each with those that it rests on.
#[derive(Clone, Debug, Default)]
pub(super) struct Implications {
    pub(super) claims: Vec<Claim>,
    /// For each claim, where its premises end in `premises`.
    ends: Vec<u32>,
    premises: Vec<u32>,
    /// The indices of the claims that follow from a pattern, each with its name.
    pub(super) patterns: Vec<(usize, &'static str)>,
    /// The indices of two claims that contradict each other.
    pub(super) contradictions: Vec<[usize; 2]>,
}

impl Implications {
    pub(super) fn assumption(&self) -> Claim {
        self.claims[0]
    }

    /// The indices of the claims from which the one at `index` follows at once.
    pub(super) fn premises(&self, index: usize) -> impl Iterator<Item = usize> + Clone {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.premises[start as usize..self.ends[index] as usize].iter().map(|&it| it as usize)
    }

    /// The indices of the claims that the one at `index` rests on, itself included, in order.
    pub(super) fn support(&self, index: usize) -> Vec<usize> {
        // Premises come first, so the highest bit that is left is never needed again.
        let mut pending: SmallVec<[u64; 8]> = smallvec![0; index / 64 + 1];
        pending[index / 64] = 1 << (index % 64);
        let mut support = Vec::with_capacity(32);
        while let Some(word) = pending.iter().rposition(|&word| word != 0) {
            let at = word * 64 + pending[word].ilog2() as usize;
            pending[word] ^= 1 << (at % 64);
            support.push(at);
            self.premises(at).for_each(|premise| pending[premise / 64] |= 1 << (premise % 64));
        }
        support.reverse();
        support
    }

    fn clear(&mut self) {
        self.claims.clear();
        self.ends.clear();
        self.premises.clear();
        self.patterns.clear();
        self.contradictions.clear();
    }

    /// The first claim from `cursor` on that is `wanted`. The cursor moves past it.
    fn next_claim(&self, cursor: &mut usize, wanted: impl Fn(&Claim) -> bool) -> Option<Claim> {
        self.claims[*cursor..].iter().copied().inspect(|_| *cursor += 1).find(wanted)
    }
}

pub(super) struct Propagation<'a> {
    start: &'a Board<'a>,
    /// The board less the candidates that have been shown false.
    board: Board<'a>,
    depth: Depth,
    found: Implications,
    /// For each claim, one more than its index in `found`, or 0.
    known: Vec<u32>,
}

impl<'a> Propagation<'a> {
    pub(super) fn new(board: &'a Board<'a>, depth: Depth) -> Propagation<'a> {
        let (found, known) = (Implications::default(), vec![0; Claim::count(board)]);
        Propagation { start: board, board: board.clone(), depth, found, known }
    }

    pub(super) fn follow(
        &mut self,
        assumption: Claim,
        budget: &Budget,
    ) -> Result<Implications, Stopped> {
        if self.depth != Depth::Static {
            self.board.candidates.copy_from_slice(&self.start.candidates);
            self.board.houses.copy_from_slice(&self.start.houses);
        }
        self.add(assumption, []);
        let mut next_true = 0;
        let mut next_false = 0;
        while self.found.contradictions.is_empty() {
            if let Some(claim) = self.found.next_claim(&mut next_true, |it| it.holds) {
                self.rule_out_rivals(claim);
            } else if let Some(claim) = self.found.next_claim(&mut next_false, |it| !it.holds) {
                self.find_singles(claim);
            } else if self.depth == Depth::Patterns {
                budget.spend(self.start.placed.len() as u64 * 20)?;
                let count_before = self.found.claims.len();
                self.find_patterns();
                if self.found.claims.len() == count_before {
                    break;
                }
            } else {
                break;
            }
        }
        for claim in &self.found.claims {
            self.known[claim.index()] = 0;
        }
        budget.spend(self.found.claims.len() as u64 * 8 + 50)?;
        // The copy is made in one go, and the room that has grown stays for the next assumption.
        let found = self.found.clone();
        self.found.clear();
        Ok(found)
    }

    fn add(&mut self, claim: Claim, premises: impl IntoIterator<Item = Claim>) {
        if self.known[claim.index()] != 0 {
            return;
        }
        let index = self.found.claims.len();
        let premises =
            premises.into_iter().filter_map(|premise| self.known[premise.index()].checked_sub(1));
        self.found.premises.extend(premises);
        self.found.ends.push(self.found.premises.len() as u32);
        self.found.claims.push(claim);
        self.known[claim.index()] = index as u32 + 1;
        if self.depth != Depth::Static
            && let Some(opposite) = self.known[claim.negated().index()].checked_sub(1)
        {
            self.found.contradictions.push([opposite as usize, index]);
        }
    }

    fn rule_out_rivals(&mut self, claim: Claim) {
        let (_, digit) = claim.candidate;
        for rival @ (_, rival_digit) in self.start.rivals(claim.candidate) {
            if self.depth != Depth::OneDigit || rival_digit == digit {
                self.add(Claim::denial(rival), [claim]);
            }
        }
    }

    fn find_singles(&mut self, claim: Claim) {
        let start = self.start;
        let (cell, digit) = claim.candidate;
        let left = self.board.candidates[cell] - Digits::only(digit);
        if left.len() == 1 && self.depth != Depth::OneDigit {
            let gone = (start.candidates[cell] - left).iter();
            let premises = gone.map(|other| Claim::denial((cell, other)));
            self.add(Claim::truth((cell, left.lowest())), premises);
        }
        for index in start.house_indices(cell) {
            if let Some(only) = self.board.houses[index].conjugate_of(claim.candidate) {
                let gone = start.houses[index].cells_for(digit).filter(|&other| other != only);
                let premises = gone.map(|other| Claim::denial((other, digit)));
                self.add(Claim::truth((only, digit)), premises);
            }
        }
        if self.depth != Depth::Static {
            self.board.eliminate(claim.candidate);
        }
    }

    fn find_patterns(&mut self) {
        for pattern in nested::patterns(self.start, &self.board) {
            let first = self.found.claims.len();
            for victim in pattern.eliminations {
                self.add(Claim::denial(victim), pattern.causes.iter().copied().map(Claim::denial));
            }
            let added = first..self.found.claims.len();
            self.found.patterns.extend(added.map(|index| (index, pattern.name)));
        }
    }
}
