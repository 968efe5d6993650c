//! Which symbols a grid uses: as declared, or as its cells show.

use base::prose;
use syntax::{Code, Diagnostic, OrReport, Parsed, Source, Span};

use super::cells::is_gap;
use super::marks;
use super::raw_grid::{RawGrid, Row};
use super::settings::Settings;
use crate::write::HOLE;
use crate::{MAX_SIZE, Scale, Symbols, is_blank};

/// No more of a declaration is looked at.
const LONGEST_DECLARATION: usize = 200;

/// How a grid's digits are written, and what they count as.
pub(super) struct GridDigits {
    pub(super) symbols: Symbols,
    pub(super) numbers: Scale,
    /// Whether that is what the directives mean.
    pub(super) is_sound: bool,
}

pub(super) fn of(
    source: &Source,
    settings: &Settings,
    grid: &mut RawGrid,
    problems: &mut Vec<Diagnostic>,
) -> GridDigits {
    if settings.has_numbers || settings.shape.has_grids() {
        grid.rows.extend(grid.standard.take().map(|line| Row::packed(source.text, line)));
    }
    let side = settings.shape.side(grid);
    let stated = settings.numbers(source.text, side);
    let (mut is_sound, stated) = (stated.is_ok(), stated.or_report(problems).flatten());
    let declared = suitable(settings, grid, stated).or_report(problems);
    is_sound &= declared.is_some();
    let count = stated.map_or(side.max(2), Scale::count);
    // Other programs show symbols in the place of digits, which still count from 1.
    let of_format =
        grid.setup.as_ref().and_then(|it| it.symbols.clone()).filter(|it| it.size() == count);
    let numbers = stated.or(of_format
        .as_ref()
        .filter(|_| settings.symbols.is_none())
        .map(|_| Scale::counting(1, count)));
    let unusual = stated.filter(|it| !it.is_plain());
    let known =
        declared.flatten().or(of_format).or(unusual.map(|it| numerals(source.text, grid, it)));
    let symbols = match grid.notation {
        _ if grid.standard.is_some() => Symbols::usual(count),
        None => known.unwrap_or_else(|| inferred(source, grid, count, problems)),
        Some(_) => {
            is_sound &= marks::check_symbols(grid, known).or_report(problems).is_some();
            Symbols::usual(count.max(grid.size))
        }
    };
    let numbers =
        numbers.filter(|it| it.count() == symbols.size()).unwrap_or_else(|| symbols.numbers());
    GridDigits { symbols, numbers, is_sound }
}

/// The declared symbols, if there are any. There must be one for each number.
fn suitable(
    settings: &Settings,
    grid: &RawGrid,
    numbers: Option<Scale>,
) -> Parsed<Option<Symbols>> {
    let Some((symbols, directive)) = &settings.symbols else { return Ok(None) };
    let (count, side) = (symbols.size(), settings.shape.side(grid));
    let mismatch = match numbers {
        Some(numbers) if numbers.count() != count => format!("{} numbers", numbers.count()),
        None if side != count && settings.shape.has_grids() => {
            format!("each grid is {side} by {side}")
        }
        None if side != count => format!("the grid is {} by {}", grid.height(), grid.size),
        _ => return Ok(Some(symbols.clone())),
    };
    Err(directive.error(format!("there are {count} symbols here, but {mismatch}")))
}

/// The numbers as they are, or with letters for those above 9 if the grid has letters.
fn numerals(text: &str, grid: &RawGrid, numbers: Scale) -> Symbols {
    let letter =
        |number: i32| Some(char::from_digit(number.try_into().ok()?, 36)?.to_ascii_uppercase());
    let lettered = Option::from_iter(numbers.iter().map(letter)).map(Symbols::Characters);
    let strangers =
        |it: &Symbols| grid.cells().filter(|cell| it.read(cell.of(text)).is_none()).count();
    let plain = Symbols::Numbers(numbers);
    lettered.filter(|it| strangers(it) < strangers(&plain)).unwrap_or(plain)
}

/// Reads `0123456789ABCDEF`, `0,1,2`, `1-9A-G` or the numbers up to the size.
pub(super) fn declared(text: &str, value: Span) -> Result<Symbols, String> {
    let words: Vec<&str> = value.tokens(text, is_gap).map(|word| word.of(text)).collect();
    if let Some(numbers) = numbers(&words) {
        return Ok(numbers);
    }
    let symbols = expanded(&Vec::from_iter(words.concat().chars().take(LONGEST_DECLARATION)));
    if let Some(index) = (0..symbols.len()).find(|&it| symbols[..it].contains(&symbols[it])) {
        return Err(format!("the symbol `{}` is listed twice", prose::printable(symbols[index])));
    }
    if symbols.contains(&'.') {
        return Err("`.` marks an empty cell, so it cannot be a symbol".into());
    }
    if !(2..=MAX_SIZE).contains(&symbols.len()) {
        return Err(format!("a grid needs 2 to 25 symbols, but there are {} here", symbols.len()));
    }
    Ok(Symbols::Characters(symbols.into()))
}

/// A range or a list that counts up from 0 or 1.
fn numbers(words: &[&str]) -> Option<Symbols> {
    let numbers: Vec<u8> = if let [range] = words {
        let (first, last) = range.split_once('-')?;
        (first.parse::<u8>().ok()?..=last.parse().ok()?).collect()
    } else {
        words.iter().map(|word| word.parse::<u8>().ok()).collect::<Option<_>>()?
    };
    let &[first @ (0 | 1), ..] = numbers.as_slice() else { return None };
    let counts_up =
        numbers.iter().map(|&it| i32::from(it)).eq((i32::from(first)..).take(numbers.len()));
    Scale::new(numbers.into_iter().map(i32::from))
        .filter(|it| counts_up && it.count() > 1)
        .map(Symbols::Numbers)
}

/// With each range such as `A-G` written out.
fn expanded(mut typed: &[char]) -> Vec<char> {
    let mut symbols = Vec::new();
    loop {
        typed = match *typed {
            [from, '-', to, ref rest @ ..]
                if from < to && from.is_ascii_alphanumeric() && to.is_ascii_alphanumeric() =>
            {
                symbols.extend((from..=to).filter(char::is_ascii_alphanumeric));
                rest
            }
            [symbol, ref rest @ ..] => {
                symbols.push(symbol);
                rest
            }
            [] => return symbols,
        };
    }
}

/// The usual set of symbols that leaves the fewest cells unexplained.
fn inferred(
    source: &Source,
    grid: &RawGrid,
    size: usize,
    problems: &mut Vec<Diagnostic>,
) -> Symbols {
    let text = source.text;
    let places = grid.rows.iter().take(grid.height()).flat_map(|row| &row.cells);
    let cells: Vec<&str> =
        places.map(|place| place.span.of(text)).filter(|&it| it != HOLE).collect();
    let usual = Symbols::usual(size);
    if size <= 9 && grid.header.is_none() && cells.iter().all(|cell| usual.read(cell).is_some()) {
        return usual;
    }
    let header = header(text, grid).filter(|it| it.size() == size);
    let has_header = header.is_some();
    let sets = candidates(header, size, &cells);
    let misfits: Vec<usize> = sets.iter().map(|symbols| misfits(symbols, &cells)).collect();
    let best = (0..sets.len()).min_by_key(|&index| misfits[index]).unwrap_or(0);
    let chosen = &sets[best];

    // Counting from 0 is usual only in hexadecimal.
    let is_usual = |it: &Symbols| it.name(1) != "0" || size == 16 && it.width() == 1;
    let differs = |it: &Symbols| cells.iter().any(|cell| it.read(cell) != chosen.read(cell));
    let mut rivals = (best + 1..sets.len()).filter(|&it| misfits[it] == 0).map(|it| &sets[it]);
    let is_settled = has_header && best == 0 || !grid.is_whole();
    if !is_settled && let Some(rival) = rivals.find(|it| is_usual(it) && differs(it)) {
        let anchor = grid.rows[0].span;
        let [chosen, rival] = [chosen, rival].map(Symbols::declaration);
        let message = format!(
            "the symbols are read as {chosen}, but could be {rival}; add a `symbols:` line to say which"
        );
        let fixes = [chosen, rival].map(|symbols| source.setting_fix("symbols", &symbols, anchor));
        problems.push(Diagnostic::new(Code::Ambiguous, anchor, message).with_fixes(fixes));
    }
    chosen.clone()
}

fn header(text: &str, grid: &RawGrid) -> Option<Symbols> {
    let header = grid.header.as_ref().filter(|header| header.fits(grid.size))?;
    let symbols = header.cells.iter().map(|cell| cell.span.of(text).parse::<char>().ok());
    symbols.collect::<Option<_>>().map(Symbols::Characters)
}

/// The likeliest first, in the letter case of the cells.
fn candidates(header: Option<Symbols>, size: usize, cells: &[&str]) -> Vec<Symbols> {
    let mut sets = Vec::from_iter(header);
    sets.push(Symbols::usual(size));
    if size > 9 {
        sets.extend(['0', 'A'].map(|first| Symbols::sequence(first, size)));
        sets.extend([1, 0].map(|first| Symbols::Numbers(Scale::counting(first, size))));
    } else {
        sets.push(Symbols::sequence('A', size));
    }
    let letters = || {
        cells.iter().flat_map(|cell| cell.chars()).filter(|&c| c.is_alphabetic() && !is_blank(c))
    };
    let is_lowercase = letters().filter(|c| c.is_lowercase()).count() * 2 > letters().count();
    if is_lowercase { sets.iter().map(Symbols::lowercase).collect() } else { sets }
}

fn misfits(symbols: &Symbols, cells: &[&str]) -> usize {
    let count =
        |is_counted: &dyn Fn(&str) -> bool| cells.iter().filter(|it| is_counted(it)).count();
    let zeros = count(&|cell| cell == "0");
    // A grid has one way to write an empty cell, and no symbol more often than it has rows.
    let odd_zeros = if symbols.read("0") == Some(0) {
        let usual = Symbols::usual(symbols.size());
        zeros.min(count(&|cell| !matches!(cell, "0" | "X") && usual.read(cell) == Some(0)))
    } else {
        zeros.saturating_sub(symbols.size())
    };
    count(&|cell| symbols.read(cell).is_none()) + odd_zeros
}
