//! The rules that an ipuz file states beside its grid.

use base::prose;
use syntax::json::{Json, Kind};
use syntax::{Code, Diagnostic, Parsed, Span};

use crate::read::raw_grid::OwnSetup;
use crate::variants::{self, CAGE, REGIONS};
use crate::{Constraint, Geometry, Symbols};

const SUDOKU: &str = "ipuz.org/sudoku";
const KINDS: [SudokuKind; 7] = [
    CLASSIC,
    SudokuKind { name: "/wordoku", ..CLASSIC },
    SudokuKind { name: "/killersudoku", needs: Some("cages"), ..CLASSIC },
    SudokuKind { name: "/latinsquare", has_boxes: false, ..CLASSIC },
    SudokuKind { name: "/jigsawsudoku", has_boxes: false, needs: Some("zones"), ..CLASSIC },
    SudokuKind { name: "/diagonalsudoku", rule: Some("diagonal"), ..CLASSIC },
    SudokuKind { name: "/hypersudoku", rule: Some("windoku"), ..CLASSIC },
];
const CLASSIC: SudokuKind = SudokuKind { name: "", has_boxes: true, rule: None, needs: None };
/// A style with one of these compares two cells.
const COMPARISONS: [&str; 3] = ["\"lessthan\"", "\"greaterthan\"", "\"equal\""];
const MAX_GROUPS: usize = 1000;

#[derive(Clone, Copy)]
pub(super) struct SudokuKind {
    /// The end of its address.
    name: &'static str,
    /// Unless the file says otherwise.
    has_boxes: bool,
    /// A rule of the whole grid that it adds.
    rule: Option<&'static str>,
    /// A list without which it makes no sense.
    needs: Option<&'static str>,
}

pub fn is_ipuz_sudoku(text: &str) -> bool {
    text.replace("\\/", "/").contains(SUDOKU)
}

/// The object of an ipuz file, of any kind of puzzle.
#[derive(Clone, Copy)]
pub(super) struct Ipuz<'a> {
    text: &'a str,
    object: Json<'a>,
}

impl<'a> Ipuz<'a> {
    pub(super) fn recognise(text: &'a str, object: Json<'a>) -> Option<Ipuz<'a>> {
        let kinds = object.get("kind")?;
        kinds.span.of(text).contains("ipuz.org").then_some(Ipuz { text, object })
    }

    /// Its kinds of sudoku, or else the kind of puzzle that it is instead.
    pub(super) fn kinds(self) -> Parsed<Vec<(SudokuKind, Span)>> {
        let read = |kind: Json| {
            let address = kind.string().unwrap_or_default();
            let address = address.split('#').next().unwrap_or_default();
            let own = address.split_once(SUDOKU).map(|(_, own)| own);
            let known = KINDS.into_iter().find(|known| Some(known.name) == own);
            let name = prose::excerpt(address.rsplit('/').next().unwrap_or_default());
            let message =
                format!("this ipuz file is of the kind `{name}`, which cannot be read as a sudoku");
            Ok((known.ok_or_else(|| unread(kind.span, message))?, kind.span))
        };
        self.list("kind").into_iter().map(read).collect()
    }

    pub(super) fn setup(self, size: usize) -> Parsed<OwnSetup> {
        let kinds = self.kinds()?;
        self.refuse_comparisons()?;
        let has_boxes = match self.object.get("boxes").filter(|it| it.kind() == Kind::Boolean) {
            Some(stated) => stated.span.of(self.text) == "true",
            None => kinds.iter().all(|(kind, _)| kind.has_boxes),
        };
        let mut zones = self.groups("zones", size)?;
        let mut constraints = Vec::new();
        for &(SudokuKind { rule, needs, .. }, place) in &kinds {
            let family = variants::whole_grid_rules().find(|it| Some(it.keyword) == rule);
            constraints.extend(family.map(|it| (it.whole_grid(), place)));
            if let Some(key) = needs.filter(|key| self.list(key).is_empty()) {
                let message = format!("this kind of sudoku needs `{key}`, but has none");
                return Err(unread(place, message));
            }
        }
        without_implied(&mut zones, &constraints, size)?;
        if !has_boxes {
            constraints.extend(regions(&mut zones, size));
        }
        let extra_region = variants::EXTRA_REGION.id();
        for (zone, cells) in zones {
            constraints.push((Constraint::new(extra_region, None, vec![cells]), zone.span));
        }
        for (cage, cells) in self.groups("cages", size)? {
            constraints
                .push((Constraint::new(CAGE.id(), self.total(cage)?, vec![cells]), cage.span));
        }
        Ok(OwnSetup { has_boxes, symbols: self.symbols(size), constraints })
    }

    fn list(self, key: &str) -> Vec<Json<'a>> {
        self.object.get(key).map(Json::items).unwrap_or_default()
    }

    fn symbols(self, size: usize) -> Option<Symbols> {
        let charset = Vec::from_iter(self.object.get("charset")?.string()?.chars());
        (charset.len() == size).then(|| Symbols::Characters(charset.into()))
    }

    fn refuse_comparisons(self) -> Parsed<()> {
        let whole = self.object.span;
        let found = COMPARISONS.iter().find_map(|key| Some((whole.of(self.text).find(key)?, key)));
        let Some((offset, key)) = found else { return Ok(()) };
        let message = "comparisons are not read from ipuz; write each as in `greater: r1c1 r1c2`";
        Err(unread(Span::at(whole.start() + offset, key.len()), message))
    }

    fn total(self, cage: Json) -> Parsed<Option<i32>> {
        let is_other = |operator: &Json| operator.string().is_some_and(|it| it != "+");
        if let Some(operator) = cage.get("operator").filter(is_other) {
            return Err(unread(operator.span, "only cages that add up are read from ipuz"));
        }
        let total = |value: Json| {
            let total = self.number(value).map(|total| total as i32);
            total.ok_or_else(|| unread(value.span, "this total is not a whole number"))
        };
        cage.get("value").map(total).transpose()
    }

    fn number(self, value: Json) -> Option<usize> {
        value.content().of(self.text).parse::<u16>().ok().map(usize::from)
    }

    /// Each group with its cells, in order. It is a rectangle or a list, and columns come before rows.
    fn groups(self, key: &str, size: usize) -> Parsed<Vec<(Json<'a>, Vec<usize>)>> {
        // The format counts from 1, but some programs write it from 0.
        let all = [self.list("zones"), self.list("cages")].concat();
        let mut numbers =
            all.into_iter().flat_map(|group| self.rectangles(group)).flatten().flatten();
        let first = usize::from(!numbers.any(|number| number == 0));
        let cells = |group: Json<'a>| {
            let is_inside = |corners: &[usize; 4]| corners.iter().all(|&it| it < size + first);
            let rectangles = self.rectangles(group).filter(|all| all.iter().all(is_inside));
            let mut cells = Vec::new();
            for [left, top, right, bottom] in rectangles.unwrap_or_default() {
                let row =
                    |row| (left..=right).map(move |column| (row - first) * size + column - first);
                cells.extend((top..=bottom).flat_map(row));
                cells.sort_unstable();
                cells.dedup();
            }
            match cells.is_empty() {
                true => Err(unread(group.span, "these are not cells of the grid")),
                false => Ok((group, cells)),
            }
        };
        let groups = self.list(key);
        if let Some(extra) = groups.get(MAX_GROUPS) {
            let message = format!("a puzzle can have at most {MAX_GROUPS} {key}");
            return Err(Diagnostic::new(Code::TooLarge, extra.span, message));
        }
        groups.into_iter().map(cells).collect()
    }

    /// A cell is a rectangle too.
    fn rectangles(self, group: Json) -> Option<Vec<[usize; 4]>> {
        let rectangle = |corners: Json| {
            let numbers: Option<Vec<_>> =
                corners.items().into_iter().map(|it| self.number(it)).collect();
            match numbers?[..] {
                [column, row] => Some([column, row, column, row]),
                [left, top, right, bottom] => Some([left, top, right, bottom]),
                _ => None,
            }
        };
        let cells = group.get("cells").map(Json::items).unwrap_or_default();
        group.get("rect").into_iter().chain(cells).map(rectangle).collect()
    }
}

/// Drops the zones that only repeat what the kind says. If none does, they were misread.
fn without_implied(
    zones: &mut Vec<(Json, Vec<usize>)>,
    of_kinds: &[(Constraint, Span)],
    size: usize,
) -> Parsed<()> {
    let Some(&(_, place)) = of_kinds.first().filter(|_| !zones.is_empty()) else { return Ok(()) };
    let constraints = of_kinds.iter().map(|(constraint, _)| constraint.clone()).collect();
    let rules = variants::rules(Geometry::usual(size), constraints);
    let is_unit = |cells: &[usize]| {
        rules.houses().any(|it| cells.len() == size && it.cells.iter().all(|c| cells.contains(c)))
    };
    let is_confirmed = zones.extract_if(.., |(_, cells)| is_unit(cells)).count() > 0;
    match is_confirmed || zones.len() == size {
        true => Ok(()),
        false => Err(unread(place, "this file's zones are not those of its kind")),
    }
}

/// Zones that share out the grid are the regions of a jigsaw.
fn regions(zones: &mut Vec<(Json, Vec<usize>)>, size: usize) -> Option<(Constraint, Span)> {
    let mut regions = Vec::from_iter(zones.get(..size)?.iter().map(|(_, cells)| cells.clone()));
    let mut all = regions.concat();
    all.sort_unstable();
    if regions.iter().any(|cells| cells.len() != size) || !all.into_iter().eq(0..size * size) {
        return None;
    }
    regions.sort();
    let place = zones[0].0.span;
    zones.drain(..size);
    Some((Constraint::new(REGIONS.id(), None, regions), place))
}

fn unread(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::Syntax, span, message)
}
