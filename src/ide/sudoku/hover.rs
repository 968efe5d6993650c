use std::ops::ControlFlow;

use super::judgement::Judgement;
use super::{Sudoku, checks, navigation};
use crate::base::{Budget, prose};
use crate::ide::Markup;
use crate::sudoku::logic::{Board, Rating};
use crate::sudoku::propagate::digit_sets;
use crate::sudoku::variants::{Constraint, Form, Kind};
use crate::sudoku::{Digits, Puzzle, Rules, advice, solve, validate};
use crate::syntax::Span;

const MOST_SETS_SHOWN: usize = 30;

pub(super) fn hover(sudoku: Sudoku, offset: usize) -> Option<(Span, Markup)> {
    let (written, budget) = (sudoku.written, sudoku.cx.env.budget());
    if let Some(index) = navigation::constraint_at(sudoku, offset) {
        return Some((written.mentions[index].span?, constraint(sudoku, index, &budget)));
    }
    let (cell, puzzle) = (written.cell_at(offset)?, &written.puzzle);
    let mut markup = Markup::titled(puzzle.rules.pos(cell));
    match puzzle.givens[cell] {
        0 => empty_cell(sudoku, cell, &budget, &mut markup),
        _ => given(sudoku, cell, &budget, &mut markup),
    }
    let own = puzzle
        .rules
        .constraints
        .iter()
        .filter(|it| it.kind.spec().form == Form::Rule || it.cells.contains(&cell));
    let describe = |it: &Constraint| {
        format!(
            "{}: {}",
            prose::sentence(&it.name(puzzle.size())),
            it.family().describe(it, puzzle.size())
        )
    };
    markup.list(own.take(MOST_SETS_SHOWN).map(describe));
    Some((written.span_of(cell), markup))
}

fn empty_cell(sudoku: Sudoku, cell: usize, budget: &Budget, markup: &mut Markup) {
    let (puzzle, symbols) = (&sudoku.written.puzzle, &sudoku.written.symbols);
    let (rules, candidates) = (&puzzle.rules, puzzle.candidates(cell));
    let names = |digits: Digits| {
        if digits.is_empty() { "none".into() } else { prose::join(symbols.names(digits), ", ") }
    };
    markup.say(format!("Candidates: {}", names(candidates)));
    markup.list((Digits::all(puzzle.size()) - candidates).iter().filter_map(|digit| {
        let &peer = rules.peers(cell).iter().find(|&&peer| puzzle.givens[peer] == digit)?;
        let unit = rules.units_of(cell).find(|unit| unit.cells.contains(&peer));
        Some(format!(
            "{} is ruled out by {}{}",
            symbols.name(digit),
            rules.pos(peer),
            unit.map_or(String::new(), |it| format!(" ({it})"))
        ))
    }));
    let Some(judgement) = sudoku.judgement() else { return };
    match (&*judgement, sudoku.shows_digits()) {
        (Judgement::Unsolvable(_), _) => return markup.say("The puzzle has no solution."),
        (Judgement::Unique(solution), true) => {
            markup.say(format!("Solution: {}", symbols.name(solution[cell])))
        }
        (Judgement::Multiple { .. }, true) => match advice::true_candidates(puzzle, cell, budget) {
            Ok(digits) => markup.say(format!("In some solution: {}", names(digits))),
            Err(_) => markup.say("Which of them occur in a solution is undecided."),
        },
        _ => {}
    }
    let board = Board::new(puzzle, symbols, judgement.unique().is_some());
    let own =
        board.easiest(Rating::DIRECT, budget, &mut |step| step.place.iter().any(|it| it.0 == cell));
    let (label, step) = match own {
        Ok(Some(step)) => ("Placed by", Ok(Some(step))),
        _ => ("Next step", board.next_step(budget)),
    };
    match step {
        Ok(Some(step)) if sudoku.shows_digits() => {
            markup.say(format!("{label}: {}. {}", step.technique, step.text))
        }
        Ok(Some(step)) => markup.say(format!("{label}: {}", step.technique)),
        Ok(None) => markup.say("No logical step is available."),
        Err(_) => {}
    }
}

fn given(sudoku: Sudoku, cell: usize, budget: &Budget, markup: &mut Markup) {
    let (puzzle, symbols) = (&sudoku.written.puzzle, &sudoku.written.symbols);
    markup.say(format!("Given: {}", symbols.name(puzzle.givens[cell])));
    let clash = validate::duplicate_at(puzzle, cell)
        .map(|it| checks::duplicate_digit::message(sudoku, &it));
    let breaches = validate::breaches(puzzle, symbols)
        .into_iter()
        .filter(|it| it.1.cells.contains(&cell))
        .map(|it| it.1.message);
    clash
        .into_iter()
        .chain(breaches)
        .for_each(|message| markup.say(prose::sentence(&message) + "."));
    if let Some(solution) = sudoku.solution() {
        markup.say(need(advice::are_needed(puzzle, &solution, &[cell], budget).ok()));
    }
}

fn need(is_needed: Option<bool>) -> &'static str {
    match is_needed {
        Some(true) => "Needed: the solution is not unique without it.",
        Some(false) => "Not needed: the solution stays unique without it.",
        None => "Whether uniqueness needs it is undecided.",
    }
}

fn constraint(sudoku: Sudoku, index: usize, budget: &Budget) -> Markup {
    let puzzle = &sudoku.written.puzzle;
    let (rules, constraint) = (&puzzle.rules, &puzzle.rules.constraints[index]);
    let mut markup = Markup::titled(prose::sentence(&constraint.name(rules.size)));
    markup.say(prose::sentence(&constraint.family().describe(constraint, rules.size)) + ".");
    if let (Kind::Cage, Some(total)) = (constraint.kind, constraint.number) {
        markup.say(cage_sets(sudoku, &constraint.cells, total, budget));
    }
    if let Some(solution) = sudoku.solution() {
        let mut others = rules.constraints.clone();
        others.remove(index);
        let without = Puzzle {
            rules: Rules::new(rules.size, rules.boxes, others),
            givens: puzzle.givens.clone(),
        };
        let verdict = solve::verdict(&without, budget);
        markup.say(need(
            (verdict != solve::Verdict::Undecided).then(|| verdict.unique() != Some(&solution)),
        ));
    }
    markup
}

/// The digit sets that the cage's cells can still take, going by the givens that they see.
fn cage_sets(sudoku: Sudoku, cells: &[usize], total: i32, budget: &Budget) -> String {
    let (puzzle, symbols) = (&sudoku.written.puzzle, &sudoku.written.symbols);
    let options = |&cell: &usize| {
        if puzzle.givens[cell] == 0 {
            puzzle.candidates(cell)
        } else {
            Digits::only(puzzle.givens[cell])
        }
    };
    let options: Vec<Digits> = cells.iter().map(options).collect();
    let mut sets = Vec::new();
    let listed = digit_sets::each(
        options.iter().copied().collect(),
        cells.len(),
        total..=total,
        &mut |set| {
            sets.extend(digit_sets::can_hold(&options, set).then(|| {
                prose::join(symbols.names(set), if symbols.width() > 1 { "+" } else { "" })
            }));
            if sets.len() < MOST_SETS_SHOWN && budget.spend(100).is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        },
    );
    match listed {
        ControlFlow::Continue(()) if sets.is_empty() => "No digit set remains.".into(),
        _ => {
            format!("Digit sets: {}{}", sets.join(", "), if listed.is_break() { ", …" } else { "" })
        }
    }
}
