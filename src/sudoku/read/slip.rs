//! Lines that were meant to state a rule, but are not directives. As labels they would go unheeded.

use super::{line, setup};
use crate::base::{Pos, prose};
use crate::sudoku::variants::Kind;
use crate::sudoku::{BoxShape, MAX_SIZE};
use crate::syntax::{self, Code, Diagnostic, Directive, Edit, Fix, Line, Source, Span, is_space};

fn words(text: &str, span: Span) -> impl Iterator<Item = &str> {
    span.of(text).split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether the text has a name such as `r1c1`, or several run together.
pub(super) fn names_cell(text: &str, span: Span) -> bool {
    words(text, span).any(|word| {
        let end = word.match_indices(['r', 'R']).nth(1).map_or(word.len(), |(at, _)| at);
        Pos::parse(&word[..end]).is_some()
    })
}

/// Whether the text names a cell, or a row or column as `r3` or `column 5` does.
pub(super) fn names_part_of_grid(text: &str, span: Span) -> bool {
    const LINES: [&str; 8] = ["r", "c", "row", "rows", "col", "cols", "column", "columns"];
    let is_line = |name: &str, number: &str| {
        LINES.iter().any(|line| line.eq_ignore_ascii_case(name))
            && number.parse().is_ok_and(|number| (1..=MAX_SIZE).contains(&number))
    };
    let is_joined = |word: &str| {
        let (name, number) = word.split_at(word.find(char::is_numeric).unwrap_or(0));
        is_line(name, number)
    };
    let mut pairs = words(text, span).zip(words(text, span).skip(1));
    names_cell(text, span)
        || words(text, span).any(is_joined)
        || pairs.any(|(name, number)| name.len() > 1 && is_line(name, number))
}

/// A line such as `battenburg 1,2: r1c1 r1c2`, which names cells whatever stands before its colon.
pub(super) fn unknown_rule(text: &str, line: Span) -> Option<Directive> {
    let content = Line::new(text, line).content;
    let colon = content.start() + content.of(text).find(':')?;
    let head = Span::new(content.start(), colon).trim(text);
    let value = Span::new(colon + 1, content.end()).trim(text);
    let name = head.tokens(text, is_space).next()?;
    // In a row or an array, `C1` may be two cells.
    let is_prose = words(text, name)
        .any(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 1)
        && !name.of(text).to_lowercase().starts_with("row")
        && !value.of(text).starts_with("//")
        && line::puzzle(text, content, None).is_none();
    let is_json = content.of(text).starts_with(['{', '[', '"']);
    let is_rule = names_cell(text, value) || is_prose && names_part_of_grid(text, value);
    let argument = Span::new(name.end(), head.end()).trim(text);
    let block = Span::point(line.end());
    (is_rule && !is_json).then_some(Directive {
        keyword: None,
        is_malformed: false,
        name,
        argument,
        value,
        block,
    })
}

/// The line as a directive without a keyword, if it has lost its colon or its start.
pub(super) fn recognise(text: &str, line: Span) -> Option<Directive> {
    let content = Line::new(text, line).content;
    let letters = content.of(text).find(|c: char| !c.is_ascii_alphabetic())?;
    let is_between = |c: char| is_space(c) || ",;:=".contains(c);
    let is_cell = |word: Span| Pos::parse(word.of(text)).is_some();
    let block = Span::point(line.end());
    if letters == 1 {
        let name = Span::point(content.start());
        let directive = Directive {
            keyword: None,
            is_malformed: true,
            name,
            argument: name,
            value: content,
            block,
        };
        return content.tokens(text, is_between).all(is_cell).then_some(directive);
    }
    let name = Span::at(content.start(), letters);
    let keyword = setup::keywords().iter().find(|it| it.name.eq_ignore_ascii_case(name.of(text)));
    // A name that is not known is a rule only if nothing but numbers and cells follows it.
    let mut rest = Span::new(name.end(), content.end()).tokens(text, is_between);
    let is_number = |word: Span| word.of(text).parse::<i32>().is_ok();
    if keyword.is_none()
        && (letters == 0
            || content.of(text).contains(':')
            || !rest.all(|word| is_cell(word) || is_number(word)))
    {
        return None;
    }
    let is_value = |word: &Span| {
        let typed = word.of(text);
        match keyword.map(|keyword| keyword.name) {
            Some("rules") => Kind::rules().any(|rule| rule.spec().name.eq_ignore_ascii_case(typed)),
            Some("box") => BoxShape::parse(typed).is_some(),
            Some("sandwich") => typed.len() <= 3 && typed.starts_with(['r', 'R', 'c', 'C']),
            _ => is_cell(*word),
        }
    };
    let first = Span::new(name.end(), content.end()).tokens(text, is_between).find(is_value)?;
    let argument = Span::new(name.end(), first.start()).trim_by(text, is_between);
    let value = Span::new(first.start(), content.end());
    Some(Directive { keyword: None, is_malformed: true, name, argument, value, block })
}

/// The error on a directive that [`recognise`] gave.
pub(super) fn diagnostic(source: &Source, slip: &Directive) -> Diagnostic {
    let text = source.text;
    if slip.name.is_empty() {
        let message = "these cells belong to no constraint, since each stands on one line";
        let line = syntax::line_around(text, slip.value);
        let is_right_above = |it: &&Directive| {
            text.get(it.value.end()..line.start()).is_some_and(|gap| gap.chars().all(is_space))
        };
        let below = source.directives.partition_point(|it| it.name < slip.name);
        let join = source.directives[..below].last().filter(is_right_above).map(|above| {
            let edit = Edit::new(Span::new(above.value.end(), slip.value.start()), " ");
            Fix::new("Join them to the line above", vec![edit]).preferred(true)
        });
        return Diagnostic::new(Code::Syntax, slip.value, message).with_fixes(join);
    }
    let head = [slip.name, slip.argument].map(|span| prose::excerpt(span.of(text))).join(" ");
    let head = format!("{}:", head.trim_end());
    let message =
        format!("this is not a directive as it stands; write `{head}` ahead of the value");
    let edit = Edit::new(Span::new(slip.name.start(), slip.value.start()), format!("{head} "));
    let fix = Fix::new(format!("Change to {head}"), vec![edit]).preferred(true);
    Diagnostic::new(Code::Syntax, slip.span(), message).with_fixes([fix])
}
