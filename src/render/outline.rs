//! The outline of a cage.

use base::Pos;
use sudoku::{Geometry, Step};

use super::scene::{Point, centre};

/// The edges around some cells, drawn a little inside them.
pub(super) fn outline(cells: &[usize], geometry: Geometry, inset: f64) -> Vec<Vec<Point>> {
    let mut edges = Vec::new();
    for &cell in cells {
        let pos = geometry.pos(cell);
        let goes_on = |step| cells.iter().any(|&it| geometry.pos(it) == pos.shifted(step));
        for side @ (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            if !goes_on(side) {
                let ends = [(right, down), (-right, -down)];
                edges.push(ends.map(|along| edge_end(pos, side, along, inset, goes_on)).into());
            }
        }
    }
    edges
}

/// Where the edge on one side of a cell ends, in the direction `along`. `goes_on` says whether a
/// step from the cell stays within the outline.
fn edge_end(
    pos: Pos,
    (down, right): Step,
    along @ (along_down, along_right): Step,
    inset: f64,
    goes_on: impl Fn(Step) -> bool,
) -> Point {
    let reach = if !goes_on(along) {
        0.5 - inset // An outer corner.
    } else if goes_on((along_down + down, along_right + right)) {
        0.5 + inset // An inner corner.
    } else {
        0.5
    };
    let (x, y) = centre(pos);
    (
        x + right as f64 * (0.5 - inset) + along_right as f64 * reach,
        y + down as f64 * (0.5 - inset) + along_down as f64 * reach,
    )
}
