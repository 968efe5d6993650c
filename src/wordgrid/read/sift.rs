//! Taking out of the list the lines that are something else. The grid has the last word: a line
//! that it spells is a word, whatever that line looks like.

use rustc_hash::FxHashSet;

use super::entries::{self, Numbers};
use super::list::ListReader;
use super::parts::{ListLine, Parts};
use super::{answer_key, labels};
use crate::syntax::cells::is_separator;
use crate::syntax::{Code, Diagnostic, Edit, Fix, Span, line_around};

/// A message points to this many more places, which is as many as anyone looks at.
const MAX_RELATED: usize = 20;
/// Each doubtful array or block costs a search, so only this many are searched for.
const MAX_SEARCHES: usize = 8;

pub(super) fn sift(reader: &ListReader, parts: &mut Parts, problems: &mut Vec<Diagnostic>) {
    adopt_possible_list(reader, parts);
    remove_other_grids(reader, parts, problems);
    remove_instructions(reader, parts);
    if reader.has_only_letters() {
        remove_places(reader, parts);
        remove_counts(reader, parts);
    }
    problems.extend(remove_lines_above_marker(reader, parts));
}

/// Takes for the list the first JSON array under an unknown key whose words are in the grid.
fn adopt_possible_list(reader: &ListReader, parts: &mut Parts) {
    let lists = parts.possible_lists.iter().filter(|list| !list.is_empty()).take(MAX_SEARCHES);
    let is_in_grid = |list: &&Vec<Span>| reader.are_mostly_in_grid(list.iter().copied());
    if parts.list.is_empty()
        && let Some(list) = lists.into_iter().find(is_in_grid)
    {
        parts.list = list.iter().copied().map(ListLine::plain).collect();
    }
}

/// Reports all further grids once. The words below one are its own, so they are not checked.
fn remove_other_grids(reader: &ListReader, parts: &mut Parts, problems: &mut Vec<Diagnostic>) {
    let text = reader.text;
    let mut is_grid = false;
    let mut rows = FxHashSet::default();
    for (index, block) in parts.possible_grids.iter().enumerate() {
        if index < MAX_SEARCHES {
            is_grid = !reader.is_open() && !reader.are_mostly_in_grid(block.iter().copied());
        }
        if is_grid {
            parts.other_grids.push(block[0]);
            rows.extend(block.iter().copied());
        }
    }
    // The grid that was read need not be the first in the text.
    parts.other_grids.extend(parts.rows.first().map(|row| row.span));
    parts.other_grids.sort_unstable();
    let [_, second, later @ ..] = &parts.other_grids[..] else { return };
    problems.retain(|it| it.code != Code::Ambiguous || !rows.contains(&it.span));
    parts.list.retain(|line| !rows.contains(&line.span));
    if parts.list.first().is_some_and(|line| line.span < *second) {
        parts.list.retain(|line| line.span < *second);
    }
    let mut message = "this looks like a second grid".to_owned();
    if !later.is_empty() {
        message += &format!(", and there are {} in all", parts.other_grids.len());
    }
    message += "; each puzzle needs its own `title:` line above it";
    let mut problem = Diagnostic::new(Code::Syntax, *second, message);
    for &grid in later.iter().take(MAX_RELATED) {
        problem = problem.see(grid, "another grid starts here");
    }
    // A line of its own would break a JSON document.
    let starts_line = |row: &Span| line_around(text, *row).trim(text).start() == row.start();
    if !parts.is_json && parts.other_grids[1..].iter().all(starts_line) {
        let title = |row: &Span| Edit::insert_above(text, row.start(), "title:");
        let edits: Vec<Edit> = parts.other_grids[1..].iter().map(title).collect();
        problem.fixes.push(Fix::new("Start a new puzzle at each grid", edits).preferred(true));
    }
    problems.push(problem);
}

/// Takes out sentences such as "Words can go N, E and SE".
fn remove_instructions(reader: &ListReader, parts: &mut Parts) {
    if parts.rows.is_empty() && parts.is_list_marked() {
        return;
    }
    let lines = parts.list.iter().filter(|line| !line.spaces_separate).map(|line| line.span);
    let mut sentences: Vec<Span> =
        lines.filter(|line| labels::is_instruction(line.of(reader.text))).collect();
    let mut are_phrases = reader.are_phrases(&sentences).into_iter();
    sentences.retain(|_| are_phrases.next() == Some(false));
    parts.list.retain(|line| sentences.binary_search(&line.span).is_err());
}

/// Keeps only the word of `CAT 1 1 e e`, and not even that if it is listed on its own.
fn remove_places(reader: &ListReader, parts: &mut Parts) {
    let text = reader.text;
    let (mut located, mut list) = (Vec::new(), Vec::new());
    for &line in &parts.list {
        match answer_key::located_words(text, line.span) {
            Some(words) => located.extend(words),
            None => list.push(line),
        }
    }
    if located.is_empty() {
        return;
    }
    // Whether spaces separate a line's words is not settled yet, so both readings count.
    let both = |line: &ListLine| {
        [false, true].map(|spaces| entries::on_line(text, line.span, spaces, Numbers::None))
    };
    let mut listed: FxHashSet<_> =
        list.iter().flat_map(both).flatten().map(|it| reader.letters(it.span)).collect();
    located.retain(|&word| listed.insert(reader.letters(word)));
    list.extend(located.into_iter().map(ListLine::plain));
    list.sort_by_key(|line| line.span);
    parts.list = list;
}

/// Takes out lines that give the grid's size or the number of words. Programs also write 1 for
/// the number of puzzles, and 0 for the end of the input.
fn remove_counts(reader: &ListReader, parts: &mut Parts) {
    let (text, grid) = (reader.text, reader.grid());
    let numbers = |line: &ListLine| labels::numbers(text, line.span);
    if !parts.list.iter().any(|line| numbers(line).is_some()) {
        return;
    }
    let lines = || parts.list.iter().filter(|line| numbers(line).is_none());
    let entries =
        |it: &ListLine| entries::on_line(text, it.span, it.spaces_separate, Numbers::None);
    let words = lines().map(|line| entries(line).len()).sum();
    let tokens = lines().map(|line| line.span.tokens(text, is_separator).count()).sum();
    let counts = [0, 1, grid.rows, grid.columns, grid.cells().len(), words, tokens];
    parts
        .list
        .retain(|line| !numbers(line).is_some_and(|it| it.iter().all(|n| counts.contains(n))));
}

/// `words:` says where the list starts, so a line above it is a word only if the grid has it.
fn remove_lines_above_marker(reader: &ListReader, parts: &mut Parts) -> Option<Diagnostic> {
    let marker = parts.words_directive?;
    let count = parts.list.partition_point(|line| line.span < marker);
    let words = parts.list[..count].iter().flat_map(|line| {
        entries::on_line(reader.text, line.span, false, Numbers::None).into_iter().map(|it| it.span)
    });
    if count == 0 || reader.are_mostly_in_grid(words) {
        return None;
    }
    let lines: Vec<Span> = parts.list.drain(..count).map(|line| line.span).collect();
    if let [only] = lines[..]
        && parts.rows.first().is_none_or(|row| only < row.span)
    {
        parts.heading = Some(only);
        return Some(labels::stray_heading(only));
    }
    let subject =
        if count == 1 { "this line is".into() } else { format!("these {count} lines are") };
    let message = format!(
        "{subject} ignored: the list starts at `words:` below, and this does not fit the grid as a row"
    );
    let comment = |line: &Span| Edit::new(Span::point(line.start()), "# ");
    let fix = Fix::new("Make it a comment", Vec::from_iter(lines.iter().map(comment)));
    let problem = Diagnostic::new(Code::Ambiguous, lines[0].cover(lines[count - 1]), message);
    Some(problem.see(marker, "the list starts here").with_fixes([fix]))
}
