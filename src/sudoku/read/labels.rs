//! A second look at the lines that were taken for labels, so that no row vanishes in silence.

use super::cells::is_gap;
use super::classify::is_date;
use super::one_line;
use super::parsed::Layout;
use super::raw_grid::{RawGrid, Row};
use crate::sudoku::{SIZES, is_blank};
use crate::syntax::{Code, Diagnostic, Fix, Source, Span};

/// A longer number above a grid could be a row, and not a count or a year.
pub(super) const LONGEST_NUMBER: usize = 5;

/// A label that is a whole 4 by 4 puzzle is one, and one that could be a row is reported.
pub(super) fn reconsider(
    source: &Source,
    labels: &[Span],
    grids: &mut Vec<RawGrid>,
    problems: &mut Vec<Diagnostic>,
) {
    let text = source.text;
    let is_puzzle = |label: Span| {
        label.len() == one_line::FOUR_BY_FOUR && one_line::is_four_by_four(label.of(text))
    };
    let count = grids.len();
    for &label in labels {
        if is_puzzle(label) {
            grids.push(RawGrid::flat(Row::packed(text, label), 4, Layout::Line));
        } else if could_be_row(label.of(text)) && !source.is_typing_in(label) {
            let message = "this line is read as a label, but could be a row; \
                           if it is not one, start it with `title:` or `#`";
            let fix = Fix::comment_out(label.start());
            problems.push(Diagnostic::new(Code::Ambiguous, label, message).with_fixes([fix]));
        }
    }
    problems.extend(hidden_grids(text, labels));
    if grids.len() > count {
        grids.sort_by_key(RawGrid::span);
        for grid in grids {
            grid.label.take_if(|label| is_puzzle(*label));
        }
    }
}

fn is_cell(c: char) -> bool {
    c.is_ascii_digit() || is_blank(c)
}

fn could_be_row(label: &str) -> bool {
    let cells = label.chars().filter(|&c| !is_gap(c));
    cells.clone().all(is_cell)
        && cells.clone().count() > LONGEST_NUMBER
        && !cells.eq("123456789".chars())
        && !is_date(label)
}

/// Runs of labels that each hold a row among other text, such as `line1 <- 53..7....`.
fn hidden_grids(text: &str, labels: &[Span]) -> Vec<Diagnostic> {
    let width = |label: &Span| {
        let runs = label.of(text).split(|c| !is_cell(c) && !is_gap(c));
        runs.map(|run| run.chars().filter(|&c| !is_gap(c)).count()).max().unwrap_or(0)
    };
    let are_alike =
        |a: &Span, b: &Span| text[a.end()..b.start()].trim().is_empty() && width(a) == width(b);
    let runs = labels.chunk_by(|a, b| a.end() <= b.start() && are_alike(a, b));
    let grids = runs.filter(|run| {
        // A label such as `r1 =` adds its own digit to the row.
        SIZES.contains(&run.len())
            && (run.len()..=run.len() + 1).contains(&width(&run[0]))
            && !could_be_row(run[0].of(text))
    });
    let message = "these lines are read as labels, but look like the rows of a grid; \
                   remove the text around the cells, or start each line with `#`";
    grids
        .map(|run| Diagnostic::new(Code::Ambiguous, run[0].cover(run[run.len() - 1]), message))
        .collect()
}
