//! The directives that state variant constraints.

use super::parsed::ConstraintSource;
use super::settings::Settings;
use super::{keywords, regions, unfinished};
use crate::base::{Pos, prose};
use crate::sudoku::variants::{Family, Numbers, Shape};
use crate::sudoku::{Constraint, Rules, Side};
use crate::syntax::{Code, Diagnostic, Directive, DirectiveReader, Source, Span};

/// No puzzle needs more, and the solver's tables grow with them.
const MAX_CONSTRAINTS: usize = 5000;

type Read<T> = Result<T, Box<Diagnostic>>;

/// The constraints that could be read.
pub(super) struct Constraints {
    pub(super) constraints: Vec<Constraint>,
    pub(super) sources: Vec<ConstraintSource>,
    /// Whether there are no others.
    pub(super) is_sound: bool,
}

/// Reads the constraints for a grid with these classic rules.
pub(super) fn read(
    source: &Source,
    settings: &Settings,
    classic: &Rules,
    anchor: Span,
    problems: &mut Vec<Diagnostic>,
) -> Constraints {
    let (text, size) = (source.text, classic.size);
    let mut all: Vec<Read<_>> = Vec::new();
    for &(family, span) in &settings.whole_grid_rules {
        all.push(Ok((family.whole_grid(), ConstraintSource { span, cells: Vec::new() })));
    }
    let mut reader = DirectiveReader::new(source, problems);
    all.extend(reader.single("regions").map(|directive| regions::read(text, directive, size)));
    let mut read =
        Constraints { constraints: Vec::new(), sources: Vec::new(), is_sound: reader.is_sound };
    for directive in source.all_directives() {
        let Some(family) = keywords::family(directive).filter(|it| it.shape != Shape::Map) else {
            continue;
        };
        if all.len() == MAX_CONSTRAINTS {
            let message = format!("a puzzle can have at most {MAX_CONSTRAINTS} constraints");
            all.push(Err(Diagnostic::new(Code::TooLarge, directive.span(), message).into()));
            break;
        }
        let is_unfinished = unfinished::lacks_cell(source, directive);
        let excuse = |problem: Box<Diagnostic>| {
            let is_about_cells =
                problem.span.end() >= directive.value.end() || directive.value.is_empty();
            source.excuse(*problem, is_unfinished && is_about_cells, &note(family)).into()
        };
        all.push(constraint(text, family, directive, size).map_err(excuse));
    }
    for result in all {
        let validated = result.and_then(|(constraint, written)| {
            let Err(why) = constraint.validate(classic) else { return Ok((constraint, written)) };
            let span = written.span.unwrap_or(anchor);
            let is_being_typed = source.directive_being_typed().is_some_and(|it| it.span() == span)
                && constraint.may_be_unfinished(classic);
            let problem = Diagnostic::bad_directive(span, why);
            Err(source.excuse(*problem, is_being_typed, &note(constraint.family())).into())
        });
        match validated {
            Ok((constraint, source)) => {
                read.constraints.push(constraint);
                read.sources.push(source);
            }
            Err(problem) => {
                read.is_sound = false;
                problems.push(*problem);
            }
        }
    }
    read
}

fn note(family: &Family) -> String {
    format!("this {} is not finished yet", family.noun)
}

fn constraint(
    text: &str,
    family: &Family,
    directive: &Directive,
    size: usize,
) -> Read<(Constraint, ConstraintSource)> {
    let numbers = numbers(text, family, directive)?;
    let (constraint, cells) = if family.shape == Shape::Lane {
        let constraint =
            Constraint::outside(family.id(), numbers, lane(text, directive, size)?, size);
        let cells = constraint.all_cells().map(|cell| (cell, directive.value)).collect();
        (constraint, cells)
    } else {
        let cells = named_cells(text, family, directive, size)?;
        (
            Constraint::new(
                family.id(),
                numbers,
                vec![cells.iter().map(|&(cell, _)| cell).collect()],
            ),
            cells,
        )
    };
    Ok((constraint, ConstraintSource { span: Some(directive.span()), cells }))
}

fn numbers(text: &str, family: &Family, directive: &Directive) -> Read<Vec<i32>> {
    let (typed, name) = (directive.argument.of(text), family.keyword);
    if typed.is_empty() && family.numbers == Numbers::One {
        let message = format!("`{name}` needs a number before the colon, as in `{name} 12:`");
        return Err(Diagnostic::bad_directive(directive.name, message));
    }
    if typed.is_empty() || family.numbers == Numbers::None {
        return Ok(Vec::new());
    }
    let Ok(number) = typed.parse::<u16>() else {
        let message =
            format!("`{}` is not a whole number from 0 to {}", prose::excerpt(typed), u16::MAX);
        return Err(Diagnostic::bad_directive(directive.argument, message));
    };
    Ok(vec![number.into()])
}

fn named_cells(
    text: &str,
    family: &Family,
    directive: &Directive,
    size: usize,
) -> Read<Vec<(usize, Span)>> {
    let cell = |word: Span| {
        let typed = prose::excerpt(word.of(text));
        let message = match Pos::parse(word.of(text)) {
            Some(pos) if pos.row < size && pos.column < size => return Ok((pos.index(size), word)),
            Some(_) => format!("{typed} is outside the grid, which is {size} by {size}"),
            None => format!("`{typed}` is not a cell; write row 3, column 5 as `r3c5`"),
        };
        Err(Diagnostic::bad_directive(word, message))
    };
    // Any longer list has a repeat among its first cells.
    let named: Vec<_> =
        directive.words(text).take(size * size + 2).map(cell).collect::<Read<_>>()?;
    let cells: Vec<usize> = named.iter().map(|&(cell, _)| cell).collect();
    let Some((first, again)) = family.shape.repeat_in(&cells) else { return Ok(named) };
    let message = format!("{} is listed twice", Pos::at(cells[again], size));
    Err(Diagnostic::bad_directive(named[again].1, message)
        .see(named[first].1, "it is first listed here")
        .into())
}

fn lane(text: &str, directive: &Directive, size: usize) -> Read<(Side, usize)> {
    let typed = directive.value.of(text);
    let number = typed.get(1..).and_then(|digits| digits.parse::<usize>().ok());
    match (typed.chars().next(), number.filter(|it| (1..=size).contains(it))) {
        (Some('r' | 'R'), Some(row)) => Ok((Side::Left, row - 1)),
        (Some('c' | 'C'), Some(column)) => Ok((Side::Top, column - 1)),
        _ => Err(directive
            .error(format!("name one row or column, from `r1` to `r{size}` or `c1` to `c{size}`"))
            .into()),
    }
}
