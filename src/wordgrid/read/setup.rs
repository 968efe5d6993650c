//! The directives of a `.wordgrid` section.

use std::sync::LazyLock;

use super::entries::{self, Numbers};
use super::list::ListReader;
use super::{MAX_ENTRIES, ParsedPuzzle, too_many_entries};
use crate::syntax::{
    Code, Diagnostic, Directive, DirectiveReader, Edit, Fix, Keyword, Source, Span,
};
use crate::wordgrid::letters::{self, Accents};
use crate::wordgrid::{Direction, Movement, Rule};

const KEYWORDS: [Keyword; 7] = [
    Keyword::new("rules", "How the words run through the grid.").binding().with_choices(|| {
        let movements = Movement::NAMES.map(|(name, movement)| (name, movement.summary()));
        movements
            .into_iter()
            .chain([("wrap", "Words can run off one edge and continue at the opposite edge.")])
            .collect()
    }),
    Keyword::new("words", "Starts the list of words.").with_argument(true),
    Keyword::new("directions", "The directions that `straight` allows, such as `E, S, SE`.")
        .binding()
        .with_choices(|| {
            Direction::ALL.map(|direction| (direction.name(), direction.word())).into()
        }),
    Keyword::new("accents", "`ignore` lets é match e.").binding().with_choices(|| {
        vec![("ignore", "é matches e."), ("count", "é and e are different letters.")]
    }),
    Keyword::new("forbid", "Words that must not be in the grid."),
    Keyword::new("message", "The hidden message that the unused letters spell, in reading order."),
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
    if let Some(directive) = DirectiveReader::new(source, problems).single("message") {
        read_message(text, directive, parsed);
    }
    if let Some(directive) = DirectiveReader::new(source, problems).single("spangram") {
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
    if parsed.puzzle.rule.movement != Movement::Strands {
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
