use unicode_width::UnicodeWidthStr;

use super::Wordgrid;
use crate::base::{Pos, prose};
use crate::ide::Markup;
use crate::syntax::Span;
use crate::wordgrid::search::Searcher;

/// A drawing shows at most so many rows and columns.
const WINDOW: usize = 20;
const MOST_NAMED: usize = 30;

pub(super) fn hover(wordgrid: Wordgrid, offset: usize) -> Option<(Span, Markup)> {
    let written = wordgrid.written;
    match written.entry_at(offset) {
        Some(&(entry, word)) => Some((entry.span, on_word(wordgrid, word))),
        None => written
            .cells
            .cell_at(offset)
            .map(|cell| (written.cells.span_of(cell), on_cell(wordgrid, cell))),
    }
}

fn on_word(wordgrid: Wordgrid, word: usize) -> Markup {
    let (puzzle, places) = (&wordgrid.written.puzzle, &wordgrid.survey.places[word]);
    let mut markup = Markup::titled(wordgrid.name(word));
    let path = wordgrid.survey.answer(word).cloned().unwrap_or_else(|| {
        Searcher::new(&puzzle.grid, puzzle.rule)
            .furthest(&puzzle.words[word].letters, &wordgrid.cx.env.budget())
    });
    let cells = prose::join(path.iter().take(MOST_NAMED).map(|&cell| puzzle.grid.pos(cell)), " → ")
        + if path.len() > MOST_NAMED { " → …" } else { "" };
    let status = if places.is_missing() { "Not found" } else { "Undecided" };
    markup.say(match (places.paths.len(), path.is_empty()) {
        (0, true) => format!("{status}. No cell starts it."),
        (0, false) => {
            format!("{status}. The longest part found is {}: {cells}", wordgrid.spelling(&path))
        }
        (1, _) => format!("Found {}: {cells}", wordgrid.place(&path)),
        (count, _) => format!(
            "Found in {}{count} places. One is {cells}",
            if places.is_exhaustive { "" } else { "at least " }
        ),
    });
    if !path.is_empty() {
        markup.draw(drawing(wordgrid, &path));
    }
    markup
}

/// The path's letters among dots, with the first in brackets.
fn drawing(wordgrid: Wordgrid, path: &[usize]) -> Vec<String> {
    let (grid, cells) = (&wordgrid.written.puzzle.grid, &wordgrid.written.cells);
    let window = |along: fn(Pos) -> usize, len: usize| {
        let least = path
            .iter()
            .map(|&cell| along(grid.pos(cell)))
            .min()
            .unwrap_or(0)
            .max(along(grid.pos(path[0])).saturating_sub(WINDOW - 2));
        let start = least.saturating_sub(1).min(len.saturating_sub(WINDOW));
        start..len.min(start + WINDOW)
    };
    let letter = |cell: usize| cells.span_of(cell).of(wordgrid.text());
    let width = path.iter().map(|&cell| letter(cell).width()).max().unwrap_or(1);
    let shown = |cell: usize| {
        let shown = if path.contains(&cell) {
            letter(cell)
        } else if grid.is_hole(cell) {
            " "
        } else {
            "·"
        };
        let [open, close] = if cell == path[0] { ['[', ']'] } else { [' ', ' '] };
        format!("{open}{shown}{close}{}", " ".repeat(width.saturating_sub(shown.width())))
    };
    let row = |row: usize| {
        window(|it| it.column, grid.columns)
            .map(|it| shown(row * grid.columns + it))
            .collect::<String>()
            .trim_end()
            .to_owned()
    };
    window(|it| it.row, grid.rows).map(row).collect()
}

fn on_cell(wordgrid: Wordgrid, cell: usize) -> Markup {
    let (grid, places) = (&wordgrid.written.puzzle.grid, &wordgrid.survey.places);
    let mut markup = Markup::titled(grid.pos(cell));
    let words: Vec<usize> = (0..places.len())
        .filter(|&word| places[word].paths.iter().any(|path| path.contains(&cell)))
        .collect();
    markup.say(match words.as_slice() {
        _ if grid.is_hole(cell) => "A hole in the grid.".into(),
        _ if grid.is_empty(cell) => "This cell has no letter yet.".into(),
        [] => format!("No word was found to pass through this {}.", wordgrid.spelling(&[cell])),
        _ => format!(
            "This {} is part of {}.",
            wordgrid.spelling(&[cell]),
            prose::first_few(words.iter().map(|&it| wordgrid.name(it)), MOST_NAMED)
        ),
    });
    markup
}
