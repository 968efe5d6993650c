use super::{Wordgrid, fixes};
use crate::ide::Diagnostics;
use crate::syntax::{Code, Diagnostic};
use crate::wordgrid::Movement;

pub(super) fn check(wordgrid: Wordgrid, diagnostics: &mut Diagnostics) {
    let parsed = wordgrid.parsed;
    // Under strands, such a word leaves no tiling.
    if parsed.puzzle.rule.movement == Movement::Strands {
        return;
    }
    for word in 0..parsed.puzzle.words.len() {
        let Some(outer) = wordgrid.search_results.nested_in(word) else { continue };
        let entry = parsed.entry_of(word);
        let message =
            format!("{} only appears inside {}", wordgrid.name(word), wordgrid.name(outer));
        let mut diagnostic = Diagnostic::new(Code::NestedWord, entry.span, message)
            .see(parsed.entry_of(outer).span, "this is the longer word");
        if wordgrid.cx.wants_fixes(entry.span) {
            diagnostic.fixes.extend(fixes::placement(wordgrid, word));
            diagnostic.fixes.extend(fixes::removal(&wordgrid.cx.source, parsed, entry));
        }
        diagnostics.push(diagnostic);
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
^^^ nested-word: RAT only appears inside STAR
";
        let found = wordgrid(text).check();
        found.fix("Place RAT").clean();
        found.fix("Remove RAT").clean();
    }
}
