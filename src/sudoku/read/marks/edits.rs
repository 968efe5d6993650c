//! Changing a puzzle where it stands, in the notation that it has.

use base::prose;
use syntax::cells::is_bar;
use syntax::{Edit, Span};

use super::entry::digits_of;
use crate::marked::{self, UNPLACED};
use crate::read::parsed::{Layout, Notation, ParsedPuzzle};
use crate::{Digit, Digits, Puzzle};

impl ParsedPuzzle {
    /// The edits that turn this puzzle into `wanted`, and the puzzle that the text then holds. The
    /// two differ where the notation cannot tell a last mark from a digit, or no marks from all.
    pub fn rewrite(&self, text: &str, wanted: &Puzzle) -> (Vec<Edit>, Puzzle) {
        let all_cells = 0..wanted.givens.len();
        match self.notation {
            None => {
                let changes = all_cells.map(|cell| (cell, wanted.givens[cell]));
                let changes = changes.filter(|&(cell, digit)| digit != self.puzzle.givens[cell]);
                (self.plain_edits(text, changes.collect()), wanted.clone())
            }
            Some(Notation::Sets) => (self.set_edits(text, wanted), wanted.clone()),
            Some(Notation::Slots) => {
                let (open, filled): (Vec<_>, Vec<_>) =
                    all_cells.map(|it| (it, wanted.domain(it))).partition(|it| it.1.len() != 1);
                let filled = filled.into_iter().map(|(cell, digits)| (cell, digits.lowest()));
                (self.slot_edits(text, wanted), wanted.with(filled).with_marks(open))
            }
            Some(Notation::Library { deleted }) => {
                (self.library_edits(text, deleted, wanted), wanted.marking(all_cells))
            }
        }
    }

    /// The text of each cell for a marked grid that holds `wanted`, with the annotations it has now.
    pub fn marked_words(&self, text: &str, wanted: &Puzzle) -> Vec<String> {
        let word = |cell: usize| {
            let old = self.span_of(cell).of(text);
            match self.notation {
                Some(Notation::Sets) if self.is_unchanged(cell, wanted) => old.to_owned(),
                Some(Notation::Sets) => reworded(old, wanted, cell),
                Some(Notation::Library { .. }) if wanted.is_given(cell) => {
                    reworded(old, wanted, cell)
                }
                _ => marked::word(wanted, cell),
            }
        };
        (0..wanted.givens.len()).map(word).collect()
    }

    fn is_unchanged(&self, cell: usize, wanted: &Puzzle) -> bool {
        self.puzzle.givens[cell] == wanted.givens[cell]
            && self.puzzle.marks_of(cell) == wanted.marks_of(cell)
    }

    fn set_edits(&self, text: &str, wanted: &Puzzle) -> Vec<Edit> {
        // Without any marks the grid is a plain one, which has no annotations.
        let words = match wanted.marked_cells().next() {
            Some(_) => self.marked_words(text, wanted),
            None => (0..wanted.givens.len()).map(|cell| marked::word(wanted, cell)).collect(),
        };
        let changed = self.cells().filter(|&(cell, span)| span.of(text) != words[cell]);
        let edit = |(cell, span): (usize, Span)| match self.layout {
            Layout::Rows => aligned(text, span, &words[cell]),
            _ => Edit::new(span, &words[cell]),
        };
        changed.map(edit).collect()
    }

    fn slot_edits(&self, text: &str, wanted: &Puzzle) -> Vec<Edit> {
        let blank = if self.span.of(text).contains('0') { '0' } else { '.' };
        let edit = |(cell, span): (usize, Span)| {
            let slot = |digit: Digit| {
                if wanted.domain(cell).contains(digit) { char::from(b'0' + digit) } else { blank }
            };
            Edit::new(span, String::from_iter(wanted.geometry().digits().iter().map(slot)))
        };
        self.cells().filter(|&(cell, _)| !self.is_unchanged(cell, wanted)).map(edit).collect()
    }

    fn library_edits(&self, text: &str, deleted: Span, wanted: &Puzzle) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (cell, span) in self.cells() {
            let (old, new) = (self.puzzle.givens[cell], wanted.givens[cell]);
            let is_placed = new != 0 && (old == 0 || span.of(text).starts_with('+'));
            let sign = if is_placed { "+" } else { "" };
            let symbol = if new == 0 { ".".into() } else { new.to_string() };
            edits.extend((old != new).then(|| Edit::new(span, format!("{sign}{symbol}"))));
        }
        let plain = wanted.without_marks();
        let triples = wanted.marked_cells().flat_map(|(cell, marks)| {
            let [row, column] = wanted.rules.pos(cell).numbers();
            let gone = plain.candidates(cell) - marks;
            gone.iter().map(move |digit| format!("{digit}{row}{column}"))
        });
        let list = prose::join(triples, " ");
        edits.extend((list != deleted.of(text)).then(|| Edit::new(deleted, list)));
        edits
    }
}

/// A cell's new text, with the annotations of the `old` one.
fn reworded(old: &str, wanted: &Puzzle, cell: usize) -> String {
    let new = marked::word(wanted, cell);
    let (before, after) = (Digits::from_iter(digits_of(old)), Digits::from_iter(digits_of(&new)));
    if after.is_empty() || (before - Digits::only(0)).is_empty() || old == "-1" {
        return new;
    }
    let is_removed = |c: char| c.to_digit(10).is_some_and(|it| !after.contains(it as Digit));
    let mut word = old.replace(|c| is_removed(c) || c == UNPLACED, "");
    // A `-` is about the marks behind it, and goes with the last of them.
    let is_open = !wanted.is_given(cell);
    if let Some(at) = word.find('-')
        && !(is_open && word[at..].contains(|c: char| c.is_ascii_digit()))
    {
        word.remove(at);
    }
    if !after.is_subset(before) {
        let is_annotation = |c: char| !c.is_ascii_digit();
        let lead = &old[..old.len() - old.trim_start_matches(is_annotation).len()];
        let tail = &old[old.trim_end_matches(is_annotation).len()..];
        return format!("{}{new}{}", lead.replace('-', ""), tail.replace(UNPLACED, ""));
    }
    if is_open && (after.len() == 1 || old.contains(UNPLACED)) {
        word.push(UNPLACED);
    }
    word
}

/// Replaces a word, and leaves the later ones in their columns if there is room.
fn aligned(text: &str, old: Span, new: &str) -> Edit {
    let rest = &text[old.end()..];
    let next = rest.trim_start_matches(' ');
    let spaces = rest.len() - next.len();
    if next.is_empty() || next.starts_with(['\n', '\r']) || spaces == 0 && !next.starts_with(is_bar)
    {
        return Edit::new(old, new);
    }
    // One space stays, to keep the words apart.
    let taken = new.len().saturating_sub(old.len()).min(spaces.saturating_sub(1));
    let width = old.len();
    Edit::new(Span::at(old.start(), width + taken), format!("{new:width$}"))
}
