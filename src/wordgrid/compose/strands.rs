//! Laying words so that they cover every cell once, and none can be traced over another's cells.
//!
//! The spangram goes first. Each later word covers the free cell that is nearest to being walled
//! in. The search starts afresh again and again, each time a little more thorough, so a run that
//! has left nothing out proves that there is no such grid.

use base::{Budget, Stopped};
use rustc_hash::FxHashSet;

use super::board::{Board, EMPTY};
use super::spots::bend_dislike;
use super::{Composer, Effort, Obstacle, faults};
use crate::offensive::Scope;
use crate::plan::Difficulty;
use crate::tiling::{self, Layout};
use crate::{Grid, Path, Puzzle, SearchResults};

/// The search recurses once for each cell.
const MAX_CELLS: usize = 900;
/// The steps of the first runs, for each pair of a cell and a word.
const FIRST_STEPS: u64 = 3000;
/// So many runs are made with each width, before the width and the steps are doubled.
const RUNS_PER_WIDTH: u32 = 20;
/// After this many runs, a grid may spell a mild word, or a strong one along a path that bends.
const STRICT_RUNS: u32 = 30;
const BRIEF_RUNS: u32 = 2 * RUNS_PER_WIDTH;
/// The steps to find one path for a word, for each of its letters.
const STEPS_PER_LETTER: usize = 15;

impl Composer<'_> {
    pub(super) fn weave(&mut self, puzzle: &Puzzle, effort: Effort) -> Result<Grid, Obstacle> {
        let board = Board::new(puzzle, None);
        if let Some(obstacle) = obstacle(&board) {
            return Err(obstacle);
        }
        let copies = |word: usize| std::iter::repeat_n(word, puzzle.words[word].times());
        let words: Vec<usize> = (0..puzzle.words.len()).flat_map(copies).collect();
        let first_steps = FIRST_STEPS * (board.given.len() * words.len().max(4)) as u64;
        let runs = if effort == Effort::Brief { BRIEF_RUNS } else { u32::MAX };
        for run in 0..runs {
            let width = 1 << (run / RUNS_PER_WIDTH).min(20);
            let mut weaver = Weaver {
                board: &board,
                neighbours: board
                    .grid()
                    .cells()
                    .map(|cell| board.neighbours(cell).to_vec())
                    .collect(),
                difficulty: self.style.difficulty,
                rng: &mut self.rng,
                waiting: words.clone(),
                layout: Layout::new(),
                owners: vec![None; board.given.len()],
                squares: FxHashSet::default(),
                width,
                is_strict: run < STRICT_RUNS,
                has_skipped: false,
                has_met_unwanted: false,
            };
            match self.budget.within(first_steps * width as u64, |it| weaver.lay_rest(it)) {
                Ok(true) => return Ok(board.written(&weaver.layout).grid),
                Ok(false) if weaver.has_skipped => {}
                Ok(false) if board.has_given_tile => return Err(Obstacle::Crowded),
                Ok(false) if weaver.has_met_unwanted => return Err(Obstacle::AlwaysUnwanted),
                Ok(false) => return Err(Obstacle::Impossible),
                Err(Stopped) => {}
            }
            self.budget.poll().map_err(|Stopped| Obstacle::OutOfTime)?;
        }
        Err(Obstacle::Crowded)
    }
}

/// What rules a grid out before any search.
fn obstacle(board: &Board) -> Option<Obstacle> {
    let Puzzle { grid, words, spangram, message, rule, .. } = board.puzzle;
    let length = |word: usize| board.spellings[word].len();
    let letters = (0..words.len()).map(|word| length(word) * words[word].times()).sum();
    let cells = grid.open_cells().count();
    if let Some((word, mark)) = (0..words.len()).find_map(|it| Some((it, words[it].unwritable()?)))
    {
        return Some(Obstacle::Unwritable { word, mark });
    }
    if message.is_some() {
        return Some(Obstacle::MessageInStrands);
    }
    if letters != cells {
        return Some(Obstacle::LetterCount { letters, cells });
    }
    if cells > MAX_CELLS {
        return Some(Obstacle::TooLargeForStrands(MAX_CELLS));
    }
    let needed = grid.rows.min(grid.columns);
    if let Some(word) = spangram.filter(|&word| length(word) < needed && !rule.wraps) {
        return Some(Obstacle::ShortSpangram { word, letters: length(word), needed });
    }
    let mut pairs =
        (0..words.len()).flat_map(|inner| (0..words.len()).map(move |outer| (inner, outer)));
    let nested =
        pairs.find(|&(inner, outer)| inner != outer && words[inner].lies_within(&words[outer]));
    nested.map(|(inner, outer)| Obstacle::Nested { inner, outer })
}

/// One run of the search.
struct Weaver<'a> {
    board: &'a Board<'a>,
    neighbours: Vec<Vec<usize>>,
    difficulty: Difficulty,
    rng: &'a mut fastrand::Rng,
    waiting: Vec<usize>,
    layout: Layout,
    /// The word on each cell, including the one that is being traced.
    owners: Vec<Option<usize>>,
    /// The squares of four cells that a diagonal step goes through.
    squares: FxHashSet<[usize; 4]>,
    /// How many paths are tried for a word from one cell.
    width: usize,
    is_strict: bool,
    /// Whether something was passed over that could have led to a grid.
    has_skipped: bool,
    has_met_unwanted: bool,
}

/// A search for the paths of a word that have one of its letters on a given cell.
struct Trace {
    word: usize,
    /// The index of that letter. The letters after it are found first, and then those before it.
    anchor: usize,
    /// In the order in which they are found.
    cells: Path,
    found: Vec<Path>,
    steps_left: usize,
}

impl Weaver<'_> {
    /// Says whether the waiting words could all be laid.
    fn lay_rest(&mut self, budget: &Budget) -> Result<bool, Stopped> {
        if self.waiting.is_empty() {
            return Ok(true);
        }
        for (word, cell, anchor) in self.openings() {
            for path in self.paths(word, cell, anchor, budget)? {
                self.lay(word, path);
                if self.leaves_room(budget)?
                    && self.is_faultless(budget)?
                    && self.lay_rest(budget)?
                {
                    return Ok(true);
                }
                self.lift();
            }
        }
        Ok(false)
    }

    fn is_free(&self, cell: usize) -> bool {
        self.owners[cell].is_none() && !self.board.grid().is_hole(cell)
    }

    fn square(&self, from: usize, to: usize) -> Option<[usize; 4]> {
        tiling::square(self.board.grid(), from, to)
    }

    /// The free cells that a step from here can reach without crossing another.
    fn exits(&self, cell: usize) -> impl Iterator<Item = usize> {
        let is_crossed =
            move |next| self.square(cell, next).is_some_and(|it| self.squares.contains(&it));
        self.neighbours[cell]
            .iter()
            .copied()
            .filter(move |&next| self.is_free(next) && !is_crossed(next))
    }

    /// The ways to start on the next word: which word, a cell, and the letter that goes there.
    fn openings(&mut self) -> Vec<(usize, usize, usize)> {
        let mut free: Vec<usize> =
            self.board.grid().cells().filter(|&it| self.is_free(it)).collect();
        self.rng.shuffle(&mut free);
        if let Some(word) = self.board.puzzle.spangram.filter(|_| self.layout.is_empty()) {
            return free.into_iter().map(|cell| (word, cell, 0)).collect();
        }
        let Some(cell) = free.into_iter().min_by_key(|&it| self.exits(it).count()) else {
            return Vec::new();
        };
        let spellings = &self.board.spellings;
        let anchors = |&word: &usize| (0..spellings[word].len()).map(move |at| (word, cell, at));
        let mut openings: Vec<_> = self.waiting.iter().flat_map(anchors).collect();
        openings.sort_unstable();
        openings.dedup();
        self.rng.shuffle(&mut openings);
        // A cell with few exits is best used as the end of a word.
        openings.sort_by_key(|&(word, _, at)| at != 0 && at + 1 != spellings[word].len());
        openings
    }

    fn paths(
        &mut self,
        word: usize,
        cell: usize,
        anchor: usize,
        budget: &Budget,
    ) -> Result<Vec<Path>, Stopped> {
        let steps = STEPS_PER_LETTER * self.board.spellings[word].len() * self.width;
        let mut trace =
            Trace { word, anchor, cells: Path::new(), found: Vec::new(), steps_left: steps };
        self.extend(&mut trace, cell);
        budget.spend(40 * (steps - trace.steps_left) as u64)?;
        Ok(trace.found)
    }

    fn extend(&mut self, trace: &mut Trace, cell: usize) {
        if trace.steps_left == 0 || trace.found.len() == self.width {
            self.has_skipped = true;
            return;
        }
        trace.steps_left -= 1;
        let spelling = &self.board.spellings[trace.word];
        let (onwards, count) = (spelling.len() - trace.anchor, trace.cells.len());
        let at = if count < onwards { trace.anchor + count } else { spelling.len() - 1 - count };
        if ![EMPTY, spelling[at]].contains(&self.board.given[cell]) {
            return;
        }
        trace.cells.push(cell);
        self.owners[cell] = Some(trace.word);
        let letters_left = spelling.len() - trace.cells.len();
        if !self.is_too_short_to_span(trace, letters_left) {
            if letters_left == 0 {
                let (after, before) = trace.cells.split_at(onwards);
                trace.found.push(before.iter().rev().chain(after).copied().collect());
            } else {
                let from = if trace.cells.len() == onwards { trace.cells[0] } else { cell };
                self.step_on(trace, from);
            }
        }
        self.owners[cell] = None;
        trace.cells.pop();
    }

    fn step_on(&mut self, trace: &mut Trace, from: usize) {
        let mut exits: Vec<(usize, usize)> =
            self.exits(from).map(|it| (self.exits(it).count(), it)).collect();
        for (dislike, next) in &mut exits {
            // Taking the cells with few exits first leaves the free cells in one piece.
            let noise = usize::from(self.rng.u8(..8));
            *dislike = 2 * *dislike + bend_dislike(self.difficulty, &trace.cells, *next) + noise;
            if self.layout.is_empty() && self.board.puzzle.spangram.is_some() {
                // Otherwise the spangram would always run along an edge.
                *dislike = bend_dislike(self.difficulty, &trace.cells, *next) + noise;
            }
        }
        exits.sort_by_key(|&(dislike, _)| dislike);
        for (_, next) in exits {
            let square = self.square(from, next);
            self.squares.extend(square);
            self.extend(trace, next);
            square.iter().for_each(|square| _ = self.squares.remove(square));
        }
    }

    fn is_too_short_to_span(&self, trace: &Trace, letters_left: usize) -> bool {
        let Puzzle { grid, rule, spangram, .. } = self.board.puzzle;
        if *spangram != Some(trace.word) {
            return false;
        }
        if rule.wraps {
            return letters_left == 0 && !tiling::spans(grid, &trace.cells);
        }
        let lacks = |line: &dyn Fn(usize) -> usize, lines: usize| {
            let touched = || trace.cells.iter().map(|&cell| line(cell));
            lines - 1 - (touched().max().unwrap_or(0) - touched().min().unwrap_or(0))
        };
        let rows = lacks(&|cell| grid.pos(cell).row, grid.rows);
        letters_left < rows.min(lacks(&|cell| grid.pos(cell).column, grid.columns))
    }

    fn lay(&mut self, word: usize, path: Path) {
        path.iter().for_each(|&cell| self.owners[cell] = Some(word));
        self.squares.extend(tiling::squares(self.board.grid(), &path));
        if let Some(index) = self.waiting.iter().position(|&it| it == word) {
            self.waiting.swap_remove(index);
        }
        self.layout.push((word, path));
    }

    fn lift(&mut self) {
        let Some((word, path)) = self.layout.pop() else { return };
        path.iter().for_each(|&cell| self.owners[cell] = None);
        tiling::squares(self.board.grid(), &path).iter().for_each(|it| _ = self.squares.remove(it));
        self.waiting.push(word);
    }

    /// Whether each island of free cells has as many as some of the waiting words have letters.
    fn leaves_room(&self, budget: &Budget) -> Result<bool, Stopped> {
        let cells = self.board.grid().cells();
        budget.spend(10 * cells.len() as u64)?;
        let mut is_sum = vec![false; cells.len() + 1];
        is_sum[0] = true;
        for length in self.waiting.iter().map(|&word| self.board.spellings[word].len()) {
            (length..is_sum.len()).rev().for_each(|sum| is_sum[sum] |= is_sum[sum - length]);
        }
        let mut is_seen = vec![false; cells.len()];
        for start in cells.filter(|&cell| self.is_free(cell)) {
            let (mut unvisited, mut size) = (vec![start], 0);
            while let Some(cell) = unvisited.pop() {
                if !std::mem::replace(&mut is_seen[cell], true) {
                    size += 1;
                    unvisited.extend(self.exits(cell));
                }
            }
            if !is_sum[size] {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// More letters never take a path away, so a fault can be judged before the grid is full.
    fn is_faultless(&mut self, budget: &Budget) -> Result<bool, Stopped> {
        let board = self.board;
        let trial = board.written(&self.layout);
        let results = SearchResults::new(&trial, budget);
        budget.spend(20 * board.given.len() as u64)?;
        let is_new = |cell| board.given[cell] == EMPTY;
        for (word, places) in results.places.iter().enumerate() {
            // What the author's own letters spell is not for the search to judge.
            let paths = places.paths.iter().filter(|path| path.iter().any(|&cell| is_new(cell)));
            let mut owners = paths.flatten().filter_map(|&cell| self.owners[cell]);
            if owners.any(|owner| owner != word) {
                return Ok(false);
            }
        }
        let faults = faults::find(&trial, &results, is_new, Scope::LinesAndPaths, budget);
        let tally = faults::tally(&faults);
        budget.poll()?;
        let is_doubtful = self.is_strict && tally != faults::Tally::default()
            || !results.places.iter().all(|places| places.is_exhaustive);
        self.has_skipped |= is_doubtful;
        let [grave, ..] = tally;
        self.has_met_unwanted |= grave > 0;
        Ok(grave == 0 && !is_doubtful)
    }
}
