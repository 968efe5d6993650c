//! One way to write each constraint, by which copies of a puzzle are recognised.

use super::shape::Ends;
use super::{Numbers, Shape, digits, indexer, inequality, parity, sandwich, thermo};
use crate::{Constraint, FamilyId, Geometry};

/// These lines and dominoes mean something else when they are read backwards.
const DIRECTED: [FamilyId; 3] =
    [thermo::THERMO.id(), thermo::SLOW_THERMO.id(), inequality::GREATER.id()];
/// These say something about each cell alone, so one line of them can as well be several.
const CELL_BY_CELL: [FamilyId; 7] = [
    parity::ODD.id(),
    parity::EVEN.id(),
    digits::DIGITS.id(),
    inequality::MAX.id(),
    inequality::MIN.id(),
    indexer::INDEX_ROW.id(),
    indexer::INDEX_COLUMN.id(),
];

impl Constraint {
    /// Built-in constraints that demand the same as this one, however it is written.
    pub(crate) fn normal_form(&self, geometry: Geometry) -> Vec<Constraint> {
        let (family, mut normal) = (self.family(), self.clone());
        if CELL_BY_CELL.contains(&self.family) {
            let single = |cell| Constraint { groups: vec![vec![cell]], ..self.clone() };
            return self.all_cells().map(single).collect();
        }
        // The usual number goes without saying.
        let unnumbered = Constraint { numbers: Vec::new(), ..self.clone() };
        if family.numbers == Numbers::Optional
            && self.names.is_empty()
            && unnumbered.rule(geometry) == self.rule(geometry)
        {
            normal = unnumbered;
        }
        match family.shape {
            _ if DIRECTED.contains(&self.family) => {}
            Shape::Cells | Shape::Corner | Shape::Domino => normal.groups[0].sort_unstable(),
            Shape::Line(Ends::MayCross) => {
                normal.groups[0] =
                    Vec::from_iter(self.cells().iter().copied().rev()).min(self.cells().into())
            }
            Shape::Line(_) => normal.groups[0] = least_walk(self),
            Shape::Groups
                if [super::clone::CLONE.id(), super::WALL.id()].contains(&self.family) =>
            {
                sort_copies(&mut normal)
            }
            Shape::Groups => {
                normal.groups.iter_mut().for_each(|cells| cells.sort_unstable());
                normal.groups.sort_unstable();
            }
            Shape::Lane if self.family == sandwich::SANDWICH.id() => {
                normal.groups[0].sort_unstable();
                normal.side = None;
            }
            Shape::Lane | Shape::Arrow | Shape::Map | Shape::WholeGrid | Shape::Free => {}
        }
        vec![normal]
    }
}

/// A line can be walked in either direction, and a loop from any of its cells.
fn least_walk(line: &Constraint) -> Vec<usize> {
    let (cells, is_loop) = (line.line(), line.is_loop());
    let mut walk = cells.to_vec();
    if is_loop {
        walk.rotate_left((0..cells.len()).min_by_key(|&index| cells[index]).unwrap_or(0));
        walk.push(walk[0]);
    }
    Vec::from_iter(walk.iter().copied().rev()).min(walk)
}

/// Cells in the same place of their groups are equal, so each such set is sorted, and then the sets are.
fn sort_copies(clone: &mut Constraint) {
    let equal_cells = |place: usize| {
        let mut cells = Vec::from_iter(clone.groups.iter().filter_map(|it| it.get(place).copied()));
        cells.sort_unstable();
        cells
    };
    let mut sets = Vec::from_iter((0..clone.cells().len()).map(equal_cells));
    sets.sort_unstable();
    let group = |index: usize| sets.iter().filter_map(|set| set.get(index).copied()).collect();
    clone.groups = (0..clone.groups.len()).map(group).collect();
}

#[cfg(test)]
mod tests {
    use base::Budget;

    use crate::variants::samples::{random_constraint, random_grid};
    use crate::variants::tests::local_families;
    use crate::{BoxShape, Geometry, Puzzle, solve, variants};

    #[test]
    fn it_has_the_same_solutions_in_every_family() {
        let (mut rng, shape) = (fastrand::Rng::with_seed(3), BoxShape::squarest(6));
        for family in local_families().into_iter().flat_map(|family| [family; 6]) {
            let mut grid = random_grid(6, &mut rng);
            let Some(constraint) = random_constraint(family, shape, &grid, &mut rng) else {
                continue;
            };
            variants::samples::thin_out(&mut grid, 0.25, &mut rng);
            let count = |constraints| {
                let rules = variants::rules(Geometry::usual(6), constraints);
                solve::count(&Puzzle::new(rules, grid.clone()), 5000, &Budget::unlimited()).count
            };
            let normal = constraint.normal_form(Geometry::usual(6));
            assert_eq!(count(normal), count(vec![constraint]), "{}", family.noun);
        }
    }
}
