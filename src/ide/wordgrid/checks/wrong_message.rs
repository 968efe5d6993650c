use super::Wordgrid;
use crate::base::prose;
use crate::syntax::{Code, Finding, Fix};
use crate::wordgrid::Leftover;

pub(super) fn check(wordgrid: Wordgrid, findings: &mut Vec<Finding>) {
    let (written, survey) = (wordgrid.written, wordgrid.survey);
    let (Some(message), Some(span)) = (&written.puzzle.message, written.message) else { return };
    // The cells of a missing word would count as unused.
    if survey.places.iter().any(|places| places.first().is_none()) {
        return;
    }
    match survey.leftover(&written.puzzle, message, &wordgrid.cx.env.budget()) {
        Leftover::Right => {}
        Leftover::Undecided => {
            findings.extend(wordgrid.cx.undecided(span, "whether the unused cells spell this"))
        }
        Leftover::Wrong(cells) => {
            let spelt: String =
                cells.iter().map(|&cell| written.cells.span_of(cell).of(wordgrid.text())).collect();
            let said = match cells.len() {
                0 => "the words use every cell, so none is left for the message".into(),
                count => format!(
                    "the unused cells spell {} ({})",
                    wordgrid.spelling(&cells),
                    prose::count(count, "cell")
                ),
            };
            let is_written =
                !cells.is_empty() && cells.iter().all(|&cell| !written.puzzle.grid.is_empty(cell));
            let fix = Fix::new(
                "Make that the message",
                wordgrid.cx.source.set_directive("message", &spelt, written.anchor.start()),
            );
            findings.push(
                Finding::new(Code::WrongMessage, span, said).with_fixes(is_written.then_some(fix)),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::wordgrid;

    #[test]
    fn it_shows_what_is_left() {
        wordgrid(
            "\nmessage: oh\n^^^^^^^^^^^ wrong-message: spell HI (2 cells)\nH A\nI B\nwords: AB\n",
        )
        .check()
        .fix("Make that")
        .clean();
    }

    #[test]
    fn a_word_may_use_any_of_its_places() {
        for message in ["BX", "XB", "X"] {
            wordgrid(&format!("message: {message}\nB A X\n_ B _\nwords: AB")).clean();
        }
    }
}
