//! Grids and constraints that the author is still typing.

use base::prose;
use syntax::cells::is_rule;
use syntax::{Diagnostic, Directive, Source, Span};

use super::cells::is_gap;
use super::one_line;
use super::parsed::Layout;
use super::raw_grid::{RawGrid, Row};
use crate::{BoxShape, SIZES, Side, Symbols, is_blank};

/// Until it shows otherwise, a grid is taken to have this size.
const LIKELIEST_SIZE: usize = 9;

/// A puzzle on one line, which may be unfinished.
pub(super) fn flat(text: &str, row: Row, declared: Option<usize>) -> RawGrid {
    start_of_grid(text, &row, declared).unwrap_or_else(|| one_line::raw_grid(text, row, declared))
}

/// Reads a lone line that is being typed. It may become a first row or a whole puzzle, and in both
/// cases its cells are the first of a grid. Those whose place is not yet certain are left empty.
pub(super) fn start_of_grid(text: &str, row: &Row, declared: Option<usize>) -> Option<RawGrid> {
    let count = row.typed_at.and(Some(row.cells.len()))?;
    let cells = || row.cells.iter().map(|cell| cell.span.of(text));
    let usual = Symbols::usual(LIKELIEST_SIZE);
    let strangers = cells().filter(|cell| usual.read(cell).is_none()).count();
    let highest = cells().filter_map(|cell| usual.read(cell)).max().map_or(0, usize::from);
    // One stranger is a typing mistake, and more are the symbols of a larger grid.
    let sizes = if strangers > 1 { SIZES } else { highest.max(*SIZES.start())..=LIKELIEST_SIZE };
    let mut possible = sizes.filter(|&size| BoxShape::usual(size).is_some());
    let smallest = declared.or_else(|| possible.find(|size| size * size >= count))?;
    let is_lettered = strangers > 1 && declared.is_none();
    if count >= smallest * smallest && !(is_lettered && smallest == *SIZES.start()) {
        return None;
    }
    let size = declared.unwrap_or(smallest.max(LIKELIEST_SIZE));
    let longest_group =
        row.span.tokens(text, |c| !c.is_alphanumeric() && !is_blank(c)).map(Span::len).max();
    let may_be_numbers = longest_group == Some(2) && row.span.of(text).contains(is_gap);
    let certain = if is_lettered || may_be_numbers || strangers > 0 && count < size {
        0
    } else if smallest == size {
        count
    } else {
        smallest
    };
    let mut row = row.clone();
    for cell in row.cells.iter_mut().skip(certain) {
        cell.span = Span::point(cell.span.start());
    }
    Some(RawGrid::flat(row, size, Layout::Line))
}

/// Whether the cursor is in the grid, or where its next row would go.
pub(super) fn is_at(source: &Source, grid: Span) -> bool {
    let Some(cursor) = source.cursor.filter(|&cursor| cursor >= source.span.start()) else {
        return false;
    };
    let line = syntax::line_around(source.text, Span::point(cursor));
    let is_decoration = |c: char| is_gap(c) || is_rule(c) || "[]{}".contains(c);
    let is_next_line =
        source.text.get(grid.end()..line.start()).is_some_and(|it| it.chars().all(is_decoration));
    source.is_typing_in(grid) || is_next_line && source.directive_being_typed().is_none()
}

/// Says how far the author has got, if that is all that is missing from the grid.
pub(super) fn progress(source: &Source, grid: &RawGrid) -> Option<Diagnostic> {
    let (size, height) = (grid.height(), grid.rows.len());
    let message = match grid.unfinished_row() {
        Some(_) if grid.layout.is_flat() => {
            format!("{} so far", prose::count(grid.rows[0].cells.len(), "cell"))
        }
        Some(index) if height <= size => {
            let left = prose::count(grid.size - grid.rows[index].cells.len(), "cell");
            format!("row {} of {size}, with {left} to go", index + 1)
        }
        None if !grid.has_height() && height < size && is_at(source, grid.span()) => {
            format!("row {height} of {size}, with {} to go", prose::count(size - height, "row"))
        }
        _ => return None,
    };
    Some(source.note(message))
}

/// Whether the directive is being typed, and ends where a cell's name has yet to be completed.
pub(super) fn lacks_cell(source: &Source, directive: &Directive) -> bool {
    let is_start = |word: Span| {
        let word_text = word.of(source.text).to_ascii_lowercase();
        let name = word_text.rsplit(['-', '|']).next().unwrap_or_default();
        let row = name.strip_prefix('r').map(|rest| rest.strip_suffix('c').unwrap_or(rest));
        let is_side =
            Side::ALL.iter().any(|side| side.name().starts_with(name) && side.name() != name);
        source.cursor == Some(word.end())
            && (name == "c"
                || is_side
                || row.is_some_and(|row| row.bytes().all(|it| it.is_ascii_digit())))
    };
    source.directive_being_typed().is_some_and(|typed| typed.name == directive.name)
        && directive.words(source.text).last().is_none_or(is_start)
}
