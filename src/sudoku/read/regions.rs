//! The map of jigsaw regions.

use std::collections::BTreeMap;

use base::{most_common, prose};
use syntax::cells::is_rule;
use syntax::{Diagnostic, Directive, Parsed, Span, is_space};

use super::cells::{are_numbers, is_gap};
use super::keywords;
use super::parsed::{ConstraintSource, Stated};
use crate::variants::REGIONS;
use crate::{Constraint, Geometry, SIZES, Side};

/// The labels in a line of the map: its numbers if it has more than nine, or else its characters.
fn labels(text: &str, line: Span) -> Vec<Span> {
    let is_between = |c: char| is_gap(c) || is_rule(c) || "[]".contains(c);
    let words: Vec<Span> = line.tokens(text, is_between).collect();
    if are_numbers(text, &words) {
        return words;
    }
    line.chars(text).filter(|&(_, c)| !is_between(c)).map(|(label, _)| label).collect()
}

/// The map at the start of `below`: as many rows as it is wide, or one line that holds them all.
pub(super) fn lines(text: &str, below: Span) -> Option<Span> {
    let mut block: Option<Span> = None;
    let mut widths = Vec::new();
    for line in keywords::lines_of_block(text, below) {
        let row = labels(text, line.content);
        let is_blank = line.whole.of(text).chars().all(is_space);
        // A blank line also ends a map that is one row short.
        let height = widths.len() + usize::from(is_blank);
        let is_full = widths.len() >= 3 && Some(height) >= most_common(widths.iter().copied());
        let is_frame = !is_blank && row.is_empty();
        let is_grid = row.iter().any(|label| label.of(text) == ".");
        if is_full && !is_frame || is_grid {
            break;
        }
        if !is_blank {
            block = Some(block.map_or(line.whole, |block| block.cover(line.whole)));
        }
        if !row.is_empty() {
            widths.push(row.len());
        }
        if widths.len() == 1 && row.len() > SIZES.end() + 3 {
            break;
        }
    }
    block
}

/// The label of each cell, in reading order.
fn map(text: &str, directive: &Directive, geometry: Geometry) -> Parsed<Vec<Span>> {
    let span = if directive.value.is_empty() { directive.block } else { directive.value };
    let mut rows: Vec<_> =
        syntax::lines(text, span).map(|line| (line.content, labels(text, line.content))).collect();
    rows.retain(|(_, row)| !row.is_empty());
    let mut widths =
        Vec::from_iter((0..geometry.rows).map(|it| geometry.lane((Side::Left, it)).len()));
    widths.retain(|&width| width > 0);
    let is_flat =
        matches!(rows.as_slice(), [(_, all)] if all.len() == widths.iter().sum::<usize>());
    let is_word = rows.len() == 1 && directive.value.of(text).chars().all(char::is_lowercase);
    if !is_flat && is_word && !directive.value.is_empty() {
        return Err(
            directive.error("write `unknown`, or else a grid of letters on the lines below")
        );
    }
    let mut needs = rows.iter().zip(widths.iter().chain(std::iter::repeat(&geometry.columns)));
    if !is_flat
        && let Some(((line, row), size)) = needs.find(|((_, row), size)| row.len() != **size)
    {
        let cells = prose::count(row.len(), "cell");
        let message = format!("this row of regions has {cells}, but needs {size}");
        return Err(Diagnostic::bad_directive(*line, message));
    }
    if !is_flat && rows.len() != widths.len() {
        let (size, found) = (widths.len(), prose::count(rows.len(), "row"));
        let message = format!("`regions:` needs {size} rows of letters below it, but has {found}");
        return Err(Diagnostic::bad_directive(directive.span(), message));
    }
    Ok(rows.into_iter().flat_map(|(_, row)| row).collect())
}

pub(super) fn are_unknown(text: &str, directive: &Directive) -> bool {
    directive.value.of(text).eq_ignore_ascii_case(keywords::UNKNOWN_REGIONS.0)
}

pub(super) fn read(text: &str, directive: &Directive, geometry: Geometry) -> Parsed<Stated> {
    let labels = BTreeMap::from_iter(geometry.cells().zip(map(text, directive, geometry)?));
    let size = geometry.side();
    let mut by_label: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (&cell, label) in &labels {
        by_label.entry(label.of(text)).or_default().push(cell);
    }
    let misfits = || by_label.iter().filter(|(_, cells)| cells.len() != size);
    if let Some((_, smallest)) = misfits().min_by_key(|(_, cells)| cells.len()) {
        let sizes = misfits()
            .map(|(label, cells)| format!("`{}` has {}", prose::excerpt(label), cells.len()));
        let message = format!("each region needs {size} cells, but {}", prose::first_few(sizes, 4));
        return Err(Diagnostic::bad_directive(labels[&smallest[0]], message));
    }
    let mut regions: Vec<Vec<usize>> = by_label.into_values().collect();
    regions.sort();
    let constraint = Constraint::new(REGIONS.id(), None, regions);
    let cells = labels.into_iter().collect();
    Ok((constraint, ConstraintSource { span: Some(directive.span()), cells }))
}
