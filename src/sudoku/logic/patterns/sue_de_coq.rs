//! Sue de Coq: cells where two houses cross, and some more in each house, that need every digit
//! that they have between them.

use arrayvec::ArrayVec;
use base::{Budget, Stopped};

use crate::logic::board::House;
use crate::logic::step::{Effect, Flow, StepCollector};
use crate::logic::{Board, subsets_within};
use crate::{Digits, MAX_SIZE};

const MAX_CORE_CELLS: usize = 3;
const MAX_WING_CELLS: usize = 4;

struct Part {
    cells: ArrayVec<usize, MAX_WING_CELLS>,
    digits: Digits,
}

impl Part {
    /// How many digits of the core this wing has to take.
    fn appetite(&self, core: &Part) -> usize {
        self.cells.len().saturating_sub((self.digits - core.digits).len())
    }
}

/// The choices of up to `most` of the open cells that `is_wanted` takes.
fn parts(
    board: &Board,
    cells: impl Iterator<Item = usize>,
    most: usize,
    budget: &Budget,
    is_wanted: impl Fn(&Part) -> bool,
) -> Result<Vec<Part>, Stopped> {
    let masks: ArrayVec<_, MAX_SIZE> = cells.map(|cell| (cell, board.candidates[cell].0)).collect();
    let mut parts = Vec::new();
    for count in 1..=most.min(masks.len()) {
        subsets_within(&masks, count, board.rules.geometry.highest(), &mut |cells, mask| {
            let part = Part { cells: cells.iter().copied().collect(), digits: Digits(mask) };
            parts.extend(is_wanted(&part).then_some(part));
            budget.spend(5)
        })?;
    }
    Ok(parts)
}

pub(crate) fn find(board: &Board, steps: &mut StepCollector) -> Flow {
    for (index, second) in board.houses.iter().enumerate() {
        for first in &board.houses[..index] {
            let shared = first.cells_at(first.open_places());
            let shared = shared.filter(|&cell| board.house_indices(cell).any(|it| it == index));
            let is_core = |it: &Part| it.cells.len() >= 2 && it.digits.len() >= it.cells.len() + 2;
            for core in parts(board, shared, MAX_CORE_CELLS, steps.budget, is_core)? {
                offer_core(board, steps, [first, second], &core)?;
            }
        }
    }
    Ok(())
}

fn offer_core(board: &Board, steps: &mut StepCollector, houses: [&House; 2], core: &Part) -> Flow {
    let [firsts, seconds] = houses.map(|house| {
        let is_wing = |wing: &Part| wing.appetite(core) > 0 && !core.digits.is_subset(wing.digits);
        parts(board, house.other_cells(&core.cells), MAX_WING_CELLS, steps.budget, is_wing)
    });
    let seconds = seconds?;
    for a in &firsts? {
        steps.budget.spend(seconds.len() as u64)?;
        for b in &seconds {
            if core.cells.len() + a.appetite(core) + b.appetite(core) == core.digits.len()
                && !core.digits.meets(a.digits & b.digits)
                && !a.cells.iter().any(|cell| b.cells.contains(cell))
            {
                offer(board, steps, houses, core, [a, b])?;
            }
        }
    }
    Ok(())
}

fn offer(
    board: &Board,
    steps: &mut StepCollector,
    houses: [&House; 2],
    core: &Part,
    wings @ [a, b]: [&Part; 2],
) -> Flow {
    let used_up = |side: usize| wings[side].digits | (core.digits - wings[1 - side].digits);
    let cells = [core.cells.as_slice(), &a.cells, &b.cells].concat();
    let victims = |side: usize| board.among(houses[side].other_cells(&cells), used_up(side));
    let effect = Effect::Eliminate([victims(0), victims(1)].concat());
    steps.offer( &cells, effect, || {
        let [first, second] = [0, 1]
            .map(|side| format!("{} in {}", board.digit_list(used_up(side)), houses[side].unit));
        let [core, a, b] = [core, a, b].map(|part| board.cells_with(&part.cells, part.digits));
format!("{core}, together with {a} and {b}, can be filled only by using up {first}, and {second}")
    })
}
