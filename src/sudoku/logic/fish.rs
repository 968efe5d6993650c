//! Patterns of one digit across several houses.

use super::board::House;
use super::step::{Effect, Flow, Sink};
use super::{Board, subsets_within};
use crate::base::{bits, prose};
use crate::sudoku::{Digit, UnitKind};

/// Some rows whose places for a digit lie in as many columns, or the other way round.
pub(super) fn plain(board: &Board, sink: &mut Sink, count: usize, rating: u8) -> Flow {
    let name = ["X-Wing", "Swordfish", "Jellyfish"][count - 2];
    let size = board.rules.size;
    let (rows, columns) =
        (("rows", &board.houses[..size]), ("columns", &board.houses[size..2 * size]));
    for (digit, ((base_noun, bases), (cover_noun, covers))) in
        board.digits().iter().flat_map(|digit| [(digit, (rows, columns)), (digit, (columns, rows))])
    {
        let places: Vec<_> = bases.iter().map(|house| house.places(digit)).enumerate().collect();
        subsets_within(&places, count, count, &mut |chosen, covered| {
            let cells: Vec<usize> =
                chosen.iter().flat_map(|&base| bases[base].cells_for(digit)).collect();
            let others = bits(covered.into()).flat_map(|cover| covers[cover].cells_for(digit));
            let victims =
                others.filter(|cell| !cells.contains(cell)).map(|cell| (cell, digit)).collect();
            sink.offer(board, (name, rating), &cells, Effect::Eliminate(victims), || {
                let bases = prose::and(chosen.iter().map(|base| base + 1));
                let covers = prose::and(bits(covered.into()).map(|cover| cover + 1));
                format!(
                    "In {base_noun} {bases}, {} fits only in {cover_noun} {covers}",
                    board.digit(digit)
                )
            })
        })?;
    }
    Ok(())
}

/// A house whose digit is at one end or the other. An end is a cell, or cells that share a second house.
struct Link<'a> {
    house: &'a House<'a>,
    near: Vec<usize>,
    far: Vec<usize>,
}

fn links<'a>(board: &'a Board, digit: Digit) -> Vec<Link<'a>> {
    let mut links: Vec<Link> = Vec::new();
    for house in board.houses.iter().filter(|house| house.places(digit).count_ones() >= 2) {
        let crossing = house.cells_for(digit).flat_map(|cell| board.houses_of(cell));
        for other in crossing {
            let (near, far): (Vec<_>, Vec<_>) =
                house.cells_for(digit).partition(|it| other.unit.cells.contains(it));
            let is_new = |link: &Link| link.near != near || link.far != far;
            if !far.is_empty() && board.houses_around(&far).count() >= 2 && links.iter().all(is_new)
            {
                links.push(Link { house, near, far });
            }
        }
    }
    links
}

/// Two links whose near ends see each other, so that one of the far ends holds the digit.
pub(super) fn turbot(board: &Board, sink: &mut Sink) -> Flow {
    for digit in board.digits().iter() {
        let links = links(board, digit);
        sink.budget.spend(links.len().pow(2) as u64)?;
        for (a, b) in links
            .iter()
            .enumerate()
            .flat_map(|(index, a)| links[..index].iter().map(move |b| (a, b)))
        {
            let are_joined = a
                .near
                .iter()
                .all(|&cell| b.near.iter().all(|&other| board.rules.sees(cell, other)));
            let cells = || [&a.far, &a.near, &b.near, &b.far].into_iter().flatten().copied();
            if !are_joined
                || a.far.iter().chain(&a.near).any(|it| b.far.contains(it) || b.near.contains(it))
            {
                continue;
            }
            let technique = match (a.house.unit.kind, b.house.unit.kind) {
                _ if cells().count() > 4 => ("Grouped Turbot Fish", 43),
                (UnitKind::Row, UnitKind::Row) | (UnitKind::Column, UnitKind::Column) => {
                    ("Skyscraper", 40)
                }
                (UnitKind::Row, UnitKind::Column) | (UnitKind::Column, UnitKind::Row) => {
                    ("Two-String Kite", 41)
                }
                _ => ("Turbot Fish", 42),
            };
            let ends = [a.far.as_slice(), &b.far].concat();
            sink.offer(
                board,
                technique,
                &cells().collect::<Vec<_>>(),
                Effect::Eliminate(board.seeing(&ends, digit)),
                || {
                    let any =
                        |cells: &[usize]| prose::or(cells.iter().map(|&cell| board.pos(cell)));
                    format!(
                        "{} cannot be both in {} for {} and in {} for {}, which puts it in {}",
                        board.digit(digit),
                        any(&a.near),
                        a.house.unit,
                        any(&b.near),
                        b.house.unit,
                        any(&ends),
                    )
                },
            )?;
        }
    }
    Ok(())
}
