//! Hovers on cells and on constraints.

use std::ops::{ControlFlow, RangeInclusive};

use base::{Budget, prose};
use sudoku::logic::Rating;
use sudoku::solve::{self, Verdict};
use sudoku::variants::CAGE;
use sudoku::{Digit, Digits, Puzzle, Rules, advice, digit_sets, validate, write};
use syntax::Span;

use super::judgement::Judgement;
use super::{Sudoku, checks, hidden, navigation};
use crate::analysis::Markup;

const MAX_CONSTRAINTS_SHOWN: usize = 30;
const MAX_SETS_SHOWN: usize = 30;
/// What trying one digit set against a cage costs.
const STEPS_PER_SET: u64 = 100;
const STEPS_TO_VERIFY_SET: u64 = 4_000_000;

pub(super) fn hover(sudoku: Sudoku, offset: usize) -> Option<(Span, Markup)> {
    let budget = sudoku.cx.env.budget();
    if let Some(index) = navigation::constraint_at(sudoku, offset) {
        let span = sudoku.parsed.sources[index].span?;
        return Some((span, on_constraint(sudoku, index, &budget)));
    }
    let cell = sudoku.parsed.cell_at(offset)?;
    let mut markup = Markup::titled(sudoku.pos(cell));
    match sudoku.puzzle().givens[cell] {
        0 => on_empty_cell(sudoku, cell, &budget, &mut markup),
        _ => on_given(sudoku, cell, &budget, &mut markup),
    }
    hidden::on_cell(sudoku, cell, &mut markup);
    markup.list(constraints_of(&sudoku.puzzle().rules, cell).take(MAX_CONSTRAINTS_SHOWN));
    Some((sudoku.parsed.span_of(cell), markup))
}

/// The constraints that bear on a cell, in words.
fn constraints_of(rules: &Rules, cell: usize) -> impl Iterator<Item = String> {
    let constraints = rules.constraints.iter();
    let own =
        constraints.filter(move |it| it.groups.is_empty() || it.all_cells().any(|own| own == cell));
    own.map(|constraint| {
        let name = prose::sentence(&constraint.name(rules.geometry));
        format!("{name}: {}", constraint.rule(rules.geometry))
    })
}

fn on_empty_cell(sudoku: Sudoku, cell: usize, budget: &Budget, markup: &mut Markup) {
    let puzzle = sudoku.puzzle();
    let candidates = sudoku.candidates()[cell];
    markup.say(format!("Candidates: {}", digit_names(sudoku, candidates)));
    let others = puzzle.geometry().digits() - candidates;
    let unseen = puzzle.candidates(cell) - candidates;
    let by_constraints = (!unseen.is_empty()).then(|| {
        format!("The constraints rule out {}", prose::and(sudoku.symbols().names(unseen)))
    });
    markup.list(
        others.iter().filter_map(|digit| why_ruled_out(sudoku, cell, digit)).chain(by_constraints),
    );

    let Some(judgement) = sudoku.judgement() else { return };
    match &*judgement {
        Judgement::Unsolvable(_) => {
            markup.say("The puzzle has no solution.");
            return;
        }
        Judgement::Unique(solution) if sudoku.shows_digits() => {
            markup.say(format!("Solution: {}", sudoku.symbols().name(solution[cell])));
        }
        Judgement::Multiple { .. } if sudoku.shows_digits() => {
            markup.say(match advice::true_candidates(puzzle, cell, budget) {
                Ok(digits) => {
                    format!("Digits that lead to a solution: {}", digit_names(sudoku, digits))
                }
                Err(_) => {
                    "There was not enough time to tell which of them lead to a solution.".into()
                }
            });
        }
        _ => {}
    }
    if let Some(step) = step_for(sudoku, cell, judgement.unique().is_some(), budget) {
        markup.say(step);
    }
}

fn digit_names(sudoku: Sudoku, digits: Digits) -> String {
    if digits.is_empty() {
        "none".into()
    } else {
        prose::join(sudoku.symbols().names(digits), ", ")
    }
}

/// None unless the cell sees a given with that digit.
fn why_ruled_out(sudoku: Sudoku, cell: usize, digit: Digit) -> Option<String> {
    let Puzzle { rules, givens, .. } = sudoku.puzzle();
    let &peer = rules.peers(cell).iter().find(|&&peer| givens.get(peer) == Some(&digit))?;
    let reason = format!("{} is ruled out by {}", sudoku.symbols().name(digit), rules.pos(peer));
    match rules.units_of(cell).find(|unit| unit.cells.contains(&peer)) {
        Some(unit) => Some(format!("{reason} ({unit})")),
        None => Some(reason),
    }
}

/// The step that fills the cell directly, or else the puzzle's next one. None if the time runs out.
fn step_for(sudoku: Sudoku, cell: usize, is_unique: bool, budget: &Budget) -> Option<String> {
    let board = sudoku.board(sudoku.puzzle(), is_unique);
    let own = board.easiest(Rating::DIRECT, budget, &mut |step| {
        step.place.iter().any(|&(placed, _)| placed == cell)
    });
    let (label, step) = if let Ok(Some(step)) = own {
        ("Placed by", step)
    } else if let Some(step) = board.next_step(budget).ok()? {
        ("Next step", step)
    } else {
        return Some("No logical step is available.".into());
    };
    if sudoku.shows_digits() {
        Some(format!("{label}: {}", step.in_full()))
    } else {
        Some(format!("{label}: {}", step.technique))
    }
}

fn on_given(sudoku: Sudoku, cell: usize, budget: &Budget, markup: &mut Markup) {
    let puzzle = sudoku.puzzle();
    markup.say(format!("Given: {}", sudoku.symbols().name(puzzle.givens[cell])));
    if let Some(duplicate) = validate::duplicate_at(puzzle, cell) {
        markup.say(full_sentence(&checks::duplicate_digit::message(sudoku, &duplicate)));
    }
    for (_, violation) in validate::violations(puzzle, sudoku.symbols()) {
        if violation.cells.contains(&cell) {
            markup.say(full_sentence(&violation.message));
        }
    }
    if let Some(solution) = sudoku.solution() {
        markup.say(need(advice::are_needed(puzzle, &solution, &[cell], budget).ok()));
    }
}

fn full_sentence(text: &str) -> String {
    prose::sentence(text) + "."
}

fn need(is_needed: Option<bool>) -> &'static str {
    match is_needed {
        Some(true) => "This is needed: without it, the solution is not unique.",
        Some(false) => "This is not needed: the solution is still unique without it.",
        None => "There was not enough time to tell whether this is needed.",
    }
}

fn on_constraint(sudoku: Sudoku, index: usize, budget: &Budget) -> Markup {
    let rules = &sudoku.puzzle().rules;
    let constraint = &rules.constraints[index];
    let mut markup = Markup::titled(prose::sentence(&constraint.name(rules.geometry)));
    if let Some(genre) = constraint.genre() {
        return hidden::on_genre(genre);
    }
    markup.say(full_sentence(&constraint.rule(rules.geometry)));
    if rules.uses_values(index)
        && let Some(values) = write::symbol_values(rules, sudoku.symbols())
    {
        markup.say(values.to_string());
    }
    if constraint.family == CAGE.id()
        && constraint.names.is_empty()
        && rules.hidden.values().is_none()
    {
        // The sets are listed by their digits, whose total is not that of other numbers.
        let count = constraint.cells().len() as i32;
        let sums = match (constraint.number(), rules.geometry.numbers.ends()) {
            (Some(total), Some([first, _])) => Some(total - (first - 1) * count).map(|it| it..=it),
            (Some(_), None) => None,
            (None, _) => Some(0..=i32::MAX),
        };
        sums.into_iter()
            .for_each(|sums| markup.say(cage_sets(sudoku, constraint.cells(), sums, budget)));
    }
    if let Some(solution) = sudoku.solution().filter(|_| !constraint.is_fixture()) {
        let rest = advice::without_constraint(sudoku.puzzle(), constraint);
        let is_needed = match solve::verdict(&rest, budget) {
            Verdict::Undecided => None,
            verdict => Some(!verdict.unique().is_some_and(|it| rules.are_same(it, &solution))),
        };
        markup.say(need(is_needed));
    }
    markup
}

/// The digit sets that the cage's cells can still take. With spoilers on, each is put to the solver.
fn cage_sets(
    sudoku: Sudoku,
    cells: &[usize],
    sums: RangeInclusive<i32>,
    budget: &Budget,
) -> String {
    let (puzzle, candidates) = (sudoku.puzzle(), sudoku.candidates());
    let options: Vec<Digits> = cells.iter().map(|&cell| candidates[cell]).collect();
    let is_solvable = matches!(
        sudoku.judgement().as_deref(),
        Some(Judgement::Unique(_) | Judgement::Multiple { .. })
    );
    let solver_budget = sudoku.cx.env.budget();
    let mut has_doubts = false;
    // It gives the mark for a set that is left: none, or a question mark.
    let mut verify = |set: Digits| {
        let mut domains = candidates.clone();
        cells.iter().for_each(|&cell| domains[cell] &= set);
        let search = |budget: &Budget| solve::any(&puzzle.rules, &domains, budget);
        match (is_solvable && sudoku.shows_digits())
            .then(|| solver_budget.within(STEPS_TO_VERIFY_SET, search))
        {
            None | Some(Ok(Some(_))) => Some(""),
            Some(Ok(None)) => None,
            Some(Err(_)) => {
                has_doubts = true;
                Some("?")
            }
        }
    };
    let pool = options.iter().copied().collect();
    let separator = if sudoku.symbols().width() > 1 { "+" } else { "" };
    let mut sets = Vec::new();
    let listing = digit_sets::each(pool, cells.len(), sums, &mut |set| {
        if let Some(mark) = digit_sets::can_hold(&options, set).then(|| verify(set)).flatten() {
            sets.push(prose::join(sudoku.symbols().names(set), separator) + mark);
        }
        if sets.len() < MAX_SETS_SHOWN && budget.spend(STEPS_PER_SET).is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    let more = if listing.is_break() { ", …" } else { "" };
    let doubt =
        if has_doubts { " (there was no time to try those with a question mark)" } else { "" };
    if sets.is_empty() && more.is_empty() {
        "No combination of digits is left.".into()
    } else {
        format!("Possible combinations: {}{more}{doubt}", sets.join(", "))
    }
}
