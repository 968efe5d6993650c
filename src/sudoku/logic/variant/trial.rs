//! What follows from trying a digit, through the units and through any constraint.

use arrayvec::ArrayVec;
use base::{Budget, Stopped};
use solver::{Conflict, Domains, Narrowed};

use crate::logic::{Board, Candidate};
use crate::{Digit, Digits};

/// The most cells of a naked subset, and the most places from which a digit points.
const MAX_PATTERN_CELLS: usize = 3;

/// One way to draw a consequence. Each can also show a dead end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    /// A cell with one digit left takes it from its peers.
    Cell(usize),
    /// The house with this index needs the digit somewhere.
    Digit(usize, Digit),
    /// The clue with this index narrows its cells.
    Clue(usize),
    /// The cells of a house that have only these digits take them from the rest.
    Subset(usize, Digits),
}

/// A use of a rule, and the digits that it took from cells.
#[derive(Clone, Debug)]
pub(super) struct Move {
    pub(super) rule: Rule,
    pub(super) removed: Vec<(usize, Digits)>,
}

pub(super) struct Trial<'a> {
    board: &'a Board<'a>,
    /// Whether the sums that follow from the totals of the houses are used.
    uses_derived: bool,
    pub(super) digits: Vec<Digits>,
    /// After a dead end, the last of them is the one that failed.
    pub(super) moves: Vec<Move>,
    /// Clues work here. Every cell has every digit between uses, so that a clue reads only its own.
    scratch: Domains,
    /// The work that has not been charged to a budget yet.
    cost: u64,
}

impl<'a> Trial<'a> {
    pub(super) fn new(board: &'a Board<'a>) -> Trial<'a> {
        let digits = board.blank.to_vec();
        let scratch = Domains::new(digits.clone());
        Trial { board, uses_derived: true, digits, moves: Vec::new(), scratch, cost: 0 }
    }

    pub(super) fn by_stated_clues(board: &'a Board<'a>) -> Trial<'a> {
        Trial { uses_derived: false, ..Trial::new(board) }
    }

    pub(super) fn assume(&mut self, (cell, digit): Candidate) {
        for (cell, digits) in self.digits.iter_mut().enumerate() {
            *digits = self.board.domain(cell);
        }
        self.digits[cell] = Digits::only(digit);
        self.moves.clear();
        self.cost += self.digits.len() as u64 / 4;
    }

    /// Whether the candidate leads to a dead end. Each round draws on the one before.
    pub(super) fn refutes(
        &mut self,
        candidate @ (cell, digit): Candidate,
        rounds: usize,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        self.assume(candidate);
        let mut outcome = self.apply(Rule::Cell(cell));
        let (mut rules, mut seen) = (Vec::new(), 0);
        let mut losses = vec![(cell, self.board.candidates[cell] - Digits::only(digit))];
        for _ in 0..rounds {
            losses.extend(self.moves[seen..].iter().flat_map(|it| &it.removed));
            seen = self.moves.len();
            if outcome.is_err() || losses.is_empty() {
                break;
            }
            self.wake(losses.drain(..), &mut rules);
            outcome = rules.drain(..).try_for_each(|rule| self.apply_and_fill(rule));
            self.charge(budget)?;
        }
        Ok(outcome.is_err())
    }

    /// Whether just these moves lead from the candidate to a dead end.
    pub(super) fn replay<'b>(
        &mut self,
        candidate: Candidate,
        moves: impl IntoIterator<Item = &'b Move>,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        self.assume(candidate);
        let outcome = moves.into_iter().try_for_each(|it| self.repeat(it));
        self.charge(budget).map(|()| outcome.is_err())
    }

    /// Makes a move again, as far as it still follows.
    pub(super) fn repeat(&mut self, Move { rule, removed }: &Move) -> Narrowed {
        self.apply_to(*rule, |cell| {
            removed.iter().filter(|it| it.0 == cell).map(|it| it.1).collect()
        })
    }

    fn charge(&mut self, budget: &Budget) -> Result<(), Stopped> {
        budget.spend(std::mem::take(&mut self.cost))
    }

    /// Lists the rules that may do more now that these cells have lost these digits, each once and in
    /// order.
    fn wake(&mut self, losses: impl Iterator<Item = (usize, Digits)>, rules: &mut Vec<Rule>) {
        let board = self.board;
        let mut in_cells = vec![Digits::NONE; self.digits.len()];
        losses.for_each(|(cell, lost)| in_cells[cell] |= lost);
        let mut in_houses = vec![Digits::NONE; board.houses.len()];
        let (mut is_touched, mut subsets) = (vec![false; board.clues.all.len()], Vec::new());
        for (cell, &lost) in in_cells.iter().enumerate().filter(|(_, lost)| !lost.is_empty()) {
            let left = self.digits[cell];
            rules.extend((left.len() == 1).then_some(Rule::Cell(cell)));
            for house in board.house_indices(cell) {
                in_houses[house] |= lost;
                subsets
                    .extend((2..=MAX_PATTERN_CELLS).contains(&left.len()).then_some((house, left)));
            }
            board.clues.at[cell].iter().for_each(|&index| is_touched[index] = true);
        }
        for (house, lost) in in_houses.into_iter().enumerate() {
            rules.extend(lost.iter().map(|digit| Rule::Digit(house, digit)));
        }
        let is_used = |&index: &usize| {
            is_touched[index] && (self.uses_derived || !board.clues.all[index].is_derived())
        };
        rules.extend((0..is_touched.len()).filter(is_used).map(Rule::Clue));
        subsets.sort_unstable();
        subsets.dedup();
        rules.extend(subsets.into_iter().map(|(house, digits)| Rule::Subset(house, digits)));
        self.cost += self.digits.len() as u64 / 4;
    }

    /// A digit that a house or a clue places leaves its peers in the same round.
    fn apply_and_fill(&mut self, rule: Rule) -> Narrowed {
        let count_before = self.moves.len();
        self.apply(rule)?;
        if matches!(rule, Rule::Digit(..) | Rule::Clue(_)) && self.moves.len() > count_before {
            for (cell, _) in self.moves[count_before].removed.clone() {
                self.apply(Rule::Cell(cell))?;
            }
        }
        Ok(())
    }

    fn apply(&mut self, rule: Rule) -> Narrowed {
        self.apply_to(rule, |_| Digits(!0))
    }

    /// The rule takes from each cell only the digits that are `wanted` there.
    fn apply_to(&mut self, rule: Rule, wanted: impl Fn(usize) -> Digits) -> Narrowed {
        self.cost += 5;
        let Ok(mut removed) = self.consequences(rule) else {
            self.moves.push(Move { rule, removed: Vec::new() });
            return Err(Conflict);
        };
        removed.retain_mut(|(cell, digits)| {
            *digits &= self.digits[*cell] & wanted(*cell);
            self.digits[*cell] -= *digits;
            !digits.is_empty()
        });
        let emptied = removed.iter().map(|&(cell, _)| cell).find(|&it| self.digits[it].is_empty());
        if !removed.is_empty() {
            self.moves.push(Move { rule, removed });
        }
        emptied.map_or(Ok(()), |cell| self.apply(Rule::Cell(cell)))
    }

    /// The digits that the rule forbids in each cell.
    fn consequences(&mut self, rule: Rule) -> Result<Vec<(usize, Digits)>, Conflict> {
        let board = self.board;
        match rule {
            Rule::Cell(cell) => match self.digits[cell].len() {
                0 => Err(Conflict),
                1 => Ok(self.in_sight_of(&[cell], self.digits[cell])),
                _ => Ok(Vec::new()),
            },
            Rule::Digit(house, digit) => {
                let (house, places) = (&board.houses[house], self.places(house, digit));
                match house.only_cell(places) {
                    Some(only) if self.digits[only].is_open() => {
                        Ok(vec![(only, board.digits() - Digits::only(digit))])
                    }
                    None if places == 0 => Err(Conflict),
                    None if places.count_ones() as usize <= MAX_PATTERN_CELLS => {
                        let few =
                            ArrayVec::<_, MAX_PATTERN_CELLS>::from_iter(house.cells_at(places));
                        Ok(self.in_sight_of(&few, Digits::only(digit)))
                    }
                    _ => Ok(Vec::new()),
                }
            }
            Rule::Subset(house, digits) => match self.confined(house, digits).count() {
                count if count > digits.len() => Err(Conflict),
                count if count < digits.len() => Ok(Vec::new()),
                _ => {
                    let cells = board.houses[house].unit.cells.iter();
                    let others = cells.filter(|&&cell| !self.digits[cell].is_subset(digits));
                    Ok(others.map(|&cell| (cell, digits)).collect())
                }
            },
            Rule::Clue(index) => self.narrow_by_clue(index),
        }
    }

    pub(super) fn places(&self, house: usize, digit: Digit) -> u32 {
        self.board.houses[house].places_where(|cell| self.digits[cell].contains(digit))
    }

    /// The cells of a house that have no other digits.
    pub(super) fn confined(&self, house: usize, digits: Digits) -> impl Iterator<Item = usize> {
        let cells = self.board.houses[house].unit.cells.iter().copied();
        cells.filter(move |&cell| self.digits[cell].is_subset(digits))
    }

    fn in_sight_of(&self, cells: &[usize], digit: Digits) -> Vec<(usize, Digits)> {
        let peers = self.board.rules.differences.common_peers(cells);
        peers.filter(|&peer| self.digits[peer].meets(digit)).map(|peer| (peer, digit)).collect()
    }

    fn narrow_by_clue(&mut self, index: usize) -> Result<Vec<(usize, Digits)>, Conflict> {
        let (all, clue) = (&self.board.blank, &self.board.clues.all[index]);
        let scratch = &mut self.scratch;
        for &cell in &clue.cells {
            scratch.values[cell] = self.digits[cell];
        }
        let round = |domains: &mut Domains| {
            self.cost += clue.cost();
            clue.narrow(domains)
        };
        let outcome = scratch.settle(|cell| clue.cells.contains(&cell), round);
        let removed =
            scratch.changed.drain(..).map(|cell| (cell, all[cell] - scratch.values[cell]));
        let removed = removed.collect();
        scratch.values.copy_from_slice(all);
        outcome.map(|()| removed)
    }

    /// The moves that the dead end rests on, each with only the removals that a later one reads.
    pub(super) fn proof(&self) -> Vec<Move> {
        let board = self.board;
        let mut is_read = vec![Digits::NONE; self.digits.len()];
        let mut proof = Vec::new();
        for Move { rule, removed } in self.moves.iter().rev() {
            let read = removed.iter().map(|&(cell, digits)| (cell, digits & is_read[cell]));
            let removed = Vec::from_iter(read.filter(|(_, digits)| !digits.is_empty()));
            if removed.is_empty() && !proof.is_empty() {
                continue;
            }
            let (cells, digits) = match rule {
                Rule::Cell(cell) => (std::slice::from_ref(cell), board.blank[*cell]),
                Rule::Digit(house, digit) => {
                    (&*board.houses[*house].unit.cells, Digits::only(*digit))
                }
                Rule::Clue(index) => (&*board.clues.all[*index].cells, Digits(!0)),
                Rule::Subset(house, own) => {
                    (&*board.houses[*house].unit.cells, board.digits() - *own)
                }
            };
            cells.iter().for_each(|&cell| is_read[cell] |= digits);
            proof.push(Move { rule: *rule, removed });
        }
        proof.reverse();
        proof
    }
}
