//! Cutting a section into blocks, at blank lines, rules, labels and directives.

use super::block::{Block, BlockLine, GridEvidence};
use super::entries::{LONG_NUMBER, MAX_ENTRIES};
use super::join;
use super::labels::{self, is_list_heading, names_list};
use super::parts::{ListLine, Parts, Size};
use super::raw_row::{self, CellSeparation, MAX_ROWS, MIN_SURE_CELLS, RawRow, SHORTEST_WORD};
use crate::base::most_common;
use crate::syntax::array::{self, Array, List};
use crate::syntax::cells::{self, is_bar, is_rule, is_separator};
use crate::syntax::{Diagnostic, Item, Line, Source, Span};
use crate::wordgrid::Grid;

/// The largest grid and the longest list together stay well below this many lines, and so many cells
/// in lines that could be rows. Reading stops there, which bounds its memory.
const MAX_LINES: usize = MAX_ENTRIES + 50 * Grid::MAX_LINES;
const MAX_CELLS: usize = 8 * Grid::MAX_LINES * Grid::MAX_LINES;
/// An array with more items holds more than the largest grid and the longest list.
const MAX_ITEMS: usize = 2 * Grid::MAX_LINES * Grid::MAX_LINES;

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
            Item::Line(line) if raw_row::is_plain_word(line.code.of(text)) => splitter.push(line),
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
    join::rejoin(&mut blocks);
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
        self.cells += line.row.as_ref().map_or(0, |row| row.cells.len());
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
            // A comment does not end a block.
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
            Some(_) if RawRow::of(text, line.code).is_some_and(|row| row.beside.is_some()) => {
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
        let row = RawRow::of(text, line.code)
            .filter(|row| row.is_separated() && row.cells.len() >= MIN_SURE_CELLS);
        let width_above =
            above.row.as_ref().filter(|it| it.is_separated()).map(|it| it.cells.len());
        match (&row, width_above) {
            (Some(raw), Some(width)) if !is_rule || raw.cells.len() == width => {
                if self.doubtful.len() < MAX_ROWS {
                    self.doubtful.push(BlockLine { code: line.code, row });
                }
            }
            _ => self.close(),
        }
    }

    fn push(&mut self, line: Line) {
        // A list may be far longer than any grid, and its lines need not be cut.
        let may_be_row = self.open.lines.len() < MAX_ROWS;
        let row = if may_be_row { RawRow::of(self.text, line.code) } else { None };
        if row.as_ref().is_some_and(RawRow::is_separated) {
            for row in std::mem::take(&mut self.doubtful) {
                self.keep(row);
            }
        } else if !self.doubtful.is_empty() {
            self.close();
        }
        self.keep(BlockLine { code: line.code, row });
    }

    /// The first array of rows is the grid, and any other holds entries.
    fn array(&mut self, array: &Array) {
        self.close();
        let text = self.text;
        let is_for_list = |key: Option<Span>| key.is_some_and(|key| names_list(key.of(text)));
        let holds_strings = |list: &List| {
            let is_string = |&&item: &&Span| raw_row::clusters(text, item).len() >= SHORTEST_WORD;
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

    /// Whether the lines so far make a better grid than an array of this many cells does.
    fn has_better_grid(&mut self, area: usize) -> bool {
        if !self.parts.rows.is_empty() {
            return true;
        }
        let weight = |block: &Block| match block.evidence(self.text) {
            GridEvidence::Cells | GridEvidence::Declared => usize::MAX,
            GridEvidence::MostlyEven | GridEvidence::Even => block.area(),
            GridEvidence::None | GridEvidence::Uneven => 0,
        };
        let unmarked = self.blocks[self.compared..].iter().filter(|block| !block.is_after_marker);
        self.best_area = unmarked.map(weight).fold(self.best_area, usize::max);
        self.compared = self.blocks.len();
        self.best_area > area
    }
}

/// An array of strings, or of arrays of cells.
fn array_rows(text: &str, lists: &[List]) -> Vec<RawRow> {
    let is_cell = |&item: &Span| raw_row::clusters(text, item).len() <= 1;
    let of_string = |&string: &Span| {
        let row = RawRow::of(text, string)
            .unwrap_or_else(|| RawRow::forced(text, string, CellSeparation::Packed));
        RawRow { separation: CellSeparation::Array, ..row }
    };
    let of_list = |list: &List| RawRow::new(list.span, CellSeparation::Array, list.items.clone());
    match lists {
        [list] if !list.items.iter().all(is_cell) => {
            list.items.iter().take(MAX_ROWS).map(of_string).collect()
        }
        _ => lists.iter().take(MAX_ROWS).map(of_list).collect(),
    }
}
