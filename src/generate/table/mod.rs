//! From a spreadsheet to the text of its word lists.

mod header;
mod sheet;

use std::collections::BTreeSet;

use base::prose;
use ide::{Document, Language};
use rustc_hash::FxHashMap;
use syntax::{Line, Span};
use wordgrid::read::clue_line;

use self::header::{Column, Header};
use self::sheet::{Row, Sheet};

/// Where a table without a header has its titles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Themes {
    Rows,
    Columns,
    /// Every cell is a word of one list.
    None,
}

impl Themes {
    pub const NAMES: [(&'static str, Themes); 3] =
        [("rows", Themes::Rows), ("columns", Themes::Columns), ("none", Themes::None)];
}

#[derive(Default)]
pub(crate) struct Lists {
    pub(crate) text: String,
    /// What was passed over.
    pub(crate) notes: Vec<String>,
}

impl Lists {
    pub(crate) fn of_file(
        name: &str,
        bytes: Vec<u8>,
        themes: Option<Themes>,
    ) -> Result<Lists, String> {
        // An archive, or an old Office file.
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            return Lists::of_workbook(&bytes, themes);
        }
        let (text, encoding) = syntax::encoding::decode(bytes);
        let is_spreadsheet =
            [".csv", ".tsv"].iter().any(|it| name.to_ascii_lowercase().ends_with(it));
        let mut lists = Lists::of_text(text, is_spreadsheet, themes)?;
        lists.notes.extend(encoding.guess().map(|guess| guess.to_string()));
        Ok(lists)
    }

    /// A sheet's name is the title of its words, if there are several and they have no other.
    fn of_workbook(bytes: &[u8], themes: Option<Themes>) -> Result<Lists, String> {
        let (sheets, mut lists) = (Sheet::of_workbook(bytes)?, Lists::default());
        let is_alone = sheets.len() == 1;
        for mut sheet in sheets {
            sheet.name.take_if(|_| is_alone);
            let place = sheet.name.as_ref().map_or(String::new(), |name| format!("sheet {name}: "));
            lists.add(sheet, themes).map_err(|cause| place + &cause)?;
        }
        Ok(lists)
    }

    /// Text that is not a table stays as it is. `is_spreadsheet` says whether its name makes it one.
    fn of_text(
        text: String,
        is_spreadsheet: bool,
        themes: Option<Themes>,
    ) -> Result<Lists, String> {
        let is_declared = themes.is_some();
        let sheet = match Sheet::of_text(&text) {
            Err(cause) if is_declared || is_spreadsheet => return Err(cause),
            sheet => sheet.unwrap_or_default(),
        };
        let rows = sheet.rows();
        let is_table = match header(&rows) {
            Some((at, header)) => is_spreadsheet || at == 0 && header.is_sure(),
            None => is_spreadsheet && is_wide(&rows) && !has_directives(&text),
        };
        if !is_table && !is_declared {
            return Ok(Lists { text, notes: Vec::new() });
        }
        let mut lists = Lists::default();
        lists.add(sheet, themes).map(|()| lists)
    }

    fn add(&mut self, sheet: Sheet, themes: Option<Themes>) -> Result<(), String> {
        let is_turned = themes == Some(Themes::Columns);
        let sheet = if is_turned { sheet.transposed() } else { sheet };
        let (line, across) = if is_turned { ("column", "row") } else { ("row", "column") };
        let rows = sheet.rows();
        let first_column = rows.iter().map(|row| row.cells[0].0).min().unwrap_or(0);
        let (header, start) = match (themes, header(&rows)) {
            (Some(Themes::None), _) => (Header::only_words(), 0),
            (_, Some((_, header))) if header.count(Column::Theme) > 1 => {
                return Err("this sheet has several columns of themes; put the tables below each \
                            other under one header, or on sheets of their own"
                    .into());
            }
            (_, Some((at, header))) => {
                self.note_unread(&rows[..=at], &header);
                (header, at + 1)
            }
            (Some(_), None) => {
                check_single_block(&rows, first_column, (line, across))?;
                (Header::title_and_words(first_column), 0)
            }
            (None, None) if !is_wide(&rows) => (Header::only_words(), 0),
            (None, None) => {
                return Err(
                    "this table has no header such as Theme, Word, Clue; add one or, if it has no clues, say where \
                            its titles are with --themes rows, --themes columns or --themes none"
                        .into(),
                );
            }
        };
        let mut table = Table::default();
        for row in &rows[start..] {
            table.add(row, &header).map_err(|cause| format!("{line} {}: {cause}", row.number))?;
        }
        // Even an empty title keeps the words from being the defaults of the next list.
        let untitled = sheet.name.as_deref().or((table.themes.len() > 1).then_some(""));
        for theme in table.themes {
            self.text += &theme.text(untitled);
        }
        Ok(())
    }

    /// `rows` end with the header.
    fn note_unread(&mut self, rows: &[Row], header: &Header) {
        let Some((names, above)) = rows.split_last() else { return };
        for row in above {
            let text = prose::excerpt(row.cells[0].1);
            self.notes.push(format!("`{text}` stands above the header, and was not used"));
        }
        let unknown = names.cells.iter().filter(|it| header.column(it.0) == Column::Unknown);
        self.notes.extend(
            unknown.map(|it| format!("the column `{}` was not used", prose::excerpt(it.1))),
        );
    }
}

/// The header and its place. Only lines of a single cell, such as a title, may stand above it.
fn header(rows: &[Row]) -> Option<(usize, Header)> {
    const MAX_TITLES: usize = 3;
    let wide = rows.iter().take(MAX_TITLES + 1).position(|row| row.cells.len() > 1);
    let at = wide.unwrap_or(0);
    Some((at, Header::of(rows.get(at)?).filter(|it| it.is_sure() || rows.len() > at + 1)?))
}

/// Without a header, a banner or a second block of themes would pass for more words.
fn check_single_block(
    rows: &[Row],
    titles: usize,
    (line, across): (&str, &str),
) -> Result<(), String> {
    if let Some(row) = rows.iter().find(|row| row.cells[0].0 != titles) {
        return Err(format!(
            "{line} {} has no title in {across} {}; give each {line} one, and remove any banner",
            row.number,
            titles + 1
        ));
    }
    let columns = rows.iter().flat_map(|row| &row.cells[1..]).map(|it| it.0);
    let used = Vec::from_iter(BTreeSet::from_iter(columns));
    match used.windows(2).find(|pair| pair[1] > pair[0] + 1) {
        Some(pair) => Err(format!(
            "{across} {} is empty, so it is not clear whether more words or more themes follow; \
             remove it, or give each theme a {line} of its own",
            pair[0] + 2
        )),
        None => Ok(()),
    }
}

/// Whether words stand both beside and below each other.
fn is_wide(rows: &[Row]) -> bool {
    let words =
        |row: &Row| row.cells.iter().filter(|it| it.1.contains(char::is_alphabetic)).count();
    rows.len() > 1 && rows.iter().any(|row| words(row) > 1)
}

/// A list may have been through a spreadsheet, and still be written as any other.
fn has_directives(text: &str) -> bool {
    let document = Document::new(text.to_owned(), Language::Wordgrid);
    let mut directives = document.chunks().iter().flat_map(|&it| document.source(it).directives);
    directives.any(|it| it.keyword.is_some())
}

#[derive(Default)]
struct Table<'a> {
    themes: Vec<Theme<'a>>,
    /// The theme of the last row, which goes on where the cells below its title are empty.
    current: Option<usize>,
    by_title: FxHashMap<&'a str, usize>,
}

#[derive(Default)]
struct Theme<'a> {
    title: Option<&'a str>,
    directives: BTreeSet<String>,
    words: Vec<String>,
    clues: Vec<String>,
}

impl<'a> Table<'a> {
    fn add(&mut self, row: &Row<'a>, header: &Header) -> Result<(), String> {
        let of_kind = |kind| row.cells.iter().filter(move |it| header.column(it.0) == kind);
        let title = of_kind(Column::Theme).next().map(|it| it.1);
        let has_clues = header.count(Column::Clue) > 0;
        // With a row for each word, the rows of a theme need not follow each other.
        let is_one_word = has_clues
            || of_kind(Column::Word).count() == 1
                && of_kind(Column::Word).all(|it| !it.1.contains(','));
        let known =
            title.map_or(self.current, |it| self.by_title.get(it).copied().filter(|_| is_one_word));
        let index = known.unwrap_or_else(|| {
            self.themes.push(Theme { title, ..Theme::default() });
            self.themes.len() - 1
        });
        self.by_title.extend(title.map(|title| (title, index)));
        self.current = Some(index);

        let theme = &mut self.themes[index];
        let mut clues = of_kind(Column::Clue).map(|it| one_line(it.1));
        for &(column, text) in &row.cells {
            match header.column(column) {
                Column::Word | Column::Words if has_clues => {
                    let word = word(text)?;
                    let clue = clues.next().ok_or(format!(
                        "`{}` has no clue; if it is a title, it belongs in a Theme column",
                        prose::excerpt(&word)
                    ))?;
                    theme.clues.push(clue_line(&word, "", &clue));
                }
                Column::Word | Column::Words => {
                    for line in text.lines().filter(|line| !line.trim().is_empty()) {
                        // A bullet keeps a word with a colon from being a directive.
                        let bullet = if line.contains(':') { "- " } else { "" };
                        theme.words.push(format!("{bullet}{}", word(line)?));
                    }
                }
                Column::Directive(name) => {
                    theme.directives.insert(format!("{name}: {}", one_line(text)));
                }
                Column::Unnamed if text.contains(char::is_alphabetic) => {
                    return Err(format!(
                        "`{}` is in a column without a header; name that column, or put text that \
                         has a comma in quotes",
                        prose::excerpt(text)
                    ));
                }
                Column::Theme | Column::Clue | Column::Unknown | Column::Unnamed => {}
            }
        }
        match clues.next().filter(|_| of_kind(Column::Word).next().is_none()) {
            Some(clue) => Err(format!("the clue `{}` has no word", prose::excerpt(&clue))),
            None => Ok(()),
        }
    }
}

impl Theme<'_> {
    fn text(self, untitled: Option<&str>) -> String {
        let title = self.title.or(untitled).map(|title| format!("title: {}", one_line(title)));
        let mut lines = Vec::from_iter(title.into_iter().chain(self.directives));
        for (marker, entries) in [("words:", self.words), ("clues:", self.clues)] {
            lines.extend(
                (!entries.is_empty()).then(|| marker.to_owned()).into_iter().chain(entries),
            );
        }
        lines.join("\n") + "\n\n"
    }
}

fn one_line(cell: &str) -> String {
    prose::join(cell.split_whitespace(), " ")
}

fn word(cell: &str) -> Result<String, String> {
    let word = one_line(cell);
    let line = Line::new(&word, Span::whole(&word));
    if line.code != line.whole {
        return Err(format!(
            "`{}` would be read as a comment; remove its `#` or `//`",
            prose::excerpt(&word)
        ));
    }
    Ok(word)
}
