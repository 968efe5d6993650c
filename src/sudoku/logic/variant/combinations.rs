//! What all the ways to fill some constraints have in common.

use std::cell::RefCell;
use std::hash::Hash;

use base::{Budget, Stopped, fingerprint};
use rustc_hash::FxHashSet;

use super::fillings::{Filling, Fillings};
use super::scope::Grouping;
use super::wording;
use crate::Digits;
use crate::logic::Board;
use crate::logic::step::{Effect, Flow, StepCollector};

/// The searches that found nothing. They need no repeating until their own cells change.
pub(crate) type Fruitless = RefCell<FxHashSet<u128>>;

pub(crate) fn find(board: &Board, steps: &mut StepCollector, grouping: Grouping) -> Flow {
    narrow(board, steps, grouping)?;
    point(board, steps, grouping)
}

/// A candidate that is in no filling is false.
pub(crate) fn narrow(board: &Board, steps: &mut StepCollector, grouping: Grouping) -> Flow {
    each_scope(board, steps, grouping, "narrow", |fillings, steps| {
        let budget = steps.budget;
        let narrowed = supported(fillings, budget)?;
        let reason = || wording::unsupported(fillings, &narrowed, budget);
        steps.offer(&fillings.scope.cells, Effect::Narrow(narrowed.clone()), reason)?;
        Ok(!narrowed.is_empty())
    })
}

/// A digit that every filling has in certain cells is false wherever they are all seen.
pub(crate) fn point(board: &Board, steps: &mut StepCollector, grouping: Grouping) -> Flow {
    each_scope(board, steps, grouping, "point", |fillings, steps| {
        let mut examples = Vec::new();
        let mut is_fruitful = false;
        for (cells, at_stake) in sights(fillings) {
            let digits = required(fillings, &cells, at_stake, &mut examples, steps.budget)?;
            let holding = |digits: Digits| -> Vec<usize> {
                cells.iter().copied().filter(|&it| board.candidates[it].meets(digits)).collect()
            };
            let victims = |digit| board.seeing(&holding(Digits::only(digit)), digit);
            let effect = Effect::Eliminate(digits.iter().flat_map(victims).collect());
            is_fruitful |= !digits.is_empty();
            let budget = steps.budget;
            steps.offer(&fillings.scope.cells, effect, || {
                wording::required(fillings, digits, &holding(digits), budget)
            })?;
        }
        Ok(is_fruitful)
    })
}

/// `look` says whether it found anything.
fn each_scope(
    board: &Board,
    steps: &mut StepCollector,
    grouping: Grouping,
    question: &str,
    look: impl Fn(&Fillings, &mut StepCollector) -> Result<bool, Stopped>,
) -> Flow {
    let most_open_cells = grouping.most_open_cells(board.rules.geometry.highest());
    for scope in board.clues.scopes(grouping, board.rules) {
        steps.budget.spend(20 + scope.cells.len() as u64)?;
        let fillings = Fillings::new(board, scope);
        if !(2..=most_open_cells).contains(&fillings.open.len()) {
            continue;
        }
        let key = fingerprint(|hasher| {
            (question, &scope.clues, scope.house).hash(hasher);
            Vec::from_iter(scope.cells.iter().map(|&cell| board.domain(cell).0)).hash(hasher);
        });
        let is_known = board.fruitless.borrow().contains(&key);
        if !is_known && !look(&fillings, steps)? {
            board.fruitless.borrow_mut().insert(key);
        }
    }
    Ok(())
}

/// The cells that have candidates which no filling uses, each with its other candidates.
fn supported(fillings: &Fillings, budget: &Budget) -> Result<Vec<(usize, Digits)>, Stopped> {
    let mut domains = fillings.domains();
    let mut used = vec![Digits::NONE; fillings.open.len()];
    for (index, &cell) in fillings.open.iter().enumerate() {
        for digit in domains[cell].iter() {
            if used[index].contains(digit) {
                continue;
            }
            let found = fillings.with((cell, digit), budget)?;
            if found.is_impossible() {
                domains.values[cell] -= Digits::only(digit);
            }
            for (all, &own) in used.iter_mut().zip(found.fillings.iter().flatten()) {
                *all |= Digits::only(own);
            }
        }
    }
    Ok(fillings.narrowed(&domains))
}

/// The groups of open cells that are seen from outside the scope, each with the candidates of the
/// cells that see just that group. The largest come first.
fn sights(fillings: &Fillings) -> Vec<(Vec<usize>, Digits)> {
    let Fillings { board, open, .. } = fillings;
    let mut sights: Vec<(Vec<usize>, Digits)> = Vec::new();
    for outsider in board.open_cells().filter(|cell| !open.contains(cell)) {
        let seen =
            Vec::from_iter(open.iter().copied().filter(|&it| board.rules.sees(outsider, it)));
        match sights.iter_mut().find(|(cells, _)| *cells == seen) {
            Some((_, digits)) => *digits |= board.candidates[outsider],
            None if seen.len() >= 2 => sights.push((seen, board.candidates[outsider])),
            None => {}
        }
    }
    sights.sort_by_key(|(cells, _)| std::cmp::Reverse(cells.len()));
    sights
}

/// Those of `digits` that every filling has in one of `cells`. `examples` are the fillings so far.
fn required(
    fillings: &Fillings,
    cells: &[usize],
    digits: Digits,
    examples: &mut Vec<Filling>,
    budget: &Budget,
) -> Result<Digits, Stopped> {
    let mut required = Digits::NONE;
    let available = cells.iter().map(|&cell| fillings.board.candidates[cell]).collect();
    for digit in (digits & available).iter() {
        let does_without = |example: &Filling| {
            let mut placed = fillings.open.iter().zip(example);
            placed.all(|(cell, &own)| own != digit || !cells.contains(cell))
        };
        if examples.iter().any(does_without) {
            continue;
        }
        let found = fillings.without(cells, digit, budget)?;
        if found.is_impossible() {
            required |= Digits::only(digit);
        }
        examples.extend(found.fillings);
    }
    Ok(required)
}
