//! Ways to start a puzzle: an empty grid, or one that is generated.

use sudoku::logic::Band;
use sudoku::{Geometry, Puzzle, Rules, Symbols, Symmetry, generate, write};
use syntax::{Change, Directive, Edit, Intent, Line, Span};

use super::SudokuAnalysis;
use crate::analysis::{Assist, Attempt, Completion};

const EMPTY_GRIDS: [(Assist, usize); 4] = [
    (Assist::new("empty-9", "Insert an empty 9 by 9 grid"), 9),
    (Assist::new("empty-6", "Insert an empty 6 by 6 grid"), 6),
    (Assist::new("empty-4", "Insert an empty 4 by 4 grid"), 4),
    (Assist::new("empty-16", "Insert an empty 16 by 16 grid"), 16),
];

const NEW_PUZZLES: [(Assist, Band); 3] = [
    (Assist::new("new-easy", "Insert a new easy puzzle"), Band::Easy),
    (Assist::new("new-medium", "Insert a new medium puzzle"), Band::Medium),
    (Assist::new("new-hard", "Insert a new hard puzzle"), Band::Hard),
];

pub(super) fn offered(analysis: &SudokuAnalysis) -> Vec<Assist> {
    let mut assists = Vec::new();
    if has_no_grid(analysis) {
        assists.extend(EMPTY_GRIDS.map(|(assist, _)| assist));
    }
    if can_insert_classic(analysis) {
        assists.extend(NEW_PUZZLES.map(|(assist, _)| assist));
    }
    assists
}

/// None if no start has this id.
pub(super) fn run(analysis: &SudokuAnalysis, id: &str) -> Option<Attempt> {
    if let Some(&(_, size)) = EMPTY_GRIDS.iter().find(|(assist, _)| assist.id == id) {
        // The section's directives decide what the grid means, so only its being read is checked.
        return Some(Ok(insertion(analysis, &empty(size)).into()));
    }
    let &(_, band) = NEW_PUZZLES.iter().find(|(assist, _)| assist.id == id)?;
    let (rules, budget) = (empty(9).rules, analysis.cx.env.budget());
    let made = generate::Recipe::new(rules, band, Symmetry::Rotational)
        .make(&mut fastrand::Rng::new(), &budget);
    Some(made.ok_or("time ran out before a puzzle was found".into()).map(|made| Change {
        edits: insertion(analysis, &made.puzzle),
        intent: Intent::Add(made.puzzle.fingerprint()),
        remark: None,
    }))
}

/// The empty grids, on a line that is blank or holds the start of the word "empty".
pub(super) fn completions(analysis: &SudokuAnalysis, offset: usize) -> Vec<Completion> {
    let text = analysis.cx.source.text;
    let line = Line::new(text, syntax::line_around(text, Span::point(offset))).whole;
    let is_asked_for = "empty".starts_with(&line.of(text).to_lowercase());
    if !is_asked_for || !has_no_grid(analysis) || analysis.cx.source.is_in_expression(offset) {
        return Vec::new();
    }
    let completion = |(assist, size): (Assist, usize)| Completion {
        label: format!("empty {size}x{size} grid"),
        detail: assist.title.into(),
        edit: Edit::new(line, rows(&empty(size)).join(syntax::line_ending(text))),
        is_keyword: true,
    };
    EMPTY_GRIDS.map(completion).into()
}

fn empty(size: usize) -> Puzzle {
    Puzzle::blank(Rules::classic(Geometry::usual(size)))
}

fn rows(puzzle: &Puzzle) -> Vec<String> {
    write::drawn(puzzle, &Symbols::usual(puzzle.geometry().highest()))
        .into_iter()
        .map(|(_, row)| row)
        .collect()
}

fn has_no_grid(analysis: &SudokuAnalysis) -> bool {
    let source = analysis.cx.source;
    analysis.chunk.puzzles.is_empty() && source.span == source.section && !source.holds_defaults
}

/// A generated puzzle is a classic 9 by 9, which no directive may turn into something else.
fn can_insert_classic(analysis: &SudokuAnalysis) -> bool {
    let are_neutral = |directives: &[Directive]| {
        directives.iter().all(|it| it.is("title") || it.is("author") || it.is("allow"))
    };
    let source = analysis.cx.source;
    let starts_own_section = !analysis.chunk.puzzles.is_empty();
    !source.holds_defaults
        && source.defaults.is_none_or(|(_, defaults)| are_neutral(defaults))
        && (starts_own_section || are_neutral(source.directives))
}

/// Puts a grid at the end of the section if that has none, and else into a section of its own.
fn insertion(analysis: &SudokuAnalysis, puzzle: &Puzzle) -> Vec<Edit> {
    let source = analysis.cx.source;
    let written = source.section.trim(source.text);
    let end = if written.is_empty() { 0 } else { syntax::line_around(source.text, written).end() };
    let mut lines = Vec::new();
    if end > 0 {
        // One ends the last line, and one leaves a gap.
        lines.extend([String::new(), String::new()]);
    }
    if !has_no_grid(analysis) {
        lines.extend(["title: New puzzle".into(), String::new()]);
    }
    lines.extend(rows(puzzle));
    vec![Edit::new(Span::point(end), lines.join(syntax::line_ending(source.text)))]
}

#[cfg(test)]
mod tests {
    use crate::fixture::{EXAMPLE, sudoku};

    #[test]
    fn a_new_puzzle_is_clean_wherever_it_goes() {
        for text in ["", "title: Mine\n", &format!("{EXAMPLE}odd: r1c1\n")] {
            let lines = sudoku(text).assist("Insert a new easy").clean().text().lines().count();
            assert!(lines >= text.lines().count() + 11);
        }
    }

    #[test]
    fn an_empty_file_offers_an_empty_grid() {
        let grid = ". . | . .\n. . | . .\n----+----\n. . | . .\n. . | . .";
        assert_eq!(sudoku("").assist("Insert an empty 4").text(), grid);
        let below_cage = sudoku("cage 3: r1c1 r1c2\n").assist("Insert an empty 9");
        assert_eq!(below_cage.codes(), ["multiple-solutions"]);

        let typed = sudoku("emp");
        let completions = typed.document.completions(3, typed.env());
        let chosen = completions.into_iter().find(|it| it.label == "empty 4x4 grid").unwrap();
        assert_eq!(typed.edited(&[chosen.edit]).text(), grid);
    }
}
