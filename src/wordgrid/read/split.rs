//! Cutting a section into blocks, at blank lines, rules, labels and directives.
//!
//! Each line joins the open block, or closes it. Only `choice` says which block is the grid, but
//! arrays, JSON and the words beside a marker leave no doubt, and go straight into the `Parts`.

use std::iter::Peekable;

use base::most_common;
use syntax::array::{self, Array};
use syntax::cells::{self, is_bar, is_rule, is_separator};
use syntax::{Directive, Item, Line, Source, Span};

use super::block::{Block, BlockLine, GridEvidence};
use super::entries::{LONG_NUMBER, MAX_ENTRIES};
use super::json::{self, JsonPuzzle};
use super::labels::{self, is_list_heading, names_list};
use super::parts::{ListLine, Parts, Size};
use super::raw_row::{self, MAX_ROWS, MIN_SURE_CELLS, RawRow, SHORTEST_WORD};
use super::{answer_key, arrays, join, keywords};
use crate::Grid;

/// The largest grid and the longest list together stay well below this many lines, and so many cells
/// in lines that could be rows. Reading stops there, which bounds its memory.
const MAX_LINES: usize = MAX_ENTRIES + 50 * Grid::MAX_LINES;
const MAX_CELLS: usize = 8 * Grid::MAX_LINES * Grid::MAX_LINES;
/// An array with more items holds more than the largest grid and the longest list.
const MAX_ITEMS: usize = 2 * Grid::MAX_LINES * Grid::MAX_LINES;

/// The blocks, and the parts that are known already.
pub(super) fn split(source: &Source) -> (Vec<Block>, Parts) {
    let text = source.text;
    let heading = labels::numeric_heading(source);
    let is_heading = |item: &Item| item.line().is_some_and(|it| Some(it.content) == heading);
    let mut items = source.items().filter(|it| !is_heading(it)).peekable();
    let mut splitter = Splitter { text, end: source.span.end(), ..Splitter::default() };
    splitter.parts.long_number =
        heading.filter(|it| it.len() >= LONG_NUMBER && !it.of(text).contains(is_separator));
    while let Some(item) = items.next() {
        let place = match item {
            Item::Directive(directive) => {
                splitter.directive(directive);
                directive.name
            }
            Item::Line(line) => {
                splitter.line(line, &mut items);
                Span::point(line.content.start())
            }
        };
        if splitter.is_too_large() {
            return (Vec::new(), Parts { overflow: Some(place), ..Parts::default() });
        }
    }
    splitter.close();
    join::rejoin(text, &mut splitter.blocks);
    (splitter.blocks, splitter.parts)
}

#[derive(Default)]
struct Splitter<'a> {
    text: &'a str,
    /// Where the section ends.
    end: usize,
    blocks: Vec<Block>,
    open: Block,
    /// Lines of empty fields or of dashes. They are rows only between other rows.
    doubtful: Vec<BlockLine>,
    parts: Parts,
    /// How many lines the blocks hold, and how many cells those were cut into.
    lines: usize,
    cells: usize,
    has_huge_array: bool,
    /// How many blocks were compared with an array, and the area of the best grid among them.
    compared: usize,
    best_area: usize,
    /// Whether an array proved not to be JSON. No later one is tried, which keeps reading linear.
    has_other_syntax: bool,
}

impl<'a> Splitter<'a> {
    fn directive(&mut self, directive: &Directive) {
        let (argument, value) = (directive.argument.of(self.text), directive.value.of(self.text));
        if directive.is("words") && !labels::lists_directions(argument, value) {
            self.parts.words_directive.get_or_insert(directive.name);
            return self.mark_list(directive.value);
        }
        if directive.is("clues") {
            return self.mark_list(directive.value);
        }
        let follows_lines = self.open.may_continue || !self.open.lines.is_empty();
        self.close();
        self.open.may_continue = follows_lines && keywords::may_be_entry(directive);
    }

    /// An array, a JSON document and an answer key also take some of the items `below`.
    fn line(&mut self, line: Line, below: &mut Peekable<impl Iterator<Item = Item<'a>> + Clone>) {
        let text = self.text;
        // Most lines are plain words, which need none of the other tests.
        if raw_row::is_plain_word(line.code.of(text)) {
            return self.push(line);
        }
        // `[ ]` is a box to tick.
        let is_checkbox = line.content.of(text).starts_with("[ ]");
        if let Some(start) = array::start(text, line.content).filter(|_| !is_checkbox) {
            self.close();
            let lines = std::iter::once(line).chain(below.clone().map_while(|it| it.line()));
            let end = self.json(start).unwrap_or_else(|| self.array(lines));
            while below.next_if(|item| item.start() < end).is_some() {}
            return;
        }
        let bare = cells::without_empty_fields(text, line.content);
        let typed = bare.of(text);
        if typed.is_empty() && line.code != line.whole {
            // A comment does not end a block.
        } else if typed.chars().all(|c| is_rule(c) || is_separator(c) || c == ':') {
            self.line_without_letters(line);
        } else if labels::is_markup(typed) {
            self.close();
        } else if answer_key::starts_paragraph(typed) {
            self.close();
            let gives_place = |line: Line| labels::has_digit(text, line.content);
            while below.next_if(|item| item.line().is_some_and(gives_place)).is_some() {}
        } else {
            self.label_or_content(line, bare);
        }
    }

    /// `bare` is the line without its empty fields.
    fn label_or_content(&mut self, line: Line, bare: Span) {
        let (text, typed) = (self.text, bare.of(self.text));
        // Further down a block of letters, it could be a row or a word.
        let may_be_size = self.open.lines.len() <= 1 || self.parts.is_list_marked();
        if may_be_size && let Some(size) = Size::parse(text, bare) {
            self.close();
            self.open.size = Some(size);
            return;
        }
        let has_list_beside = || RawRow::of(text, line.code).is_some_and(|it| it.beside.is_some());
        match typed.split_once([':', '=']) {
            Some(_) if has_list_beside() => self.push(line),
            Some((label, value)) if names_list(label) && labels::lists_directions(label, value) => {
                self.close()
            }
            Some((label, words)) if names_list(label) => {
                self.mark_list(Span::locate(text, words).trim(text));
            }
            Some((_, "")) if typed.ends_with(':') => {
                self.close();
                self.parts.headings.push(bare);
            }
            _ if is_list_heading(typed) => self.mark_list(Span::point(bare.end())),
            _ => self.push(line),
        }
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
            self.parts.list.push(ListLine { spaces_separate, ..ListLine::plain(words) });
        }
    }

    /// A blank line, a rule, or what may be a row of holes or of dashes.
    fn line_without_letters(&mut self, line: Line) {
        let text = self.text;
        let Some(above) = self.open.lines.last() else { return self.close() };
        let is_rule = !cells::without_empty_fields(text, line.content).is_empty();
        if is_rule && above.code.of(text).contains(is_bar) {
            // It is part of a frame.
            return;
        }
        let width = |row: &RawRow| row.is_separated().then_some(row.cells.len());
        let row = RawRow::of(text, line.code).filter(|row| width(row) >= Some(MIN_SURE_CELLS));
        let widths = row.as_ref().and_then(width).zip(above.row.as_ref().and_then(width));
        if !widths.is_some_and(|(own, above)| !is_rule || own == above) {
            self.close();
        } else if self.doubtful.len() < MAX_ROWS {
            self.doubtful.push(BlockLine { code: line.code, content: line.content, row });
        }
    }

    /// Adds a row or an entry to the open block.
    fn push(&mut self, line: Line) {
        // A list may be far longer than any grid, and its lines need not be cut.
        let may_be_row = self.open.lines.len() < MAX_ROWS;
        let row = if may_be_row { RawRow::of(self.text, line.code) } else { None };
        // `ICE 1 1 E E` is a word with its place, and not a row that starts with a tile.
        let is_word = |&cell: &Span| raw_row::letter_count(self.text, cell) >= SHORTEST_WORD;
        let is_located = || answer_key::located_words(self.text, line.content).is_some();
        let starts_with_word = |row: &RawRow| row.cells.first().is_some_and(is_word);
        let row = row.filter(|row| !(row.is_separated() && starts_with_word(row) && is_located()));
        if row.as_ref().is_some_and(RawRow::is_separated) {
            for row in std::mem::take(&mut self.doubtful) {
                self.keep(row);
            }
        } else if !self.doubtful.is_empty() {
            self.close();
        }
        self.keep(BlockLine { code: line.code, content: line.content, row });
    }

    fn keep(&mut self, line: BlockLine) {
        self.lines += 1;
        self.cells += line.row.as_ref().map_or(0, |row| row.cells.len());
        self.open.lines.push(line);
    }

    fn close(&mut self) {
        self.doubtful.clear();
        if self.open.lines.is_empty() {
            self.open.may_continue = false;
        } else {
            let next = Block { is_after_marker: self.parts.is_list_marked(), ..Block::default() };
            self.blocks.push(std::mem::replace(&mut self.open, next));
        }
    }

    fn is_too_large(&self) -> bool {
        let Parts { list, headings, other_grids, problems, .. } = &self.parts;
        let others = list.len() + headings.len() + other_grids.len() + problems.len();
        self.has_huge_array || self.lines + others > MAX_LINES || self.cells > MAX_CELLS
    }

    /// Reads the JSON document at `start`, if there is one that holds a puzzle, and gives its end.
    fn json(&mut self, start: usize) -> Option<usize> {
        let rest = (!self.has_other_syntax).then(|| Span::new(start, self.end))?;
        let found = json::read_first(self.text, rest).filter(|(puzzle, _)| {
            let area = puzzle.rows.iter().map(|row| row.cells.len()).sum();
            self.parts.is_json || puzzle.rows.is_empty() || !self.has_better_grid(area)
        });
        self.has_other_syntax = found.is_none();
        let (puzzle, end) = found?;
        self.add_json(puzzle);
        Some(end)
    }

    fn add_json(&mut self, puzzle: JsonPuzzle) {
        let parts = &mut self.parts;
        if let Some(first) = puzzle.rows.first().filter(|_| !parts.rows.is_empty()) {
            return parts.other_grids.push(first.span);
        }
        parts.is_json = true;
        parts.other_grids.extend(puzzle.next_puzzle);
        parts.list.extend(puzzle.words.into_iter().map(ListLine::plain));
        (parts.possible_lists, parts.spangram) = (puzzle.possible_lists, puzzle.spangram);
        if parts.rows.is_empty() {
            parts.rows = puzzle.rows;
        }
    }

    /// Reads the array that starts on the first of `lines`, and gives its end.
    fn array(&mut self, lines: impl Iterator<Item = Line> + Clone) -> usize {
        let Some(mut array) = array::read_within(self.text, lines.clone(), MAX_LINES, MAX_ITEMS)
        else {
            self.has_huge_array = true;
            return 0;
        };
        self.parts.problems.append(&mut array.problems);
        self.add_array(&array);
        lines.take(array.lines).last().map_or(0, |line| line.whole.end())
    }

    /// The first array of rows is the grid, and any other holds entries.
    fn add_array(&mut self, array: &Array) {
        let text = self.text;
        for group in arrays::groups(text, array) {
            let rows = arrays::rows(text, group);
            let width = most_common(rows.iter().map(|row| row.cells.len())).unwrap_or(0);
            let even = rows.iter().filter(|row| row.cells.len() == width).count();
            let is_nested = group.len() > 1;
            let is_marked =
                arrays::is_for_list(text, group[0].key) || self.open.starts_list && !is_nested;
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
        let words =
            array.values.iter().filter(|it| it.key.is_none() || arrays::is_for_list(text, it.key));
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
