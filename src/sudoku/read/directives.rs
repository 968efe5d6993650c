//! Which lines are directives, or were meant to be. A rule that passed for a label would be ignored.

use base::prose;
use syntax::cell_names::{is_cell_name, names_cell, names_part_of_grid, words};
use syntax::{
    Code, Diagnostic, Directive, Edit, Fix, IsDeclared, Line, MAX_REPORTED, SectionInfo, Source,
    Span, ValueKind, is_space,
};

use super::own_lines::{self, LOOK, REQUIRE, USE, is_in_name};
use super::raw_grid::Row;
use super::{hidden, keywords, one_line};
use crate::expression::Scope;
use crate::expression::grammar::tokens;
use crate::variants::{self, Shape};
use crate::{BoxShape, SIZES, is_blank};

/// Whether the line is a puzzle on one line, with a label that merely looks like a directive.
pub(super) fn is_labelled_puzzle(text: &str, directive: &Directive) -> bool {
    if directive.keyword.is_some_and(|keyword| keyword.value == ValueKind::MayBeGrid) {
        return false;
    }
    let is_expression = directive.keyword.is_some_and(|it| it.value == ValueKind::Expression);
    if is_expression && directive.span().of(text).contains(['=', '<', '>', '(']) {
        return false;
    }
    let is_square = |cells: usize| SIZES.into_iter().any(|size| size * size == cells);
    let is_grid =
        |row: &Row| row.span.start() >= directive.name.end() && is_square(row.cells.len());
    let grid = one_line::puzzle(text, directive.span(), None).filter(is_grid);
    let Some(grid) = grid.filter(|_| !names_cell(text, directive.value)) else { return false };
    // A sentence may have a run of digits, dots or dashes in it, as a line to write on is.
    let is_text = directive.keyword.is_some_and(|keyword| keyword.value == ValueKind::Text);
    let has_word =
        |start, end| text.get(start..end).is_some_and(|it| it.contains(char::is_alphabetic));
    let is_whole_value = !has_word(directive.value.start(), grid.span.start())
        && !has_word(grid.span.end(), directive.value.end())
        && grid.span.of(text).contains(|c: char| c.is_alphanumeric() && !is_blank(c));
    !is_text || is_whole_value && directive.argument.is_empty()
}

/// An unknown is declared under a key that no line can start with.
pub(super) fn unknown_key(name: &str) -> String {
    format!("?{name}")
}

/// Reads a line that uses a declared name, or gives it a look.
pub(super) fn declared(text: &str, line: Span, is_declared: IsDeclared) -> Option<Directive> {
    let keyword = |name: &str| match name {
        _ if name.eq_ignore_ascii_case("draw") => Some(&LOOK),
        _ => is_declared(Scope::key(name)).then_some(&USE),
    };
    let directive = Directive::parse_with(text, line, is_in_name, keyword)?;
    let (name, argument) = (directive.name.of(text), directive.argument.of(text));
    if name == REQUIRE.name {
        // Without a declared name, a line such as `require: not A` would pass for a note.
        let is_known = |name| is_declared(Scope::key(name)) || is_declared(unknown_key(name));
        let is_rule =
            argument.is_empty() && tokens(text, directive.value).any(|it| is_known(it.text));
        return is_rule.then_some(Directive { keyword: Some(&REQUIRE), ..directive });
    }
    let is_own = if directive.keyword?.name == LOOK.name {
        // With a definition called `line`, `draw line: r1c1 r1c2` is still a drawing.
        let first = directive.words(text).next().map_or("", |word| word.of(text));
        is_declared(Scope::key(argument))
            && !matches!(first.as_bytes(), [b'r' | b'R', b'0'..=b'9' | b'-', ..])
    } else {
        match keywords::named(name) {
            None => true,
            Some(it) if keywords::gives_way(it) => true,
            Some(it) if it.value == ValueKind::Expression || it.name == "title" => false,
            Some(_) => names_part_of_grid(text, directive.value),
        }
    };
    (is_own && !is_labelled_puzzle(text, &directive)).then_some(directive)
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
        && one_line::puzzle(text, content, None).is_none();
    let is_json = content.of(text).starts_with(['{', '[', '"']);
    let is_rule = names_cell(text, value) || is_prose && names_part_of_grid(text, value);
    let argument = Span::new(name.end(), head.end()).trim(text);
    (is_rule && !is_json).then(|| Directive::unknown(line, name, argument, value))
}

/// Reads a line that has lost its colon, or a line of cells that has lost its start.
pub(super) fn malformed(text: &str, line: Span) -> Option<Directive> {
    let content = Line::new(text, line).content;
    let letters = content.of(text).find(|c: char| !c.is_ascii_alphabetic())?;
    let is_between = |c: char| is_space(c) || ",;:=".contains(c);
    let is_cell = |word: Span| is_cell_name(word.of(text));
    let directive = |name, argument, value| Directive {
        is_malformed: true,
        ..Directive::unknown(line, name, argument, value)
    };
    if letters == 1 {
        let nothing = Span::point(content.start());
        let are_cells = content.tokens(text, is_between).all(is_cell);
        return are_cells.then(|| directive(nothing, nothing, content));
    }
    let name = Span::at(content.start(), letters);
    let rest = || Span::new(name.end(), content.end()).tokens(text, is_between);
    let keyword = keywords::named(name.of(text));
    // A name that is not known is a rule only if nothing but numbers and cells follows it.
    let is_plain = || rest().all(|word| is_cell(word) || word.of(text).parse::<i32>().is_ok());
    if keyword.is_none() && (name.is_empty() || content.of(text).contains(':') || !is_plain()) {
        return None;
    }
    let takes_lane =
        |name| variants::directives().any(|it| it.keyword == name && it.shape == Shape::Lane);
    let starts_value = |&word: &Span| match keyword.map(|keyword| keyword.name) {
        Some("rules") => {
            keywords::rules().iter().any(|it| it.0.eq_ignore_ascii_case(word.of(text)))
        }
        // `Numbers 1-9` is a likely label.
        Some("numbers") if name.of(text) == "numbers" && word.of(text).starts_with("0-") => true,
        Some("regions") if word.of(text) == keywords::UNKNOWN_REGIONS.0 => true,
        Some("layer" | "helper" | "unknown" | "loop" | "path" | "value") => {
            is_cell(word)
                || hidden::lines::starts_value(text, name, Span::new(word.start(), content.end()))
        }
        Some("box") => BoxShape::parse(word.of(text)).is_some(),
        Some(name) if takes_lane(name) => names_part_of_grid(text, word),
        _ => is_cell(word),
    };
    let first = rest().find(starts_value)?;
    let argument = Span::new(name.end(), first.start()).trim_by(text, is_between);
    Some(directive(name, argument, Span::new(first.start(), content.end())))
}

/// The rule that a line such as `diagonal: yes` names.
fn rule_named_by(text: &str, directive: &Directive) -> Option<&'static str> {
    let rules = variants::whole_grid_rules().map(|family| family.keyword);
    prose::nearest(directive.name.of(text), rules)
}

/// Whether the line may be a rule, although it cannot be read as one.
pub(super) fn may_be_rule(text: &str, directive: &Directive) -> bool {
    let is_suspect = || {
        rule_named_by(text, directive).is_some()
            || names_part_of_grid(text, directive.span())
            || has_foreign_cells(text, directive)
    };
    directive.is_malformed
        || directive.is_garbled_rule(text, keywords::all())
        || directive.keyword.is_none() && is_suspect()
}

/// Whether it is a constraint whose cells are named in another way, such as `a1 a2` or `(1,1) (1,2)`.
fn has_foreign_cells(text: &str, directive: &Directive) -> bool {
    let name = directive.name.of(text);
    let is_place = |word: &str| {
        word.contains(|c: char| c.is_ascii_digit())
            && (word.starts_with(['(', '[']) || word.starts_with(char::is_alphabetic))
    };
    variants::directives().any(|family| family.keyword.eq_ignore_ascii_case(name))
        && directive.value.of(text).split_whitespace().filter(|word| is_place(word)).count() > 1
}

/// Reports the malformed directives, and adds to what has been said of unknown names.
pub(super) fn report_unread_rules(
    source: &Source,
    section_info: &mut SectionInfo,
    problems: &mut Vec<Diagnostic>,
) {
    let text = source.text;
    let directive_of = |unknown: &Diagnostic| {
        &source.directives[source.directives.partition_point(|it| it.name < unknown.span)]
    };
    // A line that costs the puzzle its verdict cannot be silenced.
    if section_info.allowed.contains(&Code::UnknownDirective) {
        section_info.allowed.retain(|&code| code != Code::UnknownDirective);
        problems
            .retain(|it| it.code != Code::UnknownDirective || may_be_rule(text, directive_of(it)));
    }
    let definitions = source.all_directives().filter(|it| it.is(own_lines::DEFINE.name));
    let defined: Vec<&str> = definitions
        .take(MAX_REPORTED)
        .map(|it| own_lines::defined_name(text, it).of(text))
        .collect();
    for unknown in problems.iter_mut().filter(|it| it.code == Code::UnknownDirective) {
        let directive = directive_of(unknown);
        // The first letters of an expression look like a note.
        if directive.name.of(text) == REQUIRE.name && source.is_typing_after(directive.value) {
            *unknown = source.note("this rule is not finished yet");
            continue;
        }
        if let Some(rule) = rule_named_by(text, directive) {
            let typed = directive.name.of(text);
            unknown.message =
                format!("`{typed}` is not a directive; did you mean `rules: {rule}`?");
            let edit = Edit::new(directive.span(), format!("rules: {rule}"));
            unknown.fixes.insert(0, Fix::new(format!("Change to rules: {rule}"), vec![edit]));
        }
        if let Some(name) = prose::nearest(directive.name.of(text), defined.iter().copied()) {
            let typed = prose::excerpt(directive.name.of(text));
            unknown.message = format!("`{typed}` is not a directive; did you mean `{name}`?");
            unknown.fixes.insert(0, Fix::respell(directive.name, name));
        }
        if may_be_rule(text, directive) {
            unknown.message += " (it may be a rule, so the puzzle has not been solved)";
        }
    }
    let malformed = source.own_directives().iter().filter(|it| it.is_malformed).take(MAX_REPORTED);
    problems.extend(malformed.map(|it| malformed_problem(source, it)));
}

fn malformed_problem(source: &Source, directive: &Directive) -> Diagnostic {
    let text = source.text;
    if directive.name.is_empty() {
        let message =
            "these cells are not part of a constraint; a constraint must be written on one line";
        let line = syntax::line_around(text, directive.value);
        let is_right_above = |it: &&Directive| {
            text.get(it.value.end()..line.start()).is_some_and(|gap| gap.chars().all(is_space))
        };
        let below = source.directives.partition_point(|it| it.name < directive.name);
        let join = source.directives[..below].last().filter(is_right_above).map(|above| {
            let edit = Edit::new(Span::new(above.value.end(), directive.value.start()), " ");
            Fix::new("Join them to the line above", vec![edit]).preferred()
        });
        return Diagnostic::new(Code::Syntax, directive.value, message).with_fixes(join);
    }
    let head =
        [directive.name, directive.argument].map(|span| prose::excerpt(span.of(text))).join(" ");
    let head = format!("{}:", head.trim_end());
    let message = format!("this line needs a colon; write `{head}` before the value");
    let edit =
        Edit::new(Span::new(directive.name.start(), directive.value.start()), format!("{head} "));
    let fix = Fix::new(format!("Change to {head}"), vec![edit]).preferred();
    Diagnostic::new(Code::Syntax, directive.span(), message).with_fixes([fix])
}
