//! Text that has been shaped and broken into lines.

use std::ops::Range;
use std::sync::Arc;

use crate::fonts::Face;
use crate::page::Rgb;

/// From one baseline to the next, in ems.
pub(crate) const LEADING: f32 = 1.35;
/// How far a baseline lies below the middle of a line, and of a capital, in ems.
pub(crate) const BASELINE_DROP: f32 = 0.364;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Emphasis {
    #[default]
    None,
    Bold,
    Italic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// On the left, or on the right for a script that runs that way.
    Start,
    Left,
    Centre,
    Right,
}

/// What a paragraph is to a screen reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Body,
    /// With its level, from 1.
    Heading(u8),
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub size: f32,
    pub emphasis: Emphasis,
    pub align: Align,
    pub colour: Rgb,
    pub role: Role,
}

impl Style {
    pub fn body(size: f32) -> Style {
        Style {
            size,
            emphasis: Emphasis::None,
            align: Align::Start,
            colour: Rgb::BLACK,
            role: Role::Body,
        }
    }

    pub fn heading(level: u8, size: f32) -> Style {
        Style { emphasis: Emphasis::Bold, role: Role::Heading(level), ..Style::body(size) }
    }

    pub fn aligned(self, align: Align) -> Style {
        Style { align, ..self }
    }

    /// How far its first baseline lies below the top of a paragraph.
    pub fn baseline(self) -> f32 {
        self.size * (LEADING / 2.0 + BASELINE_DROP)
    }

    pub fn line_height(self) -> f32 {
        self.size * LEADING
    }
}

/// Its lengths are in ems, so that it serves for any size.
pub struct Lines {
    pub(crate) text: String,
    pub(crate) emphases: Vec<(Range<usize>, Emphasis)>,
    pub(crate) is_right_to_left: bool,
    pub(crate) lines: Vec<Line>,
}

pub(crate) struct Line {
    pub(crate) text: Range<usize>,
    /// The spaces at its end do not count.
    pub(crate) width: f32,
    /// From left to right.
    pub(crate) glyphs: Vec<Glyph>,
}

pub(crate) struct Glyph {
    pub(crate) face: Arc<Face>,
    pub(crate) id: u32,
    /// Where the pen stands, from the start of the baseline.
    pub(crate) x: f32,
    pub(crate) advance: f32,
    /// How far the glyph is moved from the pen, as an accent is.
    pub(crate) offset: (f32, f32),
    pub(crate) text: Range<usize>,
}

impl Lines {
    /// That of the longest line.
    pub fn width(&self) -> f32 {
        self.lines.iter().map(|line| line.width).fold(0.0, f32::max)
    }
}

/// Some or all of the lines of a text, in a box.
#[derive(Clone)]
pub struct Paragraph {
    pub(crate) lines: Arc<Lines>,
    pub(crate) shown: Range<usize>,
    pub style: Style,
    pub width: f32,
}

impl Paragraph {
    pub fn line_count(&self) -> usize {
        self.shown.len()
    }

    pub fn height(&self) -> f32 {
        self.line_count() as f32 * self.style.line_height()
    }

    /// That of its longest line.
    pub fn used_width(&self) -> f32 {
        self.lines.width() * self.style.size
    }

    pub fn is_right_to_left(&self) -> bool {
        self.lines.is_right_to_left
    }

    /// Keeps so many lines, and gives the rest.
    pub fn split_off(&mut self, count: usize) -> Paragraph {
        let rest = Paragraph { shown: self.shown.start + count..self.shown.end, ..self.clone() };
        self.shown.end = rest.shown.start;
        rest
    }

    pub(crate) fn shown_lines(&self) -> &[Line] {
        &self.lines.lines[self.shown.clone()]
    }

    /// Each line, with the start of its baseline.
    pub(crate) fn baselines(&self) -> impl Iterator<Item = (&Line, (f32, f32))> {
        let share_of_spare = match self.style.align {
            Align::Start if !self.lines.is_right_to_left => 0.0,
            Align::Left => 0.0,
            Align::Centre => 0.5,
            Align::Start | Align::Right => 1.0,
        };
        self.shown_lines().iter().enumerate().map(move |(index, line)| {
            let y = self.style.baseline() + index as f32 * self.style.line_height();
            (line, (share_of_spare * (self.width - line.width * self.style.size), y))
        })
    }
}
