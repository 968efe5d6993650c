//! The directives that state variant constraints.

use std::collections::BTreeMap;

use super::classify::is_gap;
use crate::base::{Pos, prose};
use crate::sudoku::Rules;
use crate::sudoku::variants::{Constraint, Form, Kind, Number};
use crate::syntax::cells::is_rule;
use crate::syntax::{self, Code, Directive, Finding, Source, Span, is_space};

/// No puzzle needs more, and the solver's tables grow with them.
const MOST_CONSTRAINTS: usize = 5000;

/// Where a constraint is written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mention {
    /// None for a rule that the caller supplied.
    pub(crate) span: Option<Span>,
    /// The text that names each cell.
    pub(crate) cells: Vec<(usize, Span)>,
}

type Read<T> = Result<T, Box<Finding>>;

fn bad(span: Span, message: String) -> Box<Finding> {
    Box::new(Finding::new(Code::BadDirective, span, message))
}

/// The rules that `rules:` names or, if there is no such line, those among `defaults`.
pub(super) fn named_rules(
    source: &Source,
    defaults: &[String],
    problems: &mut Vec<Finding>,
) -> Vec<(Kind, Option<Span>)> {
    let names = || Kind::rules().map(|kind| (kind.spec().name, Some(kind)));
    if source.named("rules").next().is_none() {
        let named = Kind::rules().filter(|kind| defaults.iter().any(|it| it == kind.spec().name));
        return named.map(|kind| (kind, None)).collect();
    }
    let choices: Vec<_> = names().chain([("classic", None)]).collect();
    let mut rules: Vec<(Kind, Option<Span>)> = Vec::new();
    for word in source.named("rules").flat_map(|directive| directive.words(source.text)) {
        match Directive::choose(source.text, word, "a sudoku rule", &choices) {
            Ok(Some(kind)) if rules.iter().all(|it| it.0 != kind) => rules.push((kind, Some(word))),
            Ok(_) => {}
            Err(problem) => problems.push(*problem),
        }
    }
    rules
}

/// The constraints that can be read, for a grid with these classic rules.
pub(super) fn read(
    source: &Source,
    named: &[(Kind, Option<Span>)],
    classic: &Rules,
    anchor: Span,
    problems: &mut Vec<Finding>,
) -> Vec<(Constraint, Mention)> {
    let text = source.text;
    let rules = named
        .iter()
        .map(|&(kind, span)| Ok((Constraint::rule(kind), Mention { span, cells: Vec::new() })));
    let regions = source.single("regions", problems).map(|it| regions(text, it, classic.size));
    let kind_of =
        |it: &Directive| Kind::of_directive(it.keyword?).filter(|&kind| kind != Kind::Regions);
    let mut stated = source.all_directives().filter_map(|it| Some((kind_of(it)?, it)));
    let listed = stated
        .by_ref()
        .take(MOST_CONSTRAINTS)
        .map(|(kind, it)| listed(text, kind, it, classic.size));
    let validated = rules.chain(regions).chain(listed).map(|read: Read<(Constraint, Mention)>| {
        let (constraint, mention) = read?;
        constraint
            .validate(classic)
            .map_err(|message| bad(mention.span.unwrap_or(anchor), message))?;
        Ok((constraint, mention))
    });
    let read = validated
        .filter_map(|it: Read<_>| it.map_err(|problem| problems.push(*problem)).ok())
        .collect();
    if let Some((_, extra)) = stated.next() {
        let message = format!("a section has at most {MOST_CONSTRAINTS} constraints");
        problems.push(Finding::new(Code::TooLarge, extra.span(), message));
    }
    read
}

fn listed(
    text: &str,
    kind: Kind,
    directive: &Directive,
    size: usize,
) -> Read<(Constraint, Mention)> {
    let spec = kind.spec();
    let number = match (spec.number, directive.argument.of(text)) {
        (Number::Required, "") => {
            return Err(bad(
                directive.name,
                format!("`{0}` needs its number ahead of the colon, as in `{0} 12:`", spec.name),
            ));
        }
        (Number::Never, _) | (_, "") => None,
        (_, typed) => Some(typed.parse::<u16>().map(i32::from).map_err(|_| {
            bad(
                directive.argument,
                format!("`{}` is not a whole number from 0 to {}", prose::excerpt(typed), u16::MAX),
            )
        })?),
    };
    let cells = match spec.form {
        Form::Lane => lane(text, directive, size)?,
        _ => named_cells(text, kind, directive, size)?,
    };
    let constraint = Constraint { kind, number, cells: cells.iter().map(|it| it.0).collect() };
    Ok((constraint, Mention { span: Some(directive.span()), cells }))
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
        // A whisper may end in a loop, of three cells or more.
        let may_close = kind == Kind::Whisper && word.end() == directive.value.end();
        if let Some((_, first)) = cells
            .iter()
            .rev()
            .take(if may_close { 2 } else { usize::MAX })
            .find(|it| it.0 == pos.index(size))
        {
            return Err(Box::new(
                bad(word, format!("{pos} is named twice")).see(*first, "named here first"),
            ));
        }
        cells.push((pos.index(size), word));
    }
    Ok(cells)
}

fn lane(text: &str, directive: &Directive, size: usize) -> Read<Vec<(usize, Span)>> {
    let typed = directive.value.of(text);
    let index =
        typed.get(1..).and_then(|it| it.parse::<usize>().ok()).filter(|it| (1..=size).contains(it));
    let (first, stride) = match (typed.as_bytes().first(), index) {
        (Some(b'r' | b'R'), Some(row)) => ((row - 1) * size, 1),
        (Some(b'c' | b'C'), Some(column)) => (column - 1, size),
        _ => {
            return Err(Box::new(directive.error(format!(
                "name one row or column, from `r1` to `r{size}` or `c1` to `c{size}`"
            ))));
        }
    };
    Ok((0..size).map(|step| (first + step * stride, directive.value)).collect())
}

/// The labels in a line of a map of regions: its words, or else its characters.
fn labels(text: &str, line: Span) -> Vec<Span> {
    let is_between = |c: char| is_gap(c) || is_rule(c) || "[]".contains(c);
    let words: Vec<Span> = line.tokens(text, is_between).collect();
    let is_number = |word: &Span| word.of(text).parse::<u8>().is_ok_and(|it| it <= 25);
    match words.len() > 9 && words.iter().all(is_number) {
        true => words,
        false => line.chars(text).filter(|it| !is_between(it.1)).map(|it| it.0).collect(),
    }
}

/// The map at the start of `below`: as many rows as it is wide.
pub(super) fn map_lines(
    text: &str,
    below: Span,
    is_directive: impl Fn(Span) -> bool,
) -> Option<Span> {
    let mut block: Option<Span> = None;
    let mut widths = Vec::new();
    for line in syntax::lines(text, below).take(100) {
        let (row, width) =
            (labels(text, line.content), crate::base::most_common(widths.iter().copied()));
        let is_blank = line.whole.of(text).chars().all(is_space);
        let is_full = widths.len() >= 3
            && width.is_some_and(|width| widths.len() + usize::from(is_blank) >= width);
        if is_directive(line.whole)
            || is_full && (is_blank || !row.is_empty())
            || row.iter().any(|it| it.of(text) == ".")
        {
            break;
        }
        widths.extend((!row.is_empty()).then_some(row.len()));
        if !is_blank {
            block = Some(block.map_or(line.whole, |block| block.cover(line.whole)));
        }
        if widths.len() == 1 && row.len() > 28 {
            break;
        }
    }
    block
}

fn regions(text: &str, directive: &Directive, size: usize) -> Read<(Constraint, Mention)> {
    let lines = syntax::lines(
        text,
        if directive.value.is_empty() { directive.block } else { directive.value },
    );
    let rows: Vec<(Span, Vec<Span>)> = lines
        .map(|it| (it.content, labels(text, it.content)))
        .filter(|it| !it.1.is_empty())
        .collect();
    if !matches!(rows.as_slice(), [(_, all)] if all.len() == size * size) {
        if let Some((span, row)) = rows.iter().find(|(_, row)| row.len() != size) {
            return Err(bad(
                *span,
                format!(
                    "this row of regions has {}, and needs {size}",
                    prose::count(row.len(), "cell")
                ),
            ));
        }
        if rows.len() != size {
            let found = prose::count(rows.len(), "row");
            return Err(bad(
                directive.span(),
                format!("`regions:` needs {size} rows of letters below it, and has {found}"),
            ));
        }
    }
    let cells: Vec<(usize, Span)> = rows.into_iter().flat_map(|row| row.1).enumerate().collect();
    let mut by_label: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    cells.iter().for_each(|&(cell, span)| by_label.entry(span.of(text)).or_default().push(cell));
    let misfits = || by_label.iter().filter(|it| it.1.len() != size);
    if let Some((_, first)) = misfits().min_by_key(|it| it.1.len()) {
        let sizes = misfits()
            .map(|(label, cells)| format!("`{}` has {}", prose::excerpt(label), cells.len()));
        return Err(bad(
            cells[first[0]].1,
            format!("each region needs {size} cells, but {}", prose::first_few(sizes, 4)),
        ));
    }
    let mut regions: Vec<Vec<usize>> = by_label.into_values().collect();
    regions.sort();
    Ok((
        Constraint { kind: Kind::Regions, number: None, cells: regions.concat() },
        Mention { span: Some(directive.span()), cells },
    ))
}
