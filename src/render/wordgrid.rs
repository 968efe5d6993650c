use unicode_width::UnicodeWidthStr;

use super::svg::{NARROW_MARGIN, SOLVED, Svg, centre, stroke};
use crate::base::Pos;
use crate::wordgrid::{Grid, Path};

pub(crate) const MAX_CELLS: usize = 10_000;

/// `labels` has the text of each cell.
pub(crate) fn draw(grid: &Grid, labels: &[&str], paths: &[&Path], errors: &[usize]) -> String {
    let mut svg = Svg::new(grid.rows, grid.columns, NARROW_MARGIN);
    // Broad lines would run into each other where they bend.
    let bends = paths.iter().any(|path| path.len() > 1 && grid.direction_of(path, true).is_none());
    let width = if bends { 0.36 } else { 0.66 };
    for path in paths {
        draw_path(&mut svg, grid, path, width);
    }
    let inside = |pos: Pos| (!grid.is_hole(pos.index(grid.columns))).then_some(0);
    svg.borders(grid.rows, grid.columns, inside, &stroke(0.04));
    for &cell in errors {
        svg.mark_error(grid.pos(cell));
    }
    for (cell, &label) in labels.iter().enumerate().filter(|&(cell, _)| !grid.is_hole(cell)) {
        let size = if label.width() > 2 { 0.4 } else { 0.56 };
        let text = if label.is_empty() { "·" } else { label };
        svg.text(centre(grid.pos(cell)), size, "", text);
    }
    svg.targets(grid.cells().map(|cell| (cell, grid.pos(cell))));
    svg.finish()
}

/// A line through the cells, with a ring round the first.
fn draw_path(svg: &mut Svg, grid: &Grid, path: &Path, width: f64) {
    let at = |&cell: &usize| centre(grid.pos(cell));
    // A step across the edge of a wrapping grid breaks the line.
    let touch =
        |&a: &usize, &b: &usize| matches!(grid.pos(a).distance(grid.pos(b)), (0..=1, 0..=1));
    // The first point stands twice, so that a run of one cell shows as a dot.
    let points = |run: &[usize]| run[..1].iter().chain(run).map(at).collect::<Vec<_>>();
    let style = format!(r#"{SOLVED} {} opacity="0.25""#, stroke(width));
    svg.lines(path.chunk_by(touch).map(points), &style);
    svg.circle(at(&path[0]), 0.37, &format!("{SOLVED} {}", stroke(0.035)));
}
