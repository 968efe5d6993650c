//! What each name in an expression stands for.

use base::prose;
use solver::Operator;
use syntax::{Diagnostic, Fix, Span};

use super::builtins::{self, Builtin, Vocabulary};
use super::definition::{Definition, Usage};
use super::grammar::{Arithmetic, Clause, Expr, ExprKind, KEYWORDS, Name, Target};
use super::scope::{Mention, Scope, Symbol};
use crate::variants::{Family, Numbers};

/// One expression gets no more errors about its names than this.
const MAX_PROBLEMS: usize = 10;

pub(super) struct Resolver<'a> {
    text: &'a str,
    definition: &'a mut Definition,
    scope: &'a Scope,
    /// The declarations of the variables that are in sight.
    variables: Vec<Span>,
    problems: Vec<Diagnostic>,
    is_sound: bool,
}

impl Resolver<'_> {
    /// Fills in the definition's mentions, and says whether it can be run.
    pub(super) fn run(
        text: &str,
        definition: &mut Definition,
        body: &Expr,
        scope: &Scope,
        problems: &mut Vec<Diagnostic>,
    ) -> bool {
        let variables = definition.parameters.iter().map(|&(name, _)| name).collect();
        let mut resolver =
            Resolver { text, definition, scope, variables, problems: Vec::new(), is_sound: true };
        resolver.visit(body, Usage::Unknown);
        problems.append(&mut resolver.problems);
        resolver.is_sound
    }

    /// `usage` is what the surrounding expression takes this one for.
    fn visit(&mut self, expr: &Expr, usage: Usage) {
        match &expr.kind {
            ExprKind::Number(_) => {}
            ExprKind::Name(name) => self.value(*name, usage),
            ExprKind::Call { function, arguments } => self.call(*function, arguments),
            ExprKind::List(items) | ExprKind::And(items) | ExprKind::Or(items) => {
                items.iter().for_each(|item| self.visit(item, Usage::Unknown))
            }
            ExprKind::Comprehension { item, clauses } => {
                let outer = self.variables.len();
                for clause in clauses {
                    match clause {
                        Clause::If(condition) => self.visit(condition, Usage::Unknown),
                        Clause::For { target, list } => {
                            self.visit(list, Usage::List);
                            self.declare(target);
                        }
                    }
                }
                self.visit(item, Usage::Unknown);
                self.variables.truncate(outer);
            }
            ExprKind::Index { list, index } => {
                self.visit(list, Usage::List);
                self.visit(index, Usage::Number);
            }
            ExprKind::Slice { list, limits } => {
                self.visit(list, Usage::List);
                limits.iter().flatten().for_each(|limit| self.visit(limit, Usage::Number));
            }
            ExprKind::Negate(operand) => self.visit(operand, Usage::Number),
            ExprKind::Not(operand) => self.visit(operand, Usage::Unknown),
            ExprKind::Arithmetic { first, rest } => {
                let may_join_lists = rest.iter().all(|&(operator, _)| operator == Arithmetic::Add);
                let operands = || std::iter::once(&**first).chain(rest.iter().map(|(_, it)| it));
                let is_open = may_join_lists && !operands().any(|it| self.is_number(it));
                let usage = if is_open { usage } else { Usage::Number };
                operands().for_each(|operand| self.visit(operand, usage));
            }
            ExprKind::Comparison { first, rest } => self.comparison(first, rest),
            ExprKind::If { then, condition, otherwise } => {
                self.visit(then, usage);
                self.visit(condition, Usage::Unknown);
                self.visit(otherwise, usage);
            }
        }
    }

    fn comparison(&mut self, first: &Expr, rest: &[(Operator, Expr)]) {
        let has_number = self.is_number(first) || rest.iter().any(|(_, it)| self.is_number(it));
        let usage = |operator| match operator {
            Operator::In | Operator::NotIn => Usage::Unknown,
            Operator::Equal | Operator::NotEqual if !has_number => Usage::Unknown,
            _ => Usage::Number,
        };
        self.visit(first, usage(rest[0].0));
        for (comparison, operand) in rest {
            let is_list = matches!(comparison, Operator::In | Operator::NotIn);
            self.visit(operand, if is_list { Usage::List } else { usage(*comparison) });
        }
    }

    /// Whether its form alone shows that it is not a list.
    fn is_number(&self, expr: &Expr) -> bool {
        use Builtin::*;
        match &expr.kind {
            ExprKind::Number(_) | ExprKind::Negate(_) | ExprKind::Comparison { .. } => true,
            ExprKind::Arithmetic { first, rest } => {
                let has_more_than_plus = rest.iter().any(|&(it, _)| it != Arithmetic::Add);
                has_more_than_plus
                    || self.is_number(first)
                    || rest.iter().any(|(_, it)| self.is_number(it))
            }
            ExprKind::Call { function, .. } => matches!(
                self.scope.resolve(function.span.of(self.text)),
                Some(Symbol::Builtin(
                    Sum | Product
                        | Min
                        | Max
                        | Abs
                        | Div
                        | Len
                        | Row
                        | Column
                        | Box
                        | Value
                        | Run
                        | CountDistinct
                ))
            ),
            _ => false,
        }
    }

    fn declare(&mut self, target: &Target) {
        match target {
            Target::Name(name) => {
                let slot = self.variables.len();
                self.mention(*name, Symbol::Variable { slot, declaration: name.span });
                self.variables.push(name.span);
            }
            Target::Unpack(_, targets) => targets.iter().for_each(|target| self.declare(target)),
        }
    }

    fn value(&mut self, name: Name, usage: Usage) {
        let Some(symbol) = self.resolve(name) else { return };
        if let Symbol::Variable { slot, .. } = symbol
            && let Some((_, known)) = self.definition.parameters.get_mut(slot)
            && (*known == Usage::Unknown || usage == Usage::List)
        {
            *known = usage;
        }
        if let Some(function @ Vocabulary { name: own, parameters: Some(_), .. }) =
            &self.scope.describe(self.text, symbol)
        {
            let call = function.signature();
            let message = format!("`{own}` is a function, so it needs brackets, as in `{call}`");
            self.report(Diagnostic::bad_directive(name.span, message));
        }
    }

    fn call(&mut self, name: Name, arguments: &[Expr]) {
        let symbol = self.resolve(name);
        if let (Some(Symbol::Builtin(Builtin::Every)), [argument]) = (symbol, arguments) {
            return self.directive(argument);
        }
        for (index, argument) in arguments.iter().enumerate() {
            let usage = symbol.map(|symbol| self.usage_of(symbol, index, arguments.len()));
            self.visit(argument, usage.unwrap_or(Usage::Unknown));
        }
        let Some(symbol) = symbol else { return };
        if matches!(symbol, Symbol::Definition(index) if !self.scope.get(index).is_sound()) {
            // Its own mistake has been reported.
            self.is_sound = false;
            return;
        }
        let typed = prose::excerpt(name.span.of(self.text));
        let message = match self.scope.describe(self.text, symbol) {
            None | Some(Vocabulary { parameters: None, .. }) => {
                format!(
                    "`{typed}` is not a function; to pick an item of a list, write `{typed}[0]`"
                )
            }
            Some(function) if function.arity.contains(&arguments.len()) => return,
            Some(function) => format!(
                "`{typed}` is written as `{}`, but here it has {}",
                function.signature(),
                prose::count(arguments.len(), "argument")
            ),
        };
        self.report(Diagnostic::bad_directive(name.span, message));
    }

    /// The argument of `every` is only a name, and may be that of the definition itself.
    fn directive(&mut self, argument: &Expr) {
        let (key, text) = (Scope::key(argument.span.of(self.text)), self.text);
        let is_known = Scope::key(self.definition.name.of(text)) == key
            || self.scope.index_of(&key).is_some()
            || builtins::families().any(|family| Scope::key(family.keyword) == key);
        match argument.kind {
            ExprKind::Name(name) if is_known => {
                let own = self.scope.index_of(&key).map(Symbol::Definition);
                own.into_iter().for_each(|symbol| self.mention(name, symbol));
            }
            _ => {
                let message = "`every` needs the name of a constraint, as in `every(cage)` or `every(slow_thermo)`";
                self.report(Diagnostic::bad_directive(argument.span, message));
            }
        }
    }

    /// What a function takes one of its `count` arguments for.
    fn usage_of(&self, function: Symbol, index: usize, count: usize) -> Usage {
        let parameter = |builtin: Builtin| builtin.vocabulary().parameters?.get(index).cloned();
        match function {
            Symbol::Definition(callee) => {
                self.scope.get(callee).parameters.get(index).map_or(Usage::Unknown, |&(_, it)| it)
            }
            Symbol::Builtin(Builtin::Min | Builtin::Max) if count > 1 => Usage::Number,
            Symbol::Builtin(Builtin::Zip) => Usage::List,
            Symbol::Builtin(builtin) => match parameter(builtin).as_deref() {
                Some("list") => Usage::List,
                Some("cell") | None => Usage::Unknown,
                Some(_) => Usage::Number,
            },
            Symbol::Family(id) if index == 0 || Family::of(id).numbers == Numbers::None => {
                Usage::List
            }
            _ => Usage::Unknown,
        }
    }

    fn resolve(&mut self, name: Name) -> Option<Symbol> {
        let typed = name.span.of(self.text);
        let slot = self.variables.iter().rposition(|variable| variable.of(self.text) == typed);
        let variable =
            slot.map(|slot| Symbol::Variable { slot, declaration: self.variables[slot] });
        let symbol = variable.or_else(|| self.scope.resolve(typed));
        match symbol {
            Some(symbol) => self.mention(name, symbol),
            None if self.problems.len() < MAX_PROBLEMS => self.report(self.unknown(name.span)),
            None => {}
        }
        symbol
    }

    fn unknown(&self, span: Span) -> Diagnostic {
        let text = self.text;
        let problem = |span: Span, advice: &str| {
            let message = format!("`{}` {advice}", prose::excerpt(span.of(text)));
            Diagnostic::bad_directive(span, message)
        };
        let is_part = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
        let whole = self.definition.span;
        let before = text[whole.start()..span.start()].trim_end_matches(is_part);
        let after = text[span.end()..whole.end()].trim_start_matches(is_part);
        let hyphenated = Span::new(whole.start() + before.len(), whole.end() - after.len());
        let joined = hyphenated.of(text).replace('-', "_");
        if self.scope.resolve(&joined).is_some() {
            let advice = format!("is written as `{joined}` in an expression, where `-` subtracts");
            return problem(hyphenated, &advice).with_fixes([Fix::respell(hyphenated, &joined)]);
        }
        if Scope::key(span.of(text)) == Scope::key(self.definition.name.of(text)) {
            return problem(span, "cannot use itself; a definition can only use those above it");
        }
        let remedy = match span.of(text) {
            "set" => "to say that some digits all differ, write `distinct(cells)`",
            "sorted" => "to compare digits, use `min`, `max` or `pairwise`",
            "reversed" => "to reverse a list, write `cells[::-1]`",
            _ => "",
        };
        if !remedy.is_empty() {
            return problem(span, &format!("is not part of this language; {remedy}"));
        }
        let vocabulary = self.scope.vocabulary(text);
        let known = (self.variables.iter().rev().map(|variable| variable.of(text)))
            .chain(vocabulary.iter().map(|(_, it)| it.name.as_str()))
            .chain(KEYWORDS);
        let capitalised = KEYWORDS.into_iter().find(|it| it.eq_ignore_ascii_case(span.of(text)));
        match capitalised.or_else(|| prose::nearest(span.of(text), known)) {
            Some(name) => problem(span, &format!("is not a known name; did you mean `{name}`?"))
                .with_fixes([Fix::respell(span, name)]),
            None => problem(span, "is not a known name"),
        }
    }

    fn mention(&mut self, name: Name, symbol: Symbol) {
        self.definition.mentions[name.index] = Some(Mention { span: name.span, symbol });
    }

    fn report(&mut self, problem: Diagnostic) {
        self.is_sound = false;
        let is_new = self.problems.iter().all(|known| known.span != problem.span);
        if is_new && self.problems.len() < MAX_PROBLEMS {
            self.problems.push(problem);
        }
    }
}
