//! The directives that say how words run and match.

use super::keywords::keywords;
use crate::syntax::{Code, Diagnostic, Directive, DirectiveReader, Source};
use crate::wordgrid::letters::Accents;
use crate::wordgrid::{Direction, Movement, Rule};

pub(super) struct Setup {
    pub(super) rule: Rule,
    pub(super) accents: Accents,
    /// Whether it is known how words run and match.
    pub(super) is_sound: bool,
}

impl Setup {
    pub(super) fn read(
        source: &Source,
        default_rules: &[String],
        problems: &mut Vec<Diagnostic>,
    ) -> Setup {
        let text = source.text;
        let mut reader = DirectiveReader::new(source, problems);
        let mut rule = named_rule(&mut reader, default_rules);
        let accents = reader.read("accents", |directive| {
            Directive::choose(text, directive.value, "a way to treat accents", &Accents::NAMES)
        });
        if let Some(directive) = reader.single("directions") {
            read_directions(&mut reader, directive, &mut rule);
        }
        let is_garbled = source.all_directives().any(|it| it.is_garbled_rule(text, keywords()));
        Setup {
            rule,
            accents: accents.unwrap_or_default(),
            is_sound: reader.is_sound && !is_garbled,
        }
    }
}

fn named_rule(reader: &mut DirectiveReader, default_rules: &[String]) -> Rule {
    let (source, default) = (reader.source, Rule::named(default_rules));
    let Some(directive) = source.named("rules").next() else { return default };
    let mut choices = Vec::from(Movement::NAMES.map(|(name, movement)| (name, Some(movement))));
    choices.push(("wrap", None));
    let chosen = reader.choices(source.named("rules"), "a rule for word grids", &choices);
    let wraps = chosen.iter().any(|(choice, _)| choice.is_none());
    let mut movements = chosen.into_iter().filter_map(|(choice, word)| Some((choice?, word)));
    let Some((movement, first)) = movements.next() else { return Rule { wraps, ..default } };
    for (_, word) in movements {
        let message = format!(
            "a grid can have only one of these rules, and this one already has `{}`",
            movement.name()
        );
        let problem = Diagnostic::new(Code::BadDirective, word, message);
        reader.reject(directive.keyword, problem.see(first, "it is named here"));
    }
    Rule { wraps, ..Rule::new(movement) }
}

fn read_directions<'a>(
    reader: &mut DirectiveReader<'a, '_>,
    directive: &'a Directive,
    rule: &mut Rule,
) {
    let source = reader.source;
    let chosen = reader.choices([directive], "a direction", &Direction::names());
    rule.directions = chosen.into_iter().map(|(direction, _)| direction).collect();
    // As a default, it is for whichever sections are straight.
    let is_own = source.section.contains(directive.name) && !source.holds_defaults;
    if directive.value.is_empty() {
        reader.reject(
            directive.keyword,
            directive.error("list the directions, as in `directions: E, S, SE`"),
        );
    } else if is_own && !rule.is_straight() {
        let straight = Rule { movement: Movement::Straight, ..*rule }.to_string();
        let fix = source.setting_fix("rules", &straight, directive.name).preferred(true);
        let name = rule.movement.name();
        let message = format!(
            "`directions:` only applies to `rules: straight`, but this puzzle's rule is `{name}`"
        );
        reader.reject(directive.keyword, directive.error(message).with_fixes([fix]));
    }
}
