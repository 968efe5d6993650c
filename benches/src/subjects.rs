//! The parts of the product that are timed on their own.

use base::Budget;
use puzzle_ls_sudoku::logic::{Board, Rating, Uniqueness};
use puzzle_ls_sudoku::{Puzzle, Symbols, read, solve};
use wordgrid::{Grid, Movement, Rule};

pub struct Sudoku(Puzzle);

/// A technique's name, what it places and what it removes. Cells count from 0.
pub type Deduction = (&'static str, Vec<(usize, u8)>, Vec<(usize, u8)>);

impl Sudoku {
    pub fn read_all(text: &str) -> Vec<Sudoku> {
        let chunks = read::read_all(text).into_iter();
        chunks.flat_map(|chunk| chunk.puzzles).map(|parsed| Sudoku(parsed.puzzle)).collect()
    }

    /// The number of solutions, up to two.
    pub fn count(&self) -> usize {
        solve::count(&self.0, 2, &Budget::unlimited()).count
    }

    /// The same with AVX-512, AVX2 or portable code, for `width` 0, 1 or 2.
    pub fn count_with(&self, width: usize) -> Option<usize> {
        solve::count_with(solve::Width::ALL[width], &self.0, 2)
    }

    /// Every step rated up to so many tenths, once some candidates have been `removed`.
    pub fn deductions(&self, removed: &[(usize, u8)], most: u8) -> Vec<Deduction> {
        let (symbols, mut all) = (Symbols::usual(self.0.geometry().highest()), Vec::new());
        let mut board = Board::new(&self.0, &symbols, Uniqueness::proven_if(self.count() == 1));
        removed.iter().for_each(|&candidate| board.eliminate(candidate));
        let _ = board.easiest(Rating(most), &Budget::unlimited(), &mut |step| {
            all.push((step.technique, step.place.clone(), step.eliminate.clone()));
            false
        });
        all
    }

    pub fn any_solution(&self) -> Option<Vec<u8>> {
        solve::any(&self.0.rules, &self.0.domains(), &Budget::unlimited()).ok()?
    }

    pub fn solution(&self) -> Option<Vec<u8>> {
        solve::verdict(&self.0, &Budget::unlimited()).unique().cloned()
    }
}

pub struct Dictionary(wordgrid::dictionary::Dictionary);

impl Dictionary {
    pub fn read(text: &str) -> Dictionary {
        Dictionary(wordgrid::dictionary::Dictionary::read(text))
    }

    /// Reports the index of a word for each of its paths on a square Boggle board.
    pub fn boggle(&self, letters: &[u8], visit: impl FnMut(usize)) {
        self.walk(Movement::Boggle, letters, visit);
    }

    /// The same without diagonal steps.
    pub fn snake(&self, letters: &[u8], visit: impl FnMut(usize)) {
        self.walk(Movement::Snake, letters, visit);
    }

    fn walk(&self, movement: Movement, letters: &[u8], mut visit: impl FnMut(usize)) {
        let mut grid = Grid::empty(letters.len().isqrt(), letters.len().isqrt());
        grid.cells().for_each(|cell| grid.set(cell, &[letters[cell].into()]));
        let _ =
            self.0
                .trie
                .walk(&grid, Rule::new(movement), &Budget::unlimited(), &mut |word, _| visit(word));
    }
}
