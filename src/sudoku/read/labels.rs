//! A second look at the lines that were taken for labels, so that no row vanishes in silence, and at
//! those that are not even labels.

use base::prose;
use syntax::cell_names::names_cell;
use syntax::{Code, Diagnostic, Fix, MAX_REPORTED, Source, Span};

use super::cells::{is_cell, is_gap};
use super::classify::is_date;
use super::one_line;
use super::parsed::Layout;
use super::raw_grid::{RawGrid, ScanResult};
use crate::SIZES;

/// A longer number above a grid could be a row, and not a count or a year.
pub(super) const LONGEST_NUMBER: usize = 5;
/// Fewer stray lines than this are separate mistakes.
const SHORTEST_BLOCK: usize = 3;

/// Reports the text that may be a rule in some notation. No grid near it can have a verdict.
pub(super) fn take_rules(source: &Source, all: &mut ScanResult) {
    let text = source.text;
    let may_be_rule = |line: &mut Span| {
        let is_function = line.of(text).starts_with("def ") && line.of(text).contains('(');
        (is_function || names_cell(text, *line)) && !source.is_typing_in(*line)
    };
    let mut rules = Vec::from_iter(all.labels.extract_if(.., may_be_rule));
    rules.extend(all.text.extract_if(.., may_be_rule));
    for grid in &mut all.grids {
        grid.has_unread_rules |= !rules.is_empty();
        grid.label.take_if(may_be_rule);
    }
    let message = "this line may be a rule, but is not written as one; write a constraint such as \
                   `cage 9: r1c1 r1c2`, or start the line with `require:`, `title:` or `#`";
    all.problems.extend(rules.into_iter().take(MAX_REPORTED).map(|line| {
        Diagnostic::new(Code::Syntax, line, message).with_fixes([Fix::comment_out(line.start())])
    }));
}

/// A label that is a whole 4 by 4 puzzle is one, and one that could be a row is reported.
pub(super) fn reconsider(source: &Source, all: &mut ScanResult) {
    let (text, ScanResult { labels, grids, problems, .. }) = (source.text, all);
    let count = grids.len();
    for &label in labels.iter() {
        if let Some(row) = one_line::four_by_four(text, label) {
            grids.push(RawGrid::flat(row, 4, Layout::Line));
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
            grid.label.take_if(|label| one_line::four_by_four(text, *label).is_some());
        }
    }
}

/// Whether nothing but white space stands between the two.
fn is_next(text: &str, above: Span, below: Span) -> bool {
    text.get(above.end()..below.start()).is_some_and(|it| it.trim().is_empty())
}

fn could_be_row(label: &str) -> bool {
    let cells = label.chars().filter(|&c| !is_gap(c));
    cells.clone().all(is_cell)
        && cells.clone().count() > LONGEST_NUMBER
        && !cells.eq("123456789".chars())
        && !is_date(label)
}

/// The most cells that stand together among other text.
pub(super) fn longest_row(line: &str) -> usize {
    let runs = line.split(|c| !is_cell(c) && !is_gap(c));
    runs.map(|run| run.chars().filter(|&c| !is_gap(c)).count()).max().unwrap_or(0)
}

/// Runs of labels that each hold a row among other text, such as `line1 <- 53..7....`.
fn hidden_grids(text: &str, labels: &[Span]) -> Vec<Diagnostic> {
    let width = |label: &Span| longest_row(label.of(text));
    let runs = labels.chunk_by(|a, b| is_next(text, *a, *b) && width(a) == width(b));
    let grids = runs.filter(|run| {
        // A label such as `r1 =` adds its own digit to the row.
        SIZES.contains(&run.len())
            && (run.len()..=run.len() + 1).contains(&width(&run[0]))
            && !could_be_row(run[0].of(text))
    });
    let message = "these lines are read as labels, but look like the rows of a grid; \
                   remove the text around the cells, or start each line with `#`";
    grids.map(|run| Diagnostic::new(Code::Ambiguous, Span::across(run), message)).collect()
}

/// One error for each block of lines that are neither rows nor labels.
pub(super) fn stray_lines(source: &Source, lines: &[Span]) -> Vec<Diagnostic> {
    let text = source.text;
    let single = |&line: &Span| {
        let message = "this line is not a row of 4 to 25 cells, a directive, or a label above \
                       a grid; start it with `#` if it is a comment";
        let problem = Diagnostic::new(Code::Syntax, line, message);
        // The last line of text may be a label whose grid comes next.
        let is_above = source.cursor.is_some_and(|cursor| is_next(text, line, Span::point(cursor)));
        let is_being_typed = source.is_typing_in(line) || is_above;
        source.excuse(problem, is_being_typed, "this line is not part of a puzzle yet")
    };
    let mut problems = Vec::new();
    for block in lines.chunk_by(|a, b| is_next(text, *a, *b)) {
        if block.len() < SHORTEST_BLOCK {
            problems.extend(block.iter().map(single));
            continue;
        }
        let message = format!(
            "these {} are not rows of 4 to 25 cells, directives, or labels above a grid; \
             start each with `#` if they are comments",
            prose::count(block.len(), "line")
        );
        problems.push(Diagnostic::new(Code::Syntax, Span::across(block), message));
    }
    problems
}
