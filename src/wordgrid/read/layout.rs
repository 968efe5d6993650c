//! Which lines of a section are its grid, and which its list.
//!
//! The lines fall into blocks. The block that looks most like a grid is the grid, less any lines
//! at its ends that are plainly something else. All other lines are the list, or labels.

use super::block::Block;
use super::rows::{Cut, Style, clusters};
use crate::base::most_common;
use crate::syntax::cells::{is_bar, is_rule, is_separator};
use crate::syntax::{self, Code, Edit, Finding, Fix, Item, Line, Source, Span};
use crate::wordgrid::{Grid, dictionary};

#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    pub(super) span: Span,
    pub(super) rows: usize,
    pub(super) columns: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ListLine {
    pub(super) span: Span,
    pub(super) spaces_separate: bool,
}

#[derive(Debug, Default)]
pub(super) struct Parts {
    pub(super) rows: Vec<Cut>,
    pub(super) size: Option<Size>,
    pub(super) list: Vec<ListLine>,
    /// Whether `words:` or a label like it starts the list.
    pub(super) is_list_marked: bool,
}

/// Whether a label announces the list.
pub(super) fn names_list(label: &str) -> bool {
    label.len() <= 60
        && label.to_lowercase().contains("word")
        && !label.to_lowercase().contains("search")
}

fn size(text: &str, content: Span) -> Option<Size> {
    let span = content.trim_by(text, is_separator);
    let (rows, columns) = span.of(text).split_once(['x', 'X', '×'])?;
    let number = |text: &str| text.trim().parse::<usize>().ok().filter(|&it| it > 0);
    Some(Size { span, rows: number(rows)?, columns: number(columns)? })
}

/// Cuts a section into blocks. What follows a marker on its own line goes straight to the list.
struct Splitter<'a> {
    text: &'a str,
    blocks: Vec<Block>,
    open: Block,
    parts: Parts,
}

impl Splitter<'_> {
    fn close(&mut self) {
        // Lines of empty fields are rows of holes only between other rows.
        while self
            .open
            .lines
            .last()
            .is_some_and(|line| line.0.of(self.text).chars().all(is_separator))
        {
            self.open.lines.pop();
        }
        if !self.open.lines.is_empty() {
            let next = Block { is_after_marker: self.parts.is_list_marked, ..Block::default() };
            self.blocks.push(std::mem::replace(&mut self.open, next));
        }
    }

    fn mark_list(&mut self, value: Span) {
        self.close();
        self.parts.is_list_marked = true;
        (self.open.is_after_marker, self.open.starts_list) = (true, value.is_empty());
        self.parts
            .list
            .extend((!value.is_empty()).then_some(ListLine { span: value, spaces_separate: true }));
    }

    fn line(&mut self, line: Line) {
        let (text, bare) = (self.text, line.content.trim_by(self.text, is_separator));
        let (typed, follows_row) = (
            bare.of(text),
            self.open.lines.last().is_some_and(|it| it.1.as_ref().is_some_and(Cut::is_separated)),
        );
        let label =
            typed.split_once(':').filter(|(label, value)| value.is_empty() || names_list(label));
        if typed.is_empty() && line.code != line.whole {
            // A comment parts nothing.
        } else if typed.is_empty()
            && follows_row
            && Cut::of(text, line.code).is_some_and(|it| it.cells.len() > 2)
        {
            self.open.lines.push((line.code, Cut::of(text, line.code)));
        } else if typed.chars().all(|c| is_rule(c) || is_separator(c) || c == ':') {
            let is_frame = !typed.is_empty()
                && self.open.lines.last().is_some_and(|it| it.0.of(text).contains(is_bar));
            if !is_frame {
                self.close();
            }
        } else if typed.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            self.push(line);
        } else if let Some(size) = size(text, line.content)
            .filter(|_| self.open.lines.len() <= 1 || self.parts.is_list_marked)
        {
            self.close();
            self.open.size = Some(size);
        } else if let Some((label, value)) = label.filter(|it| names_list(it.0)) {
            self.mark_list(Span::at(bare.start() + label.len() + 1, value.len()).trim(text));
        } else if ["word list", "word bank", "words to find"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(typed))
        {
            self.mark_list(Span::point(bare.end()));
        } else if label.is_some() {
            self.close();
        } else {
            self.push(line);
        }
    }

    fn push(&mut self, line: Line) {
        // A list may be far longer than any grid, and its lines need not be cut.
        let may_be_row = self.open.lines.len() <= 2 * Grid::MOST_LINES;
        self.open
            .lines
            .push((line.code, may_be_row.then(|| Cut::of(self.text, line.code)).flatten()));
    }

    /// The first array of rows is the grid, and any other holds entries.
    fn array(&mut self, array: syntax::array::Array, line: Span) {
        self.close();
        let (text, name) =
            (self.text, line.of(self.text).split(['[', '{']).next().unwrap_or_default());
        for group in array.lists.split_inclusive(|list| list.ends_group) {
            let is_cell = |item: &Span| clusters(text, *item).len() <= 1;
            let rows: Vec<Cut> = match group {
                [list] if !list.items.iter().all(is_cell) => {
                    list.items.iter().map(|&it| row_in_string(text, it)).collect()
                }
                _ => group
                    .iter()
                    .map(|list| Cut {
                        span: list.span,
                        style: Style::Array,
                        cells: list.items.clone(),
                    })
                    .collect(),
            };
            let width = most_common(rows.iter().map(|row| row.cells.len()));
            let is_even = rows.iter().filter(|row| Some(row.cells.len()) == width).count() * 2
                > rows.len()
                || group.len() > 1;
            let is_grid = |block: &Block| match block.likeness(text) {
                4.. => true,
                likeness => likeness >= 2 && block.area() > rows.len() * width.unwrap_or(0),
            };
            let has_grid = !self.parts.rows.is_empty()
                || self.blocks.iter().any(|block| !block.is_after_marker && is_grid(block));
            let is_marked = names_list(name) || self.open.starts_list && group.len() == 1;
            if is_even && !has_grid && !is_marked {
                self.parts.rows = rows;
            } else {
                let items = group
                    .iter()
                    .flat_map(|list| &list.items)
                    .map(|&span| ListLine { span, spaces_separate: false });
                self.parts.list.extend(items);
            }
            self.open.starts_list = false;
        }
    }
}

fn row_in_string(text: &str, string: Span) -> Cut {
    let cut = Cut::of(text, string).unwrap_or_else(|| Cut::forced(text, string, Style::Packed));
    Cut { style: Style::Array, ..cut }
}

impl Parts {
    pub(super) fn of(source: &Source, problems: &mut Vec<Finding>) -> Parts {
        let text = source.text;
        let mut splitter =
            Splitter { text, blocks: Vec::new(), open: Block::default(), parts: Parts::default() };
        let items: Vec<Item> = source.items().collect();
        let mut at = 0;
        while let Some(&item) = items.get(at) {
            let lines = items[at..]
                .iter()
                .map_while(|it| if let Item::Line(line) = it { Some(*line) } else { None });
            at += 1;
            match item {
                Item::Directive(directive) if directive.is("words") => {
                    splitter.mark_list(directive.value)
                }
                Item::Directive(_) => splitter.close(),
                Item::Line(line)
                    if !line.content.of(text).starts_with("[ ]")
                        && syntax::array::start(text, line.content).is_some() =>
                {
                    let mut array = syntax::array::read(text, lines);
                    at += array.lines.saturating_sub(1);
                    problems.append(&mut array.problems);
                    splitter.array(array, line.content);
                }
                Item::Line(line) => splitter.line(line),
            }
        }
        splitter.close();
        let Splitter { mut blocks, mut parts, .. } = splitter;
        join_spaced_rows(&mut blocks);
        blocks.dedup_by(|below, above| above.take_stray_row(below));
        let chosen = parts
            .rows
            .is_empty()
            .then(|| choose(text, &blocks, parts.is_list_marked, problems))
            .flatten();
        let (mut above, mut below) = (Vec::new(), Vec::new());
        let has_other_list = parts.is_list_marked
            || !parts.list.is_empty()
            || chosen.is_some_and(|it| it + 1 < blocks.len());
        for (index, block) in blocks.into_iter().enumerate() {
            let mut lines = block.lines.iter().map(|line| line.0.trim(text));
            if Some(index) == chosen {
                let may_hold_list = block.starts_list || !has_other_list;
                let rows = block.extent(text, may_hold_list);
                above.extend(lines.by_ref().take(rows.start));
                below.extend(lines.skip(rows.len()));
                parts.take_rows(text, block, rows, problems);
            } else if !parts.rows.is_empty()
                && block.lines.len() > 1
                && block.is_separated()
                && block.width() > Some(2)
            {
                let message = "this looks like a second grid, and a section holds one; a `title:` line starts another";
                let first = lines.next().unwrap_or_default();
                let fix = Fix::new(
                    "Start a section here",
                    vec![Edit::insert_above(text, first.start(), "title:")],
                );
                problems.push(Finding::new(Code::Syntax, first, message).with_fixes([fix]));
            } else {
                let is_above = !block.is_after_marker
                    && parts.rows.first().map_or(chosen.is_some(), |it| block.lines[0].0 < it.span);
                if is_above { above.extend(lines) } else { below.extend(lines) }
            }
        }
        parts.take_list(text, above, below, problems);
        parts
    }

    fn take_rows(
        &mut self,
        text: &str,
        block: Block,
        rows: std::ops::Range<usize>,
        problems: &mut Vec<Finding>,
    ) {
        let (is_abutting, lines) =
            (rows.end < block.lines.len() && block.size.is_none(), &block.lines[rows]);
        let style = most_common(lines.iter().filter_map(|line| Some(line.1.as_ref()?.style)))
            .unwrap_or_default();
        self.size = block.size;
        self.rows = lines
            .iter()
            .map(|(code, cut)| cut.clone().unwrap_or_else(|| Cut::forced(text, *code, style)))
            .collect();
        let is_word =
            |row: &&Cut| row.style == Style::Packed && dictionary::is_english(row.span.of(text));
        if let Some(last) = self.rows.last().filter(|_| is_abutting).filter(is_word) {
            let message = "this line is read as the grid's last row, but could be the first word; `words:` above the list settles it";
            let fix = Fix::new(
                "Start the list here",
                vec![Edit::insert_above(text, last.span.start(), "words:")],
            );
            problems.push(Finding::new(Code::Ambiguous, last.span, message).with_fixes([fix]));
        }
    }

    /// Above the grid, a line that is no word is a label. So is a lone line, if the list is elsewhere.
    fn take_list(
        &mut self,
        text: &str,
        mut above: Vec<Span>,
        below: Vec<Span>,
        problems: &mut Vec<Finding>,
    ) {
        let is_label = |line: &Span| {
            let typed = line.of(text).to_lowercase();
            let is_numbered =
                typed.ends_with(|c: char| c.is_ascii_digit()) && !typed.contains([',', ';']);
            is_numbered
                || typed.contains(' ')
                    && ["search", "puzzle", "grid"].iter().any(|word| typed.contains(word))
        };
        let has_other_list = !below.is_empty() || !self.list.is_empty();
        if has_other_list || above.len() == 1 {
            above.retain(|line| !is_label(line));
        } else if above.last().is_some_and(is_label) {
            above.pop();
        }
        if let ([line], true) = (above.as_slice(), has_other_list) {
            let message = "this line is read as a label, not as a row or a word; write `title:` or `words:` ahead of it to say which";
            let fix = |name: &str| {
                Fix::new(
                    format!("Put `{name}:` ahead of it"),
                    vec![Edit::new(Span::point(line.start()), format!("{name}: "))],
                )
            };
            problems.push(
                Finding::new(Code::Ambiguous, *line, message)
                    .with_fixes([fix("title"), fix("words")]),
            );
            above.clear();
        }
        self.list.extend(
            above.into_iter().chain(below).map(|span| ListLine { span, spaces_separate: false }),
        );
        self.list.sort_by_key(|line| line.span);
    }
}

/// Joins the rows of a grid that has a blank line after each.
fn join_spaced_rows(blocks: &mut Vec<Block>) {
    let shape = |block: &Block| match block.lines.as_slice() {
        [(_, Some(cut))] if !block.starts_list => {
            Some((cut.style, cut.cells.len(), block.is_after_marker))
        }
        _ => None,
    };
    let mut at = 0;
    while at < blocks.len() {
        let first = shape(&blocks[at]);
        let run = blocks[at..]
            .iter()
            .take_while(|block| first.is_some() && shape(block) == first)
            .count();
        if first.is_some_and(|(style, _, is_after_marker)| {
            if style == Style::Packed { run >= 3 && !is_after_marker } else { run >= 2 }
        }) {
            let lines: Vec<_> =
                blocks.drain(at + 1..at + run).flat_map(|block| block.lines).collect();
            blocks[at].lines.extend(lines);
            return;
        }
        at += run.max(1);
    }
}

/// The index of the block that holds the grid.
fn choose(
    text: &str,
    blocks: &[Block],
    is_list_marked: bool,
    problems: &mut Vec<Finding>,
) -> Option<usize> {
    let has_rows_above =
        blocks.iter().any(|block| !block.is_after_marker && block.likeness(text) > 0);
    let likeness = |block: &Block| match block.likeness(text) {
        _ if block.is_after_marker && has_rows_above => 0,
        ..4 if block.starts_list => 0,
        1 if block.is_after_marker && block.lines.len() > 1 => 0,
        // Alone and uneven, lines are a list that has no grid yet.
        1 if !is_list_marked && blocks.len() == 1 && block.lines.len() > 2 => 0,
        likeness => likeness,
    };
    let mut ranked: Vec<(u8, usize)> =
        blocks.iter().map(likeness).zip(0..).filter(|it| it.0 > 0).collect();
    ranked.sort_by_key(|&(likeness, index)| (std::cmp::Reverse(likeness), index));
    let &[(2 | 3, first), (2 | 3, second), ..] = ranked.as_slice() else {
        return ranked.first().map(|it| it.1);
    };

    // Both are packed and even. A list has no letter that its grid lacks, and is mostly the smaller.
    let (first, second) = (first.min(second), first.max(second));
    let [a, b] = [first, second].map(|index| &blocks[index]);
    let [a_letters, b_letters] = [a, b].map(|block| block.letters(text));
    let is_sure = |grid: &Block, list: &Block| grid.area() >= 2 * list.area();
    let (chosen, is_sure) = match (b_letters.is_subset(&a_letters), a_letters.is_subset(&b_letters))
    {
        _ if is_list_marked => (if b.area() > a.area() { second } else { first }, false),
        (true, false) => (first, true),
        (false, true) => (second, true),
        _ if is_sure(b, a) => (second, true),
        _ => (first, is_sure(a, b)),
    };
    if !is_sure {
        let list = blocks[first + second - chosen].lines[0].0.trim(text);
        let message = "these lines are read as words, but could be a grid; `words:` above the list, or `title:` above a second grid, settles it";
        let fix = Fix::new(
            "Put `words:` above them",
            vec![Edit::insert_above(text, list.start(), "words:")],
        );
        problems.push(Finding::new(Code::Ambiguous, list, message).with_fixes([fix]));
    }
    Some(chosen)
}
