//! Some cells of a house that hold just as many digits between them.

use super::board::House;
use super::step::{Effect, Flow, Sink};
use super::{Board, subsets_within};
use crate::base::prose;
use crate::sudoku::Digits;

pub(super) fn naked(board: &Board, sink: &mut Sink, count: usize, rating: u8) -> Flow {
    let name = ["Naked Pair", "Naked Triple", "Naked Quad"][count - 2];
    for unit in &board.rules.units {
        let marks: Vec<_> =
            unit.cells.iter().map(|&cell| (cell, board.candidates[cell].0)).collect();
        subsets_within(&marks, count, count, &mut |cells, digits| {
            let others = unit.cells.iter().copied().filter(|cell| !cells.contains(cell));
            sink.offer(
                board,
                (name, rating),
                cells,
                Effect::Eliminate(board.among(others, Digits(digits))),
                || {
                    let digits = prose::and(board.digit_names(Digits(digits)));
                    format!("In {unit}, {} hold {digits} between them", board.cell_list(cells))
                },
            )
        })?;
    }
    Ok(())
}

/// Visits each set of `count` digits with as many places in a house: the house, the digits, the places.
fn each_hidden(
    board: &Board,
    count: usize,
    visit: &mut dyn FnMut(&House, Digits, u32) -> Flow,
) -> Flow {
    board.houses.iter().try_for_each(|house| {
        let places: Vec<_> =
            board.digits().iter().map(|digit| (digit, house.places(digit))).collect();
        subsets_within(&places, count, count, &mut |digits, places| {
            visit(house, digits.iter().copied().collect(), places)
        })
    })
}

fn hidden_reason(board: &Board, house: &House, digits: Digits, cells: &[usize]) -> String {
    format!(
        "In {}, {} fit only in {}",
        house.unit,
        prose::and(board.digit_names(digits)),
        board.cell_list(cells)
    )
}

pub(super) fn hidden(board: &Board, sink: &mut Sink, count: usize, rating: u8) -> Flow {
    let name = ["Hidden Pair", "Hidden Triple", "Hidden Quad"][count - 2];
    each_hidden(board, count, &mut |house, digits, places| {
        let cells: Vec<usize> = house.cells_at(places).collect();
        let effect = Effect::Eliminate(board.among(cells.clone(), board.digits() - digits));
        sink.offer(board, (name, rating), &cells, effect, || {
            hidden_reason(board, house, digits, &cells)
        })
    })
}

/// A hidden set that leaves another digit one place in its house.
pub(super) fn direct_hidden(board: &Board, sink: &mut Sink, count: usize, rating: u8) -> Flow {
    let name = ["Direct Hidden Pair", "Direct Hidden Triple"][count - 2];
    each_hidden(board, count, &mut |house, digits, places| {
        let cells: Vec<usize> = house.cells_at(places).collect();
        (board.digits() - digits).iter().try_for_each(|digit| {
            let left = house.places(digit) & !places;
            let Some(cell) = house.cells_at(left).next().filter(|_| left.is_power_of_two()) else {
                return Ok(());
            };
            sink.offer(board, (name, rating), &cells, Effect::Place((cell, digit)), || {
                format!(
                    "{}, which leaves {} one place",
                    hidden_reason(board, house, digits, &cells),
                    board.digit(digit)
                )
            })
        })
    })
}
