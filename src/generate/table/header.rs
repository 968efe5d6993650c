//! What each column of a table holds.

use std::collections::BTreeMap;

use super::sheet::Row;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Column {
    Theme,
    Word,
    /// Its words run on into any columns beside it that have no name.
    Words,
    Clue,
    /// It has the name of a directive, and gives that its value.
    Directive(&'static str),
    Unknown,
    Unnamed,
}

/// In English, Spanish, French, German, Italian and Portuguese.
const NAMES: [(Column, &str); 3] = [
    (
        Column::Theme,
        "theme title topic category puzzle tema título titulo thème titre thema titel titolo",
    ),
    (
        Column::Word,
        "word answer term vocabulary palabra respuesta mot réponse wort wörter antwort parola parole \
         risposta palavra resposta",
    ),
    (
        Column::Clue,
        "clue hint definition meaning question pista definición indice définition hinweis hinweise \
         indizio definizione dica definição",
    ),
];
const DIRECTIVES: [&str; 10] = [
    "alphabet",
    "author",
    "difficulty",
    "directions",
    "instructions",
    "message",
    "rules",
    "shape",
    "size",
    "spangram",
];

impl Column {
    /// `Word 3`, `Words` and `Word list` all name words, and so does `Spelling word`.
    fn named(name: &str) -> Column {
        const LONGEST: usize = 2;
        let name = name.to_lowercase();
        let parts =
            Vec::from_iter(name.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty()));
        let known = |part: &&str| {
            let is_it = |name: &str| *part == name || part.strip_suffix('s') == Some(name);
            let listed = NAMES.iter().find(|(_, names)| names.split(' ').any(is_it)).map(|it| it.0);
            let is_plural = name.ends_with('s')
                || ["list", "wörter", "parole"].iter().any(|it| name.contains(it));
            let listed =
                listed.map(|it| if it == Column::Word && is_plural { Column::Words } else { it });
            listed.or(DIRECTIVES.into_iter().find(|it| is_it(it)).map(Column::Directive))
        };
        let is_about_other = |last: &&str| ["number", "no", "id", "count", "length"].contains(last);
        let is_name = parts.len() <= LONGEST
            && !name.contains(':')
            && !parts.last().is_some_and(is_about_other);
        parts.iter().rev().find_map(known).filter(|_| is_name).unwrap_or(Column::Unknown)
    }
}

pub(super) struct Header(BTreeMap<usize, Column>);

impl Header {
    /// None unless it names a column of words, and at least half of its names are known.
    pub(super) fn of(row: &Row) -> Option<Header> {
        let columns = row.cells.iter().map(|&(column, name)| (column, Column::named(name)));
        let header = Header(columns.collect());
        let is_known = header.count(Column::Unknown) * 2 <= row.cells.len();
        (header.count(Column::Word) + header.count(Column::Words) > 0 && is_known).then_some(header)
    }

    /// For rows that are a title in this column, and then its words.
    pub(super) fn title_and_words(first: usize) -> Header {
        Header([(first, Column::Theme), (first + 1, Column::Words)].into())
    }

    pub(super) fn only_words() -> Header {
        Header([(0, Column::Words)].into())
    }

    /// A list may well start with the word WORD, but hardly with THEME or CLUE beside it.
    pub(super) fn is_sure(&self) -> bool {
        self.count(Column::Theme) + self.count(Column::Clue) > 0
    }

    pub(super) fn count(&self, kind: Column) -> usize {
        self.0.values().filter(|&&it| it == kind).count()
    }

    pub(super) fn column(&self, index: usize) -> Column {
        match self.0.range(..=index).next_back() {
            Some((_, Column::Words)) => Column::Word,
            Some((&named, &column)) if named == index => column,
            _ => Column::Unnamed,
        }
    }
}
