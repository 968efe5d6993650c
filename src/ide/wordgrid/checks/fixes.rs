//! The fixes that several diagnostics offer.

use base::{most_common, prose};
use syntax::{Fix, Source};
use wordgrid::Path;
use wordgrid::compose::{self, Composer};
use wordgrid::missing::Slip;
use wordgrid::read::{Entry, ParsedPuzzle};

use super::Wordgrid;
use crate::wordgrid::{assists, changes, composed};

/// The steps for a fix that has to be searched for.
pub(super) const STEPS: u64 = 20_000_000;
const STEPS_TO_GROW: u64 = 200_000_000;
const MAX_NAMED: usize = 3;

/// A repair is sought on every edit, since the diagnostic speaks of it.
pub(super) fn steps_to_repair(wordgrid: Wordgrid) -> u64 {
    STEPS.min(5_000_000 + 500 * wordgrid.grid().cells().len() as u64)
}

/// Each cell and the letter that it should have, with these words between them.
pub(super) fn corrections(wordgrid: Wordgrid, slips: &[Slip], between: &str) -> String {
    let correction = |slip: &Slip| {
        let letter = wordgrid.parsed.case.write(&[slip.wanted]);
        format!("{} {between} {letter}", wordgrid.grid().pos(slip.cell))
    };
    prose::first_few(slips.iter().map(correction), MAX_NAMED)
}

pub(super) fn letter_change(wordgrid: Wordgrid, slips: &[Slip]) -> Fix {
    let grid = Slip::mended(slips, wordgrid.grid());
    let change = changes::set_letters(wordgrid.text(), wordgrid.parsed, &grid);
    Fix::new(format!("Change {}", corrections(wordgrid, slips, "to")), change)
}

/// It has the title of the assist, which gives the reason where there is no such fix.
pub(super) fn growth(wordgrid: Wordgrid) -> Option<Fix> {
    let Wordgrid { cx, parsed, search_results, .. } = wordgrid;
    if !parsed.is_sound() || !compose::may_grow(&parsed.puzzle, search_results) {
        return None;
    }
    let style = parsed.style(wordgrid.text());
    let change = cx.search(STEPS_TO_GROW, |budget| {
        composed::growth(wordgrid, &mut Composer::new(&style, fastrand::Rng::with_seed(0), budget))
    });
    Some(Fix::new(assists::GROW.title, change.ok()?))
}

/// There is no such fix for a line that could be a row of the grid.
pub(super) fn removal(source: &Source, parsed: &ParsedPuzzle, entry: &Entry) -> Option<Fix> {
    let title = format!("Remove {} from the list", prose::excerpt(entry.span.of(source.text)));
    let change = || changes::replace_entry(source, parsed, entry, &[], entry.removal(source.text));
    (!parsed.may_be_row(source.text, entry)).then(|| Fix::new(title, change()))
}

/// Changes a letter that no word needs in each of `paths`, into one that spells nothing new.
pub(super) fn break_up<'a>(
    wordgrid: Wordgrid,
    paths: impl IntoIterator<Item = &'a Path>,
) -> Option<Fix> {
    let (parsed, puzzle) = (wordgrid.parsed, wordgrid.puzzle());
    if puzzle.message.is_some() || !parsed.is_sound() {
        return None;
    }
    let is_used = wordgrid.search_results.used_cells(puzzle);
    let mut paths: Vec<&Path> = paths.into_iter().collect();
    let mut cells = Vec::new();
    while !paths.is_empty() {
        let filler = paths.iter().copied().flatten().copied().filter(|&cell| !is_used[cell]);
        let cell = most_common(filler)?;
        paths.retain(|path| !path.contains(&cell));
        cells.push(cell);
    }
    let (style, budget) = (parsed.style(wordgrid.text()), wordgrid.cx.env.budget());
    let grid =
        Composer::new(&style, fastrand::Rng::with_seed(0), &budget).scatter(puzzle, &cells).ok()?;
    let change = |&cell| format!("{} to {}", grid.pos(cell), parsed.case.write(grid.letters(cell)));
    let title = format!("Change {}", prose::first_few(cells.iter().map(change), MAX_NAMED));
    (!cells.is_empty())
        .then(|| Fix::new(title, changes::set_letters(wordgrid.text(), parsed, &grid)).preferred())
}

/// Writes the word into empty cells or, failing that, over unused letters.
pub(super) fn placement(wordgrid: Wordgrid, word: usize) -> Option<Fix> {
    let Wordgrid { cx, parsed, search_results, .. } = wordgrid;
    if !parsed.is_sound() {
        return None;
    }
    let (puzzle, budget) = (&parsed.puzzle, cx.env.budget());
    let place = |area: &str, is_free: &dyn Fn(usize) -> bool| {
        let grid = budget.within(STEPS, |budget| {
            compose::place_one(puzzle, search_results, word, is_free, budget)
        })?;
        Some(Fix::new(
            format!("Place {} {area}", wordgrid.name(word)),
            changes::set_letters(wordgrid.text(), parsed, &grid),
        ))
    };
    let is_used = search_results.used_cells(puzzle);
    let is_spare = |cell: usize| !is_used[cell] && !puzzle.grid.is_hole(cell);
    place("in empty cells", &|cell| puzzle.grid.is_empty(cell))
        .or_else(|| place("over unused letters", &is_spare))
}
