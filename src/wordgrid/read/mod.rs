//! From `.wordgrid` text to a puzzle whose cells and entries know their place in it.
//!
//! Each stage imports only earlier ones:
//!
//! 1. `setup` reads the rule from the directives, with the help of `accents`.
//! 2. `split` divides the section into blocks, and hands arrays to `json` or `arrays`.
//! 3. `join`, `shape` and `answer_key` mend the blocks: stray rows, holes and solutions.
//! 4. `choice` picks the grid's block, `extent` its rows, and `layout` sorts every other line.
//!    `bare_list` undoes that choice where the rows are really words, and `margins` trims the rows.
//! 5. `rows` turns the rows into a grid.
//! 6. `sift`, `spacing` and `list` read the words, and ask the grid where a line has two readings.
//!    `clues` adds those that have a clue.
//!    `neighbours` and `one_line` say where the grid itself has two, and then no word is judged.
//! 7. `word_directives` reads `forbid:`, `message:` and `spangram:`, and `building` reads `size:`
//!    and the like.

mod accents;
mod answer_key;
mod arrays;
mod bare_list;
mod block;
mod building;
mod choice;
mod clues;
mod entries;
mod extent;
mod join;
mod json;
mod keywords;
mod labels;
mod layout;
mod list;
mod margins;
mod neighbours;
mod numbering;
mod one_line;
mod parsed;
mod parts;
mod raw_row;
mod rows;
mod setup;
mod shape;
mod sift;
mod spacing;
mod split;
#[cfg(test)]
mod tests;
mod word_directives;

use syntax::{
    Code, Diagnostic, Directive, DirectiveReader, Grammar, Keyword, OrReport, SectionInfo, Source,
    Span,
};

pub use self::clues::clue_line;
pub use self::entries::Entry;
use self::list::ListReader;
pub use self::list::needs_bullet;
pub use self::parsed::ParsedPuzzle;
use self::parts::ListLine;
pub use self::raw_row::can_be_cell;
use super::letters::Case;
use super::{Grid, Movement, Puzzle};

/// What one section holds. Reading never fails: what could not be read is a problem.
#[derive(Debug, Default)]
pub struct ParsedChunk {
    pub section_info: SectionInfo,
    /// None if there is neither a grid nor a list, or if either is too large.
    pub parsed: Option<ParsedPuzzle>,
    pub problems: Vec<Diagnostic>,
}

/// `default_rules` are the rule names for a section that gives none.
pub fn read(source: &Source, default_rules: &[String]) -> ParsedChunk {
    let mut problems = Vec::new();
    let section_info = source.section_info(WordgridGrammar.keywords(), &mut problems);
    building::explain(source.text, &mut problems);
    let parsed = parsed(source, default_rules, &mut problems);
    ParsedChunk { section_info, parsed, problems }
}

fn parsed(
    source: &Source,
    default_rules: &[String],
    problems: &mut Vec<Diagnostic>,
) -> Option<ParsedPuzzle> {
    let text = source.text;
    let setup = setup::Setup::read(DirectiveReader::new(source, problems), default_rules);
    let mut parts = layout::parts(source);
    problems.append(&mut parts.problems);
    if let Some(line) = parts.overflow {
        let message = "a puzzle can have at most 1,000 rows, 1,000 columns and 200,000 words";
        problems.push(Diagnostic::new(Code::TooLarge, line, message));
        return None;
    }
    if source.holds_defaults {
        ListReader::new(source, &Grid::default(), &setup).reclaim(&mut parts, problems);
        if let Some(first) = parts.list.first()
            && !parts.is_list_marked()
        {
            let message = "these words have no grid; \
                           put `words:` above them to use them in every puzzle below";
            problems.push(Diagnostic::new(Code::MissingGrid, first.span, message));
        }
        return None;
    }
    let mut clues = clues::lines(text, source.directives);
    let mut defaults = Vec::new();
    if parts.list.is_empty() && clues.is_empty() {
        (defaults, clues) = (default_list(source), clues::lines(text, source.default_directives()));
    }
    let has_list = [&parts.list, &defaults, &clues].iter().any(|lines| !lines.is_empty());
    if !has_list && parts.rows.is_empty() {
        problems.extend(clues::unmarked(&ListReader::new(source, &Grid::default(), &setup), &[]));
    }
    let (grid, cells) = rows::read(text, &parts, has_list, &setup.accents, problems)?;
    let reader = ListReader::new(source, &grid, &setup);
    reader.reclaim(&mut parts, problems);
    sift::sift(&reader, &mut parts, problems);
    let is_list_marked = parts.is_list_marked()
        || parts.list.is_empty() && !(defaults.is_empty() && clues.is_empty());
    let mut list = if parts.list.is_empty() { defaults } else { std::mem::take(&mut parts.list) };
    if clues.is_empty() {
        problems.extend(
            clues::unread(&reader, &parts.headings).or_else(|| clues::unmarked(&reader, &list)),
        );
    }
    spacing::split(&reader, &mut list, is_list_marked);
    list.append(&mut clues);
    // A JSON document may name its spangram without listing it.
    let listed = || list.iter().map(|it| reader.letters(syntax::cells::unquoted(text, it.span)));
    let is_listed = |&word: &Span| listed().any(|letters| letters == reader.letters(word));
    let unlisted = parts.spangram.filter(|word| !is_listed(word));
    list.extend(unlisted.map(|word| ListLine::plain(syntax::cells::with_quotes(text, word))));
    list.sort_by_key(|line| line.span);
    let entries = reader.entries(&list).or_report(problems)?;
    problems.extend(clues::problems(source, &entries));
    let first_row = cells.rows.first().map(|row| row.span);
    let anchor = first_row.or(entries.first().map(|entry| entry.span))?;
    if first_row.is_none() {
        let lack = || Diagnostic::new(Code::MissingGrid, anchor, "these words have no grid yet");
        problems.push(one_line::board_in_field(text, &list).unwrap_or_else(lack));
    }
    if let Some(doubt) = one_line::square_or_row(&reader, &parts, &cells, &entries) {
        parts.is_guess = true;
        problems.push(doubt);
    }
    let mut parsed = ParsedPuzzle {
        puzzle: Puzzle { grid: grid.clone(), rule: setup.rule, ..Puzzle::default() },
        case: Case::of(cells.span().of(text)),
        cells,
        heading: parts.heading,
        is_json: parts.is_json,
        is_list_marked,
        accents: setup.accents.clone(),
        anchor,
        is_understood: setup.is_sound && !parts.is_guess,
        ..ParsedPuzzle::default()
    };
    parsed.add_entries(&reader, entries, problems);
    parsed.set_plan(building::plan(source, &list, problems), text);
    if let Some(span) = parts.spangram.filter(|_| setup.rule.movement == Movement::Strands) {
        let letters = reader.letters(span);
        parsed.puzzle.spangram = parsed.puzzle.words.iter().position(|it| it.letters == letters);
        parsed.spangram = Some(span);
    }
    word_directives::read(&reader, &mut parsed, problems);
    Some(parsed)
}

/// The list ahead of the first title, if a marker shows that it is one.
fn default_list(source: &Source) -> Vec<ListLine> {
    let Some((span, directives)) = source.defaults else { return Vec::new() };
    let defaults = Source { directives, ..Source::bare(source.text, span) };
    let parts = layout::parts(&defaults);
    if parts.is_list_marked() { parts.list } else { Vec::new() }
}

pub struct WordgridGrammar;

impl Grammar for WordgridGrammar {
    fn keywords(&self) -> &'static [Keyword] {
        keywords::keywords()
    }

    fn is_content(&self, text: &str, candidate: &Directive) -> bool {
        labels::names_list(candidate.name.cover(candidate.argument).of(text))
            || syntax::array::start(text, candidate.span()).is_some()
            || answer_key::starts_paragraph(candidate.span().of(text))
            || !list::is_note(text, candidate)
                && answer_key::located_words(text, candidate.span()).is_some()
    }

    fn block(&self, text: &str, directive: &Directive, below: Span) -> Option<Span> {
        directive.is(clues::KEYWORD).then(|| clues::block(text, below))?
    }

    fn holds_grid(&self, source: &Source) -> bool {
        let parts = layout::parts(source);
        !parts.rows.is_empty() || parts.overflow.is_some()
    }
}
