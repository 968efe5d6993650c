//! SudokuPad and f-puzzles links: JSON, compressed with lz-string.

mod export;
mod import;
mod payload;
#[cfg(test)]
mod tests;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Digit, Puzzle, Symbols, write};
use crate::base::prose;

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
    /// The rules in words.
    pub(crate) ruleset: Option<String>,
    pub(crate) solution: Option<Vec<Digit>>,
}

pub(crate) fn export(shared: &LinkedPuzzle, site: Site) -> Result<String, String> {
    let json =
        serde_json::to_string(&export::document(shared)?).map_err(|error| error.to_string())?;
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
        for line in self.ruleset.as_deref().unwrap_or_default().lines() {
            text += format!("# {}", one_line(line)).trim_end();
            text.push('\n');
        }
        if !text.is_empty() {
            text.push('\n');
        }
        text += &write::section(&self.puzzle);
        if let Some(solution) = &self.solution {
            let symbols = Symbols::usual(self.puzzle.size());
            text += &format!("\nsolution: {}\n", write::flat(solution, &symbols));
        }
        text
    }
}

fn one_line(text: &str) -> String {
    text.chars().map(|c| if c.is_whitespace() { ' ' } else { prose::printable(c) }).collect()
}
