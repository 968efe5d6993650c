//! Which lines of a section are its grid, and which its list.
//!
//! The block that looks most like a grid is the grid, less any lines at its ends that are plainly
//! something else. All other lines are the list, or labels.

use std::ops::Range;

use base::most_common;
use syntax::cells::is_separator;
use syntax::{Code, Diagnostic, Edit, Fix, Source, Span};

use super::block::{Block, BlockLine};
use super::labels::{self, is_label, is_list_heading, stray_heading};
use super::parts::{ListLine, Parts};
use super::raw_row::{CellSeparation, MAX_ROWS, RawRow};
use super::{answer_key, bare_list, choice, extent, margins, neighbours, one_line, shape, split};
use crate::dictionary;

pub(super) fn parts(source: &Source) -> Parts {
    let text = source.text;
    let (mut blocks, mut parts) = split::split(source);
    shape::add_holes(text, &mut blocks, &parts);
    answer_key::remove(text, &mut blocks, &mut parts);

    let (marked_words, earlier_problems) = (parts.list.clone(), parts.problems.len());
    let has_array = !parts.rows.is_empty();
    let chosen = if has_array { None } else { choice::grid_block(text, &blocks, &mut parts) };
    parts.sort_lines(source, &blocks, chosen);
    if bare_list::has_no_grid(text, &parts) {
        parts.problems.truncate(earlier_problems);
        (parts.rows, parts.list) = (Vec::new(), marked_words);
        parts.sort_lines(source, &blocks, None);
    }
    if parts.rows.is_empty()
        && parts.is_list_marked()
        && let Some(rows) = blocks.first().and_then(|block| one_line::rows(text, block))
    {
        parts.list.retain(|line| !line.span.contains(rows[0].span));
        parts.rows = rows;
    }
    if parts.rows.is_empty()
        && !parts.is_list_marked()
        && parts.headings.is_empty()
        && !parts.is_json
        && bare_list::has_heading(text, &blocks)
    {
        let heading = blocks[0].lines[0].content;
        parts.list.retain(|line| line.span != heading);
        parts.heading = Some(heading);
        parts.problems.push(stray_heading(heading));
    }
    parts.gap = neighbours::gap(text, &blocks, &parts.rows);
    parts.possible_grids = neighbours::possible_grids(text, &blocks, &parts);
    margins::trim(text, &mut parts.rows, &parts.list);
    let doubts = Vec::from_iter(parts.headings_among_words().map(heading_or_word));
    parts.problems.extend(doubts);
    parts
}

impl Parts {
    /// Takes the rows from the `chosen` block, and the list from all other lines.
    fn sort_lines(&mut self, source: &Source, blocks: &[Block], chosen: Option<usize>) {
        let text = source.text;
        let has_other_list = self.is_list_marked()
            || !self.list.is_empty()
            || chosen.is_some_and(|index| index + 1 < blocks.len());
        let (mut above, mut below) = (Vec::new(), Vec::new());
        for (index, block) in blocks.iter().enumerate() {
            let mut lines = block.contents();
            let first = block.lines[0].code;
            let is_above = self.rows.first().map_or(chosen.is_some(), |row| first < row.span);
            if Some(index) == chosen {
                let rows = extent::rows(text, block, block.starts_list || !has_other_list);
                let rows = extent::as_counted(text, block, rows, &labels::leading_numbers(source));
                above.extend(lines.by_ref().take(rows.start));
                below.extend(lines.skip(rows.len()));
                self.take_rows(text, block, rows);
            } else if !self.rows.is_empty() && neighbours::is_surely_grid(text, block) {
                self.other_grids.push(block.lines[0].content);
            } else if is_above && !block.is_after_marker {
                above.extend(lines);
            } else {
                below.extend(lines);
            }
        }
        self.take_list(text, above, below);
    }

    fn take_rows(&mut self, text: &str, block: &Block, rows: Range<usize>) {
        let next = block.lines.get(rows.end).map(|line| line.content.of(text));
        // A list that runs along its line shows where it starts.
        let abuts_list = block.size.is_none() && next.is_some_and(|it| !it.contains([',', ';']));
        let written = block.lines[rows.clone()].iter().filter_map(|line| line.row.as_ref());
        let separation = most_common(written.map(|row| row.separation)).unwrap_or_default();
        let row = |line: &BlockLine| {
            line.row.clone().unwrap_or_else(|| RawRow::forced(text, line.code, separation))
        };
        self.rows = block.lines[rows].iter().take(MAX_ROWS).map(row).collect();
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
            let problem = Diagnostic::new(Code::Ambiguous, last.span, message);
            self.problems.push(problem.with_fixes([fix]));
        }
    }

    /// Above the grid, a line that is no word is a label. So is a lone one, with a list elsewhere.
    fn take_list(&mut self, text: &str, mut above: Vec<Span>, below: Vec<Span>) {
        let has_other_list = !below.is_empty() || !self.list.is_empty();
        if has_other_list {
            above.retain(|line| !is_label(line.of(text)));
        } else {
            above.pop_if(|line| is_label(line.of(text)));
        }
        if has_other_list && above.len() == 1 {
            self.problems.extend(above.pop().map(stray_heading));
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

fn heading_or_word(heading: Span) -> Diagnostic {
    let message =
        "this line is read as a heading because it ends in a colon, but it could be a word";
    let colon = Edit::new(Span::at(heading.end() - 1, 1), "");
    let fixes = [Fix::new("Remove the colon", vec![colon]), Fix::comment_out(heading.start())];
    Diagnostic::new(Code::Ambiguous, heading, message).with_fixes(fixes)
}
