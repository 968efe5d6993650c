//! Lines that were meant to state a rule, but are not directives. As labels they would go unheeded.

use super::setup;
use crate::base::{Pos, prose};
use crate::sudoku::BoxShape;
use crate::sudoku::variants::Kind;
use crate::syntax::{self, Code, Directive, Edit, Finding, Fix, Line, Source, Span, is_space};

/// The line as a directive without a keyword, if it has lost its colon or its start.
pub(super) fn recognise(text: &str, line: Span) -> Option<Directive> {
    let content = Line::new(text, line).content;
    let letters = content.of(text).find(|c: char| !c.is_ascii_alphabetic())?;
    let is_between = |c: char| is_space(c) || ",;:=".contains(c);
    let is_cell = |word: Span| Pos::parse(word.of(text)).is_some();
    let block = Span::point(line.end());
    if letters == 1 {
        let name = Span::point(content.start());
        let directive =
            Directive { keyword: None, is_slip: true, name, argument: name, value: content, block };
        return content.tokens(text, is_between).all(is_cell).then_some(directive);
    }
    let name = Span::at(content.start(), letters);
    let keyword =
        setup::keywords().iter().find(|it| it.name.eq_ignore_ascii_case(name.of(text)))?;
    let is_value = |word: &Span| {
        let typed = word.of(text);
        match keyword.name {
            "rules" => Kind::rules().any(|rule| rule.spec().name.eq_ignore_ascii_case(typed)),
            "box" => BoxShape::parse(typed).is_some(),
            "sandwich" => typed.len() <= 3 && typed.starts_with(['r', 'R', 'c', 'C']),
            _ => is_cell(*word),
        }
    };
    let first = Span::new(name.end(), content.end()).tokens(text, is_between).find(is_value)?;
    let argument = Span::new(name.end(), first.start()).trim_by(text, is_between);
    let value = Span::new(first.start(), content.end());
    Some(Directive { keyword: None, is_slip: true, name, argument, value, block })
}

/// The error on a directive that [`recognise`] gave.
pub(super) fn finding(source: &Source, slip: &Directive) -> Finding {
    let text = source.text;
    if slip.name.is_empty() {
        let message = "these cells belong to no constraint, since each stands on one line";
        let line = syntax::line_around(text, slip.value);
        let is_right_above = |it: &&Directive| {
            text.get(it.value.end()..line.start()).is_some_and(|gap| gap.chars().all(is_space))
        };
        let join = source.directives.iter().find(is_right_above).map(|above| {
            let edit = Edit::new(Span::new(above.value.end(), slip.value.start()), " ");
            Fix::new("Join them to the line above", vec![edit]).preferred(true)
        });
        return Finding::new(Code::Syntax, slip.value, message).with_fixes(join);
    }
    let head = [slip.name, slip.argument].map(|span| prose::excerpt(span.of(text))).join(" ");
    let head = format!("{}:", head.trim_end());
    let message =
        format!("this is not a directive as it stands; write `{head}` ahead of the value");
    let edit = Edit::new(Span::new(slip.name.start(), slip.value.start()), format!("{head} "));
    let fix = Fix::new(format!("Change to {head}"), vec![edit]).preferred(true);
    Finding::new(Code::Syntax, slip.span(), message).with_fixes([fix])
}
