//! How the digits of a grid are written.

use std::sync::Arc;

use super::{Digit, Digits};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Symbols {
    /// One character for each digit, in order of value.
    Characters(Arc<[char]>),
    /// Decimal numbers, of which the lowest is `first`.
    Numbers { first: u8, size: u8 },
}

impl Symbols {
    /// 1 to 9, and then letters.
    pub(crate) fn usual(size: usize) -> Symbols {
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

    pub(crate) fn size(&self) -> usize {
        match self {
            Symbols::Characters(characters) => characters.len(),
            Symbols::Numbers { size, .. } => usize::from(*size),
        }
    }

    pub(crate) fn lowercase(&self) -> Symbols {
        match self {
            Symbols::Characters(all) => {
                Symbols::Characters(all.iter().map(char::to_ascii_lowercase).collect())
            }
            numbers => numbers.clone(),
        }
    }

    /// The digit that a cell's text stands for: 0 if it is empty, and none if it is no symbol.
    pub(crate) fn read(&self, cell: &str) -> Option<Digit> {
        // Numeric libraries write whole numbers as `5.0`.
        let cell = cell.strip_suffix(".0").filter(|it| !it.is_empty()).unwrap_or(cell);
        let digit = match self {
            Symbols::Characters(all) => only_char(cell).and_then(|c| {
                let exact = all.iter().position(|&symbol| symbol == c);
                // Beside capitals that run up to X, a small x is still an empty cell.
                let other_case =
                    |symbol: &char| c != 'x' && symbol.to_lowercase().eq(c.to_lowercase());
                exact.or_else(|| all.iter().position(other_case)).map(|index| index as Digit + 1)
            }),
            Symbols::Numbers { first, size } => {
                let number = cell.parse::<u8>().ok().filter(|_| !cell.starts_with('+'));
                number.and_then(|it| it.checked_sub(*first)).filter(|it| it < size).map(|it| it + 1)
            }
        };
        digit.or_else(|| is_empty_cell(cell).then_some(0))
    }

    pub(crate) fn name(&self, digit: Digit) -> String {
        match self {
            Symbols::Characters(all) => all[usize::from(digit) - 1].to_string(),
            Symbols::Numbers { first, .. } => (digit - 1 + first).to_string(),
        }
    }

    pub(crate) fn names(&self, digits: Digits) -> impl Iterator<Item = String> {
        digits.iter().map(|digit| self.name(digit))
    }

    /// The value of a `symbols:` directive that names these.
    pub(crate) fn declaration(&self) -> String {
        let separator = if self.width() > 1 { " " } else { "" };
        self.names(Digits::all(self.size())).collect::<Vec<_>>().join(separator)
    }

    /// The length of the longest symbol.
    pub(crate) fn width(&self) -> usize {
        self.name(self.size() as Digit).chars().count()
    }
}

fn only_char(text: &str) -> Option<char> {
    let mut chars = text.chars();
    chars.next().filter(|_| chars.next().is_none())
}

/// A character that stands for an empty cell, unless it is one of the symbols.
pub(super) fn is_blank(c: char) -> bool {
    matches!(c, '.' | '0' | '_' | '-' | '*' | 'x' | 'X' | '·')
}

fn is_empty_cell(cell: &str) -> bool {
    only_char(cell).is_some_and(is_blank)
        || cell.chars().all(crate::syntax::is_space)
        || matches!(cell, ".." | "--" | "__" | "00" | "null" | "None" | "nil" | "NaN" | "nan")
}
