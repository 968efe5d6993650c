//! The action that lists every available step. The list is too long for a message, so it goes in a
//! comment below the puzzle.

use base::prose;
use sudoku::Findings;
use sudoku::logic::{End, Step};
use syntax::{Edit, Span};

use super::{board, stages, wrong_mark};
use crate::analysis::Attempt;
use crate::sudoku::SudokuAnalysis;

const HEADING: &str = "# Available steps:";
const BULLET: &str = "# - ";

pub(in crate::sudoku) fn write(analysis: &SudokuAnalysis, index: usize) -> Attempt {
    let sudoku = analysis.puzzle(index);
    sudoku.judgement().ok_or(sudoku.why_not_judged())?;
    if wrong_mark(sudoku).is_some() {
        return Err("a pencil mark is missing, so the steps could be wrong; ask for a hint".into());
    }
    let board = board(sudoku);
    let Findings { items: steps, is_complete } = board.available_steps(&analysis.cx.env.budget());
    match (steps.is_empty(), is_complete) {
        (true, true) => return Err("no known technique finds a step".into()),
        (true, false) => return Err("time ran out before a step was found".into()),
        (false, _) => {}
    }
    let tell = |step| match sudoku.shows_digits() {
        true => Step::in_full(step),
        false => stages::with_place(&board, step),
    };
    let items = steps.iter().map(tell).chain((!is_complete).then(|| End::Stopped.words()));
    let lines = items.map(|item| format!("{BULLET}{}", prose::printable_text(&item)));

    let text = sudoku.text();
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let list = prose::join([HEADING.into()].into_iter().chain(lines), newline);
    let end = sudoku.parsed.span.end();
    let below = Span::new(end, analysis.room_for(index).end().max(end));
    let edit = match earlier_list(text, below) {
        Some(span) => Edit::new(span, list),
        None => {
            let end = below.start() + below.of(text).trim_end().len();
            let line = syntax::line_around(text, Span::point(end));
            Edit::new(Span::point(line.end()), format!("{newline}{list}"))
        }
    };
    Ok(sudoku.change(vec![edit], sudoku.puzzle()))
}

fn earlier_list(text: &str, span: Span) -> Option<Span> {
    let lines = syntax::raw_lines(text, span).map(|(line, _)| line);
    let mut lines = lines.skip_while(|line| line.of(text) != HEADING);
    let heading = lines.next()?;
    Some(lines.take_while(|line| line.of(text).starts_with(BULLET)).fold(heading, Span::cover))
}

#[cfg(test)]
mod tests {
    use expect_test::expect;

    use crate::fixture::{EXAMPLE, sudoku};

    const SMALL: &str = "12.4\n3412\n2143\n43.1\n";

    #[test]
    fn each_step_is_listed_once() {
        expect![[r#"
            12.4
            3412
            2143
            43.1
            # Available steps:
            # - Last Cell. Only one cell of row 1 is empty, so r1c3 is 3.
            # - Last Cell. Only one cell of row 4 is empty, so r4c3 is 2.
        "#]]
        .assert_eq(sudoku(SMALL).assist("List every").clean().text());
    }

    #[test]
    fn without_spoilers_the_list_says_only_what_and_where() {
        expect![[r#"
            12.4
            3412
            2143
            43.1
            # Available steps:
            # - Last Cell: look at row 1.
            # - Last Cell: look at row 4.
        "#]]
        .assert_eq(sudoku(SMALL).without_spoilers().assist("List every").text());
    }

    #[test]
    fn a_new_list_replaces_the_old_one() {
        for newline in ["\n", "\r\n"] {
            let text = format!("{EXAMPLE}\ntitle: Next\n{SMALL}").replace('\n', newline);
            let listed = sudoku(&text).assist("List every").clean();
            let relisted = listed.assist("Apply the next").assist("List every");
            assert_eq!(
                relisted.text(),
                sudoku(&text).assist("Apply the next").assist("List every").text()
            );
            assert_eq!(
                relisted.text().matches('\n').count(),
                relisted.text().matches(newline).count()
            );
        }
    }
}
