use unicode_width::UnicodeWidthStr;

use super::scene::{Ink, NARROW_MARGIN, Scene, Shape, Style, Subject, centre};
use crate::base::Pos;
use crate::wordgrid::{Grid, Path};

pub(crate) const MAX_CELLS: usize = 10_000;

/// `labels` has the text of each cell.
pub(crate) fn draw(grid: &Grid, labels: &[&str], paths: &[&Path], errors: &[usize]) -> Scene {
    let mut scene = Scene::new(grid.rows, grid.columns, NARROW_MARGIN);
    // Broad lines would run into each other where they bend.
    let bends = paths.iter().any(|path| path.len() > 1 && grid.direction_of(path, true).is_none());
    let width = if bends { 0.36 } else { 0.66 };
    for path in paths {
        draw_path(&mut scene, grid, path, width);
    }
    let inside = |pos: Pos| (!grid.is_hole(pos.index(grid.columns))).then_some(0);
    scene.add_borders(0.04, inside);
    for &cell in errors {
        scene.mark_error(cell);
    }
    for (cell, &label) in labels.iter().enumerate().filter(|&(cell, _)| !grid.is_hole(cell)) {
        let size = if label.width() > 2 { 0.4 } else { 0.56 };
        let text = if label.is_empty() { "·" } else { label };
        scene.add(
            Subject::Cell(cell),
            Shape::text(centre(grid.pos(cell)), size, text),
            Style::solid(Ink::Plain),
        );
    }
    scene.add_targets();
    scene
}

/// A line through the cells, with a ring round the first.
fn draw_path(scene: &mut Scene, grid: &Grid, path: &Path, width: f64) {
    let at = |&cell: &usize| centre(grid.pos(cell));
    // A step across the edge of a wrapping grid breaks the line.
    let touch =
        |&a: &usize, &b: &usize| matches!(grid.pos(a).distance(grid.pos(b)), (0..=1, 0..=1));
    // The first point stands twice, so that a run of one cell shows as a dot.
    let points = |run: &[usize]| run[..1].iter().chain(run).map(at).collect::<Vec<_>>();
    let mut add =
        |shape, style: Style| scene.add(Subject::Word(path.clone()), shape, style.ink(Ink::Solved));
    add(Shape::Path(path.chunk_by(touch).map(points).collect()), Style::stroke(width).faded(0.25));
    add(Shape::Circle { centre: at(&path[0]), radius: 0.37 }, Style::stroke(0.035));
}
