//! Words for a solver, kept in parts so that they can be translated.

use std::fmt::{self, Display};

/// It is displayed in English.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Phrase {
    /// An author's own words, a number or a name.
    Verbatim(String),
    /// English in which `{0}`, `{1}` and so on stand for the parts.
    Template(&'static str, Vec<Phrase>),
    /// Parts with this punctuation between them.
    Series(&'static str, Vec<Phrase>),
}

impl Phrase {
    pub fn new(english: &'static str) -> Phrase {
        Phrase::Template(english, Vec::new())
    }

    pub fn with<const N: usize>(english: &'static str, parts: [Phrase; N]) -> Phrase {
        Phrase::Template(english, parts.into())
    }

    pub fn verbatim(text: impl Display) -> Phrase {
        Phrase::Verbatim(text.to_string())
    }

    /// "a, b and c"
    pub fn and(items: impl IntoIterator<Item = Phrase>) -> Phrase {
        Phrase::list("{0} and {1}", items.into_iter().collect())
    }

    /// "a, b or c"
    pub fn or(items: impl IntoIterator<Item = Phrase>) -> Phrase {
        Phrase::list("{0} or {1}", items.into_iter().collect())
    }

    fn list(conjunction: &'static str, mut items: Vec<Phrase>) -> Phrase {
        let last = (items.len() > 1).then(|| items.remove(items.len() - 1));
        let head = Phrase::Series(", ", items);
        match last {
            Some(last) => Phrase::with(conjunction, [head, last]),
            None => head,
        }
    }

    /// `translate` gives the template to use for an English one.
    pub fn render(&self, translate: &mut dyn FnMut(&'static str) -> &'static str) -> String {
        match self {
            Phrase::Verbatim(text) => text.clone(),
            Phrase::Series(separator, parts) => {
                Vec::from_iter(parts.iter().map(|part| part.render(translate))).join(separator)
            }
            Phrase::Template(english, parts) => {
                let mut pieces = translate(english).split(['{', '}']);
                let mut text = String::from_iter(pieces.next());
                while let Some(number) = pieces.next() {
                    let part = number.parse().ok().and_then(|index: usize| parts.get(index));
                    text.extend(part.map(|part| part.render(translate)));
                    text.extend(pieces.next());
                }
                text
            }
        }
    }
}

impl Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&mut |english| english))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_translation_may_reorder_the_parts_and_leaves_an_authors_words_alone() {
        let phrase = Phrase::and(["{1}", "b", "c"].map(Phrase::verbatim));
        assert_eq!(phrase.to_string(), "{1}, b and c");
        assert_eq!(phrase.render(&mut |_| "{1} nach {0}"), "c nach {1}, b");
        assert_eq!(Phrase::or([Phrase::new("up")]).to_string(), "up");
    }
}
