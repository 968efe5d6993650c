//! `instructions:`, whose text goes on over the indented lines below it.

use super::{Directive, Keyword, Span, is_space, raw_lines};

pub(super) const KEYWORD: &str = "instructions";
/// In words.
const LONGEST_LABEL: usize = 2;

/// Whether an indented line is more of the text. A grid or a list may be indented too, and keeps its
/// meaning.
fn continues(line: &str, keywords: &'static [Keyword]) -> bool {
    let text = line.trim_matches(is_space);
    let is_word = |piece: &&str| piece.chars().filter(|c| c.is_alphabetic()).count() > 1;
    let words = text.split_whitespace().filter(is_word).count();
    let ends_sentence = text.ends_with(['.', '!', '?', ':', ')', '。', '_']);
    let is_prose = words > 1 || words == 1 && ends_sentence;
    // A puzzle on one line has a short label at most, and some givens.
    let cells = text.chars().filter(|&c| c.is_ascii_digit() || c == '.').count();
    let may_be_puzzle = words <= LONGEST_LABEL
        && text.contains(|c: char| c.is_ascii_digit())
        && cells >= text.chars().filter(|c| c.is_alphabetic()).count();
    line.starts_with(is_space)
        && !may_be_puzzle
        && is_prose
        && text.chars().any(|c| c.is_alphabetic() && !c.is_uppercase() && c != 'x')
        && !text.starts_with(['#', '/', '['])
        && Directive::parse(line, Span::whole(line), keywords).is_none_or(|it| it.keyword.is_none())
}

/// The lines of `below` that continue the directive.
pub(super) fn block(text: &str, below: Span, keywords: &'static [Keyword]) -> Option<Span> {
    let lines = raw_lines(text, below).map(|(line, _)| line);
    lines.take_while(|&line| continues(line.of(text), keywords)).reduce(Span::cover)
}

/// The text of the directive, with a line break where the file has one.
pub(super) fn text(text: &str, directive: &Directive) -> String {
    let lines = raw_lines(text, directive.block).map(|(line, _)| line.trim(text));
    let lines = [directive.value].into_iter().chain(lines).filter(|line| !line.is_empty());
    Vec::from_iter(lines.map(|line| line.of(text))).join("\n")
}

/// Writes the directive. A line that would not be read as more of the text joins the one before it.
pub fn directive(lines: impl Iterator<Item = String>, keywords: &'static [Keyword]) -> String {
    let mut written = format!("{KEYWORD}:");
    for (index, line) in lines.filter(|line| !line.trim().is_empty()).enumerate() {
        let indented = format!("  {}", line.trim());
        if index > 0 && continues(&indented, keywords) {
            written += &format!("\n{indented}");
        } else {
            written += &indented[1..];
        }
    }
    written + "\n"
}
