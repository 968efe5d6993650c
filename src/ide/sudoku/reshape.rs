//! From a puzzle on one line to a drawn grid, and back.

use sudoku::read::{Layout, ParsedPuzzle};
use sudoku::{Puzzle, marked, write};
use syntax::{Edit, Span};

use super::{Sudoku, SudokuAnalysis};
use crate::analysis::Attempt;

/// While a puzzle is drawn, a comment above it holds the rest of its line, with this in its place.
const PLACEHOLDER: &str = "<puzzle>";
const OTHER_TEXT: &str = "there is other text on the grid's lines, and it would be lost";

/// The formatter's layout of `puzzle`, which is this one or a changed one.
pub(super) fn lines(sudoku: Sudoku, puzzle: &Puzzle) -> Vec<(usize, String)> {
    if puzzle.marked_cells().next().is_some() {
        marked::drawn(&puzzle.rules, &sudoku.parsed.marked_words(sudoku.text(), puzzle))
    } else {
        write::drawn(puzzle, sudoku.symbols())
    }
}

pub(super) fn draw(analysis: &SudokuAnalysis, index: usize) -> Attempt {
    draw_as(analysis, index, analysis.puzzle(index).puzzle())
}

/// Puts a grid that holds `wanted` in the place of a puzzle.
pub(super) fn draw_as(analysis: &SudokuAnalysis, index: usize, wanted: &Puzzle) -> Attempt {
    let sudoku = analysis.puzzle(index);
    if let Some((cell, _)) = wanted.marked_cells().find(|(_, marks)| marks.is_empty()) {
        return Err(format!(
            "no digit fits in {}, so it can have no pencil marks",
            sudoku.pos(cell)
        ));
    }
    let grid = lines(sudoku, wanted);
    let edit = match sudoku.parsed.layout {
        Layout::Line => in_place_of_line(sudoku, grid),
        _ => analysis.redraw(index).with(&grid).ok_or(OTHER_TEXT)?,
    };
    Ok(sudoku.change(vec![edit], wanted))
}

fn in_place_of_line(sudoku: Sudoku, grid: Vec<(usize, String)>) -> Edit {
    let (text, puzzle) = (sudoku.text(), sudoku.parsed.span);
    let line = syntax::line_around(text, puzzle);
    let mut lines = Vec::new();
    if !text[..line.start()].trim_end_matches(['\r', '\n']).is_empty() {
        lines.push(String::new());
    }
    if line.trim(text) != puzzle {
        let (before, after) =
            (&text[line.start()..puzzle.start()], &text[puzzle.end()..line.end()]);
        lines.push(format!("# {before}{PLACEHOLDER}{after}"));
    }
    lines.extend(grid.into_iter().map(|(_, row)| row));
    if !text[line.end()..].trim_start().is_empty() {
        lines.push(String::new());
    }
    Edit::new(line, lines.join(syntax::line_ending(text)))
}

pub(super) fn flatten(analysis: &SudokuAnalysis, index: usize) -> Attempt {
    let sudoku = analysis.puzzle(index);
    let (text, puzzles) = (sudoku.text(), &analysis.chunk.puzzles);
    let is_line = |parsed: &&ParsedPuzzle| parsed.layout == Layout::Line;
    let above = puzzles[..index].last().filter(is_line);
    let below = puzzles.get(index + 1).filter(is_line);

    let mut line = write::flat(sudoku.puzzle(), sudoku.symbols());
    let has_zeros = above.or(below).is_some_and(|parsed| parsed.blank(text) == "0");
    if has_zeros && sudoku.symbols().read("0") == Some(0) {
        line = line.replace('.', "0");
    }
    let is_marked = sudoku.puzzle().is_marked();
    if is_marked {
        line = sudoku.parsed.marked_words(text, sudoku.puzzle()).join(" ");
    }
    let edit = analysis.redraw(index).with(&[(sudoku.puzzle().geometry().area(), line.clone())]);
    let mut edit = edit.ok_or(OTHER_TEXT)?;
    // Sets do not fit among other fields, nor plain cells into a line of HoDoKu's library.
    let fits = |&(_, record): &(Span, &str)| !is_marked && !record.starts_with(':');
    if let Some((comment, record)) = record_above(text, edit.span).filter(fits) {
        edit.text = edit.text.replacen(&line, &record.replacen(PLACEHOLDER, &line, 1), 1);
        edit.span = edit.span.cover(comment);
    }
    for neighbour in above.into_iter().chain(below) {
        close_gap(text, &mut edit, syntax::line_around(text, neighbour.span));
    }
    // Right beside the rows of another grid, the line could pass for one of them.
    for neighbour in puzzles[..index].last().into_iter().chain(puzzles.get(index + 1)) {
        if !is_line(&neighbour) {
            open_gap(text, &mut edit, neighbour.span);
        }
    }
    Ok(sudoku.change(vec![edit], sudoku.puzzle()))
}

/// Puts a blank line between the edit and another grid, unless there is one.
fn open_gap(text: &str, edit: &mut Edit, grid: Span) {
    let is_above = grid < edit.span;
    let (upper, lower) = if is_above { (grid, edit.span) } else { (edit.span, grid) };
    let between = Span::new(upper.end().min(lower.start()), lower.start());
    if !syntax::raw_lines(text, between).skip(1).any(|(line, _)| line.trim(text).is_empty()) {
        edit.text.insert_str(if is_above { 0 } else { edit.text.len() }, syntax::line_ending(text));
    }
}

/// The comment that [`draw`] left above these lines, and the line that it holds.
fn record_above(text: &str, lines: Span) -> Option<(Span, &str)> {
    let comment = syntax::line_around(text, Span::point(text[..lines.start()].trim_end().len()));
    let record = comment.of(text).strip_prefix("# ")?;
    record.contains(PLACEHOLDER).then_some((comment, record))
}

/// Removes the blank lines between the edit and another line of its collection.
fn close_gap(text: &str, edit: &mut Edit, line: Span) {
    let is_above = line < edit.span;
    let gap = if is_above { line.end()..edit.span.start() } else { edit.span.end()..line.start() };
    if text.get(gap.clone()).is_some_and(|gap| gap.trim().is_empty()) {
        edit.span = edit.span.cover(Span::new(gap.start, gap.end));
        edit.text.insert_str(if is_above { 0 } else { edit.text.len() }, syntax::line_ending(text));
    }
}

#[cfg(test)]
mod tests {
    use crate::fixture::{EXAMPLE, sudoku};

    #[test]
    fn to_one_line_and_back() {
        let flat = sudoku(EXAMPLE).assist("Write on").clean();
        assert_eq!((flat.text().len(), flat.assist("Draw as").text()), (82, EXAMPLE));
    }

    #[test]
    fn a_record_of_a_collection_comes_back_as_it_was() {
        let line = sudoku(EXAMPLE).assist("Write on").text().trim().replace('.', "0");
        let text = format!("a7,{line},4.5\na8,{},3\n", line.replacen('0', "4", 1));
        let drawn = sudoku(&text).assist("Draw as").clean();
        assert!(drawn.text().starts_with(&format!("# a7,<puzzle>,4.5\n{EXAMPLE}\na8,")));
        let edits = drawn.document.run_assist("one-line", 20, drawn.env()).map(|it| it.edits);
        assert_eq!(drawn.edited(&edits.unwrap()).text(), text);
    }

    #[test]
    fn one_of_two_adjoining_grids_is_set_apart() {
        let (first, second) = (".234\n3412\n2143\n4321\n", "1.34\n3412\n2143\n4321\n");
        let both = sudoku(&format!("{first}{second}")).clean();
        let flatten = |offset| {
            both.edited(&both.document.run_assist("one-line", offset, both.env()).unwrap().edits)
                .clean()
        };
        assert_eq!(flatten(0).text(), format!(".234341221434321\n\n{second}"));
        assert_eq!(flatten(first.len()).text(), format!("{first}\n1.34341221434321\n"));
    }

    #[test]
    fn an_action_whose_result_would_be_misread_is_refused() {
        // On one line, 25 cells are one row of a 25 by 25 grid unless `box:` gives the size.
        let regions = "regions:\naaaaa\nbbbbb\nccccc\nddddd\neeeee\n";
        let jigsaw = sudoku(&format!("1....\n{}\n{regions}", ".....\n".repeat(4)));
        let refusal = jigsaw.try_assist("Write on").err().unwrap();
        assert!(refusal.starts_with("nothing was changed"), "{refusal}");
    }
}
