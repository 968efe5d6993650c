//! Links that hold a puzzle. Most are JSON, compressed with lz-string.
//!
//! Each format has a folder, with its own table of what our families are called there. All of them
//! import a [`LinkedPuzzle`], which `imported` writes as text and reads back. Our own links also carry
//! their `source`.

mod board;
mod f_puzzles;
mod fog;
mod imported;
mod json;
mod looks;
mod markup;
mod payload;
mod source;
mod sudokumaker;
mod sudokupad;
#[cfg(test)]
mod tests;

use base::{Budget, Phrase, prose};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::Value;

pub use self::imported::{Imported, leads_to};
pub use self::source::source_text;
use crate::sites::{self, Format};
pub use crate::sites::{holds_puzzle, is_link};
use crate::variants::{self, DIGITS};
use crate::{Constraint, Digit, Drawing, Fog, Geometry, Puzzle, Rules, Scale, Symbols, write};

/// What `unchecked:` says when the rule is not known. Solvers may get to read it.
pub const UNCHECKED: &str = "This puzzle has a rule that its constraints do not state.";
const DAMAGED: &str = "the link is damaged or cut short";
/// A link can have so many drawings, and as many constraints.
const MAX_ITEMS: usize = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    SudokuPad,
    FPuzzles,
}

impl Site {
    /// A cell in SudokuPad holds one character, so there the digits above 9 are letters.
    fn symbols(self, highest: usize) -> Symbols {
        match self {
            Site::SudokuPad => Symbols::usual(highest),
            Site::FPuzzles => Symbols::Numbers(Scale::counting(1, highest)),
        }
    }
}

/// A puzzle with all else that a link carries.
#[derive(Clone, Debug)]
pub struct LinkedPuzzle {
    pub puzzle: Puzzle,
    pub symbols: Symbols,
    pub title: Option<String>,
    pub author: Option<String>,
    /// The rules in the setter's own words. Without them, a link has generated ones.
    pub instructions: Option<String>,
    /// A rule that its constraints do not state.
    pub unchecked: Option<String>,
    pub drawings: Vec<Drawing>,
    pub fog: Option<Fog>,
    /// A cell that a link leaves out of it is empty.
    pub solution: Option<Vec<Digit>>,
    /// The grid and the directives as the setter has written them.
    pub source: Option<String>,
    /// What an import has written down, and not made into constraints of the `puzzle`.
    pub lines: Vec<String>,
}

impl LinkedPuzzle {
    pub fn new(puzzle: Puzzle) -> LinkedPuzzle {
        LinkedPuzzle {
            symbols: Symbols::suited_to(puzzle.geometry().numbers),
            puzzle,
            title: None,
            author: None,
            instructions: None,
            unchecked: None,
            drawings: Vec::new(),
            fog: None,
            solution: None,
            source: None,
            lines: Vec::new(),
        }
    }

    /// A sentence for a solver who sees other symbols than those that the setter writes about.
    fn stand_ins(&self, shown: &Symbols) -> Option<String> {
        let names = |digit| (self.symbols.name(digit), shown.name(digit));
        let pairs = self.puzzle.geometry().digits().iter().map(names).filter(|(own, it)| own != it);
        let pairs = Vec::from_iter(pairs.map(|(own, it)| format!("{own} as {it}")));
        (!pairs.is_empty()).then(|| format!("Enter {}.", prose::and(pairs)))
    }

    /// The rules for a solver who sees these symbols.
    fn rules_for(&self, site: Site, symbols: &Symbols) -> String {
        let rules = &self.puzzle.rules;
        let words = match &self.instructions {
            Some(words) => {
                let mut required = variants::unmarked_rules(rules);
                let stand_ins = self.stand_ins(symbols).map(Phrase::Verbatim);
                required.extend(stand_ins.or_else(|| write::symbol_values(rules, symbols)));
                write::instructions(words, &required).to_string()
            }
            None => {
                let renumbered = (site == Site::FPuzzles).then(|| from_one(rules)).flatten();
                let stated = write::rules_in_words(renumbered.as_ref().unwrap_or(rules), symbols);
                let stated = looks::reworded(prose::join(stated, "\n"));
                let fog = self.fog.as_ref().map(|_| "Fog hides some clues. Correct digits clear it, and there is no need to guess.");
                prose::join(
                    [stated.as_str()].into_iter().chain(fog).chain(self.unchecked.as_deref()),
                    "\n",
                )
            }
        };
        match site {
            Site::SudokuPad => markup::escape(&words),
            Site::FPuzzles => words,
        }
    }
}

/// The same rules with digits that count from 1, unless they do already.
fn from_one(rules: &Rules) -> Option<std::sync::Arc<Rules>> {
    let geometry =
        Geometry { numbers: Scale::counting(1, rules.geometry.highest()), ..rules.geometry };
    let bare = (geometry != rules.geometry).then(|| Rules::bare(geometry, rules.hidden.clone()))?;
    Some(bare.with_constraints(rules.constraints.clone()))
}

/// SudokuPad gets the f-puzzles format wherever that holds the puzzle, since more programs read it.
pub fn export(linked: &LinkedPuzzle, site: Site) -> Result<String, String> {
    let shown = &LinkedPuzzle { puzzle: with_marks_as_rules(&linked.puzzle), ..linked.clone() };
    let (prefix, mut json) = match (site, f_puzzles::export(shown, site)) {
        (Site::FPuzzles, json) => ("load=", json?),
        (_, Ok(json)) if f_puzzles::is_faithful(shown) => ("fpuz", json),
        _ => ("scl", sudokupad::export(shown)),
    };
    source::seal(linked, &mut json);
    let payload = lz_str::compress_to_base64(json.to_string().as_str());
    Ok(match site {
        Site::FPuzzles => format!("https://www.f-puzzles.com/?{prefix}{payload}"),
        // Editors decode a link on its way out, and in a query a bare `+` would become a space.
        Site::SudokuPad => {
            let payload = utf8_percent_encode(&payload, NON_ALPHANUMERIC);
            // The app takes no letters until its letter tool is switched on.
            let has_letters = matches!(
                sudokupad::symbols(linked.puzzle.geometry().numbers),
                Symbols::Characters(_)
            );
            let settings = if has_letters { "?setting-toolletter=1" } else { "" };
            format!("https://sudokupad.app/{prefix}{payload}{settings}")
        }
    })
}

/// Pencil marks restrict their cells, so a link shows them as `digits` constraints.
fn with_marks_as_rules(puzzle: &Puzzle) -> Puzzle {
    let (rules, numbers) = (&puzzle.rules, puzzle.geometry().numbers);
    let restricted = puzzle.marked_cells().filter(|&(_, marks)| marks != numbers.digits());
    let choices = restricted.map(|(cell, marks)| {
        Constraint::new(DIGITS.id(), marks.iter().map(|it| numbers.number(it)), vec![vec![cell]])
    });
    let constraints: Vec<_> = rules.constraints.iter().cloned().chain(choices).collect();
    if constraints.len() == rules.constraints.len() {
        return puzzle.without_marks();
    }
    // They are only written down, so they need not be lowered.
    Puzzle::new(rules.with_unchecked(constraints), puzzle.givens.clone())
}

/// A link's puzzle. It is marked as unchecked if its constraints do not lead to the setter's solution.
pub fn import(link: &str, budget: &Budget) -> Result<Imported, String> {
    let link = link.trim().replace(['\r', '\n'], "");
    let link = percent_decode_str(&link).decode_utf8_lossy();
    let (format, payload) = sites::payload(&link)?;
    let mut json = match format {
        Format::Compact => return Imported::from(sudokupad::compact(payload)?).settled(budget),
        Format::SudokuPad => sudokupad::parse(&payload::unpack(payload)?)?,
        Format::FPuzzles | Format::SudokuMaker => parse(&payload::unpack(payload)?)?,
    };
    if let Some(own) = source::unseal(&mut json).and_then(|it| it.judged(budget)) {
        return Ok(own);
    }
    Imported::from(read(json, format)?).settled(budget)
}

fn parse(json: &str) -> Result<Value, String> {
    let json: Value = serde_json::from_str(json).map_err(|error| format!("{DAMAGED}: {error}"))?;
    if json.is_object() { Ok(json) } else { Err("the link holds no puzzle".into()) }
}

fn read(json: Value, format: Format) -> Result<LinkedPuzzle, String> {
    match format {
        // A payload without its address may be of any format.
        _ if json.get("formatVersion").is_some() => sudokumaker::import(&json),
        Format::SudokuMaker => sudokumaker::import(&json),
        Format::FPuzzles => f_puzzles::import(json),
        _ => sudokupad::import(&json),
    }
}
