//! Grids that are oblong, or have holes or unusual numbers. Their size is stated, so nothing about
//! them has to be guessed.

use base::{Pos, most_common};
use syntax::cells::is_rule;
use syntax::{Code, Diagnostic, Directive, Line, Source, Span};

use super::super::cells::is_gap;
use super::super::classify::{ClassifiedLine, LineKind};
use super::super::parsed::Layout;
use super::super::raw_grid::{RawGrid, Row, ScanResult};
use super::super::{keywords, labels};
use super::Extent;
use crate::write::HOLE;
use crate::{Places, SIZES, Symbols};

/// `size:` is looked for among so many lines above a grid that belongs to a directive.
const MAX_LINES_ABOVE: usize = 200;

/// Whether a grid of this size, in this text, is beyond the reader of plain squares.
pub(in crate::read) fn is_needed(source: &Source, Extent { rows, columns }: Extent) -> bool {
    let is_row_with_hole = |line: Span| {
        let typed = line.of(source.text);
        // Tildes alone may be a frame, unless they stand apart.
        typed.contains(HOLE)
            && !typed.contains(char::is_lowercase)
            && (typed.contains(char::is_alphanumeric) || typed.contains("~ ~"))
            && cut(source.text, line, Some(columns)).cells.len() == columns
    };
    rows != columns
        || !SIZES.contains(&rows)
        || row_with_hole(source).is_some()
        || lines(source).any(is_row_with_hole)
}

/// Whether it is the size of a box of the square grid in this text, and not that of the grid.
pub(super) fn is_box(source: &Source, Extent { rows, columns }: Extent) -> bool {
    let side = rows * columns;
    let is_wide = |&line: &Span| cut(source.text, line, Some(side)).cells.len() == side;
    SIZES.contains(&side)
        && lines(source).filter(|&it| is_row(source.text, it)).filter(is_wide).count() >= side
}

fn lines(source: &Source) -> impl Iterator<Item = Span> {
    source.items().filter_map(|item| Some(item.line()?.content))
}

fn row_with_hole(source: &Source) -> Option<Span> {
    let has_hole = |line: &Span| {
        let typed = line.of(source.text);
        typed.contains(HOLE)
            && typed.contains(|c: char| c == '.' || c.is_ascii_digit())
            && !typed.contains(char::is_lowercase)
    };
    lines(source).find(has_hole)
}

/// For a grid that could not be read, and seems to have holes.
pub(in crate::read) fn missing_size(source: &Source) -> Option<Diagnostic> {
    let row = row_with_hole(source)?;
    let widths = Vec::from_iter(
        lines(source)
            .filter(|&it| is_row(source.text, it))
            .map(|it| cut(source.text, it, None).cells.len()),
    );
    let size = format!("{}x{}", widths.len(), most_common(widths.iter().copied())?);
    let message =
        format!("a grid can have `~` for a hole only if it states its size; add `size: {size}`");
    Some(
        Diagnostic::new(Code::BadSymbol, row, message)
            .with_fixes([source.setting_fix("size", &size, row)]),
    )
}

/// Any line that is neither blank nor part of a frame.
fn is_row(text: &str, line: Span) -> bool {
    let is_stroke = |c: char| is_gap(c) || is_rule(c) && !HOLE.contains(c) || "[]".contains(c);
    !line.of(text).chars().all(is_stroke)
}

/// Its words or, if that comes nearer to the number of cells that is `wanted`, its characters.
fn cut(text: &str, line: Span, wanted: Option<usize>) -> Row {
    let is_between = |c: char| is_gap(c) || "[]".contains(c);
    let words = Row::new(line, line.tokens(text, is_between));
    let packed = Row::new(line, line.chars(text).filter(|it| !is_between(it.1)).map(|it| it.0));
    let is_packed = match wanted {
        Some(wanted) => packed.cells.len().abs_diff(wanted) < words.cells.len().abs_diff(wanted),
        None => words
            .cells
            .iter()
            .any(|word| word.span.len() > 1 && word.span.of(text).parse::<i32>().is_err()),
    };
    if is_packed { packed } else { words }
}

/// Without an `extent`, the grid is a square as wide as most of its rows.
pub(in crate::read) fn scan(
    source: &Source,
    extent: Option<Extent>,
    symbols: Option<&Symbols>,
) -> ScanResult {
    let (text, mut all) = (source.text, ScanResult::default());
    let entries = Vec::from_iter(source.items().map(|it| ClassifiedLine::new(source, it, None)));
    let is_spelt = |line: Span| {
        let Some((symbols, extent)) = symbols.zip(extent) else { return false };
        let cells = cut(text, line, Some(extent.columns)).cells;
        let is_cell = |typed: &str| typed == HOLE || symbols.read(typed).is_some();
        is_row(text, line)
            && cells.len() == extent.columns
            && cells.iter().all(|it| is_cell(it.span.of(text)))
    };
    let is_cells = |entry: &ClassifiedLine| match entry.kind {
        LineKind::Prose | LineKind::Row(_) if is_spelt(entry.line.content) => true,
        LineKind::Prose | LineKind::Refused(_) | LineKind::Break | LineKind::Blank => false,
        LineKind::Row(features) if features.has_word && features.blanks < 2 => false,
        _ => is_row(text, entry.line.content),
    };
    let widths = entries
        .iter()
        .filter(|it| is_cells(it))
        .map(|it| cut(text, it.line.content, None).cells.len());
    let square = || {
        most_common(widths.clone())
            .filter(|it| (2..=*SIZES.end()).contains(it))
            .map(|it| Extent { rows: it, columns: it })
    };
    let Some(extent @ Extent { rows: height, columns }) = extent.or_else(square) else {
        return all;
    };
    let mut rows: Vec<Row> = Vec::new();
    for entry in &entries {
        let content = entry.line.content;
        let is_text = !is_cells(entry) && is_row(text, content);
        let flat = Some(cut(text, content, Some(height * columns)))
            .filter(|it| is_cells(entry) && height > 1 && it.cells.len() == height * columns);
        let is_break =
            matches!(entry.kind, LineKind::Break) || content.is_empty() && rows.len() >= height;
        if is_break || is_text || flat.is_some() {
            close(&mut rows, extent, &mut all);
        }
        match flat {
            Some(row) => all.push(RawGrid {
                stated_rows: Some(height),
                ..RawGrid::flat(row, columns, Layout::Line)
            }),
            None if is_cells(entry) => {
                rows.push(cut(text, content, Some(columns)).with_cursor(entry.cursor))
            }
            None => all.text.extend(is_text.then_some(content)),
        }
    }
    close(&mut rows, extent, &mut all);
    labels::take_rules(source, &mut all);
    all.problems.extend(labels::stray_lines(source, &all.text));
    all
}

fn close(rows: &mut Vec<Row>, extent: Extent, all: &mut ScanResult) {
    for grid in RawGrid::stack(extent.columns, extent.rows, Layout::Rows, std::mem::take(rows)) {
        all.push(RawGrid { stated_rows: Some(extent.rows), ..grid });
    }
}

impl RawGrid {
    /// Those in the rows that could be read.
    pub(in crate::read) fn holes(&self, text: &str) -> Places {
        let rows = self.rows.iter().take(self.stated_rows.unwrap_or(0)).enumerate();
        let cells = rows
            .filter(|(_, row)| row.fits(self.width()))
            .flat_map(|(index, row)| (index * self.size..).zip(&row.cells));
        cells
            .filter(|(_, cell)| cell.span.of(text) == HOLE)
            .map(|(cell, _)| Pos::at(cell, self.size))
            .collect()
    }
}

/// The grid below a directive, if the section has stated its size above that.
pub(in crate::read) fn block(text: &str, directive: &Directive, below: Span) -> Option<Span> {
    let above = text[..directive.name.start()].rsplit(['\n', '\r']).take(MAX_LINES_ABOVE);
    let parse = |line: &str| {
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        Directive::parse(text, Span::at(start, line.len()), keywords::all())
    };
    let size = above.filter_map(parse).take_while(|it| !it.is("title")).find(|it| it.is("size"))?;
    let mut left = Extent::read(text, &size).ok()?.rows;
    let mut block: Option<Span> = None;
    for Line { whole, content, .. } in keywords::lines_of_block(text, below) {
        let is_row = is_row(text, content);
        if left == 0 && (is_row || content.is_empty()) || content.of(text).contains('.') {
            break;
        }
        left = match is_row {
            true if cut(text, content, None).cells.len() > *SIZES.end() => 0,
            _ => left - usize::from(is_row),
        };
        block = if content.is_empty() {
            block
        } else {
            Some(block.map_or(whole, |it| it.cover(whole)))
        };
    }
    block
}
