//! The directives of a `.wordgrid` section.

use std::sync::LazyLock;

use super::entries::{self, Numbers};
use super::list::ListReader;
use super::{MAX_ENTRIES, ParsedPuzzle, too_many_entries};
use crate::base::prose;
use crate::syntax::{Code, Diagnostic, Directive, Edit, Fix, Keyword, OrReport, Source, Span};
use crate::wordgrid::letters::{self, Accents};
use crate::wordgrid::{Direction, Movement, Rule};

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
        problems: &mut Vec<Diagnostic>,
    ) -> Setup {
        let text = source.text;
        let before = problems.len();
        let mut rule = named_rule(source, default_rules, problems);
        let accents = source.single("accents", problems).and_then(|directive| {
            Directive::choose(text, directive.value, "a way to treat accents", &Accents::NAMES)
                .or_report(problems)
        });
        if let Some(directive) = source.single("directions", problems) {
            read_directions(source, directive, &mut rule, problems);
        }
        let is_misspelt = |it: &Directive| {
            it.keyword.is_none()
                && prose::nearest(it.name.of(text), ["rules", "directions", "accents"]).is_some()
        };
        let is_sound = problems.len() == before && !source.all_directives().any(is_misspelt);
        Setup { rule, accents: accents.unwrap_or_default(), is_sound }
    }
}

fn named_rule(source: &Source, default_rules: &[String], problems: &mut Vec<Diagnostic>) -> Rule {
    let mut rule = Rule::named(default_rules);
    if source.named("rules").next().is_none() {
        return rule;
    }
    rule.wraps = false;
    let mut choices = Vec::from(Movement::NAMES.map(|(name, walk)| (name, Some(walk))));
    choices.push(("wrap", None));
    let mut named_at = None;
    for word in source.named("rules").flat_map(|directive| directive.words(source.text)) {
        let choice = Directive::choose(source.text, word, "a word rule", &choices);
        match (choice.or_report(problems), named_at) {
            (None, _) => {}
            (Some(None), _) => rule.wraps = true,
            (Some(Some(walk)), Some(first)) if walk != rule.walk => {
                let message =
                    format!("a grid has one rule, and this one has `{}` already", rule.walk.name());
                let diagnostic = Diagnostic::new(Code::BadDirective, word, message);
                problems.push(diagnostic.see(first, "named here"));
            }
            (Some(Some(walk)), _) => (rule.walk, named_at) = (walk, Some(word)),
        }
    }
    rule
}

fn read_directions(
    source: &Source,
    directive: &Directive,
    rule: &mut Rule,
    problems: &mut Vec<Diagnostic>,
) {
    let choose = |word| {
        Directive::choose(source.text, word, "a direction", &Direction::names()).or_report(problems)
    };
    rule.directions = directive.words(source.text).filter_map(choose).collect();
    // As a default, it is for whichever sections are straight.
    let is_own = source.directives.contains(directive) && !source.holds_defaults;
    if directive.value.is_empty() {
        problems.push(directive.error("name the directions, as in `directions: E, S, SE`"));
    } else if is_own && !rule.is_straight() {
        let straight = Rule { walk: Movement::Straight, ..*rule }.to_string();
        let fix = source.setting_fix("rules", &straight, directive.name).preferred(true);
        let walk = rule.walk.name();
        let message = format!("directions are for `rules: straight`, and the rule here is {walk}");
        problems.push(directive.error(message).with_fixes([fix]));
    }
}

/// Reads the directives whose values are words.
pub(super) fn read_words(
    source: &Source,
    reader: &ListReader,
    parsed: &mut ParsedPuzzle,
    problems: &mut Vec<Diagnostic>,
) {
    let text = source.text;
    'forbid: for directive in source.all_directives().filter(|it| it.is("forbid")) {
        if directive.value.is_empty() {
            problems.push(directive.error("name the words on this line, as in `forbid: RAT, PIG`"));
        }
        for entry in entries::on_line(text, directive.value, true, Numbers::All) {
            if parsed.forbidden.len() == MAX_ENTRIES {
                problems.push(too_many_entries(entry.span));
                break 'forbid;
            }
            let letters = reader.letters(entry.span);
            if !letters.is_empty() {
                parsed.puzzle.forbidden.push(letters);
                parsed.forbidden.push(entry.span);
            }
        }
    }
    if let Some(directive) = source.single("message", problems) {
        read_message(text, directive, parsed);
    }
    if let Some(directive) = source.single("spangram", problems) {
        problems
            .extend(read_spangram(text, reader, directive, parsed).err().map(|problem| *problem));
    }
}

/// Punctuation takes no cell, unless the grid has it.
fn read_message(text: &str, directive: &Directive, parsed: &mut ParsedPuzzle) {
    let marks_in_grid = parsed.puzzle.grid.marks();
    let is_mark = |c: char| c.is_ascii_punctuation() || letters::is_punctuation(c);
    let mut letters = parsed.accents.fold_entry(directive.value.of(text));
    letters.retain(|&c| !is_mark(c) || marks_in_grid.contains(&c));
    parsed.puzzle.message = Some(letters);
    parsed.message = Some(directive.span());
}

fn read_spangram(
    text: &str,
    reader: &ListReader,
    directive: &Directive,
    parsed: &mut ParsedPuzzle,
) -> Result<(), Box<Diagnostic>> {
    if parsed.puzzle.rule.walk != Movement::Strands {
        return Err(directive.error("a spangram is for `rules: strands`").into());
    }
    let typed = directive.value.of(text);
    let letters = reader.letters(directive.value);
    parsed.puzzle.spangram = parsed.puzzle.words.iter().position(|word| word.letters == letters);
    if parsed.puzzle.spangram.is_some() {
        parsed.spangram = Some(directive.value);
        return Ok(());
    }
    parsed.has_sound_rule = false;
    let mut problem = directive.error("the spangram must be one of the listed words");
    if let Some((first, _)) = parsed.entries.first()
        && !typed.is_empty()
    {
        let entry = format!("{typed}{}", first.separator(text));
        let edit = Edit::new(Span::point(first.item.start()), entry);
        problem.fixes.push(Fix::new("Add it to the list", vec![edit]));
    }
    Err(problem.into())
}
