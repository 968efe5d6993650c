//! From the lines of a grid to its cells.

use unicode_segmentation::UnicodeSegmentation;

use super::layout::Parts;
use crate::base::{most_common, prose};
use crate::syntax::cells::{self, Delimiter, is_quote, is_separator};
use crate::syntax::{Code, Edit, Finding, Fix, Span, is_space};
use crate::wordgrid::Grid;
use crate::wordgrid::letters::Accents;

/// A tile has at most so many letters. Anything longer is a word.
const LONGEST_TILE: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Style {
    #[default]
    Packed,
    Spaced,
    /// An empty field is a hole.
    Fields(Delimiter),
    Array,
}

/// A line, or a part of an array, cut into cells.
#[derive(Clone, Debug)]
pub(super) struct Cut {
    pub(super) span: Span,
    pub(super) style: Style,
    /// A line that is too long for any grid is cut only in part.
    pub(super) cells: Vec<Span>,
}

pub(super) fn clusters(text: &str, span: Span) -> Vec<Span> {
    let most = Grid::MOST_LINES + 2;
    match span.of(text) {
        ascii if ascii.is_ascii() => span.range().take(most).map(|at| Span::at(at, 1)).collect(),
        typed => typed
            .grapheme_indices(true)
            .take(most)
            .map(|(at, it)| Span::at(span.start() + at, it.len()))
            .collect(),
    }
}

fn width(cell: &str) -> usize {
    if cell.is_ascii() { cell.len() } else { cell.graphemes(true).take(LONGEST_TILE + 1).count() }
}

impl Cut {
    /// The line as a row, if it could be one. `code` is the line with its outer white space.
    pub(super) fn of(text: &str, code: Span) -> Option<Cut> {
        let (span, most) = (code.trim(text), 2 * Grid::MOST_LINES);
        if code.of(text).bytes().all(|byte| byte.is_ascii_alphabetic()) && !code.is_empty() {
            return Some(Cut { span, style: Style::Packed, cells: clusters(text, span) });
        }
        let is_row = |cells: &[Span]| {
            let widths = || {
                cells.iter().map(|cell| width(cell.trim(text).of(text))).filter(|&width| width > 0)
            };
            let is_bullet = matches!(cells, [first, _] if !first.of(text).contains(|c: char| c.is_alphabetic() || !c.is_ascii() && c != '•' || "._".contains(c)) && !first.is_empty() && !cells[1].of(text).contains(|c: char| c.is_ascii_digit()));
            cells.len() >= 2
                && !is_bullet
                && widths().all(|it| it <= LONGEST_TILE)
                && widths().filter(|&it| it == 1).count() * 2 >= widths().count()
        };
        if let Some(delimiter) = Delimiter::of(code.of(text)) {
            let cells: Vec<Span> = delimiter.fields(text, code).take(most).collect();
            if is_row(&cells)
                && !cells.iter().any(|cell| cell.trim(text).of(text).contains(is_space))
            {
                return Some(Cut {
                    span: if span.is_empty() { code } else { span },
                    style: Style::Fields(delimiter),
                    cells,
                });
            }
        }
        let tokens: Vec<Span> = span
            .tokens(text, is_separator)
            .take(most)
            .map(|it| cells::unquoted(text, it))
            .collect();
        match tokens.as_slice() {
            [only] => Some(Cut {
                span,
                style: Style::Packed,
                cells: clusters(text, only.trim_by(text, is_quote)),
            }),
            _ => is_row(&tokens).then_some(Cut { span, style: Style::Spaced, cells: tokens }),
        }
    }

    /// Any line that stands among rows.
    pub(super) fn forced(text: &str, code: Span, style: Style) -> Cut {
        let span = code.trim(text);
        let tokens = || span.tokens(text, is_separator).take(2 * Grid::MOST_LINES);
        let cells = match style {
            Style::Fields(delimiter) => {
                delimiter.fields(text, code).take(2 * Grid::MOST_LINES).collect()
            }
            Style::Spaced => tokens().collect(),
            _ => tokens().flat_map(|token| clusters(text, token)).collect(),
        };
        Cut { span, style, cells }
    }

    pub(super) fn is_separated(&self) -> bool {
        self.style != Style::Packed
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub(crate) span: Span,
    pub(crate) is_read: bool,
}

/// Where the grid is written.
#[derive(Debug, Default)]
pub(crate) struct Cells {
    pub(crate) rows: Vec<Row>,
    /// For a cell of a row that could not be read, that row.
    spans: Vec<Span>,
}

impl Cells {
    pub(crate) fn span(&self) -> Span {
        self.rows.iter().map(|row| row.span).reduce(Span::cover).unwrap_or_default()
    }

    pub(crate) fn span_of(&self, cell: usize) -> Span {
        self.spans[cell]
    }

    pub(crate) fn is_read(&self, cell: usize) -> bool {
        self.rows[cell / (self.spans.len() / self.rows.len())].is_read
    }

    /// The cell under the cursor, or else the one that it stands right behind.
    pub(crate) fn cell_at(&self, offset: usize) -> Option<usize> {
        let cell = self.spans.partition_point(|span| span.start() <= offset).checked_sub(1)?;
        (offset <= self.spans[cell].end() && self.is_read(cell)).then_some(cell)
    }
}

/// Drops the empty fields that frame, indent or pad every row.
fn trim_margins(text: &str, rows: &mut [Vec<Span>], declared: Option<usize>) -> usize {
    let usual = most_common(rows.iter().map(Vec::len)).unwrap_or(0);
    let regular: Vec<_> = rows.iter().filter(|row| row.len() == usual).cloned().collect();
    let (left, right) = cells::empty_margins(text, &regular);
    let columns = declared.unwrap_or(usual.saturating_sub(left + right).max(1));
    let left = left.min(usual.saturating_sub(columns));
    let is_empty = |field: &&Span| cells::is_empty_field(text, **field);
    let right = usual.saturating_sub(left + columns).min(right);
    for row in rows {
        let trailing = row.iter().rev().take_while(is_empty).count();
        let surplus = row.len().saturating_sub(left + columns);
        row.truncate(row.len() - trailing.min(surplus.max(right)));
        row.drain(..row.iter().take(left).take_while(is_empty).count());
    }
    columns
}

/// Nothing if the grid is too large.
pub(super) fn read(
    text: &str,
    parts: &Parts,
    accents: Accents,
    problems: &mut Vec<Finding>,
) -> Option<(Grid, Cells)> {
    let Some(style) = most_common(parts.rows.iter().map(|row| row.style)) else {
        return Some(Default::default());
    };
    let too_large = |span| {
        Finding::new(Code::TooLarge, span, "a word grid has at most 1,000 rows and 1,000 columns")
    };
    if parts.rows.len() > Grid::MOST_LINES {
        problems.push(too_large(parts.rows[0].span));
        return None;
    }
    let mut rows: Vec<Vec<Span>> = parts.rows.iter().map(|row| row.cells.clone()).collect();
    let declared = parts
        .size
        .map(|size| size.columns)
        .filter(|&columns| rows.iter().any(|row| row.len() >= columns));
    let columns = trim_margins(text, &mut rows, declared);
    if columns > Grid::MOST_LINES {
        problems.push(too_large(parts.rows[0].span));
        return None;
    }
    if let Some(size) = parts.size.filter(|size| (size.rows, size.columns) != (rows.len(), columns))
    {
        let code = if size.rows == rows.len() { Code::RowLength } else { Code::RowCount };
        let message = format!(
            "the grid has {} of {}",
            prose::count(rows.len(), "row"),
            prose::count(columns, "cell")
        );
        let fix = Fix::respell(size.span, &format!("{}x{columns}", rows.len())).preferred(false);
        problems.push(Finding::new(code, size.span, message).with_fixes([fix]));
    }

    let mut grid = Grid::empty(rows.len(), columns);
    let mut cells = Cells::default();
    for (index, (row, cut)) in rows.iter().zip(&parts.rows).enumerate() {
        let is_read = row.len() == columns;
        cells.rows.push(Row { span: cut.span, is_read });
        if !is_read {
            problems.push(row_length(
                text,
                cut.span,
                row,
                columns,
                !parts.is_list_marked && style == Style::Packed && parts.list.is_empty(),
            ));
            cells.spans.extend(std::iter::repeat_n(cut.span, columns));
            continue;
        }
        for (cell, &span) in (index * columns..).zip(row) {
            match span.of(text).as_bytes() {
                b"." => {}
                b"_" => grid.make_hole(cell),
                [letter] if letter.is_ascii_graphic() => {
                    grid.set(cell, &[letter.to_ascii_lowercase().into()])
                }
                _ if cells::is_empty_field(text, span) => grid.make_hole(cell),
                _ => grid.set(cell, &accents.fold(span.of(text))),
            }
        }
        cells.spans.extend(row);
    }
    Some((grid, cells))
}

fn row_length(text: &str, span: Span, row: &[Span], columns: usize, may_be_word: bool) -> Finding {
    let advice = if may_be_word { "; if it is a word, put `words:` above the list" } else { "" };
    let message = format!(
        "this row has {}, and the grid's rows have {columns}{advice}",
        prose::count(row.len(), "cell")
    );
    let is_dot = |cell: Span| cell.of(text) == ".";
    let overtyped = row
        .windows(2)
        .filter(|it| row.len() == columns + 1 && is_dot(it[0]) != is_dot(it[1]))
        .map(|pair| {
            let (dot, letter, side) = if is_dot(pair[0]) {
                (pair[0], pair[1], "before")
            } else {
                (pair[1], pair[0], "after")
            };
            (pair[0].end() == pair[1].start()).then(|| {
                Fix::new(
                    format!("Remove the `.` {side} {}", letter.of(text)),
                    vec![Edit::new(dot, "")],
                )
            })
        });
    let start_list = may_be_word.then(|| {
        Fix::new("Start the list here", vec![Edit::insert_above(text, span.start(), "words:")])
    });
    Finding::new(Code::RowLength, span, message)
        .with_fixes(overtyped.flatten().take(8).chain(start_list))
}
