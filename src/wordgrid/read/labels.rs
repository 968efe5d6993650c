//! Lines that say something about a puzzle, and are neither rows nor words.

use syntax::cells::{is_rule, is_separator};
use syntax::{Code, Diagnostic, Edit, Fix, Source, Span};

use super::entries::separates_entries;
use super::raw_row::{RawRow, is_plain_word};
use crate::Directions;

/// These announce the list even without a colon.
const LIST_HEADINGS: [&str; 3] = ["word list", "word bank", "words to find"];
/// Longer text ahead of a colon is a sentence that happens to mention words.
const LONGEST_LABEL: usize = 60;
/// A size is one number or two. A line with more could be a row of digits.
const MAX_SIZE_NUMBERS: usize = 2;

/// A sentence about words has one of these.
const INSTRUCTION_VERBS: [&str; 9] =
    ["can", "may", "are", "go", "run", "find", "circle", "appear", "hidden"];
/// Anything shorter could well be a title to find.
const MIN_INSTRUCTION_WORDS: usize = 4;
/// Anything longer is a list on one line.
const LONGEST_INSTRUCTION: usize = 300;

/// Fewer marks at each end of a line are a bullet or emphasis, and not a rule.
const MIN_STROKES: usize = 3;
/// A line with more parts between commas is a list, even if one of them is an address.
const MAX_CLAUSES: usize = 2;

/// Whether a label announces the list.
pub(super) fn names_list(label: &str) -> bool {
    if label.len() > LONGEST_LABEL {
        return false;
    }
    let label = label.to_lowercase();
    let is_about_words = |part: &str| part.starts_with("word") || part.ends_with("words");
    label.split(|c: char| !c.is_alphabetic()).any(is_about_words) && !label.contains("search")
}

/// Whether the whole line announces the list.
pub(super) fn is_list_heading(line: &str) -> bool {
    let is_label = line.strip_suffix(':').is_some_and(names_list);
    is_label || LIST_HEADINGS.iter().any(|heading| heading.eq_ignore_ascii_case(line))
}

/// Whether a line names the puzzle, as `Grid 01` and `My word search` do.
pub(super) fn is_label(line: &str) -> bool {
    let line = line.to_lowercase();
    let is_numbered = line.ends_with(|c: char| c.is_ascii_digit()) && !line.contains([',', ';']);
    let names_puzzle = ["search", "puzzle", "grid"].iter().any(|word| line.contains(word));
    is_numbered || names_puzzle && line.contains(' ')
}

pub(super) fn has_digit(text: &str, span: Span) -> bool {
    span.of(text).bytes().any(|byte| byte.is_ascii_digit())
}

fn filled_lines(source: &Source) -> impl Iterator<Item = Span> {
    source.items().filter_map(|item| Some(item.line()?.content)).filter(|it| !it.is_empty())
}

/// A first line such as `15` or `12 15`. Programs put a size there, or a number of
/// words, in no fixed order, so it is only a label.
pub(super) fn numeric_heading(source: &Source) -> Option<Span> {
    let text = source.text;
    let mut lines = filled_lines(source);
    let first = lines.next()?;
    let fits = |token: Span| token.of(text).parse::<u16>().is_ok();
    let mut tokens = first.tokens(text, is_separator);
    let is_heading = tokens.by_ref().take(MAX_SIZE_NUMBERS).all(fits) && tokens.next().is_none();
    let next = lines.next().filter(|_| is_heading)?;
    let width = |line| RawRow::of(text, line).map(|row| row.cells.len());
    (!has_digit(text, next) && width(first) != width(next)).then_some(first)
}

/// The numbers of a line that has nothing else, and no more of them than a size and a count.
pub(super) fn numbers(text: &str, line: Span) -> Option<Vec<usize>> {
    let tokens = line.tokens(text, is_separator).take(MAX_SIZE_NUMBERS + 2);
    let numbers: Vec<usize> = tokens.map(|it| it.of(text).parse().ok()).collect::<Option<_>>()?;
    (1..=MAX_SIZE_NUMBERS + 1).contains(&numbers.len()).then_some(numbers)
}

/// The numbers on the lines that a section starts with, which may give the grid's size.
pub(super) fn leading_numbers(source: &Source) -> Vec<usize> {
    let numbers = filled_lines(source).map_while(|it| numbers(source.text, it));
    numbers.flatten().take(MAX_SIZE_NUMBERS + 1).collect()
}

/// Whether a line tells the solver what to do, as "Words can go N, E and SE" does.
pub(super) fn is_instruction(line: &str) -> bool {
    let words = || line.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty());
    let clause = || line.split([',', ';']).next().unwrap_or(line).split_whitespace();
    let bare = || clause().map(|word| word.trim_end_matches(['.', ':', '!']));
    let has =
        |known: &[&str]| bare().any(|it| known.iter().any(|word| it.eq_ignore_ascii_case(word)));
    line.len() <= LONGEST_INSTRUCTION
        && words().nth(MIN_INSTRUCTION_WORDS - 1).is_some()
        && has(&["words"])
        && has(&INSTRUCTION_VERBS)
}

/// Whether a line belongs to the page and not to the puzzle: an address, a copyright, a page number,
/// or text that is set into a rule.
pub(super) fn is_page_furniture(line: &str) -> bool {
    if is_plain_word(line) {
        return false;
    }
    let is_stroke = |c: char| is_rule(c) || "_*".contains(c);
    let are_strokes = |end: &mut dyn Iterator<Item = char>| {
        end.filter(|&c| c != ' ').take_while(|&c| is_stroke(c)).nth(MIN_STROKES - 1).is_some()
    };
    let lower = line.to_lowercase();
    let is_page_number = lower.strip_prefix("page ").is_some_and(|rest| {
        rest.split([' ', '/']).all(|it| it == "of" || it.bytes().all(|it| it.is_ascii_digit()))
    });
    let is_list = line.split(separates_entries).nth(MAX_CLAUSES).is_some();
    is_page_number
        || are_strokes(&mut line.chars()) && are_strokes(&mut line.chars().rev())
        || !is_list && ["://", "www.", "©"].iter().any(|sign| lower.contains(sign))
}

/// Whether a label and its value say which way words run, as `Words can go: N, E` does.
pub(super) fn lists_directions(label: &str, value: &str) -> bool {
    let mut names = value.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty());
    !value.trim().is_empty()
        && label.split_whitespace().any(|word| matches!(word.to_lowercase().as_str(), "go" | "run"))
        && names.all(|name| name == "and" || Directions::is_name(name))
}

/// Whether a line is for another program: the fence around a block of code in Markdown, or the
/// line that tells a spreadsheet its delimiter.
pub(super) fn is_markup(line: &str) -> bool {
    let language = line.strip_prefix("```").or(line.strip_prefix("~~~"));
    line == "sep="
        || line != "~~~"
            && language.is_some_and(|it| it.chars().all(|c| c.is_alphanumeric() || c == '`'))
}

pub(super) fn stray_heading(line: Span) -> Diagnostic {
    let message = "this line is read as a heading, not as a row or a word; \
                   start it with `title:` or `words:` to say what it is";
    let fixes = ["title", "words"].map(|name| {
        let edit = Edit::new(Span::point(line.start()), format!("{name}: "));
        Fix::new(format!("Start the line with `{name}:`"), vec![edit])
    });
    Diagnostic::new(Code::Ambiguous, line, message).with_fixes(fixes)
}
