//! Which lines of a section are its grid, and which its list.
//!
//! The block that looks most like a grid is the grid, less any lines at its ends that are plainly
//! something else. All other lines are the list, or labels.

use std::cmp::Reverse;
use std::ops::Range;

use super::block::{Block, BlockLine, Likeness};
use super::cut::{CellSeparation, MAX_ROWS, RawRow};
use super::labels;
use super::split::{self, Size, is_list_heading};
use crate::base::most_common;
use crate::syntax::cells::is_separator;
use crate::syntax::{Code, Diagnostic, Edit, Fix, Source, Span};
use crate::wordgrid::dictionary;

#[derive(Clone, Copy, Debug)]
pub(super) struct ListLine {
    pub(super) span: Span,
    pub(super) spaces_separate: bool,
}

impl ListLine {
    pub(super) fn plain(span: Span) -> ListLine {
        ListLine { span, spaces_separate: false }
    }
}

#[derive(Debug, Default)]
pub(super) struct Parts {
    pub(super) rows: Vec<RawRow>,
    pub(super) size: Option<Size>,
    pub(super) list: Vec<ListLine>,
    /// The first `words:` or label like it, with what follows on its line.
    pub(super) marker: Option<Span>,
    /// The other lines that end in a colon.
    pub(super) headings: Vec<Span>,
    /// A first line such as `1984`, which is taken for a size but could be an entry.
    pub(super) long_number: Option<Span>,
    /// The line at which the section proved too large. Nothing else is known of such a section.
    pub(super) overflow: Option<Span>,
}

impl Parts {
    pub(super) fn of(source: &Source, problems: &mut Vec<Diagnostic>) -> Parts {
        let text = source.text;
        let (blocks, mut parts) = split::split(source, problems);
        let has_array = !parts.rows.is_empty();
        let chosen = if has_array { None } else { choose(text, &blocks, &parts, problems) };
        let has_other_list = parts.is_list_marked()
            || !parts.list.is_empty()
            || chosen.is_some_and(|index| index + 1 < blocks.len());

        let (mut above, mut below) = (Vec::new(), Vec::new());
        for (index, block) in blocks.into_iter().enumerate() {
            let mut lines = block.lines.iter().map(|line| line.code.trim(text));
            let first = block.lines[0].code;
            let is_above = parts.rows.first().map_or(chosen.is_some(), |row| first < row.span);
            let is_gridlike =
                || block.lines.len() > 1 && block.is_separated() && block.width() > Some(2);
            if Some(index) == chosen {
                let rows = block.extent(text, block.starts_list || !has_other_list);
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
        labels::strip_numbering(text, &mut parts.rows, &parts.list);
        problems.extend(parts.headings_among_words().map(heading_or_word));
        parts
    }

    pub(super) fn is_list_marked(&self) -> bool {
        self.marker.is_some()
    }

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
        let cuts = block.lines[rows.clone()].iter().filter_map(|line| line.cut.as_ref());
        let style = most_common(cuts.map(|cut| cut.style)).unwrap_or_default();
        let row =
            |line: BlockLine| line.cut.unwrap_or_else(|| RawRow::forced(text, line.code, style));
        self.rows = block.lines.drain(rows).take(MAX_ROWS).map(row).collect();
        self.size = block.size;
        let beside = self.rows.iter().filter_map(|row| row.beside);
        let beside = beside.map(|words| words.trim_by(text, is_separator));
        self.list.extend(beside.filter(|it| !is_list_heading(it.of(text))).map(ListLine::plain));

        if abuts_list
            && let Some(last) = self.rows.last()
            && last.style == CellSeparation::Packed
            && dictionary::is_english(last.span.of(text))
        {
            let message = "this line is read as the grid's last row, but could be the first word; \
                           `words:` above the list settles it";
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
            problems.extend(above.pop().map(lone_line));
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

pub(super) fn is_label(line: &str) -> bool {
    let line = line.to_lowercase();
    let is_numbered = line.ends_with(|c: char| c.is_ascii_digit()) && !line.contains([',', ';']);
    let names_puzzle = ["search", "puzzle", "grid"].iter().any(|word| line.contains(word));
    is_numbered || names_puzzle && line.contains(' ')
}

fn lone_line(line: Span) -> Diagnostic {
    let message = "this line is read as a label, not as a row or a word; \
                   write `title:` or `words:` ahead of it to say which";
    let fixes = ["title", "words"].map(|name| {
        let edit = Edit::new(Span::point(line.start()), format!("{name}: "));
        Fix::new(format!("Put `{name}:` ahead of it"), vec![edit])
    });
    Diagnostic::new(Code::Ambiguous, line, message).with_fixes(fixes)
}

fn heading_or_word(heading: Span) -> Diagnostic {
    let message = "this line is read as a heading, because of its colon, but could be a word";
    let colon = Edit::new(Span::at(heading.end() - 1, 1), "");
    let fixes = [Fix::new("Remove the colon", vec![colon]), Fix::comment_out(heading.start())];
    Diagnostic::new(Code::Ambiguous, heading, message).with_fixes(fixes)
}

fn second_grid(text: &str, first_row: Span) -> Diagnostic {
    let message =
        "this looks like a second grid, and a section holds one; a `title:` line starts another";
    let fix = Fix::insert_above("Start a section here", text, first_row, "title:");
    Diagnostic::new(Code::Syntax, first_row, message).with_fixes([fix])
}

/// The index of the block that holds the grid.
fn choose(
    text: &str,
    blocks: &[Block],
    known: &Parts,
    problems: &mut Vec<Diagnostic>,
) -> Option<usize> {
    let unmarked = blocks.iter().take_while(|block| !block.is_after_marker);
    let mut ranked: Vec<_> = unmarked.map(|block| block.likeness(text)).enumerate().collect();
    ranked.retain(|&(_, likeness)| likeness > Likeness::Unlike);
    if ranked.is_empty() {
        ranked.extend((0..blocks.len()).map(|at| (at, likeness_below_marker(text, blocks, at))));
        ranked.retain(|&(_, likeness)| likeness > Likeness::Unlike);
    }
    ranked.sort_by_key(|&(index, likeness)| (Reverse(likeness), index));

    let is_packed = |likeness| matches!(likeness, Likeness::Near | Likeness::Even);
    match ranked[..] {
        // Alone and uneven, lines are a list that has no grid yet.
        [(_, Likeness::Bare), ..] if !known.is_list_marked() && is_one_run(blocks) => None,
        [(a, best), (b, next), ..] if is_packed(best) && is_packed(next) => {
            let (upper, lower) = (a.min(b), a.max(b));
            let (is_upper, is_sure) = weigh(text, &blocks[upper], &blocks[lower], known);
            let (grid, list) = if is_upper { (upper, lower) } else { (lower, upper) };
            if !is_sure {
                problems.push(list_or_grid(text, blocks[list].lines[0].code.trim(text)));
            }
            Some(grid)
        }
        _ => ranked.first().map(|&(index, _)| index),
    }
}

/// Whether there are three lines or more, and no blank line parts them.
fn is_one_run(blocks: &[Block]) -> bool {
    let lines: usize = blocks.iter().map(|block| block.lines.len()).sum();
    blocks.iter().skip(1).all(|block| block.may_continue) && lines + blocks.len() - 1 > 2
}

/// Below a list marker, it takes more to be a grid.
fn likeness_below_marker(text: &str, blocks: &[Block], index: usize) -> Likeness {
    let block = &blocks[index];
    let holds_list = || block.letters(text).is_superset(&blocks[index - 1].letters(text));
    match block.likeness(text) {
        likeness if block.starts_list && likeness < Likeness::Sure => Likeness::Unlike,
        Likeness::Bare if block.lines.len() > 1 || block.may_continue => Likeness::Unlike,
        // The list goes on below an entry with a colon.
        Likeness::Near | Likeness::Even if block.may_continue && !holds_list() => Likeness::Unlike,
        likeness => likeness,
    }
}

/// Whether the upper of two packed blocks is the grid, and whether that is sure.
fn weigh(text: &str, upper: &Block, lower: &Block, known: &Parts) -> (bool, bool) {
    if known.is_list_marked() {
        return (upper.area() >= lower.area(), false);
    }
    let holds = |grid: &Block, list: &Block| grid.letters(text).is_superset(&list.letters(text));
    let dwarfs = |grid: &Block, list: &Block| grid.area() >= 2 * list.area();
    // The signs of a grid, the surest first. One counts if it is true of just one of the two.
    type Sign<'a> = &'a dyn Fn(&Block, &Block) -> bool;
    let signs: [Sign; 5] = [
        &|grid, _| grid.has_blanks(text),
        &|grid, list| dwarfs(grid, list) && holds(grid, list),
        &|grid, list| list.is_english(text, 3) && !grid.is_english(text, 3),
        &dwarfs,
        // The first rows of a small grid may be words too.
        &|grid, list| list.is_english(text, 20) && !grid.is_english(text, 20),
    ];
    match signs.iter().find(|sign| sign(upper, lower) != sign(lower, upper)) {
        Some(sign) => (sign(upper, lower), true),
        // A list has no letter that its grid lacks, and mostly stands below it.
        None => (true, holds(upper, lower) && !holds(lower, upper)),
    }
}

fn list_or_grid(text: &str, first_line: Span) -> Diagnostic {
    let message = "these lines are read as words, but could be a grid; \
                   `words:` above the list, or `title:` above a second grid, settles it";
    let fix = Fix::insert_above("Put `words:` above them", text, first_line, "words:");
    Diagnostic::new(Code::Ambiguous, first_line, message).with_fixes([fix])
}
