//! Text to the right of a frame, such as a game in a terminal shows beside its grid.

use syntax::cells::{is_bar, is_rule};
use syntax::{Item, Line, Span, is_space};

/// No frame is narrower, in characters.
const NARROWEST: usize = 7;

/// Each line without what stands beyond the right edge of its frame.
pub(super) fn trim<'a>(
    text: &str,
    items: impl Iterator<Item = Item<'a>>,
) -> impl Iterator<Item = Item<'a>> {
    // The width of the frame that the last line was in.
    let mut width = None;
    items.map(move |item| {
        let Some(line) = item.line().filter(|it| it.content.of(text).starts_with(is_rule)) else {
            width = None;
            return item;
        };
        let chars = || line.content.chars(text);
        let level = chars().take_while(|&(_, c)| is_rule(c)).count();
        if level >= NARROWEST {
            width = Some(level);
        }
        match width.and_then(|width| chars().nth(width - 1)) {
            Some((edge, c)) if is_rule(c) && is_note(&text[edge.end()..line.content.end()]) => {
                Item::Line(Line::new(text, Span::new(line.whole.start(), edge.end())))
            }
            _ => item,
        }
    })
}

/// More cells, or a second frame, would have bars or no words.
fn is_note(beyond: &str) -> bool {
    let is_word =
        |piece: &str| piece.chars().filter(|&c| c.is_alphabetic() && c != 'x').count() > 1;
    beyond.starts_with(is_space)
        && !beyond.contains(is_bar)
        && (beyond.starts_with("  ") || beyond.split_whitespace().any(is_word))
        && !beyond.chars().all(|c| is_space(c) || is_rule(c))
}
