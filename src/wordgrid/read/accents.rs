//! The value of `accents:`, such as `ignore except Ñ` or `Ä=AE, Ö=OE`.

use base::prose;
use syntax::{Diagnostic, Directive, Parsed, Span, is_space};

use crate::Letters;
use crate::letters::{Accents, SHARP_S};

/// No alphabet needs more, and each letter of the file is compared with each.
const MAX_EXCEPTIONS: usize = 200;
const LONGEST_SPELLING: usize = 3;
const USAGE: &str = "write `count`, `ignore`, `ignore except Ñ` or a spelling such as `Ä=AE`";

#[derive(Clone, Copy)]
enum Name {
    Count,
    Ignore,
    Except,
}

const NAMES: [(&str, Name); 3] =
    [("count", Name::Count), ("ignore", Name::Ignore), ("except", Name::Except)];

pub(super) fn read(text: &str, directive: &Directive) -> Parsed<Accents> {
    let is_gap = |c: char| is_space(c) || ",;=".contains(c);
    let mut words = directive.value.tokens(text, is_gap).peekable();
    let (mut are_ignored, mut is_after_except) = (None, false);
    let mut exceptions: Vec<(char, Letters)> = Vec::new();
    while let Some(word) = words.next() {
        let is_assigned = |next: &Span| text[word.end()..next.start()].contains('=');
        let spelling = words.next_if(is_assigned);
        if spelling.is_some() || is_after_except && !word.of(text).eq_ignore_ascii_case("and") {
            let Some(exception) = exception(text, word, spelling.unwrap_or(word))? else {
                continue;
            };
            if exceptions.iter().any(|known| known.0 == exception.0 && *known != exception) {
                return Err(mistake(text, word, "already has another spelling"));
            }
            exceptions.push(exception);
        } else if !is_after_except {
            match (Directive::choose(text, word, "a way to treat accents", &NAMES)?, are_ignored) {
                (Name::Count, None) => are_ignored = Some(false),
                (Name::Ignore, None) => are_ignored = Some(true),
                (Name::Except, Some(true)) if words.peek().is_some() => is_after_except = true,
                _ => return Err(directive.error(USAGE)),
            }
        }
        if exceptions.len() > MAX_EXCEPTIONS {
            return Err(directive.error("`accents:` can name at most 200 letters"));
        }
    }
    if directive.value.tokens(text, is_gap).next().is_none() {
        return Err(directive.error(USAGE));
    }
    Ok(Accents { are_ignored: are_ignored == Some(true), exceptions })
}

/// None for `ß=SS`, which holds anyway.
fn exception(text: &str, letter: Span, spelling: Span) -> Parsed<Option<(char, Letters)>> {
    let [from, to] = [letter, spelling].map(|span| Accents::COUNT.fold(span.of(text)));
    let is_sharp_s = |span: Span| span.of(text).strip_prefix(SHARP_S) == Some("");
    let is_spelling =
        (1..=LONGEST_SPELLING).contains(&to.len()) && to.iter().all(|c| c.is_alphabetic());
    match from[..] {
        _ if is_sharp_s(letter) && is_sharp_s(spelling) => Ok(Some(('ß', vec!['ß']))),
        _ if letter != spelling && from == to => Ok(None),
        [from] if !from.is_ascii() && is_spelling => Ok(Some((from, to))),
        [from] if !from.is_ascii() => {
            Err(mistake(text, spelling, "is not a spelling of one to three letters"))
        }
        _ => Err(mistake(text, letter, "is not a single letter with an accent")),
    }
}

fn mistake(text: &str, word: Span, what: &str) -> Diagnostic {
    let message = format!("`{}` {what}", prose::excerpt(word.of(text)));
    Diagnostic::bad_directive(word, message)
}
