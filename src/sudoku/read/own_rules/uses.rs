//! The constraints that a setter's own rules make in a grid of a known size.

use std::sync::Arc;

use base::prose;
use syntax::{Code, Diagnostic, Directive, Parsed, Span, is_space};

use super::super::cell_lists;
use super::super::constraints::add_numbers;
use super::super::genres::Passage;
use super::super::parsed::{ConstraintSource, Stated};
use super::typing;
use crate::expression::{
    self, Allowance, Arguments, Definition, FaultKind, Grid, Role, Scope, Symbol, Usage,
};
use crate::variants::{DEFINED, REQUIRED, VALUE};
use crate::{Constraint, Geometry, OwnRule, Presentation};

/// None if the expression has a mistake, which has been reported.
type Made = Option<Parsed<Stated>>;

/// Makes the constraints of one grid, which share an allowance.
pub(in crate::read) struct RuleCompiler<'a> {
    passage: &'a Passage<'a>,
    grid: Grid<'a>,
    pub(in crate::read) allowance: Allowance,
    /// They leave the puzzle sound.
    pub(in crate::read) doubts: Vec<Diagnostic>,
}

impl<'a> RuleCompiler<'a> {
    pub(in crate::read) fn new(passage: &'a Passage, grid: Grid<'a>) -> Self {
        RuleCompiler { passage, grid, allowance: Allowance::default(), doubts: Vec::new() }
    }

    /// The constraint of a `require` line.
    pub(in crate::read) fn required(&mut self, directive: &Directive) -> Made {
        let (requires, geometry) = (&self.passage.rules.requires, self.grid.classic.geometry);
        let index = requires.partition_point(|(it, _)| it.name.start() < directive.name.start());
        let (definition, presentation) = requires.get(index).filter(|(it, _)| it.is_sound())?;
        let cells = definition.mentions.iter().flatten().filter_map(|it| match it.symbol {
            Symbol::Cell(pos) => Some((geometry.named_cell(pos).ok()?, it.span)),
            _ => None,
        });
        let cells: Vec<(usize, Span)> = cells.collect();
        let mut named: Vec<usize> = Vec::new();
        for &(cell, _) in &cells {
            named.extend((!named.contains(&cell)).then_some(cell));
        }
        let groups = Vec::from_iter((!named.is_empty()).then_some(named));
        let family = if self.passage.genre.is_some() { DEFINED.id() } else { REQUIRED.id() };
        let span = Some(self.passage.place(directive.name.cover(definition.span)));
        let no_arguments = Constraint::new(family, None, Vec::new());
        let own_rule =
            self.compile(directive, definition, presentation, Arguments::Of(&no_arguments));
        let stated = |own_rule| {
            (Constraint { own_rule, groups, ..no_arguments }, ConstraintSource { span, cells })
        };
        Some(own_rule.map(stated))
    }

    /// The constraint of the `value` line.
    pub(in crate::read) fn valued(&mut self, directive: &Directive) -> Made {
        let (definition, presentation) =
            self.passage.rules.values.first().filter(|it| it.0.is_sound())?;
        let span = Some(self.passage.place(directive.name.cover(definition.span)));
        let own_rule = self.compile(directive, definition, presentation, Arguments::EachCell);
        let constraint = |own_rule| Constraint { own_rule, ..VALUE.whole_grid() };
        Some(own_rule.map(|it| (constraint(it), ConstraintSource { span, cells: Vec::new() })))
    }

    /// The constraint of a line that starts with a defined name, or gives a part of what is hidden.
    pub(in crate::read) fn used(&mut self, directive: &Directive) -> Made {
        let (text, rules, classic) =
            (self.passage.source.text, self.passage.rules, self.grid.classic);
        let name = directive.name.of(text);
        if let Some(hidden) = rules
            .scope
            .hidden
            .iter()
            .find(|it| Scope::key(&it.name) == Scope::key(name) && it.role != Role::Unknown)
        {
            return Some(given(text, directive, &hidden.name, classic.geometry));
        }
        let index = rules.scope.index_of(name)?;
        let definition = Some(rules.scope.get(index)).filter(|it| it.is_sound())?;
        Some(places(text, directive, classic.geometry).and_then(|(mut constraint, written)| {
            let words = directive.argument.tokens(text, |c| c == ',' || is_space(c));
            add_numbers(
                &mut constraint,
                text,
                words,
                classic,
                (|it| it.parse().ok(), "a whole number of up to nine digits"),
            )?;
            check_counts(text, directive, definition, &constraint)?;
            let own_rule = self.compile(
                directive,
                definition,
                &rules.presentations[index],
                Arguments::Of(&constraint),
            )?;
            Ok((Constraint { own_rule, ..constraint }, written))
        }))
    }

    fn compile(
        &mut self,
        directive: &Directive,
        definition: &Definition,
        presentation: &Arc<Presentation>,
        arguments: Arguments,
    ) -> Parsed<Option<OwnRule>> {
        let Self { passage: Passage { source, rules, .. }, grid, ref mut allowance, .. } = *self;
        let scope = &rules.scope;
        let line = directive.span();
        let compiled =
            expression::compile(source.text, scope, definition, arguments, grid, allowance);
        if allowance.is_spent() {
            let message = "with this rule, the puzzle's own rules are too large to be checked";
            return Err(Diagnostic::new(Code::TooLarge, line, message));
        }
        let fault = match compiled {
            Ok((statement, doubt)) => {
                self.doubts.extend(doubt.map(|it| it.diagnostic(definition, scope)));
                return Ok(Some(OwnRule { statement, presentation: presentation.clone() }));
            }
            Err(fault) => fault,
        };
        let problem = fault.diagnostic(definition, scope);
        Err(match fault.kind {
            _ if directive.whole_value().contains(problem.span) => typing::excuse(source, problem),
            FaultKind::Expression | FaultKind::NotARule | FaultKind::TestOfPlace => {
                typing::excuse(source, problem.see(line, "the definition is used here"))
            }
            FaultKind::Arguments | FaultKind::TooLarge => {
                let place = problem.span;
                Diagnostic { span: line, ..problem }
                    .see(place, "this is the place in the definition")
            }
        })
    }
}

/// A line such as `shaded: r1c1`, `shaded 0: r1c2` or `track: r1c1-r1c3`.
fn given(text: &str, directive: &Directive, name: &str, geometry: Geometry) -> Parsed<Stated> {
    let (Constraint { groups, .. }, written) = places(text, directive, geometry)?;
    let number = match directive.argument.of(text) {
        "" => 1,
        typed => typed.parse().map_err(|_| {
            Diagnostic::bad_directive(
                directive.argument,
                format!("`{}` is not a whole number", prose::excerpt(typed)),
            )
        })?,
    };
    Ok((Constraint::given(name, number, groups), written))
}

/// The cells on the line, as a constraint that has no numbers and no rule yet.
pub(in crate::read) fn places(
    text: &str,
    directive: &Directive,
    geometry: Geometry,
) -> Parsed<Stated> {
    let mut constraint = Constraint::new(DEFINED.id(), None, Vec::new());
    let mut cells = Vec::new();
    let lists = if directive.value.is_empty() {
        Vec::new()
    } else {
        cell_lists::lists(text, &DEFINED, directive)?
    };
    for &list in &lists {
        let group = if cell_lists::is_lane(text, list) {
            let (side, index) = cell_lists::lane(text, list, list.trim(text), geometry)?;
            constraint.side = Some(side).filter(|_| lists.len() == 1);
            geometry.lane((side, index)).into_iter().map(|cell| (cell, list.trim(text))).collect()
        } else {
            cell_lists::group(text, &DEFINED, list, geometry)?
        };
        if group.is_empty() {
            return Err(directive.error("there must be cells on both sides of each `|`"));
        }
        constraint.groups.push(group.iter().map(|&(cell, _)| cell).collect());
        cells.extend(group);
    }
    Ok((constraint, ConstraintSource { span: Some(directive.span()), cells }))
}

/// The groups fill the first parameters, and the numbers fill the rest.
fn check_counts(
    text: &str,
    directive: &Directive,
    definition: &Definition,
    constraint: &Constraint,
) -> Parsed<()> {
    let usages = Vec::from_iter(definition.parameters.iter().map(|&(_, usage)| usage));
    let (groups, numbers) = (constraint.groups.len(), constraint.numbers.len());
    let least = definition.group_count();
    let most = least + usages[least..].iter().take_while(|&&usage| usage != Usage::Number).count();
    // If no parameter is used as a list, the mistake is more likely to be in the definition.
    if groups + numbers == usages.len() && (least == 0 || (least..=most).contains(&groups)) {
        return Ok(());
    }
    if let Some(number) = usages[..least].iter().position(|&usage| usage == Usage::Number) {
        let (name, _) = definition.parameters[number];
        let message =
            "this parameter is used as a number, so it must come after the groups of cells";
        return Err(Diagnostic::bad_directive(name, message)
            .see(directive.span(), "the definition is used here"));
    }
    let counts = |groups: usize, numbers: usize| {
        let of_cells = prose::count(groups, "group") + " of cells";
        let groups = if groups == 0 { "no cells" } else { &of_cells };
        let numbers =
            if numbers == 0 { "no numbers".into() } else { prose::count(numbers, "number") };
        format!("{groups} and {numbers}")
    };
    let wanted = usages.len().saturating_sub(numbers).clamp(least, most);
    let message = format!(
        "`{}` takes {}, but this line has {}; write it as `{}`",
        prose::excerpt(directive.name.of(text)),
        counts(wanted, usages.len() - wanted),
        counts(groups, numbers),
        prose::caption(&definition.usage(text, wanted))
    );
    let problem = Diagnostic::bad_directive(directive.span(), message);
    Err(problem.see(definition.name, "it is defined here"))
}
