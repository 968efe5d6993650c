//! Patterns that hinge on cells with two candidates.

use crate::logic::board::House;
use crate::logic::step::{Effect, Flow, Label, StepCollector};
use crate::logic::{Board, subsets_within};
use crate::{Digit, Digits};

/// `count` cells of a house with one digit to spare, and a cell of two candidates. If that cell
/// takes its one digit from them, they must hold its other.
pub(crate) fn almost_locked(board: &Board, steps: &mut StepCollector, count: usize) -> Flow {
    let pair_cells: Vec<usize> = board.pair_cells().collect();
    for house in &board.houses {
        subsets_within(&board.candidate_masks(house.unit), count, count + 1, &mut |set, mask| {
            steps.budget.spend(pair_cells.len() as u64)?;
            let digits = Digits(mask);
            for &wing in &pair_cells {
                if board.candidates[wing].is_subset(digits) && !set.contains(&wing) {
                    offer_wing(board, steps, set, digits, wing)?;
                }
            }
            Ok(())
        })?;
    }
    Ok(())
}

/// The cells of `set` have `digits` between them, and those include both of `wing`.
fn offer_wing(
    board: &Board,
    steps: &mut StepCollector,
    set: &[usize],
    digits: Digits,
    wing: usize,
) -> Flow {
    let holding = |digit: Digit| set.iter().copied().filter(move |&cell| board.has((cell, digit)));
    for (shared, other) in both_ways(board.candidates[wing]) {
        if !holding(shared).all(|cell| board.rules.sees(cell, wing)) {
            continue;
        }
        let ends: Vec<usize> = holding(other).chain([wing]).collect();
        let effect = Effect::Eliminate(board.seeing(&ends, other));
        steps.offer_as(wing_technique(board, set), &[set, &[wing]].concat(), effect, || {
            format!(
                "Either {}, or it is {} and leaves {} to {}",
                board.statement((wing, other)),
                board.digit(shared),
                board.digit_list(digits - Digits::only(shared)),
                board.cell_list(set),
            )
        })?;
    }
    Ok(())
}

fn wing_technique(board: &Board, set: &[usize]) -> Label {
    match set.len() {
        2 if set.iter().all(|&cell| board.candidates[cell].len() == 2) => ("XY-Wing", 42),
        2 => ("XYZ-Wing", 44),
        3 => ("WXYZ-Wing", 55),
        _ => ("VWXYZ-Wing", 62),
    }
}

/// Two cells with the same pair, which cannot both take one digit without emptying a house of it.
/// The scale knows it only as a chain, and rates it so.
pub(crate) fn w_wing(board: &Board, steps: &mut StepCollector) -> Flow {
    let pair_cells: Vec<usize> = board.pair_cells().collect();
    for (index, &second) in pair_cells.iter().enumerate() {
        for &first in &pair_cells[..index] {
            if board.candidates[first] == board.candidates[second] {
                offer_w_wing(board, steps, [first, second])?;
            }
        }
    }
    Ok(())
}

fn offer_w_wing(board: &Board, steps: &mut StepCollector, twins @ [a, b]: [usize; 2]) -> Flow {
    let sees_a_twin = |cell: usize| {
        !twins.contains(&cell) && (board.rules.sees(cell, a) || board.rules.sees(cell, b))
    };
    for (linked, other) in both_ways(board.candidates[a]) {
        let is_emptied =
            |house: &&House| house.places(linked) != 0 && house.cells_for(linked).all(sees_a_twin);
        let Some(house) = board.houses.iter().find(is_emptied) else { continue };
        let cells: Vec<usize> = house.cells_for(linked).chain(twins).collect();
        let effect = Effect::Eliminate(board.seeing(&twins, other));
        steps.offer(&cells, effect, || {
            format!(
                "{} cannot both be {}, or {} would have none, and one of them is {}",
                board.cell_list(&twins),
                board.digit(linked),
                house.unit,
                board.digit(other),
            )
        })?;
    }
    Ok(())
}

/// The two digits of a pair, in both orders.
fn both_ways(pair: Digits) -> [(Digit, Digit); 2] {
    [(pair.lowest(), pair.highest()), (pair.highest(), pair.lowest())]
}
