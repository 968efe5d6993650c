use base::prose;
use syntax::{Code, Diagnostic};
use wordgrid::read::ParsedPuzzle;

use super::fixes;
use crate::analysis::{Context, Diagnostics};

pub(in crate::wordgrid) fn check(
    cx: &Context,
    parsed: &ParsedPuzzle,
    diagnostics: &mut Diagnostics,
) {
    let text = cx.source.text;
    for (entry, first) in parsed.repeats() {
        let message = format!("{} is already in the list", prose::excerpt(entry.span.of(text)));
        let mut diagnostic = Diagnostic::new(Code::DuplicateWord, entry.span, message)
            .see(first.span, "listed here first");
        if cx.wants_fixes(entry.span) {
            diagnostic
                .fixes
                .extend(fixes::removal(&cx.source, parsed, entry).map(|it| it.preferred()));
        }
        diagnostics.push(diagnostic);
    }
}

#[cfg(test)]
mod tests {
    use crate::fixture::wordgrid;

    #[test]
    fn the_later_entry_goes_with_its_separator_or_its_line() {
        for (list, rest) in [
            ("AB, a-b, BA", "AB, BA"),
            ("AB BA ab # note", "AB BA # note"),
            ("\n1. AB\n2. Ab\n", "\n1. AB\n"),
        ] {
            let found = wordgrid(&format!("rules: straight\ndirections: E, W\nA B\nwords: {list}"));
            assert_eq!(found.codes(), ["duplicate-word"]);
            assert!(found.fix("Remove").clean().text().ends_with(&format!("words: {rest}")));
        }
    }
}
