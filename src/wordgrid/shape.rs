//! The shapes that a new grid can be given by name.

use std::f64::consts::PI;

use super::Grid;
use super::plan::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Circle,
    Cross,
    Diamond,
    Heart,
    Star,
    Triangle,
}

impl Shape {
    pub const NAMES: [(&'static str, Shape); 6] = [
        ("circle", Shape::Circle),
        ("cross", Shape::Cross),
        ("diamond", Shape::Diamond),
        ("heart", Shape::Heart),
        ("star", Shape::Star),
        ("triangle", Shape::Triangle),
    ];

    pub(super) fn named(name: &str) -> Option<Shape> {
        Shape::NAMES.iter().find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| it.1)
    }

    /// An empty grid with holes wherever the shape is not.
    pub(super) fn grid(self, (rows, columns): Size) -> Grid {
        let mut grid = Grid::empty(rows, columns);
        // The two middle lines of an even grid count as its middle, so that tips reach the edge.
        let centre = |at: usize, len: usize| match (2 * at + 1) as f64 - len as f64 {
            -1.0..=1.0 => 0.0,
            offset => offset / len as f64,
        };
        for cell in grid.cells() {
            let pos = grid.pos(cell);
            if !self.contains(centre(pos.column, columns).abs(), centre(pos.row, rows)) {
                grid.make_hole(cell);
            }
        }
        grid
    }

    /// Whether the grid has its holes just where this shape does.
    pub(super) fn is_that_of(self, grid: &Grid) -> bool {
        self.grid((grid.rows, grid.columns)) == grid.emptied()
    }

    /// `x` runs from 0 in the middle to 1 at either side, and `y` from -1 at the top to 1.
    fn contains(self, x: f64, y: f64) -> bool {
        /// A point that lies on an outline is inside, however it is rounded.
        const ONE: f64 = 1.0 + 1e-6;
        match self {
            Shape::Circle => x.hypot(y) < ONE,
            Shape::Cross => x.min(y.abs()) < ONE / 3.0,
            Shape::Diamond => x + y.abs() < ONE,
            Shape::Heart => (x - 0.48).hypot(y + 0.45) < 0.55 || y > -0.45 && x + 0.85 * y < 0.86,
            Shape::Star => {
                // It is moved and stretched to fill the square, and folded into half of one point.
                let (x, y) = (x * 0.95, 0.095 - y * 0.905);
                let angle = ((x.atan2(y) + PI / 5.0).rem_euclid(PI / 2.5) - PI / 5.0).abs();
                x.hypot(y) * (angle.cos() + 1.9 * angle.sin()) < 1.15
            }
            Shape::Triangle => 2.0 * x < y + ONE,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::letters::Case;

    #[test]
    fn every_shape_is_symmetrical_and_reaches_all_four_sides() {
        for ((name, shape), side) in
            Shape::NAMES.into_iter().flat_map(|it| (7..30).map(move |side| (it, side)))
        {
            let rows = Vec::from_iter(shape.grid((side, side)).drawn(Case::Upper));
            assert!(rows.iter().all(|row| row.chars().eq(row.chars().rev())), "{name} {side}");
            assert!(rows.iter().all(|row| row.contains('.')), "{name} {side}");
            assert!(rows.iter().any(|row| row.starts_with('.')), "{name} {side}");
            assert!(rows[0].contains('_'), "{name} {side}");
        }
    }
}
