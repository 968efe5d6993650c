//! Which lines of a section are its grid, and which its list.
//!
//! The block that looks most like a grid is the grid, less any lines at its ends that are plainly
//! something else. All other lines are the list, or labels.

use std::ops::Range;

use super::block::{Block, BlockLine};
use super::labels::{is_label, is_list_heading};
use super::parts::{ListLine, Parts};
use super::raw_row::{CellSeparation, MAX_ROWS, MIN_SURE_CELLS, RawRow};
use super::{choice, coordinates, extent, split};
use crate::base::most_common;
use crate::syntax::cells::is_separator;
use crate::syntax::{Code, Diagnostic, Edit, Fix, Source, Span};
use crate::wordgrid::dictionary;

pub(super) fn parts(source: &Source, problems: &mut Vec<Diagnostic>) -> Parts {
    let text = source.text;
    let (blocks, mut parts) = split::split(source, problems);
    let has_array = !parts.rows.is_empty();
    let chosen = if has_array { None } else { choice::grid_block(text, &blocks, &parts, problems) };
    let has_other_list = parts.is_list_marked()
        || !parts.list.is_empty()
        || chosen.is_some_and(|index| index + 1 < blocks.len());

    let (mut above, mut below) = (Vec::new(), Vec::new());
    for (index, block) in blocks.into_iter().enumerate() {
        let mut lines = block.lines.iter().map(|line| line.code.trim(text));
        let first = block.lines[0].code;
        let is_above = parts.rows.first().map_or(chosen.is_some(), |row| first < row.span);
        let is_gridlike = || {
            block.lines.len() > 1 && block.is_separated() && block.width() >= Some(MIN_SURE_CELLS)
        };
        if Some(index) == chosen {
            let rows = extent::rows(text, &block, block.starts_list || !has_other_list);
            above.extend(lines.by_ref().take(rows.start));
            below.extend(lines.skip(rows.len()));
            parts.take_rows(text, block, rows, problems);
        } else if !parts.rows.is_empty() && is_gridlike() {
            problems.push(second_grid(text, first.trim(text)));
        } else if is_above && !block.is_after_marker {
            above.extend(lines);
        } else {
            below.extend(lines);
        }
    }
    parts.take_list(text, above, below, problems);
    coordinates::strip(text, &mut parts.rows, &parts.list);
    problems.extend(parts.headings_among_words().map(heading_or_word));
    parts
}

impl Parts {
    fn take_rows(
        &mut self,
        text: &str,
        mut block: Block,
        rows: Range<usize>,
        problems: &mut Vec<Diagnostic>,
    ) {
        let next = block.lines.get(rows.end).map(|line| line.code.trim(text).of(text));
        // A list that runs along its line shows where it starts.
        let abuts_list = block.size.is_none() && next.is_some_and(|it| !it.contains([',', ';']));
        let written = block.lines[rows.clone()].iter().filter_map(|line| line.row.as_ref());
        let separation = most_common(written.map(|row| row.separation)).unwrap_or_default();
        let row = |line: BlockLine| {
            line.row.unwrap_or_else(|| RawRow::forced(text, line.code, separation))
        };
        self.rows = block.lines.drain(rows).take(MAX_ROWS).map(row).collect();
        self.size = block.size;
        let beside = self.rows.iter().filter_map(|row| row.beside);
        let beside = beside.map(|words| words.trim_by(text, is_separator));
        self.list.extend(beside.filter(|it| !is_list_heading(it.of(text))).map(ListLine::plain));

        if abuts_list
            && let Some(last) = self.rows.last()
            && last.separation == CellSeparation::Packed
            && dictionary::is_english(last.span.of(text))
        {
            let message = "this line is read as the grid's last row, but could be the first word; \
                           put `words:` above the list to show where it starts";
            let fix = Fix::insert_above("Start the list here", text, last.span, "words:");
            problems.push(Diagnostic::new(Code::Ambiguous, last.span, message).with_fixes([fix]));
        }
    }

    /// Above the grid, a line that is no word is a label. So is a lone one, with a list elsewhere.
    fn take_list(
        &mut self,
        text: &str,
        mut above: Vec<Span>,
        below: Vec<Span>,
        problems: &mut Vec<Diagnostic>,
    ) {
        let has_other_list = !below.is_empty() || !self.list.is_empty();
        if has_other_list {
            above.retain(|line| !is_label(line.of(text)));
        } else {
            above.pop_if(|line| is_label(line.of(text)));
        }
        if has_other_list && above.len() == 1 {
            problems.extend(above.pop().map(stray_heading));
        }
        self.list.extend(above.into_iter().chain(below).map(ListLine::plain));
        self.list.sort_by_key(|line| line.span);
    }

    /// A heading may start the list or the grid. Any other could be a word with a stray colon.
    fn headings_among_words(&self) -> impl Iterator<Item = Span> {
        let first_row = self.rows.first().map(|row| row.span);
        self.headings.iter().copied().filter(move |&heading| {
            let words_above = self.list.partition_point(|line| line.span < heading);
            let is_ahead = |row| self.list.get(words_above).is_none_or(|line| row < line.span);
            words_above > 0 && !first_row.is_some_and(|row| heading < row && is_ahead(row))
        })
    }
}

fn stray_heading(line: Span) -> Diagnostic {
    let message = "this line is read as a heading, not as a row or a word; \
                   start it with `title:` or `words:` to say what it is";
    let fixes = ["title", "words"].map(|name| {
        let edit = Edit::new(Span::point(line.start()), format!("{name}: "));
        Fix::new(format!("Start the line with `{name}:`"), vec![edit])
    });
    Diagnostic::new(Code::Ambiguous, line, message).with_fixes(fixes)
}

fn heading_or_word(heading: Span) -> Diagnostic {
    let message =
        "this line is read as a heading because it ends in a colon, but it could be a word";
    let colon = Edit::new(Span::at(heading.end() - 1, 1), "");
    let fixes = [Fix::new("Remove the colon", vec![colon]), Fix::comment_out(heading.start())];
    Diagnostic::new(Code::Ambiguous, heading, message).with_fixes(fixes)
}

fn second_grid(text: &str, first_row: Span) -> Diagnostic {
    let message =
        "this looks like a second grid; put a `title:` line above it to start a new puzzle";
    let fix = Fix::insert_above("Start a new puzzle here", text, first_row, "title:");
    Diagnostic::new(Code::Syntax, first_row, message).with_fixes([fix])
}
