//! What the preview and the print sheet show of a puzzle.

use super::Wordgrid;
use crate::ide::{Preview, View};
use crate::render::wordgrid::{MAX_CELLS, draw};
use crate::render::{self, Figure};
use crate::wordgrid::Path;

/// The text that each cell is shown with. Nothing if the grid is too large to draw.
fn labels(wordgrid: Wordgrid<'_>) -> Option<Vec<&str>> {
    let grid = wordgrid.grid();
    let label = |cell| if grid.letters(cell).is_empty() { "" } else { wordgrid.typed(cell) };
    (grid.cells().len() <= MAX_CELLS).then(|| grid.cells().map(label).collect())
}

fn answers(wordgrid: Wordgrid<'_>) -> Vec<&Path> {
    wordgrid.search_results.all_answers(wordgrid.puzzle()).collect()
}

pub(super) fn preview(wordgrid: Wordgrid, view: View) -> Preview {
    let Some(labels) = labels(wordgrid) else {
        let scene = render::notice("This grid is too large to draw.");
        return Preview { scene, ..Preview::default() };
    };
    let grid = wordgrid.grid();
    let mut errors: Vec<usize> = wordgrid.search_results.unwanted().flatten().copied().collect();
    errors.extend(grid.cells().filter(|&cell| !wordgrid.parsed.cells.is_read(cell)));
    let paths = if view.solution { answers(wordgrid) } else { Vec::new() };
    Preview {
        scene: draw(grid, &labels, &paths, &errors),
        cells: grid.cells().map(|cell| wordgrid.span_of(cell)).collect(),
        ..Preview::default()
    }
}

pub(super) fn figure(wordgrid: Wordgrid) -> Result<Figure, String> {
    let Some(labels) = labels(wordgrid) else {
        return Err(format!("a grid of more than {MAX_CELLS} cells is too large to draw"));
    };
    let puzzle = wordgrid.puzzle();
    let entry = |word: usize| {
        let typed = wordgrid.parsed.entry_of(word).span.of(wordgrid.text());
        match puzzle.words[word].times() {
            1 => typed.to_owned(),
            times => format!("{typed} ({times})"),
        }
    };
    let has_key = !puzzle.words.is_empty();
    Ok(Figure {
        svg: draw(&puzzle.grid, &labels, &[], &[]).svg(),
        key: has_key.then(|| draw(&puzzle.grid, &labels, &answers(wordgrid), &[]).svg()),
        rules: puzzle.rules_in_words(),
        words: (0..puzzle.words.len()).map(entry).collect(),
        ..Figure::default()
    })
}
