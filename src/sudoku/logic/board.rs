//! A grid with its pencil marks.

use std::rc::Rc;

use arrayvec::ArrayVec;
use base::{Pos, bits, prose};

use super::Step;
use super::fog::View;
use super::variant::{Clues, Fruitless};
use crate::{Digit, Digits, EMPTY, MAX_SIZE, Puzzle, Rules, Symbols, Unit, UnitKind};

/// A digit in a cell.
pub type Candidate = (usize, Digit);

/// Whether a puzzle is known to have one solution. Its marks count as part of it, so the proof may
/// rest on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uniqueness {
    Proven,
    Unknown,
}

impl Uniqueness {
    pub fn proven_if(is_unique: bool) -> Uniqueness {
        if is_unique { Uniqueness::Proven } else { Uniqueness::Unknown }
    }
}

#[derive(Clone, Debug)]
pub struct Board<'a> {
    pub(super) rules: &'a Rules,
    pub(super) symbols: &'a Symbols,
    /// Under fog, `rules` are only those that are known from the start.
    pub(super) view: Option<View<'a>>,
    /// For each variable, with [`EMPTY`] for one that is open.
    pub placed: Vec<Digit>,
    /// A filled cell has none.
    pub candidates: Vec<Digits>,
    pub(super) uniqueness: Uniqueness,
    /// The candidates that the puzzle itself allows, before any step.
    pub(super) allowed: Rc<[Digits]>,
    /// What each variable could hold in an empty grid.
    pub(super) blank: Rc<[Digits]>,
    pub(super) clues: Rc<Clues<'a>>,
    pub(super) fruitless: Fruitless,
    pub(super) houses: Vec<House<'a>>,
    /// For each cell, the index of each of its houses and its place there.
    memberships: Rc<[Vec<(usize, usize)>]>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct House<'a> {
    pub(super) unit: &'a Unit,
    /// For each digit, the places among the unit's cells that may hold it.
    places: [u32; MAX_SIZE + 1],
}

impl House<'_> {
    pub(super) fn places(&self, digit: Digit) -> u32 {
        self.places[usize::from(digit)]
    }

    /// The places that may hold any digit.
    pub(super) fn open_places(&self) -> u32 {
        self.places.iter().fold(0, |all, places| all | places)
    }

    /// The digits that had other places.
    pub(super) fn changes_since(&self, earlier: &House) -> Digits {
        let both = self.places.iter().zip(&earlier.places).rev();
        Digits(both.fold(0, |changed, (now, then)| changed << 1 | u32::from(now != then)))
    }

    pub(super) fn cells_at(&self, places: u32) -> impl Iterator<Item = usize> + Clone {
        bits(places.into()).map(|place| self.unit.cells[place])
    }

    pub(super) fn cells_for(&self, digit: Digit) -> impl Iterator<Item = usize> + Clone {
        self.cells_at(self.places(digit))
    }

    /// A hidden single: the cell for a digit that has these places left, if there is just one.
    pub(super) fn only_cell(&self, places: u32) -> Option<usize> {
        places.is_power_of_two().then(|| self.unit.cells[places.trailing_zeros() as usize])
    }

    /// The two places of a digit that has just two.
    pub(super) fn conjugates(&self, digit: Digit) -> Option<[usize; 2]> {
        let places = self.places(digit);
        let second = self.only_cell(places & places.wrapping_sub(1))?;
        Some([self.unit.cells[places.trailing_zeros() as usize], second])
    }

    /// The places of those cells that are `wanted`.
    pub(super) fn places_where(&self, wanted: impl Fn(usize) -> bool) -> u32 {
        self.unit.cells.iter().rev().fold(0, |places, &cell| places << 1 | u32::from(wanted(cell)))
    }

    /// Its cells that are not among `cells`.
    pub(super) fn other_cells(&self, cells: &[usize]) -> impl Iterator<Item = usize> + Clone {
        self.unit.cells.iter().copied().filter(|cell| !cells.contains(cell))
    }
}

impl<'a> Board<'a> {
    pub fn new(puzzle: &'a Puzzle, symbols: &'a Symbols, uniqueness: Uniqueness) -> Board<'a> {
        let rules = &*puzzle.rules;
        let mut houses: Vec<_> =
            rules.houses().map(|unit| House { unit, places: [0; MAX_SIZE + 1] }).collect();
        // What has only one value to begin with, as a hole has, is not left to be found.
        let is_moot = |var| !rules.geometry.is_in_grid(var) && !rules.domain(var).is_open();
        let vars = 0..rules.variable_count();
        let placed =
            Vec::from_iter(vars.clone().map(|it| if is_moot(it) { 1 } else { puzzle.given(it) }));
        let at_start =
            |var: usize| if placed[var] == EMPTY { puzzle.candidates(var) } else { Digits::NONE };
        let candidates: Vec<Digits> = vars.map(at_start).collect();
        let mut memberships = vec![Vec::new(); placed.len()];
        for (index, house) in houses.iter_mut().enumerate() {
            for (place, &cell) in house.unit.cells.iter().enumerate() {
                memberships[cell].push((index, place));
                for digit in candidates[cell].iter() {
                    house.places[usize::from(digit)] |= 1 << place;
                }
            }
        }
        Board {
            rules,
            symbols,
            view: None,
            placed,
            allowed: candidates.as_slice().into(),
            candidates,
            uniqueness,
            blank: rules.domains().into(),
            clues: Rc::new(Clues::of(rules)),
            fruitless: Fruitless::default(),
            houses,
            memberships: memberships.into(),
        }
    }

    pub fn apply(&mut self, step: &Step) {
        for &candidate in &step.eliminate {
            self.eliminate(candidate);
        }
        for &(var, kept) in &step.hidden {
            self.narrow(var, kept);
        }
        for &candidate in &step.place {
            // Where there is no solution, one digit of a step may rule out another.
            if self.has(candidate) {
                self.place(candidate);
            }
        }
        self.look_around();
    }

    /// Leaves a variable only these values, and fills it if that is one.
    pub(super) fn narrow(&mut self, var: usize, kept: Digits) {
        (self.candidates[var] - kept).iter().for_each(|value| self.eliminate((var, value)));
        if self.candidates[var].len() == 1 {
            self.place((var, self.candidates[var].lowest()));
        }
    }

    pub(super) fn place(&mut self, (cell, digit): Candidate) {
        self.placed[cell] = digit;
        for own in self.candidates[cell].iter() {
            self.eliminate((cell, own));
        }
        for &peer in self.rules.peers(cell) {
            if self.has((peer, digit)) {
                self.eliminate((peer, digit));
            }
        }
    }

    pub fn eliminate(&mut self, (cell, digit): Candidate) {
        self.candidates[cell] -= Digits::only(digit);
        for &(house, place) in &self.memberships[cell] {
            self.houses[house].places[usize::from(digit)] &= !(1 << place);
        }
    }

    /// Whether a step may rest on there being one solution.
    pub(super) fn may_assume_unique(&self) -> bool {
        self.uniqueness == Uniqueness::Proven && self.rules.is_classic()
    }

    pub(super) fn is_empty(&self, cell: usize) -> bool {
        self.placed[cell] == EMPTY
    }

    /// The candidates of an empty cell, or the digit of a filled one.
    pub(super) fn domain(&self, cell: usize) -> Digits {
        if self.is_empty(cell) { self.candidates[cell] } else { Digits::only(self.placed[cell]) }
    }

    /// What each variable may still hold.
    pub fn domains(&self) -> Vec<Digits> {
        (0..self.placed.len()).map(|var| self.domain(var)).collect()
    }

    pub(super) fn is_solved(&self) -> bool {
        !self.placed[..self.rules.counted()].contains(&EMPTY)
    }

    /// The plain reason, if there is one, why the grid cannot be completed.
    pub(crate) fn dead_end(&self) -> Option<String> {
        let is_bare = |&cell: &usize| self.is_empty(cell) && self.candidates[cell].is_empty();
        if let Some(cell) = (0..self.placed.len()).find(is_bare) {
            return Some(format!("no {} fits in {}", self.noun(cell), self.name(cell)));
        }
        for House { unit, .. } in &self.houses {
            let possible = unit.cells.iter().map(|&cell| self.domain(cell)).collect();
            if let Some(digit) = (self.digits() - possible).iter().next() {
                return Some(format!("there is no place for {} in {unit}", self.digit(digit)));
            }
        }
        self.broken_constraint()
    }

    pub(super) fn digits(&self) -> Digits {
        self.rules.geometry.digits()
    }

    pub(super) fn has(&self, (cell, digit): Candidate) -> bool {
        self.candidates[cell].contains(digit)
    }

    pub(super) fn open_cells(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.rules.cell_count()).filter(|&cell| !self.candidates[cell].is_empty())
    }

    pub(super) fn all_candidates(&self) -> impl Iterator<Item = Candidate> {
        self.open_cells()
            .flat_map(|cell| self.candidates[cell].iter().map(move |digit| (cell, digit)))
    }

    /// The values that the open variables of hidden things may have.
    pub(super) fn hidden_candidates(&self) -> impl Iterator<Item = Candidate> {
        let vars = self.rules.cell_count()..self.rules.counted();
        vars.flat_map(|var| self.candidates[var].iter().map(move |value| (var, value)))
    }

    /// Each empty cell of a unit with its candidates, as [`super::subsets_within`] takes them.
    pub(super) fn candidate_masks(&self, unit: &Unit) -> ArrayVec<(usize, u32), MAX_SIZE> {
        unit.cells
            .iter()
            .map(|&cell| (cell, self.candidates[cell].0))
            .filter(|it| it.1 != 0)
            .collect()
    }

    /// The cells that have two candidates.
    pub(super) fn pair_cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.open_cells().filter(|&cell| self.candidates[cell].len() == 2)
    }

    pub(super) fn house_indices(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.memberships[cell].iter().map(|&(house, _)| house)
    }

    /// The index of each house that has just one other place for a candidate's digit, with that cell.
    pub(super) fn conjugates_of(
        &self,
        (cell, digit): Candidate,
    ) -> impl Iterator<Item = (usize, usize)> {
        self.memberships[cell].iter().filter_map(move |&(index, place)| {
            let house = &self.houses[index];
            Some((index, house.only_cell(house.places(digit) ^ 1 << place)?))
        })
    }

    /// They come first among the houses. Only in a plain square do they all cross each other.
    pub(super) fn rows_and_columns(&self) -> (&[House<'a>], &[House<'a>]) {
        let is_square = self.rules.geometry.is_latin_square();
        let count =
            |kind| self.houses.iter().filter(|it| is_square && it.unit.kind == kind).count();
        let (rows, rest) = self.houses.split_at(count(UnitKind::Row));
        (rows, &rest[..count(UnitKind::Column)])
    }

    pub(super) fn houses_of(&self, cell: usize) -> impl Iterator<Item = &House<'a>> + Clone {
        self.house_indices(cell).map(|index| &self.houses[index])
    }

    /// The houses that hold all of `cells`, of which there is at least one.
    pub(super) fn houses_around<'b>(
        &'b self,
        cells: &'b [usize],
    ) -> impl Iterator<Item = &'b House<'a>> {
        let holds_all = |&index: &usize| {
            cells[1..].iter().all(|&cell| self.house_indices(cell).any(|it| it == index))
        };
        self.house_indices(cells[0]).filter(holds_all).map(|index| &self.houses[index])
    }

    /// The candidates for `digit` that see all of `cells`.
    pub(super) fn seeing(&self, cells: &[usize], digit: Digit) -> Vec<Candidate> {
        let mut seeing = Vec::new();
        if !cells.is_empty() {
            let peers = self.rules.differences.common_peers(cells).map(|peer| (peer, digit));
            peers.filter(|&it| self.has(it)).for_each(|it| seeing.push(it));
        }
        seeing
    }

    /// The candidates among `digits` in `cells`.
    pub(super) fn among(
        &self,
        cells: impl IntoIterator<Item = usize>,
        digits: Digits,
    ) -> Vec<Candidate> {
        let own =
            |cell: usize| (self.candidates[cell] & digits).iter().map(move |digit| (cell, digit));
        cells.into_iter().flat_map(own).collect()
    }

    /// Whether two candidates cannot both be true.
    pub(super) fn clash(&self, (a, a_digit): Candidate, (b, b_digit): Candidate) -> bool {
        if a == b { a_digit != b_digit } else { a_digit == b_digit && self.rules.sees(a, b) }
    }

    /// The candidates that `candidate` would rule out, those of its own cell first.
    pub(super) fn rivals(&self, (cell, digit): Candidate) -> impl Iterator<Item = Candidate> {
        let other_digits = self.candidates[cell] - Digits::only(digit);
        let in_cell = other_digits.iter().map(move |other| (cell, other));
        // Few of the peers have the digit, and without a branch for each there is nothing to guess.
        let in_peers = self.rules.peers(cell).chunks(u64::BITS as usize).flat_map(move |peers| {
            let holds = |all: u64, &peer: &usize| all << 1 | u64::from(self.has((peer, digit)));
            bits(peers.iter().rev().fold(0, holds)).map(move |index| (peers[index], digit))
        });
        in_cell.chain(in_peers)
    }

    pub(super) fn pos(&self, cell: usize) -> Pos {
        self.rules.pos(cell)
    }

    pub(super) fn digit(&self, digit: Digit) -> String {
        self.symbols.name(digit)
    }

    /// "r1c1", or "shaded(r1c1)"
    pub(super) fn name(&self, var: usize) -> String {
        self.rules.variable_name(var)
    }

    pub(super) fn noun(&self, var: usize) -> &'static str {
        if var < self.rules.cell_count() { "digit" } else { "value" }
    }

    pub(super) fn value(&self, (var, value): Candidate) -> String {
        self.rules.hidden.variable(var).map_or_else(|| self.digit(value), |it| it.value_name(value))
    }

    /// "1, 2 or 3"
    pub(super) fn value_choice(&self, var: usize, values: Digits) -> String {
        prose::or(values.iter().map(|value| self.value((var, value))))
    }

    /// For something that is either so or not, the words for one of the two.
    pub(super) fn claim(&self, (var, value): Candidate) -> Option<String> {
        self.rules
            .hidden
            .variable(var)
            .filter(|it| it.claims.is_some())
            .map(|it| it.statement(value))
    }

    /// "1, 2 and 3"
    pub(super) fn digit_list(&self, digits: Digits) -> String {
        prose::and(self.symbols.names(digits))
    }

    /// "1, 2 or 3"
    pub(super) fn digit_choice(&self, digits: Digits) -> String {
        prose::or(self.symbols.names(digits))
    }

    /// "r1c1, r1c2 and r2c2"
    pub(super) fn cell_list(&self, cells: &[usize]) -> String {
        prose::and(cells.iter().map(|&cell| self.name(cell)))
    }

    /// "r1c1, r1c2 or r2c2"
    pub(super) fn cell_choice(&self, cells: &[usize]) -> String {
        prose::or(cells.iter().map(|&cell| self.name(cell)))
    }

    /// "r1c1 and r1c2 (1, 2 or 3)"
    pub(super) fn cells_with(&self, cells: &[usize], digits: Digits) -> String {
        format!("{} ({})", self.cell_list(cells), self.digit_choice(digits))
    }

    /// "r1c1 is 5"
    pub(super) fn statement(&self, candidate @ (var, _): Candidate) -> String {
        self.claim(candidate)
            .unwrap_or_else(|| format!("{} is {}", self.name(var), self.value(candidate)))
    }

    /// "5 in r1c1"
    pub(super) fn candidate(&self, (cell, digit): Candidate) -> String {
        format!("{} in {}", self.digit(digit), self.pos(cell))
    }
}
