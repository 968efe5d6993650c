//! The grids that can be typed over. An editor that has them needs no answer to place a key.

use syntax::{Edit, Span};

use super::Document;
use crate::analysis::{CellState, Form};
use crate::env::Env;

/// In bytes, on each side of the cursor. A collection has more grids than anyone types in.
const REACH: usize = 8 << 10;

impl Document {
    /// The part of the text around `offset`, and all its forms.
    pub fn forms(&self, offset: usize, env: Env) -> (Span, Vec<Form>) {
        let near = Span::new(offset.saturating_sub(REACH), self.text.len().min(offset + REACH));
        let mut forms =
            Vec::from_iter(self.analyses(near, env.at_rest()).flat_map(|it| it.forms()));
        forms.retain(|form| form.span().touches(near));
        (near, forms)
    }

    /// If the edit inserts an empty grid or list: the text after it, and where in that to start typing.
    pub fn cursor_after(&self, edit: &Edit, env: Env) -> Option<(String, usize)> {
        let edited = self.edited(std::slice::from_ref(edit));
        let inserted = Span::at(edit.span.start(), edit.text.len());
        let is_new_and_empty = |form: &Form| {
            inserted.contains(form.span()) && form.cells.iter().all(|it| it.1 != CellState::Filled)
        };
        let form = edited.forms(inserted.start(), env).1.into_iter().find(is_new_and_empty);
        let opens_list = edit.text.lines().next_back().is_some_and(|it| it.starts_with("words:"));
        let start = form.map(|it| it.span().start()).or(opens_list.then_some(inserted.end()))?;
        Some((edited.text, start))
    }
}

impl Form {
    /// From the first cell to the last.
    pub(super) fn span(&self) -> Span {
        self.cells.iter().map(|&(span, _)| span).reduce(Span::cover).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::{EXAMPLE, Fixture, sudoku, wordgrid};

    /// The text of each cell of each form.
    fn cells(fixture: &Fixture) -> Vec<Vec<&str>> {
        let texts = |form: Form| form.cells.iter().map(|it| it.0.of(fixture.text())).collect();
        fixture.document.forms(0, fixture.env()).1.into_iter().map(texts).collect()
    }

    #[test]
    fn a_grid_is_a_form_once_it_is_whole_even_with_a_mistake_in_it() {
        assert_eq!(cells(&sudoku(&EXAMPLE.replacen('3', "5", 1)))[0][..4], ["5", "5", ".", "."]);
        assert_eq!(cells(&wordgrid("Qu .\n_ B\n")), [["Qu", ".", "_", "B"]]);
        for fixture in [
            sudoku(&EXAMPLE.replacen("3 ", "", 1)),
            sudoku(EXAMPLE).assist("Add pencil marks"),
            wordgrid("cat\nhat\ndog\n"),
        ] {
            assert!(cells(&fixture).is_empty(), "{}", fixture.text());
        }
    }

    #[test]
    fn a_short_number_has_its_padding() {
        let rows = format!(" 1 12{}\n", "  .".repeat(10))
            + &format!(" .{}\n", "  .".repeat(11)).repeat(11);
        assert_eq!(cells(&sudoku(&rows))[0][..3], [" 1", "12", " ."]);
    }

    #[test]
    fn only_an_empty_grid_asks_for_the_cursor() {
        let fixture = sudoku("title: New\n");
        let first_cell = |id| {
            let edits = fixture.document.run_assist(id, 0, fixture.env()).unwrap().edits;
            fixture.document.cursor_after(&edits[0], fixture.env()).map(|(_, offset)| offset)
        };
        assert_eq!(first_cell("empty-6"), Some("title: New\n\n".len()));
        assert_eq!(first_cell("new-easy"), None);
    }
}
