//! Answer keys: words that come with their place, and a second grid that shows the solution.

use base::Pos;
use rustc_hash::FxHashSet;
use syntax::Span;

use super::block::{Block, GridEvidence};
use super::labels::has_digit;
use super::parts::Parts;
use crate::Directions;

const HEADINGS: [&str; 6] = ["answerkey", "answers", "answer", "key", "solution", "solutions"];
/// Small words that stand between the numbers of a place.
const PLACE_WORDS: [&str; 12] =
    ["at", "from", "to", "row", "col", "column", "x", "y", "start", "starts", "end", "direction"];
/// No coordinate has more digits, and years do.
const MAX_DIGITS: usize = 3;
/// A start and an end make a place even without a direction or a comma.
const NUMBERS_OF_TWO_CELLS: usize = 4;
/// A longer line is no key, which bounds the memory for its tokens.
const LONGEST_LINE: usize = 100_000;

fn is_heading(label: &str) -> bool {
    let letters = || label.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
    HEADINGS.iter().any(|heading| letters().eq(heading.chars()))
}

/// Whether a line such as `Answer key: CAT E @ (1, 2), …` starts a paragraph of places.
pub(super) fn starts_paragraph(line: &str) -> bool {
    let Some((label, rest)) = line.split_once(':') else { return false };
    let mut numbers = rest.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
    is_heading(label) && numbers.nth(1).is_some()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token {
    Number,
    Cell,
    Direction,
    PlaceWord,
    Word,
}

fn classify(token: &str) -> Token {
    if token.len() <= MAX_DIGITS && token.bytes().all(|byte| byte.is_ascii_digit()) {
        Token::Number
    } else if Pos::parse(token).is_some() {
        Token::Cell
    } else if Directions::is_name(token) {
        Token::Direction
    } else if PLACE_WORDS.iter().any(|word| word.eq_ignore_ascii_case(token)) {
        Token::PlaceWord
    } else {
        Token::Word
    }
}

/// The words of a line on which each is followed by its place, as in `CAT 1 1 e e` or
/// `CAT E @ (1, 2), DOG S @ (3, 1)`. Any other line has none.
pub(super) fn located_words(text: &str, line: Span) -> Option<Vec<Span>> {
    if line.len() > LONGEST_LINE || !has_digit(text, line) {
        return None;
    }
    let tokens = line.tokens(text, |c| !c.is_alphanumeric() && c != '\'');
    let tokens: Vec<(Span, Token)> = tokens.map(|it| (it, classify(it.of(text)))).collect();
    let last_number = tokens.iter().rposition(|it| matches!(it.1, Token::Number | Token::Cell))?;
    let mut at = usize::from(tokens[0].1 == Token::Number);
    let mut words = Vec::new();
    while at < tokens.len() {
        // The first token is the word even if it is a direction, as NORTH is.
        let end = (at + 1..tokens.len()).find(|&index| tokens[index].1 != Token::Word)?;
        let starts_next = |&index: &usize| {
            let (before, (token, kind)) = (tokens[index - 1].0, tokens[index]);
            let follows_item = text[before.end()..token.start()].contains("),");
            kind == Token::Word || follows_item && kind != Token::Number && index < last_number
        };
        let next = (end + 1..tokens.len()).find(starts_next).unwrap_or(tokens.len());
        if tokens[at].1 == Token::Number || !is_place(text, &tokens[end..next]) {
            return None;
        }
        words.push(tokens[at].0.cover(tokens[end - 1].0));
        at = next;
    }
    (!words.is_empty()).then_some(words)
}

fn is_place(text: &str, tokens: &[(Span, Token)]) -> bool {
    let count = |kind| tokens.iter().filter(|token| token.1 == kind).count();
    let plain: Vec<_> = tokens.iter().filter(|token| token.1 != Token::PlaceWord).collect();
    let pair = plain.windows(2).find(|pair| pair.iter().all(|token| token.1 == Token::Number));
    let is_sure = |pair: &[&(Span, Token)]| {
        text[pair[0].0.end()..pair[1].0.start()].contains(',')
            || count(Token::Direction) + count(Token::PlaceWord) > 0
            || count(Token::Number) >= NUMBERS_OF_TWO_CELLS
    };
    count(Token::Cell) > 0 || pair.is_some_and(is_sure)
}

/// Whether `copy` is the grid again, with marks in place of some of its letters.
fn shows_answers(text: &str, grid: &Block, copy: &Block) -> bool {
    let is_letter = |cell: &Span| cell.of(text).contains(char::is_alphanumeric);
    let agrees = |(a, b): (&Span, &Span)| !is_letter(b) || a.of(text) == b.of(text);
    let is_alike = grid.lines.len() == copy.lines.len()
        && grid.cells().count() == copy.cells().count()
        && grid.cells().zip(copy.cells()).all(agrees);
    let letters = |block: &Block| block.cells().filter(|it| is_letter(it)).count();
    is_alike && (1..letters(grid)).contains(&letters(copy))
}

/// A key has marks or numbers, or else a heading.
fn may_have_key(text: &str, blocks: &[Block], parts: &Parts) -> bool {
    let ends = blocks.iter().flat_map(|block| [block.lines.first(), block.lines.last()]);
    let mut headings = ends.flatten().map(|line| line.code).chain(parts.headings.iter().copied());
    !blocks.iter().all(|block| block.is_plain(text)) || headings.any(|it| is_heading(it.of(text)))
}

/// Takes out the heading of a key, and a solution grid below it. Words with their places stay.
pub(super) fn remove(text: &str, blocks: &mut Vec<Block>, parts: &mut Parts) {
    if !may_have_key(text, blocks, parts) {
        return;
    }
    let mut sizes = FxHashSet::default();
    let mut removed = FxHashSet::default();
    let (mut line_above, mut grid_above) = (None, None);
    for block in blocks.iter() {
        let first = block.lines[0].code;
        let with_colon = parts.headings[..parts.headings.partition_point(|&it| it < first)].last();
        let above = line_above.max(with_colon.copied());
        line_above = block.lines.last().map(|line| line.code);
        let is_first = block.lines.len() > 1 && is_heading(first.of(text));
        let heading =
            if is_first { Some(first) } else { above.filter(|it| is_heading(it.of(text))) };
        let body = &block.lines[usize::from(is_first)..];
        let is_grid =
            block.evidence(text) >= GridEvidence::MostlyEven && !block.is_mostly_english(text);
        let size = (body.len(), block.width(), block.is_separated());
        match heading {
            Some(heading) if located_words(text, body[0].code).is_some() => {
                removed.insert(heading);
            }
            Some(heading) if is_grid && sizes.contains(&size) => {
                removed.extend(body.iter().map(|line| line.code).chain([heading]));
            }
            None if grid_above.is_some_and(|grid| shows_answers(text, grid, block)) => {
                removed.extend(body.iter().map(|line| line.code));
            }
            _ if is_grid => {
                grid_above = Some(block);
                // A title may touch the grid, so the solution can have a line less.
                sizes.extend([size, (size.0 - 1, size.1, size.2)]);
            }
            _ => {}
        }
    }
    if !removed.is_empty() {
        parts.headings.retain(|heading| !removed.contains(heading));
        blocks.retain_mut(|block| {
            block.lines.retain(|line| !removed.contains(&line.code));
            !block.lines.is_empty()
        });
    }
}
