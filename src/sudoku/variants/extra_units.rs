//! Families that only add groups of different digits.

use super::{Constraint, Family};
use crate::base::Pos;
use crate::sudoku::{BoxShape, Rules, Unit, UnitKind};

pub(super) struct Diagonals;

impl Family for Diagonals {
    fn units(&self, _: &Constraint, rules: &Rules) -> Vec<Unit> {
        let size = rules.size;
        let diagonal = |name: &str, column: &dyn Fn(usize) -> usize| Unit {
            kind: UnitKind::Extra,
            name: format!("the {name} diagonal"),
            cells: (0..size).map(|row| row * size + column(row)).collect(),
        };
        vec![diagonal("falling", &|row| row), diagonal("rising", &|row| size - 1 - row)]
    }

    fn describe(&self, _: &Constraint, _: usize) -> String {
        "both long diagonals hold each digit once".into()
    }
}

pub(super) struct Windows;

/// The side of a square box.
fn side(rules: &Rules) -> Option<usize> {
    Some(rules.size.isqrt()).filter(|side| side * side == rules.size)
}

#[derive(Default)]
struct WindowGroups {
    windows: Vec<Vec<usize>>,
    /// What the windows leave of their rows and columns. These hold each digit once, too.
    leftovers: Vec<Vec<usize>>,
}

/// Sorts the cells by band and stack. The rows and columns between the windows form the last band
/// and the last stack.
fn window_groups(rules: &Rules) -> WindowGroups {
    let mut groups = WindowGroups::default();
    let Some(side) = side(rules) else { return groups };
    let last = side - 1;
    let part = |line: usize| if line.is_multiple_of(side + 1) { last } else { line / (side + 1) };
    let number_of = |pos: Pos| part(pos.row) * side + part(pos.column);
    let units = Unit::partition(UnitKind::Extra, "", rules.size, number_of);
    for (number, unit) in units.into_iter().enumerate() {
        if number / side < last && number % side < last {
            groups.windows.push(unit.cells);
        } else {
            groups.leftovers.push(unit.cells);
        }
    }
    groups
}

impl Family for Windows {
    fn validate(&self, _: &Constraint, rules: &Rules) -> Result<(), String> {
        match side(rules) {
            Some(_) => Ok(()),
            None => Err("windoku needs a grid of size 4, 9, 16 or 25".into()),
        }
    }

    fn units(&self, _: &Constraint, rules: &Rules) -> Vec<Unit> {
        let windows = window_groups(rules).windows.into_iter();
        let name = |cells: &[usize]| format!("the window at {}", rules.pos(cells[0]));
        windows.map(|cells| Unit { kind: UnitKind::Extra, name: name(&cells), cells }).collect()
    }

    fn distinct(&self, _: &Constraint, rules: &Rules) -> Vec<Vec<usize>> {
        window_groups(rules).leftovers
    }

    fn describe(&self, _: &Constraint, _: usize) -> String {
        "each window holds each digit once".into()
    }
}

pub(super) struct DisjointGroups;

impl Family for DisjointGroups {
    fn validate(&self, _: &Constraint, rules: &Rules) -> Result<(), String> {
        match rules.proper_boxes() {
            Some(_) => Ok(()),
            None => Err("disjoint groups need boxes, and this grid has none".into()),
        }
    }

    fn units(&self, _: &Constraint, rules: &Rules) -> Vec<Unit> {
        let Some(BoxShape { rows, columns }) = rules.boxes else { return Vec::new() };
        let place = |pos: Pos| pos.row % rows * columns + pos.column % columns;
        Unit::partition(UnitKind::Extra, "disjoint group", rules.size, place)
    }

    fn describe(&self, _: &Constraint, _: usize) -> String {
        "cells at the same place in their boxes differ".into()
    }
}

pub(super) struct Regions;

impl Family for Regions {
    fn units(&self, regions: &Constraint, rules: &Rules) -> Vec<Unit> {
        let unit = |cells: &[usize]| Unit {
            kind: UnitKind::Box,
            name: format!("the region at {}", rules.pos(cells[0])),
            cells: cells.to_vec(),
        };
        regions.cells.chunks(rules.size).map(unit).collect()
    }

    fn describe(&self, _: &Constraint, _: usize) -> String {
        "each region holds each digit once".into()
    }
}
