use super::{Geometry, OwnRule};

/// The keyword of a family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FamilyId(pub &'static str);

/// One constraint as it is written. Its family gives it a meaning.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constraint {
    pub family: FamilyId,
    /// The numbers before the colon.
    pub numbers: Vec<i32>,
    /// The names that stand among them, each with its index there: unknowns, or a layer or a loop of
    /// which the constraint gives a part. The number in that place is 0, and means nothing.
    pub names: Vec<(usize, String)>,
    /// A rule of the whole grid has no groups of cells, and most others have one.
    pub groups: Vec<Vec<usize>>,
    /// For a row or column, the side from which its cells are listed.
    pub side: Option<Side>,
    /// The rule itself, if the setter has written it.
    pub own_rule: Option<OwnRule>,
}

impl Constraint {
    pub fn new(
        family: FamilyId,
        numbers: impl IntoIterator<Item = i32>,
        groups: Vec<Vec<usize>>,
    ) -> Constraint {
        let (numbers, names) = (Vec::from_iter(numbers), Vec::new());
        Constraint { family, numbers, names, groups, side: None, own_rule: None }
    }

    /// A constraint on the row or column with this index.
    pub fn outside(
        family: FamilyId,
        numbers: impl IntoIterator<Item = i32>,
        lane @ (side, _): (Side, usize),
        geometry: Geometry,
    ) -> Constraint {
        let cells = geometry.lane(lane);
        Constraint { side: Some(side), ..Constraint::new(family, numbers, vec![cells]) }
    }

    pub fn number(&self) -> Option<i32> {
        self.numbers.first().copied()
    }

    /// The number, in a family that always has one.
    pub(crate) fn sole_number(&self) -> i32 {
        self.number().unwrap_or(0)
    }

    /// The numbers as they are written.
    pub fn labels(&self) -> Vec<String> {
        let mut labels = Vec::from_iter(self.numbers.iter().map(i32::to_string));
        self.names.iter().for_each(|(index, name)| labels[*index].clone_from(name));
        labels
    }

    pub fn label(&self) -> Option<String> {
        self.labels().into_iter().next()
    }

    /// The first group.
    pub fn cells(&self) -> &[usize] {
        self.groups.first().map_or(&[], Vec::as_slice)
    }

    /// The cells of a line, without the last one if that closes a loop.
    pub fn line(&self) -> &[usize] {
        &self.cells()[..self.cells().len() - usize::from(self.is_loop())]
    }

    pub fn is_loop(&self) -> bool {
        matches!(self.cells(), [first, .., last] if first == last)
    }

    pub fn all_cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.groups.iter().flatten().copied()
    }

    /// The side and the index of its row or column, if it is written with one.
    pub fn lane(&self, geometry: Geometry) -> Option<(Side, usize)> {
        let (side, first) = (self.side?, geometry.pos(*self.cells().first()?));
        Some((side, if side.is_row() { first.row } else { first.column }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    pub const ALL: [Side; 4] = [Side::Left, Side::Right, Side::Top, Side::Bottom];

    pub fn is_row(self) -> bool {
        matches!(self, Side::Left | Side::Right)
    }

    pub fn name(self) -> &'static str {
        ["left", "right", "top", "bottom"][self as usize]
    }

    /// One step into the grid, as rows down and columns right.
    pub fn inwards(self) -> (isize, isize) {
        match self {
            Side::Left => (0, 1),
            Side::Right => (0, -1),
            Side::Top => (1, 0),
            Side::Bottom => (-1, 0),
        }
    }
}
