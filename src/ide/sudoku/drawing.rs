//! What the preview and a book show of a puzzle.

use base::prose;
use render::sudoku::{Overlay, draw, key};
use sudoku::logic::{Board, Explanation, Uniqueness};
use sudoku::{validate, variants, write};

use super::Sudoku;
use super::judgement::Judgement;
use crate::analysis::{DrawnConstraint, Figure, Preview, View};
use crate::language::Language;

pub(super) fn preview(sudoku: Sudoku, view: View) -> Preview {
    let puzzle = sudoku.puzzle();
    let judgement = sudoku.judgement();
    let solution = judgement.as_deref().and_then(Judgement::unique);
    let is_unique = solution.is_some();
    let is_explained = view.step.is_some() && judgement.is_some();
    let explanation = is_explained.then(|| sudoku.walk_through(is_unique));

    let steps = explanation.as_ref().map_or(&[][..], |explanation| &explanation.steps);
    let index = view.step.unwrap_or(0).min(steps.len().saturating_sub(1));
    let mut board = Board::new(puzzle, sudoku.symbols(), Uniqueness::proven_if(is_unique));
    for earlier in &steps[..index] {
        board.apply(earlier);
    }
    let step = steps.get(index);
    let stated = sudoku.written_solution().filter(|_| sudoku.parsed.unchecked.is_some());
    let digits = match solution.or(stated.as_deref()) {
        Some(solution) if view.solution && step.is_none() => solution,
        _ => &board.placed,
    };
    let truth =
        (view.true_candidates && step.is_none()).then(|| sudoku.true_candidates()).flatten();
    let candidates = match &truth {
        Some(truth) => truth.proven.clone(),
        None if step.is_some() => board.candidates.clone(),
        None if view.candidates || view.true_candidates || puzzle.is_marked() => {
            sudoku.candidates()
        }
        None => Vec::new(),
    };
    let overlay = Overlay {
        errors: &faulty_cells(sudoku, judgement.as_deref()),
        drawings: &sudoku.parsed.drawings,
        digits,
        candidates: &candidates,
        undecided: truth.as_ref().map_or(&[], |truth| &truth.undecided),
        step,
    };
    Preview {
        scene: draw(puzzle, sudoku.symbols(), &overlay),
        cells: (0..puzzle.givens.len()).map(|cell| sudoku.parsed.span_of(cell)).collect(),
        steps: view.step.map(|_| (steps.len(), caption(sudoku, explanation.as_deref(), index))),
        constraints: constraints(sudoku),
        symbols: sudoku.symbols().names(puzzle.geometry().digits()).collect(),
        has_undecided: truth.as_ref().is_some_and(|truth| !truth.is_complete()),
        is_pending: truth.is_some_and(|truth| truth.is_pending()),
        ..Preview::default()
    }
}

fn constraints(sudoku: Sudoku) -> Vec<DrawnConstraint> {
    let rules = &sudoku.puzzle().rules;
    let written = rules.constraints.iter().zip(sudoku.parsed.sources.iter());
    let drawn = written.map(|(constraint, source)| DrawnConstraint {
        name: prose::sentence(&constraint.name(rules.geometry)),
        span: source.span,
        cells: constraint.all_cells().collect(),
    });
    drawn.collect()
}

/// The givens that break a rule, or that leave no solution.
fn faulty_cells(sudoku: Sudoku, judgement: Option<&Judgement>) -> Vec<usize> {
    let mut cells = validate::repeated_cells(sudoku.puzzle());
    for (_, violation) in validate::violations(sudoku.puzzle(), sudoku.symbols()) {
        cells.extend(violation.cells);
    }
    if let Some(Judgement::Unsolvable(contradiction)) = judgement {
        cells.extend(&contradiction.givens);
    }
    cells
}

/// The words for a step. The last one also says how the explanation ends.
fn caption(sudoku: Sudoku, explanation: Option<&Explanation>, index: usize) -> String {
    let Some(Explanation { steps, end, .. }) = explanation else {
        return prose::sentence(sudoku.why_not_judged()) + ".";
    };
    match steps.get(index) {
        Some(step) if index + 1 < steps.len() => step.in_full(),
        Some(step) => format!("{} {}", step.in_full(), end.words()),
        None => end.words(),
    }
}

pub(super) fn figure(sudoku: Sudoku) -> Figure {
    let (puzzle, symbols, drawings) = (sudoku.puzzle(), sudoku.symbols(), &sudoku.parsed.drawings);
    let candidates = &Vec::from_iter(puzzle.marks.iter().map(|it| it.unwrap_or_default()));
    let drawn = |digits| {
        draw(puzzle, symbols, &Overlay { drawings, digits, candidates, ..Overlay::default() })
    };
    let solution = sudoku.answer();
    let mut rules = write::rules_in_words(&puzzle.rules, symbols);
    rules.extend(write::line_legend(&puzzle.rules));
    if puzzle.is_marked() {
        rules.push("A cell with pencil marks contains one of them.".into());
    }
    rules.extend(sudoku.parsed.unchecked.as_deref().map(String::from));
    Figure {
        language: Language::Sudoku,
        rules,
        unmarked_rules: variants::unmarked_rules(&puzzle.rules),
        puzzle: drawn(&[]),
        solved: solution.as_deref().map(drawn),
        keys: solution.iter().map(|digits| key(puzzle, symbols, digits)).collect(),
        ..Figure::default()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use crate::fixture::{Fixture, sudoku};
    use crate::{Env, Preview, View};

    const CAGES: &str =
        "....\n....\n....\n....\ncage 3: r1c1 r1c2\ncage 5: r2c1 r3c1\ncage 6: r3c3 r4c3\n";
    const TRUE: View =
        View { candidates: false, true_candidates: true, solution: false, step: None };

    fn preview(fixture: &Fixture, view: View, env: Env) -> Preview {
        fixture.document.preview(0, view, env).unwrap().2
    }

    #[test]
    fn true_candidates_are_a_spoiler_and_say_when_they_are_unfinished() {
        let (loud, quiet) = (sudoku(CAGES), sudoku(CAGES).without_spoilers());
        let marks = |preview: &Preview| preview.scene.svg().matches("\"marks\"").count();
        let quick = preview(&loud, View { candidates: true, ..View::default() }, loud.env());
        let exact = preview(&loud, TRUE, loud.env());
        assert!(0 < marks(&exact) && marks(&exact) < marks(&quick) && marks(&quick) < 64);
        assert!(!exact.has_undecided && !exact.is_pending);
        assert_eq!(preview(&quiet, TRUE, quiet.env()).scene, quick.scene);

        let large = sudoku(&"................\n".repeat(16));
        let hasty = preview(&large, TRUE, large.env().within(Duration::ZERO));
        assert!(hasty.has_undecided && hasty.is_pending);
        assert!(hasty.scene.svg().contains("\"undecided\""));
    }
}
