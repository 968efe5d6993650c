//! Why a grid could not be built, and what the author can do about it.

use base::{Budget, Pos, prose};

use super::extent;
use super::placing::missing_words;
use crate::plan::Size;
use crate::{Puzzle, SearchResults};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    OutOfTime,
    /// The search gave up, which proves nothing.
    Crowded,
    /// Every arrangement was ruled out.
    Impossible,
    /// Every arrangement spells something that it must not.
    AlwaysUnwanted,
    /// No word can have more letters than this.
    TooLong(usize),
    TooLongForMessage,
    TooManyLetters {
        letters: usize,
        cells: usize,
    },
    NoFiller,
    /// The words leave another number of cells than the message has letters.
    MessageLength {
        message: usize,
        leftover: usize,
        better_size: Option<Size>,
    },
    CrowdedMessage {
        message: usize,
        letters: usize,
        cells: usize,
        better_size: Option<Size>,
    },
    MessageClash(Pos),
    MessageSpellsWord(Pos),
    /// Under `strands`, each letter needs just one cell.
    LetterCount {
        letters: usize,
        cells: usize,
    },
    TooLargeForStrands(usize),
    Nested {
        inner: usize,
        outer: usize,
    },
    ShortSpangram {
        word: usize,
        letters: usize,
        needed: usize,
    },
    Unwritable {
        word: usize,
        mark: char,
    },
    MessageInStrands,
}

/// How the author gets a grid of another size, which advice has to go by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizing {
    /// With `size:`.
    Stated,
    /// By drawing it, since the words go into the grid that is there.
    Drawn,
}

impl Obstacle {
    /// Whether the words leave too many cells for the message, even if none of them cross.
    pub(super) fn for_message(puzzle: &Puzzle, budget: &Budget) -> Option<Obstacle> {
        let message = puzzle.message_length()?;
        let unused = SearchResults::new(puzzle, budget).unused_cells(puzzle).len();
        let letters = puzzle.with_words(&missing_words(puzzle, budget)).letter_count();
        let leftover = unused.saturating_sub(letters);
        (leftover > message).then(|| Obstacle::message_length(puzzle, message, leftover))
    }

    pub(super) fn message_length(puzzle: &Puzzle, message: usize, leftover: usize) -> Obstacle {
        Obstacle::MessageLength { message, leftover, better_size: better_size(puzzle) }
    }

    pub(super) fn crowded_message(puzzle: &Puzzle) -> Obstacle {
        Obstacle::CrowdedMessage {
            message: puzzle.message_length().unwrap_or(0),
            letters: puzzle.letter_count(),
            cells: puzzle.grid.open_cells().count(),
            better_size: better_size(puzzle),
        }
    }

    /// `name` gives a word as the author wrote it.
    pub fn describe(&self, sizing: Sizing, name: impl Fn(usize) -> String) -> String {
        let (size, resize) = match sizing {
            Sizing::Stated => ("size", "change the size"),
            Sizing::Drawn => ("grid", "redraw the grid"),
        };
        let larger = format!("try a larger {size} or fewer words");
        let advice = |changes: [&str; 2], better_size: Option<Size>| {
            let other =
                better_size.map(|(rows, columns)| format!("try a {size} of {rows}x{columns}"));
            prose::or(changes.into_iter().map(String::from).chain(other))
        };
        let (in_letters, in_cells) =
            (|it| prose::count(it, "letter"), |it| prose::count(it, "cell"));
        match *self {
            Obstacle::OutOfTime => format!(
                "the time ran out, though a grid may exist; \
                 try a longer time limit, another {size} or other words"
            ),
            Obstacle::Crowded => format!("no room was found; {larger}"),
            Obstacle::Impossible => {
                format!(
                    "the whole list cannot fit this grid in any arrangement; {resize} or change the words"
                )
            }
            Obstacle::AlwaysUnwanted => format!(
                "the whole list cannot fit this grid without spelling a forbidden or offensive word; {larger}"
            ),
            Obstacle::TooLong(most) => {
                format!(
                    "a word of more than {} cannot fit this grid; try a larger {size}",
                    in_letters(most)
                )
            }
            Obstacle::TooLongForMessage => {
                "a large enough grid of this shape would leave too many \
                                            cells for the message; lengthen it or add words"
                    .into()
            }
            Obstacle::TooManyLetters { letters, cells } => format!(
                "the whole list cannot fit, because it needs at least {} and the grid has {cells}; {larger}",
                in_cells(letters)
            ),
            Obstacle::NoFiller => {
                "every attempt to fill the cells spelt a listed, forbidden or offensive word".into()
            }
            Obstacle::MessageLength { message, leftover, better_size } => {
                let gap = in_letters(message.abs_diff(leftover));
                let (ours, theirs) = match message < leftover {
                    true => (format!("add {gap} to the message"), "add words"),
                    false => (format!("take {gap} out of the message"), "remove words"),
                };
                format!(
                    "the message has {}, but the words leave {}; {}",
                    in_letters(message),
                    in_cells(leftover),
                    advice([&ours, theirs], better_size)
                )
            }
            Obstacle::CrowdedMessage { message, letters, cells, better_size } => format!(
                "the words have {} and the message has {message}, and no way was found to fit them in {}; {}",
                in_letters(letters),
                in_cells(cells),
                advice(["shorten the message", "remove words"], better_size)
            ),
            Obstacle::MessageClash(pos) => {
                format!("{pos} already has a letter, and the message needs a different one there")
            }
            Obstacle::MessageSpellsWord(pos) => {
                format!(
                    "the message would spell a listed, forbidden or offensive word through {pos}"
                )
            }
            Obstacle::LetterCount { letters, cells } => format!(
                "the words have {}, but the grid has {}; {} {} or {resize}",
                in_letters(letters),
                in_cells(cells),
                if letters < cells { "add" } else { "remove" },
                in_letters(letters.abs_diff(cells))
            ),
            Obstacle::TooLargeForStrands(most) => {
                format!("a new Strands grid can have at most {}", in_cells(most))
            }
            Obstacle::Nested { inner, outer } => format!(
                "{} could always be traced over the cells of {}; remove one of them",
                name(inner),
                name(outer)
            ),
            Obstacle::ShortSpangram { word, letters, needed } => format!(
                "the spangram {} has {}, but needs {needed} to touch two opposite sides",
                name(word),
                in_letters(letters)
            ),
            Obstacle::Unwritable { word, mark } => {
                format!("{} cannot be placed, because `{mark}` cannot be put in a cell", name(word))
            }
            Obstacle::MessageInStrands => {
                "the words of a Strands puzzle use every cell, which leaves none for a message"
                    .into()
            }
        }
    }
}

/// A shaped grid gets no such advice, since the size is that of a rectangle.
fn better_size(puzzle: &Puzzle) -> Option<Size> {
    let grid = &puzzle.grid;
    let is_plain = grid.open_cells().count() == grid.cells().len();
    extent::sizes_for_message(puzzle).find(|&size| is_plain && size != (grid.rows, grid.columns))
}
