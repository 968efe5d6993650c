//! What new letters spell by accident.

use std::cell::LazyCell;

use base::Budget;

use super::board::{Board, EMPTY};
use crate::enclosing::EnclosingWords;
use crate::offensive::{self, Scope};
use crate::tiling::Layout;
use crate::{Movement, Path, Puzzle, SearchResults};

/// The gravest come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Something that `check` reports, such as a forbidden word.
    Unwanted,
    /// One of the places of a listed word that has too many.
    Repeat(usize),
    /// Any offensive word in a line.
    Mild,
    /// A strong word along a path that bends.
    Bent,
    /// A listed word lies only within longer ones, whose cells these are.
    Nested(usize),
}

impl Kind {
    /// An index into [`Tally`].
    pub(super) fn rank(self) -> usize {
        match self {
            Kind::Unwanted | Kind::Repeat(_) => 0,
            Kind::Mild => 1,
            Kind::Bent => 2,
            Kind::Nested(_) => 3,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub(super) kind: Kind,
    pub(super) cells: Path,
}

/// The number of faults of each rank. Those of the first rank are never accepted. The others are,
/// on a board so crowded that no arrangement without them is found.
pub(super) type Tally = [usize; 4];

pub(super) fn tally(faults: &[Fault]) -> Tally {
    std::array::from_fn(|rank| faults.iter().filter(|it| it.kind.rank() == rank).count())
}

/// The faults that these words would bring to a board.
pub(super) fn of_layout(board: &Board, layout: &Layout, budget: &Budget) -> Vec<Fault> {
    let trial = board.written(layout);
    let is_new = |cell| board.given[cell] == EMPTY;
    find(&trial, &SearchResults::new(&trial, budget), is_new, Scope::LinesAndPaths, budget)
}

/// The faults that pass a new cell.
pub(super) fn find(
    puzzle: &Puzzle,
    results: &SearchResults,
    is_new: impl Fn(usize) -> bool,
    scope: Scope,
    budget: &Budget,
) -> Vec<Fault> {
    let (grid, rule) = (&puzzle.grid, puzzle.rule);
    // The searches below do not count their passes over the whole grid.
    let _ = budget.spend(2000 + 40 * (grid.cells().len() + puzzle.words.len()) as u64);
    let enclosing = LazyCell::new(|| EnclosingWords::new(&results.places, grid.cells().len()));
    let mut faults = Vec::new();
    let mut add = |kind, cells: &Path| {
        if cells.iter().any(|&cell| is_new(cell)) {
            faults.push(Fault { kind, cells: cells.clone() });
        }
    };
    results.unwanted().for_each(|path| add(Kind::Unwanted, path));
    for word in 0..puzzle.words.len() {
        let is_surplus = results.own_places(word).count() > puzzle.words[word].times();
        if is_surplus && results.is_miscounted(puzzle, word) {
            results.own_places(word).for_each(|path| add(Kind::Repeat(word), path));
        }
        if results.nested_in(word).is_some() {
            let around = results.places[word].paths.iter().flat_map(|path| enclosing.around(path));
            let mut cells: Path = around.flat_map(|outer| outer.path).copied().collect();
            cells.sort_unstable();
            cells.dedup();
            add(Kind::Nested(word), &cells);
        }
    }
    for path in offensive::new_places(puzzle, &results.places, &is_new, scope, budget) {
        let is_line = grid.direction_of(&path, rule.edges()).is_some();
        add(if is_line { Kind::Mild } else { Kind::Bent }, &path);
    }
    faults
}

/// The places that must not be there: those of unwanted words, and those that a listed word has
/// beyond the ones that it is meant to have.
pub(super) fn unwanted_paths(
    search_results: &SearchResults,
    is_meant: impl Fn(usize, &Path) -> bool,
) -> Vec<&Path> {
    let mut unwanted_paths: Vec<&Path> = search_results.unwanted().collect();
    for word in 0..search_results.places.len() {
        unwanted_paths.extend(search_results.own_places(word).filter(|path| !is_meant(word, path)));
    }
    unwanted_paths
}

/// The faults that were accepted in a finished grid, of which its author should know.
#[derive(Debug, Default)]
pub struct Blemishes {
    /// The words that only appear inside longer ones.
    pub nested: Vec<usize>,
    /// The places of offensive words.
    pub offensive: Vec<Path>,
}

impl Blemishes {
    pub fn of(puzzle: &Puzzle, budget: &Budget) -> Blemishes {
        let mut blemishes = Blemishes::default();
        if puzzle.rule.is_straight() && puzzle.message.is_none() {
            return blemishes;
        }
        let results = SearchResults::new(puzzle, budget);
        for fault in find(puzzle, &results, |_| true, Scope::LinesAndPaths, budget) {
            match fault.kind {
                Kind::Nested(word) if puzzle.rule.movement != Movement::Strands => {
                    blemishes.nested.push(word)
                }
                Kind::Mild | Kind::Bent => blemishes.offensive.push(fault.cells),
                _ => {}
            }
        }
        blemishes
    }
}
