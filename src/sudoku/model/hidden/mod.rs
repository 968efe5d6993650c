//! What there is to find besides the digits: layers, unknowns, loops, paths, regions and values.
//!
//! Each of them is some further variables, which follow those of the cells. The ones that tell
//! solutions apart come first.

mod allocate;
mod numbers;
mod route;

use base::fingerprint;
use solver::{Requirement, Var};

pub use self::numbers::HiddenNumbers;
pub use self::route::{Route, RouteShape};
use super::{Digit, Digits, Look, Scale};

/// The two values of a variable that says whether something is so.
pub const NO: Digits = Digits::only(1);
pub const YES: Digits = Digits::only(2);

/// Something to find, as the setter has stated it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Declaration {
    pub name: String,
    pub kind: Declared,
    pub look: Look,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Declared {
    /// A further number in each cell.
    Layer(Vec<i32>),
    /// The same, but it only helps to state a rule.
    Helper(Vec<i32>),
    Unknown(Vec<i32>),
    Route(RouteShape),
    Regions,
    /// What each cell is worth.
    Value(Scale),
}

/// A declaration with its variables.
#[derive(Debug)]
pub struct Sought {
    pub declaration: Declaration,
    pub storage: Storage,
    /// What makes a loop a loop, or a region a region.
    pub(crate) requirements: Vec<Requirement>,
}

#[derive(Debug)]
pub enum Storage {
    /// One for each cell, or just one for an unknown.
    Numbers(HiddenNumbers),
    Route(Route),
}

#[derive(Clone, Debug)]
pub struct Variable {
    /// As an expression would read it, such as `shaded(r1c1)`.
    pub name: String,
    pub scale: Scale,
    pub domain: Digits,
    /// The cell that it belongs to, or the two that it joins.
    pub cells: Vec<usize>,
    /// The index of what it is a part of.
    pub owner: usize,
    /// For one that says whether something is so, the words for its two values.
    pub claims: Option<[String; 2]>,
}

#[derive(Debug, Default)]
pub struct Hidden {
    pub sought: Vec<Sought>,
    /// The number of the first of them.
    first: Var,
    variables: Vec<Variable>,
    /// So many of them tell solutions apart.
    pub(crate) counted: usize,
}

impl Hidden {
    /// The most variables that a puzzle may have besides those of its cells.
    pub(crate) const MAX_VARIABLES: usize = 4000;

    pub fn is_empty(&self) -> bool {
        self.sought.is_empty()
    }

    pub(crate) fn variable_count(&self) -> usize {
        self.variables.len()
    }

    /// None for the variable of a cell.
    pub fn variable(&self, var: Var) -> Option<&Variable> {
        self.variables.get(var.checked_sub(self.first)?)
    }

    pub fn named(&self, name: &str) -> Option<&Sought> {
        self.sought.iter().find(|sought| sought.declaration.name == name && sought.has_name())
    }

    pub fn routes(&self) -> impl Iterator<Item = &Route> {
        self.sought.iter().filter_map(Sought::route)
    }

    /// The number of each cell's region, if the regions are to be found.
    pub fn regions(&self) -> Option<&HiddenNumbers> {
        self.sought.iter().find(|it| it.declaration.kind == Declared::Regions)?.numbers()
    }

    /// What each cell is worth, if that may be more or less than its digit.
    pub fn values(&self) -> Option<&HiddenNumbers> {
        self.sought.iter().find(|it| matches!(it.declaration.kind, Declared::Value(_)))?.numbers()
    }

    pub(crate) fn fingerprint(&self) -> u128 {
        let meaning = |it: &Sought| (it.declaration.name.clone(), it.declaration.kind.clone());
        let all = Vec::from_iter(self.sought.iter().map(meaning));
        fingerprint(|hasher| std::hash::Hash::hash(&all, hasher))
    }
}

impl Sought {
    pub fn numbers(&self) -> Option<&HiddenNumbers> {
        if let Storage::Numbers(numbers) = &self.storage { Some(numbers) } else { None }
    }

    pub fn route(&self) -> Option<&Route> {
        if let Storage::Route(route) = &self.storage { Some(route) } else { None }
    }

    /// Whether it is part of the answer, and does not only follow from that or help to find it.
    pub fn is_in_answer(&self) -> bool {
        !matches!(self.declaration.kind, Declared::Helper(_) | Declared::Value(_))
    }

    fn has_name(&self) -> bool {
        !matches!(self.declaration.kind, Declared::Regions | Declared::Value(_))
    }

    /// Names it in a sentence, as in "the loop `track`".
    pub fn title(&self) -> String {
        let name = &self.declaration.name;
        match &self.declaration.kind {
            Declared::Layer(_) => format!("the layer `{name}`"),
            Declared::Helper(_) => format!("the helper `{name}`"),
            Declared::Unknown(_) => format!("the unknown `{name}`"),
            Declared::Route(shape) => format!("the {} `{name}`", shape.noun()),
            Declared::Regions => "the division into regions".into(),
            Declared::Value(_) => "the values of the cells".into(),
        }
    }
}

impl Variable {
    /// "true", or "5"
    pub fn value_name(&self, value: Digit) -> String {
        match self.claims {
            Some(_) => YES.contains(value).to_string(),
            None => self.scale.number(value).to_string(),
        }
    }

    /// "r1c1 is shaded", or "A is 5"
    pub fn statement(&self, value: Digit) -> String {
        match &self.claims {
            Some(claims) => claims[usize::from(value) - 1].clone(),
            None => format!("{} is {}", self.name, self.value_name(value)),
        }
    }
}
