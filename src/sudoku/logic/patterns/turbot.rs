//! Two houses that each have a digit at one end or the other, and whose near ends see each other.

use base::bits;
use smallvec::SmallVec;

use crate::logic::board::House;
use crate::logic::chains::{Chain, StrongLink};
use crate::logic::step::{Effect, Flow, Label, Reason, StepCollector};
use crate::logic::{Board, Node};
use crate::{Digit, UnitKind};

/// A house whose digit is at one end or the other. An end is a cell, or cells that share a second
/// house.
pub(crate) struct Split<'a> {
    house: &'a House<'a>,
    pub near: End,
    pub far: End,
    /// Sketches of the near end, and of the cells that see all of it. They tell most pairs
    /// of splits apart.
    sketch: u128,
    seen: u128,
}

type End = SmallVec<[usize; 4]>;

/// Cells as bits. In a large grid several share one.
fn sketch_of(cells: impl Iterator<Item = usize>) -> u128 {
    cells.fold(0, |all, cell| all | 1 << (cell % 128))
}

impl Split<'_> {
    /// Whether the near ends see each other, and the splits have no cell in common.
    fn joins(&self, other: &Split, board: &Board) -> bool {
        if other.sketch & !self.seen != 0 {
            return false;
        }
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

pub(crate) fn splits<'a>(board: &'a Board, digit: Digit) -> Vec<Split<'a>> {
    let mut splits: Vec<Split> = Vec::new();
    for house in board.houses.iter().filter(|house| house.places(digit).count_ones() >= 2) {
        let places = house.places(digit);
        // For each house that crosses it, the places that it has. They come in the order of the cells.
        let mut crossings: SmallVec<[(usize, u32); 20]> = SmallVec::new();
        for (place, cell) in bits(places.into()).zip(house.cells_at(places)) {
            for other in board.house_indices(cell) {
                match crossings.iter_mut().find(|it| it.0 == other) {
                    Some((_, shared)) => *shared |= 1 << place,
                    None => crossings.push((other, 1 << place)),
                }
            }
        }
        for &(_, near) in &crossings {
            let far = places & !near;
            if far != 0 && crossings.iter().filter(|it| far & !it.1 == 0).count() >= 2 {
                let [near, far] = [near, far].map(|it| End::from_iter(house.cells_at(it)));
                let sketch = sketch_of(near.iter().copied());
                if !splits.iter().any(|it| it.sketch == sketch && it.near == near && it.far == far)
                {
                    let seen = sketch_of(board.rules.differences.common_peers(&near));
                    splits.push(Split { house, near, far, sketch, seen });
                }
            }
        }
    }
    splits
}

pub(crate) fn find(board: &Board, steps: &mut StepCollector) -> Flow {
    each(board, steps, |a, b| Some(turbot_technique(a, b)))
}

/// A box whose places lie in one row and one column, and a line with just two places.
pub(crate) fn empty_rectangle(board: &Board, steps: &mut StepCollector) -> Flow {
    let label = steps.running;
    let is_box = |split: &Split| split.house.unit.kind == UnitKind::Box;
    let fits = |bent: &Split, line: &Split| is_box(bent) && !is_box(line) && !line.is_grouped();
    each(board, steps, |a, b| (fits(a, b) || fits(b, a)).then_some(label))
}

/// Offers each two splits that join, if they have a `label`. One of the far ends holds the digit.
fn each(
    board: &Board,
    steps: &mut StepCollector,
    label: impl Fn(&Split, &Split) -> Option<Label>,
) -> Flow {
    for digit in board.digits().iter() {
        let splits = splits(board, digit);
        steps.budget.spend(splits.len().pow(2) as u64)?;
        for (index, a) in splits.iter().enumerate() {
            for b in splits[..index].iter().filter(|b| a.joins(b, board)) {
                if let Some(label) = label(a, b) {
                    offer(board, steps, label, digit, [a, b])?;
                }
            }
        }
    }
    Ok(())
}

fn offer(
    board: &Board,
    steps: &mut StepCollector,
    label: Label,
    digit: Digit,
    [a, b]: [&Split; 2],
) -> Flow {
    let ends = SmallVec::<[usize; 8]>::from_iter(a.far.iter().chain(&b.far).copied());
    let victims = board.seeing(&ends, digit);
    if victims.is_empty() {
        return steps.budget.spend(10);
    }
    let cells = [a.far.as_slice(), &a.near, &b.near, &b.far].concat();
    steps.offer_as(label, &cells, Effect::Eliminate(victims), || {
        let text = format!(
            "{} cannot be both in {} and in {}, which puts it in {}",
            board.digit(digit),
            a.near_end(board),
            b.near_end(board),
            board.cell_choice(&ends),
        );
        let link = |ends: [&End; 2]| {
            StrongLink::new(ends.map(|cells| Node { digit, cells: cells.to_vec() }))
        };
        let chain = Chain::open(vec![link([&a.far, &a.near]), link([&b.near, &b.far])]);
        Reason { text, ..chain.reason(board) }
    })
}

fn turbot_technique(a: &Split, b: &Split) -> Label {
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
