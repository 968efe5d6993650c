//! From cells with spans to digits: which symbols a grid uses, and what is wrong with its shape.

use super::setup::{Ruling, Setup};
use super::{Draft, Layout, Place, Places, Row, Written};
use crate::base::prose;
use crate::sudoku::symbols::is_blank;
use crate::sudoku::{Digit, Puzzle, Symbols, validate};
use crate::syntax::{Code, Edit, Finding, Fix, Severity, Source, Span};

pub(super) fn interpret(
    source: &Source,
    draft: Draft,
    setup: &mut Setup,
    problems: &mut Vec<Finding>,
) -> Written {
    if let Some(span) = draft.standard {
        let (symbols, layout, label, symmetry) =
            (Symbols::usual(9), draft.layout, draft.label, setup.symmetry);
        let Ruling { rules, mentions, is_sound } = setup.rules(source, 9, span, problems);
        let puzzle = Puzzle {
            rules,
            givens: span.of(source.text).bytes().map(|byte| byte.saturating_sub(b'0')).collect(),
        };
        let solution = is_sound.then(|| setup.solution(source.text, &symbols, problems)).flatten();
        return Written {
            puzzle,
            symbols,
            layout,
            span,
            anchor: span,
            label,
            is_sound,
            symmetry,
            solution,
            mentions,
            places: Places::Bytes,
        };
    }
    let (text, size, anchor) = (source.text, draft.size, draft.rows[0].span);
    let before = problems.len();
    let width = if draft.layout.is_flat() { size * size } else { size };
    let symbols =
        setup.symbols(size, problems).unwrap_or_else(|| infer_symbols(source, &draft, problems));

    let mut bad_cells = Vec::new();
    let mut read_row = |row: &Row| {
        if !row.fits(width) {
            problems.push(row_length(text, row, &draft, &symbols));
            return vec![(0, None); width];
        }
        let read = |&place: &Place| {
            let digit = symbols.read(place.span.of(text));
            bad_cells.extend(digit.is_none().then_some(place.span));
            (digit.unwrap_or(0), Some(place))
        };
        row.cells.iter().map(read).collect()
    };
    let mut rows: Vec<Cells> = draft.rows.iter().map(&mut read_row).collect();
    report_bad_cells(text, &bad_cells, &draft, &symbols, problems);

    let has_height = draft.layout.is_flat() || rows.len() == size;
    // While the height is wrong the size is a guess, and so is any complaint that rests on it.
    let mut unsure = Vec::new();
    let about_rules = if has_height { &mut *problems } else { &mut unsure };
    let Ruling { rules, mentions, is_sound: are_rules_sound } =
        setup.rules(source, size, anchor, about_rules);
    let mut puzzle = Puzzle { rules, givens: Vec::new() };
    if !has_height {
        problems.push(fit_height(&draft, &mut rows, &mut puzzle));
    }
    let is_sound = are_rules_sound
        && problems[before..].iter().all(|it| it.code.severity() != Severity::Error);
    let places;
    (puzzle.givens, places) = rows.into_iter().flatten().unzip();
    Written {
        solution: if is_sound { setup.solution(text, &symbols, problems) } else { None },
        puzzle,
        symbols,
        layout: draft.layout,
        span: draft.span(),
        anchor,
        label: draft.label,
        is_sound,
        symmetry: setup.symmetry,
        mentions,
        places: Places::Listed(places),
    }
}

type Cells = Vec<(Digit, Option<Place>)>;

/// Adds or drops rows where that gives the fewest duplicates, so that a lost row does not set the
/// rows below it against the wrong boxes.
fn fit_height(draft: &Draft, rows: &mut Vec<Cells>, puzzle: &mut Puzzle) -> Finding {
    let (size, height) = (draft.size, rows.len());
    let (missing, extra) = (size.saturating_sub(height), height.saturating_sub(size));
    let fitted = |at: usize| -> Vec<Cells> {
        let gap = std::iter::repeat_n(vec![(0, None); size], missing);
        rows[..at].iter().cloned().chain(gap).chain(rows[at + extra..].iter().cloned()).collect()
    };
    let last = height.min(size);
    let first = if missing + extra <= 2 { 0 } else { last };
    let clashes = |&at: &usize| {
        puzzle.givens = fitted(at).into_iter().flatten().map(|(digit, _)| digit).collect();
        validate::duplicates(puzzle).len()
    };
    let at = (first..=last).rev().min_by_key(clashes).unwrap_or(last);
    *rows = fitted(at);
    let advice = if extra > 2 { "; a blank line sets puzzles apart" } else { "" };
    let message = format!(
        "this grid has {} of {size} cells, and needs {size}{advice}",
        prose::count(height, "row")
    );
    Finding::new(Code::RowCount, draft.rows[at.min(height - 1)].span, message)
}

fn row_length(text: &str, row: &Row, draft: &Draft, symbols: &Symbols) -> Finding {
    let (size, found) = (draft.size, row.cells.len());
    let cells = prose::count(found, "cell");
    let needed = if draft.layout.is_flat() { size * size } else { size };
    let mut message = match draft.layout {
        Layout::Frame if row.is_misaligned => "this row does not line up with the frame".to_owned(),
        _ if row.is_misaligned => "a field of this row holds more than one cell".to_owned(),
        _ if found == 729 => {
            "this looks like a grid of pencil marks, which is not supported".to_owned()
        }
        Layout::Line | Layout::FlatArray => {
            format!("this puzzle has {cells}, and a {size} by {size} grid has {needed}")
        }
        _ => format!("this row has {cells}, and needs {size}"),
    };
    let is_number = |row: &Row| row.span.of(text).bytes().all(|byte| byte.is_ascii_digit());
    let could_be_number = |row: &Row| is_number(row) && !row.span.of(text).starts_with('0');
    let has_zeros = draft.rows.iter().any(|row| row.span.of(text).contains('0'));
    if found < needed && has_zeros && draft.rows.iter().all(could_be_number) {
        message += "; a spreadsheet may have dropped its leading zeros";
    }
    let fixes = if found == needed + 1 { overtyped(text, row, symbols) } else { Vec::new() };
    Finding::new(Code::RowLength, row.span, message).with_fixes(fixes)
}

/// Where a digit was typed beside an empty cell instead of over it, removes the empty cell.
fn overtyped(text: &str, row: &Row, symbols: &Symbols) -> Vec<Fix> {
    let digit = |span: Span| symbols.read(span.of(text));
    let pairs = row.cells.windows(2).map(|pair| (pair[0].span, pair[1].span));
    let pairs: Vec<_> = pairs.filter(|(left, right)| left.end() == right.start()).collect();
    let fixes = pairs.iter().filter_map(|&(left, right)| {
        let (typed, blank, side) = match (digit(left)?, digit(right)?) {
            (1.., 0) => (left, right, "after"),
            (0, 1..) => (right, left, "before"),
            _ => return None,
        };
        let title = format!("Remove the `{}` {side} {}", blank.of(text), typed.of(text));
        Some(Fix::new(title, vec![Edit::new(blank, "")]).preferred(pairs.len() == 1))
    });
    fixes.take(8).collect()
}

fn report_bad_cells(
    text: &str,
    bad: &[Span],
    draft: &Draft,
    symbols: &Symbols,
    problems: &mut Vec<Finding>,
) {
    let is_zero = |span: &Span| matches!(span.of(text), "O" | "o");
    let is_marks =
        |span: &&Span| span.len() > 1 && span.of(text).bytes().all(|it| it.is_ascii_digit());
    let is_letter = |span: &&Span| !is_zero(span) && span.of(text).chars().all(char::is_alphabetic);
    let (code, message) = if bad.iter().filter(is_marks).count() > draft.size {
        (Code::Syntax, "this looks like a grid of pencil marks, which is not supported")
    } else if bad.iter().filter(is_letter).count() > draft.size {
        (
            Code::BadSymbol,
            "these are none of the usual symbols; list them in order of value in `symbols:`",
        )
    } else {
        return problems.extend(bad.iter().map(|&span| {
            let cell = prose::excerpt(span.of(text));
            if is_zero(&span) && symbols.read("0").is_some() {
                let message = format!("`{cell}` is the letter O, not a zero");
                return Finding::new(Code::BadSymbol, span, message).with_fixes([Fix::respell(span, "0")]);
            }
            let known = format!("{} to {}", symbols.name(1), symbols.name(draft.size as Digit));
            let message = format!("`{cell}` is not a symbol of this grid, which has {known}, and `.` for an empty cell");
            Finding::new(Code::BadSymbol, span, message)
        }));
    };
    problems.push(Finding::new(code, bad[0], message));
}

/// The usual set of symbols that leaves the fewest cells unexplained.
fn infer_symbols(source: &Source, draft: &Draft, problems: &mut Vec<Finding>) -> Symbols {
    let (text, size) = (source.text, draft.size);
    let cells =
        || draft.rows.iter().take(size).flat_map(|row| &row.cells).map(|it| it.span.of(text));
    let usual = Symbols::usual(size);
    if size <= 9 && draft.header.is_none() && cells().all(|cell| usual.read(cell).is_some()) {
        return usual;
    }
    let is_zero = |cell: &&str| *cell == "0";
    let zeros = cells().filter(is_zero).count();
    let other_blanks = cells()
        .filter(|cell| !is_zero(cell) && usual.read(cell) == Some(0) && *cell != "X")
        .count();
    let misfits = |symbols: &Symbols| {
        // A grid has one way to write an empty cell, and no symbol more often than it has rows.
        let odd_zeros = if symbols.read("0") == Some(0) {
            zeros.min(other_blanks)
        } else {
            zeros.saturating_sub(size)
        };
        cells().filter(|cell| symbols.read(cell).is_none()).count() + odd_zeros
    };

    let header = draft.header.as_ref().filter(|header| header.fits(size)).and_then(|header| {
        let symbols = header.cells.iter().map(|cell| cell.span.of(text).parse::<char>().ok());
        symbols.collect::<Option<_>>().map(Symbols::Characters)
    });
    let has_header = header.is_some();
    let mut sets: Vec<Symbols> = header.into_iter().chain([usual]).collect();
    sets.extend((size > 9).then(|| Symbols::sequence('0', size)));
    sets.push(Symbols::sequence('A', size));
    if size > 9 {
        sets.extend([1, 0].map(|first| Symbols::Numbers { first, size: size as u8 }));
    }
    let letters = || cells().flat_map(str::chars).filter(|&c| c.is_alphabetic() && !is_blank(c));
    if letters().filter(|c| c.is_lowercase()).count() * 2 > letters().count() {
        sets = sets.iter().map(Symbols::lowercase).collect();
    }
    let fewest = sets.iter().map(misfits).min();
    let mut best = sets.iter().enumerate().filter(|(_, symbols)| Some(misfits(symbols)) == fewest);
    let Some((rank, chosen)) = best.next() else { return Symbols::usual(size) };

    // Counting from 0 is usual only in hexadecimal.
    let is_usual = |it: &Symbols| it.name(1) != "0" || size == 16 && it.width() == 1;
    let differs = |it: &Symbols| cells().any(|cell| it.read(cell) != chosen.read(cell));
    let rival = best.map(|it| it.1).find(|it| is_usual(it) && differs(it));
    if let Some(rival) =
        rival.filter(|_| fewest == Some(0) && !(has_header && rank == 0) && draft.is_whole())
    {
        let anchor = draft.rows[0].span;
        let [chosen, rival] = [chosen, rival].map(Symbols::declaration);
        let message = format!(
            "the symbols are read as {chosen}, but could be {rival}; `symbols:` settles it"
        );
        let fixes = [chosen, rival].map(|it| {
            Fix::new(format!("Add symbols: {it}"), source.set_directive("symbols", &it, anchor))
        });
        problems.push(Finding::new(Code::Ambiguous, anchor, message).with_fixes(fixes));
    }
    chosen.clone()
}
