//! A rule of the setter's own, as one use of `define` or one `require` states it.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use solver::Formula;

use super::{Colour, Demands};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OwnRule {
    pub statement: Arc<Statement>,
    pub presentation: Arc<Presentation>,
}

/// What the rule demands of its particular cells.
#[derive(Debug)]
pub struct Statement {
    /// It stands for everything that the statement was compiled from.
    pub fingerprint: u128,
    /// The cells on which the rule depends.
    pub cells: Vec<usize>,
    /// Its root is true if the rule holds. Its cells are indices into `cells`.
    pub formula: Formula,
    /// How the setter wrote some of the formula's operations, for those that are long when unrolled.
    pub(crate) quotes: FxHashMap<usize, Arc<str>>,
    /// The same rule for the solver.
    pub(crate) demands: Demands,
    /// Whether it holds, if that is known to be the same in every grid.
    pub constant: Option<bool>,
}

impl PartialEq for Statement {
    fn eq(&self, other: &Statement) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl Eq for Statement {}

impl Hash for Statement {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.fingerprint.hash(hasher);
    }
}

/// How a solver is told of the rule. All uses of one definition share it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Presentation {
    /// It is empty for a `require`.
    pub name: String,
    pub parameters: Vec<String>,
    /// The expression, on one line.
    pub expression: String,
    /// A clause for the rules that call it, such as "double(c) is 2 * c".
    pub meaning: Arc<str>,
    /// That clause for each definition that this one calls.
    pub(crate) helpers: Vec<Arc<str>>,
    /// The definition's place among those of its puzzle.
    pub rank: usize,
    pub look: Look,
}

/// What the setter has chosen with `draw NAME:`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Look {
    pub motifs: Vec<Motif>,
    pub colour: Option<Colour>,
    pub sentence: Option<String>,
}

/// One part of a look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Motif {
    Line,
    Wide,
    Dashed,
    Dotted,
    Hollow,
    Thermo,
    Arrow,
    Cage,
    Shade,
    Circle,
    Circles,
    Squares,
    Diamonds,
    Dot,
    Clue,
    Nothing,
}

impl Motif {
    /// Each with its name and a description.
    pub const ALL: [(Motif, &'static str, &'static str); 16] = [
        (Motif::Line, "line", "A line through the cells."),
        (Motif::Wide, "wide", "A wide line through the cells."),
        (Motif::Dashed, "dashed", "A dashed line through the cells."),
        (Motif::Dotted, "dotted", "A dotted line through the cells."),
        (Motif::Hollow, "hollow", "A hollow line through the cells."),
        (Motif::Thermo, "thermo", "A line with a bulb on its first cell."),
        (Motif::Arrow, "arrow", "An arrow from a circle on the first cell."),
        (Motif::Cage, "cage", "A cage around the cells."),
        (Motif::Shade, "shade", "A tint behind the cells."),
        (Motif::Circle, "circle", "A circle on the first cell."),
        (Motif::Circles, "circles", "A circle on each cell."),
        (Motif::Squares, "squares", "A square on each cell."),
        (Motif::Diamonds, "diamonds", "A diamond on each cell."),
        (Motif::Dot, "dot", "A dot on the edge or corner where the cells meet."),
        (Motif::Clue, "clue", "The numbers outside the grid, beside a row or column."),
        (Motif::Nothing, "nothing", "No mark at all."),
    ];
}
