//! Strands: the words together cover each cell once, and no two steps cross.

use base::{Budget, Pos, Stopped};
use rustc_hash::FxHashMap;

use super::search::Occurrences;
use super::{Grid, Path, Puzzle};

/// The search recurses once for each word.
const MAX_WORDS: usize = 1000;
/// Where there is no tiling, this many steps are spent on one that crosses.
const STEPS_FOR_CROSSING: u64 = 5_000_000;

/// Words with their paths.
pub type Layout = Vec<(usize, Path)>;

#[derive(Clone, Debug)]
pub enum Tiling {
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
    /// The word's path in the first tiling.
    pub(super) fn path_of(&self, word: usize) -> Option<&Path> {
        let (Tiling::Unique(first) | Tiling::Multiple(first, _)) = self else { return None };
        first.iter().find(|&&(tiled, _)| tiled == word).map(|(_, path)| path)
    }
}

/// For each cell, the word that covers it.
pub fn owners(layout: &Layout) -> FxHashMap<usize, usize> {
    layout.iter().flat_map(|(word, path)| path.iter().map(|&cell| (cell, *word))).collect()
}

pub(super) fn spans(grid: &Grid, path: &[usize]) -> bool {
    let touches = |is_on: &dyn Fn(Pos) -> bool| path.iter().any(|&cell| is_on(grid.pos(cell)));
    touches(&|it| it.row == 0) && touches(&|it| it.row + 1 == grid.rows)
        || touches(&|it| it.column == 0) && touches(&|it| it.column + 1 == grid.columns)
}

/// The four cells around a step in order, if it is diagonal.
pub(super) fn square(grid: &Grid, from: usize, to: usize) -> Option<[usize; 4]> {
    let (a, b) = (grid.pos(from), grid.pos(to));
    (a.row != b.row && a.column != b.column).then(|| {
        let mut cells = [a, b, Pos { row: a.row, ..b }, Pos { row: b.row, ..a }]
            .map(|it| it.index(grid.columns));
        cells.sort_unstable();
        cells
    })
}

pub(super) fn squares(grid: &Grid, path: &[usize]) -> Vec<[usize; 4]> {
    path.windows(2).filter_map(|pair| square(grid, pair[0], pair[1])).collect()
}

/// A word that is still to be placed, with the paths that it has left.
#[derive(Clone)]
struct Slot<'a> {
    word: usize,
    paths: Vec<&'a Path>,
}

pub(super) fn find(puzzle: &Puzzle, places: &[Occurrences], budget: &Budget) -> Tiling {
    let grid = &puzzle.grid;
    let slot = |word: usize| {
        let suits = |path: &&Path| puzzle.spangram != Some(word) || spans(grid, path);
        Slot { word, paths: places[word].paths.iter().filter(suits).collect() }
    };
    let is_exhaustive = places.iter().all(|places| places.is_exhaustive);
    if is_exhaustive && puzzle.spangram.is_some_and(|word| slot(word).paths.is_empty()) {
        return Tiling::NoSpan;
    }
    let copies = |word: usize| std::iter::repeat_n(word, puzzle.words[word].times());
    let slots: Vec<_> = (0..places.len()).flat_map(copies).take(MAX_WORDS + 1).map(slot).collect();
    if slots.len() > MAX_WORDS {
        return Tiling::Undecided;
    }

    let mut search = Search::new(grid);
    let is_finished = search.extend(slots.clone(), budget).is_ok() && is_exhaustive;
    let mut found = search.found.into_iter();
    match (found.next(), found.next()) {
        (Some(first), Some(second)) => Tiling::Multiple(first, second),
        _ if !is_finished => Tiling::Undecided,
        (Some(only), None) => Tiling::Unique(only),
        (None, _) => crossing(grid, slots, budget).unwrap_or_else(|| gaps(puzzle, &search.best)),
    }
}

fn crossing(grid: &Grid, slots: Vec<Slot>, budget: &Budget) -> Option<Tiling> {
    let mut search = Search { may_cross: true, wanted: 1, ..Search::new(grid) };
    let _ = budget.within(STEPS_FOR_CROSSING, |budget| search.extend(slots, budget));
    let mut all = diagonal_steps(grid, search.found.first()?);
    all.sort_unstable();
    all.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| Tiling::Crossing(pair[0]))
}

fn gaps(puzzle: &Puzzle, attempt: &Layout) -> Tiling {
    let is_short = |&word: &usize| {
        attempt.iter().filter(|&&(placed, _)| placed == word).count() < puzzle.words[word].times()
    };
    Tiling::Gaps {
        cells: puzzle.grid.cells_outside(attempt.iter().map(|(_, path)| path)),
        words: (0..puzzle.words.len()).filter(is_short).collect(),
    }
}

fn diagonal_steps(grid: &Grid, layout: &Layout) -> Vec<[usize; 4]> {
    layout.iter().flat_map(|(_, path)| squares(grid, path)).collect()
}

struct Search<'a> {
    grid: &'a Grid,
    may_cross: bool,
    /// It ends once it has this many tilings.
    wanted: usize,
    is_covered: Vec<bool>,
    chosen: Layout,
    found: Vec<Layout>,
    /// The attempt that covered most.
    best: Layout,
}

impl Search<'_> {
    fn new(grid: &Grid) -> Search<'_> {
        Search {
            grid,
            may_cross: false,
            wanted: 2,
            is_covered: grid.cells().map(|cell| grid.is_hole(cell)).collect(),
            chosen: Layout::new(),
            found: Vec::new(),
            best: Layout::new(),
        }
    }

    /// Places the word with the fewest paths left. An error ends the search.
    fn extend(&mut self, mut slots: Vec<Slot>, budget: &Budget) -> Result<(), Stopped> {
        let taken = diagonal_steps(self.grid, &self.chosen);
        for slot in &mut slots {
            budget.spend(10 + slot.paths.len() as u64 * 10)?;
            slot.paths.retain(|path| self.has_room_for(path, &taken));
        }
        let is_hopeless = slots.iter().any(|slot| slot.paths.is_empty());
        let open = (0..slots.len()).filter(|&index| !slots[index].paths.is_empty());
        let Some(next) = open.min_by_key(|&index| slots[index].paths.len()) else {
            return self.finish(!is_hopeless);
        };
        let Slot { word, mut paths } = slots.swap_remove(next);
        if is_hopeless {
            // It is still filled up once, to show how near it comes.
            paths.truncate(1);
        }
        for path in paths {
            self.place(word, path);
            self.extend(slots.clone(), budget)?;
            self.take_back(path);
        }
        Ok(())
    }

    fn place(&mut self, word: usize, path: &Path) {
        path.iter().for_each(|&cell| self.is_covered[cell] = true);
        self.chosen.push((word, path.clone()));
    }

    fn take_back(&mut self, path: &Path) {
        path.iter().for_each(|&cell| self.is_covered[cell] = false);
        self.chosen.pop();
    }

    /// `taken` are the squares that a diagonal step goes through already.
    fn has_room_for(&self, path: &Path, taken: &[[usize; 4]]) -> bool {
        let crosses = || {
            let own = squares(self.grid, path);
            own.iter().enumerate().any(|(at, it)| taken.contains(it) || own[..at].contains(it))
        };
        path.iter().all(|&cell| !self.is_covered[cell]) && (self.may_cross || !crosses())
    }

    fn finish(&mut self, has_all_words: bool) -> Result<(), Stopped> {
        let covered = |layout: &Layout| layout.iter().map(|(_, path)| path.len()).sum::<usize>();
        if covered(&self.chosen) > covered(&self.best) {
            self.best.clone_from(&self.chosen);
        }
        let is_tiling = has_all_words && !self.is_covered.contains(&false);
        if is_tiling && self.found.iter().all(|known| owners(known) != owners(&self.chosen)) {
            self.found.push(self.chosen.clone());
        }
        if self.found.len() < self.wanted { Ok(()) } else { Err(Stopped) }
    }
}
