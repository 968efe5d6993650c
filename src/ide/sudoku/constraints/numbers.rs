//! The numbers that a constraint could have. Each is written into the text, which is then read again,
//! so this works alike for every family and for a setter's own rules.

use std::hash::Hash;
use std::ops::RangeInclusive;
use std::time::Duration;

use base::{Budget, fingerprint};
use sudoku::read::{self, SudokuGrammar};
use sudoku::solve::{self, Estimate};
use sudoku::variants::Reads;
use sudoku::{Puzzle, Rules};
use syntax::{Edit, Outline, Span, ValueKind};

use crate::analysis::{Completion, Context};

/// A fix offers so many other numbers for one constraint.
pub(super) const MAX_OFFERED: usize = 3;
const HIGHEST_TRIED: i32 = 400;
/// A longer section is not read again for each number.
const MAX_REREAD_BYTES: usize = 64 << 10;
/// All the numbers share these steps, which take about a second.
const STEPS_FOR_COMPLETION: u64 = 60_000_000;
const PATIENCE: Duration = Duration::from_secs(2);

/// It covers every sum of so many cells.
pub(super) fn range(rules: &Rules, cells: usize) -> RangeInclusive<i32> {
    let scale = Reads::Values.scale(rules);
    0..=scale.iter().sum::<i32>().max(scale.highest() * cells as i32).min(HIGHEST_TRIED)
}

/// The section's only puzzle after an edit, if it can be read whole.
pub(in super::super) fn reread(cx: &Context, edit: &Edit) -> Option<Puzzle> {
    let source = &cx.source;
    let defaults = source.defaults.map_or("", |(span, _)| span.of(source.text));
    if defaults.len() + source.section.len() > MAX_REREAD_BYTES {
        return None;
    }
    let before = &source.text[source.section.start()..edit.span.start()];
    let text = [defaults, before, &edit.text, &source.text[edit.span.end()..source.section.end()]]
        .concat();
    let outline = Outline::new(&text, &SudokuGrammar);
    let mut chunk =
        read::read(&outline.source(&text, *outline.chunks.last()?), &cx.env.settings.sudoku_rules);
    let parsed =
        chunk.puzzles.pop().filter(|parsed| parsed.is_checkable() && chunk.puzzles.is_empty())?;
    Some(parsed.puzzle)
}

/// Between a constraint's name and its colon: the numbers that may leave a solution.
pub(in super::super) fn completions(cx: &Context, offset: usize) -> Vec<Completion> {
    let text = cx.source.text;
    let is_at_number = cx.source.own_directives().iter().any(|directive| {
        let takes_number =
            directive.keyword.is_some_and(|it| it.takes_argument && it.value == ValueKind::Cells);
        let is_in_head = directive.name.end() < offset && offset <= directive.value.start();
        takes_number
            && is_in_head
            && !directive.value.is_empty()
            && !text[directive.name.end()..offset].contains(':')
    });
    if !is_at_number || !cx.env.settings.spoilers {
        return Vec::new();
    }
    let is_digit = |c: char| c.is_ascii_digit();
    let (before, after) =
        (text[..offset].trim_end_matches(is_digit), text[offset..].trim_start_matches(is_digit));
    let word = Span::new(before.len(), text.len() - after.len());
    let key = fingerprint(|hasher| {
        let section = cx.source.section;
        (&before[section.start()..], &text[word.end()..section.end()]).hash(hasher);
        (cx.source.defaults.map(|(span, _)| span.of(text)), &cx.env.settings.sudoku_rules)
            .hash(hasher);
    });
    let search = |budget: &Budget| outcomes(cx, word, budget);
    let outcomes = cx.env.at_least(PATIENCE.min(cx.env.settings.time_limit)).remember(
        key,
        |all: &Vec<_>| all.len() * 32,
        search,
    );
    let completion = |&(number, estimate): &(i32, Estimate)| {
        let detail = match estimate {
            Estimate::Exactly(1) => "Makes the solution unique".into(),
            Estimate::AtLeast(0) => "It is not known whether this leaves a solution".into(),
            _ => format!("Leaves {estimate}"),
        };
        Completion::value(word, number.to_string(), detail)
    };
    outcomes.iter().map(completion).collect()
}

fn outcomes(cx: &Context, word: Span, budget: &Budget) -> Vec<(i32, Estimate)> {
    let (mut puzzles, mut highest) = (Vec::new(), HIGHEST_TRIED);
    for number in (0..=HIGHEST_TRIED).take_while(|_| budget.poll().is_ok()) {
        if number > highest {
            break;
        }
        if let Some(puzzle) = reread(cx, &Edit::new(word, number.to_string())) {
            let own = puzzle.rules.constraints.iter().filter(|it| it.numbers.contains(&number));
            highest =
                *range(&puzzle.rules, own.map(|it| it.all_cells().count()).max().unwrap_or(0))
                    .end();
            puzzles.push((number, puzzle));
        }
    }
    // Most numbers are ruled out at once, and leave their share of the steps to the others.
    let share = |count: usize| STEPS_FOR_COMPLETION / count.max(4) as u64;
    let steps = share(puzzles.len()) / 4;
    let has_none = |puzzle: &Puzzle| {
        budget.within(steps, |it| solve::any(&puzzle.rules, &puzzle.domains(), it)) == Ok(None)
    };
    puzzles.retain(|(_, puzzle)| !has_none(puzzle));
    let estimates = puzzles
        .iter()
        .map(|(number, it)| (*number, solve::estimate(it, share(puzzles.len()), budget)));
    estimates.filter(|&(_, estimate)| estimate != Estimate::Exactly(0)).collect()
}
