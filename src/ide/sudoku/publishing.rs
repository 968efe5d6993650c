//! Whether a puzzle is fit to go out, and its way into a link and back.

use sudoku::link::{self, Imported, LinkedPuzzle, Site};
use sudoku::validate;
use syntax::{SectionInfo, Span};

use super::Sudoku;
use super::judgement::Judgement;
use crate::env::Env;

pub(super) fn caveat(sudoku: Sudoku) -> Option<String> {
    let cause = match sudoku.judgement().as_deref() {
        Some(Judgement::Unique(_)) => return None,
        Some(Judgement::Multiple { .. }) => "has more than one solution",
        Some(Judgement::Unsolvable(_)) => "has no solution",
        Some(Judgement::Undecided) => "could not be solved within the time limit",
        None if sudoku.is_left_unchecked() && fits_grid(sudoku) => return None,
        None if sudoku.is_left_unchecked() => {
            "has a solution that differs from a given, or repeats a digit in a row, column or box"
        }
        None if sudoku.parsed.is_sound => "breaks its own rules",
        None => "has a row or a rule that could not be read",
    };
    Some(format!("this puzzle {cause}"))
}

/// Whether its `solution:`, if it has one, keeps the rules that even an unchecked puzzle has.
fn fits_grid(sudoku: Sudoku) -> bool {
    let puzzle = sudoku.puzzle();
    sudoku.parsed.solution.as_ref().map(|stated| stated.fill(puzzle)).is_none_or(|filled| {
        let mut cells = puzzle.givens.iter().zip(&filled.givens);
        validate::is_valid(&filled) && cells.all(|(given, digit)| *given == 0 || given == digit)
    })
}

pub(super) fn link(sudoku: Sudoku, info: &SectionInfo, site: Site) -> Result<String, String> {
    if !sudoku.parsed.is_sound {
        return Err("no link was made, because a row or a rule could not be read".into());
    }
    let value = |span: Span| span.of(sudoku.text()).to_owned();
    let parsed = sudoku.parsed;
    let linked = LinkedPuzzle {
        symbols: parsed.symbols.clone(),
        title: info.title.map(value),
        author: info.author.map(value),
        instructions: info.instructions.clone(),
        unchecked: parsed.unchecked.as_deref().map(String::from),
        drawings: parsed.drawings.to_vec(),
        fog: parsed.fogged.as_ref().map(|it| it.fog.clone()),
        solution: sudoku.answer(),
        source: link::source_text(&sudoku.cx.source, parsed),
        ..LinkedPuzzle::new(parsed.puzzle.clone())
    };
    link::export(&linked, site)
}

pub fn import_link(link: &str, env: Env) -> Result<Imported, String> {
    link::import(link, &env.budget())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::{Fixture, sudoku};
    use crate::{Questions, Solved};

    /// The true total of the cage is 5, and the solver finds another grid for it.
    const LIAR: &str = "instructions: The total is off by one.\n12..\n34..\n2...\n...1\n\
                        cage 6: r1c4 r2c4\nsolution: 1243341221344321\n";

    fn through_a_link(fixture: &Fixture) -> Imported {
        import_link(&fixture.document.link(0, fixture.env()).unwrap(), fixture.env()).unwrap()
    }

    #[test]
    fn the_setters_solution_is_kept_before_it_is_corrected() {
        let liar = sudoku(LIAR);
        assert!(liar.messages()[0].ends_with("say so with `unchecked:`"));
        assert!(liar.fixes().iter().all(|fix| !fix.preferred));
        let kept = liar.fix(&liar.fixes()[0].title).clean();
        assert!(kept.text().contains("unchecked: ") && kept.text().ends_with("1243341221344321\n"));
    }

    #[test]
    fn an_import_is_unchecked_unless_the_constraints_lead_to_its_solution() {
        let imported = through_a_link(&sudoku(LIAR));
        assert!(imported.unchecked.is_some() && imported.text().ends_with("1243341221344321\n"));
        assert_eq!(through_a_link(&sudoku(&LIAR.replace("cage 6", "cage 5"))).unchecked, None);
        assert_eq!(through_a_link(&sudoku("cage 3: r1c1 r1c2\n................")).unchecked, None);
    }

    #[test]
    fn an_unchecked_puzzle_is_undecided_and_goes_out_with_its_solution() {
        let text = LIAR.replace("instructions", "unchecked") + "cage 30: r1c1 r2c1\nodd: r1c2\n";
        let fixture = sudoku(&text).clean();
        let (document, env) = (&fixture.document, fixture.env());
        assert!(document.summary(0, env).unwrap().ends_with("undecided: a rule is unchecked"));
        let questions = Questions { count_limit: Some(5), ..Questions::default() };
        let answers = document.solve(document.chunks()[0], questions, env).puzzles;
        let [(_, Solved::Sudoku(solved))] = &answers[..] else { panic!() };
        assert_eq!((solved.verdict_name(), solved.count.unwrap().known()), ("undecided", None));

        let rendition = document.figures(document.chunks()[0], env).remove(0);
        let figure = rendition.content.unwrap();
        assert!(rendition.caveat.is_none() && figure.solved.is_some());
        assert_eq!(figure.rules.last().unwrap().to_string(), "The total is off by one.");
        let back = through_a_link(&fixture).text();
        assert!(back.contains("cage 30: ") && back.ends_with("1243341221344321\n"), "{back}");
        assert_eq!(sudoku(&text.replace("34..", "33..")).codes(), ["duplicate-digit"; 2]);
    }

    #[test]
    fn a_link_keeps_an_unchecked_rule_that_the_solver_would_not_miss() {
        let back = through_a_link(&sudoku("unchecked: No dot is shown.\n1234341221434..."));
        assert!(back.text().starts_with("unchecked: No dot is shown.\n\n1 2"));
    }

    #[test]
    fn an_unchecked_solution_that_cannot_be_right_does_not_go_out() {
        for wrong in ["2143341221344321", "1243341221344322", "2134431212433421"] {
            let text = LIAR.replace("instructions", "unchecked").replace("1243341221344321", wrong);
            let fixture = sudoku(&text).clean();
            let (document, env) = (&fixture.document, fixture.env());
            let rendition = document.figures(document.chunks()[0], env).remove(0);
            assert!(rendition.caveat.unwrap().contains("differs from a given"), "{wrong}");
        }
    }
}
