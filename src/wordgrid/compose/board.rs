//! A puzzle in the form that the searches for a new grid work on, with a number for each sign.

use arrayvec::ArrayVec;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Direction, Edges, Grid, Puzzle, Rule, letters};

/// What one cell holds.
pub(super) type Symbol = u32;
pub(super) const EMPTY: Symbol = Symbol::MAX;

const LONGEST_TILE: usize = 3;

pub(super) struct Board<'a> {
    pub(super) puzzle: &'a Puzzle,
    /// The letters of each symbol.
    signs: Vec<&'a [char]>,
    /// What each cell holds to begin with.
    pub(super) given: Vec<Symbol>,
    /// The symbols of each word.
    pub(super) spellings: Vec<Vec<Symbol>>,
    /// Whether the grid has a tile, so that a word could be spelt in another way too.
    pub(super) has_given_tile: bool,
}

impl<'a> Board<'a> {
    /// Words are spelt with the tiles that the grid has, and with the `extra_tile`.
    pub(super) fn new(puzzle: &'a Puzzle, extra_tile: Option<&'a [char]>) -> Board<'a> {
        let grid = &puzzle.grid;
        let mut tiles: FxHashSet<&[char]> = grid.tiles().collect();
        tiles.retain(|tile| letters::clusters(tile).len() > 1);
        let has_given_tile = !tiles.is_empty();
        tiles.extend(extra_tile);

        let (mut signs, mut symbols) = (Vec::new(), FxHashMap::default());
        let mut symbol = |sign: &'a [char]| match sign {
            [] => EMPTY,
            _ => *symbols.entry(sign).or_insert_with(|| {
                signs.push(sign);
                signs.len() as Symbol - 1
            }),
        };
        let given = grid.cells().map(|cell| symbol(grid.letters(cell))).collect();
        let cells = puzzle.words.iter().map(|word| cells_of(&word.letters, &tiles));
        let spellings = cells.map(|cells| cells.into_iter().map(&mut symbol).collect()).collect();
        Board { puzzle, signs, given, spellings, has_given_tile }
    }

    pub(super) fn grid(&self) -> &'a Grid {
        &self.puzzle.grid
    }

    pub(super) fn symbol_count(&self) -> usize {
        self.signs.len()
    }

    pub(super) fn sign(&self, symbol: Symbol) -> &'a [char] {
        self.signs[symbol as usize]
    }

    /// None at an edge or a hole.
    #[inline]
    pub(super) fn step(&self, cell: usize, direction: Direction) -> Option<usize> {
        let grid = self.grid();
        let next = grid.step(grid.pos(cell), direction, self.puzzle.rule.edges())?;
        Some(next.index(grid.columns)).filter(|&next| !grid.is_hole(next))
    }

    /// The cells that a word can go on to, each once.
    pub(super) fn neighbours(&self, cell: usize) -> ArrayVec<usize, 8> {
        let mut neighbours = ArrayVec::new();
        for next in self.puzzle.rule.steps().iter().filter_map(|it| self.step(cell, it)) {
            if next != cell && !neighbours.contains(&next) {
                neighbours.push(next);
            }
        }
        neighbours
    }

    /// For each symbol, the most cells that one of `words` needs with it.
    pub(super) fn needs(&self, words: &[usize]) -> Vec<usize> {
        let mut needs = vec![0; self.symbol_count()];
        for &word in words {
            let mut symbols = self.spellings[word].clone();
            symbols.sort_unstable();
            for run in symbols.chunk_by(|a, b| a == b) {
                needs[run[0] as usize] = run.len().max(needs[run[0] as usize]);
            }
        }
        needs
    }

    /// The puzzle with each word written along its path.
    pub(super) fn written(&self, layout: &[(usize, impl AsRef<[usize]>)]) -> Puzzle {
        let mut puzzle = self.puzzle.clone();
        for (word, path) in layout {
            for (&cell, &symbol) in path.as_ref().iter().zip(&self.spellings[*word]) {
                puzzle.grid.set(cell, self.sign(symbol));
            }
        }
        puzzle
    }
}

/// The letters of each cell of a word, with the longest tile that fits at each point.
fn cells_of<'a>(word: &'a [char], tiles: &FxHashSet<&[char]>) -> Vec<&'a [char]> {
    let clusters = letters::clusters(word);
    let (mut cells, mut rest, mut at) = (Vec::new(), word, 0);
    while at < clusters.len() {
        let run = |count: usize| &rest[..clusters[at..at + count].iter().map(|it| it.len()).sum()];
        let mut counts = (2..=LONGEST_TILE.min(clusters.len() - at)).rev();
        let count = counts.find(|&count| tiles.contains(run(count))).unwrap_or(1);
        let cell = run(count);
        cells.push(cell);
        (rest, at) = (&rest[cell.len()..], at + count);
    }
    cells
}

/// No word of more cells than this has a place in the grid.
pub fn longest_place(grid: &Grid, rule: Rule) -> usize {
    if !rule.is_straight() || rule.wraps {
        return grid.open_cells().count();
    }
    let longest_run = |direction: Direction| {
        // Either way round a run has the same length, so it is measured in reading order.
        let back = if direction.offset() < (0, 0) { direction } else { direction.opposite() };
        let mut runs = vec![0; grid.cells().len()];
        for cell in grid.open_cells() {
            let before = grid.step(grid.pos(cell), back, Edges::Stop);
            runs[cell] = 1 + before.map_or(0, |pos| runs[pos.index(grid.columns)]);
        }
        runs.into_iter().max().unwrap_or(0)
    };
    rule.directions.iter().map(longest_run).max().unwrap_or(0)
}
