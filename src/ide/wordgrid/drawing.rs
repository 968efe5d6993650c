//! What the preview shows of a puzzle.

use render::wordgrid::{MAX_CELLS, draw};
use wordgrid::Path;

use super::Wordgrid;
use crate::analysis::{Preview, View};

/// The text that each cell is shown with. Nothing if the grid is too large to draw.
pub(super) fn labels(wordgrid: Wordgrid<'_>) -> Option<Vec<&str>> {
    let grid = wordgrid.grid();
    let label = |cell| if grid.letters(cell).is_empty() { "" } else { wordgrid.typed(cell) };
    (grid.cells().len() <= MAX_CELLS).then(|| grid.cells().map(label).collect())
}

pub(super) fn answers(wordgrid: Wordgrid<'_>) -> Vec<&Path> {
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
