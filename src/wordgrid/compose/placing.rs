//! Places for the words that the grid lacks, by whichever search it takes.

use base::Budget;
use rustc_hash::FxHashSet;

use super::board::{Board, longest_place};
use super::{Built, Composer, Effort, Obstacle, clauses, faults, shuffling};
use crate::search::{Query, Searcher};
use crate::tiling::Layout;
use crate::{Movement, Puzzle, SearchResults};

/// The steps for packing, where it is the only search. That is a second or two.
const FULL_STEPS: u64 = 200_000_000;
const BRIEF_STEPS: u64 = 20_000_000;
/// A small grid has few arrangements, and gets no more steps than this for each cell.
const STEPS_PER_CELL: u64 = 2_000_000;
/// Where other searches will follow, packing only has to settle the roomy grids.
const FIRST_STEPS: u64 = 2_000_000;
/// Words with no filler that suits them are placed anew this many times.
const MAX_UNFILLED: usize = 3;
/// A Boggle die has these two on one face.
const QU: [char; 2] = ['q', 'u'];

/// The missing words of a puzzle.
struct Wanted {
    all: Vec<usize>,
    /// Those that could fit if they were alone.
    possible: Vec<usize>,
    /// Set if some others are too long.
    obstacle: Option<Obstacle>,
}

impl Wanted {
    fn of(board: &Board, budget: &Budget) -> Wanted {
        let puzzle = board.puzzle;
        let longest = longest_place(&puzzle.grid, puzzle.rule);
        let all = missing_words(puzzle, budget);
        let writable = all.iter().filter(|&&word| puzzle.words[word].unwritable().is_none());
        let (possible, too_long): (Vec<usize>, Vec<usize>) = writable
            .partition(|&&word| board.spellings[word].len() - qu_tiles(puzzle, word) <= longest);
        Wanted {
            all,
            possible,
            obstacle: (!too_long.is_empty()).then_some(Obstacle::TooLong(longest)),
        }
    }

    fn built(&self, board: &Board, layout: &Layout) -> Built {
        let placed: FxHashSet<usize> = layout.iter().map(|&(word, _)| word).collect();
        let is_whole = placed.len() == self.possible.len();
        Built {
            grid: Some(board.written(layout).grid),
            left_out: self.all.iter().copied().filter(|word| !placed.contains(word)).collect(),
            obstacle: if is_whole { self.obstacle.clone() } else { Some(Obstacle::Crowded) },
        }
    }

    fn is_met_by(&self, built: &Built) -> bool {
        built.grid.is_some() && built.obstacle == self.obstacle
    }
}

impl Composer<'_> {
    /// Writes the missing words into empty cells, crossing letters that are there. They leave
    /// just the cells that a message needs, or there is no grid.
    pub fn place(&mut self, puzzle: &Puzzle) -> Built {
        if puzzle.rule.movement == Movement::Strands {
            return self.build_in(puzzle, Effort::Full);
        }
        if puzzle.message.is_none() {
            return self.arrange(puzzle, Effort::Full, |_, placed| placed);
        }
        // Writing the message shows that it comes out right. Its cells are then left for filling.
        let mut built = self.build_in(puzzle, Effort::Full);
        if let Some(grid) = &mut built.grid {
            let filled = puzzle.with_grid(grid.clone());
            let is_used = SearchResults::new(&filled, self.budget).used_cells(&filled);
            puzzle.grid.empty_cells().filter(|&it| !is_used[it]).for_each(|it| grid.set(it, &[]));
        }
        built
    }

    /// Each arrangement goes through `finish` at once, while there is still time for that.
    pub(super) fn arrange(
        &mut self,
        puzzle: &Puzzle,
        effort: Effort,
        finish: impl Fn(&mut Self, Built) -> Built,
    ) -> Built {
        let board = Board::new(puzzle, None);
        let wanted = Wanted::of(&board, self.budget);
        let goes_on =
            effort == Effort::Full && !puzzle.rule.is_straight() && puzzle.message.is_none();
        let steps = match effort {
            _ if goes_on => FIRST_STEPS,
            Effort::Full => FULL_STEPS.min(STEPS_PER_CELL * board.given.len() as u64),
            Effort::Brief => BRIEF_STEPS.min(STEPS_PER_CELL * board.given.len() as u64),
        };
        let mut layout = self.pack(&board, &wanted.possible, &[], steps + steps_for_size(puzzle));
        if goes_on && layout.len() == wanted.possible.len() {
            layout = self.polish(&board, &wanted.possible, layout);
        }
        let mut first = finish(self, wanted.built(&board, &layout));
        if wanted.is_met_by(&first) {
            return first;
        }
        if self.budget.poll().is_err() {
            first.obstacle = Some(Obstacle::OutOfTime);
        }
        if goes_on { self.persist(board, &wanted, first, finish) } else { first }
    }

    /// Where a local search has had to accept a fault, the exact search may find a way around it.
    fn polish(&mut self, board: &Board, words: &[usize], layout: Layout) -> Layout {
        let budget = self.budget;
        let tally = |layout: &Layout| faults::tally(&faults::of_layout(board, layout, budget));
        if !clauses::suit(board, words) || tally(&layout) == faults::Tally::default() {
            return layout;
        }
        match self.solve(board, words, first_round(board)) {
            Ok(other) => std::cmp::min_by_key(layout, other, tally),
            Err(_) => layout,
        }
    }

    /// Searches in ever longer rounds, until the words fit, cannot fit, or the time runs out.
    fn persist(
        &mut self,
        board: Board,
        wanted: &Wanted,
        mut best: Built,
        finish: impl Fn(&mut Self, Built) -> Built,
    ) -> Built {
        let (puzzle, words) = (board.puzzle, &wanted.possible);

        let mut boards = vec![board];
        if words.iter().any(|&word| qu_tiles(puzzle, word) > 0) {
            boards.push(Board::new(puzzle, Some(&QU)));
        }
        let (mut steps, mut unfilled) = (first_round(&boards[0]), 0);
        while self.budget.poll().is_ok() {
            for board in std::mem::take(&mut boards) {
                let layout = match self.search_round(&board, words, steps) {
                    Ok(layout) => layout,
                    Err(proof) => {
                        // A word could also be spelt without the tile that the proof relies on.
                        best.obstacle =
                            Some(if board.has_given_tile { Obstacle::Crowded } else { proof });
                        continue;
                    }
                };
                let built = finish(self, wanted.built(&board, &layout));
                unfilled += usize::from(built.obstacle == Some(Obstacle::NoFiller));
                if wanted.is_met_by(&built) || unfilled == MAX_UNFILLED {
                    return built;
                }
                best = std::cmp::min_by_key(best, built, Built::shortfall);
                boards.push(board);
            }
            if boards.is_empty() {
                return best;
            }
            steps = steps.saturating_mul(2).min(u64::MAX / 4);
        }
        Built { obstacle: Some(Obstacle::OutOfTime), ..best }
    }

    /// Places all words or some, unless it proves that they cannot all be placed.
    fn search_round(
        &mut self,
        board: &Board,
        words: &[usize],
        steps: u64,
    ) -> Result<Layout, Obstacle> {
        let (letters, cells) = (board.needs(words).iter().sum(), board.grid().open_cells().count());
        if letters > cells {
            return Err(Obstacle::TooManyLetters { letters, cells });
        }
        if shuffling::suits(board)
            && let Some(layout) = self.shuffle(board, words, steps)
        {
            return Ok(self.polish(board, words, layout));
        }
        if !clauses::suit(board, words) {
            return Ok(self.pack(board, words, &[], steps + steps_for_size(board.puzzle)));
        }
        match self.solve(board, words, steps) {
            Err(Obstacle::Crowded) => Ok(self.pack(board, words, &[], steps / 4)),
            settled => settled,
        }
    }
}

/// The steps for each search in the first round. Each round has twice those of the last.
fn first_round(board: &Board) -> u64 {
    BRIEF_STEPS.min(STEPS_PER_CELL * board.given.len() as u64)
}

/// How many cells the word could save, if the board were given a Qu tile.
fn qu_tiles(puzzle: &Puzzle, word: usize) -> usize {
    let may_get_tile =
        puzzle.rule.movement == Movement::Boggle && puzzle.grid.tiles().next().is_none();
    puzzle.words[word].letters.windows(2).filter(|&pair| may_get_tile && pair == QU).count()
}

/// Enough steps to lay each word and to look the grid over, some dozens of times.
pub(super) fn steps_for_size(puzzle: &Puzzle) -> u64 {
    4000 * puzzle.letter_count() as u64 + 1000 * puzzle.grid.cells().len() as u64
}

/// The words that are not yet in the grid, in order.
pub(super) fn missing_words(puzzle: &Puzzle, budget: &Budget) -> Vec<usize> {
    let queries: Vec<_> = puzzle.words.iter().map(|word| Query::first(&word.letters)).collect();
    let places = Searcher::new(&puzzle.grid, puzzle.rule).locate(&queries, budget);
    (0..places.len()).filter(|&word| !places[word].is_found()).collect()
}
