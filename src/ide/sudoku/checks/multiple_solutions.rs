use base::prose;
use sudoku::{Digit, advice, write};
use syntax::{Code, Diagnostic, Fix};

use super::{Judgement, Sudoku};
use crate::analysis::Diagnostics;
use crate::sudoku::constraints::has_own_constraint;
use crate::sudoku::path::suggestions;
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
        if has_own_constraint(sudoku) || sudoku.stated_band().is_some() {
            diagnostic.fixes = suggestions::fixes(sudoku, sudoku.wanted_band()).unwrap_or_default();
        }
        let givens = if hidden.is_none() { fixes(sudoku, example) } else { Vec::new() };
        let needs_more = givens.is_empty() && !rules.hidden.is_empty();
        diagnostic.fixes.extend(givens);
        diagnostic.fixes.extend(needs_more.then(|| given_parts(sudoku, example)).flatten());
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

/// Where digits alone cannot make the solution unique, it gives away some of what is hidden too.
fn given_parts(sudoku: Sudoku, example: &[Digit]) -> Option<Fix> {
    let (puzzle, rules) = (sudoku.puzzle(), &sudoku.puzzle().rules);
    let vars =
        sudoku.cx.search(STEPS_FOR_FIXES, |it| advice::variables_to_give(puzzle, example, it))?;
    let givens = Vec::from_iter(
        vars.iter().filter(|&&it| it < rules.cell_count()).map(|&it| (it, example[it])),
    );
    let parts = Vec::from_iter(vars.iter().filter_map(|&var| rules.given_part(var, example)));
    let added =
        Vec::from_iter(parts.iter().filter_map(|it| write::constraint_directive(it, rules)));
    let mut edits = sudoku.set_cells(givens.clone()).edits;
    edits.push(lines::insertion(sudoku, &parts.first()?.label()?, &added.join("\n")));
    let all = rules.constraints.iter().cloned().chain(parts).collect();
    let result = advice::with_constraints(&puzzle.placing(&givens), all);
    let what = match (&givens[..], &added[..]) {
        ([], [only]) => format!("`{only}`"),
        ([], _) => prose::count(added.len(), "given part"),
        _ => format!(
            "{} and {}",
            prose::count(givens.len(), "given"),
            prose::count(added.len(), "given part")
        ),
    };
    Some(Fix::new(
        format!("Add {what}, which makes the solution unique"),
        sudoku.change(edits, &result),
    ))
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
