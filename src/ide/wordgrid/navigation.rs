//! Hints, highlights and colours in a grid and its list.

use base::prose;
use syntax::Span;
use unicode_width::UnicodeWidthStr;
use wordgrid::Path;

use super::Wordgrid;
use crate::analysis::{Hint, Token};

/// A hint tells of at most this many words, and this many steps of one, so that it stays short.
const MAX_WORDS: usize = 8;
const MAX_STEPS: usize = 12;
/// Hints line up behind the lines that are no wider than this, so one long line moves no others.
const MAX_ALIGNED_WIDTH: usize = 40;

/// Says where each word starts and which way it goes. Missing words have their diagnostics.
pub(super) fn hints(wordgrid: Wordgrid) -> Vec<Hint> {
    let text = wordgrid.text();
    let lines = wordgrid.parsed.entries.chunk_by(|(left, _), (right, _)| {
        !text[left.item.end()..right.item.start()].contains(['\n', '\r'])
    });
    let mut hints = Vec::new();
    for line in lines {
        let describe = |&(_, word): &(_, usize)| {
            let route = route(wordgrid, wordgrid.search_results.answer(word)?);
            Some(if line.len() == 1 { route } else { format!("{} {route}", wordgrid.name(word)) })
        };
        let routes = prose::join(line.iter().filter_map(describe).take(MAX_WORDS), ", ");
        if !routes.is_empty() {
            let whole = syntax::line_around(text, line[0].0.item);
            hints.push((whole.of(text).width(), Hint { offset: whole.end(), text: routes }));
        }
    }
    let widths = hints.iter().map(|&(width, _)| width);
    let column = widths.filter(|&width| width <= MAX_ALIGNED_WIDTH).max().unwrap_or(0);
    let align = |(width, hint): (usize, Hint)| Hint {
        text: " ".repeat(column.saturating_sub(width)) + &hint.text,
        ..hint
    };
    hints.into_iter().map(align).collect()
}

/// The first cell and one arrow for a straight word, or an arrow for each step of one that bends.
fn route(wordgrid: Wordgrid, path: &Path) -> String {
    let (grid, edges) = (wordgrid.grid(), wordgrid.puzzle().rule.edges());
    let arrow = |cells: &[usize]| Some(grid.direction_of(cells, edges)?.arrow());
    let arrows = arrow(path).map(String::from).unwrap_or_else(|| {
        let more = (path.len() > MAX_STEPS + 1).then_some('…');
        path.windows(2).take(MAX_STEPS).filter_map(arrow).chain(more).collect()
    });
    format!("{} {arrows}", grid.pos(path[0])).trim_end().to_owned()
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

#[cfg(test)]
mod tests {
    use syntax::Span;

    use crate::fixture::wordgrid;

    #[test]
    fn hints_line_up_and_say_nothing_of_missing_words() {
        let file = wordgrid("C A T\nX Y S\nwords:\nCAT\nCATS\nZOO\nAY, ZIP");
        let hints = file.document.hints(Span::whole(file.text()), file.env());
        let hints = Vec::from_iter(hints.into_iter().map(|hint| hint.text));
        assert_eq!(hints, ["    r1c1 →", "   r1c1 →→↓", "AY r1c2 ↓"]);
    }

    #[test]
    fn the_lens_names_the_rule_and_counts_no_empty_list() {
        let file = wordgrid("A B\nC D");
        let summary = file.document.summary(0, file.env()).unwrap();
        assert_eq!(summary, "rules: snake (words bend, no diagonals)");
    }
}
