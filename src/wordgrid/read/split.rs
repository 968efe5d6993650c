//! Cutting a section into blocks, at blank lines, rules, labels and directives.

use super::block::{Block, BlockLine, Likeness};
use super::cut::{self, Cut, Style};
use super::labels;
use super::layout::{ListLine, Parts};
use crate::base::most_common;
use crate::syntax::array::{self, Array, List};
use crate::syntax::cells::{self, is_bar, is_rule, is_separator};
use crate::syntax::{Finding, Item, Line, Source, Span};
use crate::wordgrid::Grid;

/// These announce the list even without a colon.
const LIST_HEADINGS: [&str; 3] = ["word list", "word bank", "words to find"];
const LONGEST_LABEL: usize = 60;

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
pub(super) fn split(source: &Source, problems: &mut Vec<Finding>) -> (Vec<Block>, Parts) {
    let text = source.text;
    let mut splitter = Splitter { text, ..Splitter::default() };
    // `[ ]` is a box to tick.
    let starts_array = |line: Line| {
        array::start(text, line.content).is_some() && !line.content.of(text).starts_with("[ ]")
    };
    let mut items: Vec<Item> = source.items().collect();
    if let Some(at) = labels::numeric_heading(text, &items) {
        items.remove(at);
    }
    let mut at = 0;
    while let Some(&item) = items.get(at) {
        match item {
            Item::Directive(directive) if directive.is("words") => {
                splitter.mark_list(directive.value);
            }
            Item::Directive(_) => splitter.close(),
            Item::Line(line) if cut::is_plain_word(line.code.of(text)) => splitter.push(line),
            Item::Line(line) if starts_array(line) => {
                let mut array = array::read(text, items[at..].iter().map_while(Item::line));
                at += array.lines.saturating_sub(1);
                problems.append(&mut array.problems);
                splitter.array(&array);
            }
            Item::Line(line) => splitter.line(line),
        }
        at += 1;
    }
    splitter.close();
    let Splitter { mut blocks, parts, .. } = splitter;
    join_spaced_rows(&mut blocks);
    blocks.dedup_by(|below, above| above.take_stray_row(below));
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
}

impl Splitter<'_> {
    fn close(&mut self) {
        self.doubtful.clear();
        if !self.open.lines.is_empty() {
            let next = Block { is_after_marker: self.parts.is_list_marked, ..Block::default() };
            self.blocks.push(std::mem::replace(&mut self.open, next));
        }
    }

    /// `words` stand on the marker's own line.
    fn mark_list(&mut self, words: Span) {
        self.close();
        self.parts.is_list_marked = true;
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
        let may_be_size = self.open.lines.len() <= 1 || self.parts.is_list_marked;
        if may_be_size && let Some(size) = Size::parse(text, bare) {
            self.close();
            self.open.size = Some(size);
            return;
        }
        match typed.split_once([':', '=']) {
            Some(_) if Cut::of(text, line.code).is_some_and(|cut| cut.beside.is_some()) => {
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
        let Some(above) = self.open.lines.last() else { return };
        let is_rule = line.content.of(text).contains(|c| !is_separator(c));
        if is_rule && above.code.of(text).contains(is_bar) {
            // It is part of a frame.
            return;
        }
        let cut = Cut::of(text, line.code).filter(|cut| cut.is_separated() && cut.cells.len() > 2);
        let width_above =
            above.cut.as_ref().filter(|it| it.is_separated()).map(|it| it.cells.len());
        match (&cut, width_above) {
            (Some(row), Some(width)) if !is_rule || row.cells.len() == width => {
                self.doubtful.push(BlockLine { code: line.code, cut });
            }
            _ => self.close(),
        }
    }

    fn push(&mut self, line: Line) {
        // A list may be far longer than any grid, and its lines need not be cut.
        let may_be_row = self.open.lines.len() <= 2 * Grid::MOST_LINES;
        let cut = if may_be_row { Cut::of(self.text, line.code) } else { None };
        if cut.as_ref().is_some_and(Cut::is_separated) {
            self.open.lines.append(&mut self.doubtful);
        } else if !self.doubtful.is_empty() {
            self.close();
        }
        self.open.lines.push(BlockLine { code: line.code, cut });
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
        self.parts.list.extend(items);
    }

    /// Whether the lines so far make a better grid than an array of so many cells does.
    fn has_better_grid(&self, area: usize) -> bool {
        let is_better = |block: &Block| match block.likeness(self.text) {
            Likeness::Sure | Likeness::Declared => true,
            Likeness::Near | Likeness::Even => block.area() > area,
            Likeness::Unlike | Likeness::Bare => false,
        };
        !self.parts.rows.is_empty()
            || self.blocks.iter().any(|block| !block.is_after_marker && is_better(block))
    }
}

/// An array of strings, or of arrays of cells.
fn array_rows(text: &str, lists: &[List]) -> Vec<Cut> {
    let is_cell = |&item: &Span| cut::clusters(text, item).len() <= 1;
    let of_string = |&string: &Span| {
        let cut = Cut::of(text, string).unwrap_or_else(|| Cut::forced(text, string, Style::Packed));
        Cut { style: Style::Array, ..cut }
    };
    let of_list = |list: &List| Cut::new(list.span, Style::Array, list.items.clone());
    match lists {
        [list] if !list.items.iter().all(is_cell) => list.items.iter().map(of_string).collect(),
        _ => lists.iter().map(of_list).collect(),
    }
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
        let is_grid = if style == Style::Packed { run >= 3 && !is_after_marker } else { run >= 2 };
        if is_grid {
            let lines: Vec<_> = blocks.drain(at + 1..at + run).flat_map(|it| it.lines).collect();
            blocks[at].lines.extend(lines);
            return;
        }
        at += run;
    }
}
