//! Writing words and filler into a grid.
//!
//! `extent` says which empty grids to try. `placing` puts the words into one by `packing`. Where words
//! that bend are too crowded for that, it turns to `shuffling`, which finds boards quickly, and to
//! `clauses`, which can prove that there is none. Strands has a search of its own. All of them ask
//! `faults` what an arrangement spells by accident, and `filler` writes the cells that are left.
//!
//! The others change a grid that is there. `rework` moves a word, `growing` adds cells, `mending`
//! places one word, and `repair` corrects typing mistakes.

mod arrangement;
mod board;
mod clauses;
mod extent;
mod faults;
mod filler;
mod growing;
mod mending;
mod obstacle;
mod packing;
mod placing;
mod pool;
mod repair;
mod rework;
mod shuffling;
mod spots;
mod strands;
#[cfg(test)]
mod tests;

use base::{Budget, prose};

pub use self::board::longest_place;
pub use self::extent::Extent;
pub use self::faults::Blemishes;
pub use self::growing::may_grow;
pub use self::mending::place_one;
pub use self::obstacle::{Obstacle, Sizing};
pub use self::pool::Pool;
pub use self::repair::Repair;
use super::plan::Style;
use super::{Grid, Movement, Puzzle};

const MAX_NAMED: usize = 12;

/// Makes grids in one style. It counts steps and not time, so a seed gives the same grid on every
/// machine that is fast enough to finish.
pub struct Composer<'a> {
    style: &'a Style,
    rng: fastrand::Rng,
    budget: &'a Budget<'a>,
}

/// How long to search in one grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Effort {
    /// There is another grid or another choice of words to try next.
    Brief,
    Full,
}

/// A new grid, and what it lacks.
#[derive(Debug)]
pub struct Built {
    /// None if there is nothing worth showing.
    pub grid: Option<Grid>,
    /// The indices of the words that did not fit, in order.
    pub left_out: Vec<usize>,
    /// None if all is well, or if only words that cannot be written were left out.
    obstacle: Option<Obstacle>,
}

impl Built {
    fn failed(obstacle: Obstacle) -> Built {
        Built { grid: None, left_out: Vec::new(), obstacle: Some(obstacle) }
    }

    /// The gravest comes first.
    fn shortfall(&self) -> (bool, usize) {
        (self.grid.is_none(), self.left_out.len())
    }

    /// Why the puzzle is not complete. `name` gives a word as the author wrote it.
    pub fn fault(
        &self,
        puzzle: &Puzzle,
        sizing: Sizing,
        name: impl Fn(usize) -> String,
    ) -> Option<String> {
        let mark = |&word: &usize| puzzle.words[word].unwritable();
        let (unwritable, unplaced): (Vec<_>, Vec<_>) =
            self.left_out.iter().partition(|word| mark(word).is_some());
        let names = |words: &[usize]| prose::first_few(words.iter().map(|&it| name(it)), MAX_NAMED);
        let mut faults = Vec::new();
        if let Some(mark) = unwritable.first().and_then(mark) {
            let (words, verb) =
                (names(&unwritable), if unwritable.len() == 1 { "was" } else { "were" });
            faults
                .push(format!("{words} {verb} left out, because `{mark}` cannot be put in a cell"));
        }
        if let Some(cause) = self.obstacle.as_ref().map(|it| it.describe(sizing, &name)) {
            let is_named = !unplaced.is_empty();
            faults.push(if is_named {
                format!("{} did not fit: {cause}", names(&unplaced))
            } else {
                cause
            });
        }
        (!faults.is_empty()).then(|| faults.join("; "))
    }
}

impl<'a> Composer<'a> {
    pub fn new(style: &'a Style, rng: fastrand::Rng, budget: &'a Budget<'a>) -> Self {
        Composer { style, rng, budget }
    }

    /// Places all words in a grid that suits the extent, and fills the rest.
    pub fn build(&mut self, puzzle: &Puzzle, extent: &Extent) -> Built {
        self.build_with(Effort::Full, puzzle, extent)
    }

    fn build_with(&mut self, effort: Effort, puzzle: &Puzzle, extent: &Extent) -> Built {
        let grids = extent.grids(puzzle);
        // Where the size is free, a larger grid is easier, unless a message has to fill it.
        let is_brief = |_: &&Grid| grids.len() > 1 || effort == Effort::Brief;
        let is_full =
            |_: &&Grid| effort == Effort::Full && (grids.len() == 1 || puzzle.message.is_some());
        let brief = grids.iter().filter(is_brief).map(|grid| (grid, Effort::Brief));
        let full = grids.first().filter(is_full).map(|grid| (grid, Effort::Full));
        let mut best: Option<Built> = None;
        for (grid, effort) in brief.chain(full) {
            let built = self.build_in(&puzzle.with_grid(grid.clone()), effort);
            if built.obstacle.is_none() {
                return built;
            }
            best = best.into_iter().chain([built]).min_by_key(Built::shortfall);
            if self.budget.poll().is_err() {
                break;
            }
        }
        let mut built = best.unwrap_or(Built::failed(Obstacle::Crowded));
        // The size was chosen to suit the message, so a larger one would not help.
        if matches!((extent, &built.obstacle), (Extent::Free(_), Some(Obstacle::TooLong(_))))
            && puzzle.message.is_some()
        {
            built.obstacle = Some(Obstacle::TooLongForMessage);
        }
        built
    }

    fn build_in(&mut self, puzzle: &Puzzle, effort: Effort) -> Built {
        if puzzle.rule.movement == Movement::Strands {
            return match self.weave(puzzle, effort) {
                Ok(grid) => Built { grid: Some(grid), left_out: Vec::new(), obstacle: None },
                Err(obstacle) => Built::failed(obstacle),
            };
        }
        if let Some(obstacle) = Obstacle::for_message(puzzle, self.budget) {
            return Built::failed(obstacle);
        }
        self.arrange(puzzle, effort, |composer, placed| composer.finish(puzzle, placed))
    }

    /// Fills the cells that the words have left.
    fn finish(&mut self, puzzle: &Puzzle, placed: Built) -> Built {
        if puzzle.message.is_some() && placed.obstacle == Some(Obstacle::Crowded) {
            return Built {
                grid: None,
                obstacle: Some(Obstacle::crowded_message(puzzle)),
                ..placed
            };
        }
        let Some(grid) = placed.grid else { return placed };
        match self.fill(&puzzle.with_grid(grid)) {
            Ok(grid) => Built { grid: Some(grid), ..placed },
            Err(Obstacle::OutOfTime) => Built::failed(Obstacle::OutOfTime),
            // The counts were found to allow it, so the words have taken shortcuts over each other.
            Err(Obstacle::MessageLength { message, leftover, .. })
                if leftover > message && placed.left_out.is_empty() =>
            {
                Built::failed(Obstacle::crowded_message(puzzle))
            }
            Err(obstacle) => {
                Built { grid: None, obstacle: placed.obstacle.or(Some(obstacle)), ..placed }
            }
        }
    }
}
