//! Numbers that stand above or beside a grid of letters, and are no cells.

use super::cut::RawRow;
use super::entries::{self, Numbers};
use super::layout::ListLine;
use crate::syntax::cells::{is_empty_field, is_separator};
use crate::syntax::{Source, Span};

fn has_digit(text: &str, span: Span) -> bool {
    span.of(text).contains(|c: char| c.is_ascii_digit())
}

/// A first line such as `15` or `12 15`. Programs put a size there, or a number of
/// words, in no fixed order, so it is only a label.
pub(super) fn numeric_heading(source: &Source) -> Option<Span> {
    let text = source.text;
    let lines = source.items().filter_map(|item| Some(item.line()?.content));
    let mut lines = lines.filter(|content| !content.is_empty());
    let first = lines.next()?;
    let numbers = first.tokens(text, is_separator).take(3).map(|it| it.of(text).parse::<u16>());
    let is_heading = numbers.collect::<Result<Vec<_>, _>>().is_ok_and(|numbers| numbers.len() < 3);
    let next = lines.next().filter(|_| is_heading)?;
    let width = |line| RawRow::of(text, line).map(|cut| cut.cells.len());
    (!has_digit(text, next) && width(first) != width(next)).then_some(first)
}

/// Drops a first row and a first column that count up, if no other cell and no word has a digit.
pub(super) fn strip_numbering(text: &str, rows: &mut Vec<RawRow>, list: &[ListLine]) {
    let is_filled = |cell: &Span| !is_empty_field(text, *cell);
    let has_only_letters = |row: &RawRow| !row.cells.iter().skip(1).any(|&it| has_digit(text, it));
    let [first, others @ ..] = rows.as_slice() else { return };
    if others.is_empty() || !first.is_separated() || !others.iter().all(has_only_letters) {
        return;
    }
    let entries =
        |line: &ListLine| entries::on_line(text, line.span, line.spaces_separate, Numbers::All);
    let numbered = list.iter().filter(|line| has_digit(text, line.span));
    if numbered.flat_map(entries).any(|entry| has_digit(text, entry.span)) {
        return;
    }
    if counts_up(text, first.cells.iter().copied().filter(is_filled)) {
        rows.remove(0);
    }
    let leading = rows.iter().map(|row| row.cells.first().copied().unwrap_or_default());
    if rows.iter().all(|row| row.cells.len() > 2 && has_only_letters(row))
        && counts_up(text, leading)
    {
        for row in rows {
            row.cells.remove(0);
        }
    }
}

/// Whether there are several, which run on from 0 or from 1.
fn counts_up(text: &str, cells: impl Iterator<Item = Span>) -> bool {
    let number = |cell: Span| cell.of(text).trim_end_matches(['.', ':', ')']).parse::<usize>().ok();
    match cells.map(number).collect::<Option<Vec<_>>>().as_deref() {
        Some(numbers @ [0 | 1, _, ..]) => numbers.windows(2).all(|pair| pair[0] + 1 == pair[1]),
        _ => false,
    }
}
