//! Common kinds of puzzle that `rules:` can name. They are written in the language itself.

use base::Phrase;

pub struct Genre {
    pub keyword: &'static str,
    /// The sentence for paper.
    pub summary: &'static str,
    pub text: &'static str,
    /// The layer in which a cell has a further digit, of which the families know nothing.
    pub(crate) second_digit: Option<&'static str>,
}

pub static GENRES: [Genre; 4] = [
    Genre {
        keyword: "yin-yang",
        summary: "Shade some cells, so that the shaded cells are all joined by their edges, and so are the others. No 2 by 2 square is all shaded or all unshaded.",
        text: "\
layer shaded: 0-1
require: connected(c for c in grid if shaded(c))
  and connected(c for c in grid if not shaded(c))
  and all(0 < sum(shaded(c) for c in s) < 4 for s in squares)
",
        second_digit: None,
    },
    Genre {
        keyword: "doublers",
        summary: "One cell in each row, column and box is a doubler, and each digit is in exactly one doubler. For the clues, a doubler is worth twice its digit.",
        text: "\
layer doubled: 0-1
draw doubled: circles colour=crimson
require: all(sum(doubled(c) for c in unit) == 1 for unit in rows + columns + boxes)
  and all(sum(doubled(c) for c in grid if c == d) == 1 for d in numbers)
value c: 2 * c if doubled(c) else c
",
        second_digit: None,
    },
    Genre {
        keyword: "negators",
        summary: "One cell in each row, column and box is a negator, and each digit is in exactly one negator. For the clues, a negator is worth minus its digit.",
        text: "\
layer negated: 0-1
draw negated: diamonds colour=royalblue
require: all(sum(negated(c) for c in unit) == 1 for unit in rows + columns + boxes)
  and all(sum(negated(c) for c in grid if c == d) == 1 for d in numbers)
value c: -c if negated(c) else c
",
        second_digit: None,
    },
    Genre {
        keyword: "schrodinger",
        summary: "Each row, column and box contains every digit once, so one of its cells has two digits. For the clues, that cell is worth their sum.",
        text: "\
numbers: 0-size
layer twin: -1, numbers  # the smaller second digit, or -1
require: all(twin(c) < c for c in grid) and all(
  sum(c == d or twin(c) == d for c in unit) == 1
  for unit in rows + columns + boxes for d in numbers
) and all(
  sum(c == d or twin(c) == d for c in cells) <= 1
  for cells in every(cage) for d in numbers
)
value c: c + twin(c) if twin(c) >= 0 else c
",
        second_digit: Some("twin"),
    },
];

/// A sentence of the setter's stays as it is, but that of a genre can be translated.
pub(super) fn phrase(sentence: &str) -> Phrase {
    let genre = GENRES.iter().find(|genre| genre.summary == sentence);
    genre.map_or_else(|| Phrase::verbatim(sentence), |genre| Phrase::new(genre.summary))
}
