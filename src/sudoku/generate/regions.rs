//! The regions of a new jigsaw.

use crate::{BoxShape, Geometry};

/// So many trades are tried for each cell, which leaves no trace of the boxes.
const TRADES_PER_CELL: usize = 60;

/// Regions that look the same upside down, and of which none is a rectangle or straggles. They may
/// have no solution.
pub(super) fn choose(size: usize, rng: &mut fastrand::Rng) -> Option<Vec<Vec<usize>>> {
    let geometry = Geometry::square(size, Some(BoxShape::squarest(size)));
    let owners = (0..geometry.cell_count()).map(|cell| BoxShape::squarest(size).number_of(cell));
    let mut layout = Layout { geometry, owners: owners.collect() };
    for _ in 0..TRADES_PER_CELL * geometry.cell_count() {
        if let Some(traded) = layout.traded(rng) {
            layout = traded;
        }
    }
    let mut regions = Vec::from_iter((0..size).map(|region| layout.cells(region)));
    regions.sort();
    // In a 4 by 4 grid, few layouts do without one.
    let is_plain = |cells: &Vec<usize>| size > 4 && layout.frame(cells) == size;
    let is_good = |cells| !is_plain(cells) && layout.excess(cells) == 0;
    regions.iter().all(is_good).then_some(regions)
}

#[derive(Clone)]
struct Layout {
    geometry: Geometry,
    /// The region of each cell.
    owners: Vec<usize>,
}

impl Layout {
    /// Two regions swap a cell each, and so do their images, unless that makes them uglier.
    fn traded(&self, rng: &mut fastrand::Rng) -> Option<Layout> {
        let (owners, size) = (&self.owners, self.geometry.rows);
        let given = rng.usize(..owners.len());
        let giver = owners[given];
        let taker = owners[rng.choice(Vec::from_iter(self.neighbours(given)))?];
        let mut offered = (giver != taker).then(|| self.cells(taker))?;
        offered.retain(|&cell| self.neighbours(cell).any(|it| owners[it] == giver));
        let taken = rng.choice(offered)?;

        let (mut after, last) = (self.clone(), owners.len() - 1);
        for (cell, region) in [(given, taker), (taken, giver)] {
            (after.owners[cell], after.owners[last - cell]) = (region, size - 1 - region);
        }
        let is_sound = |region| {
            let cells = after.cells(region);
            cells.len() == size
                && after.is_connected(&cells)
                && after.excess(&cells) <= self.excess(&self.cells(region))
        };
        let is_symmetric =
            (0..=last).all(|it| after.owners[it] + after.owners[last - it] == size - 1);
        (is_symmetric && is_sound(giver) && is_sound(taker)).then_some(after)
    }

    fn cells(&self, region: usize) -> Vec<usize> {
        (0..self.owners.len()).filter(|&cell| self.owners[cell] == region).collect()
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        let steps = [(-1, 0), (0, -1), (0, 1), (1, 0)];
        steps.into_iter().filter_map(move |step| self.geometry.moved(cell, step))
    }

    /// The neighbours in the cell's own region.
    fn mates(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.neighbours(cell).filter(move |&it| self.owners[it] == self.owners[cell])
    }

    fn is_connected(&self, cells: &[usize]) -> bool {
        let (mut reached, mut next) = (vec![cells[0]], 0);
        while let Some(&cell) = reached.get(next) {
            let new = Vec::from_iter(self.mates(cell).filter(|it| !reached.contains(it)));
            reached.extend(new);
            next += 1;
        }
        reached.len() == cells.len()
    }

    /// By how much a region's outline is too long. It may be a third longer than a square's.
    fn excess(&self, cells: &[usize]) -> usize {
        let outline: usize = cells.iter().map(|&cell| 4 - self.mates(cell).count()).sum();
        outline.saturating_sub((16.0 / 3.0 * (cells.len() as f64).sqrt()).round() as usize)
    }

    /// The area of the smallest rectangle around the cells.
    fn frame(&self, cells: &[usize]) -> usize {
        let extent = |place: fn(base::Pos) -> usize| {
            let places = || cells.iter().map(|&cell| place(self.geometry.pos(cell)));
            places().max().unwrap_or(0) + 1 - places().min().unwrap_or(0)
        };
        extent(|it| it.row) * extent(|it| it.column)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regions_are_whole_symmetric_and_no_rectangles() {
        let mut rng = fastrand::Rng::with_seed(1);
        for size in 5..=9 {
            let regions = (0..200).find_map(|_| choose(size, &mut rng)).unwrap();
            let geometry = Geometry::square(size, None);
            let mut all = regions.concat();
            all.sort_unstable();
            assert_eq!(all, Vec::from_iter(0..size * size));
            for cells in &regions {
                let image = Vec::from_iter(cells.iter().rev().map(|cell| size * size - 1 - cell));
                assert!(cells.len() == size && regions.contains(&image), "{regions:?}");
                let beside = |a: usize, b: usize| {
                    matches!(geometry.pos(a).distance(geometry.pos(b)), (0, 1) | (1, 0))
                };
                let mut reached = vec![cells[0]];
                while let Some(&next) = cells
                    .iter()
                    .find(|&&it| !reached.contains(&it) && reached.iter().any(|&r| beside(r, it)))
                {
                    reached.push(next);
                }
                assert_eq!(reached.len(), size, "{regions:?}");
                let (first, last) = (cells[0], cells[size - 1]);
                let (down, across) = geometry.pos(first).distance(geometry.pos(last));
                let columns = first % size..=last % size;
                let is_inside = cells.iter().all(|cell| columns.contains(&(cell % size)));
                assert!(!is_inside || (down + 1) * (across + 1) != size, "{regions:?}");
            }
        }
    }
}
