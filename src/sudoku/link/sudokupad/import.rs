//! From the app's JSON to a puzzle.

use std::collections::{BTreeMap, BTreeSet};

use base::Pos;
use serde_json::Value;

use super::drawings::Sheet;
use super::recognise;
use crate::link::board::Board;
use crate::link::json::Lenient;
use crate::link::{LinkedPuzzle, MAX_ITEMS, fog, markup};
use crate::{Colour, Digit, Drawing, DrawingKind, EMPTY, Geometry, MAX_SIZE, Scale, Symbols};

/// The largest grid, with a margin for its clues.
const MAX_BOARD: usize = MAX_SIZE + 6;
/// In a solution: a cell that must stay empty, and one that is not checked.
const BLANKS: [char; 2] = ['.', '?'];

/// What the link says of the board, before it is cut down to the grid.
struct Layout<'a> {
    json: &'a Value,
    notes: BTreeMap<String, Value>,
    givens: BTreeMap<Pos, String>,
    /// It is empty if the link has none that fits the board.
    solution: BTreeMap<Pos, char>,
    regions: Vec<Vec<Pos>>,
    /// The first and the last cell of the grid.
    corners: [Pos; 2],
}

pub(in crate::link) fn puzzle(json: &Value) -> Result<LinkedPuzzle, String> {
    let layout = Layout::read(json)?;
    let (board, symbols) = layout.board()?;
    let mut linked = LinkedPuzzle { symbols, ..board.into_puzzle() };
    let geometry = linked.puzzle.geometry();
    let note = |key: &str| layout.notes.get(key).unwrap_or(&Value::Null);
    (linked.title, linked.author) =
        (note("title").text().or(json["title"].text()), note("author").text());
    let rules = note("rules")
        .text()
        .into_iter()
        .chain(note("rules").items().iter().filter_map(Lenient::text));
    linked.instructions =
        Some(markup::unescape(&Vec::from_iter(rules).join("\n"))).filter(|it| !it.is_empty());
    let flags = [("antiknight", "anti-knight"), ("antiking", "anti-king")];
    flags.iter().filter(|(key, _)| note(key).is_on()).for_each(|(_, rule)| linked.add_rule(rule));
    let drawings = Sheet { linked: &linked, origin: layout.corners[0] }.drawings(json)?;
    linked.drawings.extend(drawings);
    layout.fill(&mut linked);
    let mut lights = json["foglight"].is_array().then(|| layout.cells(&json["foglight"], geometry));
    for cage in json["cages"].items().iter().take(MAX_ITEMS) {
        let cells = layout.cells(&cage["cells"], geometry);
        match cage["value"].as_str().is_some_and(|it| it.eq_ignore_ascii_case("foglight")) {
            true => lights.get_or_insert_default().extend(cells),
            false => add_cage(&mut linked, cage, &cells),
        }
    }
    let cell_at = |pos| layout.cell(pos, geometry);
    if json["triggereffect"].is_array() || note("foglight").text().is_some() {
        lights.get_or_insert_default().extend(fog::cells(note("foglight"), cell_at));
    }
    linked.fog = lights.map(|lit| fog::read(lit, &json["triggereffect"], geometry, cell_at));
    let settled = flags.iter().filter(|(key, _)| !note(key).is_null()).map(|&(_, rule)| rule);
    recognise::constraints(&mut linked, &Vec::from_iter(settled));
    Ok(linked)
}

/// The app itself checks a cage that is `unique`, unless the solution repeats a digit in it.
fn add_cage(linked: &mut LinkedPuzzle, cage: &Value, cells: &[usize]) {
    let is_hidden = cage["hidden"].is_on()
        || cage["style"] == "hidden"
        || cage["type"] == "rowcol"
        || cage["type"] == "disjoint";
    let digits = Vec::from_iter(
        linked
            .solution
            .iter()
            .flat_map(|all| cells.iter().map(|&it| all[it]))
            .filter(|&it| it != EMPTY),
    );
    let is_unique = cage["unique"].is_on() && BTreeSet::from_iter(&digits).len() == digits.len();
    let label = cage["value"]
        .text()
        .or_else(|| Some(cage["cageValue"].as_str()?.split_once(['=', ':'])?.1.trim().into()));
    let is_known = || {
        linked.puzzle.rules.units.iter().any(|unit| cells.iter().all(|it| unit.cells.contains(it)))
    };
    let total = cage["sum"].integer().filter(|&it| label == Some(it.to_string()));
    let sum = digits.iter().map(|&it| linked.puzzle.geometry().numbers.number(it)).sum::<i32>();
    // Words may give a total another meaning, which only a solution could show.
    let is_borne_out = |total| {
        if digits.len() < cells.len() { linked.instructions.is_none() } else { total == sum }
    };
    match total.filter(|&it| is_unique && !is_hidden && is_borne_out(it)) {
        Some(total) => return linked.state(&format!("cage {total}"), cells),
        None if is_unique && !is_known() => linked.keep_apart(cells),
        None => {}
    }
    let colour =
        |keys: [&str; 2]| keys.iter().find_map(|key| cage[key].colour()).unwrap_or(Colour::BLACK);
    linked.drawings.extend((!is_hidden && !cells.is_empty()).then(|| Drawing {
        text: label.unwrap_or_default(),
        colour: colour(["outlineC", "borderColor"]),
        text_colour: colour(["fontC", "textColor"]),
        ..Drawing::on_cells(DrawingKind::Cage, cells, linked.puzzle.geometry())
    }));
}

fn positions(list: &Value) -> impl Iterator<Item = Pos> {
    let pos = |pair: &Value| Some(Pos { row: pair[0].index()?, column: pair[1].index()? });
    list.items().iter().take(MAX_BOARD * MAX_BOARD).filter_map(pos)
}

/// They stand under `metadata`, or in cages that have no cells and a value such as `title: …`.
fn notes(json: &Value) -> BTreeMap<String, Value> {
    let (mut notes, mut rules) = (BTreeMap::new(), Vec::new());
    let bare = json["cages"].items().iter().filter(|it| it["cells"].items().is_empty());
    for (key, text) in bare.filter_map(|it| it["value"].as_str()?.split_once(':')) {
        match key {
            "rules" => rules.push(text.trim()),
            _ => drop(notes.insert(key.into(), text.trim().into())),
        }
    }
    notes.insert("rules".into(), rules.into());
    notes.extend(
        ["metaData", "metadata"]
            .iter()
            .filter_map(|key| json[key].as_object())
            .flatten()
            .map(|(key, it)| (key.clone(), it.clone())),
    );
    notes
}

impl Layout<'_> {
    fn read(json: &Value) -> Result<Layout<'_>, String> {
        let rows = json["cells"].items();
        let columns = rows.iter().map(|row| row.items().len()).max().unwrap_or(0);
        if rows.len().max(columns) > MAX_BOARD || columns == 0 {
            Board::check_size(rows.len(), columns)?;
        }
        let board = Vec::from_iter((0..rows.len() * columns).map(|it| Pos::at(it, columns)));
        let givens = board.iter().filter_map(|&pos| {
            Some((pos, rows[pos.row][pos.column]["value"].text()?.trim().to_uppercase()))
        });
        let notes = notes(json);
        let stated =
            notes.get("solution").and_then(Lenient::text).unwrap_or_default().to_uppercase();
        let stated =
            Some(stated.trim()).filter(|it| it.chars().count() == board.len()).unwrap_or_default();
        let solution = BTreeMap::from_iter(board.iter().copied().zip(stated.chars()));
        let on_board = |list| {
            Vec::from_iter(BTreeSet::from_iter(
                positions(list).filter(|it| it.row < rows.len() && it.column < columns),
            ))
        };
        let regions = json["regions"].items().iter().take(board.len()).map(on_board);
        // A region of the whole board only draws a frame.
        let regions = Vec::from_iter(regions.filter(|it| !it.is_empty() && it.len() < board.len()));
        let solved = solution.iter().filter(|(_, it)| !BLANKS.contains(it)).map(|(&pos, _)| pos);
        let used = Vec::from_iter(regions.iter().flatten().copied().chain(solved));
        let used = if regions.is_empty() && used.is_empty() { &board } else { &used };
        let corner = |pick: fn(usize, usize) -> usize| {
            used.iter()
                .copied()
                .reduce(|a, b| Pos { row: pick(a.row, b.row), column: pick(a.column, b.column) })
                .unwrap_or(board[0])
        };
        Ok(Layout {
            json,
            notes,
            givens: givens.collect(),
            solution,
            regions,
            corners: [corner(usize::min), corner(usize::max)],
        })
    }

    fn in_grid(&self, pos: Pos) -> Option<Pos> {
        let [first, last] = self.corners;
        let is_inside = (first.row..=last.row).contains(&pos.row)
            && (first.column..=last.column).contains(&pos.column);
        is_inside.then(|| Pos { row: pos.row - first.row, column: pos.column - first.column })
    }

    fn cell(&self, pos: Pos, geometry: Geometry) -> Option<usize> {
        geometry.cell(self.in_grid(pos)?)
    }

    fn cells(&self, list: &Value, geometry: Geometry) -> Vec<usize> {
        Vec::from_iter(BTreeSet::from_iter(
            positions(list).filter_map(|pos| self.cell(pos, geometry)),
        ))
    }

    /// The symbol of each cell of the grid that has one, in its solution or as a given.
    fn known_symbols(&self) -> BTreeMap<Pos, char> {
        let givens = self.givens.iter().filter_map(|(&pos, text)| Some((pos, text.parse().ok()?)));
        let solved = self
            .solution
            .iter()
            .map(|(&pos, &it)| (pos, it))
            .filter(|(_, it)| !BLANKS.contains(it));
        let is_symbol = |symbol: &char| symbol.is_alphanumeric();
        givens
            .chain(solved)
            .filter_map(|(pos, it)| Some((self.in_grid(pos)?, it)))
            .filter(|it| is_symbol(&it.1))
            .collect()
    }

    fn board(&self) -> Result<(Board, Symbols), String> {
        let [first, last] = self.corners;
        let (rows, columns) = (last.row - first.row + 1, last.column - first.column + 1);
        Board::check_size(rows, columns)?;
        let known = self.known_symbols();
        let regions = Vec::from_iter(self.regions.iter().map(|it| {
            Vec::from_iter(it.iter().filter_map(|&pos| Some(self.in_grid(pos)?.index(columns))))
        }));
        let is_hole = |pos: &Pos| {
            !known.contains_key(pos)
                && !regions.iter().flatten().any(|&it| it == pos.index(columns))
        };
        let holes = self
            .solution
            .keys()
            .filter(|_| !known.is_empty())
            .filter_map(|&pos| self.in_grid(pos))
            .filter(|pos| is_hole(pos))
            .collect();
        let clashes = |(a, one): (&Pos, &char)| {
            known
                .range(..a)
                .any(|(b, other)| one == other && (a.row == b.row || a.column == b.column))
        };
        let is_implied = !self.notes.get("norowcol").is_some_and(Lenient::is_on);
        let has_lines =
            (is_implied || self.has_lines_as_cages(&is_hole)) && !known.iter().any(clashes);
        let is_solved = self.solution.values().any(|it| !BLANKS.contains(it));
        let unit = regions.iter().map(Vec::len).max().unwrap_or(if is_solved {
            2
        } else {
            rows.max(columns)
        });
        let symbols = symbols(&BTreeSet::from_iter(known.into_values()), unit)?;
        Ok((
            Board { rows, columns, numbers: symbols.numbers(), holes, has_lines, regions },
            symbols,
        ))
    }

    /// Whether each row and column of the grid lies in a cage that the app keeps free of repeats.
    fn has_lines_as_cages(&self, is_hole: &impl Fn(&Pos) -> bool) -> bool {
        let cages = self.json["cages"].items().iter().take(MAX_ITEMS);
        let cages = Vec::from_iter(cages.filter(|it| it["unique"].is_on()).map(|cage| {
            BTreeSet::from_iter(positions(&cage["cells"]).filter_map(|pos| self.in_grid(pos)))
        }));
        let [first, last] = self.corners;
        let (rows, columns) = (0..=last.row - first.row, 0..=last.column - first.column);
        let across = rows
            .clone()
            .map(|row| Vec::from_iter(columns.clone().map(|column| Pos { row, column })));
        let down = columns
            .clone()
            .map(|column| Vec::from_iter(rows.clone().map(|row| Pos { row, column })));
        across.chain(down).all(|mut line| {
            line.retain(|pos| !is_hole(pos));
            line.len() < 2 || cages.iter().any(|cage| line.iter().all(|pos| cage.contains(pos)))
        })
    }

    /// What is written in a cell, but is none of the grid's digits, is drawn there.
    fn fill(&self, linked: &mut LinkedPuzzle) {
        let (geometry, first) = (linked.puzzle.geometry(), self.corners[0]);
        let symbols = linked.symbols.clone();
        let digit = |text: &str| symbols.read(text).filter(|&it| it != EMPTY);
        let board = self.json["cells"].items().iter().enumerate();
        for (pos, entry) in board.flat_map(|(row, it)| {
            it.items().iter().enumerate().map(move |(column, it)| (Pos { row, column }, it))
        }) {
            let (cell, text) = (self.cell(pos, geometry), self.givens.get(&pos));
            let spot = linked.spot(
                pos.row as f64 - first.row as f64 + 0.5,
                pos.column as f64 - first.column as f64 + 0.5,
            );
            match (cell.zip(text.and_then(|it| digit(it))), text) {
                (Some((cell, digit)), _) => linked.puzzle.givens[cell] = digit,
                (None, Some(text)) => linked.drawings.push(Drawing {
                    text: text.clone(),
                    width: 0.75,
                    ..Drawing::new(DrawingKind::Text, vec![spot])
                }),
                (None, None) => {}
            }
            let marks = ["centremarks", "pencilMarks"]
                .iter()
                .flat_map(|key| entry[key].items())
                .filter_map(Lenient::text);
            let text = Vec::from_iter(marks.take(MAX_SIZE)).join(" ");
            let has_marks = !text.is_empty() && cell.is_some();
            linked.drawings.extend(
                has_marks.then(|| Drawing { text, ..Drawing::new(DrawingKind::Marks, vec![spot]) }),
            );
        }
        let mut solution: Vec<Digit> = linked.puzzle.givens.clone();
        for (&pos, symbol) in &self.solution {
            if let Some((cell, digit)) = self.cell(pos, geometry).zip(digit(&symbol.to_string())) {
                solution[cell] = digit;
            }
        }
        linked.solution = (solution != linked.puzzle.givens).then_some(solution);
    }
}

/// At least so many, among which are those that are `seen`.
fn symbols(seen: &BTreeSet<char>, least: usize) -> Result<Symbols, String> {
    let places = Option::<Vec<u32>>::from_iter(seen.iter().map(|it| it.to_digit(36)))
        .unwrap_or(vec![u32::MAX]);
    let lowest = u32::from(places.first() != Some(&0));
    let count = places.last().map_or(0, |last| (last - lowest) as usize + 1).max(least).max(2);
    if count <= 10 - lowest as usize {
        Ok(Symbols::Numbers(Scale::counting(lowest as i32, count)))
    } else if count <= least.max(seen.len()).min(MAX_SIZE) {
        Ok(Symbols::sequence(if lowest == 0 { '0' } else { '1' }, count))
    } else if (least.max(2)..=MAX_SIZE).contains(&seen.len()) {
        Ok(Symbols::Characters(seen.iter().copied().collect()))
    } else {
        Err("the link does not say which symbols go into its grid".into())
    }
}
