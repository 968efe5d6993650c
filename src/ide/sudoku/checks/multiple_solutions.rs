use super::{Judgement, Sudoku};
use crate::base::prose;
use crate::sudoku::{Digit, advice, validate};
use crate::syntax::{Code, Finding, Fix};

const MOST_FIXES: usize = 5;

pub(super) fn check(sudoku: Sudoku, judgement: &Judgement, findings: &mut Vec<Finding>) {
    let Judgement::Multiple { example, differing, .. } = judgement else { return };
    let (written, rules) = (sudoku.written, &sudoku.written.puzzle.rules);
    let cells = differing.iter().flatten();
    let detail = differing.as_ref().map(|_| {
        format!(", which differ in {}", prose::and(cells.clone().map(|&cell| rules.pos(cell))))
    });
    let mut finding = Finding::new(
        Code::MultipleSolutions,
        written.anchor,
        format!("this puzzle has {}{}", judgement.words(), detail.unwrap_or_default()),
    );
    finding.related.extend(cells.map(|&cell| {
        (written.span_of(cell), format!("{} differs between solutions", rules.pos(cell)))
    }));
    let is_asked = sudoku.cx.wants_fixes(written.anchor) && sudoku.shows_digits();
    findings
        .push(finding.with_fixes(is_asked.then(|| fixes(sudoku, example)).into_iter().flatten()));
}

fn fixes(sudoku: Sudoku, example: &[Digit]) -> Vec<Fix> {
    let (written, puzzle) = (sudoku.written, &sudoku.written.puzzle);
    let stated = written
        .solution
        .as_ref()
        .map(|stated| puzzle.with(stated.cells.iter().map(|it| it.0).enumerate()));
    let stated = stated.filter(|it| {
        validate::is_valid(it)
            && puzzle.given_cells().all(|cell| it.givens[cell] == puzzle.givens[cell])
    });
    let target = stated.as_ref().map_or((example, false), |stated| (&stated.givens, true));
    let ways = sudoku.cx.env.budget().within(300_000_000, |it| {
        advice::ways_to_unique(puzzle, target, written.symmetry, MOST_FIXES, it)
    });
    let fix = |(rank, givens): (usize, Vec<(usize, Digit)>)| {
        let added = if givens.len() <= 4 {
            prose::and(givens.iter().map(|&it| sudoku.name(it)))
        } else {
            prose::count(givens.len(), "given")
        };
        Fix::new(format!("Add {added}, which makes the solution unique"), sudoku.edits(givens))
            .preferred(rank == 0)
    };
    ways.into_iter().enumerate().map(fix).collect()
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::sudoku;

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
