//! Some cells of a house that hold just as many digits between them.

use arrayvec::ArrayVec;

use crate::logic::board::House;
use crate::logic::step::{Effect, Flow, StepCollector};
use crate::logic::{Board, subsets_within};
use crate::{Digits, MAX_SIZE};

pub(crate) fn naked(board: &Board, steps: &mut StepCollector, count: usize) -> Flow {
    for unit in &board.rules.units {
        subsets_within(&board.candidate_masks(unit), count, count, &mut |cells, mask| {
            let digits = Digits(mask);
            let others = unit.cells.iter().copied().filter(|cell| !cells.contains(cell));
            let effect = Effect::Eliminate(board.among(others, digits));
            steps.offer(cells, effect, || {
                let digits = board.digit_list(digits);
                format!("In {unit}, {} must contain {digits} between them", board.cell_list(cells))
            })
        })?;
    }
    Ok(())
}

/// Visits each set of `count` digits with as many places in a house: the house, the digits and the
/// places.
fn each_hidden(
    board: &Board,
    count: usize,
    visit: &mut dyn FnMut(&House, Digits, u32) -> Flow,
) -> Flow {
    for house in &board.houses {
        let all = board.digits().iter().map(|digit| (digit, house.places(digit)));
        let is_few =
            |&(_, places): &(_, u32)| (1..=count).contains(&(places.count_ones() as usize));
        let places = ArrayVec::<_, MAX_SIZE>::from_iter(all.filter(is_few));
        subsets_within(&places, count, count, &mut |digits, places| {
            visit(house, digits.iter().copied().collect(), places)
        })?;
    }
    Ok(())
}

fn hidden_reason(board: &Board, house: &House, digits: Digits, cells: &[usize]) -> String {
    let digits = board.digit_list(digits);
    format!("In {}, {digits} fit only in {}", house.unit, board.cell_list(cells))
}

pub(crate) fn hidden(board: &Board, steps: &mut StepCollector, count: usize) -> Flow {
    each_hidden(board, count, &mut |house, digits, places| {
        let cells: Vec<usize> = house.cells_at(places).collect();
        let effect = Effect::Eliminate(board.among(cells.clone(), board.digits() - digits));
        steps.offer(&cells, effect, || hidden_reason(board, house, digits, &cells))
    })
}

/// A hidden set that leaves another digit one place in its house.
pub(crate) fn direct_hidden(board: &Board, steps: &mut StepCollector, count: usize) -> Flow {
    each_hidden(board, count, &mut |house, digits, places| {
        let cells = ArrayVec::<_, MAX_SIZE>::from_iter(house.cells_at(places));
        for digit in (board.digits() - digits).iter() {
            if let Some(cell) = house.only_cell(house.places(digit) & !places) {
                steps.offer(&cells, Effect::Place((cell, digit)), || {
                    let hidden = hidden_reason(board, house, digits, &cells);
                    format!("{hidden}, which leaves only one place for {}", board.digit(digit))
                })?;
            }
        }
        Ok(())
    })
}
