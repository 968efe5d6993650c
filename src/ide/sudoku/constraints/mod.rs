//! The constraints of a puzzle that has no solution, and the numbers that they could have.

pub(super) mod numbers;
#[cfg(test)]
mod tests;

use sudoku::solve::{self, Verdict};
use sudoku::variants::Shape;
use sudoku::{Puzzle, advice};
use syntax::{Directive, Edit, Fix};

use super::judgement::Judgement;
use super::setting::lines::removal;
use super::{Sudoku, SudokuAnalysis};
use crate::analysis::Attempt;

/// So many of the constraints that clash get fixes.
const MAX_BLAMED: usize = 6;
const STEPS_PER_VERDICT: u64 = 20_000_000;

/// The line of a constraint that can be changed without touching another puzzle.
pub(super) fn own_directive<'a>(sudoku: Sudoku<'a>, index: usize) -> Option<&'a Directive> {
    let constraint = sudoku.constraint(index);
    let is_line = !matches!(constraint.family().shape, Shape::WholeGrid | Shape::Map)
        && !constraint.is_fixture();
    let span = sudoku.parsed.sources[index].span.filter(|_| is_line)?;
    sudoku.cx.source.own_directives().iter().find(|it| it.name.start() == span.start())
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
            &advice::without_constraint(puzzle, constraint),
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
