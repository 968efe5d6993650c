//! One file for each diagnostic, with its message, its fixes and its tests.

pub(super) mod duplicate_word;
mod nested_word;
mod repeated_word;
mod tiling;
mod unwanted_word;
mod word_not_found;
mod wrong_message;

use super::Wordgrid;
use crate::syntax::{Finding, Fix};
use crate::wordgrid::compose;
use crate::wordgrid::read::Entry;

pub(super) fn run(wordgrid: Wordgrid, findings: &mut Vec<Finding>) {
    word_not_found::check(wordgrid, findings);
    unwanted_word::check(wordgrid, findings);
    // An unread row could change each of the other answers.
    if wordgrid.written.is_sound() {
        repeated_word::check(wordgrid, findings);
        nested_word::check(wordgrid, findings);
        wrong_message::check(wordgrid, findings);
        tiling::check(wordgrid, findings);
    }
}

fn removal(text: &str, entry: &Entry) -> Fix {
    Fix::new(
        format!("Remove {} from the list", crate::base::prose::excerpt(entry.span.of(text))),
        vec![entry.removal(text)],
    )
}

impl Wordgrid<'_> {
    /// Changes one letter of `path` that no word needs, into one that spells nothing new.
    fn spoil(self, path: &[usize]) -> Option<Fix> {
        let (puzzle, budget) = (&self.written.puzzle, self.cx.env.budget());
        let is_used = self.survey.used_cells(puzzle);
        let mut filler = path
            .iter()
            .filter(|&&cell| !is_used[cell] && puzzle.message.is_none() && self.written.is_sound());
        filler.find_map(|&cell| {
            let grid = compose::scatter(puzzle, &[cell], &mut fastrand::Rng::with_seed(0), &budget)
                .ok()?;
            let title = format!(
                "Change {} to {}",
                grid.pos(cell),
                self.written.case.write(grid.letters(cell))
            );
            Some(Fix::new(title, self.written.edits(&grid)).preferred(true))
        })
    }

    /// Writes the word into empty cells or, failing that, over cells that no word needs.
    fn placement(self, word: usize) -> Option<Fix> {
        let (puzzle, budget) = (&self.written.puzzle, self.cx.env.budget());
        let is_used = self.survey.used_cells(puzzle);
        let is_spare = |cell: usize| !is_used[cell] && !puzzle.grid.is_hole(cell);
        let areas: [(&str, &dyn Fn(usize) -> bool); 2] = [
            ("in empty cells", &|cell| puzzle.grid.is_empty(cell)),
            ("over cells that no word needs", &is_spare),
        ];
        areas.into_iter().filter(|_| self.written.is_sound()).find_map(|(area, is_free)| {
            let grid = budget.within(20_000_000, |budget| {
                compose::place_one(puzzle, self.survey, word, is_free, budget)
            })?;
            Some(Fix::new(format!("Place {} {area}", self.name(word)), self.written.edits(&grid)))
        })
    }
}
