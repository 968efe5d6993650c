//! The directives that state variant constraints.

use base::prose;
use syntax::{Code, Diagnostic, Directive, DirectiveReader, Parsed, Span, is_space};

use super::own_lines::{REQUIRE, USE};
use super::own_rules::{self, RuleCompiler};
use super::parsed::{ConstraintSource, Stated};
use super::raw_grid::RawGrid;
use super::settings::Settings;
use super::{cell_lists, keywords, regions, unfinished};
use crate::expression::Grid;
use crate::variants::{DEFINED, Family, Numbers, Shape};
use crate::{Constraint, Geometry, MAX_SIZE, Rules};

/// No puzzle needs more, and the solver's tables grow with them.
const MAX_CONSTRAINTS: usize = 5000;

/// The constraints that can be read for a grid with these classic rules. If there are others, the
/// reader is no longer sound.
pub(super) fn read(
    reader: &mut DirectiveReader,
    settings: &Settings,
    classic: &Rules,
    grid: &RawGrid,
) -> Vec<Stated> {
    let (source, text, geometry) = (reader.source, reader.source.text, classic.geometry);
    let mut all: Vec<Parsed<_>> = Vec::new();
    for &(family, span) in &settings.whole_grid_rules {
        all.push(Ok((family.whole_grid(), ConstraintSource { span, cells: Vec::new() })));
    }
    for (constraint, span) in grid.setup.iter().flat_map(|it| it.constraints.clone()) {
        all.push(Ok((constraint, ConstraintSource { span: Some(span), cells: Vec::new() })));
    }
    let regions =
        reader.single("regions").map(|directive| regions::read(text, directive, geometry.rows));
    all.extend(regions.clone());
    let regions = regions.iter().flatten().map(|(regions, _)| regions).next();
    let mut compiler = RuleCompiler::new(source, &settings.own_rules, Grid { classic, regions });
    for directive in source.all_directives() {
        let family = keywords::family(directive).filter(|it| it.shape != Shape::Map);
        let is_own = directive.is(USE.name) || directive.is(REQUIRE.name);
        if family.is_none() && (!is_own || compiler.allowance.is_spent()) {
            continue;
        }
        if all.len() >= MAX_CONSTRAINTS {
            let message = format!("a puzzle can have at most {MAX_CONSTRAINTS} constraints");
            all.push(Err(Diagnostic::new(Code::TooLarge, directive.span(), message)));
            break;
        }
        let made = match family {
            Some(family) => Some(constraint(text, family, directive, geometry)),
            None if directive.is(USE.name) => compiler.used(directive),
            None => compiler.required(directive),
        };
        reader.is_sound &= made.is_some();
        let excuse = |problem: Diagnostic| {
            let is_about_cells =
                problem.span.end() >= directive.value.end() || directive.value.is_empty();
            // More cells or another group may be just what a definition is waiting for.
            let is_short = problem.span == directive.span() && source.is_typing_after(problem.span);
            let is_unfinished = !directive.is(REQUIRE.name)
                && problem.code == Code::BadDirective
                && (is_about_cells && unfinished::lacks_cell(source, directive)
                    || is_own && is_short);
            let note = match is_own && is_short {
                true => format!("{}: {}", note(&DEFINED), problem.message),
                false => note(family.unwrap_or(&DEFINED)),
            };
            source.excuse(problem, is_unfinished, &note)
        };
        all.extend(made.map(|made| made.map_err(excuse)));
    }
    compiler.doubts.into_iter().for_each(|doubt| own_rules::report_once(doubt, reader.problems));
    let validated = |(constraint, written): Stated| {
        let validity = match settings.unchecked {
            Some(_) => constraint.validate_form(classic),
            None => constraint.validate(classic),
        };
        let Err(why) = validity else { return Ok((constraint, written)) };
        let span = written.span.unwrap_or(grid.anchor());
        let is_being_typed = source.directive_being_typed().is_some_and(|it| it.span() == span)
            && constraint.may_be_unfinished(classic);
        let problem = Diagnostic::bad_directive(span, why);
        Err(source.excuse(problem, is_being_typed, &note(constraint.family())))
    };
    let mut reject = |problem| {
        reader.is_sound = false;
        own_rules::report_once(problem, reader.problems);
    };
    all.into_iter().filter_map(|it| it.and_then(validated).map_err(&mut reject).ok()).collect()
}

fn note(family: &Family) -> String {
    format!("this {} is not finished yet", family.noun)
}

fn constraint(
    text: &str,
    family: &Family,
    directive: &Directive,
    geometry: Geometry,
) -> Parsed<Stated> {
    let numbers = numbers(text, family, directive)?;
    let (constraint, cells) = if family.shape == Shape::Lane {
        let lane = cell_lists::lane(text, directive.value, directive.place(), geometry)?;
        let constraint = Constraint::outside(family.id(), numbers, lane, geometry);
        let cells = constraint.all_cells().map(|cell| (cell, directive.value)).collect();
        (constraint, cells)
    } else {
        let lists = cell_lists::lists(text, family, directive)?.into_iter();
        let groups = lists.map(|list| cell_lists::group(text, family, list, geometry));
        let groups: Vec<_> = groups.collect::<Parsed<_>>()?;
        let cells = groups.iter().map(|group| group.iter().map(|&(cell, _)| cell).collect());
        (Constraint::new(family.id(), numbers, cells.collect()), groups.concat())
    };
    Ok((constraint, ConstraintSource { span: Some(directive.span()), cells }))
}

fn numbers(text: &str, family: &Family, directive: &Directive) -> Parsed<Vec<i32>> {
    let (argument, name) = (directive.argument, family.keyword);
    let number = |word: Span| {
        word.of(text).parse::<u16>().map(i32::from).map_err(|_| {
            let typed = prose::excerpt(word.of(text));
            let message = format!("`{typed}` is not a whole number from 0 to {}", u16::MAX);
            Diagnostic::bad_directive(word, message)
        })
    };
    let missing = |what: &str, example: &str| {
        let message = format!("`{name}` needs {what} before the colon, as in `{name} {example}:`");
        Err(Diagnostic::bad_directive(directive.name, message))
    };
    match (family.numbers, argument.is_empty()) {
        (Numbers::None, _) | (Numbers::Optional, true) => Ok(Vec::new()),
        (Numbers::One, true) => missing("a number", "4"),
        (Numbers::Digits, true) => missing("its digits", "1,2,4"),
        (Numbers::One | Numbers::Optional, false) => Ok(vec![number(argument)?]),
        (Numbers::Digits, false) => {
            let words = argument.tokens(text, |c| c == ',' || is_space(c));
            let mut digits: Vec<i32> =
                words.take(MAX_SIZE * MAX_SIZE + 1).map(number).collect::<Parsed<_>>()?;
            digits.sort_unstable();
            Ok(digits)
        }
    }
}
