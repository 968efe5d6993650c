use super::{Wordgrid, fixes};
use crate::ide::Findings;
use crate::syntax::{Code, Finding};
use crate::wordgrid::Walk;

pub(super) fn check(wordgrid: Wordgrid, findings: &mut Findings) {
    let written = wordgrid.written;
    // Under strands, such a word leaves no tiling.
    if written.puzzle.rule.walk == Walk::Strands {
        return;
    }
    for word in 0..written.puzzle.words.len() {
        let Some(host) = wordgrid.survey.nested_in(word) else { continue };
        let entry = written.entry_of(word);
        let message = format!("{} occurs only inside {}", wordgrid.name(word), wordgrid.name(host));
        let mut finding = Finding::new(Code::NestedWord, entry.span, message)
            .see(written.entry_of(host).span, "the longer word");
        if wordgrid.cx.wants_fixes(entry.span) {
            finding.fixes.extend(fixes::placement(wordgrid, word));
            finding.fixes.push(fixes::removal(&wordgrid.cx.source, written, entry));
        }
        findings.push(finding);
    }
}

#[cfg(test)]
mod tests {
    use crate::ide::fixture::wordgrid;

    #[test]
    fn a_place_of_its_own_mends_it() {
        let text = "
rules: straight
S T A R
X X X X
words:
STAR
RAT
^^^ nested-word: RAT occurs only inside STAR
";
        let found = wordgrid(text).check();
        found.fix("Place RAT").clean();
        found.fix("Remove RAT").clean();
    }
}
