use base::prose;
use sudoku::{Digit, advice, solve, write};
use syntax::{Code, Diagnostic, Fix};

use super::super::constraints;
use super::{Judgement, Sudoku};
use crate::analysis::Diagnostics;
use crate::sudoku::setting::lines;

const MAX_CELLS_NAMED: usize = 20;
const MAX_FIXES: usize = 5;
/// A fix that adds more givens only counts them in its title.
const MAX_GIVENS_NAMED: usize = 4;
const STEPS_FOR_FIXES: u64 = 300_000_000;

pub(super) fn check(sudoku: Sudoku, judgement: &Judgement, diagnostics: &mut Diagnostics) {
    let Judgement::Multiple { example, differing, hidden, .. } = judgement else { return };
    let (parsed, rules) = (sudoku.parsed, &sudoku.puzzle().rules);
    let mut message = format!("this puzzle has {}", judgement.words());
    let known =
        differing.as_ref().or(hidden.as_ref().map(|it| &it.differing)).map_or(&[][..], |it| it);
    let mut cells = rules.cells_of(known.iter().copied());
    cells.sort_unstable();
    let names = prose::first_few(cells.iter().map(|&cell| sudoku.pos(cell)), MAX_CELLS_NAMED);
    match hidden {
        Some(hidden) => {
            message += &format!(": {}", hidden.words(known, rules));
            let which = if differing.is_some() { "they" } else { "two of them" };
            message.extend((!cells.is_empty()).then(|| format!("; {which} differ at {names}")));
        }
        None if !cells.is_empty() => message += &format!(", which differ in {names}"),
        None => {}
    }
    let mut diagnostic = Diagnostic::new(Code::MultipleSolutions, parsed.anchor, message);
    for cell in cells {
        let note = format!("{} differs between solutions", sudoku.pos(cell));
        diagnostic = diagnostic.see(parsed.span_of(cell), note);
    }
    if sudoku.cx.wants_fixes(parsed.anchor) && sudoku.shows_digits() {
        diagnostic.fixes = constraints::additions(sudoku);
        match hidden {
            Some(hidden) => diagnostic.fixes.extend(given_part(sudoku, &hidden.differing, example)),
            None => diagnostic.fixes.extend(fixes(sudoku, example)),
        }
    }
    diagnostics.push(diagnostic);
}

fn fixes(sudoku: Sudoku, example: &[Digit]) -> Vec<Fix> {
    let stated = sudoku.stated_solution();
    let target = stated.as_deref().map_or(advice::Target::Example(example), advice::Target::Stated);
    let ways = sudoku.cx.search(STEPS_FOR_FIXES, |budget| {
        advice::ways_to_unique(sudoku.puzzle(), target, sudoku.parsed.symmetry, MAX_FIXES, budget)
    });
    let ranked = ways.into_iter().enumerate();
    ranked.map(|(rank, givens)| add(sudoku, givens).preferred_if(rank == 0)).collect()
}

/// Gives away one thing in which two solutions differ.
fn given_part(sudoku: Sudoku, differing: &[usize], example: &[Digit]) -> Option<Fix> {
    let rules = &sudoku.puzzle().rules;
    let constraint = differing.iter().find_map(|&var| rules.given_part(var, example))?;
    let line = write::constraint_directive(&constraint, rules)?;
    let edit = lines::insertion(sudoku, &constraint.label()?, &line);
    let all = rules.constraints.iter().cloned().chain([constraint]).collect();
    let result = advice::with_constraints(sudoku.puzzle(), all);
    let verdict = sudoku.cx.search(STEPS_FOR_FIXES, |budget| solve::verdict(&result, budget));
    let effect = if verdict.unique().is_some() {
        "makes the solution unique"
    } else {
        "leaves fewer solutions"
    };
    Some(Fix::new(format!("Add `{line}`, which {effect}"), sudoku.change(vec![edit], &result)))
}

fn add(sudoku: Sudoku, givens: Vec<(usize, Digit)>) -> Fix {
    let added = if givens.len() <= MAX_GIVENS_NAMED {
        prose::and(givens.iter().map(|&(cell, digit)| sudoku.name(cell, digit)))
    } else {
        prose::count(givens.len(), "given")
    };
    Fix::new(format!("Add {added}, which makes the solution unique"), sudoku.set_cells(givens))
}

#[cfg(test)]
mod tests {
    use crate::fixture::sudoku;

    const OPEN: &str = "..34\n3412\n..43\n4321\n";

    #[test]
    fn one_diagnostic_names_the_cells() {
        let open = sudoku(OPEN);
        assert_eq!(
            open.messages(),
            ["this puzzle has 2 solutions, which differ in r1c1, r1c2, r3c1 and r3c2"]
        );
        assert_eq!(open.fix("Add 1 in r1c1,").clean().text(), OPEN.replacen('.', "1", 1));
    }

    #[test]
    fn a_stated_solution_is_kept() {
        sudoku(&format!("{OPEN}solution: 2134341212434321")).fix("Add 2 in r1c1").clean();
    }

    #[test]
    fn an_empty_grid_gets_a_set_that_keeps_its_symmetry() {
        let empty = sudoku(&format!("symmetry: quarter-turn\n{}", ".........\n".repeat(9)));
        assert_eq!(empty.messages(), ["this puzzle has at least 1000 solutions"]);
        assert!(empty.fix("Add").clean().text().matches('.').count() > 40);
    }
}
