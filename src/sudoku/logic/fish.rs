//! Patterns of one digit across several houses.

use super::board::House;
use super::step::{Effect, Flow, Label, StepCollector};
use super::{Board, subsets_within};
use crate::base::{bits, prose};
use crate::sudoku::{Digit, UnitKind};

/// All rows, or all columns.
struct Lines<'a> {
    noun: &'static str,
    houses: &'a [House<'a>],
}

impl Lines<'_> {
    fn cells_for(&self, lines: impl Iterator<Item = usize>, digit: Digit) -> Vec<usize> {
        lines.flat_map(|line| self.houses[line].cells_for(digit)).collect()
    }

    /// "rows 1 and 5"
    fn name(&self, lines: impl Iterator<Item = usize>) -> String {
        format!("{} {}", self.noun, prose::and(lines.map(|line| line + 1)))
    }
}

/// Some rows whose places for a digit lie in as many columns, or the other way round.
pub(super) fn plain(board: &Board, steps: &mut StepCollector, count: usize) -> Flow {
    let label = steps.running;
    let (rows, columns) = board.rows_and_columns();
    let rows = Lines { noun: "rows", houses: rows };
    let columns = Lines { noun: "columns", houses: columns };
    for digit in board.digits().iter() {
        for (bases, covers) in [(&rows, &columns), (&columns, &rows)] {
            let places: Vec<_> =
                bases.houses.iter().map(|house| house.places(digit)).enumerate().collect();
            subsets_within(&places, count, count, &mut |chosen, covered| {
                let chosen = chosen.iter().copied();
                let covered = bits(covered.into());
                let cells = bases.cells_for(chosen.clone(), digit);
                let eliminations = covers
                    .cells_for(covered.clone(), digit)
                    .into_iter()
                    .filter(|cell| !cells.contains(cell))
                    .map(|cell| (cell, digit))
                    .collect();
                steps.offer(board, label, &cells, Effect::Eliminate(eliminations), || {
                    let digit = board.digit(digit);
                    format!(
                        "In {}, {digit} fits only in {}",
                        bases.name(chosen),
                        covers.name(covered)
                    )
                })
            })?;
        }
    }
    Ok(())
}

/// A house whose digit is at one end or the other. An end is a cell, or cells that share a second
/// house.
struct Link<'a> {
    house: &'a House<'a>,
    near: Vec<usize>,
    far: Vec<usize>,
}

impl Link<'_> {
    /// Whether the near ends see each other, and the links have no cell in common.
    fn joins(&self, other: &Link, board: &Board) -> bool {
        let sees_near_end = |&cell: &usize| other.near.iter().all(|&it| board.rules.sees(cell, it));
        let is_shared = |cell: &usize| other.near.contains(cell) || other.far.contains(cell);
        self.near.iter().all(sees_near_end) && !self.near.iter().chain(&self.far).any(is_shared)
    }

    fn is_grouped(&self) -> bool {
        self.near.len() > 1 || self.far.len() > 1
    }

    /// "r1c1 or r1c2 for row 1"
    fn near_end(&self, board: &Board) -> String {
        format!("{} for {}", board.cell_choice(&self.near), self.house.unit)
    }
}

fn links<'a>(board: &'a Board, digit: Digit) -> Vec<Link<'a>> {
    let mut links: Vec<Link> = Vec::new();
    for house in board.houses.iter().filter(|house| house.places(digit).count_ones() >= 2) {
        let crossing = house.cells_for(digit).flat_map(|cell| board.houses_of(cell));
        for other in crossing {
            let (near, far): (Vec<_>, Vec<_>) =
                house.cells_for(digit).partition(|cell| other.unit.cells.contains(cell));
            let is_an_end = !far.is_empty() && board.houses_around(&far).count() >= 2;
            if is_an_end && !links.iter().any(|link| link.near == near && link.far == far) {
                links.push(Link { house, near, far });
            }
        }
    }
    links
}

/// Two links whose near ends see each other, so that one of the far ends holds the digit.
pub(super) fn turbot(board: &Board, steps: &mut StepCollector) -> Flow {
    for digit in board.digits().iter() {
        let links = links(board, digit);
        steps.budget.spend(links.len().pow(2) as u64)?;
        for (index, a) in links.iter().enumerate() {
            for b in links[..index].iter().filter(|b| a.joins(b, board)) {
                offer_turbot(board, steps, digit, a, b)?;
            }
        }
    }
    Ok(())
}

fn offer_turbot(
    board: &Board,
    steps: &mut StepCollector,
    digit: Digit,
    a: &Link,
    b: &Link,
) -> Flow {
    let cells = [a.far.as_slice(), &a.near, &b.near, &b.far].concat();
    let ends = [a.far.as_slice(), &b.far].concat();
    let effect = Effect::Eliminate(board.seeing(&ends, digit));
    steps.offer(board, turbot_technique(a, b), &cells, effect, || {
        format!(
            "{} cannot be both in {} and in {}, which puts it in {}",
            board.digit(digit),
            a.near_end(board),
            b.near_end(board),
            board.cell_choice(&ends),
        )
    })
}

fn turbot_technique(a: &Link, b: &Link) -> Label {
    use UnitKind::{Column, Row};

    if a.is_grouped() || b.is_grouped() {
        return ("Grouped Turbot Fish", 43);
    }
    match (a.house.unit.kind, b.house.unit.kind) {
        (Row, Row) | (Column, Column) => ("Skyscraper", 40),
        (Row, Column) | (Column, Row) => ("Two-String Kite", 41),
        _ => ("Turbot Fish", 42),
    }
}
