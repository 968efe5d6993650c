//! What an empty file offers to begin with, as actions and as completions.

use syntax::{Change, Edit, Line, Source, Span};
use wordgrid::Grid;
use wordgrid::letters::Case;

use crate::analysis::{Assist, Completion};

struct Start {
    assist: Assist,
    /// What the completion is found by.
    label: &'static str,
    /// The side of its grid of dots, if it has one.
    side: Option<usize>,
}

const fn start(
    id: &'static str,
    title: &'static str,
    label: &'static str,
    side: Option<usize>,
) -> Start {
    Start { assist: Assist { id, title }, label, side }
}

const STARTS: [Start; 4] = [
    start(
        "start-word-search",
        "Start a word search from a list of words",
        "word search from a list",
        None,
    ),
    start("start-grid-8", "Start with an empty 8 by 8 grid", "empty grid 8x8", Some(8)),
    start("start-grid-12", "Start with an empty 12 by 12 grid", "empty grid 12x12", Some(12)),
    start("start-grid-15", "Start with an empty 15 by 15 grid", "empty grid 15x15", Some(15)),
];

impl Start {
    fn text(&self, source: &Source) -> String {
        let mut lines = Vec::new();
        if source.named("rules").next().is_none() {
            lines.extend(["rules: straight".to_owned(), String::new()]);
        }
        if let Some(side) = self.side {
            lines.extend(Grid::empty(side, side).drawn(Case::Upper).chain([String::new()]));
        }
        lines.extend(["words: # one on each line".to_owned(), String::new()]);
        lines.join(syntax::line_ending(source.text))
    }
}

/// Whether the section has no rows and no words, apart from what is `typed` at the cursor.
fn is_empty(source: &Source, typed: Span) -> bool {
    !source.holds_defaults
        && !source.directives.iter().any(|it| it.is("words") || it.is("clues"))
        && source
            .items()
            .filter_map(|it| it.line())
            .all(|it| it.content.is_empty() || it.content == typed)
}

pub(super) fn offered(source: &Source) -> Vec<Assist> {
    let starts = STARTS.iter().map(|start| start.assist);
    if is_empty(source, Span::default()) { starts.collect() } else { Vec::new() }
}

pub(super) fn run(source: &Source, id: &str) -> Option<Change> {
    let start = STARTS.iter().find(|it| it.assist.id == id && is_empty(source, Span::default()))?;
    let written = source.span.of(source.text);
    let is_on_new_line = written.is_empty() || written.ends_with(['\n', '\r']);
    let gap = if is_on_new_line { "" } else { syntax::line_ending(source.text) };
    Some(
        vec![Edit::new(Span::point(source.span.end()), gap.to_owned() + &start.text(source))]
            .into(),
    )
}

pub(super) fn completions(source: &Source, offset: usize) -> Vec<Completion> {
    let line = Line::new(source.text, syntax::line_around(source.text, Span::point(offset)));
    let is_free = line.code == line.whole && !line.content.of(source.text).contains(':');
    if !is_free || !is_empty(source, line.content) {
        return Vec::new();
    }
    let typed = line.content.of(source.text).to_lowercase();
    // A single letter is more likely the first cell of a grid than the start of a request.
    let matches =
        |start: &&Start| typed.is_empty() || typed.len() > 1 && start.label.contains(&typed);
    let complete = |start: &Start| Completion {
        label: start.label.into(),
        detail: start.assist.title.into(),
        edit: Edit::new(line.whole, start.text(source)),
        is_keyword: true,
    };
    STARTS.iter().filter(matches).map(complete).collect()
}

#[cfg(test)]
mod tests {
    use crate::fixture::wordgrid;

    #[test]
    fn an_empty_file_leads_to_a_finished_word_search() {
        let list = wordgrid("").assist("Start a word search").clean();
        let built =
            wordgrid(&format!("{}cat\nhat\nbat\n", list.text())).assist("Build the grid").clean();
        assert!(built.text().starts_with("rules: straight\n"));

        let dots = wordgrid("title: Pets").assist("Start with an empty 8").clean();
        assert_eq!(dots.text().matches('.').count(), 64);
        let filled =
            wordgrid(&format!("{}otter\n", dots.text())).assist("Place the").assist("Fill the");
        assert!(!filled.clean().text().contains('.'));
    }

    #[test]
    fn the_starts_are_completions_only_while_there_is_no_puzzle() {
        let labels = |text: &str| {
            let file = wordgrid(text);
            let all = file.document.completions(text.len(), file.env()).into_iter();
            Vec::from_iter(all.map(|it| it.label).filter(|label| label.contains(' ')))
        };
        assert_eq!(labels("").len(), 4);
        assert_eq!(labels("title: Pets\n12x"), ["empty grid 12x12"]);
        assert_eq!(labels("A B\nC D\n"), [""; 0]);
    }
}
