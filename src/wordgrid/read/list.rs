//! The entries of a whole list, where the grid settles what could be read in two ways.

use std::cell::OnceCell;

use base::{Budget, prose};
use rustc_hash::FxHashSet;
use syntax::{Code, Diagnostic, Directive, Edit, Fix, Line, Parsed, Source, Span, line_around};

use super::entries::{self, BulletEnd, Entry, MAX_ENTRIES, Numbers, too_many_entries};
use super::keywords::{for_building, keywords, may_be_entry};
use super::numbering;
use super::parts::{ListLine, Parts};
use super::raw_row::{is_plain_word, unescaped};
use super::setup::Setup;
use crate::grid::Marks;
use crate::search::{Query, Searcher};
use crate::{Grid, Letters, Movement, Rule, letters};

/// The steps for the searches of one question, beyond those that the grid's size calls for.
const STEPS: u64 = 2_000_000;
/// A larger grid has more places to try, so each cell adds this many steps.
const STEPS_PER_CELL: u64 = 50;
/// This many words show whether most of a list is in the grid.
pub(super) const SAMPLE_WORDS: usize = 60;
/// Each doubtful array or block costs a search, so only this many are searched for.
pub(super) const MAX_SEARCHES: usize = 8;
/// One line with a number is not yet a table.
const MIN_TABLE_ROWS: usize = 2;

/// Ahead of a colon, these start a note about the puzzle far more often than a title.
const NOTE_NAMES: [&str; 20] = [
    "answer",
    "by",
    "category",
    "copyright",
    "credit",
    "date",
    "difficulty",
    "hint",
    "instructions",
    "language",
    "level",
    "license",
    "name",
    "note",
    "page",
    "size",
    "solution",
    "source",
    "theme",
    "topic",
];

/// Reads entries for one grid, which has no cells if the section has none.
pub(super) struct ListReader<'a> {
    pub(super) source: &'a Source<'a>,
    pub(super) text: &'a str,
    searcher: Searcher<'a>,
    pub(super) setup: &'a Setup,
    marks: OnceCell<Marks>,
}

impl<'a> ListReader<'a> {
    pub(super) fn new(source: &'a Source, grid: &'a Grid, setup: &'a Setup) -> Self {
        let searcher = Searcher::new(grid, setup.rule);
        ListReader { source, text: source.text, searcher, setup, marks: OnceCell::new() }
    }

    /// The letters that take a cell. Punctuation and points take none, unless the grid has them.
    pub(super) fn letters(&self, span: Span) -> Letters {
        if is_plain_word(span.of(self.text)) {
            return span.of(self.text).bytes().map(|it| it.to_ascii_lowercase().into()).collect();
        }
        let mut letters = self.setup.accents.fold_entry(&unescaped(span.of(self.text)));
        let is_mark = |c: char| letters::is_punctuation(c) || letters::is_point(c);
        if !letters.iter().all(|&c| is_mark(c)) {
            let marks = || self.marks.get_or_init(|| self.searcher.grid.marks());
            letters.retain(|&c| !is_mark(c) || marks().include(c));
        }
        letters
    }

    /// Whether words may still be written into the grid.
    pub(super) fn is_open(&self) -> bool {
        let grid = self.searcher.grid;
        grid.cells().is_empty() || grid.empty_cells().next().is_some()
    }

    pub(super) fn grid(&self) -> &'a Grid {
        self.searcher.grid
    }

    /// Whether the grid has letters and no digit, so that it cannot spell a number.
    pub(super) fn has_only_letters(&self) -> bool {
        self.first_letters().next().is_some() && !self.first_letters().any(char::is_ascii_digit)
    }

    fn first_letters(&self) -> impl Iterator<Item = &char> {
        self.grid().cells().filter_map(|cell| self.grid().letters(cell).first())
    }

    /// For each span, whether it is there under the rule in force or in a straight line. A file
    /// from elsewhere seldom names its rule, and is most often a classic word search.
    pub(super) fn are_in_grid(&self, spans: impl Iterator<Item = Span>) -> Vec<bool> {
        let spans: Vec<Span> = spans.collect();
        let mut found = self.are_spelt(spans.iter().copied());
        if found.contains(&false) {
            let straight = Searcher::new(self.grid(), Rule::new(Movement::Straight));
            let in_lines = self.are_found(&straight, spans.into_iter());
            found.iter_mut().zip(in_lines).for_each(|(found, in_line)| *found |= in_line);
        }
        found
    }

    /// For each line, whether the grid has its first entry, with or without a leading number.
    pub(super) fn are_phrases(&self, lines: &[Span]) -> Vec<bool> {
        let readings = |&line: &Span| {
            let entry = entries::in_span(self.text, line, Numbers::None).first().copied();
            let whole = entry.map_or(line, |it| it.span);
            [whole, entry.and_then(|it| it.bullet).map_or(Span::default(), |it| it.rest)]
        };
        let found = self.are_in_grid(lines.iter().flat_map(readings));
        found.chunks(2).map(|readings| readings.contains(&true)).collect()
    }

    pub(super) fn are_mostly_in_grid(&self, spans: impl Iterator<Item = Span>) -> bool {
        let found = self.are_in_grid(spans.take(SAMPLE_WORDS));
        found.iter().filter(|&&it| it).count() * 2 > found.len()
    }

    /// For each span, whether a short search finds it under the rule in force.
    fn are_spelt(&self, spans: impl Iterator<Item = Span>) -> Vec<bool> {
        self.are_found(&self.searcher, spans)
    }

    fn are_found(&self, searcher: &Searcher, spans: impl Iterator<Item = Span>) -> Vec<bool> {
        let words: Vec<Letters> = spans.map(|span| self.letters(span)).collect();
        let cells = self.searcher.grid.cells().len();
        if words.is_empty() || cells == 0 {
            return vec![false; words.len()];
        }
        let queries = words.iter().filter(|word| !word.is_empty()).map(|word| Query::first(word));
        let locate = |budget: &Budget| searcher.locate(&Vec::from_iter(queries), budget);
        let mut places =
            Budget::unlimited().within(STEPS + STEPS_PER_CELL * cells as u64, locate).into_iter();
        let mut is_next_found = || places.next().is_some_and(|it| it.is_found());
        words.iter().map(|word| !word.is_empty() && is_next_found()).collect()
    }

    /// Adds to the list those of its lines that were taken for a size or an unknown directive.
    /// The warning on such a directive is withdrawn, and on any other it gets a fix.
    pub(super) fn reclaim(&self, parts: &mut Parts, problems: &mut Vec<Diagnostic>) {
        let (source, text) = (self.source, self.text);
        if let Some(number) = parts.long_number
            && (parts.rows.is_empty() || self.are_spelt([number].into_iter())[0])
        {
            parts.list.insert(0, ListLine::plain(number));
            parts.list.sort_by_key(|line| line.span);
        }

        let unknown: Vec<_> = source.directives.iter().filter(|it| may_be_entry(it)).collect();
        let lines: Vec<Span> =
            unknown.iter().map(|it| Line::new(text, line_around(text, it.name)).content).collect();
        let first_entry = |&line: &Span| {
            entries::in_span(text, line, Numbers::All).first().map_or(line, |it| it.span)
        };
        let are_spelt = self.are_spelt(lines.iter().map(first_entry));
        let adjoins_list = adjoining(text, &lines, parts);
        let list_start =
            parts.list.first().map(|line| line.span).into_iter().chain(parts.marker).min();
        let is_open = self.is_open() && !source.holds_defaults;

        let (mut reclaimed, mut fixable) = (FxHashSet::default(), FxHashSet::default());
        for (index, (directive, &line)) in unknown.iter().zip(&lines).enumerate() {
            if !adjoins_list[index] && list_start.is_none_or(|start| line < start) {
                continue;
            }
            let may_be_placed = is_open
                && adjoins_list[index]
                && !is_note(text, directive)
                && !is_meant_for_building(text, directive);
            if !is_misspelt(text, directive) && (are_spelt[index] || may_be_placed) {
                reclaimed.insert(directive.name);
                parts.list.push(ListLine::plain(line));
            } else {
                fixable.insert(directive.name);
            }
        }
        if !reclaimed.is_empty() {
            parts.list.sort_by_key(|line| line.span);
        }
        let is_among = |names: &FxHashSet<Span>, problem: &Diagnostic| {
            problem.code == Code::UnknownDirective && names.contains(&problem.span)
        };
        problems.retain(|problem| !is_among(&reclaimed, problem));
        for problem in problems.iter_mut().filter(|problem| is_among(&fixable, problem)) {
            let start = line_around(text, problem.span).trim(text).start();
            let bullet = Edit::new(Span::point(start), "- ");
            problem.fixes.push(Fix::new("Make it a word in the list", vec![bullet]));
        }
    }

    pub(super) fn entries(&self, list: &[ListLine]) -> Parsed<Vec<Entry>> {
        let text = self.text;
        let numbers = if self.first_letters().any(char::is_ascii_digit) {
            Numbers::All
        } else if self.first_letters().next().is_none() && !is_table(text, list) {
            Numbers::Long
        } else {
            Numbers::None
        };
        let mut entries = Vec::with_capacity(list.len());
        for &line in list {
            entries.append(&mut entries::on_line(text, line, numbers));
            if entries.len() > MAX_ENTRIES + 1 {
                break;
            }
        }
        // Programs put the number of words ahead of them.
        let counts_others = |first: &Entry| first.span.of(text).parse() == Ok(entries.len() - 1);
        if numbers != Numbers::All && entries.first().is_some_and(counts_others) {
            entries.remove(0);
        }
        if let Some(extra) = entries.get(MAX_ENTRIES) {
            return Err(too_many_entries(extra.span));
        }
        self.settle_numbers(&mut entries, numbers);
        if let [_, .., last] = &mut entries[..] {
            self.drop_conjunction(last);
        }
        Ok(entries)
    }

    /// A list may end as a sentence does, in `CAT, DOG, and HEN`.
    fn drop_conjunction(&self, last: &mut Entry) {
        const AND: &str = "and ";
        let typed = last.span.of(self.text);
        if typed.get(..AND.len()).is_some_and(|start| start.eq_ignore_ascii_case(AND)) {
            let rest = Span::new(last.span.start() + AND.len(), last.span.end());
            if self.are_in_grid([last.span, rest].into_iter()) == [false, true] {
                (last.span, last.spelt) = (rest, rest);
            }
        }
    }

    /// A bare number ahead of an entry is a bullet where the list counts up. Elsewhere it is part
    /// of the entry, though a grid may do without it.
    fn settle_numbers(&self, entries: &mut [Entry], kept: Numbers) {
        let has_digits = kept == Numbers::All;
        let numbers = entries.iter().filter_map(|entry| Some(entry.bullet?.number)).collect();
        let counting = numbering::counting(numbers, entries.len());
        let mut doubtful: Vec<_> = entries
            .iter_mut()
            .filter_map(|entry| Some((entry.bullet.filter(|it| it.end != BulletEnd::Sure)?, entry)))
            .collect();
        let wholes = self.are_spelt(doubtful.iter().map(|(bullet, _)| bullet.whole));
        let rests = self.are_spelt(doubtful.iter().map(|(bullet, _)| bullet.rest));
        let is_finished = !self.is_open();
        for (index, (bullet, entry)) in doubtful.iter_mut().enumerate() {
            let counts = counting.as_ref().is_some_and(|it| it.contains(&bullet.number));
            // In a grid with digits, 12 MONKEYS must not pass as MONKEYS.
            let may_be_dropped = !has_digits || bullet.end == BulletEnd::Mark;
            let is_dropped = may_be_dropped && (rests[index] || is_finished && !has_digits);
            (entry.span, entry.spelt) = if wholes[index] && has_digits {
                (bullet.whole, bullet.whole)
            } else if counts {
                (bullet.rest, bullet.rest)
            } else {
                (bullet.whole, if is_dropped { bullet.rest } else { bullet.whole })
            };
        }
    }
}

/// Whether most lines pair words with a number, such as a score.
fn is_table(text: &str, list: &[ListLine]) -> bool {
    let has_number = |line: &&ListLine| entries::has_lone_number(text, line.span);
    let rows = list.iter().filter(has_number).count();
    rows >= MIN_TABLE_ROWS && rows * 2 > list.len()
}

/// For each of `lines`, whether it is in a run of them that meets the list with no blank line.
fn adjoining(text: &str, lines: &[Span], parts: &Parts) -> Vec<bool> {
    let meet = |above: Span, below: Span| {
        let gap = Span::new(above.end().min(below.start()), below.start());
        let mut between = syntax::lines(text, gap).skip(1).filter(|it| it.whole.end() < gap.end());
        between.all(|line| line.content.is_empty() && line.code != line.whole)
    };
    let mut adjoins = Vec::with_capacity(lines.len());
    for run in lines.chunk_by(|&above, &below| meet(above, below)) {
        let (first, last) = (run[0], run[run.len() - 1]);
        let next = parts.list.partition_point(|line| line.span < first);
        let previous = next.checked_sub(1).map(|index| parts.list[index].span);
        let marker = parts.marker.filter(|&marker| marker < first);
        // Above `words:`, a line is no part of the list.
        let may_start_list = marker == parts.marker;
        let meets_list = previous.max(marker).is_some_and(|above| meet(above, first))
            || may_start_list && parts.list.get(next).is_some_and(|below| meet(last, below.span));
        adjoins.extend(std::iter::repeat_n(meets_list, run.len()));
    }
    adjoins
}

pub(super) fn is_note(text: &str, directive: &Directive) -> bool {
    let name = directive.name.of(text);
    let is_named = |known: &&str| {
        [name, name.trim_end_matches('s')].iter().any(|it| it.eq_ignore_ascii_case(known))
    };
    directive.argument.is_empty() && NOTE_NAMES.iter().any(is_named)
}

/// A title such as `Shape: of Water` has a capital letter, and a mistyped directive seldom does.
fn is_meant_for_building(text: &str, directive: &Directive) -> bool {
    let name = directive.name.of(text);
    let is_mistyped =
        || for_building(name).is_some() || directive.misspelt_keyword(text, keywords()).is_some();
    directive.keyword.is_some() || name.starts_with(char::is_lowercase) && is_mistyped()
}

/// `clues` and the names of the directives for building are too close to everyday words to count here.
fn is_misspelt(text: &str, directive: &Directive) -> bool {
    let names = keywords().iter().map(|keyword| keyword.name);
    let names = names.filter(|&it| it != "clues" && for_building(it).is_none());
    prose::nearest(directive.name.of(text), names).is_some()
}

/// Whether an entry on a line of its own would be taken for a directive or a note.
pub fn needs_bullet(entry: &str) -> bool {
    Directive::parse(entry, Span::whole(entry), keywords()).is_some_and(|it| {
        is_misspelt(entry, &it) || is_note(entry, &it) || is_meant_for_building(entry, &it)
    })
}
