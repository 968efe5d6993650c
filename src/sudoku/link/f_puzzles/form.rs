//! The ways in which a constraint is written in f-puzzles JSON, and read back.

use super::document::Document;
use super::item::{self, Item};
use crate::link::looks::DrawnMark;
use crate::variants::{Family, Numbers, Shape};
use crate::{Constraint, Geometry, Rules, Side};

/// An error says why a link cannot hold the constraint.
pub(super) type Written = Result<(), &'static str>;
type Write = fn(&Constraint, &Rules, &mut Document) -> Written;
/// It takes its own keys out of the document. The rules are the grid's classic ones.
type Read = fn(&mut Document, &Rules) -> Result<Vec<Constraint>, String>;

/// Each of the usual forms has the key under which it stands. SudokuPad skips the keys that are newer
/// than f-puzzles, so such a constraint is drawn as well. Its `name` is what the editors call it.
pub(super) enum Form {
    Flag(&'static str),
    /// A word in the list of marks whose absence is a rule.
    Negative(&'static str),
    /// An item with `lines`, and with the constraint's number as its `value`.
    Lines(&'static str),
    DrawnLines {
        key: &'static str,
        name: &'static str,
    },
    /// An item with `cells`, and with the constraint's number or digits.
    Cells {
        key: &'static str,
        name: Option<&'static str>,
    },
    /// An item with two `cells`, and with a `value` unless that is the usual one.
    Dot {
        key: &'static str,
        usual: i32,
    },
    /// An X or a V.
    Letter(&'static str),
    /// An item for each `cell`.
    EachCell(&'static str),
    /// An item whose `cell` is beside a row or column.
    Outside {
        key: &'static str,
        name: Option<&'static str>,
    },
    /// The sites have no key for it, so it is drawn, and the rules say what it means. It also stands
    /// under a key of our own, from which it can be imported again.
    Drawn,
    /// It is drawn and the rules say what it means, but a link cannot give it back.
    OnlyDrawn,
    Custom {
        write: Write,
        read: Read,
    },
}

const XV: &str = "xv";

fn own_key(family: &Family) -> String {
    format!("puzzle-ls:{}", family.keyword)
}

impl Form {
    /// The form for a constraint whose marks the site would put in a place that is taken.
    pub(crate) fn drawn_by_us(&self) -> &Form {
        match self {
            Form::Outside { name: Some(_), .. } | Form::OnlyDrawn => self,
            _ => &Form::Drawn,
        }
    }

    /// The name for its marks, unless the sites draw them by themselves.
    fn drawn_as(&self, family: &Family) -> Option<&'static str> {
        match *self {
            Form::DrawnLines { name, .. } => Some(name),
            Form::Cells { name, .. } | Form::Outside { name, .. } => name,
            Form::Drawn => Some(family.keyword),
            Form::OnlyDrawn => Some(family.noun),
            _ => None,
        }
    }

    pub(super) fn write(
        &self,
        constraint: &Constraint,
        rules: &Rules,
        document: &mut Document,
    ) -> Written {
        let names = |cells: &[usize]| item::names(cells, rules.geometry);
        let cells = names(constraint.cells());
        let numbered = match constraint.family().numbers {
            Numbers::Digits => Item::with_numbers(&constraint.numbers),
            _ => Item { value: constraint.number().into(), ..Item::default() },
        };
        let beside =
            |side: Side| item::name_before(rules.pos(constraint.cells()[0]), side.inwards());
        let clue = || constraint.side.map(beside);
        match *self {
            Form::Flag(key) => document.set_flag(key),
            Form::Negative(mark) => document.add_negative(mark),
            Form::Lines(key) | Form::DrawnLines { key, .. } => {
                document.push(key, Item { lines: vec![cells], ..numbered })
            }
            Form::Cells { key, .. } | Form::Dot { key, .. } => {
                document.push(key, Item { cells, ..numbered })
            }
            Form::Letter(letter) => {
                document.push(XV, Item { cells, value: Some(letter).into(), ..numbered })
            }
            Form::EachCell(key) => {
                for cell in cells {
                    document.push(key, Item { cell: Some(cell), ..Item::default() });
                }
            }
            Form::Outside { key, .. } => document.push(key, Item { cell: clue(), ..numbered }),
            Form::Drawn => {
                let lines = constraint.groups.iter().map(|group| names(group)).collect();
                let item = Item { lines, cell: clue(), ..Item::with_numbers(&constraint.numbers) };
                document.push(&own_key(constraint.family()), item);
            }
            Form::OnlyDrawn => {}
            Form::Custom { write, .. } => write(constraint, rules, document)?,
        }
        if let Some(name) = self.drawn_as(constraint.family()) {
            let keeps_pattern = constraint.own_rule.is_some();
            let marks = constraint.marks(rules).into_iter();
            document.drawn_marks.extend(marks.map(|mark| DrawnMark { mark, name, keeps_pattern }));
        }
        Ok(())
    }

    /// Takes the family's constraints out of the document.
    pub(super) fn read(
        &self,
        family: &Family,
        document: &mut Document,
        classic: &Rules,
    ) -> Result<Vec<Constraint>, String> {
        let geometry = classic.geometry;
        let one = |numbers, names: &[String]| -> Result<_, String> {
            Ok(Constraint::new(family.id(), numbers, vec![item::cells(names, geometry)?]))
        };
        let numbers = |item: &Item| match family.numbers {
            Numbers::None => Ok(Vec::new()),
            Numbers::Optional => item.number().map(Vec::from_iter),
            Numbers::One => item.required_number().map(|number| vec![number]),
            Numbers::Digits => item.numbers(),
        };
        let mut constraints = match *self {
            Form::Flag(key) => Vec::from_iter(document.take_flag(key).then(|| family.whole_grid())),
            Form::Negative(mark) => {
                Vec::from_iter(document.take_negative(mark).then(|| family.whole_grid()))
            }
            Form::Lines(key) | Form::DrawnLines { key, .. } => document.take(key, |item| {
                let numbers = numbers(item)?;
                item.lines.iter().map(|line| one(numbers.clone(), line)).collect()
            })?,
            Form::Cells { key, .. } => {
                document.take(key, |item| Ok(vec![one(numbers(item)?, &item.cells)?]))?
            }
            Form::Dot { key, usual } => document.take(key, |item| {
                let unusual = item.number()?.filter(|&number| number != usual);
                Ok(vec![one(Vec::from_iter(unusual), &item.cells)?])
            })?,
            Form::Letter(letter) => {
                let is_own = |item: &Item| {
                    item.value.text().is_some_and(|it| it.eq_ignore_ascii_case(letter))
                };
                document.take_where(XV, is_own, |item| Ok(vec![one(Vec::new(), &item.cells)?]))?
            }
            Form::EachCell(key) => {
                document.take(key, |item| Ok(vec![one(Vec::new(), item.cell.as_slice())?]))?
            }
            Form::Outside { key, .. } => document.take(key, |item| {
                Ok(vec![Constraint::outside(
                    family.id(),
                    numbers(item)?,
                    item.lane(geometry)?,
                    geometry,
                )])
            })?,
            Form::Drawn | Form::OnlyDrawn => Vec::new(),
            Form::Custom { read, .. } => read(document, classic)?,
        };
        constraints
            .extend(document.take(&own_key(family), |item| read_own(family, item, geometry))?);
        Ok(constraints)
    }
}

fn read_own(family: &Family, item: &Item, geometry: Geometry) -> Result<Vec<Constraint>, String> {
    let numbers = item.numbers()?;
    let groups: Result<Vec<_>, _> =
        item.lines.iter().map(|line| item::cells(line, geometry)).collect();
    let constraint = match family.shape {
        Shape::WholeGrid => family.whole_grid(),
        Shape::Lane => Constraint::outside(family.id(), numbers, item.lane(geometry)?, geometry),
        shape if shape != Shape::Map && (1..=shape.max_groups()).contains(&item.lines.len()) => {
            Constraint::new(family.id(), numbers, groups?)
        }
        _ => return Err("the wrong number of groups".into()),
    };
    Ok(vec![constraint])
}
