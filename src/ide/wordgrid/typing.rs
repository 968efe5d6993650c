//! Which diagnostics of a word grid only say that the author has not finished typing it.

use base::prose;
use syntax::cells::is_separator;
use syntax::{Code, Diagnostic, Grammar, Keyword, Line, Source, Span, is_space};
use wordgrid::read::{ParsedPuzzle, WordgridGrammar};

/// What the author is adding to.
pub(super) struct Typing<'a> {
    source: &'a Source<'a>,
    cursor: usize,
    /// The cursor's line, without its comment.
    line: Span,
    /// Set while a row is too short, or while more rows may follow.
    grid_note: Option<String>,
    /// Whether the cursor's line is a row with fewer cells than the grid is wide.
    is_row_short: bool,
    /// Whether the cursor is at the end of the list, or there is no list yet.
    may_list_grow: bool,
    /// Whether the cursor's line is read as a word, and could still become something else.
    is_line_open: bool,
}

impl<'a> Typing<'a> {
    /// None if the author is not typing in this section.
    pub(super) fn of(source: &'a Source<'a>, parsed: Option<&ParsedPuzzle>) -> Option<Typing<'a>> {
        let (text, cursor) = (source.text, source.cursor?);
        let line = Line::new(text, syntax::line_around(text, Span::point(cursor))).content;
        let rows = parsed.map_or(&[][..], |parsed| &parsed.cells.rows);
        let length = |row: Span| row.of(text).chars().filter(|&c| !is_separator(c)).count();
        // No row has more letters than bytes, so most need no counting.
        let longer =
            |most: usize, row: Span| if row.len() > most { most.max(length(row)) } else { most };
        let longest = rows.iter().map(|row| row.span).fold(0, longer);
        let own_row = rows.iter().position(|row| source.is_typing_in(row.span));
        let is_below = |row: Span| {
            let between = text.get(syntax::line_around(text, row).end()..line.start().min(cursor));
            between.is_some_and(|it| it.chars().all(is_space) && it.matches('\n').count() <= 1)
        };
        let is_next_row = rows.last().is_some_and(|last| is_below(last.span))
            && source.directive_being_typed().is_none()
            && length(line) <= longest;
        let is_row_short = own_row.is_some() && length(line) < longest;
        let is_at_end = text[cursor..source.span.end()].chars().all(is_space);
        let grid_note = match own_row {
            Some(row) if is_row_short => Some(format!(
                "row {} has {} to go",
                row + 1,
                prose::count(longest - length(line), "letter")
            )),
            Some(row) if row + 1 == rows.len() && is_at_end => Some(rows_so_far(rows.len())),
            None if is_next_row => Some(rows_so_far(rows.len())),
            _ => None,
        };
        let last_entry = parsed.and_then(|parsed| parsed.entries.last());
        let is_line_open = is_next_row
            || Keyword::is_being_typed(line.of(text), WordgridGrammar.keywords())
            || !line.of(text).contains(char::is_alphabetic);
        Some(Typing {
            source,
            cursor,
            line,
            grid_note,
            is_row_short,
            may_list_grow: last_entry.is_none_or(|(entry, _)| entry.span.start() <= cursor),
            is_line_open,
        })
    }

    /// The diagnostic, or a quiet note in its place if more typing could mend it.
    pub(super) fn excuse(&self, diagnostic: Diagnostic) -> Diagnostic {
        match self.note(&diagnostic) {
            Some(note) => self.source.excuse(diagnostic, true, note),
            None => diagnostic,
        }
    }

    fn note(&self, diagnostic: &Diagnostic) -> Option<&str> {
        const LINE: &str = "this line is not finished yet";
        const LIST: &str = "the list does not use up the grid yet";
        let span = diagnostic.span;
        let is_on_line = span.touches(self.line) && self.source.is_typing_after(self.line);
        let is_typing = |name| self.source.directive_being_typed().is_some_and(|it| it.is(name));
        let is_spangram = || self.source.named("spangram").any(|it| it.span().contains(span));
        let grid_note = self.grid_note.as_deref();
        match diagnostic.code {
            Code::MissingGrid => {
                Some("when the list is complete, choose \"Build the grid\" above it")
            }
            Code::RowLength if self.is_row_short && span.touches(self.line) => grid_note,
            Code::Ambiguous | Code::Syntax if is_on_line && self.is_line_open => Some(LINE),
            Code::Ambiguous | Code::RowCount => grid_note,
            Code::WordNotFound => grid_note.or((is_on_line && self.is_line_open).then_some(LINE)),
            Code::RepeatedWord | Code::NestedWord | Code::DuplicateWord => {
                (span.end() == self.cursor).then_some(LINE)
            }
            Code::MissingClue => {
                let is_heading = span.of(self.source.text).ends_with(':');
                (is_on_line || is_heading && self.may_list_grow).then_some(LINE)
            }
            Code::ForbiddenWord => is_typing("forbid").then_some(LINE),
            Code::WrongMessage if is_typing("message") => Some(LINE),
            Code::WrongMessage | Code::NoTiling | Code::MultipleTilings => {
                grid_note.or(self.may_list_grow.then_some(LIST))
            }
            Code::BadDirective if is_spangram() && self.may_list_grow => {
                grid_note.or(Some("the spangram is not in the list yet"))
            }
            _ => None,
        }
    }
}

fn rows_so_far(count: usize) -> String {
    format!("{} so far", prose::count(count, "row"))
}
