use super::svg::{SOLVED, Svg, centre, stroke};
use crate::wordgrid::{Grid, Path};

pub(crate) const MOST_CELLS: usize = 10_000;

/// `labels` has the text of each cell.
pub(crate) fn draw(grid: &Grid, labels: &[&str], paths: &[&Path], errors: &[usize]) -> String {
    let mut svg = Svg::new(grid.rows, grid.columns, 0.08);
    let at = |cell: usize| centre(grid.pos(cell));
    // Broad lines would run into each other where they bend.
    let bends = paths.iter().any(|path| path.len() > 1 && grid.direction_of(path, true).is_none());
    let width = if bends { 0.36 } else { 0.66 };
    for path in paths {
        // A step across the edge of a wrapping grid breaks the line.
        let touch =
            |&a: &usize, &b: &usize| matches!(grid.pos(a).distance(grid.pos(b)), (0..=1, 0..=1));
        let strokes = path
            .chunk_by(touch)
            .map(|run| [&run[..1], run].concat().into_iter().map(at).collect::<Vec<_>>());
        svg.lines(strokes, &format!(r#"{SOLVED} {} opacity="0.25""#, stroke(width)));
        svg.circle(at(path[0]), 0.37, &format!("{SOLVED} {}", stroke(0.035)));
    }
    svg.borders(
        grid.rows,
        grid.columns,
        |pos| (!grid.is_hole(pos.index(grid.columns))).then_some(0),
        &stroke(0.04),
    );
    errors.iter().for_each(|&cell| svg.mark_error(grid.pos(cell)));
    for (cell, label) in labels.iter().enumerate().filter(|it| !grid.is_hole(it.0)) {
        let size = if unicode_width::UnicodeWidthStr::width(*label) > 2 { 0.4 } else { 0.56 };
        svg.text(at(cell), size, "", if label.is_empty() { "·" } else { label });
    }
    svg.targets(grid.cells().map(|cell| (cell, grid.pos(cell))));
    svg.finish()
}
