//! The unique rectangles that the scale lacks: those that have already lost a candidate, and those
//! that hide behind other candidates.

use super::uniqueness;
use crate::logic::step::{Effect, Flow, StepCollector, clauses};
use crate::logic::{Board, Candidate};
use crate::{Digits, Unit};

/// The corners in order around the rectangle, each with the digit that would make it deadly.
struct Rectangle([Candidate; 4]);

/// A corner that has to take its deadly digit, because of a house or else for lack of any other.
struct Forced<'a> {
    corner: usize,
    house: Option<&'a Unit>,
}

pub(crate) fn find(board: &Board, steps: &mut StepCollector) -> Flow {
    if !board.may_assume_unique() {
        return Ok(());
    }
    let columns = board.rules.geometry.columns;
    for first in board.open_cells() {
        steps.budget.spend(board.placed.len() as u64)?;
        let is_opposite =
            |cell: &usize| cell / columns > first / columns && cell % columns > first % columns;
        for last in board.open_cells().filter(is_opposite) {
            let width = last % columns - first % columns;
            offer_corners(board, steps, [first, first + width, last, last - width])?;
        }
    }
    Ok(())
}

fn offer_corners(board: &Board, steps: &mut StepCollector, cells: [usize; 4]) -> Flow {
    // The swapped digits need not be candidates any longer, but the puzzle must allow them.
    let allowed = cells.iter().fold(board.digits(), |all, &cell| all & board.allowed[cell]);
    let on_diagonal =
        |at: usize| allowed & board.candidates[cells[at]] & board.candidates[cells[at + 2]];
    let (firsts, seconds) = (on_diagonal(0), on_diagonal(1));
    let is_in_two_boxes = || {
        let mut houses = cells.iter().flat_map(|&cell| board.houses_of(cell));
        houses.all(|house| cells.iter().filter(|it| house.unit.cells.contains(it)).count() == 2)
    };
    if firsts.is_empty() || seconds.is_empty() || !is_in_two_boxes() {
        return Ok(());
    }
    for first in firsts.iter() {
        for second in (seconds - Digits::only(first)).iter() {
            steps.budget.spend(50)?;
            let rectangle = Rectangle([0, 1, 2, 3].map(|at| (cells[at], [first, second][at % 2])));
            uniqueness::offer_loop(board, steps, steps.running, &cells, rectangle.pair())?;
            for corner in 0..4 {
                rectangle.offer_corner(board, steps, corner)?;
            }
        }
    }
    Ok(())
}

impl Rectangle {
    fn pair(&self) -> Digits {
        self.0.iter().map(|&(_, digit)| digit).collect()
    }

    /// A corner cannot take its deadly digit if that would force the other three.
    fn offer_corner(&self, board: &Board, steps: &mut StepCollector, start: usize) -> Flow {
        let Some(forced) = self.forced_by(board, start) else { return Ok(()) };
        let (name, rating) = steps.running;
        let is_hidden = forced.iter().filter(|it| it.house.is_some()).count() >= 2;
        let label = (if is_hidden { "Hidden Rectangle" } else { name }, rating + 1);
        let cells = self.0.map(|(cell, _)| cell);
        steps.offer_as(label, &cells, Effect::Eliminate(vec![self.0[start]]), || {
            let consequence = |&Forced { corner, house }: &Forced| {
                let (cell, digit) = self.0[corner];
                let why = house.map_or("its only other candidate".into(), |house| {
                    format!("the only other place in {house}")
                });
                format!("{} would be {} ({why})", board.pos(cell), board.digit(digit))
            };
            let swap = uniqueness::swap_in_words(board, &cells, self.pair());
            let consequences = clauses(forced.iter().map(consequence).chain([swap]));
            let (cell, digit) = self.0[start];
            format!("If {} were {}, then {consequences}", board.pos(cell), board.digit(digit))
        })
    }

    fn forced_by<'a>(&self, board: &'a Board, start: usize) -> Option<Vec<Forced<'a>>> {
        let mut forced: Vec<Forced> = Vec::new();
        while forced.len() < 3 {
            let is_known = |at: usize| at == start || forced.iter().any(|it| it.corner == at);
            let sides = (0..4).flat_map(|at| [(at, (at + 1) % 4), (at, (at + 3) % 4)]);
            let mut sides = sides.filter(|&(from, to)| is_known(from) && !is_known(to));
            let next = sides.find_map(|(from, to)| self.force(board, from, to))?;
            forced.push(next);
        }
        Some(forced)
    }

    fn force<'a>(&self, board: &'a Board, from: usize, corner: usize) -> Option<Forced<'a>> {
        let ((neighbour, _), (cell, digit)) = (self.0[from], self.0[corner]);
        if board.candidates[cell].is_subset(self.pair()) {
            return Some(Forced { corner, house: None });
        }
        let (house, _) = board.conjugates_of((cell, digit)).find(|it| it.1 == neighbour)?;
        Some(Forced { corner, house: Some(board.houses[house].unit) })
    }
}
