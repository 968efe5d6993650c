//! What follows from assuming that one candidate is true, or false.

use base::{Budget, Stopped};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::nested;
use crate::logic::board::House;
use crate::logic::{Board, Candidate};
use crate::{Digit, Digits, MAX_SIZE};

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

/// That a candidate is true, or false. Millions are made, so its cell, digit and truth share a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Claim(u32);

impl Claim {
    const PER_CELL: usize = 2 * (MAX_SIZE + 1).next_power_of_two();

    pub(super) fn truth(candidate: Candidate) -> Claim {
        Claim::denial(candidate).negated()
    }

    pub(super) fn denial((cell, digit): Candidate) -> Claim {
        Claim((cell * Claim::PER_CELL + 2 * usize::from(digit)) as u32)
    }

    pub(super) fn cell(self) -> usize {
        self.index() / Claim::PER_CELL
    }

    pub(super) fn candidate(self) -> Candidate {
        (self.cell(), (self.index() % Claim::PER_CELL / 2) as Digit)
    }

    pub(super) fn holds(self) -> bool {
        self.0 % 2 == 1
    }

    /// A number below [`Claim::count`].
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    pub(super) fn count(board: &Board) -> usize {
        board.placed.len() * Claim::PER_CELL
    }

    pub(super) fn negated(self) -> Claim {
        Claim(self.0 ^ 1)
    }
}

/// The claims that follow from the first, nearest first, each with those that it rests on.
#[derive(Clone, Debug, Default)]
pub(super) struct Implications {
    pub(super) claims: Vec<Claim>,
    /// For each claim, where its premises end in `premises`.
    ends: Vec<u32>,
    /// For each claim, the most claims on one way to it from the assumption, counting both.
    pub(super) depths: Vec<u32>,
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
        self.depths.clear();
        self.premises.clear();
        self.patterns.clear();
        self.contradictions.clear();
    }

    /// The first claim from `cursor` on that is `wanted`. The cursor moves past it.
    fn next_claim(&self, cursor: &mut usize, wanted: impl Fn(&Claim) -> bool) -> Option<Claim> {
        self.claims[*cursor..].iter().copied().inspect(|_| *cursor += 1).find(wanted)
    }
}

/// Writes down the implications of one assumption after another.
struct Record {
    found: Implications,
    /// For each claim, one more than its index in `found`, or 0.
    known: Vec<u32>,
    notes_contradictions: bool,
}

impl Record {
    #[inline]
    fn add(&mut self, claim: Claim, premises: impl IntoIterator<Item = Claim>) {
        if self.known[claim.index()] != 0 {
            return;
        }
        let index = self.found.claims.len();
        let mut depth = 0;
        for premise in premises.into_iter().filter_map(|it| self.known[it.index()].checked_sub(1)) {
            depth = depth.max(self.found.depths[premise as usize]);
            self.found.premises.push(premise);
        }
        self.found.depths.push(depth + 1);
        self.found.ends.push(self.found.premises.len() as u32);
        self.found.claims.push(claim);
        self.known[claim.index()] = index as u32 + 1;
        if self.notes_contradictions
            && let Some(opposite) = self.known[claim.negated().index()].checked_sub(1)
        {
            self.found.contradictions.push([opposite as usize, index]);
        }
    }

    /// The copy is made in one go, and the room that has grown stays for the next assumption.
    fn finish(&mut self) -> Implications {
        self.found.claims.iter().for_each(|claim| self.known[claim.index()] = 0);
        let found = self.found.clone();
        self.found.clear();
        found
    }
}

pub(super) struct Propagation<'a> {
    start: &'a Board<'a>,
    /// The board less the candidates that have been shown false.
    board: Board<'a>,
    depth: Depth,
    record: Record,
    /// For each candidate, the denials of those that it rules out at this depth.
    rivals: FxHashMap<Claim, Vec<Claim>>,
    /// The houses as they were when patterns were last looked for.
    last_look: Vec<House<'a>>,
}

impl<'a> Propagation<'a> {
    pub(super) fn new(board: &'a Board<'a>, depth: Depth) -> Propagation<'a> {
        let (found, known) = (Implications::default(), vec![0; Claim::count(board)]);
        let record = Record { found, known, notes_contradictions: depth != Depth::Static };
        let rivals = |candidate @ (_, digit): Candidate| {
            let counts = |rival: &Candidate| depth != Depth::OneDigit || rival.1 == digit;
            let denials = board.rivals(candidate).filter(counts).map(Claim::denial);
            (Claim::truth(candidate), denials.collect())
        };
        // A chain can run through something hidden that differs from a cell.
        let all = board.among(0..board.candidates.len(), Digits::all(MAX_SIZE));
        let rivals = all.into_iter().map(rivals).collect();
        let last_look = Vec::new();
        Propagation { start: board, board: board.clone(), depth, record, rivals, last_look }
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
        self.last_look.clear();
        self.record.add(assumption, []);
        let mut next_true = 0;
        let mut next_false = 0;
        while self.record.found.contradictions.is_empty() {
            if let Some(claim) = self.record.found.next_claim(&mut next_true, |it| it.holds()) {
                let rivals = &self.rivals[&claim];
                rivals.iter().for_each(|&rival| self.record.add(rival, [claim]));
            } else if let Some(claim) =
                self.record.found.next_claim(&mut next_false, |it| !it.holds())
            {
                self.find_singles(claim);
            } else if self.depth == Depth::Patterns {
                budget.spend(self.start.placed.len() as u64 * 20)?;
                let count_before = self.record.found.claims.len();
                self.find_patterns();
                if self.record.found.claims.len() == count_before {
                    break;
                }
            } else {
                break;
            }
        }
        let found = self.record.finish();
        budget.spend(found.claims.len() as u64 * 8 + 50).map(|()| found)
    }

    fn find_singles(&mut self, claim: Claim) {
        let start = self.start;
        let (cell, digit) = claim.candidate();
        let left = self.board.candidates[cell] - Digits::only(digit);
        if left.0.is_power_of_two() && self.depth != Depth::OneDigit {
            let gone = (start.candidates[cell] - left).iter();
            let premises = gone.map(|other| Claim::denial((cell, other)));
            self.record.add(Claim::truth((cell, left.lowest())), premises);
        }
        for (index, only) in self.board.conjugates_of(claim.candidate()) {
            let gone = start.houses[index].cells_for(digit).filter(|&other| other != only);
            let premises = gone.map(|other| Claim::denial((other, digit)));
            self.record.add(Claim::truth((only, digit)), premises);
        }
        if self.depth != Depth::Static {
            self.board.eliminate(claim.candidate());
        }
    }

    fn find_patterns(&mut self) {
        let last_look =
            if self.last_look.is_empty() { &self.start.houses } else { &self.last_look };
        let patterns = nested::patterns(self.start, last_look, &self.board);
        self.last_look.clone_from(&self.board.houses);
        for pattern in patterns {
            let first = self.record.found.claims.len();
            for victim in pattern.eliminations {
                self.record
                    .add(Claim::denial(victim), pattern.causes.iter().copied().map(Claim::denial));
            }
            let added = first..self.record.found.claims.len();
            self.record.found.patterns.extend(added.map(|index| (index, pattern.name)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::Uniqueness;
    use crate::variants::tests::with_grid;
    use crate::{Puzzle, Symbols};

    #[test]
    fn a_chain_runs_through_an_unknown() {
        let puzzle =
            Puzzle::parse(&with_grid("unknown A: 1-4\nrequire: A != r1c1 and A != r4c4", 4));
        let (symbols, unknown) = (Symbols::usual(4), 16);
        let mut board = Board::new(&puzzle, &symbols, Uniqueness::Unknown);
        board.narrow(unknown, Digits::all(2));
        let found = Propagation::new(&board, Depth::Dynamic)
            .follow(Claim::truth((0, 1)), &Budget::unlimited())
            .unwrap();
        assert!(found.claims.contains(&Claim::denial((15, 2))));
    }
}
