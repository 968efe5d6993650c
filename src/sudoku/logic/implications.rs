//! What follows from assuming that one candidate is true, or false.

use super::{Board, Candidate, subsets_within};
use crate::base::{Budget, Stopped};
use crate::sudoku::{Digit, Digits};

/// How much each consequence may draw on the ones before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Depth {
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
    /// A number below [`Claim::count`].
    pub(super) fn index(self) -> usize {
        (self.candidate.0 * 26 + usize::from(self.candidate.1)) * 2 + usize::from(self.holds)
    }

    pub(super) fn count(board: &Board) -> usize {
        board.placed.len() * 26 * 2
    }

    pub(super) fn negated(self) -> Claim {
        Claim { holds: !self.holds, ..self }
    }
}

/// The claims that follow from the first, nearest first, each with those that it rests on.
#[derive(Debug, Default)]
pub(super) struct Implications {
    pub(super) claims: Vec<Claim>,
    /// For each claim, where its premises end in `premises`.
    ends: Vec<u32>,
    premises: Vec<u32>,
    /// The indices of two claims that contradict each other.
    pub(super) contradictions: Vec<[usize; 2]>,
}

impl Implications {
    /// The claims that the ones at these indices rest on, themselves included, in order.
    pub(super) fn support(&self, index: usize) -> Vec<Claim> {
        let mut is_needed = vec![false; index + 1];
        is_needed[index] = true;
        for at in (1..=index).rev() {
            if is_needed[at] {
                let premises = &self.premises[self.ends[at - 1] as usize..self.ends[at] as usize];
                premises.iter().for_each(|&premise| is_needed[premise as usize] = true);
            }
        }
        self.claims.iter().zip(is_needed).filter(|it| it.1).map(|it| *it.0).collect()
    }
}

pub(super) struct Follower<'a> {
    start: &'a Board<'a>,
    /// The board less the candidates that have been shown false.
    board: Board<'a>,
    depth: Depth,
    found: Implications,
    /// For each claim, one more than its index in `found`, or 0.
    known: Vec<u32>,
}

impl<'a> Follower<'a> {
    pub(super) fn new(board: &'a Board<'a>, depth: Depth) -> Follower<'a> {
        let known = vec![0; Claim::count(board)];
        Follower {
            start: board,
            board: board.clone(),
            depth,
            found: Implications::default(),
            known,
        }
    }

    pub(super) fn follow(
        &mut self,
        assumption: Claim,
        budget: &Budget,
    ) -> Result<Implications, Stopped> {
        self.board.candidates.clone_from(&self.start.candidates);
        self.board.houses.clone_from(&self.start.houses);
        self.add(assumption, []);
        // The next true claim and the next false one to look at. True ones go first.
        let mut next = [0, 0];
        while self.found.contradictions.is_empty() {
            let mut waiting = [true, false].into_iter().filter_map(|holds| {
                let cursor = &mut next[usize::from(holds)];
                *cursor +=
                    self.found.claims[*cursor..].iter().take_while(|it| it.holds != holds).count();
                let claim = *self.found.claims.get(*cursor)?;
                *cursor += 1;
                Some(claim)
            });
            let known = self.found.claims.len();
            match waiting.next() {
                Some(claim) if claim.holds => self.rule_out_rivals(claim),
                Some(claim) => self.find_singles(claim),
                None if self.depth == Depth::Patterns => {
                    budget.spend(self.start.placed.len() as u64 * 20)?;
                    self.find_patterns();
                    if self.found.claims.len() == known {
                        break;
                    }
                }
                None => break,
            }
        }
        self.found.claims.iter().for_each(|claim| self.known[claim.index()] = 0);
        budget.spend(self.found.claims.len() as u64 * 8 + 50)?;
        Ok(std::mem::take(&mut self.found))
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
        if let Some(opposite) = self.known[claim.negated().index()]
            .checked_sub(1)
            .filter(|_| self.depth != Depth::Static)
        {
            self.found.contradictions.push([opposite as usize, index]);
        }
    }

    fn rule_out_rivals(&mut self, claim: Claim) {
        let is_one_digit = self.depth == Depth::OneDigit;
        for rival in self
            .start
            .rivals(claim.candidate)
            .filter(|it| !is_one_digit || it.1 == claim.candidate.1)
        {
            self.add(denial(rival), [claim]);
        }
    }

    fn find_singles(&mut self, claim: Claim) {
        let (start, (cell, digit)) = (self.start, claim.candidate);
        let left = self.board.candidates[cell] - Digits::only(digit);
        if left.len() == 1 && self.depth != Depth::OneDigit {
            let gone = (start.candidates[cell] - left).iter().map(|other| denial((cell, other)));
            self.add(Claim { candidate: (cell, left.lowest()), holds: true }, gone);
        }
        for index in start.house_indices(cell) {
            if let Some([a, b]) = self.board.houses[index].conjugates(digit) {
                let only = a + b - cell;
                let gone = start.houses[index]
                    .cells_for(digit)
                    .filter(|&it| it != only)
                    .map(|it| denial((it, digit)));
                self.add(Claim { candidate: (only, digit), holds: true }, gone);
            }
        }
        if self.depth != Depth::Static {
            self.board.eliminate(claim.candidate);
        }
    }

    fn find_patterns(&mut self) {
        let (start, board, size) = (self.start, &self.board, self.start.rules.size);
        // Each with its victims, and the removals that made it.
        let mut patterns: Vec<(Vec<Candidate>, Vec<Candidate>)> = Vec::new();
        let gone_from = |house: usize, digit: Digit| {
            let places = start.houses[house].places(digit) & !board.houses[house].places(digit);
            start.houses[house].cells_at(places).map(move |cell| (cell, digit))
        };
        for (index, house) in board.houses.iter().enumerate() {
            for digit in board.digits().iter().filter(|&it| house.places(it).count_ones() >= 2) {
                if gone_from(index, digit).next().is_some() {
                    let cells: Vec<usize> = house.cells_for(digit).collect();
                    patterns.push((board.seeing(&cells, digit), gone_from(index, digit).collect()));
                }
            }
            let places = board.digits().iter().map(|digit| (digit, house.places(digit)));
            each_pair(places, |digits, places| {
                let victims = board
                    .among(house.cells_at(places), board.digits() - digits.into_iter().collect());
                patterns.push((
                    victims,
                    digits.into_iter().flat_map(|it| gone_from(index, it)).collect(),
                ));
            });
            each_pair(
                house.unit.cells.iter().map(|&cell| (cell, board.candidates[cell].0)),
                |cells, digits| {
                    let others =
                        house.unit.cells.iter().copied().filter(|cell| !cells.contains(cell));
                    patterns.push((
                        board.among(others, Digits(digits)),
                        start.among(cells, Digits(!digits)),
                    ));
                },
            );
        }
        for (digit, (bases, covers)) in
            board.digits().iter().flat_map(|it| [(it, (0, size)), (it, (size, 0))])
        {
            each_pair(
                (0..size).map(|line| (line, board.houses[bases + line].places(digit))),
                |lines, places| {
                    let covers =
                        crate::base::bits(places.into()).map(|cover| &board.houses[covers + cover]);
                    let others = covers.flat_map(|it| {
                        it.cells_at(it.places(digit) & !(1 << lines[0] | 1 << lines[1]))
                    });
                    let gone = lines.into_iter().flat_map(|line| gone_from(bases + line, digit));
                    patterns.push((others.map(|cell| (cell, digit)).collect(), gone.collect()));
                },
            );
        }
        for (victims, gone) in patterns.into_iter().filter(|pattern| !pattern.1.is_empty()) {
            victims
                .into_iter()
                .for_each(|victim| self.add(denial(victim), gone.iter().copied().map(denial)));
        }
    }
}

fn denial(candidate: Candidate) -> Claim {
    Claim { candidate, holds: false }
}

/// Visits each two items that have the same mask of two bits.
fn each_pair<T: Copy>(items: impl Iterator<Item = (T, u32)>, mut visit: impl FnMut([T; 2], u32)) {
    let items: Vec<_> = items.filter(|item| item.1.count_ones() == 2).collect();
    let _ = subsets_within(&items, 2, 2, &mut |pair, mask| {
        visit([pair[0], pair[1]], mask);
        Ok(())
    });
}
