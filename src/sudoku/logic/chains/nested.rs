//! The patterns that appear inside a forcing chain: locked candidates, pairs and X-Wings.

use arrayvec::ArrayVec;
use base::bits;

use crate::logic::board::House;
use crate::logic::{Board, Candidate};
use crate::{Digit, Digits, MAX_SIZE};

pub(super) struct Pattern {
    pub(super) name: &'static str,
    pub(super) eliminations: Vec<Candidate>,
    /// The removals that made it.
    pub(super) causes: Vec<Candidate>,
}

/// The patterns on `board` that are there because it has lost candidates since `start`. The houses
/// that are as they were at the `last_look` have nothing new.
pub(super) fn patterns(start: &Board, last_look: &[House], board: &Board) -> Vec<Pattern> {
    let (mut search, mut changed) = (Search { start, board, found: Vec::new() }, Digits::NONE);
    for ((before, last), house) in start.houses.iter().zip(last_look).zip(&board.houses) {
        let own = house.changes_since(last);
        if !own.is_empty() {
            search.locked_candidates(before, house, own);
            search.hidden_pairs(before, house);
            search.naked_pairs(house);
            changed |= own;
        }
    }
    let (rows_before, columns_before) = start.rows_and_columns();
    let (rows, columns) = board.rows_and_columns();
    for digit in changed.iter() {
        search.x_wings(digit, rows_before, rows, columns);
        search.x_wings(digit, columns_before, columns, rows);
    }
    search.found
}

struct Search<'a> {
    start: &'a Board<'a>,
    board: &'a Board<'a>,
    found: Vec<Pattern>,
}

impl Search<'_> {
    fn add(
        &mut self,
        name: &'static str,
        eliminations: Vec<Candidate>,
        causes: impl FnOnce() -> Vec<Candidate>,
    ) {
        let causes = if eliminations.is_empty() { Vec::new() } else { causes() };
        if !causes.is_empty() {
            self.found.push(Pattern { name, eliminations, causes });
        }
    }

    fn locked_candidates(&mut self, before: &House, house: &House, digits: Digits) {
        for digit in digits.iter() {
            let cells = ArrayVec::<_, MAX_SIZE>::from_iter(house.cells_for(digit));
            if cells.len() >= 2 {
                let eliminations = self.board.seeing(&cells, digit);
                self.add("locked candidates", eliminations, || {
                    lost(before, house, digit).collect()
                });
            }
        }
    }

    fn hidden_pairs(&mut self, before: &House, house: &House) {
        let all = self.board.digits();
        twins(all.iter().map(|digit| (digit, house.places(digit))), |digits, places| {
            let eliminations =
                self.board.among(house.cells_at(places), all - Digits::from_iter(digits));
            let causes = digits.into_iter().flat_map(|digit| lost(before, house, digit));
            self.add("a hidden pair", eliminations, || causes.collect());
        });
    }

    fn naked_pairs(&mut self, house: &House) {
        let Search { start, board, .. } = *self;
        let masks = house.unit.cells.iter().map(|&cell| (cell, board.candidates[cell].0));
        twins(masks, |cells, mask| {
            let eliminations = board.among(house.other_cells(&cells), Digits(mask));
            self.add("a naked pair", eliminations, || start.among(cells, Digits(!mask)));
        });
    }

    fn x_wings(&mut self, digit: Digit, bases_before: &[House], bases: &[House], covers: &[House]) {
        twins(bases.iter().map(|base| base.places(digit)).enumerate(), |[a, b], covered| {
            let off_the_bases = !(1 << a | 1 << b);
            let eliminations = bits(covered.into())
                .map(|index| &covers[index])
                .flat_map(|cover| cover.cells_at(cover.places(digit) & off_the_bases))
                .map(|cell| (cell, digit))
                .collect();
            let lost_from = |line: usize| lost(&bases_before[line], &bases[line], digit);
            self.add("an X-Wing", eliminations, || lost_from(a).chain(lost_from(b)).collect());
        });
    }
}

/// The candidates for `digit` that a house had before, and has no longer.
fn lost(before: &House, now: &House, digit: Digit) -> impl Iterator<Item = Candidate> {
    before.cells_at(before.places(digit) & !now.places(digit)).map(move |cell| (cell, digit))
}

/// Visits each two items that have the same mask of two bits, with that mask.
fn twins<T: Copy>(items: impl Iterator<Item = (T, u32)>, mut visit: impl FnMut([T; 2], u32)) {
    let has_two = |&(_, mask): &(T, u32)| (mask & mask.wrapping_sub(1)).is_power_of_two();
    let mut pairs = ArrayVec::<_, MAX_SIZE>::new();
    items.filter(has_two).for_each(|item| pairs.push(item));
    for (index, &(first, mask)) in pairs.iter().enumerate() {
        for &(second, _) in pairs[index + 1..].iter().filter(|it| it.1 == mask) {
            visit([first, second], mask);
        }
    }
}
