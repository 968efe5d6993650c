//! From f-puzzles JSON to a puzzle. Whatever might be a rule and is not understood is an error.

use serde_json::{Map, Value};

use super::{DIAGONALS, FLAGS, LINES, Shared};
use crate::base::{Pos, prose};
use crate::sudoku::variants::{Constraint, Kind};
use crate::sudoku::{BoxShape, Digit, Puzzle, Rules, SIZES};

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
    value
        .as_u64()
        .or_else(|| value.as_str()?.trim().parse().ok())
        .filter(|&it| it <= u16::MAX.into())
        .map(|it| it as usize)
}

pub(super) fn shared(json: Map<String, Value>) -> Result<Shared, String> {
    let get = |key: &str| json.get(key).unwrap_or(&Value::Null);
    let size = number(get("size"))
        .filter(|size| SIZES.contains(size))
        .ok_or("the link's grid is not of a size from 4 to 25")?;
    let cells: Vec<&Value> =
        items(get("grid")).iter().filter(|row| items(row).len() == size).flat_map(items).collect();
    if cells.len() != size * size || items(get("grid")).len() != size {
        return Err(format!("the link's grid is not {size} by {size}"));
    }
    let digit =
        |value: &Value| number(value).filter(|it| (1..=size).contains(it)).map(|it| it as Digit);
    let given = |cell: &&Value| {
        if cell["given"] == true {
            digit(&cell["value"]).ok_or("a given of the link is no digit of its grid")
        } else {
            Ok(0)
        }
    };
    let givens = cells.iter().map(given).collect::<Result<_, _>>()?;
    let (boxes, mut constraints) = regions(&cells, size)?;
    let mut unknown = Vec::from_iter(
        cells
            .iter()
            .any(|cell| !is_unset(&cell["givenPencilMarks"]))
            .then(|| "given pencil marks".to_owned()),
    );

    let reader = Reader { size };
    for (key, value) in json
        .iter()
        .filter(|(key, value)| !is_unset(value) && !NO_CONSTRAINTS.contains(&key.as_str()))
    {
        match reader.constraints(key, value) {
            Ok(read) => constraints.extend(read),
            Err(detail) => unknown.push(format!("`{}`{detail}", prose::excerpt(key))),
        }
    }
    let has_dots = constraints.iter().any(|it| matches!(it.kind, Kind::White | Kind::Black));
    let negative = items(get("negative"));
    match (*get("nonconsecutive") == true, negative.contains(&"ratio".into())) {
        (true, true) => constraints.push(Constraint::rule(Kind::AllDots)),
        (true, false) if !has_dots => constraints.push(Constraint::rule(Kind::NonConsecutive)),
        (false, false) => {}
        _ => unknown.push("a negative rule for just one colour of dot".into()),
    }
    constraints.extend(negative.contains(&"xv".into()).then(|| Constraint::rule(Kind::AllXv)));
    unknown.extend(
        negative
            .iter()
            .filter(|it| **it != "xv" && **it != "ratio")
            .map(|it| format!("the negative rule {}", prose::excerpt(&it.to_string()))),
    );
    if !unknown.is_empty() {
        return Err(format!(
            "the link has what .sudoku text cannot express: {}",
            prose::and(unknown)
        ));
    }
    let classic = Rules::classic(size, boxes);
    [Kind::Diagonal, Kind::Windoku]
        .into_iter()
        .for_each(|kind| gather(kind, &classic, &mut constraints));
    constraints.iter().try_for_each(|it| {
        it.validate(&classic)
            .map_err(|why| format!("{} cannot be written as text: {why}", it.name(size)))
    })?;

    let text = |key: &str| get(key).as_str().filter(|it| !it.trim().is_empty()).map(str::to_owned);
    let solution = items(get("solution"))
        .iter()
        .map(digit)
        .collect::<Option<Vec<_>>>()
        .filter(|it| it.len() == size * size);
    let puzzle = Puzzle { rules: Rules::new(size, boxes, constraints), givens };
    Ok(Shared {
        puzzle,
        title: text("title"),
        author: text("author"),
        ruleset: text("ruleset"),
        solution,
    })
}

/// Boxes where the regions are boxes, and else a jigsaw.
fn regions(cells: &[&Value], size: usize) -> Result<(Option<BoxShape>, Vec<Constraint>), String> {
    let groups = |region: &dyn Fn(usize) -> Option<usize>| {
        let mut groups: Vec<Vec<usize>> = (0..size)
            .map(|it| (0..size * size).filter(|&cell| region(cell) == Some(it)).collect())
            .collect();
        groups.sort();
        groups
    };
    let in_boxes = |shape: BoxShape, cell: usize| Some(shape.number_of(Pos::at(cell, size)));
    let stated = groups(&|cell| {
        cells[cell].get("region").map_or(in_boxes(BoxShape::squarest(size), cell), number)
    });
    if stated.iter().any(|region| region.len() != size) {
        return Err(format!(
            "the link has what .sudoku text cannot express: regions that do not have {size} cells each"
        ));
    }
    let mut shapes = (1..=size)
        .filter(|&rows| size.is_multiple_of(rows))
        .map(|rows| BoxShape { rows, columns: size / rows });
    Ok(match shapes.find(|&shape| groups(&|cell| in_boxes(shape, cell)) == stated) {
        Some(shape) => (Some(shape), Vec::new()),
        None => {
            (None, vec![Constraint { kind: Kind::Regions, number: None, cells: stated.concat() }])
        }
    })
}

/// Puts a rule in place of the plain cages that are its units, if all are there.
fn gather(kind: Kind, classic: &Rules, constraints: &mut Vec<Constraint>) {
    let rule = Constraint::rule(kind);
    let units = rule.family().units(&rule, classic);
    let is_unit = |it: &Constraint, cells: &[usize]| {
        (it.kind, it.number, it.cells.len()) == (Kind::Cage, None, cells.len())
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
    fn cell(&self, name: &Value) -> Read<usize> {
        let pos =
            name.as_str().and_then(Pos::parse).filter(|pos| pos.row.max(pos.column) < self.size);
        pos.map(|pos| pos.index(self.size))
            .ok_or_else(|| format!(" with the cell {}", prose::excerpt(&name.to_string())))
    }

    fn cells(&self, names: &Value) -> Read<Vec<usize>> {
        items(names).iter().map(|name| self.cell(name)).collect()
    }

    /// The cells from a clue outside the grid to the far edge.
    fn ray(&self, clue: &Value, step: Option<(isize, isize)>) -> Read<Vec<usize>> {
        let size = self.size as isize;
        let ray = || {
            let (row, column) = clue.as_str()?.strip_prefix('R')?.split_once('C')?;
            let (row, column) = (
                isize::from(row.parse::<u8>().ok()?) - 1,
                isize::from(column.parse::<u8>().ok()?) - 1,
            );
            let inwards = |at: isize| isize::from(at < 0) - isize::from(at >= size);
            let (down, right) = step.unwrap_or((inwards(row), inwards(column)));
            let passed = (1..=size)
                .map(|it| (row + it * down, column + it * right))
                .take_while(|&(row, column)| (inwards(row), inwards(column)) == (0, 0));
            let mut cells: Vec<usize> =
                passed.map(|(row, column)| (row * size + column) as usize).collect();
            if step.is_none() {
                cells.sort_unstable();
            }
            Some(cells).filter(|it| {
                !it.is_empty()
                    && (step.is_some() || (down == 0) != (right == 0) && it.len() == self.size)
            })
        };
        ray().ok_or_else(|| format!(" with the clue at {}", prose::excerpt(&clue.to_string())))
    }

    fn constraints(&self, key: &str, value: &Value) -> Read<Vec<Constraint>> {
        let size = self.size;
        let diagonal = |column: &dyn Fn(usize) -> usize| Constraint {
            kind: Kind::Cage,
            number: None,
            cells: (0..size).map(|it| it * size + column(it)).collect(),
        };
        match (FLAGS.iter().find(|it| it.1 == key), key, value) {
            (Some(&(kind, _)), _, _) => Ok(vec![Constraint::rule(kind)]),
            (_, "diagonal-", _) => Ok(vec![diagonal(&|row| row)]),
            (_, "diagonal+", _) => Ok(vec![diagonal(&|row| size - 1 - row)]),
            (_, _, Value::Array(items)) => Ok(items
                .iter()
                .map(|item| self.item(key, item))
                .collect::<Read<Vec<_>>>()?
                .concat()),
            _ => Err(String::new()),
        }
    }

    fn item(&self, key: &str, item: &Value) -> Read<Vec<Constraint>> {
        let value = &item["value"];
        let odd_value = || format!(" with the value {}", prose::excerpt(&value.to_string()));
        let stated = || {
            if is_unset(value) {
                Ok(None)
            } else {
                number(value).map(|it| Some(it as i32)).ok_or_else(odd_value)
            }
        };
        let needed = || stated()?.ok_or_else(odd_value).map(Some);
        let constraint = |kind, number, cells: Vec<usize>| {
            let distinct = cells.iter().collect::<std::collections::BTreeSet<_>>().len();
            let is_loop = kind == Kind::Whisper
                && cells.iter().rev().skip(3).any(|it| Some(it) == cells.last());
            (distinct + usize::from(is_loop) == cells.len())
                .then_some(Constraint { kind, number, cells })
                .ok_or(" that passes a cell twice".to_owned())
        };
        let lines = |kind, number| {
            items(&item["lines"])
                .iter()
                .map(|line| constraint(kind, number, self.cells(line)?))
                .collect()
        };
        let one = match key {
            "killercage" | "extraregion" => {
                constraint(Kind::Cage, stated()?, self.cells(&item["cells"])?)
            }
            "difference" if stated()?.is_none_or(|it| it == 1) => {
                constraint(Kind::White, None, self.cells(&item["cells"])?)
            }
            "ratio" if stated()?.is_none_or(|it| it == 2) => {
                constraint(Kind::Black, None, self.cells(&item["cells"])?)
            }
            "xv" if *value == "X" || *value == "x" => {
                constraint(Kind::X, None, self.cells(&item["cells"])?)
            }
            "xv" if *value == "V" || *value == "v" => {
                constraint(Kind::V, None, self.cells(&item["cells"])?)
            }
            "difference" | "ratio" | "xv" => Err(odd_value()),
            "odd" => constraint(Kind::Odd, None, vec![self.cell(&item["cell"])?]),
            "even" => constraint(Kind::Even, None, vec![self.cell(&item["cell"])?]),
            "sandwichsum" => constraint(Kind::Sandwich, needed()?, self.ray(&item["cell"], None)?),
            "littlekillersum" => {
                let step = DIAGONALS
                    .iter()
                    .find(|it| item["direction"] == it.0)
                    .ok_or(" with no direction")?
                    .1;
                constraint(Kind::Sum, needed()?, self.ray(&item["cell"], Some(step))?)
            }
            "arrow" => match items(&item["cells"]) {
                [circle] if items(&item["lines"]).iter().all(|line| line[0] == *circle) => {
                    return lines(Kind::Arrow, None);
                }
                _ => Err(" that does not start at a circle of one cell".into()),
            },
            // The editors draw the newer kinds of line a second time, as decoration.
            "line" if item["isNewConstraint"] == true || item["fromConstraint"].is_string() => {
                return Ok(Vec::new());
            }
            _ => {
                let kind = LINES.iter().find(|it| it.1 == key).ok_or("")?.0;
                return lines(kind, if kind == Kind::Whisper { stated()? } else { None });
            }
        };
        Ok(vec![one?])
    }
}
