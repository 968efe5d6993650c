//! The names that an expression can use, apart from its own variables.

use std::collections::BTreeSet;

use base::Pos;
use rustc_hash::FxHashMap;
use syntax::Span;

use super::builtins::{self, Builtin, Vocabulary};
use super::definition::Definition;
use crate::FamilyId;
use crate::variants::Family;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// A parameter or the name of a `for`. Its slot is its place among those that are in sight.
    Variable {
        slot: usize,
        declaration: Span,
    },
    /// An index into the scope.
    Definition(usize),
    /// An index into the scope's hidden names.
    Hidden(usize),
    Builtin(Builtin),
    Family(FamilyId),
    Cell(Pos),
}

#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub span: Span,
    pub symbol: Symbol,
}

/// A name for something that is to be found.
#[derive(Clone, Debug)]
pub struct HiddenName {
    /// As it is declared, without the ending of a step.
    pub name: String,
    /// Where it is declared. One that a genre brings has no place.
    pub span: Option<Span>,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Unknown,
    Layer,
    Route,
    /// The direction of a loop or a path.
    Step,
}

impl HiddenName {
    fn vocabulary(&self) -> Vocabulary {
        let (parameters, arity, summary): (&[&str], _, _) = match self.role {
            Role::Unknown => (&[], 0..=0, "A number that is to be found."),
            Role::Layer => (&["cell"], 1..=1, "The hidden number of the cell in this layer."),
            Role::Route => (
                &["cell", "other"],
                1..=2,
                "Whether it visits the cell or, given two, whether it joins them.",
            ),
            Role::Step => (
                &["from", "to"],
                2..=2,
                "Whether it goes straight from the first cell to the second.",
            ),
        };
        let parameters = Some(Vec::from_iter(parameters.iter().map(|&it| it.into())))
            .filter(|it| !it.is_empty());
        Vocabulary { name: self.spelling(), parameters, arity, summary: summary.into() }
    }

    fn spelling(&self) -> String {
        self.name.clone() + if self.role == Role::Step { "_step" } else { "" }
    }
}

/// The definitions so far. A later one hides an earlier one of its name, and any built-in name.
#[derive(Debug, Default)]
pub struct Scope {
    definitions: Vec<Definition>,
    by_name: FxHashMap<String, usize>,
    pub hidden: Vec<HiddenName>,
}

impl Scope {
    /// Names are the same in either case, and with `_` for `-`.
    pub fn key(name: &str) -> String {
        name.to_ascii_lowercase().replace('-', "_")
    }

    pub fn push(&mut self, text: &str, definition: Definition) {
        self.by_name.insert(Scope::key(definition.name.of(text)), self.definitions.len());
        self.definitions.push(definition);
    }

    pub fn get(&self, index: usize) -> &Definition {
        &self.definitions[index]
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Definition> {
        self.definitions.iter()
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.by_name.get(&Scope::key(name)).copied()
    }

    /// The index of each definition that this one calls, directly or through others, in order.
    pub(crate) fn helpers(&self, definition: &Definition) -> impl Iterator<Item = usize> {
        let mut unvisited = BTreeSet::from_iter(definition.callees());
        let mut visited = Vec::new();
        // A definition calls only earlier ones, so none is met twice.
        while let Some(last) = unvisited.pop_last() {
            unvisited.extend(self.get(last).callees());
            visited.push(last);
        }
        visited.into_iter().rev()
    }

    /// What a name that is not a variable stands for.
    pub fn resolve(&self, name: &str) -> Option<Symbol> {
        let builtin = || Builtin::all().find(|&(_, own)| own == name).map(|(it, _)| it);
        let family = || builtins::families().find(|it| it.keyword.replace('-', "_") == name);
        (self.hidden.iter().position(|it| it.spelling() == name).map(Symbol::Hidden))
            .or_else(|| self.index_of(name).map(Symbol::Definition))
            .or_else(|| Pos::parse_with_margin(name).map(Symbol::Cell))
            .or_else(|| builtin().map(Symbol::Builtin))
            .or_else(|| family().map(|family| Symbol::Family(family.id())))
    }

    /// None for a variable or a cell.
    pub fn describe(&self, text: &str, symbol: Symbol) -> Option<Vocabulary> {
        match symbol {
            Symbol::Definition(index) => Some(self.get(index).vocabulary(text)),
            Symbol::Hidden(index) => Some(self.hidden[index].vocabulary()),
            Symbol::Builtin(builtin) => Some(builtin.vocabulary()),
            Symbol::Family(id) => Some(Vocabulary::of_family(Family::of(id))),
            Symbol::Variable { .. } | Symbol::Cell(_) => None,
        }
    }

    /// Every name that is not hidden: the setter's own, the built-in ones, and then the families.
    pub fn vocabulary(&self, text: &str) -> Vec<(Symbol, Vocabulary)> {
        let symbols = ((0..self.definitions.len()).map(Symbol::Definition))
            .chain((0..self.hidden.len()).map(Symbol::Hidden))
            .chain(Builtin::all().map(|(builtin, _)| Symbol::Builtin(builtin)))
            .chain(builtins::families().map(|family| Symbol::Family(family.id())));
        let described = symbols.filter_map(|symbol| Some((symbol, self.describe(text, symbol)?)));
        described.filter(|(symbol, it)| self.resolve(&it.name) == Some(*symbol)).collect()
    }
}
