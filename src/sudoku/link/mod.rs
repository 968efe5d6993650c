//! SudokuPad and f-puzzles links: JSON, compressed with lz-string.

mod export;
mod import;
mod payload;
#[cfg(test)]
mod tests;

pub(crate) use self::payload::is_link;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::read::SudokuGrammar;
use super::{Digit, Drawing, Puzzle, Rules, Symbols, write};
use crate::base::prose;
use crate::syntax::{Grammar, instructions};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Site {
    SudokuPad,
    FPuzzles,
}

/// A puzzle with all else that a link carries.
#[derive(Clone, Debug)]
pub(crate) struct LinkedPuzzle {
    pub(crate) puzzle: Puzzle,
    pub(crate) title: Option<String>,
    pub(crate) author: Option<String>,
    /// The rules in the setter's own words. Without them, a link has generated ones.
    pub(crate) instructions: Option<String>,
    pub(crate) drawings: Vec<Drawing>,
    pub(crate) solution: Option<Vec<Digit>>,
}

pub(crate) fn export(shared: &LinkedPuzzle, site: Site) -> Result<String, String> {
    let shared =
        LinkedPuzzle { puzzle: export::with_marks_as_rules(&shared.puzzle), ..shared.clone() };
    let json =
        serde_json::to_string(&export::document(&shared)?).map_err(|error| error.to_string())?;
    let payload = lz_str::compress_to_base64(json.as_str());
    Ok(match site {
        Site::FPuzzles => format!("https://www.f-puzzles.com/?load={payload}"),
        // Editors decode a link on its way out, and in a query a bare `+` would become a space.
        Site::SudokuPad => {
            format!("https://sudokupad.app/fpuz{}", utf8_percent_encode(&payload, NON_ALPHANUMERIC))
        }
    })
}

pub(crate) fn import(link: &str) -> Result<LinkedPuzzle, String> {
    let json = serde_json::from_str(&payload::unpack(link)?)
        .map_err(|error| format!("the link is damaged or cut short: {error}"))?;
    import::puzzle(json)
}

impl LinkedPuzzle {
    /// As `.sudoku` text.
    pub(crate) fn text(&self) -> String {
        let mut text = String::new();
        for (name, value) in [("title", &self.title), ("author", &self.author)] {
            if let Some(value) = value {
                text += &format!("{name}: {}\n", one_line(value).trim());
            }
        }
        if let Some(words) = &self.instructions {
            text += &instructions::directive(words.lines().map(one_line), SudokuGrammar.keywords());
        }
        if !text.is_empty() {
            text.push('\n');
        }
        text += &write::section(&self.puzzle);
        if !self.drawings.is_empty() {
            text += &format!("\n{}\n", prose::join(self.drawings.iter().map(write::drawing), "\n"));
        }
        if let Some(solution) = &self.solution {
            let symbols = Symbols::usual(self.puzzle.size());
            text += &format!("\nsolution: {}\n", write::flat(solution, &symbols));
        }
        text
    }
}

/// The sites show every digit as a number, whatever the file's symbols are.
fn generated_rules(rules: &Rules) -> String {
    write::rules_in_words(rules, &Symbols::Numbers { first: 1, size: rules.size as u8 }).join("\n")
}

fn one_line(text: &str) -> String {
    text.chars().map(|c| if c.is_whitespace() { ' ' } else { prose::printable(c) }).collect()
}
