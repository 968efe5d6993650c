//! From f-puzzles JSON to a puzzle. Whatever might be a rule and is not understood is an error.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::{DIAGONALS, FLAGS, LINES, LinkedPuzzle};
use crate::base::{Pos, prose};
use crate::sudoku::variants::{Constraint, Kind};
use crate::sudoku::{BoxShape, Digit, Puzzle, Rules, SIZES};

type Object = Map<String, Value>;

const INEXPRESSIBLE: &str = "the link has what .sudoku text cannot express";

/// Keys that are read apart from the constraints, or that only steer the site's own solver.
const NO_CONSTRAINTS: [&str; 11] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "negative",
    "nonconsecutive",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
];

fn field<'a>(json: &'a Object, key: &str) -> &'a Value {
    json.get(key).unwrap_or(&Value::Null)
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn is_unset(value: &Value) -> bool {
    value.is_null()
        || *value == false
        || *value == ""
        || value.as_array().is_some_and(Vec::is_empty)
}

/// The sites write numbers as strings, too.
fn number(value: &Value) -> Option<usize> {
    let number = value.as_u64().or_else(|| value.as_str()?.trim().parse().ok())?;
    u16::try_from(number).ok().map(usize::from)
}

fn digit(value: &Value, size: usize) -> Option<Digit> {
    number(value).filter(|it| (1..=size).contains(it)).map(|it| it as Digit)
}

fn text(value: &Value) -> Option<String> {
    value.as_str().filter(|it| !it.trim().is_empty()).map(str::to_owned)
}

fn excerpt(value: &Value) -> String {
    prose::excerpt(&value.to_string())
}

pub(super) fn shared(json: Object) -> Result<LinkedPuzzle, String> {
    let size = number(field(&json, "size"))
        .filter(|size| SIZES.contains(size))
        .ok_or("the link's grid is not of a size from 4 to 25")?;
    let rows = items(field(&json, "grid"));
    if rows.len() != size || rows.iter().any(|row| items(row).len() != size) {
        return Err(format!("the link's grid is not {size} by {size}"));
    }
    let cells: Vec<&Value> = rows.iter().flat_map(items).collect();
    let givens = cells.iter().map(|cell| given(cell, size)).collect::<Result<_, _>>()?;
    let (boxes, jigsaw) = regions(&cells, size)?;
    let mut constraints = Vec::from_iter(jigsaw);
    constraints.extend(stated_constraints(&json, &cells, size)?);

    let classic = Rules::classic(size, boxes);
    gather(Kind::Diagonal, &classic, &mut constraints);
    gather(Kind::Windoku, &classic, &mut constraints);
    for constraint in &constraints {
        if let Err(why) = constraint.validate(&classic) {
            return Err(format!("{} cannot be written as text: {why}", constraint.name(size)));
        }
    }
    Ok(LinkedPuzzle {
        puzzle: Puzzle { rules: Rules::new(size, boxes, constraints), givens },
        title: text(field(&json, "title")),
        author: text(field(&json, "author")),
        ruleset: text(field(&json, "ruleset")),
        solution: solution(items(field(&json, "solution")), size),
    })
}

fn given(cell: &Value, size: usize) -> Result<Digit, &'static str> {
    if cell["given"] != true {
        return Ok(0);
    }
    digit(&cell["value"], size).ok_or("a given of the link is no digit of its grid")
}

fn solution(cells: &[Value], size: usize) -> Option<Vec<Digit>> {
    if cells.len() != size * size {
        return None;
    }
    cells.iter().map(|cell| digit(cell, size)).collect()
}

/// Every constraint but the regions. An error names all that is not understood.
fn stated_constraints(
    json: &Object,
    cells: &[&Value],
    size: usize,
) -> Result<Vec<Constraint>, String> {
    let mut constraints = Vec::new();
    let mut unknown = Vec::new();
    if cells.iter().any(|cell| !is_unset(&cell["givenPencilMarks"])) {
        unknown.push("given pencil marks".to_owned());
    }
    let reader = Reader { size };
    for (key, value) in json {
        if is_unset(value) || NO_CONSTRAINTS.contains(&key.as_str()) {
            continue;
        }
        match reader.constraints(key, value) {
            Ok(read) => constraints.extend(read),
            Err(detail) => unknown.push(format!("`{}`{detail}", prose::excerpt(key))),
        }
    }
    add_negative_rules(json, &mut constraints, &mut unknown);
    if !unknown.is_empty() {
        return Err(format!("{INEXPRESSIBLE}: {}", prose::and(unknown)));
    }
    Ok(constraints)
}

/// The rules for neighbours that have no mark between them.
fn add_negative_rules(json: &Object, constraints: &mut Vec<Constraint>, unknown: &mut Vec<String>) {
    let negative = items(field(json, "negative"));
    let has_dots = constraints.iter().any(|it| matches!(it.kind, Kind::White | Kind::Black));
    let all_white = *field(json, "nonconsecutive") == true;
    let all_black = negative.contains(&"ratio".into());
    match (all_white, all_black) {
        (true, true) => constraints.push(Constraint::rule(Kind::AllDots)),
        (true, false) if !has_dots => constraints.push(Constraint::rule(Kind::NonConsecutive)),
        (false, false) => {}
        _ => unknown.push("a negative rule for just one colour of dot".into()),
    }
    if negative.contains(&"xv".into()) {
        constraints.push(Constraint::rule(Kind::AllXv));
    }
    for rule in negative {
        if *rule != "xv" && *rule != "ratio" {
            unknown.push(format!("the negative rule {}", excerpt(rule)));
        }
    }
}

/// Boxes where the regions are boxes, and else a jigsaw.
fn regions(
    cells: &[&Value],
    size: usize,
) -> Result<(Option<BoxShape>, Option<Constraint>), String> {
    let box_of = |shape: BoxShape, cell: usize| Some(shape.number_of(Pos::at(cell, size)));
    let stated = group_cells(size, |cell| match cells[cell].get("region") {
        Some(region) => number(region),
        None => box_of(BoxShape::squarest(size), cell),
    });
    if stated.iter().any(|region| region.len() != size) {
        return Err(format!("{INEXPRESSIBLE}: regions that do not have {size} cells each"));
    }
    for rows in (1..=size).filter(|&rows| size.is_multiple_of(rows)) {
        let shape = BoxShape { rows, columns: size / rows };
        if group_cells(size, |cell| box_of(shape, cell)) == stated {
            return Ok((Some(shape), None));
        }
    }
    Ok((None, Some(Constraint { kind: Kind::Regions, number: None, cells: stated.concat() })))
}

/// The cells of each region, in an order that does not depend on the regions' numbers.
fn group_cells(size: usize, region_of: impl Fn(usize) -> Option<usize>) -> Vec<Vec<usize>> {
    let cells_of =
        |region| (0..size * size).filter(|&cell| region_of(cell) == Some(region)).collect();
    let mut groups: Vec<Vec<usize>> = (0..size).map(cells_of).collect();
    groups.sort();
    groups
}

/// Puts a rule in place of the plain cages that are its units, if all are there.
fn gather(kind: Kind, classic: &Rules, constraints: &mut Vec<Constraint>) {
    let rule = Constraint::rule(kind);
    let units = rule.family().units(&rule, classic);
    let is_unit = |it: &Constraint, cells: &[usize]| {
        it.kind == Kind::Cage
            && it.number.is_none()
            && it.cells.len() == cells.len()
            && cells.iter().all(|cell| it.cells.contains(cell))
    };
    if units.len() > 1
        && units.iter().all(|unit| constraints.iter().any(|it| is_unit(it, &unit.cells)))
    {
        constraints.retain(|it| !units.iter().any(|unit| is_unit(it, &unit.cells)));
        constraints.push(rule);
    }
}

struct Reader {
    size: usize,
}

/// An error is a remark to put behind the key's name.
type Read<T> = Result<T, String>;

impl Reader {
    /// The constraints under one key.
    fn constraints(&self, key: &str, value: &Value) -> Read<Vec<Constraint>> {
        if let Some(&(kind, _)) = FLAGS.iter().find(|&&(_, name)| name == key) {
            return Ok(vec![Constraint::rule(kind)]);
        }
        match (key, value) {
            ("diagonal-", _) => Ok(vec![self.diagonal(|row| row)]),
            ("diagonal+", _) => Ok(vec![self.diagonal(|row| self.size - 1 - row)]),
            (_, Value::Array(items)) => {
                let mut constraints = Vec::new();
                for item in items {
                    constraints.extend(self.item(key, item)?);
                }
                Ok(constraints)
            }
            _ => Err(String::new()),
        }
    }

    /// One diagonal alone is a cage without a sum.
    fn diagonal(&self, column_of: impl Fn(usize) -> usize) -> Constraint {
        let cells = (0..self.size).map(|row| row * self.size + column_of(row)).collect();
        Constraint { kind: Kind::Cage, number: None, cells }
    }

    fn item(&self, key: &str, item: &Value) -> Read<Vec<Constraint>> {
        let value = &item["value"];
        let (kind, number, cells) = match key {
            "killercage" | "extraregion" => {
                (Kind::Cage, optional_number(value)?, self.cells(&item["cells"])?)
            }
            "difference" | "ratio" | "xv" => {
                (edge_mark(key, value)?, None, self.cells(&item["cells"])?)
            }
            "odd" => (Kind::Odd, None, vec![self.cell(&item["cell"])?]),
            "even" => (Kind::Even, None, vec![self.cell(&item["cell"])?]),
            "sandwichsum" => {
                (Kind::Sandwich, Some(required_number(value)?), self.lane(&item["cell"])?)
            }
            "littlekillersum" => {
                let direction = DIAGONALS.iter().find(|&&(name, _)| item["direction"] == name);
                let &(_, step) = direction.ok_or(" with no direction")?;
                (Kind::Sum, Some(required_number(value)?), self.diagonal_from(&item["cell"], step)?)
            }
            "arrow" => return self.arrows(item),
            // The editors draw the newer kinds of line a second time, as decoration.
            "line" | "text"
                if item["isNewConstraint"] == true || item["fromConstraint"].is_string() =>
            {
                return Ok(Vec::new());
            }
            _ => {
                let &(kind, _) = LINES.iter().find(|&&(_, name)| name == key).ok_or("")?;
                let number = if kind == Kind::Whisper { optional_number(value)? } else { None };
                return self.lines(kind, number, item);
            }
        };
        Ok(vec![constraint(kind, number, cells)?])
    }

    fn arrows(&self, item: &Value) -> Read<Vec<Constraint>> {
        match items(&item["cells"]) {
            [circle] if items(&item["lines"]).iter().all(|line| line[0] == *circle) => {
                self.lines(Kind::Arrow, None, item)
            }
            _ => Err(" that does not start at a circle of one cell".into()),
        }
    }

    fn lines(&self, kind: Kind, number: Option<i32>, item: &Value) -> Read<Vec<Constraint>> {
        let lines = items(&item["lines"]).iter();
        lines.map(|line| constraint(kind, number, self.cells(line)?)).collect()
    }

    fn cell(&self, name: &Value) -> Read<usize> {
        match name.as_str().and_then(Pos::parse) {
            Some(pos) if pos.row < self.size && pos.column < self.size => Ok(pos.index(self.size)),
            _ => Err(format!(" with the cell {}", excerpt(name))),
        }
    }

    fn cells(&self, names: &Value) -> Read<Vec<usize>> {
        items(names).iter().map(|name| self.cell(name)).collect()
    }

    /// The row or column beside which a clue stands, in reading order.
    fn lane(&self, clue: &Value) -> Read<Vec<usize>> {
        let (row, column) = clue_position(clue).ok_or_else(|| misplaced(clue))?;
        let down = self.inwards(row);
        let right = self.inwards(column);
        let is_straight = (down == 0) != (right == 0);
        let mut cells = self.ray((row, column), (down, right));
        if !is_straight || cells.len() != self.size {
            return Err(misplaced(clue));
        }
        cells.sort_unstable();
        Ok(cells)
    }

    fn diagonal_from(&self, clue: &Value, step: (isize, isize)) -> Read<Vec<usize>> {
        let start = clue_position(clue).ok_or_else(|| misplaced(clue))?;
        let cells = self.ray(start, step);
        if cells.is_empty() { Err(misplaced(clue)) } else { Ok(cells) }
    }

    /// The cells from a clue outside the grid to the far edge.
    fn ray(&self, (row, column): (isize, isize), (down, right): (isize, isize)) -> Vec<usize> {
        let size = self.size as isize;
        (1..=size)
            .map(|distance| (row + distance * down, column + distance * right))
            .take_while(|&(row, column)| self.inwards(row) == 0 && self.inwards(column) == 0)
            .map(|(row, column)| (row * size + column) as usize)
            .collect()
    }

    /// The step from a row or column towards the grid, which is 0 inside it.
    fn inwards(&self, line: isize) -> isize {
        isize::from(line < 0) - isize::from(line >= self.size as isize)
    }
}

/// Row and column, counted from 0. Above and left of the grid they are -1.
fn clue_position(clue: &Value) -> Option<(isize, isize)> {
    let (row, column) = clue.as_str()?.strip_prefix('R')?.split_once('C')?;
    let index = |number: &str| Some(isize::from(number.parse::<u8>().ok()?) - 1);
    Some((index(row)?, index(column)?))
}

fn misplaced(clue: &Value) -> String {
    format!(" with the clue at {}", excerpt(clue))
}

fn odd_value(value: &Value) -> String {
    format!(" with the value {}", excerpt(value))
}

fn required_number(value: &Value) -> Read<i32> {
    number(value).map(|it| it as i32).ok_or_else(|| odd_value(value))
}

fn optional_number(value: &Value) -> Read<Option<i32>> {
    if is_unset(value) { Ok(None) } else { required_number(value).map(Some) }
}

/// A dot, an X or a V.
fn edge_mark(key: &str, value: &Value) -> Read<Kind> {
    match (key, value.as_str()) {
        ("difference", _) if matches!(optional_number(value)?, None | Some(1)) => Ok(Kind::White),
        ("ratio", _) if matches!(optional_number(value)?, None | Some(2)) => Ok(Kind::Black),
        ("xv", Some("X" | "x")) => Ok(Kind::X),
        ("xv", Some("V" | "v")) => Ok(Kind::V),
        _ => Err(odd_value(value)),
    }
}

/// No cell may stand twice, except that a whisper may end on an earlier cell of its own.
fn constraint(kind: Kind, number: Option<i32>, cells: Vec<usize>) -> Read<Constraint> {
    const SHORTEST_LOOP: usize = 3;
    let is_loop = kind == Kind::Whisper
        && cells.iter().rev().skip(SHORTEST_LOOP).any(|cell| Some(cell) == cells.last());
    let repeats = cells.len() - BTreeSet::from_iter(&cells).len();
    if repeats != usize::from(is_loop) {
        return Err(" that passes a cell twice".into());
    }
    Ok(Constraint { kind, number, cells })
}
