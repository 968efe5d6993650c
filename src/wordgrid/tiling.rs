//! Strands: the words together cover each cell once, and no two steps cross.

use rustc_hash::FxHashMap;

use super::search::Places;
use super::{Grid, Path, Puzzle};
use crate::base::{Budget, Pos, Stopped};

/// The search recurses once for each word.
const MOST_WORDS: usize = 1000;

/// Words with their paths.
pub(crate) type Layout = Vec<(usize, Path)>;

#[derive(Clone, Debug)]
pub(crate) enum Tiling {
    Unique(Layout),
    /// Two that give some cell to different words.
    Multiple(Layout, Layout),
    /// The spangram joins no two opposite sides.
    NoSpan,
    /// The cells can be covered only by steps that cross between these four.
    Crossing([usize; 4]),
    /// The best attempt leaves these cells uncovered, and these words out.
    Gaps {
        cells: Vec<usize>,
        words: Vec<usize>,
    },
    Undecided,
}

impl Tiling {
    pub(crate) fn first(&self) -> Option<&Layout> {
        if let Tiling::Unique(first) | Tiling::Multiple(first, _) = self {
            Some(first)
        } else {
            None
        }
    }
}

/// For each cell, the word that covers it.
pub(crate) fn owners(layout: &Layout) -> FxHashMap<usize, usize> {
    layout.iter().flat_map(|(word, path)| path.iter().map(|&cell| (cell, *word))).collect()
}

fn spans(grid: &Grid, path: &Path) -> bool {
    let touches = |is_on: &dyn Fn(Pos) -> bool| path.iter().any(|&cell| is_on(grid.pos(cell)));
    touches(&|it| it.row == 0) && touches(&|it| it.row + 1 == grid.rows)
        || touches(&|it| it.column == 0) && touches(&|it| it.column + 1 == grid.columns)
}

/// For each diagonal step, the four cells around it in order.
fn squares(grid: &Grid, path: &Path) -> Vec<[usize; 4]> {
    let square = |pair: &[usize]| {
        let (a, b) = (grid.pos(pair[0]), grid.pos(pair[1]));
        let mut cells = [a, b, Pos { row: a.row, ..b }, Pos { row: b.row, ..a }]
            .map(|it| it.index(grid.columns));
        cells.sort_unstable();
        (a.row != b.row && a.column != b.column).then_some(cells)
    };
    path.windows(2).filter_map(square).collect()
}

pub(super) fn find(puzzle: &Puzzle, places: &[Places], budget: &Budget) -> Tiling {
    let grid = &puzzle.grid;
    let options = |word: usize| {
        places[word].paths.iter().filter(move |it| puzzle.spangram != Some(word) || spans(grid, it))
    };
    let is_exhaustive = places.iter().all(|places| places.is_exhaustive);
    if is_exhaustive && puzzle.spangram.is_some_and(|word| options(word).next().is_none()) {
        return Tiling::NoSpan;
    }
    let slots = (0..places.len())
        .flat_map(|word| std::iter::repeat_n(word, puzzle.words[word].count.unwrap_or(1)));
    let slots: Vec<(usize, Vec<&Path>)> =
        slots.take(MOST_WORDS + 1).map(|word| (word, options(word).collect())).collect();
    if slots.len() > MOST_WORDS {
        return Tiling::Undecided;
    }
    let run = |may_cross, wanted, budget: &Budget| {
        let is_covered = grid.cells().map(|cell| grid.is_hole(cell)).collect();
        let mut search = Search {
            grid,
            may_cross,
            wanted,
            budget,
            is_covered,
            chosen: Vec::new(),
            found: Vec::new(),
            best: Vec::new(),
        };
        let is_finished = search.extend(slots.clone()).is_ok() && is_exhaustive;
        (search.found, search.best, is_finished)
    };
    let (mut found, best, is_finished) = run(false, 2, budget);
    match (found.pop(), found.pop()) {
        (Some(second), Some(first)) => return Tiling::Multiple(first, second),
        _ if !is_finished => return Tiling::Undecided,
        (Some(only), None) => return Tiling::Unique(only),
        (None, _) => {}
    }
    let crossed = budget.within(5_000_000, |budget| run(true, 1, budget).0);
    let mut all: Vec<_> =
        crossed.iter().flatten().flat_map(|(_, path)| squares(grid, path)).collect();
    all.sort_unstable();
    if let Some(pair) = all.windows(2).find(|pair| pair[0] == pair[1]) {
        return Tiling::Crossing(pair[0]);
    }
    let covered = owners(&best);
    let times = |word: usize| best.iter().filter(|it| it.0 == word).count();
    Tiling::Gaps {
        cells: grid
            .cells()
            .filter(|cell| !grid.is_hole(*cell) && !covered.contains_key(cell))
            .collect(),
        words: (0..places.len())
            .filter(|&word| times(word) < puzzle.words[word].count.unwrap_or(1))
            .collect(),
    }
}

struct Search<'a> {
    grid: &'a Grid,
    may_cross: bool,
    wanted: usize,
    budget: &'a Budget<'a>,
    is_covered: Vec<bool>,
    chosen: Layout,
    found: Vec<Layout>,
    /// The attempt that covered most.
    best: Layout,
}

impl Search<'_> {
    /// Places the word with the fewest paths left. An error ends the search.
    fn extend(&mut self, mut slots: Vec<(usize, Vec<&Path>)>) -> Result<(), Stopped> {
        let crossings: Vec<_> = self
            .chosen
            .iter()
            .filter(|_| !self.may_cross)
            .flat_map(|it| squares(self.grid, &it.1))
            .collect();
        for (_, paths) in &mut slots {
            self.budget.spend(10 + paths.len() as u64 * 10)?;
            paths.retain(|path| {
                path.iter().all(|&cell| !self.is_covered[cell]) && !self.crosses(path, &crossings)
            });
        }
        let is_hopeless = slots.iter().any(|slot| slot.1.is_empty());
        let Some(next) = (0..slots.len())
            .filter(|&it| !slots[it].1.is_empty())
            .min_by_key(|&it| slots[it].1.len())
        else {
            return self.finish(!is_hopeless);
        };
        let (word, paths) = slots.swap_remove(next);
        // A hopeless attempt is still filled up once, to show how near it comes.
        for path in paths.into_iter().take(if is_hopeless { 1 } else { usize::MAX }) {
            path.iter().for_each(|&cell| self.is_covered[cell] = true);
            self.chosen.push((word, path.clone()));
            self.extend(slots.clone())?;
            self.chosen.pop();
            path.iter().for_each(|&cell| self.is_covered[cell] = false);
        }
        Ok(())
    }

    fn crosses(&self, path: &Path, others: &[[usize; 4]]) -> bool {
        let own = squares(self.grid, path);
        !self.may_cross
            && own
                .iter()
                .enumerate()
                .any(|(index, it)| others.contains(it) || own[..index].contains(it))
    }

    fn finish(&mut self, has_all_words: bool) -> Result<(), Stopped> {
        let covered = |layout: &Layout| layout.iter().map(|it| it.1.len()).sum::<usize>();
        if covered(&self.chosen) > covered(&self.best) {
            self.best.clone_from(&self.chosen);
        }
        if has_all_words
            && !self.is_covered.contains(&false)
            && self.found.iter().all(|it| owners(it) != owners(&self.chosen))
        {
            self.found.push(self.chosen.clone());
        }
        if self.found.len() < self.wanted { Ok(()) } else { Err(Stopped) }
    }
}
