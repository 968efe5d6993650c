//! The lines of a section, sorted into the grid's rows and the list.

use syntax::{Diagnostic, Span};

use super::raw_row::RawRow;

/// A line such as `5x5`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    pub(super) span: Span,
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl Size {
    pub(super) fn parse(text: &str, span: Span) -> Option<Size> {
        let (rows, columns) = span.of(text).split_once(['x', 'X', '×'])?;
        let number = |typed: &str| typed.trim().parse::<usize>().ok().filter(|&it| it > 0);
        Some(Size { span, rows: number(rows)?, columns: number(columns)? })
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ListLine {
    pub(super) span: Span,
    /// Whether spaces separate its entries if nothing else does.
    pub(super) spaces_separate: bool,
    /// With one, the line is a single entry.
    pub(super) clue: Option<Span>,
}

impl ListLine {
    pub(super) fn plain(span: Span) -> ListLine {
        ListLine { span, spaces_separate: false, clue: None }
    }

    pub(super) fn spaced(span: Span) -> ListLine {
        ListLine { spaces_separate: true, ..ListLine::plain(span) }
    }
}

#[derive(Debug, Default)]
pub(super) struct Parts {
    pub(super) rows: Vec<RawRow>,
    pub(super) size: Option<Size>,
    pub(super) list: Vec<ListLine>,
    /// The first `words:` or label like it, with what follows on its line.
    pub(super) marker: Option<Span>,
    /// The first `words:` directive, which is surer than a label.
    pub(super) words_directive: Option<Span>,
    /// A line above the list that is taken for its title.
    pub(super) heading: Option<Span>,
    /// The first row of each further grid.
    pub(super) other_grids: Vec<Span>,
    /// The lines of each block of the list that has the shape of another grid.
    pub(super) possible_grids: Vec<Vec<Span>>,
    /// The blank lines between the grid and a line that is written as its rows are.
    pub(super) gap: Option<Span>,
    /// Whether the grid could as well be read in another way, which a diagnostic then names.
    pub(super) is_guess: bool,
    /// Whether the puzzle is a JSON document.
    pub(super) is_json: bool,
    /// The JSON arrays under unknown keys, one of which may be the list.
    pub(super) possible_lists: Vec<Vec<Span>>,
    /// The spangram that a JSON document names.
    pub(super) spangram: Option<Span>,
    /// The other lines that end in a colon.
    pub(super) headings: Vec<Span>,
    /// A first line such as `1984`, which is taken for a size but could be an entry.
    pub(super) long_number: Option<Span>,
    /// The line at which the section proved too large. Nothing else is known of such a section.
    pub(super) overflow: Option<Span>,
    pub(super) problems: Vec<Diagnostic>,
}

impl Parts {
    pub(super) fn is_list_marked(&self) -> bool {
        self.marker.is_some()
    }
}
