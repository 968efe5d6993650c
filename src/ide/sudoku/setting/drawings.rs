//! Makes a constraint of a drawing, and takes `unchecked:` away once it is no longer true.

use base::prose;
use sudoku::readings::{self, Reading};
use sudoku::variants::{self, Shape};
use sudoku::{Puzzle, link, write};
use syntax::{Directive, Edit, Span, line_around};

use super::selection::with_article;
use super::{lines, read_back};
use crate::analysis::{Assist, Attempt, Offer, Operation};
use crate::sudoku::{Sudoku, SudokuAnalysis};

pub(in crate::sudoku) const CHECK: Assist =
    Assist::new("remove-unchecked", "Remove `unchecked:`, as the constraints lead to the solution");

/// The line of each drawing, unless some could not be read or stand among the defaults.
fn directives(sudoku: Sudoku<'_>) -> Option<Vec<&Directive>> {
    let all = Vec::from_iter(sudoku.cx.source.directives.iter().filter(|it| it.is("draw")));
    let has_defaults = sudoku.cx.source.default_directives().iter().any(|it| it.is("draw"));
    (all.len() == sudoku.parsed.drawings.len() && !has_defaults).then_some(all)
}

/// Each with its line. If the puzzle states its solution, they are those that it keeps.
fn readings(sudoku: Sudoku, index: usize) -> Vec<(String, Reading)> {
    let rules = &sudoku.puzzle().rules;
    let solved = sudoku.written_solution().map(|digits| Puzzle::new(rules.clone(), digits));
    let families = variants::directives().filter(|family| family.shape != Shape::Map);
    let all =
        families.flat_map(|family| readings::of(index, &sudoku.parsed.drawings, family, rules));
    let is_new = |it: &Reading| !rules.constraints.contains(&it.constraint);
    let holds = |it: &Reading| {
        solved.as_ref().is_none_or(|solved| readings::is_borne_out(&it.constraint, &[], solved))
    };
    all.filter(is_new)
        .filter(holds)
        .filter_map(|it| Some((write::constraint_directive(&it.constraint, rules)?, it)))
        .collect()
}

pub(super) fn offers(analysis: &SudokuAnalysis, selection: Span) -> Option<Vec<Offer>> {
    let sudoku = analysis.has_own_section().then(|| analysis.puzzle(0))?;
    let drawing = directives(sudoku)?
        .iter()
        .position(|it| line_around(sudoku.text(), it.name).contains(selection))?;
    let (all, kind) = (readings(sudoku, drawing), sudoku.parsed.drawings[drawing].kind.name());
    let offer = |(line, Reading { constraint, .. }): &(String, Reading)| {
        let noun = constraint.noun();
        let kind = if noun == kind { "drawing" } else { kind };
        let mut title = format!("Treat this {kind} as {}", with_article(&noun));
        if all.iter().filter(|(_, it)| it.constraint.family == constraint.family).count() > 1 {
            title += &format!(" from {}", sudoku.pos(constraint.cells()[0]));
        }
        Offer { title, operation: Operation::Treat { drawing, line: line.clone() } }
    };
    Some(all.iter().map(offer).collect())
}

pub(super) fn treat(sudoku: Sudoku, drawing: usize, line: &str) -> Attempt {
    let directives = directives(sudoku)
        .filter(|it| drawing < it.len())
        .ok_or("the puzzle has no such drawing")?;
    let reading = readings(sudoku, drawing).into_iter().find(|(own, _)| own == line);
    let (_, reading) =
        reading.ok_or(format!("the drawing cannot be `{}`", prose::excerpt(line)))?;
    let text = sudoku.text();
    let written = prose::join(
        [line.into()].into_iter().chain(reading.look.as_ref().map(write::drawing)),
        "\n",
    );
    let mut edits = vec![lines::replacement(text, directives[drawing], &written)];
    edits.extend(
        reading.absorbed(&sudoku.parsed.drawings).map(|it| whole_line(text, directives[it])),
    );
    let result = read_back(sudoku, &edits)?;
    // A rule in the setter's own words may be there for the solver to read.
    let is_ours = sudoku
        .parsed
        .unchecked
        .as_deref()
        .is_some_and(|it| it.starts_with(link::UNCHECKED.trim_end_matches('.')));
    if is_ours && leads_to_solution(sudoku, &result) {
        edits.extend(without_unchecked(sudoku));
    }
    edits.sort_by_key(|edit| edit.span.start());
    Ok(edits.into())
}

/// Unlike a tidy removal, it touches no other line, so that several can go together.
fn whole_line(text: &str, directive: &Directive) -> Edit {
    let line = line_around(text, directive.name);
    let ending = syntax::line_ending(text);
    Edit::new(
        Span::at(
            line.start(),
            line.len() + if text[line.end()..].starts_with(ending) { ending.len() } else { 0 },
        ),
        "",
    )
}

fn without_unchecked(sudoku: Sudoku) -> Vec<Edit> {
    let own = sudoku.cx.source.directives.iter().filter(|it| it.is("unchecked"));
    own.map(|it| whole_line(sudoku.text(), it)).collect()
}

/// For a puzzle whose constraints demand nothing, since it is unchecked.
fn leads_to_solution(sudoku: Sudoku, puzzle: &Puzzle) -> bool {
    let (rules, bare) = (&puzzle.rules, puzzle.rules.without_constraints());
    let solution = sudoku
        .written_solution()
        .filter(|_| rules.constraints.iter().all(|it| it.validate(&bare).is_ok()));
    solution.is_some_and(|solution| {
        let checked =
            Puzzle { rules: rules.with_constraints(rules.constraints.clone()), ..puzzle.clone() };
        link::leads_to(&checked, &solution, &sudoku.cx.env.budget()) == Some(true)
    })
}

pub(in crate::sudoku) fn can_check(sudoku: Sudoku) -> bool {
    sudoku.parsed.is_sound
        && !without_unchecked(sudoku).is_empty()
        && leads_to_solution(sudoku, sudoku.puzzle())
}

pub(in crate::sudoku) fn check(analysis: &SudokuAnalysis, index: usize) -> Attempt {
    let sudoku = Some(analysis.puzzle(index)).filter(|&it| can_check(it));
    Ok(without_unchecked(sudoku.ok_or("the constraints do not lead to the stated solution")?)
        .into())
}

#[cfg(test)]
mod tests {
    use sudoku::link::UNCHECKED;
    use syntax::Span;

    use crate::fixture::{Fixture, sudoku};

    /// The 1 and 2 of the left half can change places, but for a further clue.
    const PAIRS: &str = "..34\n3412\n..43\n4321\nsolution: 1234341221434321\n";
    const THERMOMETER: &str = "draw circle: r1c1 size=0.8\ndraw line: r1c1 r1c2\n";

    /// None if the last drawing is not offered as that.
    fn treated(text: &str, noun: &str) -> Option<Fixture> {
        let (fixture, at) = (sudoku(text), text.rfind("draw").unwrap());
        let offers = fixture.document.offers(Span::point(at), fixture.env());
        let offer =
            offers.into_iter().find(|it| it.title == format!("Treat this line as {noun}"))?;
        let edits = fixture.document.operate(at, &offer.operation, fixture.env());
        Some(fixture.edited(&edits.unwrap()))
    }

    #[test]
    fn a_drawing_that_completes_an_import_takes_unchecked_away() {
        let imported = format!("unchecked: {UNCHECKED}\n{PAIRS}{THERMOMETER}");
        let done = treated(&imported, "a thermometer").unwrap().clean();
        assert_eq!(done.text(), format!("{PAIRS}thermo: r1c1 r1c2\n"));
    }

    #[test]
    fn a_drawing_is_offered_only_as_what_the_solution_bears_out() {
        let drawn = format!("{PAIRS}draw line: r1c1 r1c2\n");
        assert!(treated(&drawn, "a renban line").unwrap().text().contains("renban: r1c1 r1c2"));
        assert!(treated(&drawn, "a palindrome").is_none());
    }

    #[test]
    fn a_colour_that_the_rules_may_name_is_kept() {
        let red = "draw circle: r1c1 fill=red\ndraw line: r1c1 r1c2 colour=red\n";
        let done = treated(&format!("{PAIRS}{red}"), "a thermometer").unwrap();
        assert!(
            done.text()
                .ends_with("fill=red\nthermo: r1c1 r1c2\ndraw line: r1c1 r1c2 colour=#FF0000\n")
        );
    }

    #[test]
    fn a_rule_in_the_setters_words_goes_only_when_asked() {
        let own = format!("unchecked: Mind the gap.\n{PAIRS}{THERMOMETER}");
        let early = sudoku(&own);
        assert!(early.document.run_assist(super::CHECK.id, 0, early.env()).is_err());
        let done = treated(&own, "a thermometer").unwrap();
        assert!(done.text().starts_with("unchecked: Mind the gap."));
        assert!(done.assist("Remove `unchecked:`").clean().text().starts_with(PAIRS));
    }
}
