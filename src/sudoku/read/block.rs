//! Grids written a row a line.
//!
//! A block is read in every plausible style and size, and the reading that explains most of its
//! lines wins. So one bad row cannot change how the others are read.

use super::classify::{Entry, Kind, Traits};
use super::style::{self, Cut, Style};
use super::{Draft, Layout, Row, Taken, line};
use crate::base::most_common;
use crate::sudoku::{BoxShape, SIZES, Symbols};
use crate::syntax::{Code, Edit, Finding, Fix, Line, Span, cells};

/// Readings are compared on this many lines at most.
const LINES_COMPARED: usize = 256;

/// Reads the block that starts with the first entry.
pub(super) fn read(text: &str, entries: &[Entry], declared: Option<usize>) -> Taken {
    let compared = &entries[..entries.len().min(LINES_COMPARED)];
    let best = best_reading(text, compared, declared).map(|(reader, reading)| {
        let is_cut_short = reading.lines == compared.len() && compared.len() < entries.len();
        if is_cut_short { reader.read(entries) } else { reading }
    });
    match best.filter(|reading| reading.is_plausible) {
        Some(reading) => reading.finish(text, declared),
        None => {
            let own = paragraph(entries);
            let text = own.iter().filter(|it| it.traits().is_some()).map(|it| it.line.content);
            Taken { lines: own.len(), text: text.collect(), ..Taken::default() }
        }
    }
}

fn paragraph(entries: &[Entry]) -> &[Entry] {
    let belongs =
        |entry: &&Entry| matches!(entry.kind, Kind::Row(_) | Kind::Frame | Kind::Doubtful);
    &entries[..entries.iter().take_while(belongs).count()]
}

/// The paragraphs that only blank lines part, each with the index of its end.
fn paragraphs(entries: &[Entry]) -> impl Iterator<Item = (&[Entry], usize)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start =
            end + entries[end..].iter().take_while(|it| matches!(it.kind, Kind::Blank)).count();
        let paragraph = paragraph(&entries[start..]);
        end = start + paragraph.len();
        (!paragraph.is_empty()).then_some((paragraph, end))
    })
}

fn best_reading<'a>(
    text: &'a str,
    entries: &[Entry],
    declared: Option<usize>,
) -> Option<(Reader<'a>, Reading)> {
    let mut sample: Vec<&Entry> = Vec::new();
    for (paragraph, _) in paragraphs(entries) {
        let has_rows = paragraph.iter().any(|entry| entry.traits().is_some());
        let is_sample = |it: &&Entry| {
            it.traits().is_some()
                || !has_rows && paragraph.len() > 1 && matches!(it.kind, Kind::Doubtful)
        };
        sample.extend(paragraph.iter().filter(is_sample).take(32));
        if sample.len() >= 4 || sample.is_empty() {
            break;
        }
    }
    let traits = || sample.iter().filter_map(|entry| entry.traits());
    let has_letters = traits().filter(|it| it.has_letter).count() * 2 > sample.len();
    let lines: Vec<Line> = sample.iter().map(|entry| entry.line).collect();
    let has_blanks = traits().any(|it| it.blanks > 0);

    let mut best: Option<(i32, Reader, Reading)> = None;
    for style in Style::candidates(text, &lines) {
        let width = most_common(lines.iter().map(|&line| style.row(text, line, None).cells.len()))?;
        let is_near = |size: usize| match style.cut {
            Cut::Characters | Cut::Tokens => size.abs_diff(width) <= 2,
            Cut::Fields { .. } => size <= width + 1,
            Cut::Frame { .. } => true,
        };
        let usual = SIZES.filter(|&size| BoxShape::usual(size).is_some() && is_near(size));
        let mut tried = 0_u32;
        for size in [width, lines.len()].into_iter().chain(declared).chain(usual) {
            if !SIZES.contains(&size) || tried >> size & 1 == 1 {
                continue;
            }
            tried |= 1 << size;
            let reader =
                Reader { text, style, size, has_blanks, is_lettered: has_letters || size > 9 };
            let reading = reader.read(entries);
            let score = reader.score(&reading, declared);
            let is_perfect =
                reading.is_whole() && score >= reading.rows().count() as i32 + WHOLE_BONUS;
            if is_perfect && best.as_ref().is_none_or(|best| score >= best.0) {
                return Some((reader, reading));
            }
            if best.as_ref().is_none_or(|best| score > best.0) {
                best = Some((score, reader, reading));
            }
        }
    }
    best.map(|(_, reader, reading)| (reader, reading))
}

const WHOLE_BONUS: i32 = 3;

struct Reader<'a> {
    text: &'a str,
    style: Style,
    size: usize,
    /// Whether empty cells are dots or the like, so that a line of dashes is no row.
    has_blanks: bool,
    /// Whether letters are symbols, so that they do not mark a line as text.
    is_lettered: bool,
}

#[derive(Default)]
struct Reading {
    lines: usize,
    drafts: Vec<Draft>,
    text: Vec<Span>,
    is_plausible: bool,
}

/// A line that may be a row. A doubtful one has no traits.
struct Candidate {
    row: Row,
    traits: Option<Traits>,
    /// Whether it is a paragraph of its own, above one of several rows.
    stands_apart: bool,
}

impl Reader<'_> {
    fn read(&self, entries: &[Entry]) -> Reading {
        let (candidates, lines) = self.gather(entries);
        let is_cells = |it: &Candidate| {
            let is_near = it.row.cells.len().abs_diff(self.size) <= 2;
            is_near && it.traits.is_some_and(|it| !it.has_letter || it.blanks >= 2)
        };
        let fitting = candidates.iter().filter(|it| it.row.fits(self.size)).count();
        let is_plausible = candidates.iter().any(is_cells) || fitting + 1 >= self.size;

        // Which doubtful lines are rows? Those that make the grids whole.
        let sure = |it: &Candidate| it.traits.is_some();
        let inside = candidates.iter().position(sure).unwrap_or(0)
            ..candidates.iter().rposition(sure).unwrap_or(0);
        let is_exact = |index: usize| self.is_empty_row(&candidates[index].row, 0);
        let is_near = |index: usize| self.is_empty_row(&candidates[index].row, 1);
        let is_inside = |index: usize| is_exact(index) && inside.contains(&index);
        let choices: [&dyn Fn(usize) -> bool; 4] = [&is_exact, &|_| false, &is_inside, &is_near];
        let arrange = |is_row: &dyn Fn(usize) -> bool| {
            let chosen =
                candidates.iter().enumerate().filter(|(index, it)| sure(it) || is_row(*index));
            self.arrange(&chosen.map(|it| it.1).collect::<Vec<_>>())
        };
        let tried = if candidates.iter().all(sure) { 0 } else { choices.len() };
        let complete =
            choices[..tried].iter().map(|choice| arrange(choice)).find(Reading::is_complete);
        let reading = complete.unwrap_or_else(|| arrange(&is_inside));
        Reading { lines, is_plausible: is_plausible && !reading.drafts.is_empty(), ..reading }
    }

    fn is_empty_row(&self, row: &Row, slack: usize) -> bool {
        let texts = || row.cells.iter().map(|cell| cell.span.of(self.text));
        let is_dashes = texts().any(|cell| cell == "-");
        !row.is_misaligned
            && row.cells.len().abs_diff(self.size) <= slack
            && texts().all(|cell| cell.chars().nth(1).is_none())
            && !(is_dashes && (self.has_blanks || self.style.layout() == Layout::Frame))
    }

    /// Takes paragraphs for as long as they bring the grid nearer to its height.
    fn gather(&self, entries: &[Entry]) -> (Vec<Candidate>, usize) {
        let mut candidates: Vec<Candidate> = Vec::new();
        let (mut height, mut lines) = (0, 0);
        for (paragraph, end) in paragraphs(entries) {
            let rows = paragraph.iter().filter(|entry| !matches!(entry.kind, Kind::Frame));
            // Whether a further paragraph joins is plain from its first lines.
            let rows = rows.take(if height == 0 { usize::MAX } else { 3 * self.size });
            let new: Vec<Candidate> = rows
                .map(|entry| {
                    let row = self.style.row(self.text, entry.line, Some(self.size));
                    Candidate { row, traits: entry.traits(), stands_apart: false }
                })
                .collect();
            let is_heading =
                |it: &&Candidate| height == 0 && (self.is_header(&it.row) || self.is_label(it));
            let rows = || {
                new.iter()
                    .skip_while(is_heading)
                    .filter(|it| it.traits.is_some() || self.is_empty_row(&it.row, 0))
            };
            let added = rows().count();
            let near = rows().filter(|it| it.row.cells.len().abs_diff(self.size) <= 2).count();
            let is_band = added < self.size && (near * 2 >= added || added == 1);
            let is_nearer = (height + added).abs_diff(self.size) < self.size.abs_diff(height);
            if height > 0 && !(is_band && (is_nearer || added == 0)) {
                break;
            }
            if height == 0 && added > 1 {
                candidates.iter_mut().for_each(|it| it.stands_apart = true);
            }
            candidates.extend(new);
            (height, lines) = (height + added, end);
            if height >= self.size || height == 0 && candidates.len() > 8 {
                break;
            }
        }
        (candidates, lines)
    }

    /// Whether the cells count up, as column names and lists of symbols do.
    fn is_header(&self, row: &Row) -> bool {
        let ordinal = |cell: &super::Place| style::ordinal(cell.span.of(self.text));
        let counts_up = |pair: &[super::Place]| {
            ordinal(&pair[0]).zip(ordinal(&pair[1])).is_some_and(|(a, b)| b > a && b - a <= 2)
        };
        let is_wide = row.cells.len() == self.size
            || self.style.is_labelled && row.cells.len() + 1 == self.size;
        is_wide && row.cells.windows(2).all(counts_up)
    }

    /// Whether the line could be an id, a date or a name rather than a row.
    fn is_label(&self, candidate: &Candidate) -> bool {
        let is_framed = candidate.row.span.of(self.text).matches(cells::is_bar).count() >= 2;
        candidate.traits.filter(|_| !is_framed).is_some_and(|traits| {
            let filled =
                candidate.row.cells.iter().filter(|it| !cells::is_empty_field(self.text, it.span));
            let is_far = candidate.row.cells.len().abs_diff(self.size) > 2
                || self.is_padded_text(&candidate.row, filled.count());
            let is_foreign = traits.has_letter && !self.is_lettered
                || candidate.row.span.of(self.text).contains(['/', '(', ')']);
            let is_date = candidate.row.span.of(self.text).split('-').map(str::len).eq([4, 2, 2]);
            self.is_text(candidate)
                || traits.blanks < 2
                    && (is_far || is_date || is_foreign && !candidate.row.fits(self.size))
        })
    }

    /// A spreadsheet gives a title as many fields as the rows have.
    fn is_padded_text(&self, row: &Row, filled: usize) -> bool {
        filled == 1 && (row.is_misaligned || row.cells.iter().any(|cell| cell.span.len() > 3))
    }

    fn is_text(&self, candidate: &Candidate) -> bool {
        !self.is_lettered && candidate.traits.is_some_and(|traits| traits.has_word)
    }

    /// Parts the lines into labels, headers and grids.
    fn arrange(&self, candidates: &[&Candidate]) -> Reading {
        let mut reading = Reading::default();
        let (mut rows, mut header) = (Vec::new(), None);
        for (index, &candidate) in candidates.iter().enumerate() {
            let row = &candidate.row;
            let left = candidates.len() - index;
            let at_start = rows.len().is_multiple_of(self.size);
            let is_spare =
                candidate.stands_apart || left > self.size && !left.is_multiple_of(self.size);
            let has_letter = candidate.traits.is_some_and(|traits| traits.has_letter);
            let is_header =
                at_start && self.is_header(row) && (is_spare || has_letter && !self.is_lettered);
            let is_label = match at_start {
                true => {
                    self.is_text(candidate) && !row.fits(self.size)
                        || (is_spare || left > 2 * self.size) && self.is_label(candidate)
                }
                false => self.is_text(candidate) && !row.fits(self.size),
            };
            if is_header || is_label {
                self.close(&mut rows, &mut header, &mut reading);
            }
            if is_header {
                header = Some(row.clone());
            } else if is_label {
                reading.text.push(row.span);
            } else {
                rows.push(row.clone());
            }
        }
        self.close(&mut rows, &mut header, &mut reading);
        reading.text.extend(header.map(|header| header.span));
        reading
    }

    fn close(&self, rows: &mut Vec<Row>, header: &mut Option<Row>, reading: &mut Reading) {
        let mut drafts = Draft::stack(self.size, self.style.layout(), std::mem::take(rows));
        if let Some(first) = drafts.first_mut() {
            first.label = std::mem::take(&mut reading.text).pop();
            let header = header.take();
            drafts.iter_mut().for_each(|draft| draft.header.clone_from(&header));
        }
        reading.drafts.append(&mut drafts);
    }

    /// Whether spaces are how this grid writes its empty cells, and not cells that went missing.
    fn has_spaces_for_cells(&self, reading: &Reading) -> bool {
        let cells = || reading.rows().flat_map(|row| &row.cells);
        let is_blank = |cell: &str| cell == "0" && self.size != 16 || cell == "X" && self.size < 24;
        let spaces = cells().filter(|cell| cells::is_empty_field(self.text, cell.span));
        spaces.map(|cell| if cell.padding.is_some() { 1 } else { 2 }).sum::<usize>() >= 2
            && !cells().any(|cell| is_blank(cell.span.of(self.text)))
    }

    fn score(&self, reading: &Reading, declared: Option<usize>) -> i32 {
        let rows = reading.rows().count() as i32;
        let fitting = reading.rows().filter(|row| row.fits(self.size)).count() as i32;
        let cells = || reading.rows().flat_map(|row| &row.cells).map(|it| it.span.of(self.text));
        let (numbers, misfits): (Vec<_>, Vec<_>) =
            cells().filter(|cell| cell.trim().chars().nth(1).is_some()).partition(|cell| {
                Symbols::Numbers { first: 1, size: self.size as u8 }.read(cell).is_some()
            });
        let is_unused = |&column: &usize| {
            reading
                .rows()
                .filter_map(|row| row.cells.get(column))
                .all(|it| cells::is_empty_field(self.text, it.span))
        };
        let has_inner_gap = |row: &Row| {
            let filled: Vec<_> =
                row.cells.iter().map(|it| !cells::is_empty_field(self.text, it.span)).collect();
            filled.split(|&is_filled| !is_filled).filter(|run| !run.is_empty()).count() > 1
        };
        let for_style = match self.style.cut {
            // `4.` is a digit typed beside a dot, not a cell of two characters.
            Cut::Tokens if numbers.len() <= misfits.len() => -rows - 1,
            // Only this style sees empty fields, so it wins wherever it makes sense of them.
            Cut::Fields { .. }
                if reading.is_complete()
                    && fitting * 2 > rows
                    && reading.rows().any(has_inner_gap) =>
            {
                rows
            }
            Cut::Frame { .. } if !self.has_spaces_for_cells(reading) => -rows - 1,
            // Too fine a spacing takes the gaps for columns.
            Cut::Frame { .. } if !reading.is_complete() => {
                -2 * (0..self.size).filter(is_unused).count() as i32
            }
            _ => 0,
        };
        let for_size = match declared {
            Some(size) if size == self.size => 3,
            _ if BoxShape::usual(self.size).is_none() => -2,
            _ => 0,
        };
        let is_too_small = self.size < 9
            && cells().any(|it| it.parse().is_ok_and(|it: usize| it > self.size && it <= 9));
        let for_height = if reading.is_complete() { WHOLE_BONUS } else { 0 };
        fitting - (rows - fitting) + for_style + for_size + for_height - 2 * i32::from(is_too_small)
    }
}

impl Reading {
    fn rows(&self) -> impl Iterator<Item = &Row> {
        self.drafts.iter().flat_map(|draft| &draft.rows)
    }

    fn is_complete(&self) -> bool {
        !self.drafts.is_empty() && self.drafts.iter().all(|draft| draft.rows.len() == draft.size)
    }

    fn is_whole(&self) -> bool {
        !self.drafts.is_empty() && self.drafts.iter().all(Draft::is_whole)
    }

    /// Settles whether packed lines of 16 cells are rows, or 4 by 4 puzzles.
    fn finish(self, text: &str, declared: Option<usize>) -> Taken {
        let is_puzzle = |row: &Row| {
            row.cells.len().abs_diff(16) <= 2 && line::is_four_by_four(row.span.of(text))
        };
        let may_be_puzzles =
            declared.is_none() && self.drafts[0].header.is_none() && self.rows().all(is_puzzle);
        let repeats =
            |row: &Row| ('1'..='4').any(|digit| row.span.of(text).matches(digit).count() > 1);
        let (count, span) = (self.rows().count(), self.drafts[0].rows[0].span);
        let are_puzzles = may_be_puzzles && (count != 16 || self.rows().any(repeats));
        let mut taken =
            Taken { lines: self.lines, drafts: self.drafts, text: self.text, problems: Vec::new() };
        if may_be_puzzles && count == 16 {
            let mut readings = [("one 16 by 16 grid", "4x4"), ("sixteen 4 by 4 puzzles", "2x2")];
            readings.rotate_left(usize::from(are_puzzles));
            let [(taken_as, its_box), (other, other_box)] = readings;
            let message = format!(
                "these lines are read as {taken_as}, but could be {other}; \
                 write `box: {its_box}` or `box: {other_box}` to settle it"
            );
            let fixes = readings.map(|(reading, shape)| {
                let edit = Edit::insert_above(text, span.start(), &format!("box: {shape}"));
                Fix::new(format!("Read as {reading}"), vec![edit])
            });
            taken.problems.push(Finding::new(Code::Ambiguous, span, message).with_fixes(fixes));
        }
        if are_puzzles {
            let rows = std::mem::take(&mut taken.drafts).into_iter().flat_map(|draft| draft.rows);
            taken.drafts = rows.map(|row| Draft::flat(row, Layout::Line, None)).collect();
        }
        taken
    }
}
