//! Entry points for the benchmarks and the fuzzers. They are no part of the stable API.

use std::time::Duration;

use crate::base::{Budget, Cancel};
use crate::ide::{Document, Env, Language, Settings, exercise};
use crate::sudoku::logic::{Board, Rating};
use crate::sudoku::{Puzzle, Symbols, read, solve};
use crate::syntax::Outline;
use crate::wordgrid::{Grid, Movement, Rule};

pub struct Sudoku(Puzzle);

/// A technique's name, what it places and what it removes. Cells count from 0.
pub type Deduction = (&'static str, Vec<(usize, u8)>, Vec<(usize, u8)>);

impl Sudoku {
    pub fn read_all(text: &str) -> Vec<Sudoku> {
        let outline = Outline::new(text, &read::SudokuGrammar);
        let chunks =
            outline.chunks.iter().map(|&chunk| read::read(&outline.source(text, chunk), &[]));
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
        let (symbols, mut all) = (Symbols::usual(self.0.size()), Vec::new());
        let mut board = Board::new(&self.0, &symbols, self.count() == 1);
        removed.iter().for_each(|&candidate| board.eliminate(candidate));
        let _ = board.easiest(Rating(most), &Budget::unlimited(), &mut |step| {
            all.push((step.technique, step.place.clone(), step.eliminate.clone()));
            false
        });
        all
    }

    pub fn solution(&self) -> Option<Vec<u8>> {
        solve::verdict(&self.0, &Budget::unlimited()).unique().cloned()
    }
}

pub struct Dictionary(crate::wordgrid::dictionary::Dictionary);

impl Dictionary {
    pub fn read(text: &str) -> Dictionary {
        Dictionary(crate::wordgrid::dictionary::Dictionary::read(text))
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

/// Panics if an answer does not fit the text. Searches would take nearly all of a fuzzer's time, so
/// only one text in 32 gets them.
pub fn exercise(text: &str, is_sudoku: bool) {
    let language = if is_sudoku { Language::Sudoku } else { Language::Wordgrid };
    let document = Document::new(text.into(), language);
    let is_searched = text.len().is_multiple_of(32);
    let time_limit = Duration::from_millis(if is_searched { 2 } else { 0 });
    let settings = Settings { time_limit, ..Settings::default() };
    let cancel = Cancel::default();
    let env = Env::new(&settings, &cancel);
    if is_searched {
        exercise::exercise(&document, env);
    } else {
        exercise::exercise_readers(&document, env);
    }
}

/// Reads a stream of protocol frames to its end.
pub fn read_frames(bytes: &[u8]) {
    crate::lsp::messages::read_all(bytes, drop);
}
