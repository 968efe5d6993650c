//! What the preview shows of a puzzle.

use base::prose;
use render::Scene;
use render::sudoku::{Fog, Overlay, draw};
use sudoku::logic::{Band, Explanation, Step};
use sudoku::{Digits, Puzzle, validate};

use super::hints::stages::{self, Page};
use super::judgement::Judgement;
use super::path::shape::{self, Unused};
use super::path::stall;
use super::path::suggestions::{self, Suggestion};
use super::{Sudoku, SudokuAnalysis, hints, setting};
use crate::analysis::{
    DrawnConstraint, DrawnSuggestion, HintStage, Offer, Operation, Preview, View,
};

pub(super) fn preview(analysis: &SudokuAnalysis, index: usize, view: View) -> Preview {
    let sudoku = analysis.puzzle(index);
    let (puzzle, judgement) = (sudoku.puzzle(), sudoku.judgement());
    let (band, is_unique) =
        (view.band.unwrap_or(sudoku.wanted_band()), sudoku.solution().is_some());
    let way = match (view.hint, view.step) {
        _ if judgement.is_none() => None,
        (None, Some(_)) => Some(sudoku.walk_through(is_unique)),
        (None, None) if view.stall => Some(sudoku.way_up_to(band, is_unique)),
        _ => None,
    };
    let page = match (view.hint, view.step, &way) {
        (Some(stage), step, _) => Some(stages::page(sudoku, stage, step.unwrap_or(0))),
        (None, Some(step), Some(way)) => Some(step_page(sudoku, way, step)),
        (None, None, Some(way)) => Some(stall_page(sudoku, way, band)),
        (None, step, None) => (step.is_some() || view.stall).then(|| {
            let text = prose::sentence(sudoku.why_not_judged()) + ".";
            Page { board: hints::board(sudoku), step: None, text, count: 0 }
        }),
    };
    // The board does not wait for the clues that are never used.
    let unused = way.as_deref().filter(|way| Unused::is_asked(sudoku, way)).map(|way| {
        if view.is_patient { Some(Unused::find(sudoku, way)) } else { Unused::recall(sudoku, way) }
    });
    let step = page.as_ref().and_then(|page| page.step.as_ref());
    // Until its last stage, a hint leaves the board as the solver has it.
    let worked = page
        .as_ref()
        .filter(|_| way.is_some() || step.is_some() && view.hint != Some(HintStage::Place));

    let stated = || sudoku.written_solution().filter(|_| sudoku.parsed.unchecked.is_some());
    let solution = view.solution.then(|| sudoku.solution().or_else(stated)).flatten();
    let truth =
        (view.true_candidates && worked.is_none()).then(|| sudoku.true_candidates()).flatten();
    let wants_candidates = view.candidates || view.true_candidates || puzzle.is_marked();
    let candidates = match (worked, &truth) {
        (Some(page), _) if view.hint.is_some() && !wants_candidates => needed_candidates(page),
        (Some(page), _) => page.board.candidates.clone(),
        (None, Some(truth)) => truth.proven.clone(),
        (None, None) if wants_candidates => sudoku.candidates(),
        (None, None) => Vec::new(),
    };
    let domains = match (worked, &truth) {
        (Some(page), _) => {
            let mut after = page.board.clone();
            step.into_iter().for_each(|step| after.apply(step));
            after.domains()
        }
        _ if solution.is_some() => Vec::new(),
        (None, Some(truth)) => {
            truth.proven.iter().zip(&truth.undecided).map(|(&a, &b)| a | b).collect()
        }
        (None, None) => candidates.clone(),
    };
    let faults = Faults::of(sudoku, judgement.as_deref());
    let fogged = sudoku.parsed.fogged.as_ref();
    let opening = fogged.map(|it| it.fog.clear_cells(puzzle, |_| false));
    let seen = page.as_ref().filter(|_| fogged.is_some()).map(|page| page.board.clear_cells());
    let overlay = Overlay {
        fog: seen.map(Fog::Thick).or(opening.as_deref().map(Fog::Thin)),
        errors: &faults.cells,
        drawings: &sudoku.parsed.drawings,
        digits: worked.map(|page| &page.board.placed).or(solution.as_ref()).map_or(&[], |it| it),
        candidates: &candidates,
        domains: &domains,
        undecided: truth.as_ref().map_or(&[], |truth| &truth.undecided),
        step,
    };
    let scene = |puzzle: &Puzzle| {
        let unseen = puzzle.given_cells().filter(|&cell| seen.is_some_and(|clear| !clear[cell]));
        draw(&puzzle.without(unseen), sudoku.symbols(), &overlay)
    };
    Preview {
        scene: scene(puzzle),
        cells: (0..puzzle.geometry().area()).map(|cell| sudoku.parsed.span_of(cell)).collect(),
        step_cells: step
            .into_iter()
            .flat_map(cells_of)
            .filter(|&it| it < puzzle.geometry().area())
            .collect(),
        steps: page.as_ref().map(|page| (page.count, page.text.clone())),
        is_hasty: matches!(unused, Some(None)),
        path: way.map(|way| shape::of(sudoku, &way, unused.flatten().as_deref())),
        band: Some(band),
        suggestions: view.suggest.then(|| drawn_suggestions(sudoku, band, scene)),
        givens: puzzle.given_cells().collect(),
        regions: puzzle.rules.regions(),
        constraints: constraints(analysis, sudoku, &faults),
        palette: setting::palette(analysis),
        symbols: sudoku.symbols().names(puzzle.geometry().digits()).collect(),
        has_undecided: truth.as_ref().is_some_and(|truth| !truth.is_complete()),
        is_pending: truth.is_some_and(|truth| truth.is_pending()),
    }
}

/// One step of the whole solve. The last one also says how that ends.
fn step_page<'a>(
    sudoku: Sudoku<'a>,
    Explanation { steps, end, .. }: &Explanation,
    index: usize,
) -> Page<'a> {
    let mut board = hints::board(sudoku);
    let index = index.min(steps.len().saturating_sub(1));
    steps[..index].iter().for_each(|earlier| board.apply(earlier));
    let text = match steps.get(index) {
        Some(step) if index + 1 < steps.len() => step.in_full(),
        Some(step) => format!("{} {}", step.in_full(), end.words()),
        None => end.words(),
    };
    Page { board, step: steps.get(index).cloned(), text, count: steps.len() }
}

fn stall_page<'a>(sudoku: Sudoku<'a>, way: &Explanation, band: Band) -> Page<'a> {
    let board = stall::board_after(sudoku, way);
    Page { text: stall::words(sudoku, band, way, &board), board, step: None, count: 0 }
}

fn drawn_suggestions(
    sudoku: Sudoku,
    band: Band,
    scene: impl Fn(&Puzzle) -> Scene,
) -> Result<Vec<DrawnSuggestion>, String> {
    let drawn = |Suggestion { fix, puzzle, cells }| {
        let operation = Operation::Follow { band: band.name().into(), title: fix.title.clone() };
        DrawnSuggestion {
            offer: Offer { title: fix.title, operation },
            scene: scene(&puzzle),
            cells,
        }
    };
    Ok(suggestions::all(sudoku, band)?.into_iter().map(drawn).collect())
}

/// A single needs no other candidate than its own, and more of them would give other digits away.
fn needed_candidates(page: &Page) -> Vec<Digits> {
    let is_single = |step: &&Step| page.count == 1 && step.eliminate.is_empty();
    let Some(step) = page.step.as_ref().filter(is_single) else {
        return page.board.candidates.clone();
    };
    let own = |cell| step.place.iter().filter(|it| it.0 == cell).map(|it| it.1).collect();
    (0..page.board.candidates.len()).map(own).collect()
}

fn cells_of(step: &Step) -> Vec<usize> {
    let changed = step.place.iter().chain(&step.eliminate).map(|&(cell, _)| cell);
    let mut cells = Vec::new();
    for cell in changed.chain(step.cells.iter().copied()) {
        if !cells.contains(&cell) {
            cells.push(cell);
        }
    }
    cells
}

fn constraints(analysis: &SudokuAnalysis, sudoku: Sudoku, faults: &Faults) -> Vec<DrawnConstraint> {
    let rules = &sudoku.puzzle().rules;
    let drawn = rules.constraints.iter().enumerate().map(|(index, constraint)| DrawnConstraint {
        name: prose::sentence(&constraint.name(rules.geometry)),
        span: sudoku.parsed.sources[index].span,
        groups: constraint.groups.clone(),
        kind: setting::kind_name(analysis, sudoku, index),
        numbers: setting::typed_numbers(constraint),
        is_faulty: faults.constraints.contains(&index),
    });
    drawn.collect()
}

/// What breaks a rule, or shares the blame for there being no solution.
struct Faults {
    cells: Vec<usize>,
    constraints: Vec<usize>,
}

impl Faults {
    fn of(sudoku: Sudoku, judgement: Option<&Judgement>) -> Faults {
        let (mut cells, mut constraints) = (validate::repeated_cells(sudoku.puzzle()), Vec::new());
        for (index, violation) in validate::violations(sudoku.puzzle(), sudoku.symbols()) {
            cells.extend(violation.cells);
            constraints.push(index);
        }
        if let Some(Judgement::Unsolvable(blamed)) = judgement {
            cells.extend(&blamed.givens);
            cells.extend(blamed.marks.iter().filter(|_| sudoku.shows_digits()));
            constraints.extend(&blamed.constraints);
            // Jigsaw regions have every cell, so marking those would say nothing.
            let own = blamed.constraints.iter().map(|&index| sudoku.constraint(index));
            let local = own
                .filter(|it| it.all_cells().count() < sudoku.puzzle().geometry().cells().count());
            cells.extend(local.flat_map(|it| it.all_cells()));
        }
        Faults { cells, constraints }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use crate::fixture::{Fixture, sudoku};
    use crate::{Env, Preview, View};

    const CAGES: &str =
        "....\n....\n....\n....\ncage 3: r1c1 r1c2\ncage 5: r2c1 r3c1\ncage 6: r3c3 r4c3\n";
    const TRUE: View = View {
        candidates: false,
        true_candidates: true,
        solution: false,
        step: None,
        hint: None,
        stall: false,
        band: None,
        suggest: false,
        is_patient: false,
    };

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

    #[test]
    fn the_lines_above_the_first_title_show_the_puzzle_below_them() {
        let fixture = sudoku("author: Ann\ntitle: One\n1...\n..2.\n.3..\n...4");
        assert_eq!(preview(&fixture, View::default(), fixture.env()).cells.len(), 16);
    }
}
