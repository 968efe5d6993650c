//! Cutting a section into blocks, at blank lines, rules, labels and directives.

use super::block::{Block, BlockLine, Likeness};
use super::cut::{self, CellSeparation, MAX_ROWS, RawRow};
use super::entries::LONG_NUMBER;
use super::layout::{ListLine, Parts};
use super::{MAX_ENTRIES, labels};
use crate::base::most_common;
use crate::syntax::array::{self, Array, List};
use crate::syntax::cells::{self, is_bar, is_rule, is_separator};
use crate::syntax::{Diagnostic, Item, Line, Source, Span};
use crate::wordgrid::Grid;

/// These announce the list even without a colon.
const LIST_HEADINGS: [&str; 3] = ["word list", "word bank", "words to find"];
const LONGEST_LABEL: usize = 60;
/// The largest grid and the longest list together stay well below so many lines, and so many cells
/// in lines that could be rows. Reading stops there, which bounds its memory.
const MAX_LINES: usize = MAX_ENTRIES + 50 * Grid::MAX_LINES;
const MAX_CELLS: usize = 8 * Grid::MAX_LINES * Grid::MAX_LINES;
/// Likewise for the items of one array.
const MAX_ITEMS: usize = 2 * Grid::MAX_LINES * Grid::MAX_LINES;

/// A line such as `5x5`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    pub(super) span: Span,
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl Size {
    fn parse(text: &str, span: Span) -> Option<Size> {
        let (rows, columns) = span.of(text).split_once(['x', 'X', '×'])?;
        let number = |typed: &str| typed.trim().parse::<usize>().ok().filter(|&it| it > 0);
        Some(Size { span, rows: number(rows)?, columns: number(columns)? })
    }
}

/// Whether a label announces the list.
pub(super) fn names_list(label: &str) -> bool {
    if label.len() > LONGEST_LABEL {
        return false;
    }
    let label = label.to_lowercase();
    let is_about_words = |part: &str| part.starts_with("word") || part.ends_with("words");
    label.split(|c: char| !c.is_alphabetic()).any(is_about_words) && !label.contains("search")
}

/// Whether the whole line announces the list.
pub(super) fn is_list_heading(line: &str) -> bool {
    let is_label = line.strip_suffix(':').is_some_and(names_list);
    is_label || LIST_HEADINGS.iter().any(|heading| heading.eq_ignore_ascii_case(line))
}

/// The blocks, and the parts that are known already: arrays, and words on a marker's own line.
pub(super) fn split(source: &Source, problems: &mut Vec<Diagnostic>) -> (Vec<Block>, Parts) {
    let text = source.text;
    let mut splitter = Splitter { text, ..Splitter::default() };
    // `[ ]` is a box to tick.
    let starts_array = |line: Line| {
        array::start(text, line.content).is_some() && !line.content.of(text).starts_with("[ ]")
    };
    let heading = labels::numeric_heading(source);
    splitter.parts.long_number =
        heading.filter(|it| it.len() >= LONG_NUMBER && !it.of(text).contains(is_separator));
    let mut items =
        source.items().filter(|it| it.line().is_none_or(|it| Some(it.content) != heading));
    let mut read_ahead = None;
    let earlier_problems = problems.len();
    while let Some(item) = read_ahead.take().or_else(|| items.next()) {
        let mut is_too_large = false;
        match item {
            Item::Directive(directive) if directive.is("words") => {
                splitter.mark_list(directive.value);
            }
            Item::Directive(directive) if directive.keyword.is_none() => {
                splitter.unknown_directive()
            }
            Item::Directive(_) => splitter.close(),
            Item::Line(line) if cut::is_plain_word(line.code.of(text)) => splitter.push(line),
            Item::Line(line) if starts_array(line) => {
                let (mut taken, mut last) = (1, None);
                let below = items.by_ref().inspect(|&item| (taken, last) = (taken + 1, Some(item)));
                let lines = std::iter::once(line).chain(below.map_while(|item| item.line()));
                match array::read_within(text, lines, MAX_LINES, MAX_ITEMS) {
                    Some(mut array) => {
                        // Any others that it looked at and left are blank.
                        read_ahead = last.filter(|_| taken > array.lines);
                        problems.append(&mut array.problems);
                        splitter.array(&array);
                    }
                    None => is_too_large = true,
                }
            }
            Item::Line(line) => splitter.line(line),
        }
        let lines = splitter.lines_kept() + problems.len() - earlier_problems;
        if is_too_large || lines > MAX_LINES || splitter.cells > MAX_CELLS {
            let overflow = match item {
                Item::Directive(directive) => directive.name,
                Item::Line(line) => Span::point(line.content.start()),
            };
            problems.truncate(earlier_problems);
            return (Vec::new(), Parts { overflow: Some(overflow), ..Parts::default() });
        }
    }
    splitter.close();
    let Splitter { mut blocks, parts, .. } = splitter;
    join_spaced_rows(&mut blocks);
    join_stray_rows(&mut blocks);
    (blocks, parts)
}

#[derive(Default)]
struct Splitter<'a> {
    text: &'a str,
    blocks: Vec<Block>,
    open: Block,
    /// Lines of empty fields or of dashes. They are rows only between other rows.
    doubtful: Vec<BlockLine>,
    parts: Parts,
    /// How many lines the blocks hold, and how many cells those were cut into.
    lines: usize,
    cells: usize,
    /// How many blocks were compared with an array, and the area of the best grid among them.
    compared: usize,
    best_area: usize,
}

impl Splitter<'_> {
    fn lines_kept(&self) -> usize {
        self.lines + self.parts.list.len() + self.parts.headings.len()
    }

    fn keep(&mut self, line: BlockLine) {
        self.lines += 1;
        self.cells += line.cut.as_ref().map_or(0, |cut| cut.cells.len());
        self.open.lines.push(line);
    }

    fn close(&mut self) {
        self.doubtful.clear();
        self.open.may_continue &= !self.open.lines.is_empty();
        if !self.open.lines.is_empty() {
            let next = Block { is_after_marker: self.parts.is_list_marked(), ..Block::default() };
            self.blocks.push(std::mem::replace(&mut self.open, next));
        }
    }

    fn unknown_directive(&mut self) {
        let may_continue = self.open.may_continue || !self.open.lines.is_empty();
        self.close();
        self.open.may_continue = may_continue;
    }

    /// `words` stand on the marker's own line.
    fn mark_list(&mut self, words: Span) {
        self.close();
        self.parts.marker.get_or_insert(words);
        self.open.is_after_marker = true;
        self.open.starts_list = words.is_empty();
        if !words.is_empty() {
            // One comma after a phrase says that it is one. A spreadsheet adds more.
            let after = &self.text[words.end()..];
            let spaces_separate = !after.starts_with(',') || after.starts_with(",,");
            self.parts.list.push(ListLine { span: words, spaces_separate });
        }
    }

    fn line(&mut self, line: Line) {
        let text = self.text;
        let bare = line.content.trim_by(text, is_separator);
        let typed = bare.of(text);
        if typed.is_empty() && line.code != line.whole {
            // A comment parts nothing.
            return;
        }
        if typed.chars().all(|c| is_rule(c) || is_separator(c) || c == ':') {
            return self.line_without_letters(line);
        }
        // Further down a block of letters, it could be a row or a word.
        let may_be_size = self.open.lines.len() <= 1 || self.parts.is_list_marked();
        if may_be_size && let Some(size) = Size::parse(text, bare) {
            self.close();
            self.open.size = Some(size);
            return;
        }
        match typed.split_once([':', '=']) {
            Some(_) if RawRow::of(text, line.code).is_some_and(|cut| cut.beside.is_some()) => {
                self.push(line);
            }
            Some((label, words)) if names_list(label) => {
                self.mark_list(Span::new(bare.end() - words.len(), bare.end()).trim(text));
            }
            Some((_, "")) if typed.ends_with(':') => {
                self.close();
                self.parts.headings.push(bare);
            }
            _ if is_list_heading(typed) => self.mark_list(Span::point(bare.end())),
            _ => self.push(line),
        }
    }

    /// A blank line, a rule, or what may be a row of holes or of dashes.
    fn line_without_letters(&mut self, line: Line) {
        let text = self.text;
        let Some(above) = self.open.lines.last() else { return self.close() };
        let is_rule = line.content.of(text).contains(|c| !is_separator(c));
        if is_rule && above.code.of(text).contains(is_bar) {
            // It is part of a frame.
            return;
        }
        let cut =
            RawRow::of(text, line.code).filter(|cut| cut.is_separated() && cut.cells.len() > 2);
        let width_above =
            above.cut.as_ref().filter(|it| it.is_separated()).map(|it| it.cells.len());
        match (&cut, width_above) {
            (Some(row), Some(width)) if !is_rule || row.cells.len() == width => {
                if self.doubtful.len() < MAX_ROWS {
                    self.doubtful.push(BlockLine { code: line.code, cut });
                }
            }
            _ => self.close(),
        }
    }

    fn push(&mut self, line: Line) {
        // A list may be far longer than any grid, and its lines need not be cut.
        let may_be_row = self.open.lines.len() < MAX_ROWS;
        let cut = if may_be_row { RawRow::of(self.text, line.code) } else { None };
        if cut.as_ref().is_some_and(RawRow::is_separated) {
            for row in std::mem::take(&mut self.doubtful) {
                self.keep(row);
            }
        } else if !self.doubtful.is_empty() {
            self.close();
        }
        self.keep(BlockLine { code: line.code, cut });
    }

    /// The first array of rows is the grid, and any other holds entries.
    fn array(&mut self, array: &Array) {
        self.close();
        let text = self.text;
        let is_for_list = |key: Option<Span>| key.is_some_and(|key| names_list(key.of(text)));
        let holds_strings = |list: &List| {
            let is_string = |&&item: &&Span| cut::clusters(text, item).len() > 2;
            list.items.iter().filter(is_string).count() * 2 > list.items.len()
        };
        let goes_on = |list: &List, next: &List| {
            !(list.ends_group || next.key.is_some() || holds_strings(list) || holds_strings(next))
        };
        for group in array.lists.chunk_by(goes_on) {
            let rows = array_rows(text, group);
            let width = most_common(rows.iter().map(|row| row.cells.len())).unwrap_or(0);
            let even = rows.iter().filter(|row| row.cells.len() == width).count();
            let is_nested = group.len() > 1;
            let is_marked = is_for_list(group[0].key) || self.open.starts_list && !is_nested;
            if (is_nested || even * 2 > rows.len())
                && !is_marked
                && !self.has_better_grid(rows.len() * width)
            {
                self.parts.rows = rows;
            } else {
                self.add_entries(group.iter().flat_map(|list| &list.items).copied());
            }
            self.open.starts_list = false;
        }
        let words = array.values.iter().filter(|it| it.key.is_none() || is_for_list(it.key));
        self.add_entries(words.map(|value| value.span));
    }

    fn add_entries(&mut self, items: impl Iterator<Item = Span>) {
        let items = items.map(|item| ListLine::plain(cells::with_quotes(self.text, item)));
        self.parts.list.extend(items.take((MAX_LINES + 1).saturating_sub(self.parts.list.len())));
    }

    /// Whether the lines so far make a better grid than an array of so many cells does.
    fn has_better_grid(&mut self, area: usize) -> bool {
        if !self.parts.rows.is_empty() {
            return true;
        }
        let weight = |block: &Block| match block.likeness(self.text) {
            Likeness::Sure | Likeness::Declared => usize::MAX,
            Likeness::Near | Likeness::Even => block.area(),
            Likeness::Unlike | Likeness::Bare => 0,
        };
        let unmarked = self.blocks[self.compared..].iter().filter(|block| !block.is_after_marker);
        self.best_area = unmarked.map(weight).fold(self.best_area, usize::max);
        self.compared = self.blocks.len();
        self.best_area > area
    }
}

/// An array of strings, or of arrays of cells.
fn array_rows(text: &str, lists: &[List]) -> Vec<RawRow> {
    let is_cell = |&item: &Span| cut::clusters(text, item).len() <= 1;
    let of_string = |&string: &Span| {
        let cut = RawRow::of(text, string)
            .unwrap_or_else(|| RawRow::forced(text, string, CellSeparation::Packed));
        RawRow { style: CellSeparation::Array, ..cut }
    };
    let of_list = |list: &List| RawRow::new(list.span, CellSeparation::Array, list.items.clone());
    match lists {
        [list] if !list.items.iter().all(is_cell) => {
            list.items.iter().take(MAX_ROWS).map(of_string).collect()
        }
        _ => lists.iter().take(MAX_ROWS).map(of_list).collect(),
    }
}

/// Joins the rows that a stray blank line has cut off a grid.
fn join_stray_rows(blocks: &mut Vec<Block>) {
    // A block keeps its width as it grows, so that is worked out once.
    let mut width_above = None;
    blocks.dedup_by(|below, above| {
        let is_stray = above.may_join(below) && {
            let width = *width_above.get_or_insert_with(|| above.stray_width());
            width.is_some() && width == below.stray_width()
        };
        if is_stray {
            above.lines.append(&mut below.lines);
        } else {
            width_above = None;
        }
        is_stray
    });
}

/// Joins the rows of a grid that has a blank line after each.
fn join_spaced_rows(blocks: &mut Vec<Block>) {
    let shape = |block: &Block| match block.lines.as_slice() {
        [BlockLine { cut: Some(cut), .. }] if !block.starts_list => {
            Some((cut.style, cut.cells.len(), block.is_after_marker))
        }
        _ => None,
    };
    let mut at = 0;
    while at < blocks.len() {
        let Some(first @ (style, _, is_after_marker)) = shape(&blocks[at]) else {
            at += 1;
            continue;
        };
        let run = blocks[at..].iter().take_while(|block| shape(block) == Some(first)).count();
        // Packed lines could as well be words of one length.
        let is_grid =
            if style == CellSeparation::Packed { run >= 3 && !is_after_marker } else { run >= 2 };
        if is_grid {
            let lines: Vec<_> = blocks.drain(at + 1..at + run).flat_map(|it| it.lines).collect();
            blocks[at].lines.extend(lines);
            return;
        }
        at += run;
    }
}
