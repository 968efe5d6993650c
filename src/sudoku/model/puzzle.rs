use std::hash::Hash;
use std::sync::Arc;

use base::fingerprint;
use xxhash_rust::xxh3::xxh3_128;

use super::{Digit, Digits, Geometry, Rules};

/// It stands in a list of digits for a cell that has none.
pub const EMPTY: Digit = 0;

/// A puzzle without its text.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub rules: Arc<Rules>,
    /// In reading order, with [`EMPTY`] for an empty cell. Holes and outside cells are empty.
    pub givens: Vec<Digit>,
    /// The pencil marks of each empty cell that has them. A plain grid has no list at all.
    pub marks: Vec<Option<Digits>>,
}

impl Puzzle {
    /// A puzzle without pencil marks.
    pub fn new(rules: Arc<Rules>, givens: Vec<Digit>) -> Puzzle {
        Puzzle { rules, givens, marks: Vec::new() }
    }

    pub fn blank(rules: Arc<Rules>) -> Puzzle {
        let givens = vec![EMPTY; rules.cell_count()];
        Puzzle::new(rules, givens)
    }

    pub fn geometry(&self) -> Geometry {
        self.rules.geometry
    }

    /// [`EMPTY`] for any variable but that of a filled cell.
    #[inline]
    pub fn given(&self, var: usize) -> Digit {
        self.givens.get(var).copied().unwrap_or(EMPTY)
    }

    #[inline]
    pub fn is_given(&self, var: usize) -> bool {
        self.given(var) != EMPTY
    }

    /// The cells of the grid that have no given.
    pub fn empty_cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.geometry().cells().filter(|&cell| !self.is_given(cell))
    }

    /// The digits that are given in any of these cells.
    pub(crate) fn given_digits(&self, cells: &[usize]) -> Digits {
        cells.iter().map(|&cell| self.given(cell)).collect::<Digits>() - Digits::only(EMPTY)
    }

    pub fn given_cells(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.givens.len()).filter(|&cell| self.is_given(cell))
    }

    pub fn is_marked(&self) -> bool {
        !self.marks.is_empty()
    }

    /// The empty cells that have pencil marks, with those marks.
    pub fn marked_cells(&self) -> impl Iterator<Item = (usize, Digits)> + Clone {
        (0..self.marks.len()).filter_map(|cell| Some((cell, self.marks_of(cell)?)))
    }

    pub fn marks_of(&self, cell: usize) -> Option<Digits> {
        self.marks.get(cell).copied().flatten().filter(|_| !self.is_given(cell))
    }

    /// The same puzzle with other digits in some cells, which lose their marks.
    /// [`EMPTY`] clears its cell. A variable that can have no given is passed over.
    pub fn with(&self, changes: impl IntoIterator<Item = (usize, Digit)>) -> Puzzle {
        let mut changed = self.clone();
        for (cell, digit) in changes.into_iter().filter(|it| self.rules.geometry.is_in_grid(it.0)) {
            changed.givens[cell] = digit;
            if let Some(marks) = changed.marks.get_mut(cell) {
                *marks = None;
            }
        }
        changed
    }

    /// The same puzzle with the digits of a solution in all its cells.
    pub fn filled(&self, solution: &[Digit]) -> Puzzle {
        self.with(solution.iter().copied().enumerate())
    }

    /// The same puzzle with these cells emptied.
    pub fn without(&self, cells: impl IntoIterator<Item = usize>) -> Puzzle {
        self.with(cells.into_iter().map(|cell| (cell, EMPTY)))
    }

    /// Like [`Puzzle::with`], but each new digit is also rubbed out of the marks that see it.
    pub fn placing(&self, changes: &[(usize, Digit)]) -> Puzzle {
        let mut changed = self.with(changes.iter().copied());
        for &(cell, digit) in changes {
            for &peer in self.rules.peers(cell) {
                if let Some(Some(marks)) = changed.marks.get_mut(peer) {
                    *marks -= Digits::only(digit);
                }
            }
        }
        changed
    }

    /// The same puzzle with other marks in some empty cells.
    pub fn with_marks(&self, changes: impl IntoIterator<Item = (usize, Digits)>) -> Puzzle {
        let mut changed = self.clone();
        changed.marks.resize(self.givens.len(), None);
        for (cell, marks) in changes {
            changed.marks[cell] = Some(marks);
        }
        changed
    }

    /// The same puzzle with its candidates as the marks of each of `cells` that is empty.
    pub fn marking(&self, cells: impl IntoIterator<Item = usize>) -> Puzzle {
        let empty = cells.into_iter().filter(|&cell| !self.is_given(cell));
        self.with_marks(empty.map(|cell| (cell, self.candidates(cell))))
    }

    pub fn without_marks(&self) -> Puzzle {
        Puzzle::new(self.rules.clone(), self.givens.clone())
    }

    /// What a variable may hold, going by its given alone.
    pub(crate) fn given_or_any(&self, cell: usize) -> Digits {
        match self.given(cell) {
            EMPTY => self.rules.domain(cell),
            given => Digits::only(given),
        }
    }

    /// What a variable may hold, going by its own given or marks.
    pub fn domain(&self, cell: usize) -> Digits {
        self.marks_of(cell).unwrap_or_else(|| self.given_or_any(cell))
    }

    pub fn domains(&self) -> Vec<Digits> {
        (0..self.rules.variable_count()).map(|var| self.domain(var)).collect()
    }

    /// Equal for the same givens and marks under the same rules.
    pub fn fingerprint(&self) -> u128 {
        let plain = xxh3_128(&self.givens) ^ self.rules.fingerprint;
        self.marked_cells().fold(plain, |so_far, marks| fingerprint(|it| (so_far, marks).hash(it)))
    }

    /// The digits that the marks of `cell` allow, and that no given in sight of it holds.
    pub fn candidates(&self, cell: usize) -> Digits {
        let seen = self.given_digits(self.rules.peers(cell));
        self.marks_of(cell).unwrap_or(self.rules.domain(cell)) - seen
    }
}
