//! Steps that rest on the puzzle having one solution.
//!
//! A deadly pattern could be filled in two ways. So one of its cells holds an *escape*: a candidate
//! that is no part of it.

use crate::logic::board::House;
use crate::logic::step::{Effect, Flow, Label, StepCollector};
use crate::logic::{Board, Candidate, subsets_within};
use crate::{Digit, Digits};

const LONGEST_LOOP: usize = 10;
/// The most cells that form a naked subset with the escapes.
const MAX_SUBSET_CELLS: usize = 3;

/// The cells of a pattern that have escapes, each with its own.
struct Guardians(Vec<(usize, Digits)>);

impl Guardians {
    fn beyond(pair: Digits, cells: &[usize], board: &Board) -> Guardians {
        let escapes = cells.iter().map(|&cell| (cell, board.candidates[cell] - pair));
        Guardians(escapes.filter(|(_, digits)| !digits.is_empty()).collect())
    }

    fn cells(&self) -> Vec<usize> {
        self.0.iter().map(|&(cell, _)| cell).collect()
    }

    fn digits(&self) -> Digits {
        self.0.iter().map(|&(_, digits)| digits).collect()
    }
}

struct Ratings {
    /// Just one cell has escapes.
    lone_cell: u8,
    /// The escapes are all one digit, or another digit is locked in their cells.
    one_digit: u8,
    /// They form a naked pair with another cell. Each further cell adds a tenth.
    naked_pair: u8,
}

struct Pattern<'a> {
    board: &'a Board<'a>,
    name: &'static str,
    ratings: Ratings,
    cells: &'a [usize],
    guardians: Guardians,
    /// What would follow if no escape were true.
    danger: &'a dyn Fn() -> String,
}

impl Pattern<'_> {
    fn offer_steps(&self, steps: &mut StepCollector) -> Flow {
        let board = self.board;
        let cells = self.guardians.cells();
        let digits = self.guardians.digits();
        if cells.is_empty() {
            return Ok(());
        }
        if let [cell] = cells[..] {
            let eliminations = board.among([cell], board.digits() - digits);
            return self.offer(steps, self.ratings.lone_cell, eliminations, String::new);
        }
        if !digits.is_open() {
            let eliminations = board.seeing(&cells, digits.lowest());
            self.offer(steps, self.ratings.one_digit, eliminations, String::new)?;
        }
        for house in board.houses_around(&cells) {
            self.offer_locked_digits(steps, house, &cells)?;
            self.offer_subsets(steps, house, &cells)?;
        }
        Ok(())
    }

    /// Two cells with escapes that are a digit's only places hold that digit and an escape.
    fn offer_locked_digits(
        &self,
        steps: &mut StepCollector,
        house: &House,
        cells: &[usize],
    ) -> Flow {
        if cells.len() != 2 {
            return Ok(());
        }
        let board = self.board;
        for digit in (board.digits() - self.guardians.digits()).iter() {
            let Some([a, b]) = house.conjugates(digit) else { continue };
            if !cells.contains(&a) || !cells.contains(&b) {
                continue;
            }
            let eliminations = self.guardians.0.iter().flat_map(|&(cell, own)| {
                board.among([cell], board.digits() - own - Digits::only(digit))
            });
            self.offer(steps, self.ratings.one_digit, eliminations.collect(), || {
                format!(", and the other is the {} of {}", board.digit(digit), house.unit)
            })?;
        }
        Ok(())
    }

    /// The escapes act as one more cell of a naked subset.
    fn offer_subsets(&self, steps: &mut StepCollector, house: &House, cells: &[usize]) -> Flow {
        let board = self.board;
        let guardians = self.guardians.digits();
        let others = house.other_cells(cells).filter(|&cell| !board.candidates[cell].is_empty());
        let masks: Vec<_> =
            others.clone().map(|cell| (cell, (board.candidates[cell] | guardians).0)).collect();
        for count in 1..=MAX_SUBSET_CELLS {
            let rating = self.ratings.naked_pair + count as u8 - 1;
            subsets_within(&masks, count, count + 1, &mut |set, mask| {
                let held = Digits(mask);
                let eliminations =
                    board.among(others.clone().filter(|cell| !set.contains(cell)), held);
                self.offer(steps, rating, eliminations, || {
                    let set = board.cell_list(set);
                    let held = board.digit_list(held);
                    format!(", and together with {set} that uses up {held} in {}", house.unit)
                })
            })?;
        }
        Ok(())
    }

    /// `further` goes on from the clause that every step of the pattern starts with.
    fn offer(
        &self,
        steps: &mut StepCollector,
        rating: u8,
        eliminations: Vec<Candidate>,
        further: impl FnOnce() -> String,
    ) -> Flow {
        let board = self.board;
        steps.offer_as((self.name, rating), self.cells, Effect::Eliminate(eliminations), || {
            let places = board.cell_choice(&self.guardians.cells());
            let digits = board.digit_choice(self.guardians.digits());
            format!("{places} must be {digits}, or {}{}", (self.danger)(), further())
        })
    }
}

/// Unique rectangles, and the longer loops like them.
pub(crate) fn loops(board: &Board, steps: &mut StepCollector) -> Flow {
    if !board.may_assume_unique() {
        return Ok(());
    }
    for start in board.pair_cells() {
        extend_loop(board, steps, &mut vec![start], None)?;
    }
    Ok(())
}

/// Every cell of `path` has the pair of the first. `came_by` is the house of its latest step.
fn extend_loop(
    board: &Board,
    steps: &mut StepCollector,
    path: &mut Vec<usize>,
    came_by: Option<usize>,
) -> Flow {
    steps.budget.spend(30)?;
    let pair = board.candidates[path[0]];
    let last = path[path.len() - 1];
    let guardians = Guardians::beyond(pair, path, board);
    if guardians.0.len() > 2 && guardians.digits().is_open() {
        return Ok(());
    }
    // In a deadly loop each house has two of its cells or none, an odd number of steps apart.
    let visits = |house: usize, parity: usize| {
        let every_other = path.iter().skip(parity).step_by(2);
        every_other.filter(|&&cell| board.house_indices(cell).any(|it| it == house)).count()
    };
    let last_parity = (path.len() - 1) % 2;
    if board.house_indices(last).any(|house| visits(house, last_parity) > 1) {
        return Ok(());
    }
    let is_balanced = |house: usize| visits(house, 0) == visits(house, 1);
    if path.iter().all(|&cell| board.house_indices(cell).all(is_balanced)) {
        return offer_loop(board, steps, loop_technique(path.len()), path, pair);
    }
    if path.len() >= LONGEST_LOOP {
        return Ok(());
    }
    for index in board.house_indices(last).filter(|&index| Some(index) != came_by) {
        let house = &board.houses[index];
        for next in house.cells_at(house.places(pair.lowest()) & house.places(pair.highest())) {
            if !path.contains(&next) {
                path.push(next);
                extend_loop(board, steps, path, Some(index))?;
                path.pop();
            }
        }
    }
    Ok(())
}

/// The cells would be a deadly pattern if they all held digits of `pair`.
pub(super) fn offer_loop(
    board: &Board,
    steps: &mut StepCollector,
    (name, rating): Label,
    cells: &[usize],
    pair: Digits,
) -> Flow {
    let guardians = Guardians::beyond(pair, cells, board);
    let ratings = Ratings { lone_cell: rating, one_digit: rating, naked_pair: rating + 1 };
    let danger = || swap_in_words(board, cells, pair);
    Pattern { board, name, ratings, cells, guardians, danger: &danger }.offer_steps(steps)
}

pub(super) fn swap_in_words(board: &Board, cells: &[usize], pair: Digits) -> String {
    let pair = board.digit_list(pair);
    format!("{pair} could be swapped in {} to give a second solution", board.cell_list(cells))
}

fn loop_technique(length: usize) -> Label {
    match length {
        4 => ("Unique Rectangle", 45),
        ..LONGEST_LOOP => ("Unique Loop", 43 + length as u8 / 2),
        _ => ("Unique Loop", 50),
    }
}

/// The bivalue universal grave: two candidates in every cell, and two places for every digit.
pub(crate) fn bivalue_universal_grave(board: &Board, steps: &mut StepCollector) -> Flow {
    if !board.may_assume_unique() {
        return Ok(());
    }
    let Some(guardians) = grave_guardians(board) else { return Ok(()) };
    let ratings = Ratings { lone_cell: 56, one_digit: 57, naked_pair: 58 };
    let cells = &guardians.cells();
    let danger = || {
        "every cell would have two candidates and every digit two places, which cannot happen in a puzzle with one solution"
            .into()
    };
    Pattern { board, name: "BUG", ratings, cells, guardians, danger: &danger }.offer_steps(steps)
}

/// The candidates without which the board would be a grave.
fn grave_guardians(board: &Board) -> Option<Guardians> {
    let mut guardians = Vec::new();
    for cell in board.open_cells().filter(|&cell| board.candidates[cell].len() != 2) {
        let is_spare = |&digit: &Digit| {
            board.houses_of(cell).all(|house| house.places(digit).count_ones() > 2)
        };
        let spare: Digits = board.candidates[cell].iter().filter(is_spare).collect();
        if (board.candidates[cell] - spare).len() != 2 {
            return None;
        }
        guardians.push((cell, spare));
    }
    let mut rest = board.clone();
    for &(cell, spare) in &guardians {
        for digit in spare.iter() {
            rest.eliminate((cell, digit));
        }
    }
    let is_paired = |house: &House| {
        board.digits().iter().all(|digit| matches!(house.places(digit).count_ones(), 0 | 2))
    };
    rest.houses.iter().all(is_paired).then_some(Guardians(guardians))
}
