use super::prelude::*;
use crate::{NO, Route};

pub const WALL: Family = Family {
    keyword: "wall",
    noun: "wall",
    numbers: Numbers::None,
    shape: Shape::Groups,
    is_open_ended: false,
    reads: Reads::Digits,
    summary: "No loop or path can cross a thick wall.",
    printed: None,
    rule: |_, _| "no loop or path may cross it".into(),
    validate,
    lower: |wall, out| {
        let joins =
            |route: &Route| Vec::from_iter(sides(wall).filter_map(|[a, b]| route.join(a, b)));
        let vars = out.classic.hidden.routes().flat_map(joins).collect();
        out.require(Requirement::Within { vars, values: NO });
    },
    check: Check::Derived,
    look: |wall, _| sides(wall).map(Mark::Wall).collect(),
};

/// Each two cells that face each other across the wall.
fn sides(wall: &Constraint) -> impl Iterator<Item = [usize; 2]> {
    wall.cells().iter().zip(wall.groups.iter().skip(1).flatten()).map(|(&a, &b)| [a, b])
}

fn validate(wall: &Constraint, rules: &Rules) -> Result<(), Flaw> {
    super::clone::validate(wall, rules)?;
    let is_apart = |&[a, b]: &[usize; 2]| a == b || !rules.geometry.all_touch(&[a, b]);
    let why = match sides(wall).find(is_apart).map(|cells| cells.map(|cell| rules.pos(cell))) {
        _ if wall.groups.len() != 2 => "a wall needs two groups of cells, one for each side".into(),
        Some([a, b]) => {
            format!("{a} and {b} are not neighbours, so no wall can stand between them")
        }
        None if rules.hidden.routes().next().is_none() => {
            "a wall stops a loop or a path, but this puzzle has neither".into()
        }
        None => return Ok(()),
    };
    Err(Flaw::Meaningless(why))
}
