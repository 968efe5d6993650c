//! Completes a `draw` line: what to draw before the colon, and the options after it.

use sudoku::DrawingKind;
use sudoku::read::DRAWING_OPTIONS;
use sudoku::read::own_lines::is_in_name;
use syntax::{Line, Span, is_space, line_around};

use super::SudokuAnalysis;
use crate::analysis::Completion;

/// Any colour of CSS may be written. These are told apart easily, on the screen and on paper.
const COLOURS: [&str; 12] = [
    "red", "orange", "gold", "green", "teal", "blue", "purple", "pink", "brown", "grey", "black",
    "white",
];

/// It works from the text, since the line is no directive until it has its colon.
pub(super) fn completions(analysis: &SudokuAnalysis, offset: usize) -> Vec<Completion> {
    let text = analysis.cx.source.text;
    let line = Line::new(text, line_around(text, Span::point(offset)));
    let word = line.word_around(text, offset, is_in_name);
    let before = text[line.whole.start()..word.start()].trim_start_matches(is_space).to_lowercase();
    let is_in_text = before.matches('"').count() % 2 == 1;
    let Some(rest) = before.strip_prefix("draw ").filter(|_| !is_in_text) else {
        return Vec::new();
    };
    let after = &text[word.end()..line.whole.end()];
    let unless_there = |sign: &'static str| if after.starts_with(sign.trim()) { "" } else { sign };
    let offer =
        |name: &str, meaning: &str, suffix| Completion::keyword(word, (name, meaning), suffix);
    match rest.split_once(':') {
        None if rest.trim().is_empty() => {
            let names = analysis.chunk.own_rules.presentations.iter().map(|it| &*it.name);
            let rules = names.chain(["require"]).map(|it| (it, "How this rule of yours looks."));
            let kinds = DrawingKind::NAMES.map(|(it, _)| (it, "A drawing that carries no rule."));
            rules.chain(kinds).map(|(name, what)| offer(name, what, unless_there(": "))).collect()
        }
        Some((_, value)) if ["colour=", "color=", "fill="].iter().any(|it| value.ends_with(it)) => {
            COLOURS.map(|name| offer(name, "A colour.", "")).into()
        }
        Some((subject, value)) if value.ends_with(is_space) => {
            let is_drawing = DrawingKind::named(subject.trim()).is_some();
            let options = DRAWING_OPTIONS.iter().filter(|&&it| is_drawing || it == "colour");
            options
                .map(|it| offer(&format!("{it}{}", unless_there("=")), "An option.", ""))
                .collect()
        }
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use crate::fixture::sudoku;

    /// What completion would write at the end of the line.
    fn offers(line: &str) -> Vec<String> {
        let fixture = sudoku(&format!("define peak(cells): cells[0] < cells[1]\n{line}"));
        let completions = fixture.document.completions(fixture.text().len(), fixture.env());
        completions.into_iter().map(|it| it.edit.text).collect()
    }

    #[test]
    fn a_keyword_that_needs_more_before_its_colon_gets_no_colon() {
        assert_eq!(
            [offers("def"), offers("dra"), offers("sandw")],
            [["define "], ["draw "], ["sandwich "]]
        );
        assert_eq!(offers("cag"), ["cage: "]);
    }

    #[test]
    fn each_part_of_a_draw_line_is_offered_in_its_place() {
        assert_eq!(offers("draw ")[..3], ["peak: ", "require: ", "line: "]);
        let of_rule = offers("draw peak: line c");
        assert!(of_rule.contains(&"colour=".into()) && !of_rule.contains(&"fill=".into()));
        assert!(offers("draw circle: r1c1 f").contains(&"fill=".into()));
        let colours = offers("draw peak: colour=");
        assert!(
            colours.iter().all(|it| ::sudoku::Colour::parse(it).is_some()) && colours.len() > 1
        );
        assert!(!offers("draw text: r1c1 \"a c").contains(&"colour=".into()));
    }
}
