//! `forbidden-word` and `offensive-word`.

use super::Wordgrid;
use crate::base::prose;
use crate::syntax::{Code, Finding};

pub(super) fn check(wordgrid: Wordgrid, findings: &mut Vec<Finding>) {
    let (written, survey, cx) = (wordgrid.written, wordgrid.survey, wordgrid.cx);
    for (places, &span) in survey.forbidden.iter().zip(&written.forbidden) {
        let Some(path) = places.first() else {
            findings.extend(
                (!places.is_exhaustive)
                    .then(|| cx.undecided(span, "whether this word is in the grid"))
                    .flatten(),
            );
            continue;
        };
        let message = format!(
            "{} is forbidden, but is in the grid {}",
            prose::excerpt(span.of(wordgrid.text())),
            wordgrid.place(path)
        );
        let mut finding = Finding::new(Code::ForbiddenWord, span, message);
        finding.related.extend(
            places.paths.iter().map(|path| (wordgrid.start_of(path), wordgrid.place(path))),
        );
        findings
            .push(finding.with_fixes(cx.wants_fixes(span).then(|| wordgrid.spoil(path)).flatten()));
    }
    for path in survey
        .offensive
        .iter()
        .filter(|path| !survey.forbidden.iter().any(|it| it.paths.contains(path)))
    {
        let span = wordgrid.start_of(path);
        let mut finding = Finding::new(
            Code::OffensiveWord,
            span,
            format!(
                "the grid spells {} by chance, {}",
                wordgrid.spelling(path),
                wordgrid.place(path)
            ),
        );
        finding.related.extend(
            path[1..].iter().map(|&cell| (written.cells.span_of(cell), "part of it".into())),
        );
        findings
            .push(finding.with_fixes(cx.wants_fixes(span).then(|| wordgrid.spoil(path)).flatten()));
    }
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::wordgrid;

    #[test]
    fn a_forbidden_word_is_spoilt_in_its_filler() {
        let found = wordgrid("\nforbid: COW, BAT\n             ^^^ forbidden-word: from r1c1 to r2c2\nB A D\nX T X\nwords: BAD\n").check();
        assert!(found.fix("Change r2c2").clean().text().contains("B A D"));
    }

    #[test]
    fn a_rude_word_counts_only_outside_listed_words() {
        wordgrid("\nrules: straight\nP E A C O C K\n      ^ offensive-word\nwords: PEA\n")
            .check()
            .fix("Change r1c4")
            .clean();
        wordgrid("rules: straight\nP E A C O C K\nwords: PEACOCK").clean();
        wordgrid("P E A C O C K\nwords: PEA").clean();
    }
}
