//! SudokuPad and f-puzzles links: JSON, compressed with lz-string.

mod export;
mod import;
mod looks;
mod markup;
mod metadata;
mod payload;
#[cfg(test)]
mod tests;

use base::prose;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use syntax::{Grammar, author, instructions};

pub use self::payload::is_link;
use super::f_puzzles::Scalar;
use super::read::SudokuGrammar;
use super::{Digit, Drawing, Geometry, Puzzle, Rules, Scale, Symbols, write};

/// What `unchecked:` says when the rule is not known. Solvers may get to read it.
pub const UNCHECKED: &str = "This puzzle has a rule that its constraints do not state.";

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

    fn symbol(self, digit: Digit, highest: usize) -> Scalar {
        Scalar::number_or_text(&self.symbols(highest).name(digit))
    }
}

/// A puzzle with all else that a link carries.
#[derive(Clone, Debug)]
pub struct LinkedPuzzle {
    pub puzzle: Puzzle,
    pub title: Option<String>,
    pub author: Option<String>,
    /// The rules in the setter's own words. Without them, a link has generated ones.
    pub instructions: Option<String>,
    /// A rule that its constraints do not state.
    pub unchecked: Option<String>,
    pub drawings: Vec<Drawing>,
    pub solution: Option<Vec<Digit>>,
}

pub fn export(linked: &LinkedPuzzle, site: Site) -> Result<String, String> {
    let document = export::document(linked, site)?;
    let json = serde_json::to_string(&document).map_err(|error| error.to_string())?;
    let payload = lz_str::compress_to_base64(json.as_str());
    Ok(match site {
        Site::FPuzzles => format!("https://www.f-puzzles.com/?load={payload}"),
        // Editors decode a link on its way out, and in a query a bare `+` would become a space.
        Site::SudokuPad => {
            let payload = utf8_percent_encode(&payload, NON_ALPHANUMERIC);
            // The app takes no letters until its letter tool is switched on.
            let settings =
                if linked.puzzle.geometry().highest() > 9 { "?setting-toolletter=1" } else { "" };
            format!("https://sudokupad.app/fpuz{payload}{settings}")
        }
    })
}

pub fn import(link: &str) -> Result<LinkedPuzzle, String> {
    let json = serde_json::from_str(&payload::unpack(link)?)
        .map_err(|error| format!("the link is damaged or cut short: {error}"))?;
    import::puzzle(json)
}

impl LinkedPuzzle {
    /// As `.sudoku` text.
    pub fn text(&self) -> String {
        let mut text = String::new();
        if let Some(title) = &self.title {
            text += &format!("title: {}\n", one_line(title).trim());
        }
        if let Some(name) = &self.author {
            text += &author::directive(one_line(name).trim());
        }
        if let Some(words) = &self.instructions {
            text += &instructions::directive(words.lines().map(one_line), SudokuGrammar.keywords());
        }
        if let Some(rule) = &self.unchecked {
            text += &format!("unchecked: {}\n", one_line(rule));
        }
        if !text.is_empty() {
            text.push('\n');
        }
        text += &write::section(&self.puzzle);
        if !self.drawings.is_empty() {
            text += &format!("\n{}\n", prose::join(self.drawings.iter().map(write::drawing), "\n"));
        }
        if let Some(solution) = &self.solution {
            let symbols = Symbols::usual(self.puzzle.geometry().highest());
            text +=
                &format!("\nsolution: {}\n", write::flat(&self.puzzle.filled(solution), &symbols));
        }
        text
    }
}

/// A link has its site's symbols, whatever the file's are.
fn generated_rules(rules: &Rules, unchecked: Option<&str>, site: Site) -> String {
    let geometry =
        Geometry { numbers: Scale::counting(1, rules.geometry.highest()), ..rules.geometry };
    let shifted = (geometry != rules.geometry).then(|| Rules::bare(geometry, rules.hidden.clone()));
    let shifted = shifted.map(|it| it.with_constraints(rules.constraints.clone()));
    let stated = looks::reworded(prose::join(
        write::rules_in_words(
            shifted.as_deref().unwrap_or(rules),
            &site.symbols(rules.geometry.highest()),
        ),
        "\n",
    ));
    prose::join([stated.as_str()].into_iter().chain(unchecked), "\n")
}

fn one_line(text: &str) -> String {
    text.chars().map(|c| if c.is_whitespace() { ' ' } else { prose::printable(c) }).collect()
}
