//! `clues:`, below which each line is a word, a colon and the clue that is printed in its place.

use base::prose;
use syntax::{Code, Diagnostic, Directive, Edit, Fix, Line, Source, Span, line_around};

use super::entries::Entry;
use super::keywords::keywords;
use super::list::{ListReader, SAMPLE_WORDS, is_note};
use super::parts::ListLine;
use super::raw_row::is_plain_word;
use super::spacing::is_linking_word;

pub(super) const KEYWORD: &str = "clues";
/// What people put between a word and its clue.
const MARKS: [&str; 7] = [":", "：", "- ", "– ", "— ", "= ", "\t"];
/// In a list that does not say that it has clues, these suggest them too.
const HINTS: [&str; 3] = ["(", ",", "  "];
/// Fewer lines of a word and a phrase may well be so by chance.
const MIN_SEPARATED: usize = 3;

#[derive(Clone, Copy)]
struct Pair {
    word: Span,
    mark: &'static str,
    clue: Span,
}

impl Pair {
    /// Cuts the line at the first of the marks that is not between quotes. A clue is text, in which
    /// `#` starts no comment.
    fn of(text: &str, line: Line, marks: &[&'static str]) -> Option<Pair> {
        let (content, mut is_quoted, mut letters) = (line.content.of(text), false, 0);
        content.char_indices().find_map(|(at, c)| {
            is_quoted ^= matches!(c, '"' | '“' | '”');
            letters += usize::from(c.is_alphabetic());
            // After a number or one letter, any other mark ends a bullet or a cell.
            let may_cut = !is_quoted && (letters > 1 || matches!(c, ':' | '：'));
            let &mark = marks.iter().find(|&mark| may_cut && content[at..].starts_with(mark))?;
            let word = Span::at(line.content.start(), at);
            let start = word.end() + if mark == "(" { 0 } else { mark.len() };
            let clue = Span::new(start, line.whole.end());
            Some(Pair { word: word.trim(text), mark, clue: clue.trim(text) })
        })
    }

    /// Whether the list's reader takes its halves for two entries.
    fn is_separated(&self) -> bool {
        [",", "\t", "  "].contains(&self.mark)
    }

    /// Whether it is one word and then a phrase, and so less likely two entries.
    fn is_lopsided(&self, text: &str) -> bool {
        let clue = self.clue.of(text);
        let is_one_phrase = !clue.starts_with('"') && !clue.contains(self.mark);
        self.word.of(text).split_whitespace().count() == 1 && is_one_phrase && is_sentence(clue)
    }
}

/// Capitals say that the word is meant, since nobody writes a directive so.
fn names_directive(word: &str) -> bool {
    word.contains(char::is_lowercase)
        && keywords().iter().any(|keyword| keyword.name.eq_ignore_ascii_case(word))
}

/// The lines of `below` that may be clues. A blank line ends them if a directive or a grid follows.
fn clue_lines(text: &str, below: Span) -> impl Iterator<Item = (Line, Option<Pair>)> {
    let mut is_after_gap = false;
    let lines = syntax::lines(text, below).filter_map(move |line| {
        if line.content.is_empty() {
            is_after_gap |= line.code == line.whole;
            return None;
        }
        Some((line, std::mem::take(&mut is_after_gap)))
    });
    lines.map_while(|(line, is_after_gap)| {
        let pair = Pair::of(text, line, &MARKS);
        let is_end = pair.map_or(is_after_gap, |Pair { word, clue, .. }| {
            names_directive(word.of(text)) && (is_after_gap || clue.is_empty())
        });
        (!is_end).then_some((line, pair))
    })
}

/// Without a clue below it, the line is a heading like any other.
pub(super) fn claims(text: &str, argument: Span, value: Span) -> bool {
    let below = syntax::raw_lines(text, Span::new(value.end(), text.len())).next();
    let first = below.and_then(|(_, next)| clue_lines(text, Span::new(next, text.len())).next());
    argument.is_empty() && value.is_empty() && first.is_some_and(|(_, pair)| pair.is_some())
}

pub(super) fn block(text: &str, below: Span) -> Option<Span> {
    let clues = clue_lines(text, below).filter(|(_, pair)| pair.is_some());
    clues.map(|(line, _)| line.whole).reduce(Span::cover)
}

/// The lines below these directives, as lines of the list.
pub(super) fn lines<'a>(
    text: &str,
    directives: impl IntoIterator<Item = &'a Directive>,
) -> Vec<ListLine> {
    let blocks = directives.into_iter().filter(|it| it.is(KEYWORD)).map(|it| it.block);
    let list_line = |(line, pair): (Line, Option<Pair>)| match pair {
        Some(Pair { word, clue, .. }) => ListLine { clue: Some(clue), ..ListLine::plain(word) },
        None => ListLine::plain(line.content),
    };
    blocks.flat_map(|block| clue_lines(text, block)).map(list_line).collect()
}

/// The line of an entry with a clue. `rest` is what follows the word, such as its count.
pub fn clue_line(word: &str, rest: &str, clue: &str) -> String {
    let is_cut = MARKS.iter().any(|mark| word.contains(mark)) || word.contains('"');
    let word = if is_cut { format!("\"{}\"", word.replace('"', "'")) } else { word.to_owned() };
    let bullet = if names_directive(&word) { "- " } else { "" };
    format!("{bullet}{word}{rest}: {clue}")
}

/// What is wrong with the entries of a section that has clues.
pub(super) fn problems(source: &Source, entries: &[Entry]) -> Vec<Diagnostic> {
    let text = source.text;
    let is_marker = |it: &&Directive| it.is(KEYWORD) || it.is("words");
    let markers = Vec::from_iter(source.directives.iter().filter(is_marker));
    let has_clues = markers.iter().any(|marker| marker.is(KEYWORD));
    let needs_clue = |entry: &&Entry| {
        let above = markers.partition_point(|marker| marker.name < entry.span);
        has_clues && markers[..above].last().is_none_or(|marker| marker.is(KEYWORD))
    };
    let problem = |entry: &Entry| {
        if entry.clue.is_none_or(|clue| clue.is_empty()) {
            let message = "this word has no clue, so it would be printed as it is; write a colon \
                           and the clue on its line, list it under `words:`, or make it the `title:`";
            return Some(Diagnostic::new(Code::MissingClue, entry.span, message));
        }
        names_directive(entry.item.of(text)).then(|| word_or_directive(text, entry.item))
    };
    entries.iter().filter(needs_clue).filter_map(problem).take(syntax::MAX_REPORTED).collect()
}

fn word_or_directive(text: &str, word: Span) -> Diagnostic {
    let message = format!(
        "this is read as a clue for the word `{}`; start the line with `- ` if it is one, or put a \
         blank line above it if it is a directive",
        word.of(text)
    );
    let bullet = Fix::new("Keep it as a word", vec![Edit::new(Span::point(word.start()), "- ")]);
    let gap = Fix::insert_above("Make it a directive", text, word, "");
    Diagnostic::new(Code::Ambiguous, word, message).with_fixes([bullet, gap])
}

/// Says so if `clues:` is only a heading, above lines that are still to be hidden.
pub(super) fn unread(reader: &ListReader, headings: &[Span]) -> Option<Diagnostic> {
    let is_meant = |heading: &&Span| heading.of(reader.text).eq_ignore_ascii_case("clues:");
    let &heading = headings.iter().find(is_meant).filter(|_| reader.is_open())?;
    let message = "each line below this needs a word, a colon and a clue, as in `cow: It says moo`";
    Some(Diagnostic::new(Code::MissingClue, heading, message))
}

/// Says so if lines look like clues, and nothing marks them as such. Most would be hidden whole.
pub(super) fn unmarked(reader: &ListReader, list: &[ListLine]) -> Option<Diagnostic> {
    let (source, text) = (reader.source, reader.text);
    let own = list.iter().filter(|line| source.span.contains(line.span));
    let mut lines = Vec::from_iter(own.map(|line| line.span));
    if list.is_empty() {
        let ignored =
            source.directives.iter().filter(|it| it.keyword.is_none() && !is_note(text, it));
        lines.extend(ignored.map(|it| Line::new(text, line_around(text, it.name)).content));
    }
    let marks = [&MARKS[..], &HINTS].concat();
    let has_letters = |span: Span| span.of(text).contains(char::is_alphabetic);
    let phrases = lines.iter().filter(|line| !is_plain_word(line.of(text)));
    let pairs = phrases.filter_map(|&line| Pair::of(text, Line::new(text, line), &marks));
    let mut pairs = Vec::from_iter(pairs.filter(|it| has_letters(it.word) && has_letters(it.clue)));
    pairs.retain(|it| !it.is_separated() || it.is_lopsided(text));

    let fewest = if pairs.iter().any(Pair::is_separated) { MIN_SEPARATED } else { 2 };
    let are_most = pairs.len() >= fewest && pairs.len() * 2 > lines.len();
    let is_telling = |it: &Pair| MARKS.contains(&it.mark) && !it.is_separated();
    let is_likely = |it: &&Pair| {
        are_most || !list.is_empty() && is_telling(it) && is_sentence(it.clue.of(text))
    };
    let likely = Vec::from_iter(pairs.iter().filter(is_likely).take(SAMPLE_WORDS));
    let hidden = |it: &&Pair| if it.is_separated() { it.clue } else { it.word.cover(it.clue) };
    let spelt = reader.are_phrases(&Vec::from_iter(likely.iter().map(hidden)));
    let words = reader.are_phrases(&Vec::from_iter(likely.iter().map(|it| it.word)));
    let first = (0..likely.len()).find(|&at| !spelt[at] && (words[at] || reader.is_open()))?;
    let Pair { word, clue, .. } = *likely[first];

    let message = format!(
        "this looks like a word and its clue; put `clues:` above the list to hide only `{}`, or put \
         all that is to be hidden in quotes",
        prose::excerpt(word.of(text))
    );
    let heading = source.directives.iter().rfind(|it| it.is("words") && it.name < pairs[0].word);
    let mut edits = vec![match heading.filter(|it| it.value.is_empty()) {
        Some(heading) => Edit::new(heading.name.cover(heading.argument), KEYWORD),
        None => Edit::insert_above(text, pairs[0].word.start(), "clues:"),
    }];
    edits.extend(pairs.iter().map(|it| Edit::new(Span::new(it.word.end(), it.clue.start()), ": ")));
    let fix = Fix::new("Read the list as clues", edits);
    Some(Diagnostic::new(Code::UnmarkedClues, word.cover(clue), message).with_fixes([fix]))
}

/// The second half of a title has capitals, but for its linking words.
fn is_sentence(clue: &str) -> bool {
    let is_plain = |word: &str| word.starts_with(char::is_lowercase) && !is_linking_word(word);
    clue.split_whitespace().count() > 1 && clue.split_whitespace().any(is_plain)
}
