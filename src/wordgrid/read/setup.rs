//! The directives that say how words run and match.

use base::prose;
use syntax::{Diagnostic, Directive, DirectiveReader, MAX_REPORTED, Span};

use super::accents;
use super::keywords::keywords;
use crate::letters::Accents;
use crate::rule_names::{DirectionName, RuleName};
use crate::{Movement, Rule};

pub(super) struct Setup {
    pub(super) rule: Rule,
    pub(super) accents: Accents,
    /// Whether it is known how words run and match.
    pub(super) is_sound: bool,
}

impl Setup {
    pub(super) fn read(mut reader: DirectiveReader, default_rules: &[String]) -> Setup {
        let (source, text) = (reader.source, reader.source.text);
        let mut rule = named_rule(&mut reader, default_rules);
        let accents = reader.read("accents", |directive| accents::read(text, directive));
        if let Some(directive) = reader.single("directions") {
            read_directions(&mut reader, directive, &mut rule);
        }
        let is_garbled = source.all_directives().any(|it| it.is_garbled_rule(text, keywords()));
        let is_sound = reader.is_sound && !is_garbled;
        Setup { rule, accents: accents.unwrap_or_default(), is_sound }
    }
}

fn named_rule(reader: &mut DirectiveReader, default_rules: &[String]) -> Rule {
    let (source, default) = (reader.source, Rule::named(default_rules));
    let Some(directive) = source.named("rules").next() else { return default };
    let choices: Vec<_> = RuleName::all().collect();
    let names = read_names(reader, source.named("rules"), "a rule for word grids", &choices);
    let mut movements = names.iter().filter_map(|&(name, word)| Some((name.movement()?, word)));
    if let Some((movement, first)) = movements.next() {
        for (_, word) in movements.filter(|&(other, _)| other != movement) {
            let message = format!(
                "`{}` cannot be combined with `{}`; choose one, or use `boggle` for words that bend diagonally",
                word.of(source.text),
                first.of(source.text)
            );
            let problem = Diagnostic::bad_directive(word, message);
            reader.reject(directive.keyword, problem.see(first, "the first rule is named here"));
        }
    }
    Rule::from_names(&Vec::from_iter(names.into_iter().map(|(name, _)| name)), default)
}

/// Reads names as people write them: `word search` is one name, and `and` is none.
fn read_names<'a, T: Copy + PartialEq>(
    reader: &mut DirectiveReader,
    directives: impl IntoIterator<Item = &'a Directive>,
    what: &str,
    choices: &[(&'static str, T)],
) -> Vec<(T, Span)> {
    let text = reader.source.text;
    let is = |word: &Span, name: &str| word.of(text).eq_ignore_ascii_case(name);
    let mut chosen: Vec<(T, Span)> = Vec::new();
    let mut room = MAX_REPORTED;
    for directive in directives {
        let mut words =
            directive.words(text).filter(|it| !is(it, "and") && !is(it, "or")).peekable();
        while let Some(mut word) = words.next().filter(|_| room > 0) {
            if is(&word, "word")
                && let Some(next) = words.next_if(|it| is(it, "search"))
            {
                word = word.cover(next);
            }
            match Directive::choose(text, word, what, choices) {
                Ok(choice) if chosen.iter().any(|&(known, _)| known == choice) => {}
                Ok(choice) => chosen.push((choice, word)),
                Err(mut problem) => {
                    room -= 1;
                    if problem.fixes.is_empty() {
                        problem.message += &advice(directive);
                    }
                    reader.reject(directive.keyword, problem);
                }
            }
        }
    }
    chosen
}

/// Names the values that completion offers, since all the spellings would be too many to read.
fn advice(directive: &Directive) -> String {
    let choices = directive.keyword.map_or(Vec::new(), |keyword| (keyword.choices)());
    format!("; write {}", prose::or(choices.into_iter().map(|(name, _)| name)))
}

fn read_directions(reader: &mut DirectiveReader, directive: &Directive, rule: &mut Rule) {
    let source = reader.source;
    let choices: Vec<_> = DirectionName::all().collect();
    let names = read_names(reader, [directive], "a direction", &choices);
    rule.directions = DirectionName::combine(names.into_iter().map(|(name, _)| name));
    // As a default, it is for whichever sections are straight.
    let is_own = source.section.contains(directive.name) && !source.holds_defaults;
    if directive.value.is_empty() {
        let message = "list the directions, as in `directions: across, down`";
        reader.reject(directive.keyword, directive.error(message));
    } else if is_own && !rule.is_straight() {
        let straight = Rule { movement: Movement::Straight, ..*rule }.to_string();
        let fix = source.setting_fix("rules", &straight, directive.name).preferred();
        let name = rule.movement.name();
        let message = format!(
            "`directions:` only applies to `rules: straight`, but this puzzle's rule is `{name}`"
        );
        reader.reject(directive.keyword, directive.error(message).with_fixes([fix]));
    }
}
