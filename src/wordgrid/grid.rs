use std::collections::BTreeMap;
use std::hash::Hash;

use base::{Pos, fingerprint, prose};
use rustc_hash::FxHashSet;

use super::letters::{self, Case};
use super::{Direction, Edges, Letters, Path};

// Folding removes control characters, so no letter is one of these.
const HOLE: char = '\0';
const EMPTY: char = '\u{1}';

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    /// The first letter of each cell.
    firsts: Vec<char>,
    /// All letters of the cells that have several.
    tiles: BTreeMap<usize, Letters>,
}

/// What a grid has besides letters and digits. Words do without the marks that it lacks.
pub(super) struct Marks {
    punctuation: FxHashSet<char>,
    has_points: bool,
}

impl Marks {
    pub(super) fn include(&self, mark: char) -> bool {
        if letters::is_point(mark) { self.has_points } else { self.punctuation.contains(&mark) }
    }
}

impl Grid {
    /// The most rows, and the most columns.
    pub(crate) const MAX_LINES: usize = 1000;

    pub fn empty(rows: usize, columns: usize) -> Grid {
        Grid { rows, columns, firsts: vec![EMPTY; rows * columns], tiles: BTreeMap::new() }
    }

    /// No letters make the cell empty.
    #[inline]
    pub fn set(&mut self, cell: usize, letters: &[char]) {
        self.firsts[cell] = letters.first().copied().unwrap_or(EMPTY);
        if letters.len() > 1 {
            self.tiles.insert(cell, letters.to_vec());
        } else if !self.tiles.is_empty() {
            self.tiles.remove(&cell);
        }
    }

    pub(crate) fn make_hole(&mut self, cell: usize) {
        self.set(cell, &[HOLE]);
    }

    pub fn cells(&self) -> std::ops::Range<usize> {
        0..self.firsts.len()
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = usize> {
        self.cells().filter(|&cell| self.is_empty(cell))
    }

    /// The cells that are not holes.
    pub(crate) fn open_cells(&self) -> impl Iterator<Item = usize> {
        self.cells().filter(|&cell| !self.is_hole(cell))
    }

    /// The same shape with no letters.
    pub fn emptied(&self) -> Grid {
        let firsts = self.firsts.iter().map(|&it| if it == HOLE { HOLE } else { EMPTY }).collect();
        Grid { firsts, tiles: BTreeMap::new(), ..*self }
    }

    /// For each cell, whether one of the paths passes it.
    pub(super) fn covered_by<'a>(&self, paths: impl IntoIterator<Item = &'a Path>) -> Vec<bool> {
        let mut is_covered = vec![false; self.firsts.len()];
        for &cell in paths.into_iter().flatten() {
            is_covered[cell] = true;
        }
        is_covered
    }

    /// The cells that none of the paths passes, without the holes.
    pub(super) fn cells_outside<'a>(
        &self,
        paths: impl IntoIterator<Item = &'a Path>,
    ) -> Vec<usize> {
        let is_covered = self.covered_by(paths);
        self.cells().filter(|&cell| !is_covered[cell] && !self.is_hole(cell)).collect()
    }

    /// One fingerprint for each way to rotate or reflect the grid, of which the first leaves it as
    /// it is.
    pub fn fingerprints_when_turned(&self) -> [u128; 8] {
        std::array::from_fn(|turn| {
            let [is_transposed, is_flipped, is_mirrored] = [1, 2, 4].map(|bit| turn & bit != 0);
            let swapped = |a, b| if is_transposed { (b, a) } else { (a, b) };
            let (_, width) = swapped(self.rows, self.columns);
            fingerprint(|hasher| {
                width.hash(hasher);
                for cell in self.cells() {
                    let (row, column) = swapped(cell / width, cell % width);
                    let row = if is_flipped { self.rows - 1 - row } else { row };
                    let column = if is_mirrored { self.columns - 1 - column } else { column };
                    self.letters(row * self.columns + column).hash(hasher);
                }
            })
        })
    }

    pub fn pos(&self, cell: usize) -> Pos {
        Pos::at(cell, self.columns)
    }

    pub fn is_hole(&self, cell: usize) -> bool {
        self.firsts[cell] == HOLE
    }

    pub fn is_empty(&self, cell: usize) -> bool {
        self.firsts[cell] == EMPTY
    }

    /// None in a hole or an empty cell.
    #[inline]
    pub fn letters(&self, cell: usize) -> &[char] {
        match &self.firsts[cell] {
            &HOLE | &EMPTY => &[],
            first if self.tiles.is_empty() => std::slice::from_ref(first),
            first => self.tiles.get(&cell).map_or(std::slice::from_ref(first), Vec::as_slice),
        }
    }

    /// False for a number that is no cell.
    #[inline]
    pub(super) fn starts_with(&self, cell: usize, letter: char) -> bool {
        self.firsts.get(cell) == Some(&letter)
    }

    /// How many letters at the start of `rest` the cell spells, if it does.
    #[inline]
    pub fn spells(&self, cell: usize, rest: &[char]) -> Option<usize> {
        let letters = (rest.first() == Some(&self.firsts[cell])).then(|| self.letters(cell))?;
        (letters.len() == 1 || rest.starts_with(letters)).then_some(letters.len())
    }

    pub fn spelling(&self, path: &[usize]) -> Letters {
        path.iter().flat_map(|&cell| self.letters(cell)).copied().collect()
    }

    /// The rows as text.
    pub fn drawn(&self, case: Case) -> impl Iterator<Item = String> {
        let shown = move |cell: usize| {
            if self.is_hole(cell) { "_".into() } else { case.cell(self.letters(cell)) }
        };
        let cells_of = |row: usize| (row * self.columns..).take(self.columns);
        (0..self.rows).map(move |row| prose::join(cells_of(row).map(shown), " "))
    }

    pub(super) fn marks(&self) -> Marks {
        let all = || self.cells().flat_map(|cell| self.letters(cell)).copied();
        Marks {
            punctuation: all().filter(|c| !c.is_alphanumeric()).collect(),
            has_points: all().any(letters::is_point),
        }
    }

    /// The cells' letters, where they are more than one.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = &[char]> {
        self.tiles.values().map(Vec::as_slice)
    }

    #[inline]
    pub fn step(&self, from: Pos, direction: Direction, edges: Edges) -> Option<Pos> {
        let (down, right) = direction.offset();
        let along = |at: usize, by: isize, len: usize| match at.wrapping_add_signed(by) {
            next if next < len => Some(next),
            _ => (edges == Edges::Wrap).then_some(if by < 0 { len - 1 } else { 0 }),
        };
        Some(Pos {
            row: along(from.row, down, self.rows)?,
            column: along(from.column, right, self.columns)?,
        })
    }

    /// The direction of a path that runs in a straight line.
    pub fn direction_of(&self, path: &[usize], edges: Edges) -> Option<Direction> {
        let is_step = |pair: &[usize], direction| {
            self.step(self.pos(pair[0]), direction, edges) == Some(self.pos(pair[1]))
        };
        let runs = |direction| path.len() > 1 && path.windows(2).all(|it| is_step(it, direction));
        Direction::ALL.into_iter().find(|&direction| runs(direction))
    }
}

#[cfg(test)]
impl Grid {
    /// Packed rows between slashes.
    pub fn parse(rows: &str) -> Grid {
        let mut grid = Grid::empty(rows.split('/').count(), rows.split('/').next().unwrap().len());
        for (cell, letter) in rows.replace('/', "").chars().enumerate() {
            grid.set(cell, &[letter]);
        }
        grid
    }
}
