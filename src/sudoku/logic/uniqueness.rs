//! Steps that rest on the puzzle having one solution.
//!
//! A deadly pattern could be filled in two ways. So one of its cells holds an *escape*: a candidate
//! that is no part of it.

use super::step::{Effect, Flow, Sink};
use super::{Board, subsets_within};
use crate::base::prose;
use crate::sudoku::Digits;

const LONGEST_LOOP: usize = 10;

struct Pattern<'a> {
    name: &'static str,
    /// With a lone cell of escapes, with a shared digit, and with a subset of two.
    ratings: [u8; 3],
    cells: &'a [usize],
    escapes: Vec<(usize, Digits)>,
    danger: &'a dyn Fn() -> String,
}

impl Pattern<'_> {
    fn offer(&self, board: &Board, sink: &mut Sink) -> Flow {
        let cells: Vec<usize> = self.escapes.iter().map(|it| it.0).collect();
        let digits: Digits = self.escapes.iter().map(|it| it.1).collect();
        let mut offer = |rating: u8, victims, further: &dyn Fn() -> String| {
            sink.offer(board, (self.name, rating), self.cells, Effect::Eliminate(victims), || {
                let (places, digits) = (
                    prose::or(cells.iter().map(|&it| board.pos(it))),
                    prose::or(board.digit_names(digits)),
                );
                format!("{places} must be {digits}, or {}{}", (self.danger)(), further())
            })
        };
        match self.escapes.as_slice() {
            [] => return Ok(()),
            &[(cell, own)] => {
                return offer(
                    self.ratings[0],
                    board.among([cell], board.digits() - own),
                    &String::new,
                );
            }
            _ if !digits.is_open() => {
                offer(self.ratings[1], board.seeing(&cells, digits.lowest()), &String::new)?
            }
            _ => {}
        }
        for house in board.houses_around(&cells) {
            let is_locked = |&digit: &u8| {
                house
                    .conjugates(digit)
                    .is_some_and(|it| cells.len() == 2 && it.iter().all(|it| cells.contains(it)))
            };
            for digit in (board.digits() - digits).iter().filter(is_locked) {
                let victims = self.escapes.iter().flat_map(|&(cell, own)| {
                    board.among([cell], board.digits() - own - Digits::only(digit))
                });
                offer(self.ratings[1], victims.collect(), &|| {
                    format!(", and the other is the {} of {}", board.digit(digit), house.unit)
                })?;
            }
            // The escapes act as one more cell of a naked subset.
            let others = house.unit.cells.iter().copied().filter(|cell| !cells.contains(cell));
            let marks = others.clone().filter(|&it| !board.candidates[it].is_empty());
            let marks: Vec<_> =
                marks.map(|cell| (cell, (board.candidates[cell] | digits).0)).collect();
            for count in 1..=3 {
                subsets_within(&marks, count, count + 1, &mut |set, held| {
                    let victims = board
                        .among(others.clone().filter(|cell| !set.contains(cell)), Digits(held));
                    offer(self.ratings[2] + count as u8 - 1, victims, &|| {
                        format!(
                            ", and with {} that takes {} for {}",
                            board.cell_list(set),
                            prose::and(board.digit_names(Digits(held))),
                            house.unit
                        )
                    })
                })?;
            }
        }
        Ok(())
    }
}

/// Unique rectangles, and the longer loops like them.
pub(super) fn loops(board: &Board, sink: &mut Sink) -> Flow {
    let mut starts = board.pair_cells().filter(|_| board.may_assume_unique);
    starts.try_for_each(|start| extend_loop(board, sink, &mut vec![start], usize::MAX))
}

fn extend_loop(board: &Board, sink: &mut Sink, path: &mut Vec<usize>, came_by: usize) -> Flow {
    sink.budget.spend(30)?;
    let (pair, last) = (board.candidates[path[0]], path[path.len() - 1]);
    let escapes = path.iter().map(|&cell| (cell, board.candidates[cell] - pair));
    let escapes: Vec<_> = escapes.filter(|escape| !escape.1.is_empty()).collect();
    if escapes.len() > 2 && escapes.iter().map(|it| it.1).collect::<Digits>().is_open() {
        return Ok(());
    }
    // In a deadly loop each house has two of its cells or none, an odd number of steps apart.
    let count = |house: usize, parity: usize| {
        path.iter()
            .skip(parity)
            .step_by(2)
            .filter(|&&it| board.house_indices(it).any(|it| it == house))
            .count()
    };
    if board.house_indices(last).any(|house| count(house, (path.len() - 1) % 2) > 1) {
        return Ok(());
    }
    if path
        .iter()
        .flat_map(|&cell| board.house_indices(cell))
        .all(|house| count(house, 0) == count(house, 1))
    {
        let (name, rating) = match path.len() {
            4 => ("Unique Rectangle", 45),
            length @ ..LONGEST_LOOP => ("Unique Loop", 43 + length as u8 / 2),
            _ => ("Unique Loop", 50),
        };
        let danger = || {
            format!(
                "{} could swap in {} for a second solution",
                prose::and(board.digit_names(pair)),
                board.cell_list(path)
            )
        };
        return Pattern {
            name,
            ratings: [rating, rating, rating + 1],
            cells: path,
            escapes,
            danger: &danger,
        }
        .offer(board, sink);
    }
    for index in board
        .house_indices(last)
        .filter(|&index| index != came_by && path.len() < LONGEST_LOOP)
        .collect::<Vec<_>>()
    {
        let house = &board.houses[index];
        for next in house.cells_at(house.places(pair.lowest()) & house.places(pair.highest())) {
            if !path.contains(&next) {
                path.push(next);
                extend_loop(board, sink, path, index)?;
                path.pop();
            }
        }
    }
    Ok(())
}

/// The bivalue universal grave: two candidates in every cell, and two places for every digit.
pub(super) fn grave(board: &Board, sink: &mut Sink) -> Flow {
    let spare = |cell: usize| {
        let is_spare =
            |&digit: &u8| board.houses_of(cell).all(|house| house.places(digit).count_ones() > 2);
        (cell, board.candidates[cell].iter().filter(is_spare).collect::<Digits>())
    };
    let escapes: Vec<_> =
        board.open_cells().filter(|&cell| board.candidates[cell].len() != 2).map(spare).collect();
    if !board.may_assume_unique
        || escapes.iter().any(|&(cell, own)| (board.candidates[cell] - own).len() != 2)
    {
        return Ok(());
    }
    let mut rest = board.clone();
    escapes
        .iter()
        .for_each(|&(cell, own)| own.iter().for_each(|digit| rest.eliminate((cell, digit))));
    if !rest
        .houses
        .iter()
        .all(|house| board.digits().iter().all(|it| matches!(house.places(it).count_ones(), 0 | 2)))
    {
        return Ok(());
    }
    let cells: Vec<usize> = escapes.iter().map(|it| it.0).collect();
    let danger = || {
        "every cell would have two digits and every digit two places, which no unique puzzle has"
            .into()
    };
    Pattern { name: "BUG", ratings: [56, 57, 58], cells: &cells, escapes, danger: &danger }
        .offer(board, sink)
}
