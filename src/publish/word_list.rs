//! Words and clues in columns.

use typeset::{Align, Style, Typesetter};

use crate::block::{Block, Pattern};

const MAX_COLUMNS: usize = 6;
/// These are in ems.
const COLUMN_GAP: f32 = 1.2;
const WIDEST_GAP: f32 = 4.0;
const ROW_GAP: f32 = 0.2;
const BLANK_WIDTH: f32 = 9.0;
const BLANK_HEIGHT: f32 = 2.0;
/// An entry is broken only in a column that is at least this wide.
const NARROWEST_BROKEN: f32 = 11.0;

pub(crate) enum Item {
    Word(String),
    Clue(usize, String),
    /// A numbered line to write a word on.
    Blank(usize),
}

pub(crate) struct WordList {
    entries: Vec<Block>,
    columns: usize,
    room: f32,
    type_size: f32,
    is_right_to_left: bool,
}

impl WordList {
    /// For one page. Its columns differ in width if that makes it shorter, as it does with one long phrase.
    pub(crate) fn new(
        items: &[Item],
        room: f32,
        type_size: f32,
        typesetter: &mut Typesetter,
    ) -> WordList {
        let even = WordList::even(items, room, type_size, typesetter);
        if even.columns == MAX_COLUMNS || items.iter().any(|it| it.number().is_some()) {
            return even;
        }
        let mut setter = EntrySetter { style: Style::body(type_size), indent: 0.0, typesetter };
        let unbroken = |item| {
            let width = setter.width(item) + 0.1;
            setter.set(item, width).0
        };
        let mut ragged = WordList { entries: items.iter().map(unbroken).collect(), ..even };
        for columns in (even.columns + 1..=MAX_COLUMNS).rev() {
            ragged.columns = columns;
            if ragged.least_width() <= room && ragged.height() < even.height() {
                return ragged;
            }
        }
        even
    }

    /// Takes the equal columns that make the list shortest, and breaks a phrase only if that saves room.
    pub(crate) fn even(
        items: &[Item],
        room: f32,
        type_size: f32,
        typesetter: &mut Typesetter,
    ) -> WordList {
        let style = Style::body(type_size);
        let highest = items.iter().filter_map(Item::number).max();
        let indent =
            highest.map_or(0.0, |it| (0.66 * it.to_string().len() as f32 + 0.75) * type_size);
        let mut setter = EntrySetter { style, indent, typesetter };
        let longest = items.iter().map(|item| setter.width(item)).fold(0.0, f32::max) + 0.1;
        let gap = COLUMN_GAP * type_size;
        let widest = |columns: usize| (room + gap) / columns as f32 - gap;
        let unbroken = (2..=MAX_COLUMNS).rev().find(|&it| widest(it) >= longest).unwrap_or(1);
        let mut in_columns = |columns| {
            let column_width = widest(columns).min(longest);
            let (entries, directions): (_, Vec<_>) =
                items.iter().map(|it| setter.set(it, column_width)).unzip();
            let is_right_to_left = directions.first() == Some(&true);
            WordList { entries, columns, room, type_size, is_right_to_left }
        };
        let list = in_columns(unbroken);
        let may_break =
            unbroken < MAX_COLUMNS && widest(unbroken + 1) >= NARROWEST_BROKEN * type_size;
        let denser = may_break.then(|| in_columns(unbroken + 1));
        denser.filter(|it| it.height() + 1.5 * style.line_height() < list.height()).unwrap_or(list)
    }

    /// That of the columns, when they are as even as can be.
    pub(crate) fn height(&self) -> f32 {
        let total: f32 = self.entries.iter().map(|entry| entry.height).sum();
        let tallest = self.entries.iter().map(|entry| entry.height).fold(0.0, f32::max);
        let least = tallest.max(total / self.columns as f32);
        let heights = (0..).map(|step| least + step as f32 * self.type_size / 4.0);
        let mut fitting =
            heights.map(|height| self.fill(height)).filter(|it| it.len() <= self.columns);
        let height_of = |column: &[Block]| column.iter().map(|entry| entry.height).sum();
        fitting.next().into_iter().flatten().map(height_of).fold(0.0, f32::max)
    }

    fn least_width(&self) -> f32 {
        let gap = COLUMN_GAP * self.type_size;
        self.fill(self.height()).into_iter().map(|column| width_of(column) + gap).sum::<f32>() - gap
    }

    /// Draws the columns together, as far as they allow, to be no wider than this.
    pub(crate) fn within(self, width: f32) -> WordList {
        WordList { room: width.min(self.room), ..self }
    }

    pub(crate) fn whole(&self) -> Block {
        self.blocks(f32::MAX).pop().unwrap_or_default()
    }

    /// The list in as many blocks of columns as it takes, if none is higher than `most`.
    pub(crate) fn blocks(&self, most: f32) -> Vec<Block> {
        let block = |columns: &[&[Block]]| {
            let spare = self.room - columns.iter().copied().map(width_of).sum::<f32>();
            let gap = (spare / (columns.len() - 1).max(1) as f32)
                .clamp(COLUMN_GAP * self.type_size, WIDEST_GAP * self.type_size);
            let mut from_left = columns.to_vec();
            if self.is_right_to_left {
                from_left.reverse();
            }
            let (mut block, mut left) = (Block::default(), 0.0);
            for column in from_left {
                let (width, mut top) = (width_of(column), 0.0);
                for entry in column {
                    let indent = if self.is_right_to_left { width - entry.width } else { 0.0 };
                    block.put((left + indent, top), entry.clone());
                    top += entry.height;
                }
                left += width + gap;
            }
            block
        };
        self.fill(self.height().min(most)).chunks(self.columns).map(block).collect()
    }

    fn fill(&self, height: f32) -> Vec<&[Block]> {
        let mut used = 0.0;
        let stays_in_column = |above: &Block, entry: &Block| {
            used += above.height;
            let fits = used + entry.height <= height + 0.01;
            if !fits {
                used = 0.0;
            }
            fits
        };
        self.entries.chunk_by(stays_in_column).collect()
    }
}

fn width_of(column: &[Block]) -> f32 {
    column.iter().map(|entry| entry.width).fold(0.0, f32::max)
}

impl Item {
    fn number(&self) -> Option<usize> {
        match *self {
            Item::Word(_) => None,
            Item::Clue(number, _) | Item::Blank(number) => Some(number),
        }
    }
}

struct EntrySetter<'a> {
    style: Style,
    /// The room for a number.
    indent: f32,
    typesetter: &'a mut Typesetter,
}

impl EntrySetter<'_> {
    fn width(&mut self, item: &Item) -> f32 {
        match item {
            Item::Word(text) => self.typesetter.width(text, self.style),
            Item::Clue(_, text) => self.indent + self.typesetter.width(text, self.style),
            Item::Blank(_) => self.indent + BLANK_WIDTH * self.style.size,
        }
    }

    /// The entry with the gap below it, and whether it runs from right to left.
    fn set(&mut self, item: &Item, width: f32) -> (Block, bool) {
        let (style, mut block) = (self.style, Block::empty(width));
        let indent = item.number().map_or(0.0, |_| self.indent);
        let paragraph = match item {
            Item::Word(text) | Item::Clue(_, text) => {
                Some(self.typesetter.paragraph(text, style, width - indent))
            }
            Item::Blank(_) => None,
        };
        let is_right_to_left = paragraph.as_ref().is_some_and(|it| it.is_right_to_left());
        let top =
            if paragraph.is_some() { 0.0 } else { BLANK_HEIGHT * style.size - style.line_height() };
        if let Some(number) = item.number() {
            let room = indent - 0.4 * style.size;
            let number =
                self.typesetter.paragraph(&format!("{number}."), style.aligned(Align::Right), room);
            block
                .put((if is_right_to_left { width - room } else { 0.0 }, top), Block::text(number));
        }
        match paragraph {
            Some(it) => {
                block.put((if is_right_to_left { 0.0 } else { indent }, 0.0), Block::text(it))
            }
            None => block
                .put((indent, top + style.baseline()), Block::rule(width - indent, Pattern::Solid)),
        }
        block.height += ROW_GAP * style.size;
        (block, is_right_to_left)
    }
}
