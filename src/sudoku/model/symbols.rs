//! How the digits of a grid are written.

use std::sync::Arc;

use base::Phrase;
use unicode_normalization::UnicodeNormalization;

use super::{Digit, Digits, EMPTY};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symbols {
    /// One character for each digit, in order of value.
    Characters(Arc<[char]>),
    /// Decimal numbers, of which the lowest is `first`.
    Numbers { first: u8, size: u8 },
}

impl Symbols {
    /// 1 to 9, and then letters.
    pub fn usual(size: usize) -> Symbols {
        match size {
            ..=9 => Symbols::Numbers { first: 1, size: size as u8 },
            _ => Symbols::sequence('1', size),
        }
    }

    /// `size` characters of `0-9A-Z`, from `first` on.
    pub(crate) fn sequence(first: char, size: usize) -> Symbols {
        let all = ('0'..='9').chain('A'..='Z');
        Symbols::Characters(all.skip_while(|&c| c != first).take(size).collect())
    }

    pub fn size(&self) -> usize {
        match self {
            Symbols::Characters(characters) => characters.len(),
            Symbols::Numbers { size, .. } => usize::from(*size),
        }
    }

    pub fn lowercase(&self) -> Symbols {
        match self {
            Symbols::Characters(all) => {
                Symbols::Characters(all.iter().map(char::to_ascii_lowercase).collect())
            }
            numbers => numbers.clone(),
        }
    }

    /// The digit that a cell's text stands for, or [`EMPTY`]. None if it is no symbol.
    pub fn read(&self, cell: &str) -> Option<Digit> {
        // Numeric libraries write whole numbers as `5.0`.
        let cell = cell.strip_suffix(".0").filter(|it| !it.is_empty()).unwrap_or(cell);
        let digit = match self {
            Symbols::Characters(all) => read_character(cell, all),
            Symbols::Numbers { first, size } => read_number(cell, *first, *size),
        };
        let digit = digit.or_else(|| is_empty_cell(cell).then_some(EMPTY));
        // Keyboards for Japanese and Chinese type digits, letters and dots at full width.
        let narrow = || Some(String::from_iter(cell.nfkc())).filter(|narrow| narrow != cell);
        digit.or_else(|| self.read(&narrow()?))
    }

    pub fn name(&self, digit: Digit) -> String {
        match self {
            Symbols::Characters(all) => all[usize::from(digit) - 1].to_string(),
            Symbols::Numbers { first, .. } => (digit - 1 + first).to_string(),
        }
    }

    pub fn names(&self, digits: Digits) -> impl Iterator<Item = String> {
        digits.iter().map(|digit| self.name(digit))
    }

    /// Says what those of `digits` count as that are not written as their value: "A counts as 10".
    pub fn values(&self, digits: Digits) -> Option<Phrase> {
        let disguised = digits.iter().filter(|&digit| self.name(digit) != digit.to_string());
        let clauses = Vec::from_iter(disguised.enumerate().map(|(index, digit)| {
            let clause = if index == 0 { "{0} counts as {1}" } else { "{0} as {1}" };
            Phrase::with(clause, [self.name(digit), digit.to_string()].map(Phrase::Verbatim))
        }));
        (!clauses.is_empty()).then(|| Phrase::and(clauses))
    }

    /// The value of a `symbols:` directive that names these.
    pub fn declaration(&self) -> String {
        self.names(Digits::all(self.size())).collect::<Vec<_>>().join(self.separator())
    }

    /// What keeps one symbol apart from the next in a row of them.
    pub fn separator(&self) -> &'static str {
        if self.width() > 1 { " " } else { "" }
    }

    /// The length of the longest symbol.
    pub fn width(&self) -> usize {
        self.name(self.size() as Digit).chars().count()
    }
}

fn read_character(cell: &str, symbols: &[char]) -> Option<Digit> {
    let c = only_char(cell)?;
    // Beside capitals that run up to X, a small x is still an empty cell.
    let is_other_case = |symbol: &char| c != 'x' && symbol.to_lowercase().eq(c.to_lowercase());
    let exact = symbols.iter().position(|&symbol| symbol == c);
    let index = exact.or_else(|| symbols.iter().position(is_other_case))?;
    Some(index as Digit + 1)
}

fn read_number(cell: &str, first: u8, size: u8) -> Option<Digit> {
    if cell.starts_with('+') {
        return None;
    }
    let index = cell.parse::<u8>().ok()?.checked_sub(first)?;
    if index < size { Some(index + 1) } else { None }
}

fn only_char(text: &str) -> Option<char> {
    let mut chars = text.chars();
    let first = chars.next()?;
    chars.next().is_none().then_some(first)
}

/// A character that stands for an empty cell, unless it is one of the symbols.
pub fn is_blank(c: char) -> bool {
    matches!(c, '.' | '0' | '_' | '-' | '*' | 'x' | 'X' | '·' | '・')
}

fn is_empty_cell(cell: &str) -> bool {
    only_char(cell).is_some_and(is_blank)
        || cell.chars().all(syntax::is_space)
        || matches!(
            cell,
            ".." | "--" | "__" | "00" | "-1" | "null" | "None" | "nil" | "NaN" | "nan"
        )
}
