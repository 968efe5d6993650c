//! The directives that state variant constraints.

use super::regions;
use crate::base::{Pos, prose};
use crate::sudoku::Rules;
use crate::sudoku::variants::{Constraint, Form, Kind, Number};
use crate::syntax::{Code, Diagnostic, Directive, OrReport, Source, Span};

/// No puzzle needs more, and the solver's tables grow with them.
const MAX_CONSTRAINTS: usize = 5000;

/// Where a constraint is written.
#[derive(Clone, Debug, Default)]
pub(crate) struct ConstraintSource {
    /// None for a rule that the caller supplied.
    pub(crate) span: Option<Span>,
    /// The text that names each cell.
    pub(crate) cells: Vec<(usize, Span)>,
}

type Read<T> = Result<T, Box<Diagnostic>>;

pub(super) fn bad(span: Span, message: String) -> Box<Diagnostic> {
    Box::new(Diagnostic::new(Code::BadDirective, span, message))
}

/// The rules that `rules:` names or, if there is no such line, those among `defaults`.
pub(super) fn named_rules(
    source: &Source,
    defaults: &[String],
    problems: &mut Vec<Diagnostic>,
) -> Vec<(Kind, Option<Span>)> {
    if source.named("rules").next().is_none() {
        let named = Kind::rules().filter(|kind| defaults.iter().any(|it| it == kind.spec().name));
        return named.map(|kind| (kind, None)).collect();
    }
    let names = Kind::rules().map(|kind| (kind.spec().name, Some(kind)));
    let choices: Vec<_> = names.chain([("classic", None)]).collect();
    let words = source.named("rules").flat_map(|directive| directive.words(source.text));
    let chosen = Directive::choose_all(source.text, words, "a sudoku rule", &choices, problems);
    chosen.into_iter().filter_map(|(kind, word)| Some((kind?, Some(word)))).collect()
}

/// The constraints that can be read, for a grid with these classic rules.
pub(super) fn read(
    source: &Source,
    named: &[(Kind, Option<Span>)],
    classic: &Rules,
    anchor: Span,
    problems: &mut Vec<Diagnostic>,
) -> Vec<(Constraint, ConstraintSource)> {
    let (text, size) = (source.text, classic.size);
    let mut all: Vec<Read<_>> = Vec::new();
    for &(kind, span) in named {
        all.push(Ok((Constraint::rule(kind), ConstraintSource { span, cells: Vec::new() })));
    }
    all.extend(source.single("regions", problems).map(|it| regions::read(text, it, size)));
    for directive in source.all_directives() {
        let kind = directive.keyword.and_then(Kind::of_directive);
        let Some(kind) = kind.filter(|&kind| kind != Kind::Regions) else { continue };
        if all.len() == MAX_CONSTRAINTS {
            let message = format!("a section has at most {MAX_CONSTRAINTS} constraints");
            problems.push(Diagnostic::new(Code::TooLarge, directive.span(), message));
            break;
        }
        all.push(listed(text, kind, directive, size));
    }
    let validate = |(constraint, mention): (Constraint, ConstraintSource)| {
        constraint.validate(classic).map_err(|why| bad(mention.span.unwrap_or(anchor), why))?;
        Ok((constraint, mention))
    };
    all.into_iter().filter_map(|read| read.and_then(validate).or_report(problems)).collect()
}

fn listed(
    text: &str,
    kind: Kind,
    directive: &Directive,
    size: usize,
) -> Read<(Constraint, ConstraintSource)> {
    let number = number(text, kind, directive)?;
    let named = match kind.spec().form {
        Form::Lane => lane(text, directive, size)?,
        _ => named_cells(text, kind, directive, size)?,
    };
    let cells = named.iter().map(|&(cell, _)| cell).collect();
    Ok((
        Constraint { kind, number, cells },
        ConstraintSource { span: Some(directive.span()), cells: named },
    ))
}

fn number(text: &str, kind: Kind, directive: &Directive) -> Read<Option<i32>> {
    let (spec, typed) = (kind.spec(), directive.argument.of(text));
    if typed.is_empty() && spec.number == Number::Required {
        let name = spec.name;
        let message = format!("`{name}` needs its number ahead of the colon, as in `{name} 12:`");
        return Err(bad(directive.name, message));
    }
    if typed.is_empty() || spec.number == Number::Never {
        return Ok(None);
    }
    let Ok(number) = typed.parse::<u16>() else {
        let typed = prose::excerpt(typed);
        let message = format!("`{typed}` is not a whole number from 0 to {}", u16::MAX);
        return Err(bad(directive.argument, message));
    };
    Ok(Some(number.into()))
}

fn named_cells(
    text: &str,
    kind: Kind,
    directive: &Directive,
    size: usize,
) -> Read<Vec<(usize, Span)>> {
    let mut cells: Vec<(usize, Span)> = Vec::new();
    for word in directive.words(text) {
        let typed = prose::excerpt(word.of(text));
        let pos = Pos::parse(word.of(text)).ok_or_else(|| {
            bad(word, format!("`{typed}` is not a cell; write it as `r3c5`, counting from 1"))
        })?;
        if pos.row >= size || pos.column >= size {
            return Err(bad(word, format!("{typed} is off the grid, which is {size} by {size}")));
        }
        let cell = pos.index(size);
        // A whisper may end in a loop, of three cells or more.
        let may_close = kind == Kind::Whisper && word.end() == directive.value.end();
        let scanned = if may_close { &cells[cells.len().saturating_sub(2)..] } else { &cells };
        if let Some(&(_, first)) = scanned.iter().find(|&&(named, _)| named == cell) {
            let problem = bad(word, format!("{pos} is named twice"));
            return Err(problem.see(first, "named here first").into());
        }
        cells.push((cell, word));
    }
    Ok(cells)
}

fn lane(text: &str, directive: &Directive, size: usize) -> Read<Vec<(usize, Span)>> {
    let typed = directive.value.of(text);
    let number = typed.get(1..).and_then(|digits| digits.parse::<usize>().ok());
    let (first, stride) = match (typed.chars().next(), number.filter(|it| (1..=size).contains(it)))
    {
        (Some('r' | 'R'), Some(row)) => ((row - 1) * size, 1),
        (Some('c' | 'C'), Some(column)) => (column - 1, size),
        _ => {
            let message =
                format!("name one row or column, from `r1` to `r{size}` or `c1` to `c{size}`");
            return Err(directive.error(message).into());
        }
    };
    Ok((0..size).map(|step| (first + step * stride, directive.value)).collect())
}
