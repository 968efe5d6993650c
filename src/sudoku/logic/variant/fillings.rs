//! The ways to fill the cells of a scope, going only by its clues and by which of its cells differ.

use base::{Budget, Stopped};
use solver::{Conflict, Domains, Narrowed, place_hidden_singles};

use super::scope::Scope;
use crate::logic::{Board, Candidate};
use crate::{Digit, Digits};

/// A question that takes more wrong turns than this is beyond a person, and is left open.
const MAX_DEAD_ENDS: usize = 24;

/// A digit for each open cell of the scope.
pub(super) type Filling = Vec<Digit>;

pub(super) struct Fillings<'a> {
    pub(super) board: &'a Board<'a>,
    pub(super) scope: &'a Scope,
    /// The cells of the scope that are empty.
    pub(super) open: Vec<usize>,
    /// Which of them have to differ, if not all that see each other. Wording uses it to find out
    /// which units a step needs.
    pub(super) differ: Option<&'a dyn Fn(usize, usize) -> bool>,
}

/// What a search for fillings has come to.
#[derive(Default)]
pub(super) struct Found {
    pub(super) fillings: Vec<Filling>,
    dead_ends: usize,
    /// Whether there may be more fillings.
    is_cut_short: bool,
}

impl Found {
    pub(super) fn is_impossible(&self) -> bool {
        self.fillings.is_empty() && !self.is_cut_short
    }
}

impl<'a> Fillings<'a> {
    pub(super) fn new(board: &'a Board<'a>, scope: &'a Scope) -> Fillings<'a> {
        let open = scope.cells.iter().copied().filter(|&cell| board.is_empty(cell)).collect();
        Fillings { board, scope, open, differ: None }
    }

    /// Without the repeats between its empty cells, which would be an idea of their own.
    pub(super) fn by_clues_alone(board: &'a Board<'a>, scope: &'a Scope) -> Fillings<'a> {
        Fillings { differ: Some(&|_, _| false), ..Fillings::new(board, scope) }
    }

    /// The cells outside the scope may hold anything, so that nothing rests on them.
    pub(super) fn domains(&self) -> Domains {
        let mut digits = self.board.blank.to_vec();
        for &cell in &self.scope.cells {
            digits[cell] = self.board.domain(cell);
        }
        Domains::new(digits)
    }

    /// Narrows the domains for as long as the clues, and the digits that they settle, allow.
    pub(super) fn settle(&self, domains: &mut Domains) -> Narrowed {
        let settled = domains.settle(|cell| self.scope.cells.contains(&cell), |it| self.narrow(it));
        domains.changed.clear();
        settled
    }

    fn narrow(&self, domains: &mut Domains) -> Narrowed {
        for &cell in &self.scope.cells {
            match domains[cell].len() {
                0 => return Err(Conflict),
                1 => self.clear_peers(cell, domains)?,
                _ => {}
            }
        }
        for &index in &self.scope.clues {
            self.board.clues.all[index].narrow(domains)?;
        }
        let Some(house) = self.scope.house else { return Ok(()) };
        place_hidden_singles(&self.board.houses[house].unit.cells, self.board.digits(), domains)
    }

    fn clear_peers(&self, cell: usize, domains: &mut Domains) -> Narrowed {
        let counts =
            |other| !self.board.is_empty(cell) || self.differ.is_none_or(|it| it(cell, other));
        let mut peers =
            self.open.iter().filter(|&&it| self.board.rules.sees(cell, it) && counts(it));
        peers.try_for_each(|&peer| domains.remove(peer, domains[cell]))
    }

    /// Roughly the steps of a budget that [`Fillings::settle`] takes.
    pub(super) fn cost(&self) -> u64 {
        let clues = self.scope.clues.iter().map(|&index| self.board.clues.all[index].cost());
        2 * clues.sum::<u64>() + self.scope.cells.len().pow(2) as u64 / 2 + 10
    }

    /// Looks for up to `most` fillings within the domains.
    fn search(&self, domains: Domains, most: usize, budget: &Budget) -> Result<Found, Stopped> {
        let mut found = Found::default();
        let mut pending = vec![domains];
        while let Some(mut domains) = pending.pop() {
            if found.fillings.len() == most || found.dead_ends > MAX_DEAD_ENDS {
                found.is_cut_short = true;
                break;
            }
            budget.spend(self.cost())?;
            if self.settle(&mut domains).is_err() {
                found.dead_ends += 1;
                continue;
            }
            let undecided = self.open.iter().filter(|&&cell| domains[cell].is_open());
            let Some(&cell) = undecided.min_by_key(|&&cell| domains[cell].len()) else {
                found.fillings.push(self.open.iter().map(|&cell| domains[cell].lowest()).collect());
                continue;
            };
            let lowest = Digits::only(domains[cell].lowest());
            let mut first = domains.clone();
            first.values[cell] = lowest;
            domains.values[cell] -= lowest;
            pending.extend([domains, first]);
        }
        Ok(found)
    }

    /// Looks for a filling in which the cell holds the digit.
    pub(super) fn with(&self, (cell, digit): Candidate, budget: &Budget) -> Result<Found, Stopped> {
        let mut domains = self.domains();
        domains.values[cell] = Digits::only(digit);
        self.search(domains, 1, budget)
    }

    /// Looks for a filling in which none of the cells holds the digit.
    pub(super) fn without(
        &self,
        cells: &[usize],
        digit: Digit,
        budget: &Budget,
    ) -> Result<Found, Stopped> {
        let mut domains = self.domains();
        cells.iter().for_each(|&cell| domains.values[cell] -= Digits::only(digit));
        self.search(domains, 1, budget)
    }

    /// Every filling, unless there are more than `most`.
    pub(super) fn all(&self, most: usize, budget: &Budget) -> Option<Vec<Filling>> {
        let mut found = self.search(self.domains(), most + 1, budget).ok()?;
        found.fillings.sort_unstable();
        Some(found.fillings).filter(|all| !found.is_cut_short && (1..=most).contains(&all.len()))
    }

    /// The open cells that the domains leave fewer digits than the board does, with those digits.
    pub(super) fn narrowed(&self, domains: &Domains) -> Vec<(usize, Digits)> {
        let cells = self.open.iter().map(|&cell| (cell, domains[cell]));
        cells.filter(|&(cell, digits)| digits != self.board.candidates[cell]).collect()
    }
}
