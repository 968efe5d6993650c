//! The way that a person solves a puzzle, as its setter needs to see it.

pub(super) mod removals;
pub(super) mod shape;
pub(super) mod stall;
pub(super) mod suggestions;
#[cfg(test)]
mod tests;

use base::Budget;
use sudoku::advice::Rater;
use sudoku::logic::Band;

pub use self::stall::Stall;
use super::Sudoku;

impl<'a> Sudoku<'a> {
    /// What `difficulty:` says, if that is a band.
    pub(super) fn stated_band(self) -> Option<Band> {
        Band::named(self.stated_difficulty()?.words(self.text()).next()?.of(self.text()))
    }

    /// The band that the setter is taken to want. Medium is the hardest that needs no trial of a digit.
    pub(super) fn wanted_band(self) -> Band {
        self.stated_band().unwrap_or(Band::Medium)
    }

    /// The band of a puzzle with one solution, even if its steps are too many for the code lens.
    fn rating(self) -> Option<Band> {
        let swept = |budget: &Budget| self.rater().lowest_band(self.puzzle(), budget).ok();
        let key = self.key_for_steps(self.puzzle());
        self.explanation(true).band().or_else(|| *self.cx.env.remember(key, |_| 0, swept))
    }

    fn rater(self) -> Rater<'a> {
        Rater {
            fog: self.parsed.fogged.as_ref().map(|it| &it.fog),
            drawings: &self.parsed.drawings,
        }
    }
}

/// "an easy solver", if the `article` is "a"
fn solver(article: char, band: Band) -> String {
    format!("{article}{} {band} solver", if band.name().starts_with('e') { "n" } else { "" })
}
