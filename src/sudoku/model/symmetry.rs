use base::Pos;

use super::Geometry;

/// A pattern that the places of the givens keep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Symmetry {
    #[default]
    None,
    Rotational,
    /// Mirrored in the level middle line, so that top matches bottom.
    Horizontal,
    /// Mirrored in the upright middle line, so that left matches right.
    Vertical,
    /// Mirrored in the diagonal through r1c1.
    Diagonal,
    AntiDiagonal,
    QuarterTurn,
}

impl Symmetry {
    pub const NAMES: [(&'static str, Symmetry); 7] = [
        ("rotational", Symmetry::Rotational),
        ("horizontal", Symmetry::Horizontal),
        ("vertical", Symmetry::Vertical),
        ("diagonal", Symmetry::Diagonal),
        ("anti-diagonal", Symmetry::AntiDiagonal),
        ("quarter-turn", Symmetry::QuarterTurn),
        ("none", Symmetry::None),
    ];

    pub fn name(self) -> &'static str {
        let entry = Symmetry::NAMES.into_iter().find(|&(_, symmetry)| symmetry == self);
        entry.map_or("none", |(name, _)| name)
    }

    /// Whether the grid itself has this symmetry.
    pub fn suits(self, geometry: Geometry) -> bool {
        geometry.cells().all(|cell| self.image(cell, geometry).is_some())
    }

    fn image(self, cell: usize, geometry: Geometry) -> Option<usize> {
        let Pos { row, column } = geometry.pos(cell);
        let (from_bottom, from_right) = (geometry.rows - 1 - row, geometry.columns - 1 - column);
        let (row, column) = match self {
            Symmetry::None => (row, column),
            Symmetry::Rotational => (from_bottom, from_right),
            Symmetry::Horizontal => (from_bottom, column),
            Symmetry::Vertical => (row, from_right),
            Symmetry::Diagonal => (column, row),
            Symmetry::AntiDiagonal => (from_right, from_bottom),
            Symmetry::QuarterTurn => (column, from_bottom),
        };
        geometry.cell(Pos { row, column })
    }

    /// The cell, and then the cells that are given whenever it is.
    pub fn orbit(self, cell: usize, geometry: Geometry) -> Vec<usize> {
        let next = |&at: &usize| self.image(at, geometry).filter(|&image| image != cell);
        std::iter::successors(Some(cell), next).collect()
    }

    /// Every orbit once.
    pub fn orbits(self, geometry: Geometry) -> Vec<Vec<usize>> {
        let all = geometry.cells().map(|cell| self.orbit(cell, geometry));
        all.filter(|orbit| orbit.iter().min() == orbit.first()).collect()
    }
}
