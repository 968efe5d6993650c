//! The names that every expression knows.

use std::ops::RangeInclusive;

use crate::variants::{self, Family, Numbers, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    Size,
    Grid,
    Rows,
    Columns,
    Boxes,
    Squares,
    Row,
    Column,
    Box,
    Adjacent,
    King,
    Knight,
    Moved,
    Among,
    All,
    Any,
    Sum,
    Product,
    Min,
    Max,
    Abs,
    Div,
    Len,
    Range,
    Distinct,
    Pairwise,
    Combinations,
    Zip,
    Enumerate,
    Numbers,
    Value,
    Connected,
    Every,
    Segments,
    Ray,
    Run,
    CountDistinct,
}

/// What is known of a name without running it. Resolving, completion, hovers and signature help all
/// use it.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    pub name: String,
    /// None unless it is a function.
    pub parameters: Option<Vec<String>>,
    /// How many arguments it takes.
    pub(super) arity: RangeInclusive<usize>,
    pub summary: String,
}

impl Vocabulary {
    /// As in "moved(cell, down, right)".
    pub fn signature(&self) -> String {
        match &self.parameters {
            Some(parameters) => format!("{}({})", self.name, parameters.join(", ")),
            None => self.name.clone(),
        }
    }

    pub(super) fn of_family(family: &Family) -> Vocabulary {
        let (parameters, arity): (&[&str], _) = match family.numbers {
            Numbers::None if family.shape == Shape::Groups => {
                (&["cells", "others"], 1..=usize::MAX)
            }
            Numbers::None if family.shape == Shape::Arrow => (&["cells", "shaft"], 1..=2),
            Numbers::None => (&["cells"], 1..=1),
            Numbers::Optional => (&["cells", "number"], 1..=2),
            Numbers::One => (&["cells", "number"], 2..=2),
            Numbers::Digits => (&["cells", "digits"], 2..=usize::MAX),
        };
        Vocabulary {
            name: family.keyword.replace('-', "_"),
            parameters: Some(parameters.iter().map(|&it| it.into()).collect()),
            arity,
            summary: format!("Whether the cells keep this rule: {}", family.summary),
        }
    }
}

/// The families that can be called as functions.
pub(super) fn families() -> impl Iterator<Item = &'static Family> {
    variants::directives().filter(|family| family.shape != Shape::Map)
}

/// Each name with its parameters, and what it gives.
const TABLE: [(Builtin, &str, &str); 37] = [
    (Builtin::Size, "size", "The number of rows in the grid."),
    (Builtin::Grid, "grid", "All the cells, in reading order."),
    (Builtin::Rows, "rows", "The rows from the top, each as a list of cells."),
    (Builtin::Columns, "columns", "The columns from the left, each as a list of cells."),
    (Builtin::Boxes, "boxes", "The boxes or jigsaw regions, each as a list of cells."),
    (Builtin::Squares, "squares", "Every 2 by 2 square, each as a list of four cells."),
    (Builtin::Row, "row(cell)", "The number of the cell's row, counting from 1."),
    (Builtin::Column, "column(cell)", "The number of the cell's column, counting from 1."),
    (Builtin::Box, "box(cell)", "The number of the cell's box or region, counting from 1."),
    (Builtin::Adjacent, "adjacent(cell)", "The cells that share an edge with it."),
    (Builtin::King, "king(cell)", "The cells that share an edge or a corner with it."),
    (Builtin::Knight, "knight(cell)", "The cells that are a knight's move away from it."),
    (
        Builtin::Moved,
        "moved(cell, down, right)",
        "A list of the one cell that is so far away. It is empty if that is off the grid.",
    ),
    (Builtin::Among, "among(cell, list)", "Whether it is one of those cells, whatever its digit."),
    (Builtin::All, "all(list)", "Whether every item is true."),
    (Builtin::Any, "any(list)", "Whether at least one item is true."),
    (Builtin::Sum, "sum(list)", "The items added up. True counts as 1, so it also counts things."),
    (Builtin::Product, "product(list)", "The items multiplied together."),
    (Builtin::Min, "min(list)", "The smallest item of a list, or the smallest of several numbers."),
    (Builtin::Max, "max(list)", "The largest item of a list, or the largest of several numbers."),
    (Builtin::Abs, "abs(number)", "The number without its sign."),
    (Builtin::Div, "div(number, divisor)", "The number divided by the divisor, rounded down."),
    (Builtin::Len, "len(list)", "The number of items."),
    (
        Builtin::Range,
        "range(start, stop, step)",
        "The numbers from start up to, but not including, stop. With one argument it starts at 0.",
    ),
    (Builtin::Distinct, "distinct(list)", "Whether the items are all different."),
    (Builtin::Pairwise, "pairwise(list)", "Each item together with the next one."),
    (
        Builtin::Combinations,
        "combinations(list, count)",
        "Every way to pick so many of the items, in their order.",
    ),
    (
        Builtin::Zip,
        "zip(list, other)",
        "The first items of the lists together, then the second items, and so on.",
    ),
    (
        Builtin::Enumerate,
        "enumerate(list, start)",
        "Each item with its index, which counts from 0 or from start.",
    ),
    (Builtin::Numbers, "numbers", "The numbers that a cell can hold."),
    (
        Builtin::Value,
        "value(cell)",
        "What the cell is worth. Without a `value` line, that is its digit.",
    ),
    (
        Builtin::Connected,
        "connected(list)",
        "Whether the cells form one area, joined by their edges. No cells at all do too.",
    ),
    (
        Builtin::Every,
        "every(directive)",
        "The cells of each use of a directive, as in `every(cage)`.",
    ),
    (
        Builtin::Segments,
        "segments(list)",
        "The parts into which the borders of the boxes cut a line.",
    ),
    (
        Builtin::Ray,
        "ray(cell, down, right)",
        "The cells beyond it in that direction, up to the edge of the grid.",
    ),
    (Builtin::Run, "run(list)", "How many items are true before the first false one."),
    (Builtin::CountDistinct, "count_distinct(list)", "How many different items there are."),
];

impl Builtin {
    /// Each with its name.
    pub(super) fn all() -> impl Iterator<Item = (Builtin, &'static str)> {
        let name = |signature: &'static str| signature.split('(').next().unwrap_or(signature);
        TABLE.into_iter().map(move |(builtin, signature, _)| (builtin, name(signature)))
    }

    pub(super) fn vocabulary(self) -> Vocabulary {
        let (_, signature, summary) = TABLE[self as usize];
        let mut words = signature.split(['(', ',', ' ', ')']).filter(|word| !word.is_empty());
        let name = words.next().unwrap_or_default().into();
        let parameters: Vec<String> = words.map(String::from).collect();
        let arity = match self {
            Builtin::Min | Builtin::Max => 1..=usize::MAX,
            Builtin::Zip => 2..=usize::MAX,
            Builtin::Range | Builtin::Enumerate => 1..=parameters.len(),
            _ => parameters.len()..=parameters.len(),
        };
        let parameters = (!parameters.is_empty()).then_some(parameters);
        Vocabulary { name, parameters, arity, summary: summary.into() }
    }
}
