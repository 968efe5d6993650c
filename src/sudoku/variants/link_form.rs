//! How a family is written in an f-puzzles link, and read back.

use super::family::Family;
use crate::sudoku::f_puzzles::{self, Document, Item};
use crate::sudoku::{Constraint, Rules};

/// An error says why a link cannot hold the constraint.
type Write = fn(&Constraint, &Rules, &mut Document) -> Result<(), &'static str>;
/// It takes its own keys out of the document. The rules are the grid's classic ones.
type Read = fn(&mut Document, &Rules) -> Result<Vec<Constraint>, String>;

/// Each of the usual forms has the key under which it stands.
pub(crate) enum Link {
    Flag(&'static str),
    /// An item with `lines`, and with the constraint's number as its `value`.
    Lines(&'static str),
    /// SudokuPad skips the keys that are newer than f-puzzles, so such a line is also drawn.
    DrawnLines {
        key: &'static str,
        name: &'static str,
        colour: &'static str,
        width: f64,
    },
    /// An item with two `cells`. Several families may share a key, and differ in their `value`.
    Edge {
        key: &'static str,
        value: &'static str,
        is_default: bool,
    },
    /// An item for each `cell`.
    EachCell(&'static str),
    /// An item whose `cell` is beside a row or column.
    Outside(&'static str),
    Custom {
        write: Write,
        read: Read,
    },
}

impl Link {
    pub(crate) fn write(
        &self,
        constraint: &Constraint,
        rules: &Rules,
        document: &mut Document,
    ) -> Result<(), &'static str> {
        let cells = f_puzzles::names(constraint.cells(), rules.size);
        let numbered = Item { value: constraint.number().into(), ..Item::default() };
        match *self {
            Link::Flag(key) => document.set_flag(key),
            Link::Lines(key) => document.push(key, Item { lines: vec![cells], ..numbered }),
            Link::DrawnLines { key, name, colour, width } => {
                if constraint.number().is_some() {
                    document
                        .push("text", Item::label(cells[..2].into(), numbered.value.clone(), name));
                }
                document.push("line", Item::line(cells.clone(), colour, width, name));
                document.push(key, Item { lines: vec![cells], ..numbered });
            }
            Link::Edge { key, value, is_default } => {
                document.push(
                    key,
                    Item { cells, value: (!is_default).then_some(value).into(), ..numbered },
                );
            }
            Link::EachCell(key) => {
                for cell in cells {
                    document.push(key, Item { cell: Some(cell), ..Item::default() });
                }
            }
            Link::Outside(key) => {
                let side = constraint.side.ok_or("it has no row or column")?;
                let cell = f_puzzles::name_before(rules.pos(constraint.cells()[0]), side.inwards());
                document.push(key, Item { cell: Some(cell), ..numbered });
            }
            Link::Custom { write, .. } => return write(constraint, rules, document),
        }
        Ok(())
    }

    /// Takes the family's constraints out of the document.
    pub(crate) fn read(
        &self,
        family: &Family,
        document: &mut Document,
        classic: &Rules,
    ) -> Result<Vec<Constraint>, String> {
        let size = classic.size;
        let new = |number, cells| Constraint::new(family.id(), number, vec![cells]);
        match *self {
            Link::Flag(key) => {
                Ok(Vec::from_iter(document.take_flag(key).then(|| family.whole_grid())))
            }
            Link::Lines(key) | Link::DrawnLines { key, .. } => document.take(key, |item| {
                let number =
                    if family.numbers == super::Numbers::None { None } else { item.number()? };
                item.lines
                    .iter()
                    .map(|line| Ok(new(number, f_puzzles::cells(line, size)?)))
                    .collect()
            }),
            Link::Edge { key, value, is_default } => {
                let is_own = |item: &Item| {
                    item.value.text().map_or(is_default, |it| it.eq_ignore_ascii_case(value))
                };
                document.take_where(key, is_own, |item| {
                    Ok(vec![new(None, f_puzzles::cells(&item.cells, size)?)])
                })
            }
            Link::EachCell(key) => document.take(key, |item| {
                Ok(vec![new(None, f_puzzles::cells(item.cell.as_slice(), size)?)])
            }),
            Link::Outside(key) => document.take(key, |item| {
                let (side, index) = item.lane(size)?;
                Ok(vec![Constraint::outside(
                    family.id(),
                    [item.required_number()?],
                    (side.leading(), index),
                    size,
                )])
            }),
            Link::Custom { read, .. } => read(document, classic),
        }
    }
}
