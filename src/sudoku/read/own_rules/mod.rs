//! The setter's own rules: `define`, `require`, the lines that use a definition, and their looks.

mod division;
mod head;
mod looks;
mod slips;
mod typing;
mod uses;

use std::sync::Arc;

use base::prose;
use syntax::{Code, Diagnostic, Directive, MAX_REPORTED, Source, Span};

pub(super) use self::uses::{RuleCompiler, places};
use super::genres::Passage;
use super::hidden::lines::{self, HiddenLine};
use super::own_lines::{self, DEFINE, REQUIRE, USE, VALUE};
use crate::Presentation;
use crate::expression::grammar::KEYWORDS;
use crate::expression::{self, Allowance, Definition, Scope};

const MAX_DEFINITIONS: usize = 1000;

/// What can be known of them without a grid.
#[derive(Debug, Default)]
pub struct OwnRules {
    pub scope: Scope,
    /// One for each definition in the scope.
    pub presentations: Vec<Arc<Presentation>>,
    /// In the order of the text.
    pub(crate) requires: Vec<(Definition, Arc<Presentation>)>,
    /// A puzzle may have only one.
    pub(super) values: Vec<(Definition, Arc<Presentation>)>,
    /// What the section declares to be hidden.
    pub hidden: Vec<HiddenLine>,
    pub(super) are_names_sound: bool,
}

impl OwnRules {
    /// Reports the mistakes on the chunk's own lines.
    pub(super) fn read(
        source: &Source,
        genres: &[Passage],
        problems: &mut Vec<Diagnostic>,
    ) -> OwnRules {
        let (text, mut rules, mut found) = (source.text, OwnRules::default(), Vec::new());
        rules.hidden = lines::read(source, genres, &mut rules.scope, &mut found);
        rules.are_names_sound = found.is_empty();
        let is_own = |it: &Directive| [DEFINE, REQUIRE, VALUE].iter().any(|own| it.is(own.name));
        if rules.scope.hidden.is_empty() && found.is_empty() && !source.all_directives().any(is_own)
        {
            return rules;
        }
        let looks = looks::read(source, &mut found);
        for line in &mut rules.hidden {
            line.look = looks.get(&Scope::key(line.name.of(text))).cloned().unwrap_or_default();
        }
        let present = |definition: &Definition, key: &str, rank, earlier: &OwnRules| {
            let (name, expression) = (definition.name.of(text), definition.one_line(text));
            let parameters =
                Vec::from_iter(definition.parameters.iter().map(|(it, _)| it.of(text).to_owned()));
            let call = format!("{}({})", name.replace('-', "_"), parameters.join(", "));
            Arc::new(Presentation {
                name: name.into(),
                parameters,
                meaning: format!("{call} is {expression}").into(),
                expression,
                helpers: (earlier.scope.helpers(definition))
                    .map(|index| earlier.presentations[index].meaning.clone())
                    .collect(),
                rank,
                look: looks.get(key).cloned().unwrap_or_default(),
            })
        };
        // The defaults mean the same in every section, so they see none of its definitions.
        for directives in [source.default_directives(), source.directives] {
            let first_own = rules.scope.iter().len();
            for directive in directives.iter().filter(|it| it.is(DEFINE.name)) {
                if rules.scope.iter().len() == MAX_DEFINITIONS {
                    let message =
                        format!("a puzzle can have at most {MAX_DEFINITIONS} definitions");
                    found.push(Diagnostic::new(Code::TooLarge, directive.span(), message));
                    break;
                }
                let definition = rules.definition(text, directive, first_own, &mut found);
                let key = Scope::key(definition.name.of(text));
                let presentation = present(&definition, &key, rules.presentations.len(), &rules);
                rules.presentations.push(presentation);
                rules.scope.push(text, definition);
            }
            for directive in directives.iter().filter(|it| it.is(REQUIRE.name)) {
                let head = (Span::point(directive.name.start()), &[][..]);
                let definition = rules.expression(text, head, directive, &mut found);
                let presentation = present(&definition, REQUIRE.name, 0, &rules);
                rules.requires.push((definition, presentation));
            }
            for directive in directives.iter().filter(|it| it.is(VALUE.name)) {
                let definition = rules.value(text, directive, &mut found);
                let presentation = present(&definition, "", 0, &rules);
                rules.values.push((definition, presentation));
            }
        }
        rules.try_out_unused(source, &mut found);
        for problem in found.into_iter().filter(|it| source.span.contains(it.span)) {
            report_once(typing::excuse(source, problem), problems);
        }
        rules
    }

    /// `first_own` is the index of the first definition of the same section.
    fn definition(
        &self,
        text: &str,
        directive: &Directive,
        first_own: usize,
        problems: &mut Vec<Diagnostic>,
    ) -> Definition {
        let name = own_lines::defined_name(text, directive);
        let earlier = self.scope.index_of(name.of(text)).filter(|&earlier| earlier >= first_own);
        let hidden =
            self.scope.hidden.iter().find(|it| Scope::key(&it.name) == Scope::key(name.of(text)));
        let problem = match (head::parameters(text, directive, name), earlier) {
            _ if hidden.is_some() => {
                let message = format!(
                    "`{}` is already the name of something hidden",
                    prose::excerpt(name.of(text))
                );
                Diagnostic::bad_directive(name, message)
            }
            (Ok(parameters), None) => {
                return self.expression(text, (name, &parameters), directive, problems);
            }
            (Ok(_), Some(earlier)) => {
                let message = format!("`{}` is already defined", prose::excerpt(name.of(text)));
                Diagnostic::bad_directive(name, message)
                    .see(self.scope.get(earlier).name, "it is defined here")
            }
            (Err(problem), _) => problem,
        };
        problems.push(problem);
        Definition::broken(name, &[], directive.whole_value())
    }

    /// It is a definition without a name, whose one parameter is a cell.
    fn value(
        &self,
        text: &str,
        directive: &Directive,
        problems: &mut Vec<Diagnostic>,
    ) -> Definition {
        let (name, cell) = (Span::point(directive.name.start()), directive.argument);
        if lines::is_identifier(cell.of(text)) && !KEYWORDS.contains(&cell.of(text)) {
            return self.expression(text, (name, &[cell]), directive, problems);
        }
        let message = "`value` needs a name for the cell before the colon, as in `value c: 2 * c`";
        problems.push(Diagnostic::bad_directive(directive.name.cover(cell), message));
        Definition::broken(name, &[], directive.whole_value())
    }

    fn expression(
        &self,
        text: &str,
        (name, parameters): (Span, &[Span]),
        directive: &Directive,
        problems: &mut Vec<Diagnostic>,
    ) -> Definition {
        let span = directive.whole_value();
        if span.is_empty() {
            problems
                .push(directive.error("write the rule after the colon, as in `sum(cells) > 10`"));
        }
        if span.is_empty() || problems.len() > MAX_REPORTED {
            return Definition::broken(name, parameters, span);
        }
        let is_known = |word: &str| {
            self.scope.resolve(word).is_some() || parameters.iter().any(|it| it.of(text) == word)
        };
        if let Some(problem) = division::find(text, span, is_known) {
            problems.push(problem);
            return Definition::broken(name, parameters, span);
        }
        let definition = Definition::read(text, (name, parameters), span, &self.scope, problems);
        if definition.is_sound() {
            problems.extend(slips::find(text, span));
        }
        definition
    }

    /// A use shows the mistakes in a definition. Until there is one, made-up arguments have to do.
    fn try_out_unused(&self, source: &Source, problems: &mut Vec<Diagnostic>) {
        let mut is_used = vec![source.holds_defaults; self.scope.iter().len()];
        let uses = source.all_directives().filter(|it| it.is(USE.name));
        let uses = uses.filter_map(|it| self.scope.index_of(it.name.of(source.text)));
        uses.chain(self.all().flat_map(Definition::callees))
            .for_each(|index| is_used[index] = true);
        let mut allowance = Allowance::default();
        for (definition, is_used) in self.scope.iter().zip(is_used) {
            if !is_used && source.span.contains(definition.name) && !allowance.is_spent() {
                let fault =
                    expression::try_out(source.text, &self.scope, definition, &mut allowance);
                problems.extend(fault.map(|fault| fault.diagnostic(definition, &self.scope)));
            }
        }
    }

    /// The definitions, and then each `require` and `value`.
    pub fn all(&self) -> impl Iterator<Item = &Definition> {
        self.scope.iter().chain(self.requires.iter().chain(&self.values).map(|(it, _)| it))
    }
}

/// Every use of a faulty definition finds the same fault.
pub(super) fn report_once(problem: Diagnostic, problems: &mut Vec<Diagnostic>) {
    let is_same = |known: &Diagnostic| {
        (known.code, known.span) == (problem.code, problem.span)
            && (known.message == problem.message || known.code == Code::Unfinished)
    };
    if !problems.iter().rev().take(MAX_REPORTED).any(is_same) {
        problems.push(problem);
    }
}
