//! The two languages, and the files that are written in each.

use std::path::Path;

use sudoku::read::{SudokuGrammar, is_ipuz_sudoku};
use syntax::{Diagnostic, Grammar, Outline};
use wordgrid::read::WordgridGrammar;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Language {
    #[default]
    Sudoku,
    Wordgrid,
}

impl Language {
    pub const NAMES: [(&'static str, Language); 2] =
        [("sudoku", Language::Sudoku), ("wordgrid", Language::Wordgrid)];

    pub fn name(self) -> &'static str {
        let (name, _) = Language::NAMES[self as usize];
        name
    }

    /// By a language's name, or by a file's extension.
    pub fn named(name: &str) -> Option<Language> {
        match name.to_ascii_lowercase().as_str() {
            "sudoku" | "sdk" | "sdm" | "ss" | "ipuz" | "opensudoku" => Some(Language::Sudoku),
            "wordgrid" => Some(Language::Wordgrid),
            _ => None,
        }
    }

    pub fn of_file(path: &Path) -> Option<Language> {
        Language::named(path.extension()?.to_str()?)
    }

    /// For a text without a name. A word grid lists its words, or else has hardly anything but letters.
    pub fn of_text(text: &str) -> Language {
        let outline = Outline::new(text, &WordgridGrammar);
        let lists_words = |&chunk| {
            outline.source(text, chunk).directives.iter().any(|it| it.is("words") || it.is("clues"))
        };
        let bare = text.lines().filter(|line| !line.contains([':', '/', '#'])).flat_map(str::chars);
        let count = |test: fn(&char) -> bool| bare.clone().filter(test).count();
        let is_lettered =
            count(|c| c.is_alphabetic()) > 4 * count(|c| c.is_numeric() || "._-*?".contains(*c));
        if is_lettered || outline.chunks.iter().any(lists_words) {
            Language::Wordgrid
        } else {
            Language::Sudoku
        }
    }

    /// Whether its extension is ipuz's, which also serves for crosswords and other puzzles.
    pub fn is_shared_format(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ipuz"))
    }

    /// For a file that nobody has named, and that is passed over unless it is one of ours.
    pub fn of_found_file(path: &Path, read: impl FnOnce() -> Option<String>) -> Option<Language> {
        let is_ours = || read().is_some_and(|text| is_ipuz_sudoku(&text));
        Language::of_file(path).filter(|_| !Language::is_shared_format(path) || is_ours())
    }

    pub(super) fn grammar(self) -> &'static dyn Grammar {
        match self {
            Language::Sudoku => &SudokuGrammar,
            Language::Wordgrid => &WordgridGrammar,
        }
    }

    /// Cuts a text into chunks, or says why it is not read at all.
    pub(super) fn outline(self, text: &str) -> Result<Outline, Diagnostic> {
        let grammar = self.grammar();
        match syntax::foreign::recognise(text).filter(|_| !grammar.has_own_format(text)) {
            Some(refusal) => Err(refusal),
            None => Outline::new(text, grammar).within_limits(text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_without_a_name_tells_its_language() {
        for text in ["C A T\nD O G\n\ncat\ndog", "apple\npear", "1 2\n3 4\nwords: 12"] {
            assert_eq!(Language::of_text(text), Language::Wordgrid, "{text}");
        }
        let link = "https://sudokupad.app/fpuzN4Igzglg";
        for text in ["Monday\n12..\n34..\n....\n....", "WO..\nRD..\n....\n....", link, ""] {
            assert_eq!(Language::of_text(text), Language::Sudoku, "{text}");
        }
    }
}
