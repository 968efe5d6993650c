//! The directives that state variant constraints.

use std::sync::Arc;

use base::prose;
use syntax::{Code, Diagnostic, Directive, DirectiveReader, Parsed, Source, Span, is_space};

use super::genres::Passage;
use super::own_lines::{REQUIRE, USE, VALUE};
use super::own_rules::{self, RuleCompiler};
use super::parsed::{ConstraintSource, Stated};
use super::raw_grid::RawGrid;
use super::settings::Settings;
use super::{cell_lists, hidden, keywords, regions, unfinished};
use crate::expression::{Definition, Grid, Scope};
use crate::variants::{DEFINED, Family, GIVEN, MAX_CASES, Numbers, REGIONS, Reads, Shape, WALL};
use crate::{Constraint, Declared, Geometry, MAX_SIZE, Rules};

/// No puzzle needs more, and the solver's tables grow with them.
const MAX_CONSTRAINTS: usize = 5000;
/// The cells of all the constraints that have unknowns, counted once for each case.
const MAX_CELLS_IN_CASES: usize = 50_000;

/// The grid's rules without constraints, and the constraints that can be read. If there are others,
/// the reader is no longer sound.
pub(super) fn read(
    reader: &mut DirectiveReader,
    settings: &Settings,
    geometry: Geometry,
    grid: &RawGrid,
) -> (Arc<Rules>, Vec<Stated>) {
    let (source, text) = (reader.source, reader.source.text);
    let mut all: Vec<Parsed<_>> = Vec::new();
    for &(family, span) in &settings.whole_grid_rules {
        all.push(Ok((family.whole_grid(), ConstraintSource { span, cells: Vec::new() })));
    }
    for (constraint, span) in grid.setup.iter().flat_map(|it| it.constraints.clone()) {
        all.push(Ok((constraint, ConstraintSource { span: Some(span), cells: Vec::new() })));
    }
    let (unknown, drawn) = match reader.single("regions") {
        Some(line) if regions::are_unknown(text, line) => (Some(line), None),
        line => (None, line.map(|it| regions::read(text, it, geometry))),
    };
    all.extend(drawn.clone());
    let own = Passage { source: *source, rules: &settings.own_rules, genre: None };
    let passages = [settings.genres.as_slice(), &[own]].concat();
    let regions = drawn.iter().flatten().map(|(regions, _)| regions).next();
    let (plain, uses) = (Rules::classic(geometry), uses(&passages, source, geometry));
    let context = Grid { classic: &plain, regions, uses: &uses };

    let mut declared = Vec::new();
    let mut faults = Vec::new();
    for declaration in hidden::declarations(&passages, unknown, geometry) {
        declaration.map_or_else(|fault| faults.push(fault), |it| declared.push(it));
    }
    let bare = (faults.is_empty() && settings.own_rules.are_names_sound).then(|| {
        hidden::bare_rules(&passages, declared, context).map_err(|it| faults.push(it)).ok()
    });
    let Some(classic) = bare.flatten() else {
        // Any constraint may rest on what is hidden, and would only repeat its mistake.
        reader.is_sound = false;
        let excuse = |fault: Diagnostic| {
            let is_typing =
                source.directive_being_typed().is_some_and(|it| it.span().contains(fault.span));
            let note = format!("this line is not finished yet: {}", fault.message);
            source.excuse(fault, is_typing, &note)
        };
        faults.into_iter().for_each(|it| own_rules::report_once(excuse(it), reader.problems));
        return (plain, Vec::new());
    };
    for passage in &passages {
        add_lines(reader, passage, Grid { classic: &classic, ..context }, &mut all);
    }
    let valid = validated(reader, settings, all, &classic, grid.anchor());
    (classic, valid)
}

/// The key of each constraint's directive with its cells, if a rule asks for them with `every`.
fn uses(passages: &[Passage], source: &Source, geometry: Geometry) -> Vec<(String, Vec<usize>)> {
    let cells = |directive: &Directive| {
        let (constraint, _) = match keywords::family(directive) {
            Some(family) if family.shape != Shape::Map => {
                places(source.text, family, directive, geometry).ok()?
            }
            _ => own_rules::places(
                source.text,
                Some(directive).filter(|it| it.is(USE.name))?,
                geometry,
            )
            .ok()?,
        };
        Some((Scope::key(directive.name.of(source.text)), constraint.all_cells().collect()))
    };
    let are_wanted = passages.iter().flat_map(|it| it.rules.all()).any(Definition::uses_every);
    source.all_directives().filter(|_| are_wanted).filter_map(cells).take(MAX_CONSTRAINTS).collect()
}

/// Adds a constraint for each line of the passage that states one.
fn add_lines(
    reader: &mut DirectiveReader,
    passage: &Passage,
    grid: Grid,
    all: &mut Vec<Parsed<Stated>>,
) {
    let (source, mut compiler) = (&passage.source, RuleCompiler::new(passage, grid));
    let mut cells_in_cases = 0;
    for directive in source.all_directives() {
        let family = keywords::family(directive).filter(|it| it.shape != Shape::Map);
        let is_own = [USE, REQUIRE, VALUE].iter().any(|it| directive.is(it.name));
        if family.is_none() && (!is_own || compiler.allowance.is_spent()) {
            continue;
        }
        if all.len() >= MAX_CONSTRAINTS {
            let message = format!("a puzzle can have at most {MAX_CONSTRAINTS} constraints");
            all.push(Err(Diagnostic::new(Code::TooLarge, directive.span(), message)));
            break;
        }
        let made = match family {
            Some(family) => Some(constraint(source.text, family, directive, grid.classic)),
            None if directive.is(USE.name) => compiler.used(directive),
            None if directive.is(VALUE.name) => compiler.valued(directive),
            None => compiler.required(directive),
        };
        if let (Some(_), Some(Ok((constraint, _)))) = (family, &made)
            && let cases @ 2.. = cases(constraint, grid.classic)
        {
            cells_in_cases += cases * constraint.all_cells().count();
        }
        if cells_in_cases > MAX_CELLS_IN_CASES {
            let message = "with this line, too many constraints depend on unknowns to be checked; \
                           give the unknowns fewer possible values";
            all.push(Err(Diagnostic::new(Code::TooLarge, directive.span(), message)));
            break;
        }
        reader.is_sound &= made.is_some();
        let excuse = |problem: Diagnostic| {
            let is_about_cells =
                problem.span.end() >= directive.value.end() || directive.value.is_empty();
            // More cells or another group may be just what a definition is waiting for.
            let is_short = problem.span == directive.span() && source.is_typing_after(problem.span);
            let is_unfinished = (family.is_some() || directive.is(USE.name))
                && problem.code == Code::BadDirective
                && (is_about_cells && unfinished::lacks_cell(source, directive)
                    || is_own && is_short);
            let note = match is_own && is_short {
                true => format!("{}: {}", note(&DEFINED), problem.message),
                false => note(family.unwrap_or(&DEFINED)),
            };
            passage.relocate(source.excuse(problem, is_unfinished, &note))
        };
        all.extend(made.map(|made| made.map_err(excuse)));
    }
    compiler.doubts.into_iter().for_each(|doubt| own_rules::report_once(doubt, reader.problems));
}

/// Those that are valid. The problems of one that has no place go on the `anchor`.
fn validated(
    reader: &mut DirectiveReader,
    settings: &Settings,
    all: Vec<Parsed<Stated>>,
    classic: &Rules,
    anchor: Span,
) -> Vec<Stated> {
    let source = reader.source;
    let validated = |(constraint, written): Stated| {
        let validity = match settings.unchecked {
            Some(_) => constraint.validate_form(classic),
            None => {
                constraint.validate(classic).and_then(|()| sees_each_digit(&constraint, settings))
            }
        };
        let Err(why) = validity else { return Ok((constraint, written)) };
        let span = written.span.unwrap_or(anchor);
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
    classic: &Rules,
) -> Parsed<Stated> {
    let words = number_words(text, family, directive)?;
    let (mut constraint, written) = places(text, family, directive, classic.geometry)?;
    let read =
        |typed: &str| typed.parse::<i32>().ok().filter(|it| it.unsigned_abs() <= u16::MAX.into());
    add_numbers(&mut constraint, text, words, classic, (read, "a whole number from 0 to 65535"))?;
    if constraint.names.is_empty() {
        constraint.numbers.sort_unstable();
    }
    if cases(&constraint, classic) > MAX_CASES {
        let message = format!(
            "these unknowns can have more than {MAX_CASES} values between them, which is the limit for one constraint"
        );
        return Err(Diagnostic::new(Code::TooLarge, directive.argument, message));
    }
    Ok((constraint, written))
}

/// In how many ways the unknowns among its numbers can be chosen.
fn cases(constraint: &Constraint, classic: &Rules) -> usize {
    let unknowns =
        constraint.names.iter().filter_map(|(_, name)| classic.hidden.named(name)?.numbers());
    unknowns.map(|it| it.choices.len()).fold(1, usize::saturating_mul)
}

/// The constraint without its numbers.
fn places(
    text: &str,
    family: &Family,
    directive: &Directive,
    geometry: Geometry,
) -> Parsed<Stated> {
    let (constraint, cells) = if family.shape == Shape::Lane {
        let lane = cell_lists::lane(text, directive.value, directive.place(), geometry)?;
        let constraint = Constraint::outside(family.id(), None, lane, geometry);
        let cells = constraint.all_cells().map(|cell| (cell, directive.value)).collect();
        (constraint, cells)
    } else {
        let lists = cell_lists::lists(text, family, directive)?.into_iter();
        let groups = lists.map(|list| cell_lists::group(text, family, list, geometry));
        let groups: Vec<_> = groups.collect::<Parsed<_>>()?;
        let cells = groups.iter().map(|group| group.iter().map(|&(cell, _)| cell).collect());
        (Constraint::new(family.id(), None, cells.collect()), groups.concat())
    };
    Ok((constraint, ConstraintSource { span: Some(directive.span()), cells }))
}

fn number_words(text: &str, family: &Family, directive: &Directive) -> Parsed<Vec<Span>> {
    let (argument, name) = (directive.argument, family.keyword);
    let missing = |what: &str, example: &str| {
        let message = format!("`{name}` needs {what} before the colon, as in `{name} {example}:`");
        Err(Diagnostic::bad_directive(directive.name, message))
    };
    match (family.numbers, argument.is_empty()) {
        (Numbers::None, _) | (Numbers::Optional, true) => Ok(Vec::new()),
        (Numbers::One, true) => missing("a number", "4"),
        (Numbers::Digits, true) => missing("its digits", "1,2,4"),
        (Numbers::One | Numbers::Optional, false) => Ok(vec![argument]),
        (Numbers::Digits, false) => Ok(argument
            .tokens(text, |c| c == ',' || is_space(c))
            .take(MAX_SIZE * MAX_SIZE + 1)
            .collect()),
    }
}

/// Each of the words is the name of an unknown, or else a number that can be `read`, as `wanted` says.
pub(super) fn add_numbers(
    constraint: &mut Constraint,
    text: &str,
    words: impl IntoIterator<Item = Span>,
    classic: &Rules,
    (read, wanted): (fn(&str) -> Option<i32>, &str),
) -> Parsed<()> {
    let unknowns = classic
        .hidden
        .sought
        .iter()
        .filter(|it| matches!(it.declaration.kind, Declared::Unknown(_)));
    let unknowns = Vec::from_iter(unknowns.map(|it| it.declaration.name.as_str()));
    for word in words {
        let (typed, shown) = (word.of(text), prose::excerpt(word.of(text)));
        let is_unknown = unknowns.contains(&typed);
        constraint.names.extend(is_unknown.then(|| (constraint.numbers.len(), typed.into())));
        let number = if is_unknown { Some(0) } else { read(typed) };
        constraint.numbers.push(number.ok_or_else(|| {
            let message = match unknowns.is_empty() {
                true => format!("`{shown}` is not {wanted}"),
                false => format!(
                    "`{shown}` is neither {wanted} nor an unknown; the puzzle declares {}",
                    prose::first_few(&unknowns, 6)
                ),
            };
            Diagnostic::bad_directive(word, message)
        })?);
    }
    Ok(())
}

/// A rule about digits would give a wrong verdict if it overlooked one of a cell's two.
fn sees_each_digit(constraint: &Constraint, settings: &Settings) -> Result<(), String> {
    let family = constraint.family();
    let is_about_digits = constraint.own_rule.is_none()
        && family.reads == Reads::Digits
        && ![GIVEN.id(), WALL.id(), REGIONS.id()].contains(&family.id());
    match settings.genres.iter().find_map(|it| it.genre?.0.second_digit) {
        Some(layer) if is_about_digits => Err(format!(
            "`{}` does not say what it means for a cell with two digits; write it as a rule of your own, with `c`, `{layer}(c)` or `value(c)`",
            family.keyword
        )),
        _ => Ok(()),
    }
}
