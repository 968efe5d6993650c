//! The patterns that appear inside a forcing chain: locked candidates, pairs and X-Wings.

use base::bits;

use crate::logic::board::House;
use crate::logic::{Board, Candidate};
use crate::{Digit, Digits};

pub(super) struct Pattern {
    pub(super) name: &'static str,
    pub(super) eliminations: Vec<Candidate>,
    /// The removals that made it.
    pub(super) causes: Vec<Candidate>,
}

/// The patterns on `board` that are there because it has lost candidates since `start`.
pub(super) fn patterns(start: &Board, board: &Board) -> Vec<Pattern> {
    let mut search = Search { start, board, found: Vec::new() };
    for (before, house) in start.houses.iter().zip(&board.houses) {
        search.locked_candidates(before, house);
        search.hidden_pairs(before, house);
        search.naked_pairs(house);
    }
    let (rows_before, columns_before) = start.rows_and_columns();
    let (rows, columns) = board.rows_and_columns();
    for digit in board.digits().iter() {
        search.x_wings(digit, rows_before, rows, columns);
        search.x_wings(digit, columns_before, columns, rows);
    }
    search.found.retain(|pattern| !pattern.causes.is_empty());
    search.found
}

struct Search<'a> {
    start: &'a Board<'a>,
    board: &'a Board<'a>,
    found: Vec<Pattern>,
}

impl Search<'_> {
    fn locked_candidates(&mut self, before: &House, house: &House) {
        for digit in self.board.digits().iter() {
            let places = house.places(digit);
            if places.count_ones() >= 2 && places != before.places(digit) {
                let cells: Vec<usize> = house.cells_at(places).collect();
                let eliminations = self.board.seeing(&cells, digit);
                let causes = lost(before, house, digit).collect();
                self.found.push(Pattern { name: "locked candidates", eliminations, causes });
            }
        }
    }

    fn hidden_pairs(&mut self, before: &House, house: &House) {
        let all = self.board.digits();
        for (digits, places) in twins(all.iter().map(|digit| (digit, house.places(digit)))) {
            let eliminations =
                self.board.among(house.cells_at(places), all - Digits::from_iter(digits));
            let causes = digits.into_iter().flat_map(|digit| lost(before, house, digit)).collect();
            self.found.push(Pattern { name: "a hidden pair", eliminations, causes });
        }
    }

    fn naked_pairs(&mut self, house: &House) {
        let masks = house.unit.cells.iter().map(|&cell| (cell, self.board.candidates[cell].0));
        for (cells, mask) in twins(masks) {
            let eliminations = self.board.among(house.other_cells(&cells), Digits(mask));
            let causes = self.start.among(cells, Digits(!mask));
            self.found.push(Pattern { name: "a naked pair", eliminations, causes });
        }
    }

    fn x_wings(&mut self, digit: Digit, bases_before: &[House], bases: &[House], covers: &[House]) {
        for ([a, b], covered) in twins(bases.iter().map(|base| base.places(digit)).enumerate()) {
            let off_the_bases = !(1 << a | 1 << b);
            let eliminations = bits(covered.into())
                .map(|index| &covers[index])
                .flat_map(|cover| cover.cells_at(cover.places(digit) & off_the_bases))
                .map(|cell| (cell, digit))
                .collect();
            let lost_from = |line: usize| lost(&bases_before[line], &bases[line], digit);
            let causes = lost_from(a).chain(lost_from(b)).collect();
            self.found.push(Pattern { name: "an X-Wing", eliminations, causes });
        }
    }
}

/// The candidates for `digit` that a house had before, and has no longer.
fn lost(before: &House, now: &House, digit: Digit) -> impl Iterator<Item = Candidate> {
    before.cells_at(before.places(digit) & !now.places(digit)).map(move |cell| (cell, digit))
}

/// Each two items that have the same mask of two bits, with that mask.
fn twins<T: Copy>(items: impl Iterator<Item = (T, u32)>) -> Vec<([T; 2], u32)> {
    let items: Vec<_> = items.filter(|(_, mask)| mask.count_ones() == 2).collect();
    let mut twins = Vec::new();
    for (index, &(first, mask)) in items.iter().enumerate() {
        for &(second, other_mask) in &items[index + 1..] {
            if mask == other_mask {
                twins.push(([first, second], mask));
            }
        }
    }
    twins
}
