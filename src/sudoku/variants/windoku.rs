use base::Pos;

use super::prelude::*;

pub(super) const WINDOKU: Family = Family {
    keyword: "windoku",
    noun: "windoku rule",
    numbers: Numbers::None,
    shape: Shape::WholeGrid,
    is_open_ended: false,
    reads: Reads::Digits,
    summary: "Each shaded square also contains every digit once.",
    printed: None,
    rule: |_, _| "each window contains every digit once".into(),
    validate: |_, rules| match side(rules.geometry) {
        Some(_) => Ok(()),
        None => Err(Flaw::Impossible("windoku needs a plain grid of size 4, 9, 16 or 25".into())),
    },
    lower: |_, out| {
        let WindowGroups { windows, leftovers } = window_groups(out.geometry);
        for cells in windows {
            out.unit(format!("the window at {}", out.geometry.pos(cells[0])), cells);
        }
        for cells in leftovers {
            out.imply(Requirement::Distinct(cells));
        }
    },
    check: Check::Derived,
    look: |_, rules| {
        let shade = |cells| Mark::Shade { cells, colour: Colour::GREY };
        window_groups(rules.geometry).windows.into_iter().map(shade).collect()
    },
};

/// The side of a square box.
fn side(geometry: Geometry) -> Option<usize> {
    Some(geometry.rows.isqrt())
        .filter(|side| geometry.rows == side * side && geometry.is_latin_square())
}

#[derive(Default)]
struct WindowGroups {
    windows: Vec<Vec<usize>>,
    /// What the windows leave of their rows and columns. These hold each digit once, too.
    leftovers: Vec<Vec<usize>>,
}

/// Sorts the cells by band and stack. The rows and columns between the windows form the last band
/// and the last stack.
fn window_groups(geometry: Geometry) -> WindowGroups {
    let mut groups = WindowGroups::default();
    let Some(side) = side(geometry) else { return groups };
    let last = side - 1;
    let part = |line: usize| if line.is_multiple_of(side + 1) { last } else { line / (side + 1) };
    let number_of = |pos: Pos| part(pos.row) * side + part(pos.column);
    let units = geometry.partition("", number_of);
    for (number, unit) in units.into_iter().enumerate() {
        if number / side < last && number % side < last {
            groups.windows.push(unit.cells);
        } else {
            groups.leftovers.push(unit.cells);
        }
    }
    groups
}

pub(crate) fn windows(geometry: Geometry) -> Vec<Vec<usize>> {
    window_groups(geometry).windows
}
