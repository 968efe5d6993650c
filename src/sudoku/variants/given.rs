//! A part of a layer, a loop or a path that the setter gives away.
//!
//! The name of what is given is the constraint's first number, and its second is the one that the
//! cells have.

use base::Phrase;

use super::prelude::*;
use super::sought;
use crate::{Declared, NO, Route, Sought, Storage, Variable, YES};

pub const GIVEN: Family = Family {
    keyword: "given",
    noun: "given part",
    numbers: Numbers::None,
    shape: Shape::Free,
    is_open_ended: false,
    reads: Reads::Digits,
    summary: "Part of the answer is already drawn.",
    printed: Some(|parts, _| {
        let cross = parts.iter().any(|part| part.numbers[1] == 0);
        let cross = cross.then_some("A cell with a small cross is not shaded, marked or visited.");
        Phrase::Series(" ", [GIVEN.summary].into_iter().chain(cross).map(Phrase::new).collect())
    }),
    rule: |part, _| match (part.labels().as_slice(), part.cells().len()) {
        ([name, number], 2..) => format!("`{name}` must be {number} in each of its cells"),
        (labels, _) => format!("`{}` must be {} in its cell", labels[0], labels[1]),
    },
    validate,
    lower: |part, out| {
        let facts = facts(part, subject(part, out.classic)).into_iter();
        facts
            .for_each(|(var, values)| out.require(Requirement::Within { vars: vec![var], values }));
    },
    check: Check::Derived,
    look: |part, rules| {
        let (sought, mut domains) = (subject(part, rules), rules.domains());
        facts(part, sought).into_iter().for_each(|(var, values)| domains[var] = values);
        sought::marks(&[sought], &domains, rules)
    },
};

impl Constraint {
    pub fn given(name: &str, number: i32, groups: Vec<Vec<usize>>) -> Constraint {
        Constraint {
            names: vec![(0, name.into())],
            ..Constraint::new(GIVEN.id(), [0, number], groups)
        }
    }
}

impl Rules {
    /// The constraint that gives a variable its value in the solution, if one can.
    pub fn given_part(&self, var: usize, solution: &[Digit]) -> Option<Constraint> {
        let Variable { cells, owner, .. } = self.hidden.variable(var)?;
        let sought = &self.hidden.sought[*owner];
        let number = match (&sought.storage, &sought.declaration.kind) {
            (Storage::Numbers(layer), Declared::Layer(_)) => layer.number(cells[0], solution),
            (Storage::Route(route), _) if var == route.visit(cells[0]) => {
                i32::from(solution[var]) - 1
            }
            (Storage::Route(_), _) if cells.len() == 2 && YES.contains(solution[var]) => 1,
            _ => return None,
        };
        Some(Constraint::given(&sought.declaration.name, number, vec![cells.clone()]))
    }
}

fn subject<'a>(part: &Constraint, rules: &'a Rules) -> &'a Sought {
    rules.hidden.named(&part.names[0].1).expect("only a name that is declared can be given")
}

/// The variables that it settles, with their values.
fn facts(part: &Constraint, sought: &Sought) -> Vec<(usize, Digits)> {
    match (&sought.storage, part.numbers[1]) {
        (Storage::Numbers(layer), number) => {
            part.all_cells().flat_map(|cell| layer.spelling(cell, number)).collect()
        }
        (Storage::Route(route), 0) => part.all_cells().map(|it| (route.visit(it), NO)).collect(),
        (Storage::Route(route), _) => {
            let joins = steps(part).filter_map(|pair| route.join(pair[0], pair[1]));
            part.all_cells().map(|it| route.visit(it)).chain(joins).map(|it| (it, YES)).collect()
        }
    }
}

fn steps(part: &Constraint) -> impl Iterator<Item = &[usize]> {
    part.groups.iter().flat_map(|line| line.windows(2))
}

fn validate(part: &Constraint, rules: &Rules) -> Result<(), Flaw> {
    let (sought, number) = (subject(part, rules), part.numbers[1]);
    let (name, title) = (&sought.declaration.name, sought.title());
    let choices = sought.numbers().map_or(&[0, 1][..], |layer| &layer.choices);
    let gap =
        |route: &Route| steps(part).find(|it| number == 1 && route.join(it[0], it[1]).is_none());
    let why = if part.groups.iter().any(Vec::is_empty) || part.groups.is_empty() {
        format!("list the cells that are given, as in `{name}: r1c1 r1c2`")
    } else if let Some(cell) = part.all_cells().find(|&cell| !rules.geometry.is_in_grid(cell)) {
        format!("{} is outside the grid, so it has no part in {title}", rules.pos(cell))
    } else if !choices.contains(&number) {
        format!("{title} cannot be {number}; write one of its numbers before the colon")
    } else if let Some(&[a, b]) = sought.route().and_then(gap) {
        let (a, b) = (rules.pos(a), rules.pos(b));
        format!("{title} cannot go straight from {a} to {b}; put a `|` between separate pieces")
    } else {
        return Ok(());
    };
    Err(Flaw::Meaningless(why))
}
