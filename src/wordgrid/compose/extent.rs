//! The empty grids in which to try a list.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use crate::plan::{Plan, Size};
use crate::{Grid, Movement, Puzzle, Shape, Word};

/// A grid grows this many times before its list is given up.
const MAX_GROWTH: usize = 6;
const MAX_SIZES_FOR_MESSAGE: usize = 8;
/// A smaller shape cannot be recognised.
const SMALLEST_SHAPE: usize = 7;

#[derive(Clone, Debug)]
pub enum Extent {
    /// It may have holes and letters.
    Fixed(Grid),
    /// As large as the words need.
    Free(Option<Shape>),
}

impl Extent {
    pub fn of(plan: &Plan) -> Extent {
        match plan.size {
            Some(size) => Extent::Fixed(grid(plan.shape, size)),
            None => Extent::Free(plan.shape),
        }
    }

    /// What the plan asks for, if the grid that is there has another size or shape.
    pub fn instead_of(grid: &Grid, plan: &Plan) -> Option<Extent> {
        let size = (grid.rows, grid.columns);
        let differs = plan.size.is_some_and(|stated| stated != size)
            || plan.shape.is_some_and(|shape| !shape.is_that_of(grid));
        let shape = Outline::of(grid, plan).shape();
        differs.then(|| Extent::of(&Plan { shape, ..plan.clone() }))
    }

    /// The most promising comes first. There is at least one.
    pub(super) fn grids(&self, puzzle: &Puzzle) -> Vec<Grid> {
        let shape = match self {
            Extent::Fixed(grid) => return vec![grid.clone()],
            Extent::Free(shape) => *shape,
        };
        let letters = puzzle.letter_count();
        match (puzzle.rule.movement, areas_for_message(puzzle), shape) {
            (Movement::Strands, _, None) => vec![for_strands(puzzle)],
            (Movement::Strands, _, Some(shape)) => shapes_with(shape, letters..=letters),
            (_, Some(areas), Some(shape)) => shapes_with(shape, areas),
            (_, Some(areas), None) => {
                let rectangles = sizes_for_message(puzzle).map(|size| grid(None, size));
                // Few areas make a good rectangle, but any can be cut out of one.
                let columns = areas.end().isqrt().max(narrowest(puzzle));
                rectangles.chain([trimmed(*areas.end(), columns)]).collect()
            }
            (_, None, _) => {
                // Words fit easily where they take some 60% of the cells, and where the longest
                // can lie beside a main diagonal.
                let roomy = side_for(shape, letters * 17 / 10 + 1).max(narrowest(puzzle) + 1);
                let sides = std::iter::successors(Some(roomy), |side| Some(side + 1 + side / 12));
                sides.take(MAX_GROWTH).map(|side| grid(shape, (side, side))).collect()
            }
        }
    }
}

/// What a grid keeps when it changes its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outline {
    /// Its last row may be trimmed.
    Rectangle,
    Named(Shape),
    /// The author has chosen the holes.
    Drawn,
}

impl Outline {
    pub(super) fn of(grid: &Grid, plan: &Plan) -> Outline {
        let above_last_row = 0..grid.cells().len() - grid.columns;
        let has_holes = above_last_row.into_iter().any(|cell| grid.is_hole(cell));
        let mut shapes = Shape::NAMES.into_iter().map(|(_, shape)| shape);
        match plan.shape.or_else(|| shapes.find(|it| has_holes && it.is_that_of(grid))) {
            Some(shape) => Outline::Named(shape),
            None if has_holes => Outline::Drawn,
            None => Outline::Rectangle,
        }
    }

    pub(super) fn shape(self) -> Option<Shape> {
        if let Outline::Named(shape) = self { Some(shape) } else { None }
    }
}

pub(super) fn grid(shape: Option<Shape>, (rows, columns): Size) -> Grid {
    let (rows, columns) = (rows.clamp(1, Grid::MAX_LINES), columns.clamp(1, Grid::MAX_LINES));
    shape.map_or_else(|| Grid::empty(rows, columns), |shape| shape.grid((rows, columns)))
}

/// The fewest columns that the longest word needs.
pub(super) fn narrowest(puzzle: &Puzzle) -> usize {
    let longest = puzzle.words.iter().map(Word::cells).max().unwrap_or(0);
    if puzzle.rule.is_straight() { longest } else { 0 }
}

/// The side of the smallest square grid of this shape that has so many cells.
fn side_for(shape: Option<Shape>, cells: usize) -> usize {
    let least = cells.saturating_sub(1).isqrt() + 1;
    let Some(shape) = shape else { return least };
    // Every shape covers a quarter of its square.
    let sides = Vec::from_iter(least.max(SMALLEST_SHAPE)..2 * least);
    let is_small = |&side: &usize| grid(Some(shape), (side, side)).open_cells().count() < cells;
    least.max(SMALLEST_SHAPE) + sides.partition_point(is_small)
}

/// Words and message cover the grid exactly, and each crossing saves a cell.
fn areas_for_message(puzzle: &Puzzle) -> Option<RangeInclusive<usize>> {
    let letters = puzzle.letter_count();
    let uncrossed = letters + puzzle.message_length()?;
    Some(uncrossed - letters / 4..=uncrossed)
}

/// The rectangles that a message could fill, from the one that needs the fewest crossings.
pub(super) fn sizes_for_message(puzzle: &Puzzle) -> impl Iterator<Item = Size> {
    let (areas, narrowest) = (areas_for_message(puzzle).into_iter().flatten(), narrowest(puzzle));
    let runs_across = puzzle.rule.steps().iter().any(|direction| direction.offset().0 == 0);
    let turned = move |(short, long)| if runs_across { (short, long) } else { (long, short) };
    areas
        .rev()
        .filter_map(move |area| rectangle(area, narrowest))
        .map(turned)
        .take(MAX_SIZES_FOR_MESSAGE)
}

/// The squarest rows and columns with this area, unless that is more than twice as wide as high.
fn rectangle(area: usize, narrowest: usize) -> Option<Size> {
    let heights = (1..=area.isqrt()).rev().filter(|&rows| area.is_multiple_of(rows));
    let mut sizes = heights.map(|rows| (rows, area / rows));
    sizes.find(|&(rows, columns)| (narrowest..=2 * rows).contains(&columns))
}

/// Strands grids stand upright, and are narrow enough for the spangram to reach across.
fn for_strands(puzzle: &Puzzle) -> Grid {
    let letters = puzzle.letter_count();
    let widest = puzzle.spangram.map_or(letters, |word| puzzle.words[word].cells());
    match rectangle(letters, 0).filter(|&(short, _)| short <= widest) {
        Some((short, long)) => grid(None, (long, short)),
        None => trimmed(letters, letters.isqrt().min(widest)),
    }
}

/// A grid of just so many cells, with holes at both ends of its last row.
pub(super) fn trimmed(area: usize, columns: usize) -> Grid {
    let columns = columns.max(1);
    let mut grid = grid(None, (area.div_ceil(columns), columns));
    let (end, holes) = (grid.cells().len(), grid.cells().len().saturating_sub(area));
    let left = (end - grid.columns..).take(holes / 2);
    left.chain(end - holes.div_ceil(2)..end).for_each(|cell| grid.make_hole(cell));
    grid
}

/// The nearly square grids of a shape that have one of these areas, the largest first. If there
/// is none, the nearest one shows the author how far off the list is.
fn shapes_with(shape: Shape, areas: RangeInclusive<usize>) -> Vec<Grid> {
    let side = side_for(Some(shape), *areas.end());
    let around = |side: usize| side - 2..=side + 2;
    let sizes = around(side - 1).flat_map(|rows| around(rows).map(move |columns| (rows, columns)));
    let area = |size| grid(Some(shape), size).open_cells().count();
    let mut sizes: Vec<(Size, usize)> = sizes.map(|size| (size, area(size))).collect();
    let miss = |area: usize| area.abs_diff(area.clamp(*areas.start(), *areas.end()));
    sizes.sort_by_key(|&((rows, columns), area)| {
        (miss(area), Reverse(area), rows.abs_diff(columns))
    });
    let suiting = sizes.iter().take_while(|&&(_, area)| miss(area) == 0).count();
    let chosen = sizes.into_iter().take(suiting.clamp(1, MAX_SIZES_FOR_MESSAGE));
    chosen.map(|(size, _)| grid(Some(shape), size)).collect()
}
