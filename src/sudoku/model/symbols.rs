//! How the digits of a grid are written.

use std::sync::Arc;

use base::Phrase;
use unicode_normalization::UnicodeNormalization;

use super::{Digit, Digits, EMPTY, Scale};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symbols {
    /// One character for each digit, in order of value.
    Characters(Arc<[char]>),
    /// Each digit is written as its number.
    Numbers(Scale),
}

impl Symbols {
    /// 1 to 9, and then letters.
    pub fn usual(size: usize) -> Symbols {
        match size {
            ..=9 => Symbols::Numbers(Scale::counting(1, size)),
            _ => Symbols::sequence('1', size),
        }
    }

    /// The usual ones for the numbers from 1, and otherwise the numbers themselves.
    pub fn suited_to(numbers: Scale) -> Symbols {
        if numbers.is_plain() { Symbols::usual(numbers.count()) } else { Symbols::Numbers(numbers) }
    }

    /// `size` characters of `0-9A-Z`, from `first` on.
    pub(crate) fn sequence(first: char, size: usize) -> Symbols {
        let all = ('0'..='9').chain('A'..='Z');
        Symbols::Characters(all.skip_while(|&c| c != first).take(size).collect())
    }

    pub fn size(&self) -> usize {
        match self {
            Symbols::Characters(characters) => characters.len(),
            Symbols::Numbers(scale) => scale.count(),
        }
    }

    /// What they count as, unless the puzzle says otherwise. A numeral counts as itself, and any other
    /// symbol as the next number that is free.
    pub fn numbers(&self) -> Scale {
        let all = match self {
            Symbols::Numbers(scale) => return *scale,
            Symbols::Characters(all) => all,
        };
        let numeral = |c: &char| c.to_digit(10).map(|it| it as i32);
        let (mut taken, mut last) = (Vec::from_iter(all.iter().filter_map(numeral)), 0);
        let number = |symbol| {
            let free = (last + 1..).find(|it| !taken.contains(it));
            last = numeral(symbol).or(free).unwrap_or(0);
            taken.push(last);
            last
        };
        Scale::new(all.iter().map(number)).expect("a grid has few symbols")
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
            Symbols::Numbers(scale) => read_number(cell, *scale),
        };
        let digit = digit.or_else(|| is_empty_cell(cell).then_some(EMPTY));
        // Keyboards for Japanese and Chinese type digits, letters and dots at full width.
        let narrow = || Some(String::from_iter(cell.nfkc())).filter(|narrow| narrow != cell);
        digit.or_else(|| self.read(&narrow()?))
    }

    pub fn name(&self, digit: Digit) -> String {
        match self {
            Symbols::Characters(all) => all[usize::from(digit) - 1].to_string(),
            Symbols::Numbers(scale) => scale.number(digit).to_string(),
        }
    }

    pub fn names(&self, digits: Digits) -> impl Iterator<Item = String> {
        digits.iter().map(|digit| self.name(digit))
    }

    /// Says what those of `digits` count as that are not written as their value: "A counts as 10".
    pub fn values(&self, digits: Digits, scale: Scale) -> Option<Phrase> {
        let written = |digit| [self.name(digit), scale.number(digit).to_string()];
        let disguised = digits.iter().map(written).filter(|[symbol, number]| symbol != number);
        let clauses = Vec::from_iter(disguised.enumerate().map(|(index, both)| {
            let clause = if index == 0 { "{0} counts as {1}" } else { "{0} as {1}" };
            Phrase::with(clause, both.map(Phrase::Verbatim))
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
        let length =
            |number: i32| number.unsigned_abs().max(1).ilog10() + 1 + u32::from(number < 0);
        match self {
            Symbols::Characters(_) => 1,
            Symbols::Numbers(scale) => length(scale.lowest()).max(length(scale.highest())) as usize,
        }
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

fn read_number(cell: &str, scale: Scale) -> Option<Digit> {
    scale.digit(cell.parse().ok().filter(|_| !cell.starts_with('+'))?)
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
