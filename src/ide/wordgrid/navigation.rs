//! Hints, highlights and colours in a grid and its list.

use super::Wordgrid;
use crate::base::prose;
use crate::ide::{Hint, Token};
use crate::syntax::{self, Span};
use crate::wordgrid::Path;

/// A hint tells of at most this many entries.
const MAX_A_LINE: usize = 8;

/// One hint for each line of the list, so that a line with several entries stays as it is.
pub(super) fn hints(wordgrid: Wordgrid) -> Vec<Hint> {
    let text = wordgrid.text();
    let lines = wordgrid.parsed.entries.chunk_by(|(left, _), (right, _)| {
        !text[left.item.end()..right.item.start()].contains(['\n', '\r'])
    });
    let mut hints = Vec::new();
    for line in lines {
        let words = line.iter().map(|&(_, word)| word);
        if words.clone().any(|word| wordgrid.search_results.places[word].is_found()) {
            let (first, _) = line[0];
            let starts = words.take(MAX_A_LINE).map(|word| start(wordgrid, word));
            let offset = syntax::line_around(text, first.item).end();
            hints.push(Hint { offset, text: prose::join(starts, ", ") });
        }
    }
    hints
}

/// "r1c1 →", with "…" if the word then bends.
fn start(wordgrid: Wordgrid, word: usize) -> String {
    let (grid, wraps) = (wordgrid.grid(), wordgrid.puzzle().rule.wraps);
    let Some(path) = wordgrid.search_results.answer(word) else { return "?".into() };
    let pos = grid.pos(path[0]);
    let Some(direction) = path.get(..2).and_then(|step| grid.direction_of(step, wraps)) else {
        return pos.to_string();
    };
    let bend = if grid.direction_of(path, wraps).is_some() { "" } else { "…" };
    format!("{pos} {}{bend}", direction.arrow())
}

/// The places of the listed or forbidden word at the cursor.
pub(super) fn paths_at(wordgrid: Wordgrid<'_>, offset: usize) -> Option<Vec<&Path>> {
    let Wordgrid { parsed, search_results, .. } = wordgrid;
    if let Some((_, word)) = parsed.word_at(offset) {
        return Some(search_results.answers(&parsed.puzzle, word));
    }
    let index = parsed.forbidden.iter().position(|span| span.touches(Span::point(offset)))?;
    Some(search_results.forbidden[index].paths.iter().collect())
}

/// On a word, its cells. On a letter, the words that pass through it.
pub(super) fn highlights(wordgrid: Wordgrid, offset: usize) -> Vec<Span> {
    let parsed = wordgrid.parsed;
    let cells_of =
        |word| wordgrid.search_results.answers(&parsed.puzzle, word).into_iter().flatten();
    if let Some(paths) = paths_at(wordgrid, offset) {
        return paths.into_iter().flatten().map(|&cell| wordgrid.span_of(cell)).collect();
    }
    let Some(cell) = parsed.cells.cell_at(offset) else { return Vec::new() };
    let passing = parsed.entries.iter().filter(|&&(_, word)| cells_of(word).any(|&it| it == cell));
    passing.map(|(entry, _)| entry.span).collect()
}

pub(super) fn cell_tokens(wordgrid: Wordgrid) -> Vec<(Span, Token)> {
    let is_used = wordgrid.search_results.used_cells(wordgrid.puzzle());
    let is_bold = |cell: usize| {
        if wordgrid.shows_places() {
            is_used[cell]
        } else {
            !wordgrid.grid().letters(cell).is_empty()
        }
    };
    let token = |cell: usize| if is_bold(cell) { Token::Given } else { Token::Blank };
    let read = wordgrid.grid().cells().filter(|&cell| wordgrid.parsed.cells.is_read(cell));
    read.map(|cell| (wordgrid.span_of(cell), token(cell))).collect()
}
