//! Patterns that hinge on cells with two candidates.

use super::step::{Effect, Flow, Sink};
use super::{Board, subsets_within};
use crate::base::prose;
use crate::sudoku::{Digit, Digits};

/// `count` cells of a house with one digit to spare, and a cell of two candidates. If that cell
/// takes its one digit from them, they must hold its other.
pub(super) fn almost_locked(board: &Board, sink: &mut Sink, count: usize) -> Flow {
    let pair_cells: Vec<usize> = board.pair_cells().collect();
    for house in &board.houses {
        let marks: Vec<_> =
            house.unit.cells.iter().map(|&cell| (cell, board.candidates[cell].0)).collect();
        subsets_within(&marks, count, count + 1, &mut |set, digits| {
            sink.budget.spend(pair_cells.len() as u64)?;
            let technique = match count {
                2 if set.iter().all(|&cell| board.candidates[cell].len() == 2) => ("XY-Wing", 42),
                2 => ("XYZ-Wing", 44),
                3 => ("WXYZ-Wing", 55),
                _ => ("VWXYZ-Wing", 62),
            };
            let holding =
                |digit: Digit| set.iter().copied().filter(move |&cell| board.has((cell, digit)));
            let wings = pair_cells.iter().filter(|&&it| {
                board.candidates[it].is_subset(Digits(digits)) && !set.contains(&it)
            });
            for &wing in wings {
                let pair = board.candidates[wing];
                for (shared, other) in
                    [(pair.lowest(), pair.highest()), (pair.highest(), pair.lowest())]
                {
                    if !holding(shared).all(|cell| board.rules.sees(cell, wing)) {
                        continue;
                    }
                    let ends: Vec<usize> = holding(other).chain([wing]).collect();
                    let effect = Effect::Eliminate(board.seeing(&ends, other));
                    sink.offer(board, technique, &[set, &[wing]].concat(), effect, || {
                        let left =
                            prose::and(board.digit_names(Digits(digits) - Digits::only(shared)));
                        let (wing, other, shared) =
                            (board.pos(wing), board.digit(other), board.digit(shared));
                        format!(
                            "Either {wing} is {other}, or it is {shared} and leaves {left} to {}",
                            board.cell_list(set)
                        )
                    })?;
                }
            }
            Ok(())
        })?;
    }
    Ok(())
}

/// Two cells with the same pair, which cannot both take one digit without emptying a house of it.
/// The scale knows it only as a chain, and rates it so.
pub(super) fn w_wing(board: &Board, sink: &mut Sink) -> Flow {
    let twins = board
        .pair_cells()
        .flat_map(|a| board.pair_cells().take_while(move |&b| b < a).map(move |b| [b, a]));
    for cells @ [a, b] in twins.filter(|&[a, b]| board.candidates[a] == board.candidates[b]) {
        let pair = board.candidates[a];
        for (linked, other) in [(pair.lowest(), pair.highest()), (pair.highest(), pair.lowest())] {
            let is_seen = |cell: usize| board.rules.sees(cell, a) || board.rules.sees(cell, b);
            let is_emptied = |house: &&super::board::House| {
                house.places(linked) != 0
                    && house.cells_for(linked).all(|cell| cell != a && cell != b && is_seen(cell))
            };
            if let Some(house) = board.houses.iter().find(is_emptied) {
                let pattern: Vec<usize> = house.cells_for(linked).chain(cells).collect();
                sink.offer(board, ("W-Wing", 70), &pattern, Effect::Eliminate(board.seeing(&cells, other)), || {
                    let (linked, other) = (board.digit(linked), board.digit(other));
                    format!("{} cannot both be {linked}, or {} would have none, and one of them is {other}", board.cell_list(&cells), house.unit)
                })?;
            }
        }
    }
    Ok(())
}
