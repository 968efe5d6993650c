//! The directives of a `.wordgrid` section.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Written, entries};
use crate::base::prose;
use crate::syntax::{Code, Directive, Edit, Finding, Fix, Keyword, Source};
use crate::wordgrid::letters::Accents;
use crate::wordgrid::{Direction, Letters, Rule, Walk};

const KEYWORDS: [Keyword; 6] = [
    Keyword::new("words", "Starts the list of words."),
    Keyword::new("directions", "The directions that `straight` allows, such as `E, S, SE`."),
    Keyword::new("accents", "`ignore` lets é match e."),
    Keyword::new("forbid", "Words that must not be in the grid."),
    Keyword::new("message", "What the cells that no word uses spell, in reading order."),
    Keyword::new("spangram", "Under `strands`, the listed word that joins two opposite sides."),
];

pub(super) fn keywords() -> &'static [Keyword] {
    static ALL: LazyLock<Vec<Keyword>> =
        LazyLock::new(|| Keyword::COMMON.into_iter().chain(KEYWORDS).collect());
    &ALL
}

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
        problems: &mut Vec<Finding>,
    ) -> Setup {
        let (text, before) = (source.text, problems.len());
        let mut rule = named_rule(source, default_rules, problems);
        let accents = source.single("accents", problems).and_then(|directive| {
            Directive::choose(text, directive.value, "a way to treat accents", &Accents::NAMES)
                .map_err(|it| problems.push(*it))
                .ok()
        });
        if let Some(directive) = source.single("directions", problems) {
            let choose = |word| {
                Directive::choose(text, word, "a direction", &Direction::names())
                    .map_err(|it| problems.push(*it))
                    .ok()
            };
            rule.directions = directive.words(text).filter_map(choose).collect();
            if directive.value.is_empty() {
                problems.push(directive.error("name the directions, as in `directions: E, S, SE`"));
            } else if !rule.is_straight()
                && source.directives.contains(directive)
                && !source.holds_defaults
            {
                let fix = Fix::new(
                    "Set rules: straight",
                    source.set_directive(
                        "rules",
                        &Rule { walk: Walk::Straight, ..rule }.to_string(),
                        directive.name.start(),
                    ),
                );
                let message = format!(
                    "directions are for `rules: straight`, and the rule here is {}",
                    rule.walk.name()
                );
                problems.push(directive.error(message).with_fixes([fix.preferred(true)]));
            }
        }
        let is_lost = |it: &Directive| {
            it.keyword.is_none()
                && prose::nearest(it.name.of(text), ["rules", "directions", "accents"]).is_some()
        };
        Setup {
            rule,
            accents: accents.unwrap_or_default(),
            is_sound: problems.len() == before && !source.all_directives().any(is_lost),
        }
    }
}

fn named_rule(source: &Source, default_rules: &[String], problems: &mut Vec<Finding>) -> Rule {
    let mut rule = Rule::named(default_rules);
    rule.wraps &= source.named("rules").next().is_none();
    let choices: Vec<_> = Walk::NAMES
        .iter()
        .map(|&(name, walk)| (name, Some(walk)))
        .chain([("wrap", None)])
        .collect();
    let mut chosen = None;
    for word in source.named("rules").flat_map(|directive| directive.words(source.text)) {
        match (Directive::choose(source.text, word, "a word rule", &choices), chosen) {
            (Err(problem), _) => problems.push(*problem),
            (Ok(None), _) => rule.wraps = true,
            (Ok(Some(walk)), Some(first)) if walk != rule.walk => {
                let message =
                    format!("a grid has one rule, and this one has `{}` already", rule.walk.name());
                problems
                    .push(Finding::new(Code::BadDirective, word, message).see(first, "named here"));
            }
            (Ok(Some(walk)), _) => (rule.walk, chosen) = (walk, Some(word)),
        }
    }
    rule
}

/// Reads the directives whose values are words. `known` gives the index of each listed word.
pub(super) fn read_words(
    source: &Source,
    known: &FxHashMap<Letters, usize>,
    written: &mut Written,
    problems: &mut Vec<Finding>,
) {
    let (text, accents) = (source.text, written.accents);
    let forbidden = source
        .all_directives()
        .filter(|it| it.is("forbid"))
        .flat_map(|it| entries::on_line(text, it.value, true, true));
    let forbidden = forbidden
        .map(|entry| (accents.fold_entry(entry.span.of(text)), entry.span))
        .filter(|it| !it.0.is_empty());
    (written.puzzle.forbidden, written.forbidden) = forbidden.unzip();

    if let Some(directive) = source.single("message", problems) {
        let mut letters = accents.fold_entry(directive.value.of(text));
        let grid = &written.puzzle.grid;
        let marks: Vec<char> = grid
            .cells()
            .flat_map(|cell| grid.letters(cell))
            .copied()
            .filter(char::is_ascii_punctuation)
            .collect();
        letters
            .retain(|c| marks.contains(c) || !c.is_ascii_punctuation() && !"¡¿…—“”«»".contains(*c));
        (written.puzzle.message, written.message) = (Some(letters), Some(directive.span()));
    }
    if let Some(directive) = source.single("spangram", problems) {
        let typed = directive.value.of(text);
        match (written.puzzle.rule.walk, known.get(&accents.fold_entry(typed))) {
            (Walk::Strands, Some(&word)) => {
                (written.puzzle.spangram, written.spangram) = (Some(word), Some(directive.value))
            }
            (Walk::Strands, None) => {
                let add =
                    written.entries.first().filter(|_| !typed.is_empty()).map(|(first, _)| {
                        let between = if first.is_alone {
                            crate::syntax::line_ending(text)
                        } else {
                            first.separator
                        };
                        Fix::new(
                            "Add it to the list",
                            vec![Edit::new(
                                crate::syntax::Span::point(first.item.start()),
                                format!("{typed}{between}"),
                            )],
                        )
                    });
                problems.push(
                    directive.error("the spangram must be one of the listed words").with_fixes(add),
                );
                written.has_sound_rule = false;
            }
            _ => problems.push(directive.error("a spangram is for `rules: strands`")),
        }
    }
}
