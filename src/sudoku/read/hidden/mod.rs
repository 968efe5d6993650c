//! What there is to find besides digits, in a grid of a known shape.

pub(super) mod lines;

use std::sync::Arc;

use solver::Partition;
use syntax::{Code, Diagnostic, Directive, Parsed, Span};

use self::lines::{HiddenLine, MOVES};
use super::cell_lists;
use super::genres::Passage;
use super::number_list::{self, Words};
use crate::expression::{self, Grid, Role, Symbol};
use crate::{
    Declaration, Declared, Geometry, Hidden, HiddenNumbers, Look, MAX_SIZE, RouteShape, Rules,
};

/// Each thing that the passages declare, with its place. `regions` is a line that says `unknown`.
pub(super) fn declarations(
    passages: &[Passage],
    regions: Option<&Directive>,
    geometry: Geometry,
) -> Vec<Parsed<(Declaration, Span)>> {
    let mut all = Vec::from_iter(regions.map(|it| Ok((unknown_regions(it, geometry)?, it.span()))));
    for passage in passages {
        let read = |line: &HiddenLine| {
            let (name, look) = (line.name.of(passage.source.text).into(), line.look.clone());
            let kind = kind(passage, line, geometry).map_err(|why| passage.relocate(why))?;
            Ok((Declaration { name, kind, look }, passage.place(line.directive.span())))
        };
        all.extend(passage.rules.hidden.iter().map(read));
    }
    all
}

/// The rules of the grid with all that is to be found in it, but without constraints.
pub(super) fn bare_rules(
    passages: &[Passage],
    mut declared: Vec<(Declaration, Span)>,
    grid: Grid,
) -> Parsed<Arc<Rules>> {
    let geometry = grid.classic.geometry;
    let without_values = allocate(&declared, geometry)?;
    let mut values =
        passages.iter().flat_map(|it| it.rules.values.iter().map(move |(value, _)| (it, value)));
    let Some((passage, value)) = values.next() else { return Ok(without_values) };
    let place = passage.place(value.span);
    if let Some((other, again)) = values.next() {
        let message = "what a cell is worth can be said only once; to combine two such rules, write one `value` line for both";
        return Err(Diagnostic::bad_directive(other.place(again.span), message)
            .see(place, "it is also said here"));
    }
    if !value.is_sound() {
        return Ok(without_values);
    }
    let (scope, grid) = (&passage.rules.scope, Grid { classic: &without_values, ..grid });
    let scale = expression::value_scale(passage.source.text, scope, value, grid);
    let scale = scale.map_err(|fault| passage.relocate(fault.diagnostic(value, scope)))?;
    declared.push((
        Declaration { name: "value".into(), kind: Declared::Value(scale), look: Look::default() },
        place,
    ));
    allocate(&declared, geometry)
}

fn allocate(declared: &[(Declaration, Span)], geometry: Geometry) -> Parsed<Arc<Rules>> {
    let mut room = Hidden::MAX_VARIABLES;
    for (declaration, span) in declared {
        room = room.checked_sub(declaration.kind.size(geometry)).ok_or_else(|| {
            let message = format!(
                "with this line, the puzzle has more than {} hidden numbers, which is the limit",
                Hidden::MAX_VARIABLES
            );
            Diagnostic::new(Code::TooLarge, *span, message)
        })?;
    }
    let declarations = declared.iter().map(|(declaration, _)| declaration.clone()).collect();
    Ok(Rules::bare(geometry, Hidden::new(geometry, declarations).into()))
}

fn kind(passage: &Passage, line: &HiddenLine, geometry: Geometry) -> Parsed<Declared> {
    let (text, directive) = (passage.source.text, &line.directive);
    let choices = || {
        let words = Words { size: geometry.side(), numbers: Some(geometry.numbers) };
        let mut choices = number_list::read(text, directive.value, words).map_err(|problem| {
            match directive.value.is_empty() {
                true => directive.error(problem.message),
                false => problem,
            }
        })?;
        choices.sort_unstable();
        let span = HiddenNumbers::MAX_SPAN;
        if choices.len() > MAX_SIZE && choices[choices.len() - 1] - choices[0] >= span as i32 {
            let message =
                format!("more than {MAX_SIZE} numbers must all lie within a range of {span}");
            return Err(Diagnostic::new(Code::TooLarge, directive.value, message));
        }
        Ok(choices)
    };
    match directive.keyword.map_or("", |keyword| keyword.name) {
        "layer" => choices().map(Declared::Layer),
        "helper" => choices().map(Declared::Helper),
        "unknown" => choices().map(Declared::Unknown),
        _ => route(passage, line, geometry).map(Declared::Route),
    }
}

fn route(passage: &Passage, line: &HiddenLine, geometry: Geometry) -> Parsed<RouteShape> {
    let (text, directive, is_path) =
        (passage.source.text, &line.directive, line.directive.is("path"));
    let mut words = directive.words(text);
    let moves = words.next().ok_or_else(|| {
        directive.error("say how it moves: `adjacent`, or `king` to allow diagonal steps")
    })?;
    let has_diagonals = Directive::choose(text, moves, "a way to move", &MOVES)?;
    let mut ends = Vec::new();
    for word in words {
        if !is_path || ends.len() == 2 {
            let why = if is_path { "a path has only two ends" } else { "a loop has no ends" };
            let message = format!(
                "{why}; to give a part of it, write a line such as `{}: r1c1 r1c2`",
                line.name.of(text)
            );
            return Err(Diagnostic::bad_directive(word, message));
        }
        let pos = cell_lists::position(text, word)?;
        let cell = geometry.named_cell(pos).and_then(|cell| match cell {
            _ if !geometry.is_in_grid(cell) => Err("a path cannot leave the grid".into()),
            _ if ends.contains(&cell) => {
                Err("the two ends must be different cells; for a closed one, write `loop`".into())
            }
            _ => Ok(cell),
        });
        ends.push(cell.map_err(|why| Diagnostic::bad_directive(word, why))?);
    }
    let names = &passage.rules.scope.hidden;
    let step = names.iter().position(|it| it.span == Some(line.name) && it.role == Role::Step);
    let is_directed =
        step.is_some_and(|step| passage.rules.all().any(|it| it.mentions(Symbol::Hidden(step))));
    Ok(RouteShape { has_diagonals, ends: is_path.then_some(ends), is_directed })
}

fn unknown_regions(directive: &Directive, geometry: Geometry) -> Parsed<Declaration> {
    let (cells, size) = (geometry.cells().count(), geometry.side());
    if cells > Partition::MAX_NODES || cells / size > MAX_SIZE {
        let message = format!(
            "unknown regions can be found among at most {} cells, but this grid has {cells}",
            Partition::MAX_NODES
        );
        return Err(Diagnostic::new(Code::TooLarge, directive.value, message));
    }
    if !cells.is_multiple_of(size) || cells == 0 {
        return Err(directive
            .error(format!("the grid's {cells} cells cannot be divided into regions of {size}")));
    }
    Ok(Declaration { name: "box".into(), kind: Declared::Regions, look: Look::default() })
}
