//! SudokuMaker's JSON, which lists its constraints as elements with a numbered type.

mod cosmetics;
mod elements;
mod fog;
mod negatives;
mod places;
mod table;
#[cfg(test)]
mod tests;

use base::prose;
use serde_json::Value;

use self::table::{GIVENS, REGIONS, ROWS_AND_COLUMNS};
use super::board::Board;
use super::imported::one_line;
use super::json::Lenient;
use super::{LinkedPuzzle, MAX_ITEMS, UNCHECKED};
use crate::{Digit, EMPTY, MAX_SIZE, Places, Puzzle, Rules, Scale};

/// So many elements that are switched off are written out, each in so many lines.
const MAX_MENTIONS: usize = 40;
const MAX_LINES: usize = 200;

/// The puzzle so far, and what an element needs to know of the others.
struct Importer<'a> {
    linked: LinkedPuzzle,
    /// Those that are switched on.
    elements: &'a [&'a Value],
    /// The names of the rules that are not understood.
    unread: Vec<String>,
}

/// An error says what is wrong with an element.
type Outcome<T = ()> = Result<T, String>;

pub(super) fn import(json: &Value) -> Result<LinkedPuzzle, String> {
    let puzzle = [&json["puzzle"], &json["sudoku"]].into_iter().find(|it| it.is_object());
    let puzzle = puzzle.ok_or("the link holds no puzzle")?;
    let all = puzzle["constraints"].items();
    if all.len() > MAX_ITEMS {
        return Err(format!("the link has more than {MAX_ITEMS} constraints"));
    }
    let elements = &Vec::from_iter(all.iter().filter(|it| !it["disabled"].is_on()));
    let mut linked = board(puzzle, elements)?.into_puzzle();
    fill(&mut linked, puzzle)?;
    (linked.title, linked.author) = (puzzle["name"].text(), puzzle["author"].text());
    linked.instructions = puzzle["comment"].text();
    let mut importer = Importer { linked, elements, unread: Vec::new() };
    let mut mentions = 0;
    for element in all {
        if !element["disabled"].is_on() {
            importer.add(element)?;
            continue;
        }
        mentions += 1;
        let details =
            if mentions > MAX_MENTIONS { Vec::new() } else { importer.set_aside(element) };
        let lines = [format!("Switched off: {}", name(element))].into_iter().chain(details);
        importer.linked.lines.push(prose::join(lines.map(|line| format!("# {line}")), "\n"));
    }
    let Importer { mut linked, unread, .. } = importer;
    linked.fog = fog::read(elements, linked.puzzle.geometry());
    if !unread.is_empty() {
        let names = prose::and(unread.iter().map(|name| format!("“{name}”")));
        linked.unchecked = Some(format!("{} {names}.", UNCHECKED.replace('.', ":")));
    }
    Ok(linked)
}

fn board(puzzle: &Value, elements: &[&Value]) -> Result<Board, String> {
    let size = puzzle["size"].index().unwrap_or(9);
    let [rows, columns] = ["height", "width"].map(|key| puzzle[key].index().unwrap_or(size));
    Board::check_size(rows, columns)?;
    let lowest = puzzle["minDigit"].integer().unwrap_or(1);
    let highest = puzzle["maxDigit"].integer().unwrap_or(size as i32);
    let numbers = Scale::new((lowest..=highest).take(MAX_SIZE + 1)).filter(|it| it.count() > 1);
    let numbers = numbers.ok_or(format!(
        "the link's digits go from {lowest} to {highest}, but there must be 2 to {MAX_SIZE} of them"
    ))?;
    let of_type = |wanted: u32| elements.iter().filter(move |it| it["type"] == wanted);
    let has_lines =
        puzzle["type"] != "custom" || of_type(ROWS_AND_COLUMNS).any(|it| !it["areas"].is_array());
    let regions =
        of_type(REGIONS).next().map_or(Vec::new(), |it| places::regions(it, rows * columns));
    Ok(Board { rows, columns, numbers, holes: Places::default(), has_lines, regions })
}

/// The setter's own entries are the solution, if they fill the grid.
fn fill(linked: &mut LinkedPuzzle, puzzle: &Value) -> Outcome {
    let geometry = linked.puzzle.geometry();
    let mut entries = vec![EMPTY; geometry.area()];
    for (cell, entry) in puzzle["cells"].items().iter().enumerate().take(geometry.area()) {
        let digit = entry["value"].integer().and_then(|it| geometry.numbers.digit(it));
        entries[cell] = digit.unwrap_or(EMPTY);
        if entry["given"].is_on() && !entry["value"].is_null() {
            linked.puzzle.givens[cell] = digit
                .ok_or(format!("the given in {} is not a digit of its grid", geometry.pos(cell)))?;
        }
    }
    let stated = &puzzle["export"]["sudokuPad"]["solution"];
    let stated = stated
        .text()
        .or_else(|| stated.as_object()?.values().filter_map(Lenient::text).max_by_key(String::len));
    let read = |symbol: char| {
        symbol.to_digit(36).and_then(|it| geometry.numbers.digit(it as i32)).unwrap_or(EMPTY)
    };
    let stated = stated
        .map(|it| Vec::from_iter(it.trim().chars().map(read)))
        .filter(|it: &Vec<Digit>| it.len() == geometry.area());
    let is_solved = !entries.contains(&EMPTY) && linked.puzzle.empty_cells().next().is_some();
    linked.solution = stated.or(is_solved.then_some(entries));
    Ok(())
}

fn name(element: &Value) -> String {
    let own = element["name"].text().or_else(|| element["definition"]["name"].text());
    let usual = || {
        table::kind(element)
            .map_or(format!("type {}", element["type"].integer().unwrap_or(-1)), |it| it.0.into())
    };
    prose::excerpt(one_line(&own.unwrap_or_else(usual)).replace(['#', '/'], " ").trim())
}

impl Importer<'_> {
    fn add(&mut self, element: &Value) -> Outcome {
        let kind = table::kind(element);
        // A constraint that the solver is told to ignore is there for its look, and means something else.
        if kind.is_none_or(|(_, read)| read.is_none()) || element["solverIgnored"].is_on() {
            self.unread.push(name(element));
        }
        let Some((_, Some(read))) = kind else { return Ok(()) };
        read(self, element)
            .map_err(|why| format!("the link's “{}” cannot be imported: {why}", name(element)))?;
        match self.linked.lines.len().max(self.linked.drawings.len()) {
            ..=MAX_ITEMS => Ok(()),
            _ => Err(format!("the link has more than {MAX_ITEMS} constraints or drawings")),
        }
    }

    /// The lines that an element would have, if it were switched on.
    fn set_aside(&mut self, element: &Value) -> Vec<String> {
        let (puzzle, geometry) = (&self.linked.puzzle, self.geometry());
        if element["type"] == GIVENS {
            let number = |cell: usize| geometry.numbers.number(puzzle.givens[cell]);
            let line = |cell| format!("digits {}: {}", number(cell), geometry.pos(cell));
            let lines = puzzle.given_cells().map(line).collect();
            self.linked.puzzle.givens.fill(EMPTY);
            return lines;
        }
        let linked = LinkedPuzzle::new(Puzzle::blank(Rules::classic(geometry)));
        let mut apart = Importer { linked, elements: self.elements, unread: Vec::new() };
        // Whatever is wrong with it does not bear on the puzzle.
        let _ = apart.add(element);
        apart.linked.fog = fog::read(&[element], geometry);
        let rules = apart.linked.puzzle.rules.constraints.iter();
        let rules = rules.map(|it| format!("rules: {}", it.family.0));
        let below = apart.linked.paragraphs().concat();
        rules
            .chain(below.iter().flat_map(|it| it.lines().map(String::from)))
            .take(MAX_LINES)
            .collect()
    }
}
