//! How the numbers and the cells of a constraint are written.

use base::prose;

use crate::{Constraint, Geometry, Rules, Side};

/// What stands before the colon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    None,
    Optional,
    One,
    /// One or more digits, with commas between them.
    Digits,
}

impl Numbers {
    pub(super) fn validate(self, constraint: &Constraint, rules: &Rules) -> Result<(), String> {
        let numbers = rules.geometry.numbers;
        let is_written = |index: &usize| constraint.names.iter().all(|(at, _)| at != index);
        let mut written =
            (0..constraint.numbers.len()).filter(is_written).map(|it| constraint.numbers[it]);
        let is_wrong = |&number: &i32| match self {
            Numbers::Digits => numbers.digit(number).is_none(),
            _ => number < 0 && constraint.family().reads.scale(rules).lowest() >= 0,
        };
        match written.find(is_wrong) {
            Some(digit) if self == Numbers::Digits => {
                Err(format!("{digit} is not a digit of this grid, which has {numbers}"))
            }
            Some(number) => Err(format!("{number} is negative, but no cell of this grid can be")),
            None if constraint.numbers.is_empty()
                && matches!(self, Numbers::One | Numbers::Digits) =>
            {
                Err("it has no number".into())
            }
            None => Ok(()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// It has no cells, and is named in `rules:`.
    WholeGrid,
    Cells,
    /// Each cell touches the one before it.
    Line(Ends),
    /// A line, or a pill and then a shaft.
    Arrow,
    /// Two cells that share an edge.
    Domino,
    /// The four cells around a corner.
    Corner,
    /// Two groups of cells or more.
    Groups,
    /// A whole row or column.
    Lane,
    /// A grid of letters below the directive, with a group for each letter.
    Map,
    /// Any groups of any cells, even one cell twice.
    Free,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ends {
    Open,
    /// The line may close into a loop, by ending on its first cell.
    MayJoin,
    /// It may end on any of its earlier cells.
    MayJoinAnywhere,
    /// It may pass through a cell more than once.
    MayCross,
}

impl Shape {
    pub(crate) fn max_groups(self) -> usize {
        match self {
            Shape::Groups | Shape::Map | Shape::Free => usize::MAX,
            Shape::Arrow => 2,
            _ => 1,
        }
    }

    /// The words that tell one constraint from the others of its family.
    pub(super) fn place(self, constraint: &Constraint, geometry: Geometry) -> String {
        let pos = |cell| geometry.pos(cell);
        if let Some((side, index)) = constraint.lane(geometry) {
            let place = match side {
                Side::Left => "in row",
                Side::Top => "in column",
                Side::Right => "to the right of row",
                Side::Bottom => "below column",
            };
            return format!(" {place} {}", index + 1);
        }
        match (self, constraint.cells()) {
            (Shape::Domino, &[a, b]) => format!(" between {} and {}", pos(a), pos(b)),
            (Shape::Map, _) | (_, []) => String::new(),
            (_, &[first, ..]) => format!(" at {}", pos(first)),
        }
    }

    /// Whether the constraint has too few cells or groups to have this shape.
    pub(super) fn wants_more(self, constraint: &Constraint) -> bool {
        let count = constraint.all_cells().count();
        constraint.groups.last().is_some_and(Vec::is_empty)
            || match self {
                Shape::WholeGrid | Shape::Lane | Shape::Map | Shape::Cells | Shape::Free => false,
                Shape::Line(_) | Shape::Arrow | Shape::Domino => count < 2,
                Shape::Corner => count < 4,
                Shape::Groups => constraint.groups.len() < 2,
            }
    }

    /// The indices of the first cell that stands twice where it may not.
    pub(crate) fn repeat_in(self, cells: &[usize]) -> Option<(usize, usize)> {
        const SHORTEST_LOOP: usize = 3;
        if self == Shape::Line(Ends::MayCross) {
            return (1..cells.len()).find(|&it| cells[it - 1] == cells[it]).map(|it| (it - 1, it));
        }
        (1..cells.len()).filter(|_| self != Shape::Free).find_map(|again| {
            let first = cells[..again].iter().position(|&cell| cell == cells[again])?;
            let may_join = self == Shape::Line(Ends::MayJoinAnywhere)
                || self == Shape::Line(Ends::MayJoin) && first == 0;
            let closes_loop =
                may_join && again + 1 == cells.len() && again - first >= SHORTEST_LOOP;
            (!closes_loop).then_some((first, again))
        })
    }

    /// Checks one group of cells, without regard to whether they touch.
    pub(super) fn validate_count(
        self,
        constraint: &Constraint,
        noun: &str,
        rules: &Rules,
    ) -> Result<(), String> {
        let cells = &Vec::from_iter(constraint.all_cells());
        self.validate_repeats(constraint, rules)?;
        if constraint.groups.len() > 1 && constraint.groups.iter().any(Vec::is_empty) {
            return Err(format!("each group of this {noun} needs at least one cell"));
        }
        let needed = match (self, cells.len()) {
            (Shape::Lane, _) if constraint.side.is_none() => "a whole row or column, in order",
            (Shape::Domino, 0..=1 | 3..) => "two cells",
            (Shape::Corner, 0..=3 | 5..) => "four cells",
            (Shape::Line(_) | Shape::Arrow, ..2) => "at least two cells",
            (Shape::Groups, _) if constraint.groups.len() < 2 => return Ok(()),
            (_, 0) => "at least one cell",
            _ => return Ok(()),
        };
        Err(format!("this {noun} needs {needed}, but has {}", prose::count(cells.len(), "cell")))
    }

    fn validate_repeats(self, constraint: &Constraint, rules: &Rules) -> Result<(), String> {
        let cells: Vec<usize> = constraint.all_cells().collect();
        let lists =
            if self == Shape::Groups { &constraint.groups } else { std::slice::from_ref(&cells) };
        match lists.iter().find_map(|list| Some(list[self.repeat_in(list)?.1])) {
            Some(cell) => Err(format!("{} is listed twice", rules.pos(cell))),
            None => Ok(()),
        }
    }

    pub(super) fn validate(
        self,
        constraint: &Constraint,
        noun: &str,
        rules: &Rules,
    ) -> Result<(), String> {
        let cells: Vec<usize> = constraint.all_cells().collect();
        self.validate_repeats(constraint, rules)?;
        let distance = |a: usize, b: usize| rules.pos(a).distance(rules.pos(b));
        let touch = |a: usize, b: usize| rules.geometry.all_touch(&[a, b]);
        let gap_in = |line: &Vec<usize>| {
            let pair = line.windows(2).find(|pair| !touch(pair[0], pair[1]))?;
            let (a, b) = (rules.pos(pair[0]), rules.pos(pair[1]));
            Some(format!(
                "{a} and {b} do not touch; list every cell that the line passes through, in order"
            ))
        };
        let fault = match (self, constraint.groups.as_slice()) {
            (Shape::WholeGrid | Shape::Lane | Shape::Map | Shape::Free, _) => None,
            (_, groups @ [_, _, ..]) if groups.iter().any(Vec::is_empty) => {
                Some("there must be cells on both sides of each `|`".into())
            }
            (Shape::Cells, _) => cells
                .is_empty()
                .then(|| format!("this {noun} needs its cells, such as `r1c1 r1c2`")),
            (Shape::Groups, groups) => (groups.len() < 2).then(|| {
                format!(
                    "this {noun} needs two groups of cells or more, as in `r1c1 r1c2 | r5c5 r5c6`"
                )
            }),
            (Shape::Line(_) | Shape::Arrow, _) if cells.len() < 2 => {
                Some(format!("this {noun} needs at least two cells"))
            }
            (Shape::Arrow, [pill, shaft]) if !pill.iter().any(|&cell| touch(cell, shaft[0])) => {
                Some(format!(
                    "the arrow must start next to its pill, but {} does not touch it",
                    rules.pos(shaft[0])
                ))
            }
            (Shape::Line(_) | Shape::Arrow, groups) => groups.iter().find_map(gap_in),
            (Shape::Domino, _) => match cells[..] {
                [a, b] if matches!(distance(a, b), (0, 1) | (1, 0)) => None,
                [a, b] => {
                    Some(format!("{} and {} do not share an edge", rules.pos(a), rules.pos(b)))
                }
                _ => Some(format!(
                    "this {noun} needs two cells, but has {}",
                    prose::count(cells.len(), "cell")
                )),
            },
            (Shape::Corner, _) => {
                let is_square = cells.len() == 4 && rules.geometry.all_touch(&cells);
                (!is_square).then(|| format!("this {noun} needs the four cells around one corner, such as `r1c1 r1c2 r2c1 r2c2`"))
            }
        };
        fault.map_or(Ok(()), Err)
    }
}
