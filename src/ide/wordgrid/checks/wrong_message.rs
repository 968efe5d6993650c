use super::Wordgrid;
use crate::base::prose;
use crate::ide::Findings;
use crate::syntax::{Code, Finding, Fix, Span};
use crate::wordgrid::message::{self, Leftover};

pub(super) fn check(wordgrid: Wordgrid, findings: &mut Findings) {
    let Wordgrid { cx, written, survey } = wordgrid;
    let (Some(message), Some(span)) = (&written.puzzle.message, written.message) else { return };
    // The cells of a missing word would count as unused.
    if !survey.places.iter().all(|places| places.is_found()) {
        return;
    }
    findings.extend(match message::judge(&written.puzzle, survey, message, &cx.env.budget()) {
        Leftover::Right => None,
        Leftover::Wrong => Some(finding(wordgrid, span)),
        Leftover::Undecided => cx.undecided(span, "whether the unused cells spell this"),
    });
}

fn finding(wordgrid: Wordgrid, span: Span) -> Finding {
    let cells = wordgrid.survey.unused_cells(wordgrid.puzzle());
    if cells.is_empty() {
        let message = "the words use every cell, so none is left for the message";
        return Finding::new(Code::WrongMessage, span, message);
    }
    let count = prose::count(cells.len(), "cell");
    let message = format!("the unused cells spell {} ({count})", wordgrid.spelling(&cells));
    let mut finding = Finding::new(Code::WrongMessage, span, message);
    if cells.iter().all(|&cell| !wordgrid.grid().is_empty(cell)) {
        let spelt: String = cells.iter().map(|&cell| wordgrid.typed(cell)).collect();
        let edits = wordgrid.cx.source.set_directive("message", &spelt, wordgrid.written.anchor);
        finding.fixes.push(Fix::new("Make that the message", edits));
    }
    finding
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
