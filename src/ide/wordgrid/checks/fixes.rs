//! The fixes that several diagnostics offer.

use super::Wordgrid;
use crate::base::prose;
use crate::syntax::Fix;
use crate::wordgrid::compose;
use crate::wordgrid::read::Entry;

const STEPS_FOR_PLACING: u64 = 20_000_000;

pub(super) fn removal(text: &str, entry: &Entry) -> Fix {
    let title = format!("Remove {} from the list", prose::excerpt(entry.span.of(text)));
    Fix::new(title, vec![entry.removal(text)])
}

/// Changes one letter of `path` that no word needs, into one that spells nothing new.
pub(super) fn spoiling(wordgrid: Wordgrid, path: &[usize]) -> Option<Fix> {
    let (written, puzzle) = (wordgrid.written, wordgrid.puzzle());
    if puzzle.message.is_some() || !written.is_sound() {
        return None;
    }
    let is_used = wordgrid.survey.used_cells(puzzle);
    let budget = wordgrid.cx.env.budget();
    path.iter().filter(|&&cell| !is_used[cell]).find_map(|&cell| {
        let rng = &mut fastrand::Rng::with_seed(0);
        let grid = compose::scatter(puzzle, &[cell], rng, &budget).ok()?;
        let letter = written.case.write(grid.letters(cell));
        let title = format!("Change {} to {letter}", grid.pos(cell));
        Some(Fix::new(title, written.edits(&grid)).preferred(true))
    })
}

/// Writes the word into empty cells or, failing that, over cells that no word needs.
pub(super) fn placement(wordgrid: Wordgrid, word: usize) -> Option<Fix> {
    let Wordgrid { cx, written, survey } = wordgrid;
    if !written.is_sound() {
        return None;
    }
    let (puzzle, budget) = (&written.puzzle, cx.env.budget());
    let place = |area: &str, is_free: &dyn Fn(usize) -> bool| {
        let grid = budget.within(STEPS_FOR_PLACING, |budget| {
            compose::place_one(puzzle, survey, word, is_free, budget)
        })?;
        Some(Fix::new(format!("Place {} {area}", wordgrid.name(word)), written.edits(&grid)))
    };
    let is_used = survey.used_cells(puzzle);
    let is_spare = |cell: usize| !is_used[cell] && !puzzle.grid.is_hole(cell);
    place("in empty cells", &|cell| puzzle.grid.is_empty(cell))
        .or_else(|| place("over cells that no word needs", &is_spare))
}
