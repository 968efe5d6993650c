//! Suggestions that add, remove or renumber a constraint.

pub(super) mod numbers;
#[cfg(test)]
mod tests;

use sudoku::solve::{self, Verdict};
use sudoku::variants::Shape;
use sudoku::{Puzzle, advice, write};
use syntax::{Directive, Edit, Fix, Span};

use super::judgement::Judgement;
use super::setting::lines::{insertion, removal};
use super::{Sudoku, SudokuAnalysis};
use crate::analysis::Attempt;

const MAX_ADDITIONS: usize = 3;
/// So many of the constraints that clash get fixes.
const MAX_BLAMED: usize = 6;
const STEPS_FOR_ADDITIONS: u64 = 400_000_000;
const STEPS_PER_VERDICT: u64 = 20_000_000;

/// The line of a constraint that can be changed without touching another puzzle.
fn own_directive<'a>(sudoku: Sudoku<'a>, index: usize) -> Option<&'a Directive> {
    let constraint = sudoku.constraint(index);
    let is_line = !matches!(constraint.family().shape, Shape::WholeGrid | Shape::Map)
        && !constraint.is_fixture();
    let span = sudoku.parsed.sources[index].span.filter(|_| is_line)?;
    sudoku.cx.source.own_directives().iter().find(|it| it.name.start() == span.start())
}

pub(super) fn without(puzzle: &Puzzle, index: usize) -> Puzzle {
    let mut others = puzzle.rules.constraints.clone();
    others.remove(index);
    advice::with_constraints(puzzle, others)
}

/// New constraints for a puzzle with several solutions, of the kinds that it has already.
pub(super) fn additions(sudoku: Sudoku) -> Vec<Fix> {
    let (puzzle, stated) = (sudoku.puzzle(), sudoku.stated_solution());
    let suggestions = sudoku.cx.search(STEPS_FOR_ADDITIONS, |budget| {
        advice::suggestions(puzzle, stated.as_deref(), MAX_ADDITIONS, budget)
    });
    let fix = |suggestion: advice::Suggestion| {
        let line = write::constraint_directive(&suggestion.constraint, &puzzle.rules)?;
        let edit = insertion(sudoku, suggestion.constraint.family().keyword, &line);
        let effect = if suggestion.is_unique {
            "makes the solution unique"
        } else {
            "leaves fewer solutions"
        };
        Some(Fix::new(
            format!("Add `{line}`, which {effect}"),
            sudoku.change(vec![edit], &suggestion.puzzle),
        ))
    };
    suggestions.into_iter().filter_map(fix).collect()
}

/// The ways to give a puzzle a solution by changing or removing one of the `blamed` constraints. Those
/// that make it unique come first.
pub(super) fn repairs(sudoku: Sudoku, blamed: &[usize]) -> Vec<Fix> {
    let (puzzle, budget) = (sudoku.puzzle(), sudoku.cx.env.budget());
    let mut repairs = Vec::new();
    let mut offer = |title: String, edit: Edit, result: &Puzzle| {
        let verdict = budget.within(STEPS_PER_VERDICT, |budget| solve::verdict(result, budget));
        let effect =
            if verdict.unique().is_some() { ", which makes the solution unique" } else { "" };
        let is_solvable = matches!(verdict, Verdict::Unique(_) | Verdict::Multiple(..));
        let fix = || Fix::new(title + effect, sudoku.change(vec![edit], result));
        repairs.extend(is_solvable.then(|| (effect.is_empty(), fix())));
        is_solvable
    };
    // The latest constraint is the likeliest to be the mistake.
    for &index in blamed.iter().rev().take(MAX_BLAMED).take_while(|_| budget.poll().is_ok()) {
        let Some(directive) = own_directive(sudoku, index) else { continue };
        let constraint = &puzzle.rules.constraints[index];
        let name = constraint.name(puzzle.geometry());
        let can_help = offer(
            format!("Remove {name}"),
            removal(sudoku.text(), directive),
            &without(puzzle, index),
        );
        if let (&[number], true) = (
            &constraint.numbers[..],
            constraint.names.is_empty() && can_help && sudoku.shows_digits(),
        ) {
            let mut others =
                Vec::from_iter(numbers::range(&puzzle.rules, constraint.all_cells().count()));
            others.sort_by_key(|other| other.abs_diff(number));
            let changed = others
                .into_iter()
                .skip_while(|&other| other == number)
                .take_while(|_| budget.poll().is_ok());
            let helpful = changed.filter(|other| {
                let edit = Edit::new(directive.argument, other.to_string());
                numbers::reread(sudoku.cx, &edit)
                    .is_some_and(|result| offer(format!("Change {name} to {other}"), edit, &result))
            });
            helpful.take(numbers::MAX_OFFERED).for_each(drop);
        }
    }
    repairs.sort_by_key(|&(is_open, _)| is_open);
    repairs.into_iter().map(|(_, fix)| fix).collect()
}

pub(super) fn can_add(sudoku: Sudoku) -> bool {
    let is_open = |it: &Judgement| matches!(it, Judgement::Multiple { .. } | Judgement::Undecided);
    sudoku.shows_digits()
        && has_own_constraint(sudoku)
        && sudoku.judgement().is_some_and(|it| is_open(&it))
}

pub(super) fn add(analysis: &SudokuAnalysis, index: usize) -> Attempt {
    let best = additions(analysis.puzzle(index)).into_iter().next();
    Ok(best.ok_or("no constraint of the kinds in this puzzle was found that would help")?.change)
}

pub(super) fn can_repair(sudoku: Sudoku) -> bool {
    let is_stuck = || matches!(sudoku.judgement().as_deref(), Some(Judgement::Unsolvable(_)));
    has_own_constraint(sudoku) && is_stuck()
}

pub(super) fn repair(analysis: &SudokuAnalysis, index: usize) -> Attempt {
    let (sudoku, judgement) = (analysis.puzzle(index), analysis.puzzle(index).judgement());
    let Some(Judgement::Unsolvable(contradiction)) = judgement.as_deref() else {
        return Err("this puzzle is not known to lack a solution".into());
    };
    let best = repairs(sudoku, &contradiction.constraints).into_iter().next();
    Ok(best.ok_or("no change to a single constraint was found that gives a solution")?.change)
}

pub(super) fn has_own_constraint(sudoku: Sudoku) -> bool {
    (0..sudoku.puzzle().rules.constraints.len()).any(|index| own_directive(sudoku, index).is_some())
}

pub(super) fn minimise(analysis: &SudokuAnalysis, index: usize) -> Attempt {
    let sudoku = analysis.puzzle(index);
    let solution = sudoku.solution().ok_or("the puzzle has no unique solution")?;
    let all = (0..sudoku.puzzle().rules.constraints.len()).rev();
    let removable = Vec::from_iter(all.filter(|&index| own_directive(sudoku, index).is_some()));
    let budget = sudoku.cx.env.budget();
    match advice::spare_constraints(sudoku.puzzle(), &solution, &removable, &budget) {
        (spare, _) if spare.items.is_empty() && spare.is_complete => {
            Err("every constraint is needed".into())
        }
        (spare, _) if spare.items.is_empty() => {
            Err("time ran out before an unnecessary constraint was found".into())
        }
        (spare, rest) => {
            let directives =
                spare.items.into_iter().rev().filter_map(|index| own_directive(sudoku, index));
            let mut edits = Vec::from_iter(directives.map(|it| removal(sudoku.text(), it)));
            // Two neighbouring lines may both lay claim to the line end between them.
            for index in 1..edits.len() {
                let (above, own) = (edits[index - 1].span, edits[index].span);
                edits[index].span = Span::new(own.start().max(above.end()), own.end());
            }
            Ok(sudoku.change(edits, &rest))
        }
    }
}
