//! The next change that brings a puzzle closer to one solution in the band that its setter wants.

use std::hash::Hash;

use base::{Budget, Stopped, fingerprint, prose};
use sudoku::advice::{Addition, Brief, Clue, Replacement};
use sudoku::logic::Band;
use sudoku::solve::Verdict;
use sudoku::{Constraint, Puzzle, write};
use syntax::{Edit, Fix};

use super::removals;
use crate::analysis::Attempt;
use crate::sudoku::constraints::{numbers, own_directive};
use crate::sudoku::judgement::Judgement;
use crate::sudoku::setting::lines;
use crate::sudoku::{Sudoku, SudokuAnalysis};

const MAX_SUGGESTIONS: usize = 3;
const MAX_NAMED: usize = 4;
/// A suggestion keeps a puzzle, with its rules.
const BYTES_PER_SUGGESTION: usize = 64 << 10;

enum Idea {
    Add(Box<Addition>),
    Remove(Vec<Clue>),
    Replace(Box<Replacement>),
}

impl Idea {
    /// The puzzle that it makes of this one, and the clues that come or go.
    fn outcome(&self, puzzle: &Puzzle) -> (Puzzle, Vec<&Clue>) {
        match self {
            Idea::Add(it) => (it.puzzle.clone(), vec![&it.clue]),
            Idea::Remove(clues) => {
                let rest = clues.iter().fold(puzzle.clone(), |rest, it| it.removed_from(&rest));
                (rest, clues.iter().collect())
            }
            Idea::Replace(it) => (it.puzzle.clone(), it.new.iter().chain([&it.old]).collect()),
        }
    }
}

pub(in crate::sudoku) struct Suggestion {
    pub(in crate::sudoku) fix: Fix,
    /// What the fix makes of the puzzle.
    pub(in crate::sudoku) puzzle: Puzzle,
    /// Those of the clues that come or go.
    pub(in crate::sudoku) cells: Vec<usize>,
}

pub(in crate::sudoku) fn fixes(sudoku: Sudoku, band: Band) -> Result<Vec<Fix>, String> {
    Ok(all(sudoku, band)?.into_iter().map(|it| it.fix).collect())
}

/// The best comes first.
pub(in crate::sudoku) fn all(sudoku: Sudoku, band: Band) -> Result<Vec<Suggestion>, String> {
    let judgement = sudoku.judgement().ok_or(sudoku.why_not_judged())?;
    if let Judgement::Unsolvable(_) = *judgement {
        return Err("the puzzle has no solution, so no clue can help".into());
    }
    let (puzzle, stated) = (sudoku.puzzle(), sudoku.stated_solution());
    let rating = judgement.unique().and_then(|_| sudoku.rating());
    let may_constrain = puzzle.rules.constraints.is_empty() || sudoku.has_own_section;
    let constraints = if may_constrain { removals::constraints(sudoku) } else { Vec::new() };
    let removable = [constraints, removals::givens(sudoku)].concat();
    let (symmetry, compile) = (sudoku.parsed.symmetry, &|it: &_| compiled(sudoku, it));
    let brief = Brief { band, solution: stated.as_deref(), symmetry, may_constrain, compile };
    let search = |budget: &Budget| match judgement.unique() {
        Some(solution) if rating.is_some_and(|it| it < band) => {
            let gone = sudoku.rater().too_helpful(puzzle, solution, &removable, band, budget);
            let removal = gone
                .map(|it| Idea::Remove(it.into_iter().map(|it| removable[it].clone()).collect()));
            let found = removal.or_else(|| {
                let found = sudoku.rater().replacement(puzzle, solution, &removable, brief, budget);
                found.map(|it| Idea::Replace(it.into()))
            });
            if found.is_none() {
                budget.poll()?
            }
            Ok(Vec::from_iter(found))
        }
        _ if rating == Some(band) => Ok(Vec::new()),
        _ => {
            let additions = sudoku.rater().additions(puzzle, brief, MAX_SUGGESTIONS, budget)?;
            Ok(additions.into_iter().map(|it| Idea::Add(it.into())).collect())
        }
    };
    let question = (
        sudoku.key_for_steps(puzzle),
        band,
        rating,
        &stated,
        &removable,
        may_constrain,
        sudoku.parsed.symmetry,
    );
    let key = fingerprint(|hasher| question.hash(hasher));
    let found = sudoku.cx.env.remember(key, |_| MAX_SUGGESTIONS * BYTES_PER_SUGGESTION, search);
    let suggestion = |idea: &Idea| {
        let (puzzle, clues) = idea.outcome(puzzle);
        let cells = clues.into_iter().flat_map(Clue::cells).collect();
        Some(Suggestion { fix: fix(sudoku, idea, band, rating)?, puzzle, cells })
    };
    match (found.as_deref(), rating) {
        (Err(Stopped), _) => Err("time ran out before a suggestion was found".into()),
        (Ok([]), Some(rating)) if rating == band => Err(format!(
            "the puzzle has one solution and is rated {band}, so it needs no more clues"
        )),
        (Ok([]), Some(rating)) if rating < band => Err(format!(
            "the puzzle is {rating}, and no single change was found that makes it {band}; take out two or three of the clues that the solve starts with, and ask for new ones"
        )),
        (Ok([]), _) if matches!(*judgement, Judgement::Multiple { hidden: Some(_), .. }) => {
            Err("no clue was found that settles what is hidden; the warning's quick fix gives a part of it away".into())
        }
        (Ok([]), _) => Err(format!(
            "no clue of the kinds in this puzzle was found that would help {}",
            super::solver('a', band)
        )),
        (Ok(ideas), _) => Ok(ideas.iter().filter_map(suggestion).collect()),
    }
}

fn insertion(sudoku: Sudoku, constraint: &Constraint) -> Option<(String, Edit)> {
    let line = write::constraint_directive(constraint, &sudoku.puzzle().rules)?;
    let edit = lines::insertion(sudoku, constraint.keyword(), &line);
    Some((line, edit))
}

/// Only the reader can compile a rule of the setter's own.
fn compiled(sudoku: Sudoku, place: &Constraint) -> Option<Constraint> {
    let puzzle = numbers::reread(sudoku.cx, &insertion(sudoku, place)?.1)?;
    let is_new = |it: &&Constraint| it.keyword() == place.keyword() && it.groups == place.groups;
    puzzle.rules.constraints.iter().find(is_new).cloned()
}

/// `rating` is the puzzle's as it stands.
fn fix(sudoku: Sudoku, idea: &Idea, band: Band, rating: Option<Band>) -> Option<Fix> {
    let (title, change) = match idea {
        Idea::Remove(clues) => {
            let names = prose::first_few(
                clues.iter().flat_map(|it| removals::names(sudoku, it)),
                MAX_NAMED,
            );
            let title =
                format!("Remove {names}, which takes the rating from {} to {band}", rating?);
            (title, removals::change(sudoku, clues))
        }
        Idea::Replace(replacement) => {
            let (new, edits) = replacing(sudoku, replacement)?;
            let old = prose::and(removals::names(sudoku, &replacement.old));
            let title = format!(
                "Replace {old} with {new}, which takes the rating from {} to {band}",
                rating?
            );
            (title, sudoku.change(edits, &replacement.puzzle))
        }
        Idea::Add(addition) => {
            let (what, change) = match &addition.clue {
                Clue::Constraint(constraint) => {
                    let (line, edit) = insertion(sudoku, constraint)?;
                    (format!("`{line}`"), sudoku.change(vec![edit], &addition.puzzle))
                }
                clue @ Clue::Givens(givens) => (
                    prose::and(removals::names(sudoku, clue)),
                    sudoku.set_cells(givens.iter().copied()),
                ),
            };
            (format!("Add {what}, which {}", effect(sudoku, addition, band, rating)), change)
        }
    };
    Some(Fix::new(title, change))
}

/// The new clues in words, and the edits that put them in the old one's place.
fn replacing(sudoku: Sudoku, replacement: &Replacement) -> Option<(String, Vec<Edit>)> {
    let (Replacement { old, new, puzzle }, rules) = (replacement, &sudoku.puzzle().rules);
    let Clue::Constraint(old) = old else {
        let names = new.iter().flat_map(|it| removals::names(sudoku, it));
        return Some((prose::and(names), sudoku.rewrite(puzzle).edits));
    };
    let line = |clue: &Clue| match clue {
        Clue::Constraint(constraint) => write::constraint_directive(constraint, rules),
        Clue::Givens(_) => None,
    };
    let written: Vec<String> = new.iter().map(line).collect::<Option<_>>()?;
    let directive = own_directive(sudoku, rules.constraints.iter().rposition(|it| it == old)?)?;
    let edit = lines::replacement(sudoku.text(), directive, &written.join("\n"));
    Some((prose::and(written.iter().map(|line| format!("`{line}`"))), vec![edit]))
}

fn effect(sudoku: Sudoku, addition: &Addition, band: Band, before: Option<Band>) -> String {
    let solver = super::solver('a', band);
    let progress = match (addition.placed, addition.eliminated) {
        (0, 0) => "fills a cell".into(),
        (0, lost) => format!("lets {solver} rule out {}", prose::count(lost, "more candidate")),
        (placed, _) => format!("lets {solver} place {}", prose::count(placed, "more digit")),
    };
    match (&addition.verdict, before, addition.rating) {
        (Verdict::Multiple(..), ..) => format!("{progress}, but leaves more than one solution"),
        (_, Some(before), Some(after)) if before == after => {
            format!("{progress}, but leaves the rating at {after}")
        }
        (_, Some(before), Some(after)) => format!("takes the rating from {before} to {after}"),
        (Verdict::Unique(_), _, after) if sudoku.solution().is_none() => {
            let rating = after.map(|it| format!(" and the rating {it}")).unwrap_or_default();
            format!("makes the solution unique{rating}")
        }
        (_, _, Some(after)) => format!("makes the rating {after}"),
        _ => progress,
    }
}

/// A menu does not wait for the rating, so a puzzle without one gets the benefit of the doubt.
pub(in crate::sudoku) fn can_add(sudoku: Sudoku) -> bool {
    let is_too_hard = || sudoku.explanation(true).band().is_none_or(|it| it > sudoku.wanted_band());
    sudoku.shows_digits()
        && match sudoku.judgement().as_deref() {
            Some(Judgement::Unique(_)) => crate::sudoku::hints::has_steps(sudoku) && is_too_hard(),
            Some(Judgement::Multiple { .. } | Judgement::Undecided) => true,
            Some(Judgement::Unsolvable(_)) | None => false,
        }
}

pub(in crate::sudoku) fn can_harden(sudoku: Sudoku) -> bool {
    let Some(stated) = sudoku.stated_band() else { return false };
    sudoku.solution().is_some() && sudoku.explanation(true).band().is_some_and(|it| it < stated)
}

/// The author did not see the title, so it is said afterwards.
pub(in crate::sudoku) fn follow_first(analysis: &SudokuAnalysis, index: usize) -> Attempt {
    let sudoku = analysis.puzzle(index);
    let first = fixes(sudoku, sudoku.wanted_band())?.into_iter().next();
    let Fix { title, change, .. } = first.ok_or("the clue could not be written")?;
    let (verb, rest) = title.split_once(' ').unwrap_or_default();
    Ok(change.remarking(format!("{}ed {rest}", verb.trim_end_matches('e').to_lowercase())))
}

pub(in crate::sudoku) fn follow(sudoku: Sudoku, band: &str, title: &str) -> Attempt {
    let band = Band::named(band)
        .ok_or_else(|| format!("`{}` is not a difficulty", prose::excerpt(band)))?;
    let offered = if sudoku.shows_digits() { fixes(sudoku, band)? } else { Vec::new() };
    let fix = offered.into_iter().find(|fix| fix.title == title);
    Ok(fix.ok_or("the puzzle has changed since this was suggested")?.change)
}
