//! Taking out of the list the lines that are something else. The grid has the last word: a line
//! that it spells is a word, whatever that line looks like.

use rustc_hash::FxHashSet;
use syntax::cells::is_separator;
use syntax::{Code, Diagnostic, Edit, Fix, Span};

use super::entries::{self, Numbers};
use super::list::{ListReader, MAX_SEARCHES};
use super::parts::{ListLine, Parts};
use super::raw_row::is_plain_word;
use super::{answer_key, labels, neighbours};

pub(super) fn sift(reader: &ListReader, parts: &mut Parts, problems: &mut Vec<Diagnostic>) {
    adopt_possible_list(reader, parts);
    neighbours::remove(reader, parts, problems);
    let mut start = parts.words_directive;
    if !parts.list.iter().all(|line| is_plain_word(line.span.of(reader.text))) {
        remove_remarks(reader, parts);
        if reader.has_only_letters() {
            remove_places(reader, parts);
            start = start.or(remove_counts(reader, parts));
        }
    }
    problems.extend(start.and_then(|start| remove_lines_above(start, reader, parts)));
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

/// Takes out what surrounds the words on a page, and sentences such as "Words can go N, E and SE".
fn remove_remarks(reader: &ListReader, parts: &mut Parts) {
    // A sentence in a list that has no grid yet may be a title to find.
    let may_instruct = !parts.rows.is_empty() || !parts.is_list_marked();
    let is_remark = |line: &Span| {
        let line = line.of(reader.text);
        labels::is_page_furniture(line) || may_instruct && labels::is_instruction(line)
    };
    let lines = parts.list.iter().filter(|line| !line.spaces_separate).map(|line| line.span);
    let mut remarks: Vec<Span> = lines.filter(is_remark).collect();
    let mut are_phrases = reader.are_phrases(&remarks).into_iter();
    remarks.retain(|_| are_phrases.next() == Some(false));
    parts.list.retain(|line| remarks.binary_search(&line.span).is_err());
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
        [ListLine::plain, ListLine::spaced]
            .map(|it| entries::on_line(text, it(line.span), Numbers::None))
    };
    let mut listed: FxHashSet<_> =
        list.iter().flat_map(both).flatten().map(|it| reader.letters(it.span)).collect();
    located.retain(|&word| listed.insert(reader.letters(word)));
    list.extend(located.into_iter().map(ListLine::plain));
    list.sort_by_key(|line| line.span);
    parts.list = list;
}

/// Takes out lines that give the grid's size or the number of words. Programs also write 1 for
/// the number of puzzles, and 0 for the end of the input. Returns the line that counts the words
/// below it, if one does.
fn remove_counts(reader: &ListReader, parts: &mut Parts) -> Option<Span> {
    let (text, grid) = (reader.text, reader.grid());
    let numbers = |line: &ListLine| labels::numbers(text, line.span);
    parts.list.iter().find_map(numbers)?;
    let (mut words, mut tokens, mut start) = (0, 0, None);
    for line in parts.list.iter().rev() {
        match numbers(line) {
            Some(numbers) if words > 1 && numbers == [words] => start = Some(line.span),
            Some(_) => {}
            None => {
                words += entries::on_line(text, *line, Numbers::None).len();
                tokens += line.span.tokens(text, is_separator).count();
            }
        }
    }
    let counts = [0, 1, grid.rows, grid.columns, grid.cells().len(), words, tokens];
    let is_count = |line: &ListLine| {
        Some(line.span) == start
            || numbers(line).is_some_and(|it| it.iter().all(|n| counts.contains(n)))
    };
    parts.list.retain(|line| !is_count(line));
    start
}

/// `words:` or a count says where the list starts, so a line above that `marker` is a word only if
/// the grid has it.
fn remove_lines_above(marker: Span, reader: &ListReader, parts: &mut Parts) -> Option<Diagnostic> {
    let count = parts.list.partition_point(|line| line.span < marker);
    let entries = |line: &ListLine| entries::in_span(reader.text, line.span, Numbers::None);
    let words = parts.list[..count].iter().flat_map(entries).map(|entry| entry.span);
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
    let cause = if Some(marker) == parts.words_directive {
        "the list starts at `words:` below, and this does not fit the grid as a row"
    } else {
        "the list starts at the count below; if this is a setting, state it with `rules:`"
    };
    let message = format!("{subject} ignored: {cause}");
    let comment = |line: &Span| Edit::new(Span::point(line.start()), "# ");
    let fix = Fix::new("Make it a comment", Vec::from_iter(lines.iter().map(comment)));
    let problem = Diagnostic::new(Code::Ambiguous, Span::across(&lines), message);
    Some(problem.see(marker, "the list starts here").with_fixes([fix]))
}
