//! `forbidden-word` and `offensive-word`.

use super::{Wordgrid, fixes};
use crate::base::prose;
use crate::ide::Findings;
use crate::syntax::{Code, Finding};
use crate::wordgrid::Path;

pub(super) fn check(wordgrid: Wordgrid, findings: &mut Findings) {
    let Wordgrid { cx, written, survey } = wordgrid;
    let with_fix = |finding: Finding, paths: &[Path]| {
        if cx.wants_fixes(finding.span) {
            finding.with_fixes(fixes::spoiling(wordgrid, paths))
        } else {
            finding
        }
    };
    for (places, &span) in survey.forbidden.iter().zip(&written.forbidden) {
        if let Some(path) = places.first() {
            let word = prose::excerpt(span.of(wordgrid.text()));
            let message =
                format!("{word} is forbidden, but is in the grid {}", wordgrid.place(path));
            let mut finding = Finding::new(Code::ForbiddenWord, span, message);
            finding.related.extend(places.paths.iter().map(|path| wordgrid.mention(path)));
            findings.push(with_fix(finding, &places.paths));
        } else if places.is_undecided() {
            findings.extend(cx.undecided(span, "whether this word is in the grid"));
        }
    }
    for path in &survey.offensive {
        if survey.forbidden.iter().any(|places| places.paths.contains(path)) {
            continue;
        }
        let (word, place) = (wordgrid.spelling(path), wordgrid.place(path));
        let message = format!("the grid spells {word} by chance, {place}");
        let mut finding = Finding::new(Code::OffensiveWord, wordgrid.span_of(path[0]), message);
        for &cell in &path[1..] {
            finding = finding.see(wordgrid.span_of(cell), "part of it");
        }
        findings.push(with_fix(finding, std::slice::from_ref(path)));
    }
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::wordgrid;

    #[test]
    fn a_forbidden_word_is_spoilt_in_its_filler() {
        let text = "
forbid: COW, BAT
             ^^^ forbidden-word: from r1c1 to r2c2
B A D
X T X
words: BAD
";
        let found = wordgrid(text).check();
        assert!(found.fix("Change r2c2").clean().text().contains("B A D"));
    }

    #[test]
    fn the_fix_spoils_every_place() {
        wordgrid("forbid: RAT\nR A T\nB O X\nR A T\nwords: BOX").fix("Change").clean();
    }

    #[test]
    fn an_offensive_word_counts_only_outside_listed_words() {
        wordgrid("\nrules: straight\nP E A C O C K\n      ^ offensive-word\nwords: PEA\n")
            .check()
            .fix("Change r1c4")
            .clean();
        wordgrid("rules: straight\nP E A C O C K\nwords: PEACOCK").clean();
        wordgrid("P E A C O C K\nwords: PEA").clean();
    }

    #[test]
    fn an_offensive_word_counts_in_any_direction_and_once() {
        for row in ["K O O G", "B O O B", "F U C K E R"] {
            let found = wordgrid(&format!("rules: straight\ndirections: E\n{row}"));
            assert_eq!(found.codes(), ["offensive-word"], "{row}");
        }
        wordgrid("rules: straight\nF L A N G E\nX B O B S X\nX A S S X X").clean();
    }
}
